# Needs two dictionaries' words, odds and squares. Makes the table of their differences, and a page.

COMPARED_DICE = list(SETTINGS.boggle.dice)
COMPARED_TABLES = {
    "about": "about.parquet",
    "corpus": "corpus.parquet",
    "words": "words.parquet",
    "hidden": "hidden.parquet",
    "texts": "hidden_texts.parquet",
    "odds": [f"boggle/{dice}/odds.parquet" for dice in COMPARED_DICE],
    "squares": each_size("squares/{size}/summary.parquet"),
}
COMPARED_FILES = {
    f"{side}_{name}": folder + files if isinstance(files, str) else [folder + f for f in files]
    for side, folder in {"main": PROCESSED, "other": "data/processed/{other}/"}.items()
    for name, files in COMPARED_TABLES.items()
}


wildcard_constraints:
    other="|".join(map(re.escape, SOURCES)),


rule compare_words:
    """List the words that only one of two dictionaries has."""
    input:
        frequencies=[
            rules.weigh_words.output.frequencies,
            "data/processed/{other}/frequencies.parquet",
        ],
    output:
        differences=COMPARISON + "differences.parquet",
        overlap=COMPARISON + "overlap.parquet",
    log:
        LOGS + "compare_words/{other}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("compare_words"),
    script:
        "../scripts/compare_words.py"


rule report_compare:
    """Show how two dictionaries differ in words, Boggle odds and squares."""
    input:
        **rules.compare_words.output,
        **COMPARED_FILES,
    output:
        page=PAGES + "compare-{other}.html",
    log:
        LOGS + "report_compare/{other}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given(
            "report_compare",
            menu=menu,
            dice=COMPARED_DICE,
            settings=SETTINGS.model_dump(include={"compare", "boggle", "squares"}),
        ),
    script:
        "../scripts/report_compare.py"
