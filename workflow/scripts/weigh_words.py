from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.study.ranking import rate_words
    from lexigrid.lexicon.settings import LexiconSettings
    from lexigrid.lexicon.tasks import weigh
    from lexigrid.storage.schemas.lexicon import CORPUS, FREQUENCIES, WORDS
    from lexigrid.storage.schemas.study import KNOWN

    frequencies, corpus = weigh(
        WORDS.read(snakemake.input.words, ["word", "spelling"]),
        snakemake.wildcards.dictionary,
        LexiconSettings.within(snakemake.config),
    )
    FREQUENCIES.write(frequencies, snakemake.output.frequencies)
    CORPUS.write(corpus, snakemake.output.corpus)
    KNOWN.write(rate_words(frequencies, snakemake.params.english), snakemake.output.known)
