"""Build a whole site by library calls: the workflow's steps in a row, without Snakemake."""

import shlex
from contextlib import chdir
from pathlib import Path

import polars as pl
from typer.testing import CliRunner

from lexigrid.boggle import tasks as boggle
from lexigrid.boggle.design.named_editions import choose_edition
from lexigrid.boggle.game.stored import rules_table
from lexigrid.boggle.odds.exact import count_odds
from lexigrid.boggle.odds.planted import plant_words
from lexigrid.boggle.odds.ranks import combine_odds, describe
from lexigrid.boggle.study.companions import companion_odds
from lexigrid.boggle.study.families import family_odds
from lexigrid.boggle.study.ranking import rank_study, rate_words
from lexigrid.boggle.study.scores import score_words
from lexigrid.cli import app
from lexigrid.config import load_config
from lexigrid.lexicon import tasks as lexicon
from lexigrid.lexicon.comparison import membership
from lexigrid.lexicon.known import has_english_model
from lexigrid.lexicon.meanings import tasks as meanings
from lexigrid.report import tasks as report
from lexigrid.report.assets import write_assets
from lexigrid.report.index_page import write_index
from lexigrid.report.menu import Frame, menu_of
from lexigrid.report.store import PROCESSED, Store
from lexigrid.squares import tasks as squares
from lexigrid.squares.query.grids import number_rows
from lexigrid.squares.query.request import make_request
from lexigrid.squares.shards.summary import summarise
from lexigrid.squares.shards.word_counts import Tally
from lexigrid.storage.tables import write_table
from project import SMALL_LIST, Project

ATTACK = "</script><script>window.attacked=1</script>"
AWKWARD_NAME = "<img src=x onerror='window.attacked=1'> & co"
RUSSIAN = ["кот", "дом", "лес", "мир", "сон", "вода", "зима", "поле", "небо", "звезда"]
LONG_MEANING = "an adolescent, " + "and so on, " * 20 + "to the very end"
MEANINGS = {
    "teen": LONG_MEANING,
    "tone": "oh shit",
    "shit": "an oath",
    "neat": "=1+1",
    "opal": "a gem",
}
ENTRIES = [*SMALL_LIST, "baby", "shit", "ass", "café", "tents", "Paris", "mph.", "teen", "jazzy"]
MINE = {"rows": 2, "columns": 2, "dice": "TTh EH AE NS"}
QUICK = {"boards": 1500, "best_effort": 2000, "prove": 0}
OFF = {"boggle": {"dice": []}, "meanings": []}

SITES = {
    "rich": (
        {
            "my lists/small.tsv": [
                "word\tdefinition",
                *(f"{w}\t{MEANINGS.get(w, '')}" for w in ENTRIES),
            ],
            "other.txt": [
                *SMALL_LIST[:100],
                "paris",
                *(f"zo{a}{b}" for a in "abcdefghijkl" for b in "mnopqrstuv"),
            ],
        },
        {
            "dictionary": "my lists/small.tsv",
            "compare": ["other.txt"],
            "dictionaries": {"small": {"language": "en"}, "other": {"language": "en"}},
            "meanings": [],
            "boggle": {
                **QUICK,
                "dice": ["new", "big", "word_hunt_donut", "mine"],
                "editions": {"mine": MINE},
            },
            "squares": {"sizes": [3, 4]},
        },
    ),
    "awkward": (
        {
            f"{AWKWARD_NAME}.tsv": [
                "word\tdefinition",
                *(f"{word}\t{ATTACK}" for word in RUSSIAN),
                f"{ATTACK}\tx",
                "=1+1\tx",
            ],
            "small.tsv": ["word\tdefinition", *(f"{word}\t={ATTACK}" for word in SMALL_LIST)],
        },
        {
            "dictionary": f"{AWKWARD_NAME}.tsv",
            "compare": ["small.tsv"],
            "meanings": [],
            "boggle": QUICK,
            "squares": {"sizes": [3]},
        },
    ),
    "filtered": (
        {
            "small.txt": [*SMALL_LIST, "cant", "can't", "aids", "AIDS", "john", "John", "Tyre's"],
            "other.txt": SMALL_LIST[:60],
            "third.txt": [*SMALL_LIST[40:80], "zebra", "café", "shit"],
        },
        {
            **OFF,
            "dictionary": "small.txt",
            "compare": ["other.txt", "third.txt"],
            "dictionaries": {"third": {"language": "en"}},
            "squares": {"sizes": [3], "min_zipf": 3.5, "ban": ["cot"]},
        },
    ),
    "blocks": (
        {"small.txt": [*SMALL_LIST, "ha", "an", "on", "to", "it", "he", "we", "be"]},
        {**OFF, "dictionary": "small.txt", "squares": {"sizes": [3], "template": "#../.../..#"}},
    ),
    "no_grids": (
        {"small.txt": SMALL_LIST},
        {**OFF, "dictionary": "small.txt", "squares": {"sizes": ["3x4", 9], "near_misses": 14}},
    ),
    "no_squares": (
        {"small.txt": [*SMALL_LIST[-10:], "elephant"]},
        {
            "dictionary": "small.txt",
            "boggle": {**QUICK, "dice": ["new", "super_big"]},
            "squares": {"sizes": []},
        },
    ),
}
"""The files and the config of each site that the tests read."""


