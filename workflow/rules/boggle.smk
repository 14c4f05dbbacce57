# Needs the words and their frequencies. Makes each edition's odds, scores and page.

BOGGLE = PROCESSED + "boggle/{dice}/"
BOGGLE_SHARD = BOGGLE + "shards/{start}-{stop}"


wildcard_constraints:
    dice="[^/]+",
    start=r"\d+",
    stop=r"\d+",


rule build_boggle_trie:
    """Spell the words in the faces of the dice."""
    input:
        words=rules.clean_dictionary.output.words,
    output:
        trie=BOGGLE + "trie.parquet",
    log:
        LOGS + "build_boggle_trie/{dice}.log",
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("build_boggle_trie"),
    script:
        "../scripts/build_boggle_trie.py"


rule sample_boards:
    """Roll one shard of boards, and count what is on them."""
    input:
        words=rules.clean_dictionary.output.words,
        trie=rules.build_boggle_trie.output.trie,
    output:
        counts=BOGGLE_SHARD + ".counts.parquet",
        tallies=BOGGLE_SHARD + ".tallies.parquet",
    log:
        LOGS + "sample_boards/{dice}/{start}-{stop}.log",
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.boggle.boards_per_shard // 500_000,
    params:
        given=given("sample_boards", seed=SETTINGS.boggle.seed),
    script:
        "../scripts/sample_boards.py"


BOGGLE_SHARDS = [
    BOGGLE + f"shards/{boards.start}-{boards.stop}" for boards in SETTINGS.boggle.shards()
]


rule merge_samples:
    """Add up the shards: each word's odds, and what a board holds."""
    input:
        words=rules.clean_dictionary.output.words,
        counts=[shard + ".counts.parquet" for shard in BOGGLE_SHARDS],
        tallies=[shard + ".tallies.parquet" for shard in BOGGLE_SHARDS],
    output:
        odds=BOGGLE + "odds.parquet",
        distributions=BOGGLE + "distributions.parquet",
        summary=BOGGLE + "summary.parquet",
        vowels=BOGGLE + "vowels.parquet",
    log:
        LOGS + "merge_samples/{dice}.log",
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        given=given("merge_samples"),
    script:
        "../scripts/merge_samples.py"


rule score_words:
    """Rank words that turn up often but that few players know."""
    input:
        odds=rules.merge_samples.output.odds,
        frequencies=rules.weigh_words.output.frequencies,
    output:
        scores=BOGGLE + "scores.parquet",
    log:
        LOGS + "score_words/{dice}.log",
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("score_words", boards=SETTINGS.boggle.sample_size),
    script:
        "../scripts/score_words.py"


rule report_boggle:
    """Show an edition's likeliest words, its scores and its boards."""
    input:
        **rules.merge_samples.output,
        scores=rules.score_words.output.scores,
        about=rules.clean_dictionary.output.about,
        hidden=rules.mark_offensive.output.hidden,
    output:
        page=PAGES + "boggle-{dice}.html",
    log:
        LOGS + "report_boggle/{dice}.log",
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given(
            "report_boggle",
            menu=menu,
            settings=SETTINGS.model_dump(include={"boggle", "report"}),
        ),
    script:
        "../scripts/report_boggle.py"


rule boggle:
    """The Boggle tables."""
    input:
        expand(rules.score_words.output, dictionary=SOURCES, dice=SETTINGS.boggle.dice),


BOGGLE_MENU = {f"boggle-{dice}.html": f"Boggle: {dice}" for dice in SETTINGS.boggle.dice}
