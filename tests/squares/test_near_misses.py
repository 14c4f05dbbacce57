import json
import random
from collections import defaultdict
from itertools import product

import polars as pl
import pytest
from typer.testing import CliRunner

from fills import first_view, runs_of
from lexigrid.cli import app
from lexigrid.config import load_config
from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import alphabet_of, encode
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.squares import tasks
from lexigrid.squares.near import prospects, search
from lexigrid.squares.near.spelling import LETTER_PENALTY, SpellingModel
from lexigrid.storage.schemas.squares import NEAR_MISSES
from project import SMALL_LIST
from twins import columns_of

LETTERS = "δλπ"
"""Not Latin, so the alphabet is just these."""


def every_near_miss(words, template, mode, required):
    """Try every letter in every cell. Gives each missing word's grids."""
    text, misses = "/".join(template), defaultdict(set)
    for letters in product(LETTERS, repeat=text.count(".")):
        grid = tuple(text.replace(".", "{}").format(*letters).split("/"))
        lines = runs_of(grid)[: len(grid) if mode == "symmetric" else None]
        absent = [line for line in lines if line not in words]
        if len(absent) != 1 or not set(required) <= set(lines):
            continue
        if mode == "any" or (mode == "symmetric" and grid == columns_of(grid)):
            misses[absent[0]].add(grid)
        elif mode == "double" and len(set(lines)) == len(lines):
            misses[absent[0]].add(first_view(grid, template))
    return misses


@pytest.fixture
def near(project, monkeypatch):
    """Calls the task on a list of words, with some keys of the config."""
    monkeypatch.chdir(project.folder)

    def run(words, size, count, config=None, **constraints):
        project.write("words.txt", words)
        project.configure(**config or {})
        config = load_config()
        word_list = open_dictionary("mine" if config.dictionaries else "words.txt", config)
        return tasks.near_misses(word_list, config.squares, size, count, **constraints)

    return run


@pytest.fixture
def greek(project):
    """A config with a small frequency list."""
    project.write("counts.csv", ["word,count", "πδλ,900", "δδλ,50", "λπ,40", "ππππ,5", "λλλ,5"])
    options = {"path": "words.txt", "language": "el"}
    return {"dictionaries": {"mine": options}, "frequencies": "counts.csv"}


@pytest.mark.parametrize(
    ("template", "mode", "required"),
    [
        (".../.../...", "double", []),
        (".../.../...", "symmetric", []),
        (".../...", "any", ["δλ"]),
        ("π../.../...", "double", ["δλδ"]),
        (".../.../...", "symmetric", ["δλδ"]),
        (".δ./.../...", "double", []),
        (".δ./.λ./...", "symmetric", []),
        ("#../.../..#", "double", []),
        ("#../.../...", "symmetric", []),
        ("..../....", "double", []),
        ("../../..", "any", []),
        ("../..", "double", []),
        ("../..", "symmetric", []),
    ],
)
def test_near_misses_are_those_of_brute_force(near, greek, monkeypatch, template, mode, required):
    rng, rows = random.Random(5), template.split("/")
    words = {*required}
    for length, count in [(2, 6), (3, 12), (4, 30)]:
        words.update(rng.sample(list(map("".join, product(LETTERS, repeat=length))), count))
    expected = every_near_miss(words, rows, mode, required)
    options = {"mode": mode, "template": template, "word": required}
    monkeypatch.setattr(prospects, "MOST_PREFIXES", 50)
    table = near(sorted(words), None, 200, greek, **options)
    NEAR_MISSES.check(table.schema)
    assert dict(table["missing", "grids"].rows()) == {w: len(g) for w, g in expected.items()} != {}
    for miss, grid in zip(table.to_dicts(), table.select("^row_.$").rows(), strict=True):
        assert (first_view(grid, rows) if mode == "double" else grid) in expected[miss["missing"]]
        row, column = miss["missing_row"], miss["missing_column"]
        marked = [grid[row - 1]] if row else []
        marked += [columns_of(grid)[column - 1]] if column else []
        assert [line.strip("#") for line in marked] == [miss["missing"]] * (
            1 + (mode == "symmetric")
        )

    first = table["missing", "grids"].head(2)
    assert near(sorted(words), None, 2, greek, **options)["missing", "grids"].equals(first)
    monkeypatch.setattr(search, "LITTLE_WORK", 0)  # Now lists of strings are tried first.
    monkeypatch.setattr(search, "ROUND_SHARE", 1e9)
    assert near(sorted(words), None, 2, greek, **options)["missing", "grids"].equals(first)


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("heart/ember/abuse/resin/trend", "symmetric"),
        ("marsh/irate/devil/spell/tanto", "double"),
    ],
)
def test_a_word_taken_out_of_a_known_square_comes_back(near, text, mode):
    grid = tuple(text.split("/"))
    for word in (grid[1], columns_of(grid)[3]):
        table = near(sorted(set(runs_of(grid)) - {word}), 5, 30, mode=mode).filter(missing=word)
        assert table.select("^row_.$").row(0) in (grid, columns_of(grid))


