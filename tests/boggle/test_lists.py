import math
import re
from itertools import product

import polars as pl
import pytest

from boggle.brute import every_board, in_rows, made_up
from lexigrid.boggle.design.best_board import best_board
from lexigrid.boggle.game.dice import EDITIONS, Edition
from lexigrid.boggle.game.editions import read_shape
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.odds.exact import exact_odds
from lexigrid.boggle.odds.planted import planted_odds
from lexigrid.boggle.odds.ranks import combine_odds, hoeffding_error
from lexigrid.boggle.odds.samples import sample_boards
from lexigrid.boggle.odds.statistics import sampled_odds
from lexigrid.boggle.study.families import family_odds
from lexigrid.report.edition.odds import likeliest
from project import SMALL_LIST, words_table
from twins import words_on

NEW = EDITIONS["new"]
TINY = made_up(2, 3, "TTh HE EA RT EN AN", shortest=3)


def all_odds(words, edition, boards):
    table = words_table(word for word in words if len(word) >= edition.shortest)
    counts = sample_boards(
        face_trie(table["word"], edition), table, edition, 1, range(boards)
    ).counts
    exact = exact_odds(table["word"], edition)
    planted = planted_odds(table.join(exact, on="word", how="anti")["word"], edition, 0.05, 1)
    return combine_odds(sampled_odds(table, counts, boards, 1), exact, planted, edition, 0.05)


def points_on(board, words):
    return sum({3: 1, 4: 1, 5: 2, 6: 3}[len(word)] for word in words_on(board, words))


def test_each_word_gets_its_best_method():
    odds = all_odds(["teen", "noon", "eaten", "keyboard", "baby", "tenet"], NEW, 400_000)
    assert odds["word", "method", "proved"].rows() == [
        ("teen", "exact", True),
        ("eaten", "sampled", False),
        ("tenet", "sampled", False),
        ("noon", "exact", False),
        ("keyboard", "planted", False),
        ("baby", "impossible", False),
    ]
    assert odds["sampled"].to_list() == pytest.approx(odds["boards_with_word"] / 400_000)
    assert odds["expected_points"][1] == 2 * odds["probability"][1]


def test_a_small_sample_pins_down_nothing():
    assert all_odds(["eaten"], NEW, 1000)["method"].to_list() == ["planted"]


def test_hoeffdings_bound_for_all_words_shares_alpha_among_them():
    assert hoeffding_error(14_979, 0.1) == pytest.approx(0.01, rel=1e-4)
    assert 1000 * 2 * math.exp(-2 * 500 * hoeffding_error(500, 0.1, 1000) ** 2) == pytest.approx(
        0.1
    )


@pytest.mark.slow
def test_enables_ranking_is_proved_past_forty_and_every_word_is_within_tolerance(enable):
    odds = all_odds(enable, NEW, 200_000)
    ranked = odds.filter(pl.col("length") >= 4)
    order = "teen tees tent note tone teat toes toea test nets rete nett neat nest sent "
    order += "ates seta tens tote stet tets ante etna"
    assert ranked["word"].head(23).to_list() == order.split()
    assert ranked["proved"].head(40).all()
    table = likeliest(ranked, 4, 23, ranked.clear())[1]["likeliest"].frame
    assert table["rank"].to_list()[14:] == [15, 16, 16, 18, 19, 20, 20, 22, 22]
    share = pl.col("probability")
    margin = pl.max_horizontal(pl.col("high") - share, share - pl.col("low"))
    rollable = odds.filter(pl.col("method") != "impossible")
    assert len(rollable.filter(share > 0, margin <= 0.05 * share)) == 172_727 - 12_007


def test_a_familys_chance_is_that_of_any_of_its_words():
    words = "ante etna neat hate heat tan ant the zoo ooz"
    families = family_odds(all_odds(words.split(), TINY, 100), TINY, 1, 100_000, threads=2)
    assert sorted(map(sorted, families["words"].to_list())) == [
        ["ant", "tan"],
        ["ante", "etna", "neat"],
        ["hate", "heat"],
    ]
    boards = [(words_on(in_rows(b, TINY), words.split()), p) for b, p in every_board(TINY).items()]
    for members, found in families["words", "probability"].rows():
        chance = sum(p for held, p in boards if held & set(members))
        assert found == pytest.approx(float(chance), abs=4 * math.sqrt(chance / 100_000))


def test_the_search_finds_the_best_of_all_rollable_boards():
    best = best_board(words_table(SMALL_LIST), TINY, rollable=True, effort=5000)
    scores = {board: points_on(in_rows(board, TINY), SMALL_LIST) for board in every_board(TINY)}
    assert best.rollable
    assert best.score == scores[tuple(best.board[0] + best.board[1])] == max(scores.values())


def test_the_search_finds_the_best_of_all_boards_of_any_letters():
    words = ["кот", "ток", "кто", "око", "рот", "крот", "корт", "торт"]
    best = best_board(words_table(words), made_up(2, 2, "A B C D", 3), effort=2000)
    boards = product(sorted(set("".join(words))), repeat=4)
    assert not best.rollable
    assert best.score == points_on(best.board, words)
    assert best.score == max(points_on([board[:2], board[2:]], words) for board in boards)


@pytest.mark.parametrize("shape", ["#../..#", "#.#/.../###", ".#./..#/#.#"])
def test_the_search_finds_the_best_board_round_holes_and_with_letter_values(shape):
    rows, columns, holes = read_shape(shape)
    edition = Edition("made_up", rows, columns, (), holes=holes, letter_values=(("s", 3),))
    edition = edition.with_letters({"a": 5, "e": 5, "s": 1, "t": 2})
    best = best_board(words_table(SMALL_LIST), edition, rollable=True, effort=3000)

    def points(board):
        return points_on(board, SMALL_LIST) + 3 * "".join(words_on(board, SMALL_LIST)).count("s")

    boards = map(edition.laid_out, product("aest", repeat=edition.cells))
    assert best.score == points(best.board) == max(map(points, boards))
    assert "/".join(re.sub("[a-z]", ".", "".join(row)) for row in best.board) == shape
    assert best.rollable


def test_the_search_depends_on_its_seed_and_not_on_threads():
    one, same, other = (
        best_board(words_table(SMALL_LIST), NEW, effort=80_000, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    assert one == same
    assert one.board != other.board


@pytest.mark.slow
def test_the_default_search_reaches_the_proved_best_board(enable):
    best = best_board(words_table(enable), NEW, threads=2)
    assert best.score == 3623
    assert len(words_on(best.board, enable)) == 1044
