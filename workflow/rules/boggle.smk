# Needs the words. Makes each edition's rules, its sample of boards, in shards, and its best board.

BOGGLE = PROCESSED + "boggle/{dice}/"
EDITIONS = SETTINGS.boggle.all_editions()
# Planting and the search for the best board are the long jobs. They start early, side by side.
HALF_THE_CORES = min(8, max(1, LAUNCH.cores // 2))


wildcard_constraints:
    dice="|".join(map(re.escape, EDITIONS)),


def edition(wildcards):
    """An edition's board and points. Its dice may be known only to `build_boggle_trie`."""
    return EDITIONS[wildcards.dice]


def recipe(wildcards):
    """What the config says of one edition, so that a change reruns its jobs and no others."""
    return SETTINGS.boggle.recipe(wildcards.dice)


def if_designed(pattern):
    """An input that only the editions with designed dice have."""
    return lambda wildcards: expand(pattern, **wildcards) if recipe(wildcards).designed else []


def for_each_edition(*patterns):
    return expand(patterns, dictionary=SOURCES, dice=SETTINGS.boggle.dice)


BOGGLE_SHARD = BOGGLE + "shards/{start}-{stop}"


wildcard_constraints:
    start=r"\d+",
    stop=r"\d+",


BOGGLE_SHARDS = [
    BOGGLE + f"shards/{boards.start}-{boards.stop}" for boards in SETTINGS.boggle.shards()
]


rule design_dice:
    """Design dice that suit the dictionary, and compare them with other ways to get letters."""
    input:
        **needs("design_dice", words=rules.clean_dictionary.output.words),
    output:
        dice=BOGGLE + "designed.parquet",
        comparison=BOGGLE + "dice_comparison.parquet",
    log:
        LOGS + "design_dice/{dice}.log",
    benchmark:
        LOGS + "design_dice/{dice}.tsv"
    priority: 1
    threads: 4
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        shape=lambda w: edition(w).shape,
        shortest=lambda w: edition(w).shortest,
        seed=SETTINGS.boggle.seed,
    script:
        "../scripts/design_dice.py"


checkpoint build_boggle_trie:
    """Settle where the letters come from, and spell the words in their faces."""
    input:
        **needs(
            "build_boggle_trie",
            words=rules.clean_dictionary.output.words,
            about=rules.clean_dictionary.output.about,
            designed=if_designed(rules.design_dice.output.dice),
        ),
    output:
        edition=BOGGLE + "rules.parquet",
        trie=BOGGLE + "trie.parquet",
    log:
        LOGS + "build_boggle_trie/{dice}.log",
    benchmark:
        LOGS + "build_boggle_trie/{dice}.tsv"
    priority: 1
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        recipe=recipe,
        files=lambda w: user_files([recipe(w).boards_file]),
    script:
        "../scripts/build_boggle_trie.py"


rule sample_boards:
    """Roll one shard of boards, and count what is on them."""
    input:
        **needs(
            "sample_boards",
            words=rules.clean_dictionary.output.words,
            edition=rules.build_boggle_trie.output.edition,
            trie=rules.build_boggle_trie.output.trie,
        ),
    output:
        counts=BOGGLE_SHARD + ".counts.parquet",
        tallies=BOGGLE_SHARD + ".tallies.parquet",
    log:
        LOGS + "sample_boards/{dice}/{start}-{stop}.log",
    benchmark:
        LOGS + "sample_boards/{dice}/{start}-{stop}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.boggle.boards_per_shard // 500_000,
    params:
        seed=SETTINGS.boggle.seed,
    script:
        "../scripts/sample_boards.py"


rule merge_samples:
    """Add up the shards: each word's share of the boards, and what a board holds."""
    input:
        **needs(
            "merge_samples",
            words=rules.clean_dictionary.output.words,
            edition=rules.build_boggle_trie.output.edition,
            counts=[shard + ".counts.parquet" for shard in BOGGLE_SHARDS],
            tallies=[shard + ".tallies.parquet" for shard in BOGGLE_SHARDS],
        ),
    output:
        sampled=BOGGLE + "sampled.parquet",
        distributions=BOGGLE + "distributions.parquet",
        summary=BOGGLE + "summary.parquet",
        vowels=BOGGLE + "vowels.parquet",
    log:
        LOGS + "merge_samples/{dice}.log",
    benchmark:
        LOGS + "merge_samples/{dice}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20,
    script:
        "../scripts/merge_samples.py"


rule find_best_board:
    """Search for the board with the most points, and for the best that the dice can roll."""
    input:
        **needs(
            "find_best_board",
            words=rules.clean_dictionary.output.words,
            edition=rules.build_boggle_trie.output.edition,
        ),
    output:
        best=BOGGLE + "best.parquet",
        rollable=BOGGLE + "best_rollable.parquet",
    log:
        LOGS + "find_best_board/{dice}.log",
    benchmark:
        LOGS + "find_best_board/{dice}.tsv"
    priority: 1
    threads: HALF_THE_CORES
    resources:
        mem_mb=1000,
        runtime=20 + (SETTINGS.boggle.best_effort or 0) // 50_000,
    params:
        seed=SETTINGS.boggle.seed,
        effort=SETTINGS.boggle.best_effort,
        rollable=SETTINGS.boggle.best_rollable,
    script:
        "../scripts/find_best_board.py"


TARGETS["boggle"] += for_each_edition(*rules.merge_samples.output, *rules.find_best_board.output)
TARGETS["boggle"] += expand(
    rules.design_dice.output,
    dictionary=SOURCES,
    dice=[name for name in SETTINGS.boggle.dice if SETTINGS.boggle.recipe(name).designed],
)
