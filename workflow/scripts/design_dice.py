from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.design.dice import design
    from lexigrid.storage.schemas.boards import DESIGNED_DICE, DICE_COMPARISON
    from lexigrid.storage.schemas.lexicon import WORDS

    words, params = WORDS.read(snakemake.input.words, ["word", "length"]), snakemake.params
    made = design(words, params.shape, params.shortest, params.seed, snakemake.threads)
    DESIGNED_DICE.write(made.dice, snakemake.output.dice)
    DICE_COMPARISON.write(made.comparison, snakemake.output.comparison)
