"""List the row words that are worth testing under the first two rows, by bitsets over the words.

Under `st`, a column may go on with {a, e, r}. The words with one of those letters there are that
cell's `fitting` set, and the candidates are the AND of a row's sets. The words are sorted, so a
vector of 512 starts with few letters, and many vectors need not be read at all.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, section
from lexigrid.compiled.simd import LANES, clear, load, nonzero, positions, store
from lexigrid.compiled.units import call, unit
from lexigrid.squares.join.layout import (
    FIRST_LANE,
    LANE_COUNT,
    SLOTS,
    JoinState,
    JoinUnits,
    JoinWords,
)
from lexigrid.squares.join.slots import add_work


@inline
def list_candidates(units: JoinUnits, words: JoinWords, state: JoinState, row: int) -> int:
    """Fill `state.candidates` with the row's words that fit and have only `wanted` letters."""
    vectors = call(units.mark_candidates, words, state, row)
    count: int = call(units.list_marked, words, state, row, vectors)
    return count


@unit
def mark_candidates(words: JoinWords, state: JoinState, row: int) -> int:
    """Put the set of candidates in `bits`, and return its vectors. It narrows `wanted`."""
    columns, letters, all_lanes = words.with_letter.shape
    first, lanes = words.lists[row, FIRST_LANE], words.lists[row, LANE_COUNT]
    sources, last = state.sources, columns
    for column in range(columns):
        top = get(state.node, (columns + column) * SLOTS)
        cell = (row * columns + column) * letters + get(words.down_letter, top)
        if get(state.fitting_for, cell) != top:
            _note_fitting(words, state, row, column, cell)
        put(sources, column, cell * state.fitting.shape[3])
        unwanted = get(state.possible, cell) & ~get(state.wanted, column)
        put(state.wanted, column, get(state.possible, cell) ^ unwanted)
        while unwanted:
            put(sources, last, (column * letters + lowest(unwanted)) * all_lanes + first)
            last += 1
            unwanted &= unwanted - 1
    for lane in range(0, lanes, LANES):
        clear(state.bits, lane)
    vectors: int = lanes >> 3
    hopeful = _list_hopeful(words, state, first >> 3, vectors)
    for index in range(hopeful):
        lane = get(state.nonzero, index) * LANES
        fits = load(state.fitting, get(sources, 0) + lane)
        for source in range(1, columns):
            fits = fits & load(state.fitting, get(sources, source) + lane)
        for source in range(columns, last):
            fits = fits & (load(words.with_letter, get(sources, source) + lane) ^ -1)
        store(state.bits, lane, fits)
    add_work(state, 2 * last * hopeful + lanes)
    return vectors


@section
def _list_hopeful(words: JoinWords, state: JoinState, first: int, vectors: int) -> int:
    """List in `nonzero` the row's vectors that have a wanted letter in each leading column."""
    columns, room = words.letters_in.shape
    count = 0
    for vector in range(0, vectors, LANES):
        chosen = (1 << (LANES if vector + LANES < vectors else vectors - vector)) - 1
        for column in range(columns):
            had = load(words.letters_in, column * room + first + vector)
            chosen &= nonzero(had & get(state.wanted, column))
        store(state.nonzero, count, positions(chosen) + vector)
        count += popcount(chosen)
    return count


@section
def _note_fitting(words: JoinWords, state: JoinState, row: int, column: int, cell: int) -> None:
    """Make a cell's `possible` and `fitting`. They last until the letter on top of it changes."""
    columns, letters, all_lanes = words.with_letter.shape
    first, lanes = words.lists[row, FIRST_LANE], words.lists[row, LANE_COUNT]
    low = get(state.node, (columns + column) * SLOTS)
    put(state.fitting_for, cell, low)
    high = low + 1
    for _ in range(row - 2):  # A node's descendants of one generation lie side by side.
        low, high = get(words.down, 2 * low + 1), get(words.down, 2 * high + 1)
    possible = 0
    for node in range(low, high):
        possible |= get(words.down, 2 * node)
    put(state.possible, cell, possible)
    for lane in range(0, lanes, LANES):
        fits, rest = load(words.with_letter, 0) & 0, possible
        while rest:
            fits = fits | load(
                words.with_letter, (column * letters + lowest(rest)) * all_lanes + first + lane
            )
            rest &= rest - 1
        store(state.fitting, cell * state.fitting.shape[3] + lane, fits)


@unit
def list_marked(words: JoinWords, state: JoinState, row: int, vectors: int) -> int:
    """List the words in `bits` without a branch: its lanes, their bytes, and their bits."""
    places, base = state.nonzero, 64 * words.lists[row, FIRST_LANE]
    first = last = places.shape[1]
    for index in range(list_lanes(state, vectors)):
        byte = get(places, index) * 8
        chosen = nonzero(load(state.bytes, byte))
        store(places, last, positions(chosen) + byte)
        last += popcount(chosen)
    count = 0
    for index in range(first, last):
        byte = get(places, index)
        chosen = get(state.bytes, byte)
        store(state.candidates, count, positions(chosen) + (byte * 8 + base))
        count += popcount(chosen)
    add_work(state, count)
    return count


@inline
def list_lanes(state: JoinState, vectors: int) -> int:
    """List in `nonzero` the lanes of `bits` that are not empty, and count them."""
    lanes = 0
    for vector in range(vectors):
        chosen = nonzero(load(state.bits, vector * LANES))
        store(state.nonzero, lanes, positions(chosen) + vector * LANES)
        lanes += popcount(chosen)
    return lanes
