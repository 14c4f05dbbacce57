"""The words that a batch has left, and the best fill of one grid from them."""

import math
import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexigrid.squares.fill.search import FillSearch
from lexigrid.squares.fill.shuffle import within
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import Cell, Entry, Template, words_in
from lexigrid.squares.query.vocabulary import vocabulary_for

LEANING = 1.8
"""Each point of appeal makes a word e to this as likely a try."""
FILLS_COMPARED, REFILLS_COMPARED = 150, 25
MOST_ENTRIES_COMPARED = 14
"""A small puzzle is the best of many fills. A large one is improved a corner at a time."""
MOST_REPEATS = 12
"""After so many fills that are not new, few others are left."""
REFILL_EFFORT = 0.02
MOST_REPAIRS = 30
SHARED_START, LOOKS_ALIKE = 4, 0.2
"""Two answers that start alike, as YOGA and YOGI do, are as dull as one very poor word."""

word = pl.col("word")


class Fills(NamedTuple):
    grids: list[Template]
    """The best first."""
    trouble: Mapping[Entry, float]
    """The entries that ran out of words, with 1 for that which did so most often."""


class WordPool:
    def __init__(
        self, words: pl.DataFrame, misfits: Callable[[Sequence[str]], Collection[str]]
    ) -> None:
        """`words` has word, appeal and family, and `usable`, which is false for a theme word.

        `misfits` gives those of a grid's answers that cannot stay in it, as for want of a clue.
        """
        self._families = dict(words.select("word", "family").iter_rows())
        self.words, self._misfits = words.filter("usable"), misfits
        self._dullness = {
            one: math.exp(-appeal) for one, appeal in self.words["word", "appeal"].iter_rows()
        }

    def use_up(self, words: Iterable[str]) -> None:
        """Take out these words, and every other form of them."""
        taken = [self._families[one] for one in words if one in self._families]
        self.words = self.words.filter(~pl.col("family").is_in(taken))

    def keep_out(self, words: Collection[str]) -> None:
        self.words = self.words.filter(~word.is_in(list(words)))

    def fills(
        self, query: Query, chance: random.Random, effort: float, barred: Collection[str] = ()
    ) -> Fills:
        """Some fills from random starts. `effort` is about seconds, but counted and not timed."""
        vocabulary = vocabulary_for(query, self.words.filter(~word.is_in(list(barred)))["word"])
        table = vocabulary.to_frame("word").join(
            self.words, on="word", how="left", maintain_order="left"
        )
        # The user's own words are not in the pool. Each gets a family to itself.
        families = table["family"].fill_null(pl.int_range(len(table), eager=True) + (1 << 40))
        weights = np.exp(LEANING * table["appeal"].fill_null(0).to_numpy())
        search = FillSearch(
            query, vocabulary, weights, families.rank("dense").cast(pl.Int64).to_numpy()
        )
        steps = within(search.random_starts(chance.getrandbits(32)), effort)
        most = FILLS_COMPARED if len(query.entries) <= MOST_ENTRIES_COMPARED else REFILLS_COMPARED
        found: set[tuple[int, ...]] = set()
        for count, step in enumerate(step for step in steps if step.grids.size):
            found.add(tuple(step.grids[:, 0].tolist()))
            if len(found) >= most or count - len(found) >= MOST_REPEATS:
                break
        spellings = vocabulary.to_list()
        grids = [_spelled(query, (spellings[number] for number in one)) for one in found]
        failures = search.failures - 1
        trouble = {
            entry: float(count / failures.max())
            for entry, count in zip(query.entries, failures, strict=True)
            if count
        }
        return Fills(sorted(grids, key=lambda grid: (self.dullness(grid), grid)), trouble)

    def dullness(self, grid: Template) -> float:
        """One poor word counts for more than several middling ones."""
        answers = words_in(grid)
        starts = [one[:-1][:SHARED_START] for one in answers if len(one) >= SHARED_START]
        alike = len(starts) - len(set(starts))
        return math.fsum(self._dullness.get(one, 0) for one in answers) + LOOKS_ALIKE * alike

    def finished(
        self, grids: Sequence[Template], query: Query, chance: random.Random
    ) -> Template | None:
        """The best of some fills of a query, improved if it is large, and with every clue."""
        if len(query.entries) <= MOST_ENTRIES_COMPARED:
            return next((grid for grid in grids if not self.misfits(grid, query)), None)
        return (
            self._repaired(self._polished(grids[0], query, chance), query, chance)
            if grids
            else None
        )

    def misfits(self, grid: Template, query: Query) -> list[str]:
        """The answers that cannot stay. The user's own always can."""
        return [one for one in self._misfits(words_in(grid)) if one not in query.chosen_words]

    def _polished(self, grid: Template, query: Query, chance: random.Random) -> Template:
        """Fill the part around each of the dullest words again, and keep what is better."""
        tried: set[Entry] = set()
        for _ in range(len(query.entries) // 2):
            untried = (entry for entry in query.entries if entry not in tried)
            worst = max(untried, key=lambda entry: self._dullness.get(entry.read(grid), 0))
            tried.add(worst)
            others = self._refills(grid, worst, 2, query, chance, [worst.read(grid)])
            grid = min([grid, *others[:1]], key=self.dullness)
        return grid

    def _repaired(self, grid: Template, query: Query, chance: random.Random) -> Template | None:
        """Fill again around each word that cannot stay, since a new grid would have one too."""
        barred: set[str] = set()
        for _ in range(MOST_REPAIRS):
            if not (misfits := self.misfits(grid, query)):
                return grid
            barred.add(misfits[0])
            entry = query.entries[words_in(grid).index(misfits[0])]
            wider = (
                self._refills(grid, entry, reach, query, chance, barred) for reach in (2, 3, 9)
            )
            if not (others := next(filter(None, wider), None)):
                return None
            grid = others[0]
        return None

    def _refills(
        self,
        grid: Template,
        entry: Entry,
        reach: int,
        query: Query,
        chance: random.Random,
        barred: Collection[str],
    ) -> list[Template]:
        """Fills of an entry, those that cross it, those that cross them, and so on to `reach`."""
        loose = set(entry.cells)
        for _ in range(reach):
            loose = {
                c for one in query.entries if not loose.isdisjoint(one.cells) for c in one.cells
            }
        own = (one for one in query.entries if one.read(grid) in query.chosen_words)
        loose -= {cell for one in own for cell in one.cells}
        part = Query(query.shape, "double", _freed(grid, query.template, loose))
        if entry.read(part.template) == entry.read(grid):
            return []
        return self.fills(part, chance, REFILL_EFFORT * (reach - 1), barred).grids


def _spelled(query: Query, words: Iterable[str]) -> Template:
    rows = [list(row) for row in query.template]
    for entry, answer in zip(query.entries, words, strict=True):
        for (row, column), letter in zip(entry.cells, answer, strict=True):
            rows[row][column] = letter
    return tuple(map("".join, rows))


def _freed(grid: Template, template: Template, cells: Collection[Cell]) -> Template:
    """The grid, with these cells as they are in the template."""
    return tuple(
        "".join((template if (r, c) in cells else grid)[r][c] for c in range(len(row)))
        for r, row in enumerate(grid)
    )
