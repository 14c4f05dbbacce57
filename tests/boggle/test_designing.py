from collections import Counter

import numpy as np
import pytest

from boggle.brute import can_roll
from lexigrid.boggle.design import dice_comparison, dice_search
from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.rolls import roll
from lexigrid.errors import InputError
from project import SMALL_LIST, words_table
from twins import words_on

WORDS = words_table(SMALL_LIST)
SMALL_BOARD = Edition("made_up", 3, 3, (), holes=(0,))


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(dice_search, "ROUNDS", 2)
    monkeypatch.setattr(dice_comparison, "BOARDS", 300)


def test_dice_show_every_common_letter_and_do_not_depend_on_threads(briefly):
    one, same = (
        dice_search.design_dice(WORDS["word"], SMALL_BOARD, 1, threads) for threads in (1, 2)
    )
    assert one == same
    assert list(map(len, one)) == [6] * 8
    assert {face for die in one for face in die} == set("".join(SMALL_LIST))


def test_the_comparison_holds_what_the_twins_count(briefly):
    designed = SMALL_BOARD.with_dice(map(tuple, ["ae", "eo", "tn", "ts", "rh", "ai", "cp", "nl"]))
    row, drawn = dice_comparison.compare_dice(WORDS, designed, 5, 1).to_dicts()
    boards = map(designed.laid_out, np.array(designed.faces)[roll(designed, 5, range(300))])
    found = sorted(len(words_on(board, SMALL_LIST)) for board in boards)
    assert (row["tenth_percentile"], row["median"]) == (found[29], found[149])
    assert row["mean"] == pytest.approx(np.mean(found))
    short = [word for word in SMALL_LIST if len(word) <= row["longest"]]
    assert row["rollable"] == np.mean([can_roll(word, designed.dice) for word in short])
    assert (drawn["letters"], drawn["rollable"]) == ("frequency", 1)


def test_too_few_faces_for_the_letters_are_refused():
    with pytest.raises(InputError, match="2 dice have only 12 faces"):
        dice_search.design_dice(WORDS["word"], Edition("made_up", 1, 2, ()), 1, 1)


@pytest.mark.slow
def test_even_a_short_search_beats_drawn_letters_by_half(enable, monkeypatch):
    monkeypatch.setattr(dice_search, "ROUNDS", 6)
    words, board = words_table(enable[::4]), Edition("made_up", 4, 4, ())
    dice = dice_search.design_dice(words["word"], board, 1, 1)
    designed, drawn, _ = dice_comparison.compare_dice(words, board.with_dice(dice), 2, 1).to_dicts()
    assert designed["tenth_percentile"] >= 1.5 * drawn["tenth_percentile"]
    assert designed["rollable"] >= 0.85
    assert max(max(Counter(die).values()) for die in dice) <= 4
