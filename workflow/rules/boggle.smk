# Needs the words and their frequencies. Makes each edition's odds, study lists, best board and page.

from dataclasses import asdict

BOGGLE = PROCESSED + "boggle/{dice}/"
EDITIONS = SETTINGS.boggle.all_editions()
# Planting and the search for the best board are the long jobs. They start early, side by side.
HALF_THE_CORES = min(8, max(1, (workflow.resource_settings.cores or 1) // 2))


wildcard_constraints:
    dice="|".join(map(re.escape, EDITIONS)),


def edition(wildcards):
    """An edition's dice and rules, so that a change to them reruns its jobs and no others."""
    return asdict(EDITIONS[wildcards.dice])


include: "boggle_sampling.smk"
include: "boggle_odds.smk"


rule score_words:
    """Rank words that turn up often but that few players know."""
    input:
        odds=rules.combine_odds.output.odds,
        frequencies=rules.weigh_words.output.frequencies,
    output:
        scores=BOGGLE + "scores.parquet",
    log:
        LOGS + "score_words/{dice}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("score_words", boards=SETTINGS.boggle.sample_size),
    script:
        "../scripts/score_words.py"


rule sample_families:
    """Find the chance that a board holds at least one of each set of anagrams."""
    input:
        odds=rules.combine_odds.output.odds,
    output:
        families=BOGGLE + "families.parquet",
    log:
        LOGS + "sample_families/{dice}.log",
    threads: HALF_THE_CORES
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.boggle.family_boards // 500_000,
    params:
        given=given(
            "sample_families",
            edition=edition,
            seed=SETTINGS.boggle.seed,
            boards=min(SETTINGS.boggle.sample_size, SETTINGS.boggle.family_boards),
        ),
    script:
        "../scripts/sample_families.py"


rule find_best_board:
    """Search for the board with the most points."""
    input:
        words=rules.clean_dictionary.output.words,
    output:
        best=BOGGLE + "best.parquet",
    log:
        LOGS + "find_best_board/{dice}.log",
    priority: 1
    threads: HALF_THE_CORES
    resources:
        mem_mb=1000,
        runtime=20 + (SETTINGS.boggle.best_effort or 0) // 50_000,
    params:
        given=given(
            "find_best_board",
            edition=edition,
            seed=SETTINGS.boggle.seed,
            effort=SETTINGS.boggle.best_effort,
            rollable=SETTINGS.boggle.best_rollable,
        ),
    script:
        "../scripts/find_best_board.py"


SHOWN_SETTINGS = SETTINGS.model_dump(mode="json", include={"boggle", "report"})


rule report_boggle:
    """Show an edition's likeliest words, its study lists and its boards."""
    input:
        **rules.combine_odds.output,
        distributions=rules.merge_samples.output.distributions,
        summary=rules.merge_samples.output.summary,
        vowels=rules.merge_samples.output.vowels,
        scores=rules.score_words.output.scores,
        families=rules.sample_families.output.families,
        best=rules.find_best_board.output.best,
        words=rules.clean_dictionary.output.words,
        about=rules.clean_dictionary.output.about,
        corpus=rules.weigh_words.output.corpus,
        hidden=rules.mark_offensive.output.hidden,
        hidden_texts=rules.mark_offensive.output.texts,
    output:
        page=PAGES + "boggle-{dice}.html",
    log:
        LOGS + "report_boggle/{dice}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("report_boggle", menu=menu, settings=SHOWN_SETTINGS),
    script:
        "../scripts/report_boggle.py"


def each_edition(pattern):
    return expand(pattern, dice=SETTINGS.boggle.dice, allow_missing=True)


rule report_editions:
    """Set the editions side by side."""
    input:
        edition=each_edition(rules.combine_odds.output.edition),
        odds=each_edition(rules.combine_odds.output.odds),
        summary=each_edition(rules.merge_samples.output.summary),
        best=each_edition(rules.find_best_board.output.best),
        about=rules.clean_dictionary.output.about,
        hidden=rules.mark_offensive.output.hidden,
    output:
        page=PAGES + "editions.html",
    log:
        LOGS + "report_editions.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("report_editions", menu=menu, settings=SHOWN_SETTINGS),
    script:
        "../scripts/report_editions.py"


rule boggle:
    """The Boggle tables."""
    input:
        expand(
            [
                *rules.clean_dictionary.output,
                *rules.weigh_words.output,
                *rules.build_boggle_trie.output,
                *rules.merge_samples.input,
                *rules.merge_samples.output,
                *rules.combine_odds.input,
                *rules.combine_odds.output,
                *rules.score_words.output,
                *rules.sample_families.output,
                *rules.find_best_board.output,
            ],
            dictionary=SOURCES,
            dice=SETTINGS.boggle.dice,
        ),
        [path for dice in SETTINGS.boggle.dice for path in pattern_tables(dice)],


BOGGLE_MENU = {f"boggle-{dice}.html": f"Boggle: {dice}" for dice in SETTINGS.boggle.dice}
if len(BOGGLE_MENU) > 1:
    BOGGLE_MENU["editions.html"] = "Editions"
