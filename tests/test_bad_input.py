"""No config and no command line gives a traceback, and none is partly ignored."""

import json
import os
import random

import pytest
import typer.main
import yaml
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.commands.arguments import check_arguments
from lexigrid.config import Config, load_config
from lexigrid.errors import InputError
from lexigrid.pipeline.command_line import snakemake_command
from project import SMALL_LIST

COMMANDS = typer.main.get_command(app)
ODD_TEXT = [
    *("", " ", "0", "-1", "1", "3", "2.5", "nan", "inf", "1e-320", "1e400", "9" * 41, "none"),
    *("tea", "TEA ", "é", "किस", "#", ".", "/", "a/b", "(", "[a", "\\", "{x}", "a" * 300, "3-2"),
    *("2024-13-45", "small.txt", "empty.txt", "config", "no/such.pdf", "~nobody/x"),
]
ODD_YAML = [
    *map(json.dumps, ODD_TEXT),
    *("~", "yes", "-1", "0", "1e-320", ".nan", ".inf", "9" * 41, "9" * 5000, "2024-13-45", "[]"),
    *("{}", "[[]]", "[~]", "[yes]", "{a: {}}", "{1: 2}", "{[a]: b}", "!!int x", "!!set {a}"),
    *(
        "!!binary x",
        "!!bool x",
        "&a [*a]",
        '"\\0"',
        '"\\ud800"',
        "[" * 60,
        "{a: " * 80 + "}" * 80,
    ),
]
QUICK = {
    "sample": ["--boards", "20"],
    "best": ["--effort", "50"],
    "solve": ["tea/not"],
    "odds": ["tea"],
    "define": ["tea"],
    "squares": ["3"],
    "puzzles": ["3", "--count", "1", "--out", "batch"],
}
"""What each command needs, so that the odd argument is reached and a valid one is soon done."""
NOT_HERE = {"run", "status", "clean", "dice"}
"""The first three start Snakemake, and designing dice takes seconds."""


def keys_of(settings, above=()):
    for key, value in settings.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from keys_of(value, (*above, key))


def test_any_value_under_any_key_is_taken_or_refused(project):
    edition = {"rows": 2, "columns": 2, "dice": "AB CD EF GH"}
    own = {"dictionaries": {"x": {}}, "boggle": {"editions": {"x": edition}}}
    keys, chance, refused = list(keys_of(Config.parse(own).model_dump())), random.Random(1), 0
    for _ in range(1500):
        config = place = json.loads(json.dumps(own))
        *above, key = chance.choice(keys)
        for name in above:
            place = place.setdefault(name, {})
        place[key] = "ODD"
        text = yaml.dump(config, Dumper=yaml.CSafeDumper).replace("ODD", chance.choice(ODD_YAML))
        try:
            loaded = load_config(project.write("config.yaml", text))
        except InputError as error:
            refused += 1
            assert len(str(error)) < 2000, text  # noqa: PT017
        else:
            assert len(loaded.boggle.shards()) <= 100_000, text
    assert 500 < refused < 1400


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ban: [&a [" + "x," * 99 + "], &b [" + "*a," * 99 + "], [" + "*b," * 99 + "]]", "aliases"),
        ("ban: " + "[" * 600 + "]" * 600, "nested more than 50 deep"),
        ("ban: &self [*self]", "hold themselves"),
    ],
    ids=["aliases", "deep", "cycle"],
)
def test_a_config_that_would_run_away_is_refused(project, text, message):
    with pytest.raises(InputError, match=message):
        load_config(project.write("config.yaml", text))


@pytest.mark.parametrize("name", sorted(set(COMMANDS.commands) - NOT_HERE))
def test_any_value_of_any_argument_is_taken_or_refused(project, monkeypatch, name):
    project.write("small.txt", SMALL_LIST)
    project.write("empty.txt", "")
    project.configure(dictionary="small.txt", meanings=[], boggle={"boards": 200})
    monkeypatch.chdir(project.folder)
    chance, outcomes = random.Random(name), set()
    for _ in range(int(os.environ.get("LEXIGRID_TEST_TRIES", "30"))):
        parameter, value = chance.choice(COMMANDS.commands[name].params), chance.choice(ODD_TEXT)
        arguments = [name, *QUICK.get(name, [])]
        if parameter.param_type_name == "argument":
            arguments[1] = value
        else:
            arguments += parameter.opts[:1] + [value] * (not parameter.is_flag)
        done = CliRunner().invoke(app, arguments)
        assert isinstance(done.exception, InputError | OSError | SystemExit | None), arguments
        outcomes.add(type(done.exception))
    assert outcomes - {type(None)}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("squares 3 --mode any --mode=double", "'--mode any' and '--mode double'"),
        ("words -da.txt --dictionary b.txt", "'--dictionary a.txt' and '--dictionary b.txt'"),
        ("squares 3 --cheap --no-cheap", "'--cheap' and '--no-cheap'"),
        ("odds caf\udce9", "not UTF-8"),
    ],
    ids=["value", "short", "flag", "bytes"],
)
def test_an_option_that_another_would_silence_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        check_arguments(COMMANDS, line.split())


def test_every_config_argument_of_a_run_reaches_snakemake():
    given = ["--config", "a=1", "b=2", "-n", "-C", "c=3", "--", "boggle"]
    command = snakemake_command(given, "x.txt")
    assert " ".join(command).endswith("-n --config a=1 b=2 c=3 dictionary=x.txt -- boggle")


def test_letters_that_the_output_cannot_hold_are_escaped_and_explained(project):
    project.write("greek.txt", ["γατα"])
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = project.lexigrid("words", "-d", "greek.txt", env=ascii_only)
    assert json.loads(f'"{done.stdout.strip()}"') == "γατα"
    assert "PYTHONIOENCODING=utf-8" in done.stderr
