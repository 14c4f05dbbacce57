from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrid.boggle.game.dice import EDITIONS
from lexigrid.boggle.solver import one_board
from lexigrid.errors import InputError
from project import words_table
from twins import words_on

RULES = replace(EDITIONS["new"], shortest=2)


@given(st.data(), st.integers(1, 4), st.integers(1, 4), st.sampled_from([0, 5, 10**6]))
def test_python_and_the_kernel_together_find_the_twins_words(data, rows, columns, quick_steps):
    row = st.lists(st.sampled_from(["a", "b", "ab", "ж", "#"]), min_size=columns, max_size=columns)
    board = data.draw(st.lists(row, min_size=rows, max_size=rows))
    words = data.draw(st.lists(st.text("abж", min_size=1, max_size=6), min_size=1, max_size=30))
    with patch.object(one_board, "QUICK_STEPS", quick_steps):
        found = one_board.solve(board, words_table(words), RULES)["word"].to_list()
    assert found == sorted(words_on(board, words, 2))
    for word in found:
        path = one_board.find_path(board, word)
        assert "".join(board[row][column] for row, column in path) == word
        assert len(set(path)) == len(path)


@pytest.mark.parametrize("side", [5, 8])
def test_a_board_of_one_letter_is_solved_though_its_paths_are_countless(side):
    words = words_table("a" * length for length in range(1, 70))
    found = one_board.solve([["a"] * side] * side, words, RULES)
    assert found["length"].to_list() == list(range(2, side * side + 1))


def test_the_search_for_a_path_gives_up_with_a_reason(monkeypatch):
    monkeypatch.setattr(one_board, "MOST_PATH_STEPS", 1000)
    with pytest.raises(InputError, match="gave up looking"):
        one_board.find_path([["a"] * 5] * 5, "a" * 20 + "b")