def test_attested_words_come_first_and_then_the_most_word_like(near, project):
    """The first row of `?at/ape/ten` may have any first letter."""
    project.write("other.txt", ["zat"])
    words = ["ape", "ten", "quat", "squat", "quay", "yate", "yatter", "yates"]
    config = {"compare": ["other.txt"]}
    table = near(words, 3, 26, config, mode="symmetric", template="/ape/ten")
    assert table["zipf"].is_sorted(descending=True)
    assert table["missing"][0] == "eat"
    assert dict(table["missing", "listed_in"].rows())["zat"] == ["other"]

    project.write("counts.csv", ["word,count", "ape,9", "cat,5"])
    config["frequencies"] = "counts.csv"
    table = near(words, 3, 3, config, mode="symmetric", template="/ape/ten")
    assert table["missing"].to_list() == ["cat", "zat", "yat"]


def test_no_missing_word_or_shown_grid_is_hidden_or_banned(near):
    def missing(words, **options):
        return set(near(words, 3, 99, mode="symmetric", **options)["missing"])

    offered = missing(["sea", "sad"], template="/sea/sad", ban="oss")
    assert {"ass", "oss", "ess"} & offered == {"ess"}
    assert "sea" in missing(["ess", "sad"])
    assert "sea" not in missing(["ass", "sad"])


def test_the_best_strings_of_the_spelling_model_are_those_of_a_plain_sort():
    model = SpellingModel(encode(pl.Series(["abc", "abca", "cab", "bb", "dab"]), "abcd"), 4, 5)
    strings = encode(pl.Series(map("".join, product("abcd", repeat=5))), "abcd")
    ranked = sorted(zip(-model.score(strings), strings.tolist(), strict=True))
    assert model.best(40).tolist() == sorted(string for _, string in ranked[:40])


def test_a_string_that_starts_and_ends_as_words_do_pays_no_penalty():
    words = pl.Series(["toxicant", "intoxicate", "sentinel", "ox"])
    alphabet = alphabet_of(words)
    model = SpellingModel(encode(words, alphabet), len(alphabet), 8)
    strings = encode(pl.Series(["toxicate", "toxicane", "sentcate", "xxxxxxxx"]), alphabet)
    assert (model.penalty(strings) / LETTER_PENALTY).tolist() == [0, 5, 2, 6]


def test_the_command_prints_json_and_exits_with_1_if_there_are_too_few(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write("words.txt", sorted(set(SMALL_LIST) - {"opal"}))
    line = ["squares", "4", "--dictionary", "words.txt", "--near-misses"]
    done = CliRunner().invoke(app, [*line, "999", "--json"])
    misses = {miss["missing"]: miss for miss in map(json.loads, done.stdout.splitlines())}
    assert (done.exit_code, f"Found {len(misses)} of 999" in done.stderr) == (1, True)
    assert misses["opal"]["rows"] == ["surf", "opal", "bone", "ante"]
    assert (misses["opal"]["grids"], misses["opal"]["zipf"] > 2) == (1, True)
    done = CliRunner().invoke(app, [*line, "1", "--grids"])
    assert (done.exit_code, f": {next(iter(misses))} (Zipf" in done.stdout) == (0, True)


def test_a_line_of_two_words_is_refused(near):
    with pytest.raises(InputError, match="one word in each row and column"):
        near(SMALL_LIST, 5, 1, template="..#..")
