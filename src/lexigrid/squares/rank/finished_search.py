"""Rank a finished search: its best grids, and the best for each word, in one pass."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import numpy as np
import polars as pl

from lexigrid.squares.query.grid_search import StepsOf
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.rank.best import find_best
from lexigrid.squares.rank.by_word import Champions
from lexigrid.squares.rank.top import GridRanking

MOST_WORK = 120e9
"""About two minutes, for finding again the grids that were not stored."""
GRID_COST = 10
"""The work of considering one word of one grid."""


class SecondSearch:
    """Finds again the grids that were not stored. It may give up, unless it is `needed_whole`."""

    def __init__(self, steps_of: StepsOf, *, needed_whole: bool) -> None:
        self.steps_of, self._needed_whole = steps_of, needed_whole
        self.gave_up = False

    def grids(self, vocabulary: pl.Series) -> Iterator[Grids]:
        work = 0
        with closing(self.steps_of(vocabulary)) as steps:
            for step in steps:
                yield step.grids
                work += step.work + GRID_COST * step.grids.size
                if work > MOST_WORK and not self._needed_whole:
                    self.gave_up = True
                    return


def rank_finished(
    ranking: GridRanking,
    grids: Iterable[Grids],
    again: SecondSearch,
    tallies: Iterable[pl.DataFrame],
    count: int,
    effort: float,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The best `count` of `grids`, and the table of words. Both say whether they are `proved`.

    If the grids come from `again` and it gives up, a word's best is the best of the grids seen,
    among which is the example from its tally.
    """
    champions = Champions(ranking)
    totals = pl.DataFrame(schema={"word": pl.String, "grids": pl.Int64})
    for tally in tallies:
        totals = pl.concat([totals, tally.select("word", "grids")]).group_by("word").sum()
        examples = tally["example"].list.to_array(len(ranking.query.entries)).to_numpy()
        champions.consider(examples.T.astype(np.uint32))

    best, proved = ranking.best_of(map(champions.consider, grids), count), True
    if again.gave_up:
        best, proved = find_best(ranking, again.steps_of, count, effort)
        champions.consider(ranking.numbered(best))
    by_word = champions.table(totals).with_columns(proved=not again.gave_up)
    return best.with_columns(proved=proved), by_word