def build_site(folder, files, config):
    """A project with every table and page of a run with this config."""
    project = Project(folder)
    for name, content in files.items():
        project.write(name, content)
    project.configure(**config)
    with chdir(folder):
        config = load_config()
        lists = {
            c: lexicon.open_dictionary(c, config) for c in [config.dictionary, *config.compare]
        }
        main, *others = lists.values()
        for words in lists.values():
            store_tables(words, config)
        for other in others:
            found = lexicon.compare(main, other)
            store(main, f"compare/{other.source.name}", **vars(found))
        if others:
            listed = {words.source.name: words.words["word"] for words in lists.values()}
            store(main, "compare", membership=membership(listed))
        for choice, words in lists.items():
            compared = [other.source.name for other in others if words is main]
            write_pages(words.source.name, choice, compared, config)
        write_assets(Path("reports/_assets"))
        write_index(Path("reports/index.html"), main.source.name, lambda page: True)
    return project


def store(words, folder, /, **tables):
    for name, table in tables.items():
        write_table(table, PROCESSED / words.source.name / folder / f"{name}.parquet")


def store_tables(words, config):
    frequencies, corpus = lexicon.weigh(words.words, words.source.name, config)
    hidden = meanings.mark_offensive(words.words, words.rejected, words.letters, config.offensive)
    store(
        words,
        "",
        words=words.words,
        rejected=words.rejected,
        about=words.lexicon.about,
        frequencies=frequencies,
        corpus=corpus,
        meanings=meanings.find_meanings(words.words, words.letters, config.meanings),
        hidden=hidden.words,
        hidden_family=hidden.family,
        hidden_texts=hidden.texts,
    )
    for dice in config.boggle.dice:
        store(words, f"boggle/{dice}", **edition_tables(words, config, dice, frequencies))
    for size in config.squares.shapes:
        found = square_tables(words, config, size, frequencies, hidden.family["word"])
        store(words, f"squares/{size}", **found)


def edition_tables(words, config, dice, frequencies):
    settings, listed = config.boggle, words.words["word"]
    seed, count, tolerance = settings.seed, settings.sample_size, settings.tolerance
    edition = choose_edition(words.lexicon, settings, dice)
    sample = boggle.sample(words, settings, dice, boards=count, cores=1)
    exact = count_odds(listed, edition, None)
    planted = plant_words(listed, exact, edition, tolerance, seed, 1)
    odds = combine_odds(sample.odds, exact, planted, edition, tolerance)
    known = rate_words(frequencies, has_english_model(words.corpus))
    best = boggle.best(words, settings, dice, cores=1)
    return {
        "rules": rules_table(edition),
        "odds": odds,
        "edition": describe(edition, odds, count, settings.alpha, tolerance),
        "summary": sample.summary,
        "distributions": sample.distributions,
        "vowels": sample.vowels,
        "best": best.overall,
        "best_rollable": best.rollable,
        "scores": score_words(odds, frequencies, count),
        "families": family_odds(odds, edition, seed, count),
        "study": rank_study(odds, known, words.letters, config.study.known_files)[0],
        "companions": companion_odds(odds, edition, seed, count),
    }


def square_tables(words, config, size, frequencies, hidden):
    request = make_request(words, config.squares, size, {})
    query, vocabulary = request.query, request.vocabulary
    grids = squares.list_grids(words, config.squares, size)
    store(words, f"squares/{size}/grids", **{"0": grids})
    tally = Tally(query, vocabulary)
    tally.add(number_rows(query, grids, vocabulary))
    counts = pl.DataFrame({"count": len(grids), "nodes": len(grids), "seconds": 0.0})
    ranked = squares.rank_grids(
        query,
        vocabulary,
        words.lexicon,
        frequencies,
        hidden,
        shards=[PROCESSED / words.source.name / f"squares/{size}/grids/0.parquet"],
        tallies=[tally.table()],
        counts=[counts],
        keep_all=True,
        count=config.squares.best,
        effort=config.squares.effort,
        min_zipf=config.squares.min_zipf,
    )
    alphabet = words.lexicon.about["alphabet"][0]
    summary = summarise(query, vocabulary, alphabet, [counts], config.squares)
    if count := config.squares.near_misses:
        misses = squares.near_misses(words, config.squares, size, count)
        store(words, f"squares/{size}", near_misses=misses)
    return {"summary": summary, **ranked._asdict()}


def write_pages(name, choice, compared, config):
    dice, sizes, hide = config.boggle.dice, config.squares.shapes, config.offensive
    titles = {one: config.boggle.edition(one).title for one in dice}
    menu = menu_of(compared, titles, squares=bool(sizes), puzzles=False)

    frame = Frame(choice, menu, language=config.language if choice == config.dictionary else None)

    def write(task, *arguments):
        task(Store(name), Path("reports", name), frame, *arguments)

    write(report.report_dictionary, compared, hide)
    for other in compared:
        write(report.report_compare, other, dice, sizes, hide)
    for one in dice:
        write(report.report_boggle, one, config.report, hide)
    if len(dice) > 1:
        write(report.report_editions, dice, config.report)
    if sizes:
        write(report.report_squares, sizes, hide)


def run_printed(project, command, status=0):
    """Run a command that a page prints, in its project's folder. Its messages come first."""
    program, *arguments = shlex.split(command)
    assert program == "lexigrid"
    with chdir(project.folder):
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stderr + done.stdout
