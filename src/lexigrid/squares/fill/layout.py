"""The arrays that the fill's kernel reads and writes.

A set of letters is a *mask*, with a bit for each letter of the alphabet. An entry has a mask at
each of its SPOTS positions, and its *spot* for a position is `entry * SPOTS + position`. A cell
where two entries cross has a spot in each.

The words that an entry can still be are its *candidates*. More than MOST_LISTED of them are a
bitset over the words of that length, and fewer are a list of word numbers. Both lie in one
stack of memory, so that taking a choice back frees what it made.
"""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.compiled.simd import LANES, aligned
from lexigrid.lexicon.alphabet import END, MOST_LETTERS, alphabet_of, encode
from lexigrid.squares.query.query import LONGEST_SIDE, Query
from lexigrid.squares.query.templates import FREE, Cell, Entry

SPOTS = LONGEST_SIDE
UNCROSSED = -1
MOST_LISTED = 1024
GRIDS_A_BATCH = 1 << 12

LEVEL, NODES, WORK, FOUND, QUEUED, DRAWS = range(6)
"""Places in `FillState.counters`: the level in hand, which is -1 at the end; the choices tried; the
work done; the grids in `FillState.grids`; the entries in `FillState.queue`; the random stream.
"""

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Masks = NDArray[Any]
"""32 bits each, or 64 for an alphabet of over 32 letters."""


class Layout(NamedTuple):
    """The entries of a query and the words for them. Threads can share it."""

    length: Ints
    """[entry]"""
    crossing: Ints
    """[spot]: the other spot of the same cell, or UNCROSSED."""
    first_part: Ints
    """[entry]: where the words of its length start in a bitset, which has 64 words a *part*."""
    parts: Ints
    """[entry]: how many parts they take."""
    with_letter: NDArray[np.uint64]
    """[position, letter, part]: the bitset of the words that have the letter there."""
    spelling: Masks
    """[first or second eight positions, word, position]: the mask of just its letter."""
    family: Ints
    """[word]: a grid holds at most one word of each family. A negative family has no limit."""
    weight: Floats
    """[word]: how much an ordered search leans towards it."""
    required: Ints
    """The words that must appear."""
    homes: Ints
    """[required word, entry]: 1 if the search tries it there."""


class FillState(NamedTuple):
    """A search under way. It can stop and go on between any two choices."""

    counters: Ints
    allowed: Masks
    """[level, spot]: the letters that the cell can still have."""
    applied: Masks
    """[level, spot]: what `allowed` was when the entry's candidates were last narrowed."""
    size: Ints
    """[level, entry]: the number of its candidates."""
    start: Ints
    """[level, entry]: where they are in `bitsets`. In `lists` they are at twice that."""
    top: Ints
    """[level]: where the free room in `bitsets` starts."""
    bitsets: NDArray[np.uint64]
    lists: NDArray[np.uint32]
    """The same memory as `bitsets`."""
    spot: Ints
    """[level]: the cell being chosen, or the entry that was chosen for a required word."""
    options: Ints
    """[level, option]: the letters to try in that cell, or the entries to try for that word."""
    promise: Floats
    """[level, option]: an ordered search tries the most promising first."""
    left: Ints
    """[level]: the number of options not yet tried."""
    queue: Ints
    """The entries whose `allowed` has changed."""
    in_queue: Ints
    """[entry]"""
    failures: Floats
    """[entry]: 1, and a little more for each time that it has run out of candidates."""
    urgency: Floats
    """[entry]: room for choosing a cell."""
    usage: Floats
    """[letter]: room for weighing letters."""
    spare_bits: NDArray[np.uint64]
    spare_list: NDArray[np.uint32]
    grids: NDArray[np.uint32]
    """[entry, finished grid]"""


def searched_entries(query: Query) -> tuple[Entry, ...]:
    """The down entries of a symmetric grid only repeat the across ones."""
    return query.entries[: query.across] if query.mode == "symmetric" else query.entries


