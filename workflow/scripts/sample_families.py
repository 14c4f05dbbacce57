from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.study.companions import companion_odds
    from lexigrid.boggle.study.families import family_odds
    from lexigrid.storage.schemas.odds import ODDS
    from lexigrid.storage.schemas.study import COMPANIONS, FAMILIES

    odds, edition = ODDS.read(snakemake.input.odds), read_edition(snakemake.input.edition)
    params = snakemake.params
    families = family_odds(odds, edition, params.seed, params.boards, snakemake.threads)
    FAMILIES.write(families, snakemake.output.families)
    companions = companion_odds(odds, edition, params.seed, params.companion_boards)
    COMPANIONS.write(companions, snakemake.output.companions)
