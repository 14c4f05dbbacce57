# Needs the words. Makes each edition's sample of boards, in shards, and adds it up.

BOGGLE_SHARD = BOGGLE + "shards/{start}-{stop}"


wildcard_constraints:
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
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("build_boggle_trie", edition=edition),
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
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.boggle.boards_per_shard // 500_000,
    params:
        given=given("sample_boards", edition=edition, seed=SETTINGS.boggle.seed),
    script:
        "../scripts/sample_boards.py"


BOGGLE_SHARDS = [
    BOGGLE + f"shards/{boards.start}-{boards.stop}" for boards in SETTINGS.boggle.shards()
]


rule merge_samples:
    """Add up the shards: each word's share of the boards, and what a board holds."""
    input:
        words=rules.clean_dictionary.output.words,
        counts=[shard + ".counts.parquet" for shard in BOGGLE_SHARDS],
        tallies=[shard + ".tallies.parquet" for shard in BOGGLE_SHARDS],
    output:
        sampled=BOGGLE + "sampled.parquet",
        distributions=BOGGLE + "distributions.parquet",
        summary=BOGGLE + "summary.parquet",
        vowels=BOGGLE + "vowels.parquet",
    log:
        LOGS + "merge_samples/{dice}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        given=given("merge_samples", edition=edition),
    script:
        "../scripts/merge_samples.py"
