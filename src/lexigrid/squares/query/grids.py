"""Found grids, as the numbers of their words: spelling them out, and reading them back."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.lexicon.alphabet import Codes, alphabet_of, encode
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import BLOCK, FREE, Entry

Grids = NDArray[np.uint32]
"""[entry, grid]: the place in the vocabulary of each entry's word, in the order of
`Query.entries`. Without blocks, that is the rows and then the columns."""
Indexes = NDArray[np.intp]
"""Some of the grids in a batch."""
MOST_POSTPONED = 100_000
"""A template may force an unwanted word into every grid, and have too many grids to wait for."""


def row_names(rows: int) -> list[str]:
    return [f"row_{row}" for row in range(1, rows + 1)]


def fitting(vocabulary: pl.Series, pattern: str) -> pl.Series:
    """Which words fit an entry's letters and free cells."""
    return vocabulary.str.contains(f"^{pattern}$")


def spell_rows(query: Query, grids: Grids, vocabulary: pl.Series) -> pl.DataFrame:
    """row_1, row_2, … as strings, with `#` for a block."""
    words = [pl.lit(vocabulary.gather(numbers)) for numbers in grids]
    pieces = {
        (row, column): pl.lit(BLOCK)
        for row, marks in enumerate(query.template)
        for column, mark in enumerate(marks)
        if mark == BLOCK
    }
    # Down entries come first, so that only their letters which no across entry holds are left.
    for entry, word in reversed(list(zip(query.entries, words, strict=True))):
        if entry.across:
            for cell in entry.cells:
                pieces.pop(cell, None)
            pieces[entry.row, entry.column] = word
        else:
            pieces |= {cell: word.str.slice(at, 1) for at, cell in enumerate(entry.cells)}
    rows = {
        name: pl.concat_str(pieces[cell] for cell in sorted(pieces) if cell[0] == row)
        for row, name in enumerate(row_names(query.shape.rows))
    }
    return pl.DataFrame({"grid": np.zeros(grids.shape[1], bool)}).with_columns(**rows).drop("grid")


def number_rows(query: Query, rows: pl.DataFrame, vocabulary: pl.Series) -> Grids:
    """The opposite of `spell_rows`."""
    lines = [pl.col(name) for name in row_names(query.shape.rows)]

    def word(entry: Entry) -> pl.Expr:
        if entry.across:
            return lines[entry.row].str.slice(entry.column, entry.length)
        return pl.concat_str(lines[row].str.slice(column, 1) for row, column in entry.cells)

    known = pl.Enum(vocabulary)
    numbers = [rows.select(word(entry).cast(known).to_physical()) for entry in query.entries]
    return np.array([column.to_series().to_numpy() for column in numbers], np.uint32)


def without(grids: Grids, dropped: Indexes) -> Grids:
    return np.delete(grids, dropped, axis=1) if len(dropped) else grids


def regrouped(batches: Iterable[Grids], words: int) -> Iterator[Grids]:
    """The same grids, in batches of at least so many words, apart from the last."""
    held: list[Grids] = []
    size = 0
    for batch in batches:
        if batch.size:
            held.append(np.ascontiguousarray(batch))
            size += batch.size
        if size >= words:
            yield np.hstack(held)
            held, size = [], 0
    if held:
        yield np.hstack(held)


def postponing(batches: Iterable[Grids], unwanted: NDArray[np.bool_]) -> Iterator[Grids]:
    """The same grids, with those that hold an `unwanted` word last, or after MOST_POSTPONED."""
    held: list[Grids] = []
    count = 0
    for batch in batches:
        waits = unwanted[batch].any(axis=0)
        yield batch[:, ~waits]
        if waits.any():
            held.append(batch[:, waits])
            count += held[-1].shape[1]
        if count >= MOST_POSTPONED:
            yield from held
            held, count = [], 0
    yield from held


