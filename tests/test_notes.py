"""Things that a command must tell a person, which cut across domains."""

import pytest
from typer.testing import CliRunner

from lexigrid.cli import app
from project import SMALL_LIST


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("define città -d it", "citta (città): "),
        ("odds città -d it", "citta (città)  0.00"),
        ("squares 3 --ban month --count", "name its sheet: month/clues.csv"),
        ("solve te/an --dice word_hunt_donut", "not the shape of word_hunt_donut"),
        ("solve to/xn", "1 word, 1 point\n"),
        ("puzzles 3 --count 1 --min-zipf 0 --word ape --out x", "filter hides 'ape'"),
    ],
)
def test_a_command_says_what_a_person_needs_to_know(project, monkeypatch, line, says):
    project.write("small.txt", SMALL_LIST[1:-1] if "solve to" not in line else ["ton"])
    project.write("it.txt", ["città", "casa"])
    project.write("month/clues.csv", ["answer,clue"])
    italian = {"it": {"path": "it.txt", "language": "it"}}
    project.configure(dictionary="small.txt", dictionaries=italian, offensive={"add": ["ape"]})
    monkeypatch.chdir(project.folder)
    assert says in CliRunner().invoke(app, line.split(), catch_exceptions=False).output
