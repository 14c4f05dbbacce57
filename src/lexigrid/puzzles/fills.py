"""Fill the grids of a batch, one after another, so that no word is used twice."""

import random
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import polars as pl

from lexigrid.puzzles.disjoint_squares import SCARCE_CELLS, packed_squares
from lexigrid.squares.query.query import Query, Shape
from lexigrid.squares.query.templates import Cell, Template, words_in
from lexigrid.squares.tasks import good_fills

FILLS_COMPARED, MOST_ENTRIES_COMPARED = 3, 14
"""A small puzzle is the best of a few fills. A large one is the first that is found."""
WIDENINGS, MENDING_SHARE = 3, 0.05
"""How often the part to fill again may grow by its crossing entries, and the effort on each try."""
PATTERNS_TRIED = 8
"""A grid is given up after so many patterns have failed."""
EFFORT_A_CELL = 0.02
"""About the seconds to spend on one pattern, for each of its cells."""


@dataclass
class Filling:
    shape: Shape
    patterns: Sequence[Template]
    words: pl.DataFrame
    """word, merit and stem of the words that may still be used."""
    accepts: Callable[[str], bool]
    """A last test of a word, which is too slow to put to all of them beforehand."""
    seed: int
    effort: float
    _spent: set[Template] = field(default_factory=set)
    """Patterns that could not be filled. Words only get fewer, so they are not tried again."""

    def grids(
        self, count: int, theme: Sequence[str], kept: Mapping[int, Template]
    ) -> list[Template]:
        """Up to `count` grids. `kept` has those that are fixed already, by number from 1."""
        taken = {word for grid in kept.values() for word in words_in(grid)}
        self._remove([*taken, *theme])
        free = [number for number in range(1, count + 1) if number not in kept]
        turns = _spread([word for word in theme if word not in taken], free)
        grids = dict(kept)
        # Theme words go first, while every word is still to be had. One that cannot share its
        # grid moves on to a puzzle that has no theme word yet.
        waiting, spare = deque(turns.items()), deque(n for n in free if n not in turns)
        while waiting:
            number, wanted = waiting.popleft()
            while wanted and not (grid := self._grid(number, wanted)):
                dropped = wanted.pop()
                if wanted and spare:
                    waiting.append((spare.popleft(), [dropped]))
            if wanted and grid:
                grids[number] = grid
                self._remove(words_in(grid))
        plain = [number for number in free if number not in grids]
        grids.update(zip(plain, self._plain_grids(plain), strict=False))
        return [grids[number] for number in sorted(grids)]

    def _plain_grids(self, numbers: Sequence[int]) -> Iterator[Template]:
        query = Query(self.shape, "double", self.patterns[0])
        scarce = not query.has_blocks and self.shape.rows * self.shape.columns in SCARCE_CELLS
        if numbers and scarce and not query.chosen_words and self._has_words_for(query):
            packed = packed_squares(query, self.words, self.accepts, len(numbers), self.seed)
            if packed is not None:
                yield from packed
                return
        for number in numbers:
            if not (grid := self._grid(number, [])):
                return
            self._remove(words_in(grid))
            yield grid

    def _grid(self, number: int, required: Sequence[str]) -> Template | None:
        turn = (number - 1) % len(self.patterns)
        patterns = [
            p for p in [*self.patterns[turn:], *self.patterns[:turn]] if p not in self._spent
        ]
        queries = (Query.parse(str(self.shape), "double", "/".join(p), required) for p in patterns)
        for query in islice((q for q in queries if next(q.each_placement(), None)), PATTERNS_TRIED):
            if grid := self._fill(query, random.Random(f"{self.seed} {number}")):
                return grid
            if not required:
                self._spent.add(query.template)
        return None

    def _fill(self, query: Query, chance: random.Random) -> Template | None:
        """The best of a few fills whose words all pass the last test."""
        compared = FILLS_COMPARED if len(query.entries) <= MOST_ENTRIES_COMPARED else 1
        while fills := list(islice(self._fills(query, chance), compared)):
            if mended := [grid for fill in fills if (grid := self._mended(fill, query, chance))]:
                return max(mended, key=self._merit)
        return None

    def _fills(self, query: Query, chance: random.Random, share: float = 1) -> Iterator[Template]:
        if self._has_words_for(query):
            effort = share * self.effort * EFFORT_A_CELL * self.shape.rows * self.shape.columns
            yield from good_fills(query, self.words, seed=chance.getrandbits(32), effort=effort)

    def _mended(self, grid: Template, query: Query, chance: random.Random) -> Template | None:
        """Drop a word that fails the last test, and fill its part of the grid again, until none do.

        A large grid nearly always has such a word, so starting afresh would never end.
        """
        own = [one for one in query.entries if one.read(grid) in query.chosen_words]
        fixed = {cell for one in own for cell in one.cells}
        while refused := [
            one for one in query.entries if one not in own and not self.accepts(one.read(grid))
        ]:
            self._remove([one.read(grid) for one in refused])
            if (loose := set(refused[0].cells)) <= fixed:
                return None
            for _ in range(WIDENINGS):
                loose = {c for one in query.entries if loose & {*one.cells} for c in one.cells}
                rows = _freed(grid, query.template, loose - fixed)
                part = Query(self.shape, "double", rows)
                if again := next(self._fills(part, chance, MENDING_SHARE), None):
                    grid = again
                    break
            else:
                return None
        return grid

    def _has_words_for(self, query: Query) -> bool:
        """A quick test that spares a tiny dictionary the search."""
        needed = Counter(entry.length for entry in query.entries)
        needed.subtract(map(len, query.chosen_words))
        lengths = self.words["word"].str.len_chars()
        return all((lengths == length).sum() >= count for length, count in needed.items())

    def _merit(self, grid: Template) -> float:
        """The weakest word counts as much as the average one."""
        merits = self.words.filter(pl.col("word").is_in(words_in(grid)))["merit"].to_list() or [0]
        return float(min(merits) + sum(merits) / len(merits))

    def _remove(self, words: Collection[str]) -> None:
        self.words = self.words.filter(~pl.col("word").is_in(list(words)))


def _freed(grid: Template, template: Template, cells: Collection[Cell]) -> Template:
    """The grid, with these cells as they are in the template."""
    return tuple(
        "".join((template if (r, c) in cells else grid)[r][c] for c in range(len(row)))
        for r, row in enumerate(grid)
    )


def _spread(words: Sequence[str], numbers: Sequence[int]) -> dict[int, list[str]]:
    """The words for each puzzle, at even distances: 2 words over 6 go to the first and fourth."""
    turns: dict[int, list[str]] = {}
    for place, word in enumerate(words if numbers else []):
        turns.setdefault(numbers[place * len(numbers) // len(words)], []).append(word)
    return turns
