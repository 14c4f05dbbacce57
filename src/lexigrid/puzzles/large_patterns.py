"""Design the pattern of a large crossword around its theme, and move its blocks until it fills.

Blocks are moved by simulated annealing. A pattern is scored by:

- the fills to expect. Each entry multiplies their number by the words that fit it, and each free
  cell divides it by the odds against two letters agreeing;
- its wide open areas, since one hard corner stops a fill however easy the rest is;
- its blocks and shortest entries, which make a dull puzzle.

That score is only a guess, but the filler takes milliseconds to refute most patterns, and says
which entries ran out of words. Those entries then cost more, and the blocks near them are moved
again. So the hard corners are mended one by one, and the rest of the grid stays as it was.
"""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np
import polars as pl

from lexigrid.puzzles.patterns import (
    AGREEMENT,
    SHORTEST_ENTRY,
    count_blocks,
    is_connected,
    open_cells,
    without_short_runs,
)
from lexigrid.puzzles.theme_layout import ThemeLayout
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Entry, Template, entries_of

FIRST_MOVES, LATER_MOVES = 150, 60
"""For each cell that may change."""
HOTTEST, REHEATED, COLDEST = 6.0, 4.0, 0.8
LARGEST_MOVE = 8
"""In cells. A larger one could not be undone."""
REACH = 2
"""How far from a troubled entry the blocks are moved."""
USUALLY_BLOCKED, EXCESS = 0.19, 1.0
"""Each block past this share of the cells costs so many prices more."""

# What each fault costs, on the scale of the logarithm of the number of fills.
SHORTEST, FEW_WORDS, BROKEN_RULE = 0.7, 8.0, 16.0
TROUBLE, CROSSES_TROUBLE = 6.0, 1.5
OPEN_AREAS = {(5, 5): 1.5, (4, 6): 1.0, (6, 4): 1.0, (3, 8): 1.5, (8, 3): 1.5}
"""By rows and columns."""


def most_entries(shape: Shape) -> int:
    """80 for a 15×15, and in proportion for other sizes."""
    return round(0.32 * shape.rows * shape.columns + 8)


class RunCosts:
    """How hard an entry is to fill from a list of words, given the letters that it has."""

    def __init__(self, words: pl.Series) -> None:
        self._spellings = {
            length: np.array(list(group)).view(np.uint32).reshape(-1, length).T
            for length, group in groupby(sorted(words, key=len), len)
        }
        self.of = cache(self._cost)

    def may_fill(self, shape: Shape) -> bool:
        """A quick test that spares a tiny or a lopsided list the search."""
        lengths = range(SHORTEST_ENTRY, min(max(shape.rows, shape.columns), 7) + 1)
        counts = [len(self._spellings[n].T) if n in self._spellings else 0 for n in lengths]
        return min(counts) > 0 and sum(counts) > 10 * most_entries(shape)

    def _cost(self, run: str) -> float | None:
        """None if no word fits."""
        if (letters := self._spellings.get(len(run))) is None:
            return None
        fits = np.ones(letters.shape[1], bool)
        for place, mark in enumerate(run):
            if mark != FREE:
                fits &= letters[place] == ord(mark)
        if not (words := int(fits.sum())):
            return None
        scarcity = FEW_WORDS / math.sqrt(words) - math.log(words)
        return scarcity + run.count(FREE) * AGREEMENT / 2 + SHORTEST * (len(run) == SHORTEST_ENTRY)