def lay_out(query: Query, vocabulary: pl.Series, family: Ints, weight: Floats) -> Layout:
    """The vocabulary must have words of every entry's length, and the required words."""
    entries, alphabet = searched_entries(query), alphabet_of(vocabulary)
    codes = encode(vocabulary, alphabet)
    count, longest = codes.shape
    with_letter = np.zeros((longest, len(alphabet), -(-count // 64)), np.uint64)
    by_position = np.ascontiguousarray(codes.T)
    for letter in range(len(alphabet)):
        packed = np.packbits(by_position == letter, axis=1, bitorder="little")
        with_letter.view(np.uint8)[:, letter, : packed.shape[1]] = packed

    masks = np.zeros(END + 1, np.uint32 if len(alphabet) <= 32 else np.uint64)
    masks[: len(alphabet)] = [1 << letter for letter in range(len(alphabet))]
    spelling = aligned((-(-longest // LANES), count, LANES), masks.dtype)
    for half, letters in enumerate(np.split(codes, range(LANES, longest, LANES), axis=1)):
        spelling[half, :, : letters.shape[1]] = masks[letters]

    length = np.array([entry.length for entry in entries])
    first, end = _span_of_words(vocabulary, length)
    homes = np.zeros((len(query.words), len(entries)), np.int64)
    for row, word in zip(homes, query.words, strict=True):
        row[query.homes(word)] = 1
    return Layout(
        length=length,
        crossing=_crossings(entries, symmetric=query.mode == "symmetric"),
        first_part=first // 64,
        parts=-(-end // 64) - first // 64,
        with_letter=with_letter,
        spelling=spelling,
        family=family,
        weight=weight,
        required=np.array([vocabulary.index_of(word) for word in query.words], np.int64),
        homes=homes,
    )


def new_state(query: Query, vocabulary: pl.Series, layout: Layout) -> FillState:
    """Level 0 holds the template and every word. Memory that is never touched costs nothing."""
    entries, count = searched_entries(query), len(layout.length)
    levels = query.shape.rows * query.shape.columns + len(layout.required) + 2
    room = np.maximum(layout.parts, MOST_LISTED // 2)
    bitsets = np.empty(levels * int(room.sum()), np.uint64)
    state = FillState(
        counters=np.zeros(6, np.int64),
        allowed=aligned((levels, count * SPOTS), layout.spelling.dtype),
        applied=aligned((levels, count * SPOTS), layout.spelling.dtype),
        size=np.full((levels, count), MOST_LISTED + 1),
        start=np.tile(room.cumsum() - room, (levels, 1)),
        top=np.full(levels, room.sum()),
        bitsets=bitsets,
        lists=bitsets.view(np.uint32),
        spot=np.zeros(levels, np.int64),
        options=np.zeros((levels, max(count, MOST_LETTERS)), np.int64),
        promise=np.zeros((levels, max(count, MOST_LETTERS))),
        left=np.zeros(levels, np.int64),
        queue=np.zeros(count, np.int64),
        in_queue=np.zeros(count, np.int64),
        failures=np.ones(count),
        urgency=np.zeros(count),
        usage=np.zeros(MOST_LETTERS),
        spare_bits=np.empty(layout.parts.max(), np.uint64),
        spare_list=np.empty(layout.parts.max() * 64, np.uint32),
        grids=np.empty((count, GRIDS_A_BATCH), np.uint32),
    )
    bits = {letter: 1 << place for place, letter in enumerate(alphabet_of(vocabulary))}
    bits[FREE] = sum(bits.values())
    first, end = _span_of_words(vocabulary, layout.length)
    for number, entry in enumerate(entries):
        spots = slice(number * SPOTS, number * SPOTS + entry.length)
        state.applied[0, spots] = bits[FREE]
        state.allowed[0, spots] = [bits.get(mark, 0) for mark in entry.read(query.template)]
        words = layout.first_part[number] * 64 + np.arange(layout.parts[number] * 64)
        packed = np.packbits((first[number] <= words) & (words < end[number]), bitorder="little")
        bitsets[state.start[0, number] :][: layout.parts[number]] = packed.view(np.uint64)
    return state


def _span_of_words(vocabulary: pl.Series, lengths: Ints) -> tuple[Ints, Ints]:
    """For each length, the number of its first word and the number after its last."""
    rising = -vocabulary.str.len_chars().to_numpy().astype(np.int64)
    return rising.searchsorted(-lengths, "left"), rising.searchsorted(-lengths, "right")


def _crossings(entries: tuple[Entry, ...], *, symmetric: bool) -> Ints:
    """In a symmetric grid, a cell and its mirror image count as one."""
    crossing = np.full(len(entries) * SPOTS, UNCROSSED)
    seen: dict[Cell, int] = {}
    for number, entry in enumerate(entries):
        for spot, cell in enumerate(entry.cells, number * SPOTS):
            other = seen.setdefault((min(cell), max(cell)) if symmetric else cell, spot)
            if other != spot:
                crossing[spot], crossing[other] = other, spot
    return crossing
