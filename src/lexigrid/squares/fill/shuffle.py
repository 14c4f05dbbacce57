"""Begin a listing with random grids that all differ from each other."""

from collections.abc import Generator, Iterable, Iterator

import numpy as np
import polars as pl

from lexigrid.squares.fill.search import FillSearch
from lexigrid.squares.query.grid_search import WORK_A_SECOND, SearchStep
from lexigrid.squares.query.grids import Grids, Likeness, without
from lexigrid.squares.query.query import Query

START_COST = 50_000
"""The work of handling one step in Python."""
MOST_REPEATS = 100
"""After this many grids in a row that are not new, we take it that few others are left."""
MOST_SHUFFLED = 1000
SHUFFLE_PATIENCE = 0.05
"""The effort, for each entry, after which a shuffle stops waiting for random starts."""
MOST_HELD_BACK = 20_000


def within(steps: Iterable[SearchStep], effort: float) -> Iterator[SearchStep]:
    """Steps until they have taken `effort`, which is about seconds, but counted and not timed."""
    work = 0
    for step in steps:
        yield step
        work += step.work + START_COST
        if work >= effort * WORK_A_SECOND:
            return


def shuffled(
    query: Query, vocabulary: pl.Series, seed: int, every_grid: Iterable[Grids]
) -> Generator[Grids, None, None]:
    """All of `every_grid`, led by up to MOST_SHUFFLED grids of which no two are alike.

    Those come from random starts while these find any, and then from `every_grid` itself.
    """
    given = _Given(query, vocabulary)
    steps, repeats = FillSearch(query, vocabulary).random_starts(seed), 0
    patience = SHUFFLE_PATIENCE * len(query.entries)
    while repeats < MOST_REPEATS and not given.is_full:
        found = (step.grids for step in within(steps, patience) if step.grids.size)
        if (grid := next(found, None)) is None:
            break
        repeats += 1
        if given.accepts(grid):
            repeats = 0
            yield grid

    held: list[Grids] = []
    size = 0
    for grids in every_grid:
        if size < MOST_HELD_BACK:
            yield from given.pick(grids[:, : MOST_HELD_BACK - size])
        held.append(grids)
        size += grids.shape[1]
        if size >= MOST_HELD_BACK or given.is_full:
            yield from map(given.others, held)
            held = []
    yield from map(given.others, held)


class _Given:
    """The grids that lead a shuffle."""

    def __init__(self, query: Query, vocabulary: pl.Series) -> None:
        self._likeness = Likeness(query, vocabulary)
        self._letters = self._likeness.letters(np.zeros((len(query.entries), 0), np.uint32))
        self._words: set[bytes] = set()
        self._salt = np.random.default_rng(0).integers(1 << 63, size=len(vocabulary))
        self._sums: list[int] = []

    @property
    def is_full(self) -> bool:
        return len(self._sums) >= MOST_SHUFFLED

    def accepts(self, grid: Grids) -> bool:
        """Take a grid, if it is like none so far."""
        if self.is_full or self._likeness.alike(self._letters, grid).any():
            return False
        self._letters = np.hstack([self._letters, self._likeness.letters(grid)])
        self._sums.append(int(self._salt[grid].sum()))
        self._words.add(grid.tobytes())
        return True

    def pick(self, grids: Grids) -> Iterator[Grids]:
        singles = (grids[:, place : place + 1] for place in range(grids.shape[1]))
        return filter(self.accepts, singles)

    def others(self, grids: Grids) -> Grids:
        """Those that have not been taken. A sum of random numbers for the words finds suspects."""
        suspects = np.flatnonzero(np.isin(self._salt[grids].sum(axis=0), self._sums))
        taken = [place for place in suspects if grids[:, place].tobytes() in self._words]
        return without(grids, np.array(taken, np.intp))
