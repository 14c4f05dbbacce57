# Needs the words. Makes the grids of each size, in shards.

from lexigrid.lexicon.tasks import open_source
from lexigrid.squares.shards.grid_folder import count_shards, needs_frequencies
from lexigrid.squares.query.request import resolve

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


def from_plan(read, wildcards):
    """Something that a search's plan decides, once that has been made."""
    plan = checkpoints.build_square_tries.get(**wildcards).output.plan
    with startup.stopping_on_bad_input():
        return read(plan)


def every_shard(pattern):
    return lambda w: expand(pattern, shard=range(from_plan(count_shards, w)), **w)


def frequencies_for_shards(wildcards):
    needed = not KEEP_ALL and from_plan(partial(needs_frequencies, keep_all=False), wildcards)
    return expand(rules.weigh_words.output.frequencies, **wildcards) if needed else []


checkpoint build_square_tries:
    """Build a size's tries, check that its grids have room, and cut its search into shards."""
    input:
        **needs(
            "build_square_tries",
            words=rules.clean_dictionary.output.words,
            frequencies=(
                rules.weigh_words.output.frequencies
                if SETTINGS.squares.filters_by_frequency
                else []
            ),
        ),
    output:
        vocabulary=SQUARES + "vocabulary.parquet",
        tries=SQUARES + "tries.parquet",
        plan=SQUARES + "plan.parquet",
    log:
        LOGS + "build_square_tries/{size}.log",
    benchmark:
        LOGS + "build_square_tries/{size}.tsv"
    priority: 1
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
        "../scripts/build_square_tries.py"


rule search_squares:
    """Find one shard's grids, and count those that hold each word."""
    input:
        **needs(
            "search_squares",
            **rules.build_square_tries.output,
            frequencies=frequencies_for_shards,
        ),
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
