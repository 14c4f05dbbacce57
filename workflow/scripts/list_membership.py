from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.comparison import membership
    from lexigrid.storage.schemas.lexicon import MEMBERSHIP, WORDS

    lists = (WORDS.read(path, ["word"])["word"] for path in snakemake.input.words)
    table = membership(dict(zip(snakemake.params.names, lists, strict=True)))
    MEMBERSHIP.write(table, snakemake.output.membership)
