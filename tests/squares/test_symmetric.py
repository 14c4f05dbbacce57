import random
from itertools import product

import numpy as np
import polars as pl
import pytest

from fills import symmetric_squares
from lexigrid.squares.query.grids import spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.shards.plans import list_tasks, task_keys
from lexigrid.squares.symmetric import descent, layout
from lexigrid.squares.symmetric.search import SymmetricSearch
from twins import grids_of

MANY_LETTERS = [chr(0x430 + i) for i in range(32)] + [chr(0x561 + i) for i in range(32)]


def search_of(words, size):
    return SymmetricSearch(Query.parse(size, "symmetric"), pl.Series(sorted(words)))


def every_step(search, threads=1):
    return list(search.steps(task_keys(list_tasks(search)), threads))


def squares_of(search, threads=1):
    grids = np.hstack([step.grids for step in every_step(search, threads)])
    return spell_rows(search.query, grids, search.vocabulary).rows()


def random_words(seed, letters, size, count):
    rng = random.Random(seed)
    return {"".join(rng.choices(letters, k=size)) for _ in range(count)}


@pytest.fixture(params=[-(10**9), 10**15], ids=["together", "singly"])
def either_test(request, monkeypatch):
    monkeypatch.setattr(descent, "WORTH_TOGETHER", request.param)


def test_the_twin_agrees_with_trying_every_grid():
    words = random_words(0, "abc", 3, 20)
    assert symmetric_squares(words, 3) == grids_of(words, 3, 3, "symmetric") != []


@pytest.mark.kernel
@pytest.mark.parametrize("most", [layout.MOST_ITEMS, 40])
@pytest.mark.parametrize(
    ("letters", "size", "count"),
    [("abcde", 2, 15), ("abcdé", 4, 60), ("abc", 6, 50), ("ab", 7, 20)],
)
def test_the_kernel_finds_what_its_twin_finds(either_test, monkeypatch, most, letters, size, count):
    monkeypatch.setattr(layout, "MOST_ITEMS", most)
    words = random_words(1, letters, size, count)
    assert sorted(squares_of(search_of(words, size))) == symmetric_squares(words, size) != []


@pytest.mark.parametrize("most", [layout.MOST_ITEMS, 1000])
def test_every_square_is_counted_when_every_string_is_a_word(either_test, monkeypatch, most):
    """Each cell on or above the diagonal is free. Nodes have over a block of words."""
    monkeypatch.setattr(layout, "MOST_ITEMS", most)
    search = search_of(map("".join, product("abcdefghi", repeat=3)), 3)
    grids = np.hstack([step.grids for step in every_step(search)]).astype(np.int64)
    assert grids.shape[1] == len(np.unique(grids[0] << 20 | grids[1] << 10 | grids[2])) == 9**6
    assert 1 / 2 < search.estimate().grids / 9**6 < 2


@pytest.mark.parametrize("size", [10, 16])
def test_a_planted_square_of_64_letters_is_found_among_other_words(either_test, size):
    rng = random.Random(2)
    cells = [rng.choices(MANY_LETTERS[-3:], k=size) for _ in range(size)]
    square = tuple("".join(cells[min(r, c)][max(r, c)] for c in range(size)) for r in range(size))
    others = random_words(3, MANY_LETTERS, size, 500) | random_words(4, MANY_LETTERS[-3:], size, 99)
    assert squares_of(search_of({*square, *others}, size)) == [square]


def test_threads_keep_the_order():
    search = search_of(random_words(1, "abcd", 4, 100), 4)
    assert squares_of(search, threads=3) == squares_of(search) != []


def test_the_estimate_is_within_a_factor_of_two(enable):
    search = search_of([word for word in enable if len(word) == 6], 6)
    steps = every_step(search)
    assert sum(step.grids.shape[1] for step in steps) == 915_939
    assert 1 / 2 < search.estimate().grids / 915_939 < 2
    assert 1 / 2 < search.estimate().work / sum(step.work for step in steps) < 2
