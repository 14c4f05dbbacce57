from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.squares.query.query import Query
    from lexigrid.squares.shards.tasks import open_search, run_shard
    from lexigrid.storage.schemas.lexicon import FREQUENCIES
    from lexigrid.storage.schemas.shards import SHARD_COUNTS, SHARD_WORDS

    params, inputs = snakemake.params, snakemake.input
    keys = params.search
    query = Query.parse(snakemake.wildcards["size"], keys["mode"], keys["template"], keys["word"])
    counts, words = run_shard(
        open_search(query, inputs.vocabulary, inputs.tries),
        Path(inputs.plan),
        int(snakemake.wildcards.shard),
        Path(snakemake.output.grids),
        logs=Path(snakemake.log[0]).parent,
        keep_all=params.keep_all,
        zipf=next(FREQUENCIES.read_each(inputs.frequencies), None),
    )
    SHARD_COUNTS.write(counts, snakemake.output.counts)
    SHARD_WORDS.write(words, snakemake.output.words)
