"""Guess the work under each first row of the join, and measure a sample to get the whole."""

import numpy as np
from numpy.typing import NDArray

from lexigrid.squares.join.cursor import JoinCursor
from lexigrid.squares.join.layout import FIRST_LANE, LANE_COUNT, Ints, JoinWords
from lexigrid.squares.query.grid_search import Estimate

Floats = NDArray[np.float64]

ROWS_WEIGHED = 5
"""Deeper rows are a small part of the work, and the guess is poor there."""


def row_words(words: JoinWords, row: int) -> Ints:
    """The numbers of the words in a row's list."""
    start, lanes = words.lists[row, [FIRST_LANE, LANE_COUNT]]
    listed: Ints = 64 * start + np.flatnonzero(words.numbers[64 * start :][: 64 * lanes] >= 0)
    return listed


def weigh_first_rows(words: JoinWords, rows: int) -> Floats:
    """[first row]: the partial grids under it, if the letters of a word were independent.

    A first row that no columns fit weighs 0.
    """
    columns, letters, _ = words.with_letter.shape
    lists = [words.letters[:, row_words(words, row)] for row in range(min(rows, ROWS_WEIGHED))]
    first_rows = lists[0]
    expected = np.ones((len(lists), first_rows.shape[1]))
    for column in range(columns):
        # A generation of the column's trie at a time: each node's top letter, and the chance
        # that rows drawn at random spell the rest of its path.
        low, high = words.down[words.roots[column] : words.roots[column] + 2, 1]
        top, chance = words.down_letter[low:high], np.ones(high - low)
        for row, listed in enumerate(lists):
            if row:
                usage = np.bincount(listed[column], minlength=letters) / listed.shape[1]
                parents = words.down_parent[words.down[low, 1] : words.down[high, 1]] - low
                low, high = words.down[low, 1], words.down[high, 1]
                top, chance = top[parents], chance[parents] * usage[words.down_letter[low:high]]
            expected[row] *= np.bincount(top, chance, letters)[first_rows[column]]
    ways = np.cumprod([float(listed.shape[1]) for listed in lists[1:]])
    expected[1:] *= ways[:, None] * _left_after_halving(words, first_rows[0], lists[1][0])
    total: Floats = expected.sum(axis=0) * (expected[0] > 0)
    return total


def sample_search(
    cursor: JoinCursor, weights: Floats, first_rows: int, second_rows: int, seed: int = 0
) -> Estimate:
    """The whole search's work and grids, from about `first_rows` × `second_rows` pairs of rows.

    First rows are drawn at even steps through their weights, lightest first, and each stands for
    the inverse of its chance. So the estimate is fair however wrong the weights are.
    """
    order = np.argsort(weights, kind="stable")[np.count_nonzero(weights == 0) :]
    if not len(order):
        return Estimate(0, 0)
    random = np.random.default_rng(seed)
    chances = weights[order] ** 0.75
    chances *= first_rows / chances.sum()
    steps = np.searchsorted(np.cumsum(chances)[:-1], random.random() + np.arange(first_rows))
    total = np.zeros(2)
    for drawn, times in zip(*np.unique(steps, return_counts=True), strict=True):
        estimate = cursor.sample(int(order[drawn]), times * second_rows, random)
        total += np.divide(estimate, min(chances[drawn], 1))
    return Estimate(*map(float, total))


def _left_after_halving(
    words: JoinWords, corners: NDArray[np.uint8], under: NDArray[np.uint8]
) -> Floats:
    """[first row]: the share of second rows that are left once transposes are skipped.

    `corners` and `under` are the first letters of the first rows and of the second rows.
    """
    root, letters = words.roots[0], np.arange(words.with_letter.shape[1])
    usage = np.bincount(under, minlength=len(letters))
    low, high = words.down[root : root + 2, 1]
    following = np.zeros(len(letters), np.int64)
    following[words.down_letter[low:high]] = words.down[low:high, 0]
    possible = following[corners]
    whole = (possible[:, None] >> letters & 1) @ usage
    left = ((possible & words.below_corner[: len(corners)])[:, None] >> letters & 1) @ usage
    share: Floats = left / np.maximum(whole, 1)
    return share
