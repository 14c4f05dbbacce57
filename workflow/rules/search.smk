# Needs the words. Makes the grids of each size, in shards.

from lexigrid.lexicon.tasks import open_source
from lexigrid.squares.shards.grid_folder import count_shards
from lexigrid.squares.tasks import resolve

SQUARES = PROCESSED + "squares/{size}/"
KEEP_ALL = SETTINGS.squares.store == "all"


wildcard_constraints:
    size=r"\d+x\d+",
    shard=r"\d+",


@cache
def search_keys_of(dictionary):
    squares = SETTINGS.squares
    with startup.stopping_on_bad_input():
        if squares.template or squares.word or squares.ban or squares.family:
            squares = resolve(open_source(SOURCES[dictionary], SETTINGS), squares)
    return squares.search_keys()


def search_keys(wildcards):
    return search_keys_of(wildcards.dictionary)


def square_shards(wildcards):
    """The outputs of every shard in a search's plan, once that has been made."""
    plan = checkpoints.plan_squares.get(**wildcards).output.plan
    with startup.stopping_on_bad_input():
        shards = range(count_shards(plan))
    return {
        name: expand(pattern, shard=shards, **wildcards)
        for name, pattern in rules.search_squares.output.items()
    }


rule build_square_tries:
    """Choose the words for a size, and build their tries for the quickest route through the grid."""
    input:
        words=rules.clean_dictionary.output.words,
        frequencies=(
            rules.weigh_words.output.frequencies if SETTINGS.squares.filters_by_frequency else []
        ),
    output:
        vocabulary=SQUARES + "vocabulary.parquet",
        tries=SQUARES + "tries.parquet",
    log:
        LOGS + "build_square_tries/{size}.log",
    benchmark:
        LOGS + "build_square_tries/{size}.tsv"
    priority: 2
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        search=search_keys,
    script:
        "../scripts/build_square_tries.py"


checkpoint plan_squares:
    """Forecast a search, check that its grids have room, and cut it into shards of equal work."""
    input:
        **rules.build_square_tries.output,
    output:
        plan=SQUARES + "plan.parquet",
    log:
        LOGS + "plan_squares/{size}.log",
    benchmark:
        LOGS + "plan_squares/{size}.tsv"
    priority: 2  # With every plan made first, a size's shards run together.
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        search=search_keys,
        seconds=SETTINGS.squares.shard_seconds,
        keep_all=KEEP_ALL,
        max_gigabytes=SETTINGS.squares.max_gigabytes,
    script:
        "../scripts/plan_squares.py"


rule search_squares:
    """Find one shard's grids, and count those that hold each word."""
    input:
        **rules.build_square_tries.output,
        plan=rules.plan_squares.output.plan,
    output:
        grids=SQUARES + "shards/grids/{shard}.parquet",
        counts=SQUARES + "shards/counts/{shard}.parquet",
        words=SQUARES + "shards/words/{shard}.parquet",
    log:
        LOGS + "search_squares/{size}/{shard}.log",
    benchmark:
        LOGS + "search_squares/{size}/{shard}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30 + round(SETTINGS.squares.shard_seconds / 6),
    params:
        search=search_keys,
        keep_all=KEEP_ALL,
    script:
        "../scripts/search_squares.py"
