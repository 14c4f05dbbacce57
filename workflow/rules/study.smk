# Needs each edition's odds and how well known the words are. Makes its study lists.


rule rank_study:
    """Rank words by the points that learning them adds, and list their hooks."""
    input:
        **needs(
            "rank_study",
            odds=rules.combine_odds.output.odds,
            known=rules.weigh_words.output.known,
            about=rules.clean_dictionary.output.about,
        ),
    output:
        study=BOGGLE + "study.parquet",
        hooks=BOGGLE + "hooks.parquet",
    log:
        LOGS + "rank_study/{dice}.log",
    benchmark:
        LOGS + "rank_study/{dice}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        known_files=user_files(SETTINGS.study.known_files),
        keep_scraps=SETTINGS.study.keep_scraps,
    script:
        "../scripts/rank_study.py"


rule score_words:
    """Rank words that turn up often but that few players know."""
    input:
        **needs(
            "score_words",
            odds=rules.combine_odds.output.odds,
            frequencies=rules.weigh_words.output.frequencies,
        ),
    output:
        scores=BOGGLE + "scores.parquet",
    log:
        LOGS + "score_words/{dice}.log",
    benchmark:
        LOGS + "score_words/{dice}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        boards=SETTINGS.boggle.sample_size,
    script:
        "../scripts/score_words.py"


rule sample_families:
    """Find the odds of each set of anagrams, and the words that most often share a board."""
    input:
        **needs(
            "sample_families",
            odds=rules.combine_odds.output.odds,
            edition=rules.build_boggle_trie.output.edition,
        ),
    output:
        families=BOGGLE + "families.parquet",
        companions=BOGGLE + "companions.parquet",
    log:
        LOGS + "sample_families/{dice}.log",
    benchmark:
        LOGS + "sample_families/{dice}.tsv"
    threads: HALF_THE_CORES
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.boggle.family_boards // 500_000,
    params:
        seed=SETTINGS.boggle.seed,
        boards=min(SETTINGS.boggle.sample_size, SETTINGS.boggle.family_boards),
        companion_boards=SETTINGS.study.companion_boards,
    script:
        "../scripts/sample_families.py"


TARGETS["boggle"] += for_each_edition(
    *rules.rank_study.output,
    *rules.score_words.output,
    *rules.sample_families.output,
)
