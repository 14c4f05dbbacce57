import json

import pytest

from project import SMALL_LIST
from twins import words_on


@pytest.fixture
def small(project):
    project.write("small.txt", SMALL_LIST)
    mine = {"rows": 2, "columns": 2, "dice": "TT EE AA NX", "shortest": 4, "word_points": {4: 9}}
    project.configure(dictionary="small.txt", boggle={"editions": {"mine": mine}})
    return project


def test_solve_takes_loose_rows_and_shows_a_path(small):
    lines = small.lexigrid("solve", "QuI", "TE", "--path", "Quiet").stdout.splitlines()
    assert lines[0].startswith("5 letters, 2 each")
    assert [line.split() for line in lines[-2:]] == [["Qu1", "I2"], ["T4", "E3"]]
    missing = small.lexigrid("solve", "qi/te", "--path", "cat", status=2)
    assert "'cat' is not a word on this board" in missing.stderr


def test_a_big_board_is_solved_by_big_rules_unless_the_dice_are_named(small):
    board = "stone/xxxxx/xxxxx/xxxxx/xxxxx"
    done = small.lexigrid("solve", board, "--json")
    assert json.loads(done.stdout) == {"words": ["stone", "tone"], "score": 3}
    assert "rules of big" in done.stderr
    assert (
        "ton"
        in json.loads(small.lexigrid("solve", board, "--json", "--dice", "new").stdout)["words"]
    )


def test_odds_answers_for_any_letters(small):
    done = small.lexigrid("odds", "TEEN", "baby", "keyboard", "--json")
    teen, baby, keyboard = map(json.loads, done.stdout.splitlines())
    assert teen["probability"] == teen["low"] == 405793049161361 / 6239746566144000
    assert (baby["method"], baby["reason"]) == ("impossible", "both Bs are on one die")
    assert keyboard["probability"] == pytest.approx(1.17e-6, rel=0.03)
    plain = small.lexigrid("odds", "neat", "--dice", "mine").stdout
    assert plain.split() == ["neat", "0.500000000000", "one", "board", "in", "2,", "exact"]


def test_best_plays_by_the_configs_own_edition(small):
    best = json.loads(small.lexigrid("best", "--dice", "mine", "--rollable", "--json").stdout)
    assert words_on(best["board"].split("/"), SMALL_LIST, 4) == {"ante", "etna", "neat"}
    assert best["score"] == 27


def test_unknown_dice_exit_with_2(small):
    assert "spanish, mine" in small.lexigrid("sample", "--dice", "old", status=2).stderr
