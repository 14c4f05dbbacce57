"""Each command, started as a user starts it. Most other tests skip the imports: see forked.py."""

from importlib.metadata import version

import pytest
import typer

from lexigrid.cli import app
from project import SMALL_CONFIG, SMALL_LIST
from twins import grids_of

PRINTS = {
    "words": "\ntenet\n",
    "define teen": "teen",
    "solve teen/xxxx/xxxx/xxxx": "teen",
    "odds teen": "0.0650335786654",
    "sample --boards 100": "100",
    "best --effort 50": "points",
    "roll --seed 1": "points",
    "dice --size 2x2": "dice",
    "study": "teen",
    "squares 3 --count": str(len(grids_of(SMALL_LIST, 3, 3))),
    "puzzles --out batch": "\n",
    "--version": version("lexigrid"),
}
IN_WORKFLOW_TESTS = {"run", "status", "clean"}


@pytest.mark.slow
@pytest.mark.parametrize("command", PRINTS)
def test_a_command_works_in_a_new_process(project, command):
    project.write("small.txt", SMALL_LIST)
    project.configure(**SMALL_CONFIG)
    assert PRINTS[command] in project.lexigrid(*command.split(), afresh=True).stdout


def test_init_writes_the_dictionary_and_its_language(project):
    project.lexigrid("init", "--dictionary", "es.txt", "--language", "es", afresh=True)
    lines = (project.folder / "config/config.yaml").read_text().splitlines()
    assert {"dictionary: es.txt", "language: es"} <= set(lines)


def test_no_command_is_left_out():
    tried = {command.split()[0] for command in PRINTS} | IN_WORKFLOW_TESTS | {"init"}
    assert set(typer.main.get_command(app).commands) <= tried
