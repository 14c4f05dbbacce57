"""Count the grids that hold each word, as a search finds them."""

import numpy as np
import polars as pl

from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query


class Tally:
    """It knows nothing of frequencies or filters, so changing them repeats no search."""

    def __init__(self, query: Query, vocabulary: pl.Series) -> None:
        self._query, self._vocabulary = query, vocabulary
        self._grids = np.zeros(len(vocabulary), np.int64)
        self._examples = np.zeros((len(vocabulary), len(query.entries)), np.uint32)

    def add(self, grids: Grids) -> None:
        if not grids.size:
            return
        query = self._query
        lines = grids[: query.across] if query.mode == "symmetric" else grids
        for entry, words in enumerate(lines):
            if query.mode != "double":  # A grid counts once, however often it holds a word.
                first_use = (lines[:entry] != words).all(axis=0)
                counts = np.bincount(words[first_use], minlength=len(self._grids))
            else:
                counts = np.bincount(words, minlength=len(self._grids))
            new = (counts > 0) & (self._grids == 0)
            if new.any():
                holders = np.flatnonzero(new[words])
                met, first = np.unique(words[holders], return_index=True)
                self._examples[met] = grids[:, holders[first]].T
            self._grids += counts

    def table(self) -> pl.DataFrame:
        """For each word that was met: word, grids, and example, the word numbers of one grid."""
        met = np.flatnonzero(self._grids)
        return pl.DataFrame(
            {
                "word": self._vocabulary.gather(met),
                "grids": self._grids[met],
                "example": pl.Series(self._examples[met]).cast(pl.List(pl.UInt32)),
            }
        )
