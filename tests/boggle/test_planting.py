import math
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.brute import all_paths, can_roll, every_board, exact_by_brute_force, made_up, shaped
from lexigrid.boggle.game.dice import EDITIONS, Edition
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rollable import crowded_faces, rollable_spellings
from lexigrid.boggle.game.shapes import BoardShape, longest_path
from lexigrid.boggle.odds.any_word import string_odds
from lexigrid.boggle.odds.exact import exact_odds
from lexigrid.boggle.odds.paths import count_paths, draw_paths
from lexigrid.boggle.odds.planted import MOST_STATES, planted_odds
from lexigrid.boggle.odds.samples import sample_boards
from lexigrid.boggle.odds.statistics import sampled_odds
from lexigrid.errors import InputError
from project import words_table

NEW = EDITIONS["new"]


def plant(words, edition=NEW, tolerance=0.05, seed=1, threads=1):
    return planted_odds(pl.Series(words, dtype=pl.String), edition, tolerance, seed, threads)


def figures(table, column="probability"):
    return dict(table["word", column].rows())


def sample(words, edition, boards):
    table = words_table(words)
    counts = sample_boards(
        face_trie(table["word"], edition), table, edition, 1, range(boards)
    ).counts
    return sampled_odds(table, counts, boards, 1)


@given(
    dice=st.lists(
        st.sets(st.sampled_from("abcde"), min_size=1, max_size=3), min_size=6, max_size=6
    ),
    picks=st.lists(st.integers(0, 59), min_size=1, max_size=6),
)
def test_matching_agrees_with_trying_every_order_of_the_dice(dice, picks):
    edition = Edition("made_up", 2, 3, tuple(map(tuple, dice)))
    numbers = [pick % len(edition.faces) for pick in picks]
    faces = [edition.faces[number] for number in numbers]
    (crowded,) = crowded_faces(np.array([numbers], np.uint8), edition)
    assert (crowded == 0) == can_roll(faces, dice)
    if crowded:
        short = [face for face, n in zip(faces, numbers, strict=True) if crowded >> n & 1]
        assert len(short) > sum(bool(die & set(short)) for die in dice)


@pytest.mark.parametrize(
    ("dice", "word", "reason"),
    [
        ("new", "baby", "both Bs are on one die"),
        ("new", "job", "B and J are only on one and the same die"),
        ("new", "fuzz", "it needs two Zs, and only one die has Z"),
        ("new", "cyclic", "it needs three Cs, and only two dice have C"),
        ("new", "poppy", "it needs three Ps, and only two dice have P"),
        ("new", "pepk", "it needs K and two Ps, and only two dice have any of them"),
        ("new", "qat", "Q only comes as part of Qu"),
        ("new", "да", "no die has Д"),
        ("new", "e" * 17, "it needs 17 dice, and the board has 16"),
        (
            "big",
            "zzan",
            "it needs two Zs, and only one die has Z, and its other spellings fail too",
        ),
    ],
)
def test_an_impossible_word_gets_its_reason(dice, word, reason):
    (row,) = string_odds([word], EDITIONS[dice]).to_dicts()
    assert (row["method"], row["probability"], row["high"]) == ("impossible", 0, 0)
    assert row["reason"] == reason


@pytest.mark.parametrize(("dice", "count"), [("new", 12_007), ("classic", 3_348)])
def test_the_published_numbers_of_enables_words_cannot_be_rolled(enable, dice, count):
    words = pl.Series([word for word in enable if len(word) >= 3])
    assert len(rollable_spellings(words, EDITIONS[dice]).reasons) == count


def test_paths_are_counted_as_they_are_listed():
    assert count_paths(2, 3)[1:] == [len(all_paths(2, 3, n)) for n in range(1, 7)]
    assert sum(count_paths(4, 4)) == 12_029_640


