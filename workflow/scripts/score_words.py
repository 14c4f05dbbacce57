from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.study.scores import score_words
    from lexigrid.storage.schemas.lexicon import FREQUENCIES
    from lexigrid.storage.schemas.odds import ODDS
    from lexigrid.storage.schemas.study import SCORES

    odds = ODDS.read(snakemake.input.odds)
    frequencies = FREQUENCIES.read(snakemake.input.frequencies)
    SCORES.write(score_words(odds, frequencies, snakemake.params.boards), snakemake.output.scores)
