"""Count vectors: how many cells show each of a few faces. (2, 0, 1) is two As, no B and one C."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

DIGIT_BITS = 5
"""A vector's *key* has a digit for each face, so the key of a sum is the sum of the keys."""
NOWHERE = -1


class Vectors:
    """The count vectors that fit in some cells, numbered so that the smallest totals come first."""

    def __init__(self, most: Sequence[int], cells: int) -> None:
        """`most` limits the count of each face."""
        counts = np.zeros((1, 0), np.int64)
        for limit in most:
            shorter, count = np.nonzero(counts.sum(axis=1)[:, None] + range(limit + 1) <= cells)
            counts = np.column_stack([counts[shorter], count])
        self.counts: Integers = counts[np.argsort(counts.sum(axis=1), kind="stable")]
        self.totals: Integers = self.counts.sum(axis=1)
        self.digits: Integers = 1 << DIGIT_BITS * np.arange(len(most))
        self.keys: Integers = self.counts @ self.digits
        self._order = np.argsort(self.keys)
        self._sorted_keys = self.keys[self._order]

    def __len__(self) -> int:
        return len(self.keys)

    def within(self, cells: int) -> int:
        """How many of the vectors fit in so few cells."""
        return int(self.totals.searchsorted(cells, "right"))

    def find(self, keys: Integers) -> Integers:
        """The number of the vector with each key, or NOWHERE."""
        found = self._order[np.searchsorted(self._sorted_keys, keys) % len(self)]
        return np.where(self.keys[found] == keys, found, NOWHERE)

    @cached_property
    def one_more(self) -> Integers:
        """For each vector and face, the vector after a cell shows it. A last face is uncounted."""
        return self.find(self.keys[:, None] + np.append(self.digits, 0))

    @cached_property
    def one_fewer(self) -> Integers:
        """For each face and vector, the vector before a cell showed it."""
        return self.find(self.keys - self.digits[:, None])
