from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.odds.ranks import rank_words
    from lexigrid.storage.schemas.boards import SAMPLED
    from lexigrid.storage.schemas.odds import EDITION, EXACT, ODDS, PLANTED, PROOFS

    ranking = rank_words(
        SAMPLED.read(snakemake.input.sampled),
        EXACT.read(snakemake.input.exact),
        PLANTED.read(snakemake.input.planted),
        PROOFS.read(snakemake.input.proofs),
        read_edition(snakemake.input.edition),
        **snakemake.params,
    )
    ODDS.write(ranking.odds, snakemake.output.odds)
    EDITION.write(ranking.edition, snakemake.output.edition)
