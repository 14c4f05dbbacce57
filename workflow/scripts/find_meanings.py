from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.letters import Letters
    from lexigrid.lexicon.meanings.tasks import find_meanings
    from lexigrid.storage.schemas.lexicon import ABOUT, WORDS
    from lexigrid.storage.schemas.meanings import MEANINGS

    letters = Letters.of(ABOUT.read_row(snakemake.input.about))
    meanings = find_meanings(WORDS.read(snakemake.input.words), letters, snakemake.params.sources)
    MEANINGS.write(meanings, snakemake.output.meanings)
