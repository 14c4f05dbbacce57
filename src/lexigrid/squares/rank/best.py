"""Find a query's best grids without finding them all."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.grid_search import WORK_A_SECOND, StepsOf
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query
from lexigrid.squares.rank.top import FIRST_ROUND, POOL, GridRanking

RANKING_COST = 15
"""The work of ranking one word of one grid."""
HALVINGS = 6
"""The times that we halve the doubt about how few words can still fill a grid."""
TRIES_A_GRID = 50
"""Random starts stop at this many grids for each one that is wanted."""


class BestGrids(NamedTuple):
    table: pl.DataFrame
    """See `GridRanking.table`."""
    proved: bool
    """False if the effort ran out, so that better grids may exist."""


def find_best(ranking: GridRanking, steps_of: StepsOf, count: int, effort: float) -> BestGrids:
    """Search ever more words. If that takes more than `effort`, make random starts instead."""
    if count < 1:
        raise InputError(f"the number of best grids is {count}, and must be at least 1.")
    search = _LimitedSearch(ranking.query, steps_of, effort)
    tops: list[Grids] = []
    for top in ranking.rounds(search.grids, count):
        if search.gave_up:
            # The row join has filled the pool by now, which random starts would hardly improve.
            more = [] if ranking.query.one_entry_a_line else _good_enough(ranking, count, effort)
            found = [*tops, top, *more]
            return BestGrids(ranking.best_of(found, count), proved=False)
        tops = [top]
    return BestGrids(ranking.best_of(tops, count), proved=True)


class _LimitedSearch:
    """Searches that share an allowance of work.

    The row join ends in reasonable time unless it finds too much, so its work counts only once it
    has filled the ranking's pool. Any work of the fill counts.
    """

    def __init__(self, query: Query, steps_of: StepsOf, effort: float) -> None:
        self._steps_of = steps_of
        self._work_left = effort * WORK_A_SECOND
        self._free_grids = POOL if query.one_entry_a_line else 0

    @property
    def gave_up(self) -> bool:
        return self._work_left < 0

    def grids(self, vocabulary: pl.Series) -> Iterator[Grids]:
        with closing(self._steps_of(vocabulary)) as steps:
            for step in steps:
                yield step.grids
                self._free_grids -= step.grids.shape[1]
                if self._free_grids <= 0:
                    self._work_left -= step.work + RANKING_COST * step.grids.size
                if self.gave_up:
                    return


def _good_enough(ranking: GridRanking, count: int, effort: float) -> list[Grids]:
    """Half the effort finds how few of the best words can fill the grid, and half uses them."""
    from lexigrid.squares.rank.random_starts import good_grids

    def starts(words: int, seed: int, effort: float, most: int) -> list[Grids]:
        return list(islice(good_grids(ranking, ranking.best_words(words), seed, effort), most))

    too_few, enough = FIRST_ROUND, len(ranking.vocabulary)
    found = starts(enough, 0, effort, count)
    for seed in range(HALVINGS if found else 0):
        words = (too_few + enough) // 2
        better = starts(words, seed, effort / 2 / HALVINGS, count)
        too_few, enough = (too_few, words) if better else (words, enough)
        found += better
    return found + (starts(enough, HALVINGS, effort / 2, TRIES_A_GRID * count) if found else [])
