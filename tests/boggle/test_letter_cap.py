"""`most_of_a_letter`, and the Word Hunt editions that have it."""

from collections import Counter
from itertools import product
from random import Random
from string import ascii_lowercase

import numpy as np
import polars as pl
import pytest

from boggle.brute import every_board, exact_by_brute_force, shaped
from lexigrid.boggle.design.best_board import best_board
from lexigrid.boggle.design.named_editions import make_edition
from lexigrid.boggle.game.drawn_letters import cell_shares, draw_rest, fitted_weights
from lexigrid.boggle.game.editions import BUILT_IN, WORD_HUNT_WEIGHTS
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.game.stored import read_edition, rules_table
from lexigrid.boggle.game.theme_words import hide
from lexigrid.boggle.odds.any_word import string_odds
from lexigrid.boggle.odds.exact import exact_odds
from lexigrid.boggle.odds.planted import planted_odds
from lexigrid.boggle.odds.samples import sample_boards
from lexigrid.boggle.odds.statistics import summarise
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.storage.schemas.boards import RULES
from lexigrid.storage.tables import write_table
from project import words_table

WORD_HUNT = BUILT_IN["word_hunt"]
LOGGED = [516, 121, 194, 291, 649, 170, 133, 379, 462, 10, 54, 266, 159]
LOGGED += [431, 481, 140, 8, 383, 440, 515, 196, 77, 169, 12, 137, 7]
"""The cells that show each letter, on 400 real boards."""
SMALL = shaped(".../..#", {"a": 5, "b": 2, "ab": 1, "c": 1}, most=2)
WORDS = ["".join(word) for length in (1, 2, 3) for word in product("abc", repeat=length)]
WORDS += ["abab", "caca", "acaba", "aaaa", "ababab"]


def own(words=("tea",), **keys):
    recipe = BoggleSettings.parse({"editions": {"mine": keys}}).recipe("mine")
    return make_edition(recipe, pl.Series(words), Letters())


def assert_drawn_as(boards, chances):
    """Pearson's statistic is within four standard deviations of its mean."""
    seen, total = Counter(boards), len(boards)
    assert seen.keys() <= chances.keys()
    statistic = sum((seen[b] - total * p) ** 2 / (total * p) for b, p in chances.items())
    assert statistic < len(chances) + 4 * (2 * len(chances)) ** 0.5


@pytest.mark.kernel
def test_rolls_are_independent_cells_given_that_they_keep_the_cap():
    boards = np.array(SMALL.faces)[roll(SMALL, 1, range(60_000))]
    assert_drawn_as(list(map(tuple, boards.tolist())), every_board(SMALL))
    assert (roll(SMALL, 1, range(7, 9)) == roll(SMALL, 1, range(9))[7:]).all()


def test_the_cells_round_a_laid_word_are_drawn_as_on_the_boards_that_hold_it():
    holding = {b[2:]: p for b, p in every_board(SMALL).items() if b[:2] == ("a", "c")}
    random = Random(1)
    rests = [tuple(draw_rest(["a", "c"], SMALL, random)) for _ in range(2000)]
    assert_drawn_as(rests, {rest: p / sum(holding.values()) for rest, p in holding.items()})


def test_exact_odds_under_a_cap_are_those_of_brute_force():
    found = exact_odds(pl.Series("word", WORDS), SMALL, most_faces=6)
    expected = exact_by_brute_force(WORDS, SMALL)
    assert dict(found["word", "fraction"].rows()) == {w: str(p) for w, p in expected.items() if p}


def test_planted_odds_under_a_cap_are_those_of_brute_force():
    found = planted_odds(pl.Series(WORDS), SMALL, 0.015, seed=1)
    expected = exact_by_brute_force(WORDS, SMALL)
    assert dict(found["word", "probability"].rows()) == pytest.approx(expected, rel=0.03)
    assert set(found.filter(method="impossible")["word"]) == {w for w in WORDS if not expected[w]}
    assert all(expected[word] <= bound + 1e-9 for word, bound in found["word", "bound"].rows())


