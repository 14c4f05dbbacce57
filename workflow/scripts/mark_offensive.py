from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.letters import Letters
    from lexigrid.lexicon.meanings.tasks import mark_offensive
    from lexigrid.storage.schemas.lexicon import ABOUT, REJECTED, WORDS
    from lexigrid.storage.schemas.meanings import HIDDEN, HIDDEN_FAMILY, HIDDEN_TEXTS

    hidden = mark_offensive(
        WORDS.read(snakemake.input.words),
        REJECTED.read(snakemake.input.rejected),
        Letters.of(ABOUT.read_row(snakemake.input.about)),
        snakemake.params.filter,
    )
    HIDDEN.write(hidden.words, snakemake.output.hidden)
    HIDDEN_FAMILY.write(hidden.family, snakemake.output.family)
    HIDDEN_TEXTS.write(hidden.texts, snakemake.output.texts)
