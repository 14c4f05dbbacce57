from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.settings import LexiconSettings
    from lexigrid.lexicon.tasks import clean, count_lengths
    from lexigrid.storage.schemas.lexicon import ABOUT, BY_LENGTH, LENGTHS, REJECTED, TOTALS, WORDS

    lexicon = clean(snakemake.wildcards.dictionary, LexiconSettings.within(snakemake.config))
    WORDS.write(lexicon.words, snakemake.output.words)
    REJECTED.write(lexicon.rejected, snakemake.output.rejected)
    ABOUT.write(lexicon.about, snakemake.output.about)
    slices, lengths, totals = count_lengths(lexicon.words.select("word", "length"))
    BY_LENGTH.write(slices, snakemake.output.slices)
    LENGTHS.write(lengths, snakemake.output.lengths)
    TOTALS.write(totals, snakemake.output.totals)
