import inspect
import json
import re
import subprocess
import sys
import typing

import polars as pl
import pyarrow as pa
import pytest
import typer.main
from typer.testing import CliRunner

import lexigrid
from lexigrid.cli import app
from project import ROOT, SMALL_LIST
from twins import grids_of, words_on


@pytest.fixture
def small(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    return lexigrid.load_dictionary(project.write("small.txt", SMALL_LIST))


def test_a_dictionary_answers_as_the_twins_do(small):
    assert set(small.solve("TEN/ots")["word"]) == words_on(["ten", "ots"], SMALL_LIST)
    assert small.odds("teen")["probability"].item() == pytest.approx(0.0650335786653801, rel=1e-12)
    assert sorted(small.squares("3x3", mode="any").rows()) == grids_of(SMALL_LIST, 3, 3, "any")
    assert small.count_squares(3, word="ape") == len(grids_of(SMALL_LIST, 3, 3, word="ape"))
    assert small.best_squares(4, template="s...")["row_4"].to_list() == ["flee"]
    assert small.squares(3, limit=2).shape == (2, 3)
    assert small.squares("2x9").shape == (0, 2)


@pytest.mark.parametrize("kind", [list, set, iter, dict.fromkeys, pl.Series, pa.array])
def test_any_iterable_of_words_is_a_dictionary(kind):
    words = lexigrid.load_dictionary(kind(["word", "null", "cat\n", None, "ice cream"]))
    assert words.words["word"].to_list() == ["cat", "null", "word"]
    assert words.rejected.rows() == [("ice cream", "phrase")]


def test_lists_of_words_have_a_language_and_can_be_compared():
    spanish = lexigrid.load_dictionary(["año", "pan"], language="es", name="es")
    first, second = (lexigrid.load_dictionary([word]) for word in ("pan", "cat"))
    assert spanish.membership(first, second).rows() == [
        ("año", True, False, False),
        ("cat", False, False, True),
        ("pan", True, True, False),
    ]
    with pytest.raises(lexigrid.InputError, match="two dictionaries are named 'es'"):
        spanish.membership(spanish)
    with pytest.raises(lexigrid.InputError, match="'en_us' is not a loaded dictionary"):
        spanish.compare("en_us")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "is empty"),
        (["cat", float("nan")], "word 2 is nan"),
        (pl.DataFrame({"word": ["cat"]}), "one column"),
        (5, "not a dictionary"),
    ],
)
def test_what_is_not_words_is_refused(given, message):
    with pytest.raises(lexigrid.InputError, match=message):
        lexigrid.load_dictionary(given)


def test_bad_input_raises_an_input_error(small):
    with pytest.raises(lexigrid.InputError, match="Did you mean 'template'"):
        small.squares(3, templet="a..")
    with pytest.raises(lexigrid.InputError, match="at least 1"):
        small.squares(3, limit=0)
    with pytest.raises(lexigrid.InputError, match="at least 1"):
        small.best_squares(3, count=0)
    with pytest.raises(lexigrid.InputError, match="not found"):
        lexigrid.load_dictionary("missing.txt")


METHODS = {
    "sample": ["sample"],
    "best": ["best_board"],
    "dice": ["design_dice"],
    "define": ["define"],
    "odds": ["odds"],
    "puzzles": ["puzzles"],
    "roll": ["roll"],
    "solve": ["solve", "review"],
    "squares": ["squares", "best_squares"],
    "study": ["study"],
}
ELSEWHERE = {"dictionary", "language", "cores", "as_json", "grids", "best", "near_misses", "path"}
"""Options that are arguments of `load_dictionary`, choose a method, or only say how to print."""


def defaults_of(method):
    parameters = inspect.signature(getattr(lexigrid.Dictionary, method)).parameters.values()
    for one in parameters:
        if one.kind == one.VAR_KEYWORD:
            yield from dict.fromkeys(typing.get_args(one.annotation)[0].__annotations__).items()
        else:
            yield one.name, None if one.default in (one.empty, ()) else one.default


