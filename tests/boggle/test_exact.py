from fractions import Fraction
from itertools import product

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle.brute import all_paths, exact_by_brute_force, made_up, shaped
from lexigrid.boggle.game.dice import EDITIONS, Edition
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.odds import patterns
from lexigrid.boggle.odds.any_word import string_odds
from lexigrid.boggle.odds.exact import exact_odds
from lexigrid.boggle.odds.patterns import pattern_of, pattern_tables

NEW = EDITIONS["new"]
REFERENCE = {
    "toe": 0.190965670476222,
    "net": 0.178422069876625,
    "ten": 0.178422069876625,
    "teen": 0.0650335786653801,
    "tees": 0.0645609463503543,
    "tent": 0.0601377470835281,
    "note": 0.0597802656896910,
    "tone": 0.0580772645123320,
    "teat": 0.0579479402981870,
    "toea": 0.0557325626319043,
    "ante": 0.0501907442187912,
    "etna": 0.0501907442187912,
    "noon": 0.0109668422716034,
    "quit": 0.0180549557274684,
    "quite": 0.00861623311502814,
}


def strings(letters, longest=4):
    return ["".join(s) for n in range(1, longest + 1) for s in product(letters, repeat=n)]


def fractions(words, edition, tables=None, faces=4):
    exact = exact_odds(pl.Series(words), edition, tables, faces)
    return {word: Fraction(text) for word, text in exact["word", "fraction"].rows()}


def possible(words, edition):
    return {word: p for word, p in exact_by_brute_force(words, edition).items() if p}


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("rows", "columns", "dice", "letters"),
    [
        (2, 2, "AAB ABC BCD ACD", "abcd"),
        (2, 3, ["AB", "AC", ["a", "a", "d"], "BB", "C#", "AA"], "abcd"),
        (3, 2, "AB AC AD BD CC AA", "abcd"),
        (1, 5, "AB AC AD BD AC", "abcd"),
        (3, 3, "AB AA A# ## ## ## ## DD ##", "abd"),
        pytest.param(3, 3, "AB AA AA AA AA AA BB CC DD", "abcd", marks=pytest.mark.slow),
    ],
)
def test_exact_odds_equal_a_count_of_all_boards(rows, columns, dice, letters):
    edition, words = made_up(rows, columns, dice), strings(letters)
    assert fractions(words, edition, pattern_tables(rows, columns)) == possible(words, edition)


@pytest.mark.parametrize(
    ("shape", "letters"),
    [
        ("#../.../..#", {"a": 5, "b": 2, "c": 1}),
        (".#../..#.", {"a": 999_999_937, "b": 3, "#": 60}),
        ("..#../#.#.#", "AB AC BB CA AB AA"),
        (".../.#./#.#", "AB AC BC CA A# BB"),
    ],
)
def test_exact_odds_hold_on_boards_with_holes_and_weights(shape, letters):
    edition = shaped(shape, letters)
    words = [*strings("abc", 3), "abca", "aabb", "ababa", "abcab", "aaaaa", "abaaba", "cabbac"]
    assert fractions(words, edition, faces=6) == possible(words, edition)


def test_words_of_six_different_faces_equal_a_count_of_all_boards():
    edition = made_up(2, 3, "AB BC CD DE EF FF")
    words = ["abcdef", "fbcdea", "bcdeff", "bfcdfe", "acfed", "bcbdef"]
    assert fractions(words, edition, faces=6) == possible(words, edition)


def test_weights_may_give_a_word_several_spellings():
    edition = shaped("#../...", {"t": 3, "h": 2, "th": 1, "e": 4})
    words = ["the", "teeth", "thth", "het"]
    assert fractions(words, edition) == possible(words, edition)


@settings(max_examples=8)
@given(
    st.lists(
        st.lists(st.sampled_from(["t", "h", "e", "th", "he", "#"]), min_size=1, max_size=3),
        min_size=4,
        max_size=4,
    )
)
def test_a_word_with_several_spellings_counts_once_a_board(dice):
    edition, words = made_up(2, 2, dice), strings("the", 5)
    assert fractions(words, edition) == possible(words, edition)


def test_a_short_spelling_makes_a_longer_one_exact_on_a_tiny_board():
    edition = made_up(2, 3, "TTh HE EHe RT ER TH")
    words = ["the", "there", "three", "ether", "teeth", "thth"]
    assert fractions(words, edition) == possible(words, edition)


def test_several_spellings_are_exact_on_a_full_board():
    # One die shows T or Th. So the word is either T, H and E on a path, or Th next to E.
    edition = made_up(4, 4, "TTh HH EE" + " ##" * 13)
    pairs, triples = (len(all_paths(4, 4, length)) for length in (2, 3))
    expected = (Fraction(triples, 16 * 15 * 14) + Fraction(pairs, 16 * 15)) / 2
    assert fractions(["the"], edition) == {"the": expected}


def test_a_pattern_too_large_for_memory_is_planted_instead(monkeypatch):
    monkeypatch.setattr(patterns, "MOST_ENTRIES", 10)
    edition = made_up(2, 2, "TTh HE EHe TH")
    (row,) = string_odds(["the"], edition, exact=True).to_dicts()
    assert row["method"] == "planted"
    assert "too much memory" in row["reason"]
    assert row["probability"] == pytest.approx(float(possible(["the"], edition)["the"]), rel=0.02)


def test_dice_with_many_sides_do_not_overflow():
    few = Edition("few", 4, 4, (("a", "b"),) * 16)
    many = Edition("many", 4, 4, (("a", "b") * 10,) * 16)
    assert fractions(["aab", "abab"], many) == fractions(["aab", "abab"], few)


def test_the_reference_odds_come_out():
    found = fractions([*REFERENCE, "baby", "job", "off", "eaten"], NEW)
    assert {word: float(p) for word, p in found.items()} == pytest.approx(REFERENCE, rel=1e-14)
    assert found["teen"] == Fraction(405793049161361, 6239746566144000)


def test_the_reference_odds_of_longer_words_come_out():
    reference = {
        "tenet": 0.013709948357285152,
        "eaten": 0.020105482534427267,
        "testee": 0.005702559103307837,
    }
    assert fractions(list(reference), NEW, faces=6) == pytest.approx(reference, rel=1e-14)


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["new", "word_hunt"])
def test_the_largest_tables_agree_with_planting(dice):
    words = ["stone", "senate", "toners"]
    exact = string_odds(words, BUILT_IN[dice], exact=True)
    planted = string_odds(words, BUILT_IN[dice], tolerance=0.004)
    assert exact["method"].to_list() == ["exact"] * 3
    assert exact["probability"].to_list() == pytest.approx(planted["probability"], rel=0.008)


@pytest.mark.parametrize(
    ("dice", "word", "reason"),
    [
        ("new", "senates", "it takes 7 faces, and the most is 6"),
        ("big", "teen", "the board has 25 cells, and the most is 16"),
        ("new", "baby", "both Bs are on one die"),
    ],
)
def test_a_word_that_cannot_be_exact_gets_its_reason(dice, word, reason):
    (row,) = string_odds([word], EDITIONS[dice], tolerance=0.3, exact=True).to_dicts()
    assert (row["fraction"], row["reason"]) == (None, reason)


def test_a_word_and_its_reverse_share_a_pattern():
    assert pattern_of([[7, 3, 3, 3]]) == pattern_of([[3, 3, 3, 7]]) == ("AAAB", (3, 7))


def test_large_boards_have_no_exact_odds():
    assert exact_odds(pl.Series(["teen"]), EDITIONS["big"]).is_empty()
