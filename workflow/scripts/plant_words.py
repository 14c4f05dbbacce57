from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.odds.exact import count_odds
    from lexigrid.boggle.odds.planted import plant_words
    from lexigrid.storage.schemas.lexicon import WORDS
    from lexigrid.storage.schemas.odds import EXACT, PATTERNS, PLANTED

    inputs = snakemake.input
    words, edition = WORDS.read(inputs.words, ["word"])["word"], read_edition(inputs.edition)
    exact = count_odds(words, edition, next(PATTERNS.read_each(inputs.patterns), None))
    EXACT.write(exact, snakemake.output.exact)
    planted = plant_words(words, exact, edition, cores=snakemake.threads, **snakemake.params)
    PLANTED.write(planted, snakemake.output.planted)
