# Needs the words and their frequencies. Makes the grids of each size, and their page.

SQUARES = PROCESSED + "squares/{size}/"
KEEP_ALL = SETTINGS.squares.store == "all"


wildcard_constraints:
    size=r"\d+x\d+",
    shard=r"\d+",


rule build_square_tries:
    """Choose the words for a size, and build the tries of its rows and columns."""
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
    priority: 2
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("build_square_tries", search=search_keys),
    script:
        "../scripts/build_square_tries.py"


checkpoint plan_squares:
    """Cut a search into shards of equal estimated work."""
    input:
        **rules.build_square_tries.output,
    output:
        plan=SQUARES + "plan.parquet",
    log:
        LOGS + "plan_squares/{size}.log",
    priority: 2  # With every plan made first, a size's shards run together.
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("plan_squares", search=search_keys, seconds=SETTINGS.squares.shard_seconds),
    script:
        "../scripts/plan_squares.py"


rule search_squares:
    """Find one shard's grids."""
    input:
        **rules.build_square_tries.output,
        plan=rules.plan_squares.output.plan,
    output:
        grids=SQUARES + "shards/grids/{shard}.parquet",
        counts=SQUARES + "shards/counts/{shard}.parquet",
    log:
        LOGS + "search_squares/{size}/{shard}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30 + round(SETTINGS.squares.shard_seconds / 6),
    params:
        given=given("search_squares", search=search_keys, keep_all=KEEP_ALL),
    script:
        "../scripts/search_squares.py"


rule gather_squares:
    """Count a size's grids, and put exactly its present shards where readers look."""
    input:
        unpack(square_shards),
        vocabulary=rules.build_square_tries.output.vocabulary,
        about=rules.clean_dictionary.output.about,
    output:
        summary=SQUARES + "summary.parquet",
        grids=directory(SQUARES + "grids"),
    log:
        LOGS + "gather_squares/{size}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        given=given("gather_squares", search=search_keys, keep_all=KEEP_ALL),
    script:
        "../scripts/gather_squares.py"


rule rank_squares:
    """Pick the grids whose words are the most familiar, and make a puzzle of each."""
    input:
        unpack(square_shards),
        vocabulary=rules.build_square_tries.output.vocabulary,
        frequencies=rules.weigh_words.output.frequencies,
        words=rules.clean_dictionary.output.words,
    output:
        best=SQUARES + "best.parquet",
    log:
        LOGS + "rank_squares/{size}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    params:
        given=given("rank_squares", search=search_keys, best=SETTINGS.squares.best),
    script:
        "../scripts/rank_squares.py"


rule report_squares:
    """Show the counts, and a gallery of the best grids."""
    input:
        summaries=each_size(rules.gather_squares.output.summary),
        best=each_size(rules.rank_squares.output.best),
        about=rules.clean_dictionary.output.about,
        hidden=rules.mark_offensive.output.hidden,
        corpus=rules.weigh_words.output.corpus,
    output:
        page=PAGES + "squares.html",
    log:
        LOGS + "report_squares.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("report_squares", menu=menu, settings=SETTINGS.squares.model_dump()),
    script:
        "../scripts/report_squares.py"


rule squares:
    """The tables of squares."""
    input:
        expand(
            [
                *rules.clean_dictionary.output,
                *rules.weigh_words.output,
                *rules.build_square_tries.output,
                *rules.plan_squares.output,
                *rules.gather_squares.output,
                *rules.rank_squares.output,
            ],
            dictionary=SOURCES,
            size=SETTINGS.squares.shapes,
        ),
        [shards_of(name, size) for name in SOURCES for size in SETTINGS.squares.shapes],


SQUARES_MENU = {"squares.html": "Word squares"} if SETTINGS.squares.sizes else {}