def test_every_command_has_a_method_with_its_options_and_defaults():
    commands = typer.main.get_command(app).commands
    assert set(commands) - set(METHODS) - set(lexigrid.__all__) == {"words"}
    for name, methods in METHODS.items():
        options = {one.name: one.default for one in commands[name].params}
        wanted = {key: options[key] for key in options.keys() - ELSEWHERE}
        if name == "squares":
            del wanted["count"]  # That is `count_squares`.
        defaults = dict(pair for method in methods for pair in defaults_of(method))
        for key, default in wanted.items():
            # A flag that is off may be left out of a method's keywords.
            allowed = (False, None) if default is False else (default,)
            assert defaults.get(key, "absent") in allowed, (name, key)


def test_every_command_with_a_dictionary_takes_its_language():
    for name, command in typer.main.get_command(app).commands.items():
        options = {option for one in command.params for option in one.opts}
        assert ("--dictionary" in options) == ("--language" in options), name


def test_a_near_miss_is_the_word_that_a_square_lacks():
    words = lexigrid.load_dictionary(["bat", "ago"], config={"squares": {"mode": "symmetric"}})
    assert "top" in words.near_misses(3, count=26)["missing"]


def test_methods_give_what_the_commands_print(small):
    def printed(line, key):
        done = CliRunner().invoke(app, [*line.split(), "-d", "small.txt", "--json"])
        return [json.loads(row)[key] for row in done.stdout.splitlines()]

    mean = small.sample(300).summary.filter(measure="words")["mean"].item()
    assert printed("sample --boards 300", "mean_words") == [mean]
    assert printed("best --effort 500", "board") == [*small.best_board(effort=500).overall["board"]]
    assert printed("roll --count 2 --with tea --seed 1", "board") == [
        *small.roll(2, with_words="tea")["board"]
    ]
    assert printed("study --top 5", "word") == [*small.study(5)["word"]]


def test_the_api_gives_the_workflows_scores_and_frequencies(built, monkeypatch):
    monkeypatch.chdir(built.folder)
    words = lexigrid.load_dictionary()
    assert words.frequencies().equals(built.table("small/frequencies.parquet"))
    assert words.scores().equals(built.table("small/boggle/new/scores.parquet"))


def test_a_board_may_be_a_list_of_rows_and_the_config_reaches_searches(small):
    assert set(small.solve(["ten", "ots"])["word"]) == words_on(["ten", "ots"], SMALL_LIST)
    assert small.path(["ten", "ots"], "toe") in ([(0, 0), (1, 0), (0, 1)], [(1, 1), (1, 0), (0, 1)])
    assert small.review("ten/ots", ["ten", "cat"]).wrong["word"].to_list() == ["cat"]
    mirrored = lexigrid.load_dictionary("small.txt", config={"squares": {"mode": "symmetric"}})
    assert mirrored.count_squares(3) == len(grids_of(SMALL_LIST, 3, 3, "symmetric"))


POOL = """
import json, multiprocessing, lexigrid

words = lexigrid.load_dictionary("small.txt")
words.count_squares(3)

def work(board):
    try:
        own = lexigrid.load_dictionary("small.txt")
        return [words.solve(board)["word"].to_list(), own.count_squares(3)]
    except lexigrid.InputError as error:
        return str(error)

with multiprocessing.get_context("fork").Pool(1) as pool:
    print(json.dumps(pool.map(work, ["ten/ots", "te/n"])))
"""


def test_the_api_works_in_a_pool_that_is_forked_after_it_was_used(small):
    done = subprocess.run([sys.executable, "-c", POOL], capture_output=True, timeout=300)
    (words, count), refusal = json.loads(done.stdout)
    assert set(words) == words_on(["ten", "ots"], SMALL_LIST)
    assert count == len(grids_of(SMALL_LIST, 3, 3))
    assert "not equally long" in refusal


@pytest.mark.slow
def test_the_manuals_example_runs(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    names = {}
    exec(example, names)
    assert names["words"].name == "en_us"
