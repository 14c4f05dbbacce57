"""No board that we choose spells a hidden word. A typed board is solved whole."""

import numpy as np
import pytest

from lexigrid.boggle import tasks
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.rolls import roll
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.tasks import open_dictionary
from project import SMALL_LIST
from twins import words_on

HIDDEN = ["tea", "shit", "twat"]
"""Only the first is in the dictionary."""
EDITIONS = {
    "always_tea": {"shape": "../..", "dice": "T E A X"},
    "few": {"shape": "../..", "dice": "TT EE AO NN"},
    "mostly_tea": {"shape": "..../..../..../....", "letters": {"t": 99, "e": 99, "a": 99, "x": 1}},
}


@pytest.fixture
def call(project):
    """Runs a task with `tea` hidden. Its notes gather in `call.notes`."""

    def run(task, *given, words=SMALL_LIST, **options):
        config = Config.parse({"boggle": {"editions": EDITIONS}, "offensive": {"add": ["tea"]}})
        path = str(project.write("small.txt", words))
        word_list = open_dictionary(path, config, run.notes.append)
        return task(word_list, config.boggle, *given, **options)

    run.notes = []
    return run


def test_plain_rolls_are_the_samplers_boards_that_spell_no_hidden_word(call):
    new = BUILT_IN["new"]
    rolled = np.array(new.faces)[roll(new, 4, range(300))].reshape(-1, 4, 4).tolist()
    made = call(tasks.roll, count=150, seed=4).boards["faces"].to_list()
    assert made == [board for board in rolled if board in made]
    assert not any(words_on(board, HIDDEN) for board in made)
    passed_over = rolled[: rolled.index(made[-1])]
    assert set().union(*(words_on(board, HIDDEN) for board in passed_over)) >= {"tea", "shit"}


@pytest.mark.parametrize(
    "asked",
    [
        {"with_words": ["hits", "this", "eat"]},
        {"with_words": "neat", "no_dead_cells": True, "dice": "word_hunt"},
        {"dice": "mostly_tea"},
    ],
)
def test_boards_to_order_spell_no_hidden_word(call, asked):
    boards = call(tasks.roll, count=5, **asked).boards["faces"].to_list()
    assert [words_on(board, HIDDEN) for board in boards] == [set()] * 5


def test_a_hidden_word_inside_one_that_was_asked_for_is_allowed_and_not_printed(call):
    rolled = call(tasks.roll, with_words="steam")
    assert "tea" not in rolled.answers(rolled.boards["faces"].to_list()[0])["word"]
    assert any("lies inside a word that you asked for" in note for note in call.notes)


def test_dice_that_always_spell_a_hidden_word_are_refused(call):
    with pytest.raises(InputError, match=r"no board with no hidden word.*nearest spells a word"):
        call(tasks.roll, "always_tea")


def test_the_best_board_is_the_true_best_and_says_that_it_counts_hidden_words(call):
    best = call(tasks.best, "few", words=["tea", "eat", "neat", "ten"], effort=900, rollable=True)
    assert best.overall["score"].item() == 4
    assert any("that the filter would hide" in note for note in call.notes)


def test_a_typed_board_and_the_counts_keep_hidden_words_and_say_so(call):
    assert "tea" in call(tasks.solve, "te/ax", "new").words["word"]
    assert any("with 1 that the offensive filter would hide" in note for note in call.notes)
    sampled = call(tasks.sample, words=["teas", "neat"], boards=2000)
    assert sampled.odds.filter(word="teas")["probability"].item() > 0
    assert sampled.top["word"].to_list() == ["neat"]
