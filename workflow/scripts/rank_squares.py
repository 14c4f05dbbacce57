from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.cleaned import Lexicon
    from lexigrid.squares.settings import SquaresSettings
    from lexigrid.squares.shards.grid_folder import publish_grids
    from lexigrid.squares.shards.summary import summarise
    from lexigrid.squares.tasks import rank_grids
    from lexigrid.storage.schemas.lexicon import ABOUT, FREQUENCIES, REJECTED, WORDS
    from lexigrid.storage.schemas.meanings import HIDDEN_FAMILY
    from lexigrid.storage.schemas.shards import SHARD_COUNTS, SHARD_WORDS
    from lexigrid.storage.schemas.squares import BEST, BY_VOCABULARY, BY_WORD, SUMMARY, VOCABULARY

    params, inputs, outputs = snakemake.params, snakemake.input, snakemake.output
    settings, as_written = map(SquaresSettings.parse, [params.search, params.as_written])
    query = settings.query(snakemake.wildcards["size"])
    lexicon = Lexicon(
        WORDS.read(inputs.words), REJECTED.read(inputs.rejected), ABOUT.read(inputs.about)
    )
    vocabulary, shards = VOCABULARY.read(inputs.vocabulary)["word"], list(map(Path, inputs.grids))
    counts = list(SHARD_COUNTS.read_each(inputs.counts))

    publish_grids(shards, Path(outputs.grids), keep_all=params.keep_all)
    alphabet = lexicon.about["alphabet"].item()
    SUMMARY.write(summarise(query, vocabulary, alphabet, counts, as_written), outputs.summary)
    best, by_word, by_vocabulary = rank_grids(
        query,
        vocabulary,
        lexicon,
        FREQUENCIES.read(inputs.frequencies),
        HIDDEN_FAMILY.read(inputs.hidden)["word"],
        shards=shards,
        counts=counts,
        tallies=SHARD_WORDS.read_each(inputs.tallies),
        keep_all=params.keep_all,
        count=params.best,
        effort=params.effort,
        min_zipf=settings.min_zipf,
    )
    BEST.write(best, outputs.best)
    BY_WORD.write(by_word, outputs.by_word)
    BY_VOCABULARY.write(by_vocabulary, outputs.by_vocabulary)
