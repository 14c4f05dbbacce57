"""Turn a grid into a puzzle: blank as many cells as leave it the only solution."""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import (
    BLOCK,
    FREE,
    Cell,
    Entry,
    blocks_of,
    entries_of,
    words_in,
)

Choices = dict[int, int]
"""For each unfilled entry, by number, the words that it can still be: a bit for each word."""

FEWEST_GIVEN = 0.4
"""The share of letters that a puzzle shows at least, so that a person can solve it."""
MOST_TRIES = 2000
"""If so many words do not settle whether a blank is safe, its letter stays."""


class _Undecided(Exception):
    pass


class ClueMaker:
    """Chooses the letters to give. A solution is any filling whose entries are all in `words`."""

    def __init__(self, words: pl.DataFrame, shape: Shape) -> None:
        longest = max(shape.rows, shape.columns)
        self._words = {n: words.filter(length=n)["word"] for n in range(2, longest + 1)}
        self._with_letter: dict[tuple[int, int, str], int] = {}
        self._entries: tuple[Entry, ...] = ()
        self._spots: dict[Cell, list[tuple[int, int]]] = {}
        """For each cell of the grid in hand, its entries and its position in each."""
        self._tries = 0

    def puzzle(self, grid: Sequence[str], given: float = FEWEST_GIVEN) -> str | None:
        """The rows joined by `/`, with FREE for a blank; None if no cell can be blank.

        At least the share `given` of the letters stay, and so do words that are not in `words`.
        """
        self._entries, self._spots = entries_of(blocks_of(grid)), {}
        for number, entry in enumerate(self._entries):
            for position, cell in enumerate(entry.cells):
                self._spots.setdefault(cell, []).append((number, position))
        known = [word in self._words[len(word)] for word in words_in(grid)]
        shown = {(row, column): grid[row][column] for row, column in sorted(self._spots)}
        cells = random.Random("".join(grid)).sample(list(shown), len(shown))
        for cell in cells:
            solvable = all(known[entry] for entry, _ in self._spots[cell])
            if solvable and len(shown) > math.ceil(given * len(cells)):
                letter = shown.pop(cell)
                if self._could_differ(shown, cell, letter):
                    shown[cell] = letter
        if len(shown) == len(cells):
            return None
        return "/".join(
            "".join(
                shown.get((r, c), BLOCK if mark == BLOCK else FREE) for c, mark in enumerate(row)
            )
            for r, row in enumerate(grid)
        )

    def _could_differ(self, shown: dict[Cell, str], blank: Cell, letter: str) -> bool:
        """The grid was the only solution with `letter` in `blank`, so any other differs there."""
        choices = {
            number: (1 << len(self._words[entry.length])) - 1
            for number, entry in enumerate(self._entries)
            if not shown.keys() >= set(entry.cells)
        }
        for cell, given in shown.items():
            self._write(choices, cell, given)
        for entry, position in self._spots[blank]:
            choices[entry] &= ~self._having(entry, position, letter)
        self._tries = 0
        try:
            return self._solvable(choices)
        except _Undecided:
            return True

    def _solvable(self, choices: Choices) -> bool:
        """Fill the entry with the fewest choices, and narrow the entries that cross it."""
        if not choices:
            return True
        number = min(choices, key=lambda number: choices[number].bit_count())
        entry = self._entries[number]
        for word in self._members(choices[number], entry.length):
            self._tries += 1
            if self._tries > MOST_TRIES:
                raise _Undecided
            rest = {other: words for other, words in choices.items() if other != number}
            for cell, letter in zip(entry.cells, word, strict=True):
                self._write(rest, cell, letter)
            if all(rest.values()) and self._solvable(rest):
                return True
        return False

    def _write(self, choices: Choices, cell: Cell, letter: str) -> None:
        for entry, position in self._spots[cell]:
            if entry in choices:
                choices[entry] &= self._having(entry, position, letter)

    def _members(self, words: int, length: int) -> Iterator[str]:
        while words:
            last = words.bit_length() - 1
            yield self._words[length][last]
            words ^= 1 << last

    def _having(self, entry: int, position: int, letter: str) -> int:
        """The words that could go in an entry with this letter at this position."""
        length = self._entries[entry].length
        key = length, position, letter
        if key not in self._with_letter:
            flags = (self._words[length].str.slice(position, 1) == letter).to_numpy()
            packed = np.packbits(flags, bitorder="little").tobytes()
            self._with_letter[key] = int.from_bytes(packed, "little")
        return self._with_letter[key]


def with_puzzles(best: pl.DataFrame, words: pl.DataFrame, shape: Shape) -> pl.DataFrame:
    """The best grids, each with a `puzzle` that only it solves in the whole dictionary."""
    maker = ClueMaker(words, shape)
    puzzles = [maker.puzzle(grid) for grid in best.select("^row_.*$").rows()]
    return best.with_columns(puzzle=pl.Series(puzzles, dtype=pl.String))
