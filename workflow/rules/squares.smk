# Needs the shards of each search, the words' frequencies and the filter.
# Makes the counts and the best grids.

from lexigrid.squares.settings import SquaresSettings


def each_size(pattern):
    return [str(pattern).replace("{size}", size) for size in SETTINGS.squares.shapes]


rule rank_squares:
    """Gather a size's shards, count its grids, and pick the best, overall and for every word."""
    input:
        **needs(
            "rank_squares",
            grids=every_shard(rules.search_squares.output.grids),
            counts=every_shard(rules.search_squares.output.counts),
            tallies=every_shard(rules.search_squares.output.words),
            vocabulary=rules.build_square_tries.output.vocabulary,
            frequencies=rules.weigh_words.output.frequencies,
            **LEXICON,
            hidden=rules.mark_offensive.output.family,
        ),
    output:
        summary=SQUARES + "summary.parquet",
        grids=directory(SQUARES + "grids"),
        best=SQUARES + "best.parquet",
        by_word=SQUARES + "by_word.parquet",
        by_vocabulary=SQUARES + "by_vocabulary.parquet",
    log:
        LOGS + "rank_squares/{size}.log",
    benchmark:
        LOGS + "rank_squares/{size}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    params:
        search=search_keys,
        as_written=lambda _: SETTINGS.squares.search_keys(),
        keep_all=KEEP_ALL,
        best=SETTINGS.squares.best,
        effort=SETTINGS.squares.effort,
    script:
        "../scripts/rank_squares.py"


def has_no_words(dictionary, size):
    search = SquaresSettings.parse(search_keys_of(dictionary))
    lengths = LAUNCH.word_lengths[dictionary]
    return not search.words and lengths.isdisjoint(search.query(size).lengths)


with startup.stopping_on_bad_input():
    EMPTY_SIZES = [
        (name, size)
        for name in SOURCES
        for size in SETTINGS.squares.shapes
        if has_no_words(name, size)
    ]


def of_empty_sizes(*patterns):
    return [
        pattern.format(dictionary=name, size=size, shard=0)
        for name, size in EMPTY_SIZES
        for pattern in map(str, patterns)
    ]


if EMPTY_SIZES:

    # Snakemake prefers this rule to those above, since its outputs have no wildcards.
    rule skip_empty_sizes:
        """Write the empty tables of all the sizes that have no words, with no search."""
        input:
            **needs(
                "skip_empty_sizes",
                **{
                    name: list(dict.fromkeys(of_empty_sizes(path)))
                    for name, path in LEXICON.items()
                },
            ),
        output:
            of_empty_sizes(*rules.build_square_tries.output, *rules.search_squares.output),
            of_empty_sizes(*(path for path in rules.rank_squares.output if ".parquet" in path)),
            directory(of_empty_sizes(rules.rank_squares.output.grids)),
        log:
            "logs/skip_empty_sizes.log",
        benchmark:
            "logs/skip_empty_sizes.tsv"
        threads: 1
        resources:
            mem_mb=1000,
            runtime=10,
        params:
            searches=lambda _: [(name, size, search_keys_of(name)) for name, size in EMPTY_SIZES],
            as_written=lambda _: SETTINGS.squares.search_keys(),
            keep_all=KEEP_ALL,
        script:
            "../scripts/skip_empty_sizes.py"


TARGETS["squares"] += expand(
    rules.rank_squares.output, dictionary=SOURCES, size=SETTINGS.squares.shapes
)
