from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.cleaned import Lexicon
    from lexigrid.lexicon.tasks import compare_lexicons
    from lexigrid.storage.schemas.lexicon import (
        ABOUT,
        DIFFERENCES,
        FREQUENCIES,
        OVERLAP,
        REJECTED,
        WORDS,
    )

    inputs = snakemake.input
    main, other = (
        Lexicon(WORDS.read(words), REJECTED.read(rejected), ABOUT.read(about))
        for words, rejected, about in zip(inputs.words, inputs.rejected, inputs.about, strict=True)
    )
    comparison = compare_lexicons(main, other, *FREQUENCIES.read_each(inputs.frequencies))
    DIFFERENCES.write(comparison.differences, snakemake.output.differences)
    OVERLAP.write(comparison.overlap, snakemake.output.overlap)
