# Needs each stage's tables. Makes the pages, the index, and the scripts and styles they share.

from lexigrid.lexicon.sources import find_source
from lexigrid.report.assets import asset_names, chart_libraries
from lexigrid.report.menu import Frame, menu_of
from lexigrid.report.index_page import older_pages
from lexigrid.storage.provenance import holds

# Only the index waits for a page, so pages are left to keep the cores busy at the end.
LAST = -1
DICE = list(SETTINGS.boggle.dice)
# What `--dictionary` must be for each dictionary, in the commands that pages print.
CHOICES = {
    find_source(choice, SETTINGS).name: choice
    for choice in reversed([SETTINGS.dictionary, *SETTINGS.compare])
}
WORD_TABLES = [
    rules.clean_dictionary.output.about,
    rules.clean_dictionary.output.words,
    rules.weigh_words.output.corpus,
    rules.mark_offensive.output.hidden,
]
MEANING_TABLES = [rules.find_meanings.output.meanings, rules.mark_offensive.output.texts]
ODDS_TABLES = [
    rules.build_boggle_trie.output.edition,
    rules.combine_odds.output.odds,
    rules.merge_samples.output.summary,
    rules.find_best_board.output.best,
    rules.find_best_board.output.rollable,
]


def menu(dictionary):
    titles = {dice: SETTINGS.boggle.edition(dice).title for dice in DICE}
    squares, puzzles = (
        bool(SETTINGS.squares.sizes),
        dictionary == MAIN and SETTINGS.puzzles.count > 0,
    )
    return menu_of(COMPARED[dictionary], titles, squares=squares, puzzles=puzzles)


def frame_of(dictionary, shown):
    language = SETTINGS.language if dictionary == MAIN else None
    return Frame(CHOICES[dictionary], menu(dictionary), shown, language)


def frame(*sections):
    """A param: the frame of a page that lists these sections of the config in its footer."""
    shown = SETTINGS.model_dump(mode="json", include=set(sections))
    return lambda w: frame_of(w.dictionary, shown)


def dictionary_frame(wildcards):
    name, options = wildcards.dictionary, SOURCES[wildcards.dictionary].options
    shown = {
        **options.model_dump(mode="json", exclude={"path", "exclude"}),
        "excluded words": len(options.exclude),
        "offensive.hide": SETTINGS.offensive.hide,
    }
    return frame_of(name, shown)


def compared_tables(wildcards):
    """What the comparison needs of each of its two dictionaries."""
    editions = [rules.build_boggle_trie.output.edition, rules.combine_odds.output.odds]
    names = [wildcards.dictionary, wildcards.other]
    return [
        *expand(WORD_TABLES + MEANING_TABLES, dictionary=names),
        *expand(editions, dictionary=names, dice=DICE),
        *expand(each_size(rules.rank_squares.output.summary), dictionary=names),
    ]


rule report_dictionary:
    """Show what was read and dropped, and store the words for every page's search box."""
    input:
        **needs(
            "report_dictionary",
            words=WORD_TABLES,
            meanings=MEANING_TABLES,
            family=rules.mark_offensive.output.family,
            frequencies=rules.weigh_words.output.frequencies,
            rejected=rules.clean_dictionary.output.rejected,
            overlaps=lambda w: expand(
                COMPARISON + "overlap.parquet", other=COMPARED[w.dictionary], **w
            ),
            others=lambda w: expand(WORD_TABLES, dictionary=COMPARED[w.dictionary]),
            membership=lambda w: MEMBERSHIP if w.dictionary == MAIN else [],
        ),
    output:
        page=PAGES + "dictionary.html",
        data=[
            PAGES + f"data/{part}.js"
            for part in ("words", "meanings", "usage", "dropped", "overlaps")
        ],
    log:
        LOGS + "report_dictionary.log",
    benchmark:
        LOGS + "report_dictionary.tsv"
    priority: LAST
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=dictionary_frame,
        others=lambda w: COMPARED[w.dictionary],
        hide=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/report_dictionary.py"


rule report_compare:
    """Show how two dictionaries differ in words, Boggle odds and squares."""
    input:
        **needs(
            "report_compare",
            **rules.compare_words.output,
            tables=compared_tables,
        ),
    output:
        page=PAGES + "compare-{other}.html",
        data=PAGES + "data/compare-{other}.js",
    log:
        LOGS + "report_compare/{other}.log",
    benchmark:
        LOGS + "report_compare/{other}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=frame("compare", "boggle", "squares"),
        dice=DICE,
        sizes=SETTINGS.squares.shapes,
        hide=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/report_compare.py"


