"""Rank a finished search: its best grids, and the best for each word, in one pass."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl

from lexigrid.squares.query.grids import Grids
from lexigrid.squares.rank.best import find_best
from lexigrid.squares.rank.by_word import Champions
from lexigrid.squares.rank.top import Ranking
from lexigrid.squares.shards.stored import read_grids
from lexigrid.squares.shards.whole_search import find_steps

MOST_WORK = 120e9
"""About two minutes, for finding again the grids that were not stored."""
GRID_COST = 10
"""The work of considering one word of one grid."""


def rank_shards(
    ranking: Ranking,
    shards: Sequence[Path] | None,
    tallies: Iterable[pl.DataFrame],
    count: int,
    effort: float,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The best `count` grids, and the table of words. Both say whether they are `proved`.

    `shards` is None if they do not hold every grid. If a new search then takes too long, a word's
    best is the best of the grids seen, among which is the example from its tally.
    """
    champions = Champions(ranking)
    totals = pl.DataFrame(schema={"word": pl.String, "grids": pl.Int64})
    for tally in tallies:
        totals = pl.concat([totals, tally.select("word", "grids")]).group_by("word").sum()
        examples = tally["example"].list.to_array(len(ranking.query.entries)).to_numpy()
        champions.consider(examples.T.astype(np.uint32))

    complete = True

    def search_again() -> Iterator[Grids]:
        nonlocal complete
        work = 0
        with closing(find_steps(ranking.query, ranking.vocabulary)) as steps:
            for step in steps:
                yield step.grids
                work += step.work + GRID_COST * step.grids.size
                if work > MOST_WORK:
                    complete = False
                    return

    grids = (
        search_again() if shards is None else read_grids(ranking.query, ranking.vocabulary, shards)
    )
    best, proved = ranking.best_of(map(champions.consider, grids), count), True
    if not complete:
        best, proved = find_best(ranking, count, effort)
        champions.consider(ranking.numbered(best))
    return best.with_columns(proved=proved), champions.table(totals).with_columns(proved=complete)
