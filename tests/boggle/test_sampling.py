import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise, permutations, product
from statistics import mean, median_low, stdev

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigrid.boggle.game.dice import Edition, find_edition
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.odds.samples import sample_boards, sample_in_threads
from lexigrid.boggle.odds.statistics import add_up, distributions, sampled_odds, summarise
from lexigrid.boggle.settings import BoggleSettings, boards_needed
from lexigrid.boggle.study.scores import score_words
from project import SMALL_LIST, words_table
from twins import words_on

NEW = find_edition("new")
WORDS = words_table(SMALL_LIST)
TRIE = face_trie(WORDS["word"], NEW)


def test_hoeffdings_bound_gives_the_number_of_boards():
    assert boards_needed(0.01, 0.1) == 14_979
    assert BoggleSettings().sample_size == 1_497_867


def test_shards_cover_every_board_once():
    shards = BoggleSettings(boards=25, boards_per_shard=10).shards()
    assert shards == [range(10), range(10, 20), range(20, 25)]


def test_every_order_and_side_of_the_dice_is_equally_likely():
    dice = (("a", "b"), ("c", "d", "e"), ("f",), ("g", "h"))
    edition = Edition("made_up", 2, 2, dice)
    possible = {"".join(board) for order in permutations(dice) for board in product(*order)}
    each = 500
    rolled = np.array(edition.faces)[roll(edition, 3, range(each * len(possible)))]
    seen = Counter(map("".join, rolled))
    assert set(seen) == possible
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert abs(chi_square - len(possible)) < 4 * math.sqrt(2 * len(possible))


@pytest.mark.kernel
def test_each_cell_is_drawn_by_weight_and_by_itself():
    weights = {"a": 6, "b": 3, "qu": 1}
    edition = Edition("made_up", 2, 2, (), holes=(1,)).with_letters(weights)
    seen = Counter(map(tuple, np.array(edition.faces)[roll(edition, 3, range(100_000))].tolist()))
    expected = {
        board: 100 * math.prod(map(weights.get, board)) for board in product(weights, repeat=3)
    }
    chi_square = sum((seen[board] - times) ** 2 / times for board, times in expected.items())
    assert abs(chi_square - 26) < 4 * math.sqrt(2 * 26)


def test_a_seed_gives_the_boards_that_it_gave_in_the_first_release():
    assert "".join(np.array(NEW.faces)[roll(NEW, 1, range(2, 3))][0]) == "lihuxwtoaotkhcol"


@pytest.mark.parametrize(
    "values", [{}, {"t": 7}, {"a": 999_983, "e": 1009, "n": 101, "s": 11, "t": 1}]
)
def test_a_samples_points_follow_holes_and_letter_values(values):
    # With the last values, the words have more different scores than the solver has kinds.
    words = ["".join(word) for size in (3, 4, 5, 6) for word in product("aenst", repeat=size)][::7]
    edition = replace(BUILT_IN["word_hunt_donut"], letter_values=tuple(values.items()))
    edition, table = (
        edition.with_letters({"a": 1, "e": 2, "n": 1, "s": 1, "t": 1, "x": 9}),
        words_table(words),
    )
    sample = sample_boards(face_trie(table["word"], edition), table, edition, 2, range(40))
    boards = map(edition.laid_out, np.array(edition.faces)[roll(edition, 2, range(40))])
    found = [words_on(board, words) for board in boards]

    def points(word):
        return {3: 100, 4: 400, 5: 800, 6: 1400}[len(word)] + sum(values.get(a, 0) for a in word)

    for measure, value in [
        ("points", points),
        ("words", bool),
        ("long_words", lambda w: len(w) > 3),
    ]:
        tally = distributions(sample.tallies).filter(measure=measure)["value", "boards"]
        assert dict(tally.rows()) == Counter(sum(map(value, held)) for held in found)
    counts = {table["word"][word]: boards for word, boards in sample.counts.rows()}
    assert counts == Counter(word for held in found for word in held)


def test_seeds_give_unrelated_boards():
    one, other = ({bytes(board) for board in roll(NEW, seed, range(1000))} for seed in (1, 2))
    assert len(one | other) == 2000