rule report_boggle:
    """Show an edition's likeliest words, its study lists and its boards, and a page to practise."""
    input:
        **needs(
            "report_boggle",
            words=WORD_TABLES,
            meanings=MEANING_TABLES,
            odds=ODDS_TABLES,
            accuracy=rules.combine_odds.output.edition,
            distributions=rules.merge_samples.output.distributions,
            vowels=rules.merge_samples.output.vowels,
            scores=rules.score_words.output.scores,
            families=rules.sample_families.output.families,
            study=rules.rank_study.output.study,
            companions=rules.sample_families.output.companions,
            design=if_designed(rules.design_dice.output.comparison),
        ),
    output:
        page=PAGES + "boggle-{dice}.html",
        practise=PAGES + "practise-{dice}.html",
        data=[PAGES + "data/odds-{dice}.js", PAGES + "data/practise-{dice}.js"],
    log:
        LOGS + "report_boggle/{dice}.log",
    benchmark:
        LOGS + "report_boggle/{dice}.tsv"
    priority: LAST
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=frame("boggle", "report"),
        report=SETTINGS.report,
        hide=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/report_boggle.py"


rule report_editions:
    """Set the editions side by side."""
    input:
        **needs(
            "report_editions",
            words=WORD_TABLES,
            odds=expand(ODDS_TABLES, dice=DICE, allow_missing=True),
        ),
    output:
        page=PAGES + "editions.html",
        data=PAGES + "data/editions.js",
    log:
        LOGS + "report_editions.log",
    benchmark:
        LOGS + "report_editions.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=frame("boggle", "report"),
        dice=DICE,
        report=SETTINGS.report,
    script:
        "../scripts/report_editions.py"


rule report_squares:
    """Show the counts, and a gallery of the best grids."""
    input:
        **needs(
            "report_squares",
            words=WORD_TABLES,
            family=rules.mark_offensive.output.family,
            summaries=each_size(rules.rank_squares.output.summary),
            best=each_size(rules.rank_squares.output.best),
            by_word=each_size(rules.rank_squares.output.by_word),
            by_vocabulary=each_size(rules.rank_squares.output.by_vocabulary),
            near_misses=NEAR_MISSES,
            frequencies=rules.weigh_words.output.frequencies,
        ),
    output:
        page=PAGES + "squares.html",
        data=PAGES + "data/squares.js",
    log:
        LOGS + "report_squares.log",
    benchmark:
        LOGS + "report_squares.tsv"
    priority: LAST
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=frame("squares"),
        sizes=SETTINGS.squares.shapes,
        hide=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/report_squares.py"


rule report_batch:
    """Lead to the batch of puzzles and its files."""
    input:
        **needs(
            "report_batch",
            about=rules.clean_dictionary.output.about,
            batch=rules.make_puzzles.output.batch,
            hidden=rules.mark_offensive.output.hidden,
        ),
    output:
        page=PAGES + "batch.html",
    log:
        LOGS + "report_batch.log",
    benchmark:
        LOGS + "report_batch.tsv"
    priority: LAST
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        frame=frame("puzzles"),
    script:
        "../scripts/report_batch.py"


rule write_assets:
    """Copy the styles and scripts, and bundle Vega so that charts need no network."""
    input:
        **needs("write_assets"),
    output:
        assets=[f"reports/_assets/{name}" for name in asset_names()],
    log:
        "logs/write_assets.log",
    benchmark:
        "logs/write_assets.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        libraries=chart_libraries(),
    script:
        "../scripts/write_assets.py"


CURRENT_PAGES = [f"reports/{name}/{page}" for name in SOURCES for page in menu(name)]


rule report_index:
    """Show the headline findings, link to every page, and say which are out of date."""
    input:
        **needs(
            "report_index",
            pages=CURRENT_PAGES,
            assets=rules.write_assets.output.assets,
        ),
    output:
        page="reports/index.html",
        listing="reports/pages.js",
    log:
        "logs/report_index.log",
    benchmark:
        "logs/report_index.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        main=lambda w: MAIN,
        older=Live(partial(older_pages, Path("reports"), CURRENT_PAGES, holds)),
    script:
        "../scripts/report_index.py"


TARGETS["reports"] += rules.report_index.output
