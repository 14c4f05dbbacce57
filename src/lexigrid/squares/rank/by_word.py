"""The best grid for each word, from one pass over the grids.

A word's grids are ranked as in top.py, but by their other words, just as if it were required.
A grid whose other words include a hidden one comes after all that do not.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.compiled.kernels import kernel, section
from lexigrid.squares.query.grids import Grids, spell_rows
from lexigrid.squares.rank.top import (
    GRADE_SHIFT,
    LEAST_SHIFT,
    NO_TWINS,
    TOP_GRADE,
    GridRanking,
    Ints,
)

NONE_HIDDEN = NO_TWINS << 1


class Champions:
    """The best grid so far for each word."""

    def __init__(self, ranking: GridRanking) -> None:
        self._ranking = ranking
        self._hidden = ranking.hidden.astype(np.uint8)
        self._merits = np.full(len(ranking.vocabulary), -1)
        self._grids = np.zeros((len(ranking.vocabulary), len(ranking.query.entries)), np.uint32)

    def consider(self, grids: Grids) -> Grids:
        """Returns the same grids, for whatever else is to be done with them."""
        facts = self._ranking.points, self._ranking.family, self._hidden
        if grids.size:  # Loading a kernel would be most of the job, for a size with no grid.
            _consider(np.require(grids, requirements=["C", "W"]), *facts, self._merits, self._grids)
        return grids

    def table(self, tallies: pl.DataFrame) -> pl.DataFrame:
        """word, grids, best and family_safe, for every word. `tallies` has word and grids."""
        ranking, met = self._ranking, np.flatnonzero(self._merits >= 0)
        grids = self._grids[met].T
        best = spell_rows(ranking.query, grids, ranking.vocabulary).select(
            word=ranking.vocabulary.gather(met),
            best=pl.concat_str(pl.all(), separator="/"),
            family_safe=pl.Series(ranking.hidden[grids].sum(axis=0) == 0),
        )
        return (
            ranking.vocabulary.sort()
            .to_frame("word")
            .join(tallies.select("word", "grids"), on="word", how="left", maintain_order="left")
            .with_columns(pl.col("grids").fill_null(0))
            .join(best, on="word", how="left", maintain_order="left")
        )


@kernel
def _consider(
    grids: Grids, points: Ints, family: Ints, hidden: NDArray[np.uint8], merits: Ints, best: Grids
) -> None:
    """`merits` and `best` are [word] and [word, entry]. A tie goes to the grid that sorts first."""
    entries, count = grids.shape
    for grid in range(count):
        least, next_least, total, hidden_words = TOP_GRADE, TOP_GRADE, 0, 0
        for entry in range(entries):
            word = grids[entry, grid]
            grade = points[word] >> GRADE_SHIFT
            least, next_least = min(least, grade), min(next_least, max(least, grade))
            total += points[word]
            hidden_words += hidden[word]
        for entry in range(entries):
            word = grids[entry, grid]
            others_least = next_least if points[word] >> GRADE_SHIFT == least else least
            merit = NO_TWINS + (others_least << LEAST_SHIFT) + total
            merit += NONE_HIDDEN * (hidden_words == hidden[word])
            if merit >= merits[word]:  # Seldom, so only now look for twins.
                merit -= NO_TWINS * _has_twins(grids, grid, family)
                tied = merit == merits[word]
                if merit > merits[word] or (tied and _sorts_before(grids, grid, best, word)):
                    merits[word] = merit
                    for other in range(entries):
                        best[word, other] = grids[other, grid]


@section
def _has_twins(grids: Grids, grid: int, family: Ints) -> bool:
    for entry in range(len(grids)):
        word = grids[entry, grid]
        for earlier in range(entry):
            other = grids[earlier, grid]
            if word != other and family[word] == family[other]:
                return True
    return False


@section
def _sorts_before(grids: Grids, grid: int, best: Grids, word: int) -> bool:
    for entry in range(len(grids)):
        if grids[entry, grid] != best[word, entry]:
            return bool(grids[entry, grid] < best[word, entry])
    return False