def test_drawn_paths_weigh_every_path_alike():
    pools = [draw_paths(3, 2, 4, 1, number) for number in range(8)]
    cells, weights = (np.concatenate(part) for part in zip(*pools, strict=True))
    assert (np.sort(cells) == np.arange(6)).all()
    orders, which = np.unique(cells, axis=0, return_inverse=True)
    assert {tuple(order[:4]) for order in orders.tolist()} == set(all_paths(3, 2, 4))
    # The two cells off the path come in two orders, which share the path's weight of 1.
    assert np.bincount(which.ravel(), weights) / len(weights) == pytest.approx(0.5, rel=0.3)


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("dice", "words"),
    [
        (["AB", "AC", ["a", "a", "d"], "BD", "C#", "AB"], "a aaaa abab abcda aabbcd dddd cabca"),
        ("TTh HE EHe RT ER TH", "the there three ether teeth thth thether hh"),
    ],
)
@pytest.mark.parametrize("states", [MOST_STATES, 3])
def test_planting_agrees_with_a_count_of_all_boards(dice, words, states, monkeypatch):
    monkeypatch.setattr("lexigrid.boggle.odds.planted.MOST_STATES", states)
    edition = made_up(2, 3, dice)
    exact = {w: float(p) for w, p in exact_by_brute_force(words.split(), edition).items()}
    assert figures(plant(list(exact), edition, 0.008)) == pytest.approx(exact, rel=0.016)


@pytest.mark.parametrize(
    ("shape", "letters"),
    [
        ("#../.../..#", {"a": 5, "b": 2, "c": 1}),
        ("..#./.#..", {"a": 3, "b": 2, "ab": 1, "#": 1}),
        ("..#../#.#.#", "AB AC BB CA AB AA"),
    ],
)
def test_planting_holds_on_boards_with_holes_and_weights(shape, letters):
    edition, words = shaped(shape, letters), ["aba", "abca", "ababa", "bbbbbb", "aabbaab"]
    exact = {word: float(p) for word, p in exact_by_brute_force(words, edition).items()}
    planted = plant(words, edition, 0.008)
    assert figures(planted) == pytest.approx(exact, rel=0.016)
    assert all(exact[word] <= bound * (1 + 1e-9) for word, bound in planted["word", "bound"].rows())
    assert set(planted.filter(method="impossible")["word"]) == {w for w in words if not exact[w]}


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("aaaa", "it needs 4 cells, and no path on this board has more than 3"),
        ("aaaaaa", "it needs 6 cells, and the board has 5"),
        ("az", "Z is never drawn"),
    ],
)
def test_a_shape_and_its_weights_give_their_own_reasons(word, reason):
    assert plant([word], shaped(".#./#.#/.#.", {"a": 1}))["reason"].to_list() == [reason]


@given(holes=st.sets(st.integers(0, 11), min_size=1, max_size=11))
def test_the_longest_path_is_the_last_length_that_has_paths(holes):
    shape = BoardShape(3, 4, tuple(sorted(holes)))
    counts = count_paths(shape.rows, shape.columns, shape.holes)
    assert longest_path(shape) == longest_path(shape.upright()) == np.count_nonzero(counts)


def test_planting_agrees_with_sampling_on_a_large_shape():
    words, donut = ["tee", "note", "stone"], BUILT_IN["word_hunt_donut"]
    sampled = figures(sample(words, donut, 200_000))
    for word, planted in figures(plant(words, donut, 0.01)).items():
        assert abs(planted - sampled[word]) < 4 * math.sqrt(planted / 200_000) + 0.015 * planted


def test_the_bound_is_the_expected_number_of_paths():
    edition = made_up(2, 3, "AB AC AD BD CC AB")
    expected = {
        word: float(
            sum(
                chance
                * sum(all(board[c] == x for c, x in zip(p, word, strict=True)) for p in paths)
                for board, chance in every_board(edition).items()
            )
        )
        for word in ("aab", "cabd", "abcda")
        if (paths := all_paths(2, 3, len(word)))
    }
    assert figures(plant(list(expected), edition), "bound") == pytest.approx(expected, rel=1e-12)
    assert plant(["tenet"])["bound"][0] == pytest.approx(0.0456, abs=5e-5)


