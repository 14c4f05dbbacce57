"""Keep the most promising missing words met so far, each with its count and its best grid."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from lexigrid.squares.near.gaps import Completions, Gap
from lexigrid.squares.query.grids import Duplicates, Grids, spell_rows, without
from lexigrid.squares.rank.top import LEAST_SHIFT, NO_TWINS, GridRanking

NO_GRID = -1


@dataclass
class _NearMiss:
    promise: float
    grids: int = 0
    merit: int = NO_GRID
    """Of `best`, by its other words. A grid that holds a hidden word is counted but never shown."""
    best: list[int] = field(default_factory=list)
    gap: list[int] = field(default_factory=list)
    """The entries of `best` that hold the missing word."""


class Shortlist:
    """A word that ends on the list was never below the bar, so its count is complete."""

    def __init__(self, ranking: GridRanking, count: int) -> None:
        self._ranking, self._count = ranking, count
        self._grades = np.where(ranking.hidden, NO_GRID, ranking.grade).astype(np.int16)
        self._held: dict[str, _NearMiss] = {}
        self._bar, self._unsorted = -np.inf, 0

    def bar(self) -> float:
        """The promise that a word needs if it is to make the list."""
        return self._bar

    def add(self, gap: Gap, found: Completions) -> None:
        grids = self._those_that_count(gap, found)
        missing = grids[gap.entry] - len(self._ranking.vocabulary)
        counts = np.bincount(missing, minlength=len(found.missing))
        met = np.flatnonzero(counts)
        held, merits = {}, np.zeros(len(counts), np.int64)
        for number, word in zip(met.tolist(), found.missing.gather(met), strict=True):
            held[number] = miss = self._held.setdefault(word, _NearMiss(found.promise[number]))
            miss.grids += int(counts[number])
            merits[number] = miss.merit

        others = np.delete(grids, gap.entries, axis=0)
        least = self._grades.take(others).min(axis=0).astype(np.int64)
        could_win = (least != NO_GRID) & (NO_TWINS + (least + 1 << LEAST_SHIFT) > merits[missing])
        grids, missing = grids[:, could_win], missing[could_win]
        merit = self._ranking.merit(others[:, could_win])
        order = np.lexsort([-merit, missing])
        for place in order[np.unique(missing[order], return_index=True)[1]]:
            miss = held[missing[place]]
            if merit[place] > miss.merit:
                self._unsorted += miss.merit == NO_GRID
                miss.merit, miss.best = int(merit[place]), grids[:, place].tolist()
                miss.gap = gap.entries
        if self._unsorted > self._count // 2:
            self._raise_the_bar()

    def best(self) -> list[tuple[str, _NearMiss]]:
        shown = [(word, miss) for word, miss in self._held.items() if miss.merit != NO_GRID]
        return sorted(shown, key=lambda pair: (-pair[1].promise, pair[0]))[: self._count]

    def table(self) -> pl.DataFrame:
        """missing, grids, row_1…, missing_row and missing_column, best first."""
        query, vocabulary, best = self._ranking.query, self._ranking.vocabulary, self.best()
        grids = np.zeros((len(query.entries), len(best)), np.uint32)
        facts = []
        for number, (word, miss) in enumerate(best):
            grids[:, number] = miss.best
            grids[miss.gap, number] = len(vocabulary) + number
            row = next((at + 1 for at in miss.gap if at < query.across), None)
            column = next((at + 1 - query.across for at in miss.gap if at >= query.across), None)
            facts.append((word, miss.grids, row, column))
        names = {"missing": str, "grids": int, "missing_row": int, "missing_column": int}
        table = pl.DataFrame(facts, names, orient="row")
        rows = spell_rows(query, grids, pl.concat([vocabulary, table["missing"]]))
        return table.select("missing", "grids", *rows, "missing_row", "missing_column")

    def _raise_the_bar(self) -> None:
        self._unsorted = 0
        if len(best := self.best()) == self._count:
            self._bar = best[-1][1].promise
            held = self._held.items()
            self._held = {word: miss for word, miss in held if miss.promise >= self._bar}

    def _those_that_count(self, gap: Gap, found: Completions) -> Grids:
        """Drop what the mode forbids, and the grids that another gap's search gives too."""
        query, grids = self._ranking.query, found.grids
        if query.mode == "double":
            distinct = np.ones(grids.shape[1], bool)
            for entry in range(1, len(grids)):
                distinct &= (grids[:entry] != grids[entry]).all(axis=0)
            grids = grids.compress(distinct, axis=1)
        has_transposes = query.merges_transposes and gap.entry >= query.across
        if not (has_transposes or query.words):
            return grids
        duplicates = Duplicates(query, pl.concat([self._ranking.vocabulary, found.missing]))
        if has_transposes:
            return without(grids, np.concatenate(duplicates.found_both_ways(grids)))
        return duplicates.first_placed(grids, gap.placement.places)
