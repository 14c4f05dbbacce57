"""Count the grids that are left at each floor of familiarity, without a search for each floor.

A word's *floor* is the highest of FLOORS that it reaches, and a grid's is the lowest of its words'.
The grids that `min_zipf: 3` finds are just those whose floor is 3 or more.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import kernel
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query

Integers = NDArray[np.int64]

FLOORS = np.arange(61) / 10
TOP = len(FLOORS) - 1


class FloorCounts:
    def __init__(self, query: Query, vocabulary: pl.Series, zipf: pl.DataFrame) -> None:
        """`zipf` has word and zipf. The user's own words pass every floor."""
        known = vocabulary.to_frame("word").join(zipf, on="word", how="left", maintain_order="left")
        reached = FLOORS.searchsorted(known["zipf"].fill_null(0).to_numpy(), "right") - 1
        chosen = vocabulary.is_in(query.chosen_words).to_numpy()
        self._floors = np.where(chosen, TOP, reached)
        self._reached = (2 << self._floors) - 1
        """[word]: a bit for each floor that it reaches."""
        self._lines = query.across if query.mode == "symmetric" else len(query.entries)
        self.grids = np.zeros(len(FLOORS), np.int64)
        """[floor]: the grids so far that have it."""

    def add(self, grids: Grids) -> Grids:
        """Returns the same grids, for whatever else is to be done with them."""
        grids = np.require(grids, requirements=["C", "W"])
        _count(grids[: self._lines], self._reached, self.grids)
        return grids

    def table(self, min_zipf: float | None) -> pl.DataFrame:
        """by_vocabulary.parquet. A search says nothing of the floors below its own `min_zipf`."""
        words = np.bincount(self._floors, minlength=len(FLOORS))
        table = pl.DataFrame({"min_zipf": FLOORS, "words": words, "grids": self.grids})
        at_or_above = pl.col("words", "grids").cum_sum(reverse=True)
        return table.with_columns(at_or_above).filter(pl.col("min_zipf") >= (min_zipf or 0))


@kernel
def _count(grids: Grids, reached: Integers, counts: Integers) -> None:
    """AND the sets of floors that each grid's words reach. Unlike `min`, that has no branch."""
    entries, size = grids.shape
    for grid in range(size):
        shared = -1
        for entry in range(entries):
            shared &= get(reached, get(grids, entry * size + grid))
        floor = popcount(shared) - 1
        put(counts, floor, get(counts, floor) + 1)