def test_weights_far_apart_still_fill_the_largest_board():
    weights = dict.fromkeys(map("".join, product("abcdefgh", repeat=2)), 1) | {"aa": 10**9 - 99}
    edition = shaped("/".join(["." * 8] * 8), weights, most=1)
    assert (np.sort(roll(edition, 1, range(5))) == np.arange(64)).all()


def test_a_word_over_the_cap_is_impossible_and_cannot_be_laid():
    (row,) = string_odds(["eerie"], WORD_HUNT).to_dicts()
    assert row["reason"] == "it needs three Es, and no board has more than two"
    with pytest.raises(InputError, match="more than 2 of one letter"):
        hide(["eerie"], WORD_HUNT, Random(1))
    for seed in range(20):
        faces = hide(["teen", "seed", "tent"], WORD_HUNT, Random(seed)).faces
        assert max(Counter(faces).values()) == 2


def test_the_best_rollable_board_keeps_the_cap():
    words, edition = words_table(["aaa", "aab", "aaab"]), shaped("../..", {"a": 9, "b": 1}, most=2)
    free, capped = (best_board(words, edition, rollable=r, effort=500) for r in (False, True))
    assert (free.score, free.rollable, capped.score, capped.rollable) == (3, False, 1, True)


def test_word_hunts_boards_show_the_logs_letter_counts():
    counts = dict(zip(ascii_lowercase, LOGGED, strict=True))
    assert fitted_weights(counts, WORD_HUNT) == WORD_HUNT_WEIGHTS
    assert [round(6400 * share) for share in cell_shares(WORD_HUNT).values()] == LOGGED
    rolled = np.bincount(roll(WORD_HUNT, 1, range(40_000)).ravel()) / 100
    assert rolled == pytest.approx(LOGGED, abs=4)


def test_word_hunts_boards_hold_as_many_words_as_real_ones(enable):
    words = words_table(enable)
    sample = sample_boards(face_trie(words["word"], WORD_HUNT), words, WORD_HUNT, 1, range(20_000))
    mean = summarise(sample.tallies).filter(measure="words")["mean"].item()
    assert mean == pytest.approx(130.0, rel=0.04)


def test_weights_from_a_file_of_boards_are_fitted_to_the_cap(project):
    games = project.write("games.txt", ["aa/bc", "ab/cd", "aa/bb"])
    edition = own(rows=2, columns=2, letters=str(games), most_of_a_letter=2)
    boards = every_board(edition).items()
    means = [float(sum(p * board.count(face) for board, p in boards)) for face in "abcd"]
    assert means == pytest.approx([5 / 3, 4 / 3, 2 / 3, 1 / 3], rel=0.002)
    with pytest.raises(InputError, match=r"1\.67 of A on average, but most_of_a_letter is 1"):
        own(rows=2, columns=2, letters=str(games), most_of_a_letter=1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"letters": {"a": 1, "b": 1, "c": 0}}, "2 letters cannot fill 4 cells.* to 2 or more"),
        ({"letters": "dictionary"}, "3 letters cannot fill 4 cells"),
        ({"dice": "AB CD EF GH"}, "goes with letters"),
        ({"dice": "designed"}, "goes with letters"),
    ],
)
def test_a_cap_that_cannot_hold_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        own(rows=2, columns=2, most_of_a_letter=1, **keys)


def test_an_edition_that_borrows_word_hunts_letters_keeps_or_sets_the_cap():
    assert own(rows=3, columns=3, dice="word_hunt").most_of_a_letter == 2
    assert "at most 3" in own(rows=8, columns=8, dice="word_hunt", most_of_a_letter=3).note


def test_stored_rules_keep_the_cap_and_open_without_its_column(tmp_path):
    table, path = rules_table(WORD_HUNT), tmp_path / "rules.parquet"
    RULES.write(table, path)
    assert read_edition(path) == WORD_HUNT
    write_table(table.drop("most_of_a_letter"), path)
    assert read_edition(path) == WORD_HUNT.with_letters(WORD_HUNT_WEIGHTS)