class PatternDesign:
    def __init__(
        self,
        layout: ThemeLayout,
        costs: RunCosts,
        blocks: int | None,
        price: float,
        chance: random.Random,
    ) -> None:
        """With `blocks` there are that many, and otherwise each has its `price`."""
        start, slots, self.loose = layout
        self._shape = Shape(len(start), len(start[0]))
        self._grid, self._costs = _BitGrid(start), costs
        self._blocks, self._chance = blocks, chance
        self._needed = sum({self._grid.bit(cell) for slot in slots for cell in slot.cells})
        self._extra: dict[Entry, float] = defaultdict(float)
        self._own = {slot for slot in slots if FREE not in slot.read(start)}
        self._opened = self._grid.whole
        self._cost, self.is_lawful = math.inf, False
        self._anneal(self._grid.places, FIRST_MOVES, HOTTEST, price)

    @property
    def template(self) -> Template:
        return tuple(self._grid.read(line, self._opened) for line in range(self._shape.rows))

    def cost(self, price: float) -> float:
        """What the pattern scores at this price of a block. The lower the better."""
        return self._cost + price * self._weight(count_blocks(self.template))

    def ease(self, trouble: Mapping[Entry, float], price: float) -> None:
        """Move the blocks near the entry with most trouble. It and its crossers now cost more."""
        entries = entries_of(self.template)
        worst = max(entries, key=lambda entry: trouble.get(entry, 0))
        cells = set(worst.cells)
        for entry in entries:
            crosses = not cells.isdisjoint(entry.cells)
            self._extra[entry] += TROUBLE * trouble.get(entry, 0) + CROSSES_TROUBLE * crosses
        self._anneal(self._grid.near(worst.cells, REACH), LATER_MOVES, REHEATED, price)

    def _weight(self, blocks: int) -> float:
        usual = USUALLY_BLOCKED * self._shape.rows * self._shape.columns
        return blocks + EXCESS * max(blocks - usual, 0)

    def _anneal(self, places: Sequence[int], moves_each: int, hottest: float, price: float) -> None:
        grid, shape, chance = self._grid, self._shape, self._chance
        line_costs = [
            (mask, cache(partial(self._line_cost, n))) for n, mask in enumerate(grid.lines)
        ]
        opened, cost, lowest = self._opened, math.inf, (True, math.inf)
        moves, wanted = moves_each * len(places), Counter(map(len, self.loose)).items()
        for move in range(moves):
            new = grid.moved(opened, chance.choice(places), chance) if move else opened
            if move and not 0 < (new ^ opened).bit_count() <= LARGEST_MOVE:
                continue
            if new & self._needed != self._needed:
                continue
            lines = [line_cost(new & mask) for mask, line_cost in line_costs]
            hardness, entries, unfillable, homes = map(sum, zip(*lines, strict=True))
            for length, count in wanted:
                unfillable += max(count - (homes >> 8 * length & 0xFF), 0)
            blocks = shape.rows * shape.columns - new.bit_count()
            if self._blocks is None:
                faults = unfillable + max(entries - most_entries(shape), 0) / 2
            else:
                faults = unfillable + abs(blocks - self._blocks) / 2
            heat = hottest * (COLDEST / hottest) ** (move / moves)
            allowed = cost + heat * chance.expovariate(1)
            new_cost = hardness + price * self._weight(blocks) + BROKEN_RULE * faults
            if new_cost < allowed:
                new_cost += _open_areas(new, shape.columns)
            if new_cost < allowed and is_connected(new, shape.columns):
                opened, cost = new, new_cost
                if (faults > 0, cost) < lowest:
                    self._opened, lowest = opened, (faults > 0, cost)
        self.is_lawful = not lowest[0]
        self._cost = lowest[1] - price * self._weight(count_blocks(self.template))

    def _line_cost(self, line: int, opened: int) -> tuple[float, int, int, int]:
        """The cost of a row or column, the number of its entries, and how many no word fits.

        Last is a byte for each length, which counts the entries that a loose word could take.
        """
        runs = list(re.finditer(f"[^{BLOCK}]+", self._grid.read(line, opened)))
        total, homes, faults = 0.0, 0, 0 if runs else len(self._grid.lines)
        column = line - self._shape.rows
        for run in runs:
            place = (True, line, run.start()) if column < 0 else (False, run.start(), column)
            if (entry := Entry(*place, len(run[0]))) not in self._own:
                cost = self._costs.of(run[0])
                total += (cost or 0) + self._extra.get(entry, 0)
                faults += cost is None
                homes += any(re.fullmatch(run[0], word) for word in self.loose) << 8 * entry.length
        return total, len(runs), faults, homes


class _BitGrid:
    """The patterns that add blocks to a template, each held as its `open_cells`."""

    def __init__(self, template: Template) -> None:
        rows, columns = range(len(template)), range(len(template[0]))
        self._marks, self._row = BLOCK.join(template), len(columns) + 1
        self._cells = [[(row, column) for column in columns] for row in rows]
        self._cells += [[(row, column) for row in rows] for column in columns]
        self.lines = [sum(map(self.bit, cells)) for cells in self._cells]
        """The rows and then the columns."""
        self.places = [place for place, mark in enumerate(self._marks) if mark == FREE]
        self.whole = without_short_runs(open_cells(template), len(columns))

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] * self._row + cell[1])

    def read(self, line: int, opened: int) -> str:
        places = (row * self._row + column for row, column in self._cells[line])
        return "".join(self._marks[place] if opened >> place & 1 else BLOCK for place in places)

    def near(self, cells: Sequence[Cell], reach: int) -> list[int]:
        (top, left), (bottom, right) = cells[0], cells[-1]
        return [
            place
            for place in self.places
            if top - reach <= place // self._row <= bottom + reach
            and left - reach <= place % self._row <= right + reach
        ]

    def moved(self, opened: int, place: int, chance: random.Random) -> int:
        """Add a block, or take away up to three in a line and perhaps add one beside them."""
        if opened >> place & 1:
            if chance.random() > 0.4:  # Most cells are open, and most new blocks are refused.
                return opened
            return without_short_runs(opened & ~self._pair(place), self._row - 1)
        steps = (1, -1, self._row, -self._row)
        step = chance.choice(steps)
        for count in range(chance.choice((1, 1, 2, 3))):
            opened |= self._pair(place + count * step)
        if chance.random() < 0.5:
            opened &= ~self._pair(place + chance.choice(steps))
        return without_short_runs(opened & self.whole, self._row - 1)

    def _pair(self, place: int) -> int:
        """A cell and the one opposite."""
        last = len(self._marks) - 1
        return 1 << place | 1 << (last - place) if 0 <= place <= last else 0


def _open_areas(opened: int, columns: int) -> float:
    """Shifting the open cells over themselves leaves a bit for each open area of a size."""
    cost = 0.0
    for (height, width), each in OPEN_AREAS.items():
        corners = opened
        for _ in range(width - 1):
            corners &= corners >> 1
        for _ in range(height - 1):
            corners &= corners >> (columns + 1)
        cost += each * corners.bit_count()
    return cost
