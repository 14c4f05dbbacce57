from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.odds.statistics import merge_shards
    from lexigrid.storage.schemas import boards
    from lexigrid.storage.schemas.lexicon import WORDS

    inputs, outputs = snakemake.input, snakemake.output
    merged = merge_shards(
        WORDS.read(inputs.words, ["word", "length"]),
        read_edition(inputs.edition),
        boards.SHARD_COUNTS.read_each(inputs.counts),
        boards.SHARD_TALLIES.read_each(inputs.tallies),
    )
    boards.SAMPLED.write(merged.odds, outputs.sampled)
    boards.DISTRIBUTIONS.write(merged.distributions, outputs.distributions)
    boards.SUMMARY.write(merged.summary, outputs.summary)
    boards.VOWELS.write(merged.vowels, outputs.vowels)
