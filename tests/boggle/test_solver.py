import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrid.boggle.game.dice import Edition, find_edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.solver import many_boards
from lexigrid.boggle.solver.directions import two_way_trie
from lexigrid.boggle.solver.many_boards import Solver
from lexigrid.boggle.solver.one_board import parse_board, solve
from lexigrid.errors import InputError
from project import words_table
from twins import words_on

NEW = find_edition("new")
MANY_LETTERS = [chr(0x430 + i) for i in range(32)] + list("abcdefghijklmnopqrstuvwxyz0123")


def check_against_twin(words, faces, rows, columns, boards, trie_of=face_trie):
    edition = Edition("made_up", rows, columns, (tuple(faces),) * (rows * columns), shortest=2)
    table = words_table(words)
    solver = Solver(trie_of(table["word"], edition), table["length"].to_numpy(), edition)
    by_length = solver.search(boards)
    shown = np.array(edition.faces)[boards].reshape(-1, rows, columns).tolist()
    expected = [words_on(board, words, shortest=2) for board in shown]
    held = Counter(word for found in expected for word in found)
    assert solver.boards_with_word.tolist() == [held[word] for word in table["word"]]
    for counts, found in zip(by_length, expected, strict=True):
        assert {n: count for n, count in enumerate(counts) if count} == Counter(map(len, found))
    starts, numbers = solver.words_by_board(boards)
    listed = [sorted(table["word"].gather(some)) for some in np.split(numbers, starts[1:-1])]
    assert listed == [sorted(found) for found in expected]
    return held


def solver_for(words, edition):
    table = words_table(words)
    return Solver(face_trie(table["word"], edition), table["length"].to_numpy(), edition)


@pytest.mark.kernel
@given(
    words=st.sets(st.text("aehqtu", min_size=1, max_size=7), min_size=1, max_size=80),
    faces=st.sets(st.sampled_from(["a", "e", "h", "t", "u", "q", "qu", "th", "he"]), min_size=1),
    shape=st.tuples(st.integers(1, 7), st.integers(1, 7)),
    boards=st.integers(1, 20),
    seed=st.integers(0, 99),
    trie_of=st.sampled_from([face_trie, two_way_trie]),
)
def test_the_kernel_finds_what_its_twin_finds(words, faces, shape, boards, seed, trie_of):
    rolled = np.random.default_rng(seed).integers(len(faces), size=(boards, math.prod(shape)))
    check_against_twin(words, sorted(faces), *shape, rolled.astype(np.uint8), trie_of)


def test_words_with_one_ending_are_spelled_backwards_but_not_over_another_word():
    words = [start + "tea" for start in "bcdfghilmnoprs"] + ["aets"]
    trie = two_way_trie(words_table(words)["word"], NEW)
    # The root, a, ae, aet and a last letter for each of 14 words; and s, st, ste and stea.
    assert len(trie.mask) == 4 + 14 + 4
    assert sorted(trie.word[trie.word >= 0]) == list(range(len(words)))


@pytest.mark.kernel
@pytest.mark.parametrize(("letters", "side"), [(32, 4), (33, 4), (62, 8)])
def test_large_alphabets_and_boards_use_every_bit(letters, side):
    random = np.random.default_rng(letters)
    faces = sorted(MANY_LETTERS[:letters])
    words = {"".join(random.choice(faces, random.integers(2, 4))) for _ in range(3000)}
    boards = random.integers(letters, size=(40, side * side)).astype(np.uint8)
    held = check_against_twin(words, faces, side, side, boards)
    assert any(faces[-1] in word for word in held)


@pytest.mark.kernel
@pytest.mark.parametrize("side", [2, 3, 5])
def test_a_word_that_ends_on_several_levels_counts_once_on_each_board(side):
    words = {"".join(letters) for n in range(2, 6) for letters in product("eht", repeat=n)}
    faces = ["e", "h", "he", "t", "th"]
    boards = np.random.default_rng(side).integers(5, size=(200 // side**2 + 15, side**2))
    assert check_against_twin(words, faces, side, side, boards.astype(np.uint8))["the"] > 10


def test_a_board_with_millions_of_paths_needs_no_more_room():
    solver = solver_for(["a" * length for length in range(3, 19)], NEW.with_letters({"a": 1}))
    assert solver.search(np.zeros((2, 16), np.uint8)).tolist() == [[0] * 3 + [1] * 14] * 2


def test_a_search_that_is_paused_again_and_again_finds_the_same(monkeypatch):
    monkeypatch.setattr(many_boards, "PATHS_A_CALL", 1)
    monkeypatch.setattr(many_boards, "MOST_LISTED", many_boards.kernel.CHUNK + 1)
    words = {"".join(letters) for n in range(2, 8) for letters in product("ab", repeat=n)}
    boards = np.random.default_rng(1).integers(2, size=(30, 9)).astype(np.uint8)
    assert len(check_against_twin(words, "ab", 3, 3, boards)) > 200


@pytest.mark.parametrize(("side", "boards"), [(5, 1), (4, 1000)])
def test_boards_with_too_many_paths_are_refused_and_the_solver_goes_on(side, boards, monkeypatch):
    monkeypatch.setattr(many_boards, "MOST_CREDIT", 20_000_000)  # All As on 4×4 have 12,029,640.
    edition = Edition("runs", side, side, ()).with_letters({"a": 1, "b": 1})
    solver = solver_for(["a" * length for length in range(3, 26)] + ["bbb"], edition)
    with pytest.raises(InputError, match="too many paths"):
        solver.search(np.zeros((boards, side * side), np.uint8))
    assert solver.search(np.ones((1, side * side), np.uint8)).sum() == 1


def test_many_ordinary_boards_earn_the_paths_that_they_use(monkeypatch):
    monkeypatch.setattr(many_boards, "MOST_CREDIT", 1000)
    solver = solver_for(["aaa"], NEW.with_letters({"a": 1}))
    assert solver.search(np.zeros((1000, 16), np.uint8)).sum() == 1000


@pytest.mark.parametrize(
    ("board", "words", "score"),
    [
        ("str/eae/dlp", 267, 545),
        ("pers/late/sind", 597, 1645),
        ("pers/latg/sine/ters", 1044, 3623),
        ("qaic/drne/etas/nnil", 450, 1376),
    ],
)
def test_published_boards_score_as_published(enable, board, words, score):
    found = solve(parse_board(board), words_table(enable), NEW)
    assert (len(found), found["points"].sum()) == (words, score)


def test_qu_is_one_cell_and_two_letters():
    found = solve(parse_board("qi/te"), words_table(["quite", "quit", "qit", "quiet", "tie"]), NEW)
    assert found.rows() == [("quiet", 5, 2), ("quit", 4, 1), ("quite", 5, 2), ("tie", 3, 1)]


def test_counts_carry_over_when_the_kernels_counters_are_emptied(monkeypatch):
    monkeypatch.setattr(many_boards, "MOST_COUNTED", 700)
    edition = Edition("made_up", 2, 2, (("t", "h", "th", "e"),) * 4)
    words = words_table(["the", "tee", "zoo"])
    solver = Solver(face_trie(words["word"], edition), words["length"].to_numpy(), edition)
    board = [edition.faces.index(face) for face in ("t", "h", "th", "e")]
    for _ in range(3):
        solver.search(np.tile(np.array(board, np.uint8), (500, 1)))
    assert solver.boards_with_word.tolist() == [0, 1500, 0]
