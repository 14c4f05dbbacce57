# Needs the shards of each search, the words' frequencies and the filter.
# Makes the counts, the best grids and the near misses.

from lexigrid.squares.query.placements import check_for_near_misses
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


rule find_near_misses:
    """Find the words that the dictionary lacks, and that would each complete a grid."""
    input:
        **needs(
            "find_near_misses",
            **LEXICON,
            frequencies=rules.weigh_words.output.frequencies,
            compared=expand(LEXICON["words"], dictionary=SOURCES),
        ),
    output:
        near_misses=SQUARES + "near_misses.parquet",
    log:
        LOGS + "find_near_misses/{size}.log",
    benchmark:
        LOGS + "find_near_misses/{size}.tsv"
    threads: 8
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        search=search_keys,
        how_many=SETTINGS.squares.near_misses,
        corpus=lambda w: corpus_of(SOURCES[w.dictionary], SETTINGS).identity,
        offensive=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/find_near_misses.py"


NEAR_MISSES = each_size(rules.find_near_misses.output[0]) if SETTINGS.squares.near_misses else []


def query_of(dictionary, size):
    return SquaresSettings.parse(search_keys_of(dictionary)).query(size)


def has_no_words(dictionary, size):
    lengths = LAUNCH.word_lengths[dictionary]
    return not SETTINGS.squares.words and lengths.isdisjoint(query_of(dictionary, size).lengths)


with startup.stopping_on_bad_input():
    for size in SETTINGS.squares.shapes if NEAR_MISSES else []:
        check_for_near_misses(query_of(MAIN, size))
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
TARGETS["squares"] += expand(NEAR_MISSES, dictionary=SOURCES)