@settings(max_examples=10)
@given(cuts=st.sets(st.integers(1, 19_999), max_size=4), threads=st.integers(1, 3))
def test_shards_and_threads_do_not_change_a_sample(cuts, threads):
    whole = sample_in_threads(TRIE, WORDS, NEW, 7, 20_000, threads)
    ranges = [range(*ends) for ends in pairwise([0, *sorted(cuts), 20_000])]
    shards = [sample_boards(TRIE, WORDS, NEW, 7, numbers) for numbers in reversed(ranges)]
    assert add_up(shard.counts for shard in shards).equals(whole.counts)
    assert add_up(shard.tallies for shard in shards).equals(whole.tallies)


@pytest.mark.kernel
def test_a_samples_statistics_are_those_of_its_boards():
    boards = np.array(NEW.faces)[roll(NEW, 5, range(400))]
    found = [words_on(board.reshape(4, 4).tolist(), SMALL_LIST) for board in boards]
    tallies = sample_boards(TRIE, WORDS, NEW, 5, range(400)).tallies

    points = [sum({3: 1, 4: 1, 5: 2}[len(word)] for word in words) for words in found]
    row = summarise(tallies).filter(measure="points").row(0, named=True)
    assert (row["minimum"], row["median"]) == (min(points), median_low(points))
    assert (row["boards"], row["maximum"]) == (400, max(points))
    assert row["high"] == pytest.approx(mean(points) + 1.959964 * stdev(points) / 20)

    groups = {}
    for board, words in zip(boards, found, strict=True):
        vowels = sum(face in ("a", "e", "i", "o", "u") for face in board)
        groups.setdefault(vowels, []).append(sum(len(word) >= 4 for word in words))
    curve = summarise(tallies, "vowels").filter(measure="long_words")
    expected = {vowels: mean(counts) for vowels, counts in groups.items()}
    assert dict(curve["vowels", "mean"].rows()) == pytest.approx(expected)


def test_intervals_are_wilsons():
    # Newcombe (1998), Statistics in Medicine 17, gives 0.2553 to 0.3662 for 81 of 263.
    counts = pl.DataFrame({"word": [0], "boards_with_word": [81]})
    seen, unseen = sampled_odds(words_table(["cat", "dog"]), counts, 263, 3).to_dicts()
    assert (seen["low"], seen["high"]) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert (unseen["probability"], unseen["low"]) == (0, 0)
    assert unseen["high"] == pytest.approx(3.8415 / (263 + 3.8415), rel=1e-4)


def test_a_rare_stem_outscores_a_likelier_common_one():
    odds = pl.DataFrame({"word": ["note", "toea"], "length": [4, 4], "probability": [0.06, 0.05]})
    frequencies = odds.select("word", stem="word", frequency=pl.Series([1e-4, 1e-8]), zipf=0.0)
    scores = score_words(odds, frequencies, boards=100)
    assert scores["word"].to_list() == ["toea", "note"]
    assert scores["score"].to_list() == pytest.approx([6 * math.log(1e8 + 1), 7 * math.log(10001)])


def test_enables_sample_agrees_with_the_exact_odds_and_the_vowel_curve(enable):
    exact = {
        "toe": 0.190965670476222,
        "ten": 0.178422069876625,
        "teen": 0.0650335786653801,
        "toea": 0.0557325626319043,
        "etna": 0.0501907442187912,
        "noon": 0.0109668422716034,
        "quit": 0.0180549557274684,
        "quite": 0.00861623311502814,
        "baby": 0,
        "job": 0,
    }
    words, boards = words_table(enable), 400_000
    sample = sample_boards(face_trie(words["word"], NEW), words, NEW, 1, range(boards))
    odds = sampled_odds(words, sample.counts, boards, 3).filter(pl.col("word").is_in(list(exact)))
    rows = odds["word", "probability", "low", "high"].rows()
    assert sum(low <= exact[word] <= high for word, _, low, high in rows) >= len(exact) - 2
    for word, probability, _, _ in rows:
        assert abs(probability - exact[word]) <= 4 * math.sqrt(exact[word] / boards)

    summary = summarise(sample.tallies).filter(measure="words").row(0, named=True)
    assert summary["mean"] == pytest.approx(98.09, abs=0.4)
    assert summary["median"] == 90
    curve = summarise(sample.tallies, "vowels").filter(measure="long_words")
    means = curve.filter(pl.col("vowels").is_between(3, 9))["mean"].to_list()
    assert means == pytest.approx([45.1, 57.7, 66.3, 70.4, 69.9, 65.1, 57.2], rel=0.02)
