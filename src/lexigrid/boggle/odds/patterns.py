"""Count the arrangements of a board that hold a path of a given pattern.

A *pattern* is a word with its faces renamed: `teen` is ABBC. A word with several spellings has one
for each, joined by `|`. The count depends only on how many cells show A, B, C and so on, which is a
*count vector*, and not on the dice.

The board is cut in two. The ways to fill its first half are counted by the state that they lead
`automaton` to, and the ways to fill its second half by the state from which they complete a path.
Joining the halves at each state gives the table. Half a board has far fewer count vectors than a
whole one (3,003 against 74,613, for six faces), and at most 8! fillings of each, which fit 16 bits.

The plain twin is `exact_by_brute_force` in tests/boggle/brute.py.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import EXACT_CELLS
from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.boggle.odds.automaton import Moves, TooLargeError, build_automaton
from lexigrid.boggle.odds.vectors import NOWHERE, Integers, Vectors
from lexigrid.errors import InputError
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.tables import cached_tables

EXACT_FACES = 4
"""Words of so many faces always get exact odds."""
MOST_ENTRIES = 130_000_000
"""In one array of states by count vectors, at two bytes each. Two are held at once."""

_CODE = code_hash(Path(__file__))


def pattern_of(spellings: Sequence[Sequence[int]]) -> tuple[str, tuple[int, ...]]:
    """A word's pattern, and the faces that A, B and so on stand for. Its reverse gets the same."""

    def shape(ways: Sequence[Sequence[int]]) -> tuple[str, tuple[int, ...]]:
        faces = tuple(dict.fromkeys(face for way in ways for face in way))
        shapes = ("".join(ascii_uppercase[faces.index(face)] for face in way) for way in ways)
        return "|".join(shapes), faces

    longest_first = sorted(spellings, key=len, reverse=True)
    return min(shape(longest_first), shape([way[::-1] for way in longest_first]))


def pattern_tables(rows: int, columns: int, holes: Sequence[int] = ()) -> pl.DataFrame:
    """The tables of all words that have one spelling, of up to EXACT_FACES faces."""
    lengths = range(1, min(EXACT_FACES, rows * columns - len(holes)) + 1)
    words = (word for length in lengths for word in product(range(length), repeat=length))
    patterns = sorted({pattern_of([word])[0] for word in words})
    return pl.concat(pattern_table(pattern, rows, columns, holes=holes) for pattern in patterns)


def pattern_table(
    pattern: str, rows: int, columns: int, most: Sequence[int] = (), holes: Sequence[int] = ()
) -> pl.DataFrame:
    """pattern, counts, arrangements: with so many cells of each face, so many hold a path.

    `most` limits the cells that show each face. The table is empty if it would take more memory
    than MOST_ENTRIES allows, or if the board has no path that is long enough.
    """
    shape = BoardShape(rows, columns, tuple(holes)).upright()  # Short rows keep few needs open.
    if shape.cells > EXACT_CELLS:
        raise InputError(f"exact odds need a board of at most {EXACT_CELLS} cells.")
    most = list(most) or [shape.cells] * len(set(pattern) - {"|"})
    key = [pattern, shape.name, most, MOST_ENTRIES, _CODE]
    return cached_tables("patterns", key, ["table"], lambda: [_table(pattern, shape, most)])[0]


def _table(pattern: str, shape: BoardShape, most: Sequence[int]) -> pl.DataFrame:
    spellings = [list(map(ascii_uppercase.index, way)) for way in pattern.split("|")]
    try:
        counts, arrangements = _count(spellings, shape, most)
    except TooLargeError:
        counts, arrangements = np.zeros((0, len(most)), np.int64), np.zeros(0, np.int64)
    table = pl.DataFrame({"counts": counts.astype(np.uint8), "arrangements": arrangements})
    return table.filter(arrangements > 0).select(
        pl.lit(pattern).alias("pattern"), pl.col("counts").arr.to_list(), "arrangements"
    )


def _count(
    spellings: list[list[int]], shape: BoardShape, most: Sequence[int]
) -> tuple[Integers, Integers]:
    """Every count vector, and the arrangements with those counts that hold a path."""
    layers, holding = build_automaton(spellings, shape, most_bytes=2 * MOST_ENTRIES)
    middle = shape.cells // 2
    halves = Vectors(most, shape.cells - middle)
    endings = _count_endings(layers[middle:], holding, halves)
    vectors, states, ways = _count_beginnings(layers[:middle], halves)
    wholes = Vectors(most, shape.cells)
    arrangements = np.zeros(len(wholes) + 1, np.int64)  # The last is NOWHERE.
    starts = np.flatnonzero(np.diff(vectors, prepend=NOWHERE)).tolist()
    for start, stop in zip(starts, [*starts[1:], len(vectors)], strict=True):
        joined = np.einsum("s,sv->v", ways[start:stop], endings[states[start:stop]])
        arrangements[wholes.find(halves.keys[vectors[start]] + halves.keys)] += joined
    return wholes.counts, arrangements[:NOWHERE]


def _count_beginnings(
    layers: list[Moves], halves: Vectors
) -> tuple[Integers, Integers, NDArray[np.uint32]]:
    """Pairs of a vector and a state, in order, and the first cells' fillings that give each."""
    one_more = halves.one_more
    vectors, states = np.zeros(1, np.int64), np.zeros(1, np.int64)
    ways: NDArray[Any] = np.ones(1)
    for moves in layers:
        if len(ways) * moves.shape[1] > MOST_ENTRIES // 16:  # Sorting takes many bytes for each.
            raise TooLargeError
        span = int(moves.max()) + 1
        pairs = (one_more[vectors] * span + moves[states]).ravel()
        pairs, same = np.unique(pairs, return_inverse=True)
        ways = np.bincount(same, ways.repeat(moves.shape[1]))[pairs >= 0]
        vectors, states = np.divmod(pairs[pairs >= 0], span)
    return vectors, states, ways.astype(np.uint32)


def _count_endings(
    layers: list[Moves], holding: NDArray[np.bool_], halves: Vectors
) -> NDArray[np.uint16]:
    """For each state (the row) and vector, the fillings of the last cells that complete a path."""
    if any(len(m) * halves.within(len(layers) - n) > MOST_ENTRIES for n, m in enumerate(layers)):
        raise TooLargeError
    one_more = halves.one_more.tolist()
    ways = holding[None].astype(np.uint16)
    for cells, moves in enumerate(reversed(layers), 1):
        later, ways = ways, np.zeros((halves.within(cells), len(moves)), np.uint16)
        next_states = np.ascontiguousarray(moves.T, np.intp)
        for vector in np.flatnonzero(later.any(axis=1)).tolist():
            for states, fuller in zip(next_states, one_more[vector], strict=True):
                if fuller != NOWHERE:
                    ways[fuller] += later[vector].take(states, mode="clip")
    del later
    return np.ascontiguousarray(ways.T)