def transpose(query: Query, grids: Grids) -> Grids:
    """The transposes, where `query.blocks_read_both_ways`."""
    return np.roll(grids, query.across, axis=0)


class Duplicates:
    """Drops the grids that a search finds twice, in the two ways that it can."""

    def __init__(self, query: Query, vocabulary: pl.Series) -> None:
        self._query = query
        self._required = [vocabulary.index_of(word) for word in query.words]
        patterns = [entry.read(query.template) for entry in query.entries]
        fits = [
            ((entry + query.across) % len(patterns), fitting(vocabulary, pattern).to_numpy())
            for entry, pattern in enumerate(patterns)
            if query.merges_transposes and pattern.strip(FREE)
        ]
        self._fits = sorted(fits, key=lambda pair: pair[1].sum())
        """Entries, and the words there that let the transpose fit. The most selective is first."""

    def without_transposes(self, grids: Grids) -> Grids:
        """Where a lopsided template lets both a grid and its transpose fit, keep the first.

        A template that `reads_both_ways` is left alone: the row join skips its transposes.
        """
        if self._query.reads_both_ways:
            return grids
        return without(grids, self.found_both_ways(grids)[1])

    def found_both_ways(self, grids: Grids) -> tuple[Indexes, Indexes]:
        """The grids that are one result with their transposes, which a search also finds: those
        that come before their transposes in word order, and those that come after.

        Where a template reads both ways, a required word prevents that: see `Query.homes`.
        """
        query = self._query
        if not query.merges_transposes or (query.reads_both_ways and query.words):
            return np.arange(0), np.arange(0)
        both = np.arange(grids.shape[1])
        for entry, fits in self._fits:
            words = grids[entry] if len(both) == grids.shape[1] else grids[entry].take(both)
            both = both[fits.take(words)]
        later = grids[0].take(both) > grids[query.across].take(both)
        return both[~later], both[later]

    def first_placed(self, grids: Grids, homes: Sequence[int]) -> Grids:
        """A grid that repeats a required word belongs to the placement of its first use."""
        if self._query.mode != "double":
            for word, entry in zip(self._required, homes, strict=True):
                grids = grids.compress((grids[:entry] != word).all(axis=0), axis=1)
        return grids


class Likeness:
    """Two grids are alike if they agree in half of the cells that the template leaves free.

    Required words make all grids agree somewhat, so their letters are not counted. Where blocks
    allow it, a grid is also like those that are like its transpose.
    """

    def __init__(self, query: Query, vocabulary: pl.Series) -> None:
        self._codes = encode(vocabulary, alphabet_of(vocabulary))
        spots = {
            cell: (number, position)
            for number, entry in enumerate(query.entries)
            for position, cell in enumerate(entry.cells)
        }
        free = [(row, column) for row, column in spots if query.template[row][column] == FREE]
        views = [free, [cell[::-1] for cell in free]] if query.blocks_read_both_ways else [free]
        self._views = [
            np.array([spots[cell] for cell in view], int).reshape(-1, 2) for view in views
        ]
        """[view, free cell]: an entry that holds the cell, and its position there."""
        typed = {entry.read(query.template) for entry in query.entries}
        required = min(len(free), sum(len(word) for word in query.words if word not in typed))
        self._enough = required + (len(free) - required + 1) // 2

    def letters(self, grids: Grids, view: int = 0) -> Codes:
        """[free cell, grid]. View 1 is of the transposes."""
        entries, positions = self._views[view].T
        if not grids.size:
            return np.zeros((len(entries), 0), np.uint8)
        letters: Codes = self._codes[grids[entries], positions[:, None]]
        return letters

    def alike(self, letters: Codes, grid: Grids) -> NDArray[np.bool_]:
        """Which grids, given by their `letters`, are like the only one in `grid`."""
        alike = np.zeros(letters.shape[1], bool)
        for view in range(len(self._views)):
            same = (letters == self.letters(grid, view)).sum(axis=0, dtype=np.int16)
            alike |= same >= self._enough
        return alike
