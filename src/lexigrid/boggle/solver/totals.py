"""Add up any values of words, such as their points, over each of many boards.

The solver counts a board's words by *kind*, of which it can tell 255 apart. Words with the same
values are of one kind, so a board's totals are its counts times the kinds' values. If letter values
make more kinds than that, each base-255 digit of the points is counted by a solver of its own.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from threading import Event
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.rolls import Boards
from lexigrid.boggle.solver.many_boards import Solver
from lexigrid.compiled.cores import thread_pool
from lexigrid.lexicon.trie import Trie

T = TypeVar("T")
Values = NDArray[np.int64]
"""A row for each word, kind or board, and a column for each thing that is added up."""

MOST_KINDS = 255
BETWEEN_LOOKS = 1 << 14
"""The boards of 16 cells that are searched between two looks at `stopped`."""


class Scorer:
    """Use one for each thread."""

    def __init__(
        self, trie: Trie, values: Values, edition: Edition, stopped: Event | None = None
    ) -> None:
        """Each column of `values` but the last is 0 or 1. Setting `stopped` cancels a search."""
        self.edition, self._stopped = edition, stopped or Event()
        self._solvers, worth = [], []
        for kinds, worth_of_kind in _parts(values):
            solver = Solver(trie, kinds + 1, edition)
            self._solvers.append(solver)
            worth += [np.zeros((1, values.shape[1]), np.int64), worth_of_kind[: solver.longest]]
        self.worth: Values = np.ascontiguousarray(np.vstack(worth), np.int64)
        """The values of a word in each column of `by_kind`."""

    @property
    def boards_with_word(self) -> NDArray[np.int64]:
        """For each word, how many of the boards searched so far held it."""
        return self._solvers[0].boards_with_word

    def by_kind(self, boards: Boards) -> NDArray[np.int32]:
        """How many words of each kind (the column) each board (the row) holds."""
        counts = np.empty((len(boards), len(self.worth)), np.int32)
        step = int(BETWEEN_LOOKS * min(1, 16 / self.edition.cells) ** 3)
        for start in range(0, len(boards), step):
            if self._stopped.is_set():
                raise CancelledError
            some = slice(start, start + step)
            np.concatenate([one.search(boards[some]) for one in self._solvers], 1, counts[some])
        return counts

    def totals(self, boards: Boards) -> Values:
        """The values of each board's words, added up."""
        return self.by_kind(boards) @ self.worth


def in_threads(
    work: Callable[[int], T], numbers: Iterable[int], threads: int, stopped: Event
) -> list[T]:
    """The results of `work` in order. After Ctrl-C or an error, `stopped` ends the others."""
    with thread_pool(threads) as pool:
        try:
            return list(pool.map(work, numbers))
        except BaseException:
            stopped.set()
            raise


def _parts(values: Values) -> Iterator[tuple[NDArray[np.intp], Values]]:
    """Parts that add up to `values`. Each has every word's kind, from 0, and each kind's values."""
    whole = _kinds(values)
    if len(whole[1]) <= MOST_KINDS:
        yield whole
        return
    last = np.arange(values.shape[1]) == values.shape[1] - 1
    if len(last) > 1:
        yield _kinds(values * ~last)
    place = 1
    while place <= values.max():
        yield _kinds(values * last // place % MOST_KINDS * place)
        place *= MOST_KINDS


def _kinds(values: Values) -> tuple[NDArray[np.intp], Values]:
    keys = values @ (1 << np.arange(values.shape[1]))
    different = np.unique(keys)
    kinds = np.searchsorted(different, keys)
    worth = np.zeros((len(different), values.shape[1]), np.int64)
    worth[kinds] = values
    return kinds, worth
