import re
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from boggle.brute import can_roll, made_up
from lexigrid.boggle import tasks
from lexigrid.boggle.design import best_board
from lexigrid.boggle.design.custom_boards import GaveUpError
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.notation import parse_board
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.game.theme_words import hide
from lexigrid.boggle.solver.live_cells import LiveCells
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.tasks import open_dictionary
from project import SMALL_LIST, words_table
from twins import words_on

EDITIONS = {
    "island": {"shape": "..#./..##", "letters": {"a": 1, "e": 1, "t": 1}},
    "one_roll": {"shape": "../..", "dice": "T E A X"},
}


def dead_cells(board, words):
    """The letters that lie on no path of any word."""
    cells = {(r, c): face for r, row in enumerate(board) for c, face in enumerate(row)}

    def paths(rest, path):
        if not rest:
            yield path
        for r, c in cells.keys() - set(path):
            touches = not path or max(abs(r - path[-1][0]), abs(c - path[-1][1])) == 1
            if touches and rest.startswith(cells[r, c]):
                yield from paths(rest[len(cells[r, c]) :], [*path, (r, c)])

    used = {cell for word in words_on(board, words) for path in paths(word, []) for cell in path}
    return [cell for cell, face in cells.items() if face != "#" and cell not in used]


@pytest.fixture(scope="module")
def order(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "small.txt"
    path.write_text("\n".join(SMALL_LIST))
    config = Config.parse({"boggle": {"editions": EDITIONS}, "offensive": {"hide": False}})
    word_list = open_dictionary(str(path), config)
    return lambda dice=None, **asked: tasks.roll(word_list, config.boggle, dice, **asked)


@pytest.mark.kernel
@pytest.mark.parametrize("name", ["new", "super_big", "word_hunt_donut"])
def test_the_kernel_counts_the_twins_dead_cells(name):
    edition, words = BUILT_IN[name], words_table(SMALL_LIST)["word"]
    counted = [word for word in words if len(word) >= edition.shortest and word != "ten"]
    cells = LiveCells(face_trie(words, edition), words.is_in(counted).to_numpy(), edition)
    boards = roll(edition, 1, range(130))
    laid_out = map(edition.laid_out, np.array(edition.faces)[boards].tolist())
    assert cells.dead(boards).tolist() == [len(dead_cells(board, counted)) for board in laid_out]


def test_plain_rolls_are_the_samplers_boards(order):
    made, new = order(count=20, seed=4).boards, BUILT_IN["new"]
    expected = np.array(new.faces)[roll(new, 4, range(20))].reshape(20, 4, 4).tolist()
    assert made["faces"].to_list() == expected
    assert made["words"].to_list() == [len(words_on(board, SMALL_LIST)) for board in expected]


@pytest.mark.parametrize("dice", ["new", "word_hunt_cross"])
def test_every_board_meets_its_order(order, dice):
    asked = {"words": "20-22", "with_words": ["Quiet", "surf"], "no_dead_cells": True}
    rolled = order(dice, count=3, **asked)
    assert rolled.boards["board"].n_unique() == 3
    assert order(dice, count=1, **asked).boards.equals(rolled.boards.head(1))
    for board, words, score in rolled.boards["faces", "words", "score"].rows():
        held = words_on(board, SMALL_LIST)
        assert 20 <= len(held) == words <= 22
        assert score == sum(map(rolled.edition.score, held))
        assert held >= {"quiet", "surf"}
        assert dead_cells(board, SMALL_LIST) == []
        assert best_board.can_roll(board, rolled.edition)


def test_any_letters_hold_a_word_that_the_dice_cannot_roll_and_the_list_lacks(order):
    rolled = order(with_words="baby", any_letters=True)
    board, words = rolled.boards["faces", "words"].row(0)
    assert words == len(words_on(board, SMALL_LIST))
    assert set(rolled.answers(board)["word"]) == words_on(board, SMALL_LIST) | {"baby"}
    assert words_on(board, ["baby"])


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"with_words": "baby"}, "both Bs are on one die"),
        ({"with_words": ["job", "cat"]}, "'job' cannot be rolled"),
        ({"with_words": ["jet", "bat"]}, "cannot show the letters of 'jet', 'bat' at once"),
        ({"with_words": ["abcdefghi", "jklmnoprs"], "any_letters": True}, "would take 18 cells"),
        ({"with_words": "at"}, "too short"),
        ({"with_words": "cat,dog"}, "not one word"),
        ({"with_words": ["cat", "hen"], "words": 1}, "must hold 2 words"),
        ({"words": "500-"}, "only 101 of the words"),
        ({"words": "9-3"}, "Write 3-9"),
        ({"words": "many"}, "not a range"),
        ({"words": 0, "no_dead_cells": True}, "only dead cells"),
        ({"dice": "island", "no_dead_cells": True}, "touches no other"),
        ({"dice": "one_roll", "words": (1, None), "count": 4}, "only 3 of 4 different boards"),
        ({"count": 0}, "count must be from 1"),
        ({"effort": 5}, "plain rolls take no effort"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused_with_the_reason(order, asked, message):
    with pytest.raises(InputError, match=message):
        order(**asked)


def test_giving_up_states_the_effort_and_the_nearest_board(order):
    with pytest.raises(GaveUpError, match=r"gave up after [2-4],\d+ tries") as caught:
        order(words="100-", effort=2000)
    nearest, words = re.search(r"nearest is (\S+), with (\d+)", str(caught.value)).groups()
    assert len(words_on(parse_board(nearest), SMALL_LIST)) == int(words)


def test_words_are_hidden_exactly_when_some_board_holds_them():
    edition = made_up(1, 4, "AB AB BC CA")
    boards = [board for board in product("abc", repeat=4) if can_roll(board, edition.dice)]
    words = ["".join(word) for word in product("abc", repeat=3)]
    outcomes = Counter()
    for pair in product(words, repeat=2):
        holding = [board for board in boards if words_on([board], pair) == set(pair)]
        outcomes[bool(holding)] += 1
        if holding:
            assert tuple(hide(pair, edition, Random(1)).faces) in holding
        else:
            with pytest.raises(InputError):
                hide(pair, edition, Random(1))
    assert min(outcomes[True], outcomes[False]) > 100


@pytest.mark.parametrize("name", ["new", "big", "word_hunt_donut"])
def test_a_laid_words_path_spells_it(name):
    laid = hide(["unquestionable"], BUILT_IN[name], Random(1))
    board = BUILT_IN[name].laid_out(laid.faces)
    assert "".join(laid.faces[cell] for cell in laid.paths[0]) == "unquestionable"
    assert words_on(board, ["unquestionable"])
    assert best_board.can_roll(board, BUILT_IN[name])
