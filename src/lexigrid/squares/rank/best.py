"""Find a query's best grids without finding them all."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query
from lexigrid.squares.rank.top import FIRST_ROUND, POOL, Ranking
from lexigrid.squares.shards.grid_folder import FEW
from lexigrid.squares.shards.plans import WORK_A_SECOND
from lexigrid.squares.shards.whole_search import find_steps
from lexigrid.storage.tables import read_tables

RANKING_COST = 15
"""The work of ranking one word of one grid."""
HALVINGS = 6
"""The times that we halve the doubt about how few words can still fill a grid."""
TRIES_A_GRID = 50
"""Random starts stop at this many grids for each one that is wanted."""


class Best(NamedTuple):
    table: pl.DataFrame
    """See `Ranking.table`."""
    proved: bool
    """False if the effort ran out, so that better grids may exist."""


def find_best(
    ranking: Ranking, count: int, effort: float, *, threads: int = 1, watch: bool = False
) -> Best:
    """Search ever more words. If that takes more than `effort`, make random starts instead."""
    if count < 1:
        raise InputError(f"the number of best grids is {count}, and must be at least 1.")
    search = _LimitedSearch(ranking.query, effort, threads, watch)
    tops: list[Grids] = []
    for top in ranking.rounds(search.grids, count):
        if search.gave_up:
            # The row join has filled the pool by now, which random starts would hardly improve.
            more = [] if ranking.query.one_entry_a_line else _good_enough(ranking, count, effort)
            found = [*tops, top, *more]
            return Best(ranking.best_of(found, count), proved=False)
        tops = [top]
    return Best(ranking.best_of(tops, count), proved=True)


class _LimitedSearch:
    """Searches that share an allowance of work.

    The row join ends in reasonable time unless it finds too much, so its work counts only once it
    has filled the ranking's pool. Any work of the filler counts.
    """

    def __init__(self, query: Query, effort: float, threads: int, watch: bool) -> None:
        self._query, self._threads = query, threads
        self._watch = watch and query.one_entry_a_line  # Else the bar may never reach its end.
        self._work_left = effort * WORK_A_SECOND
        self._free_grids = POOL if query.one_entry_a_line else 0

    @property
    def gave_up(self) -> bool:
        return self._work_left < 0

    def grids(self, vocabulary: pl.Series) -> Iterator[Grids]:
        steps = find_steps(self._query, vocabulary, threads=self._threads, watch=self._watch)
        with closing(steps):
            for step in steps:
                yield step.grids
                self._free_grids -= step.grids.shape[1]
                if self._free_grids <= 0:
                    self._work_left -= step.work + RANKING_COST * step.grids.size
                if self.gave_up:
                    return


def _good_enough(ranking: Ranking, count: int, effort: float) -> list[Grids]:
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


def search_for_best(
    query: Query,
    vocabulary: pl.Series,
    zipf: pl.DataFrame,
    count: int,
    *,
    threads: int = 1,
    watch: bool = False,
) -> pl.DataFrame:
    """The best `count` grids, whatever it takes. `watch` shows a progress bar for long rounds."""
    ranking = Ranking(query, vocabulary, zipf)
    return find_best(ranking, count, float("inf"), threads=threads, watch=watch).table


def best_of_shards(
    query: Query,
    vocabulary: pl.Series,
    zipf: pl.DataFrame,
    count: int,
    *,
    shards: Iterable[Path | str],
    found: int,
) -> pl.DataFrame:
    """The best `count` of the `found` grids that a sharded search gave."""
    if found > FEW:
        return search_for_best(query, vocabulary, zipf, count)
    ranking = Ranking(query, vocabulary, zipf)
    return ranking.best_of(map(ranking.numbered, read_tables(shards)), count)
