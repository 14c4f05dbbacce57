from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.study.ranking import rank_study
    from lexigrid.lexicon.letters import Letters
    from lexigrid.storage.schemas.lexicon import ABOUT
    from lexigrid.storage.schemas.odds import ODDS
    from lexigrid.storage.schemas.study import HOOKS, KNOWN, STUDY

    odds, known = ODDS.read(snakemake.input.odds), KNOWN.read(snakemake.input.known)
    letters = Letters.of(ABOUT.read_row(snakemake.input.about))
    params = snakemake.params
    study, hooks = rank_study(
        odds, known, letters, params.known_files.paths, keep_scraps=params.keep_scraps
    )
    STUDY.write(study, snakemake.output.study)
    HOOKS.write(hooks, snakemake.output.hooks)
