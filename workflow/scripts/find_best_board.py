from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.design.best_board import find_best
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.storage.schemas.boards import BEST_BOARD, BEST_ROLLABLE
    from lexigrid.storage.schemas.lexicon import WORDS

    params = snakemake.params
    overall, rollable = find_best(
        WORDS.read(snakemake.input.words, ["word", "length"]),
        read_edition(snakemake.input.edition),
        rollable=params.rollable,
        effort=params.effort,
        seed=params.seed,
        threads=snakemake.threads,
    )
    BEST_BOARD.write(overall, snakemake.output.best)
    BEST_ROLLABLE.write(rollable, snakemake.output.rollable)