def test_the_reference_estimates_come_out():
    reference = {
        "eaten": 2.01e-2,
        "senate": 4.58e-3,
        "rhythm": 1.41e-4,
        "keyboard": 1.17e-6,
        "unquestionable": 6.75e-11,
    }
    found = figures(string_odds(reference, tolerance=0.005))
    assert found == pytest.approx(reference, rel=0.02, abs=0)


WEIGHTED = shaped("#..#/..../.#../....", dict(zip("aehlnosty", range(2, 11), strict=True)))


@pytest.mark.parametrize("edition", [NEW, pytest.param(WEIGHTED, marks=pytest.mark.slow)])
def test_planted_and_sampled_intervals_cover_the_exact_odds_at_their_stated_rate(edition):
    # A word and its reverse are on the same boards, so only one of them is a fresh trial.
    words = {min(word, word[::-1]) for word in map("".join, product("aehlnosty", repeat=4))}
    exact = exact_odds(pl.Series(sorted(words)), edition).select("word", truth="probability")
    for estimates in (plant(exact["word"], edition), sample(exact["word"], edition, 100_000)):
        both = exact.join(estimates, on="word")
        covered = both.select(pl.col("truth").is_between("low", "high").mean()).item()
        assert len(both) > 3000
        assert 0.93 < covered < 0.97


@pytest.mark.parametrize("name", ["big", "super_big"])
def test_planting_agrees_with_sampling_where_words_have_several_spellings(name):
    words = ["then", "there", "inner", "thane", "quite", "another"]
    sampled = figures(sample(words, EDITIONS[name], 300_000))
    for word, planted in figures(plant(words, EDITIONS[name], 0.01)).items():
        assert abs(planted - sampled[word]) < 4 * math.sqrt(planted / 300_000) + 0.015 * planted


@pytest.mark.parametrize(("rows", "columns"), [(8, 8), (2, 32), (1, 64)])
def test_planting_reaches_the_last_of_64_cells_and_dice(rows, columns):
    edition = made_up(rows, columns, "CC## " * 30 + "AB## " * 33 + "DDDA")
    sampled = figures(sample(["abcd", "dab"], edition, 200_000))
    for word, planted in figures(plant(list(sampled), edition, 0.01)).items():
        assert abs(planted - sampled[word]) < 4 * math.sqrt(planted / 200_000) + 0.015 * planted


@pytest.mark.parametrize("tolerance", [0.05, 0.025])
def test_even_the_rarest_words_reach_the_tolerance(tolerance):
    for name, word in [("new", "unquestionable"), ("super_big", "antidisestablishmentarianism")]:
        (row,) = plant([word], EDITIONS[name], tolerance).to_dicts()
        assert 0 < row["probability"] < 1e-9
        assert row["probability"] * (1 - tolerance) <= row["low"] < row["probability"]
        assert row["probability"] < row["high"] <= row["probability"] * (1 + tolerance)


def test_an_estimate_depends_on_the_seed_and_not_on_other_words_or_threads(monkeypatch):
    monkeypatch.setattr("lexigrid.boggle.odds.planted.CHUNK", 1)
    among = plant(["stone", "keyboard", "baby", "senate"], threads=3)
    assert among.filter(word="senate").equals(plant(["senate"]))
    assert figures(plant(["senate"], seed=2)) != figures(plant(["senate"]))


def test_a_string_with_countless_paths_is_refused(monkeypatch):
    monkeypatch.setattr("lexigrid.boggle.odds.planted.MOST_STEPS", 10**6)
    with pytest.raises(InputError, match="out of reach"):
        string_odds(["a" * 20], made_up(6, 6, "A " * 36), tolerance=0.05)


def test_strings_keep_their_order_and_must_be_letters():
    found = string_odds(["Teen", "zz", " teen\n", "etaoin"])
    assert found["word", "method"].rows() == [
        ("teen", "exact"),
        ("zz", "impossible"),
        ("teen", "exact"),
        ("etaoin", "planted"),
    ]
    assert string_odds([]).is_empty()
    for text in ("", "a#b", "two words", "r2d2"):
        with pytest.raises(InputError, match="not a string of letters"):
            string_odds([text])
