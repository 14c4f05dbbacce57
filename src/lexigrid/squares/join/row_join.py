"""Extend up to 512 partial grids by a row at once, with one bit for each grid.

For each column and letter, one vector says which grids can go on with that letter. The AND of a
word's vectors is then the set of grids that it extends: a few instructions in place of 512 trie
walks. Take three grids of two columns, with slot 0 as the leftmost bit:

    slot   column 0   column 1       column 0   column 1
    0      a, t       o              a  110     o  101       `to` extends 101 & 101 = 101
    1      a          t              t  101     t  011       `at` extends 110 & 011 = 010
    2      t          o, t                                   `no` is not tested: none wants an n

The table on the right is the one on the left with its bits transposed. Neighbouring columns are
then ANDed for each pair of letters, so four lookups test a word of up to eight letters. The grids
share their first two rows, so they want few letters, and bitsets over the row words leave only a
short list of candidates to test.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import routine
from lexigrid.compiled.simd import LANES, clear, load, nonzero, pack, positions, store
from lexigrid.squares.join.counting import count_plain_grids
from lexigrid.squares.join.layout import (
    FIRST_LANE,
    LANE_COUNT,
    MASKS_A_COLUMN,
    PAIR_SIZE,
    PAIRS,
    SLOT,
    SLOT_BITS,
    SLOTS,
    Items,
    JoinState,
    JoinWords,
)
from lexigrid.squares.join.slots import add_work, extended_slots
from lexigrid.squares.slot_sets import slots_by_letter

COLUMN_COST, CANDIDATE_COST = 160, 3
"""The work of a join, for each column and for each word that it tests."""
TOO_MANY = -1
"""From `join`, if the next level might overflow."""


@routine
def third_rows(words: JoinWords, state: JoinState) -> int:
    """List level 2's items for the first two rows in hand, and count them."""
    columns, count = words.letters.shape
    for column in range(columns):
        state.wanted[column] = -1
    first, second = state.word[0, 0], state.word[1, 0]
    if words.halved and words.letters[1, first] == words.letters[0, second]:
        # The letters next to the corner tie, so the next two tell a grid from its transpose.
        state.wanted[0] = -1 << get(words.letters, 2 * count + first)
    found: int = _list_candidates(words, state, 2)
    for index in range(0, found, LANES):
        item = load(state.candidates, index) << SLOT_BITS
        store(state.items, 2 * state.items.shape[1] + index, item)
    return found


@routine
def join(words: JoinWords, state: JoinState, level: int, taken: int) -> int:
    """List the next level's items for the grids in the first `taken` slots, and count them."""
    _note_allowing(state, level, taken)
    _note_reaching(words, state)
    count = _list_candidates(words, state, level + 1)
    hits = _test_candidates(words, state, count)
    add_work(state, COLUMN_COST * words.roots.shape[0] + CANDIDATE_COST * (count + hits))
    items = state.items
    if hits * taken > items.shape[1] - LANES:
        return TOO_MANY
    if state.counting:
        hits = count_plain_grids(words, state, taken, hits)
    else:
        _note_extended(words, state, hits)

    start = (level + 1) * items.shape[1]
    found: int = _list_bits(state, hits, items, start, 0)
    for index in range(start, start + found):
        bit = get(items, index)
        slot = (bit & 63) * LANES | (bit & SLOT) >> 6
        put(items, index, get(state.hits, bit >> SLOT_BITS) << SLOT_BITS | slot)
    return found


@routine
def _note_allowing(state: JoinState, level: int, taken: int) -> None:
    """Turn each slot's set of letters into each letter's set of slots, and fill `wanted`."""
    columns, letters, _ = state.allowing.shape
    masks, allowing = state.masks, state.allowing
    for column in range(columns):
        first = (level * columns + column) * MASKS_A_COLUMN
        slots_by_letter(masks, first, taken, allowing, column * letters * LANES, letters)
        wanted = 0
        for letter in range(letters):
            wanted |= (nonzero(load(allowing, (column * letters + letter) * LANES)) != 0) << letter
        state.wanted[column] = wanted


@routine
def _note_reaching(words: JoinWords, state: JoinState) -> None:
    """AND each pair of columns' vectors, for the pairs of letters that a candidate can have."""
    letters, stride = words.partners.shape[1], state.allowing.shape[1]
    for pair in range(PAIRS):
        left, right = words.pairs[pair, 0], words.pairs[pair, 1]
        ones = state.wanted[left]
        while ones:
            one = lowest(ones)
            ones &= ones - 1
            slots = load(state.allowing, (left * stride + one) * LANES)
            others = state.wanted[right] & words.partners[pair, one]
            while others:
                other = lowest(others)
                others &= others - 1
                both = slots & load(state.allowing, (right * stride + other) * LANES)
                store(state.reaching, pair * PAIR_SIZE + (one * letters + other) * LANES, both)


@routine
def _test_candidates(words: JoinWords, state: JoinState, count: int) -> int:
    """List in `hits` the candidates that extend a grid, going by its first eight columns."""
    # Flag first and pack afterwards, so that no store's address waits for a test's result.
    for index in range(count):
        slots = extended_slots(words, state, get(state.candidates, index))
        put(state.hits, index, nonzero(slots) != 0)
    hits = 0
    clear(state.hits, count)
    for index in range(0, count, LANES):
        chosen = nonzero(load(state.hits, index))
        store(state.hits, hits, pack(load(state.candidates, index), chosen))
        hits += popcount(chosen)
    return hits


@routine
def _note_extended(words: JoinWords, state: JoinState, hits: int) -> None:
    """Put in `bits` the slots of the grids that each hit extends."""
    columns, row_words = words.letters.shape
    for hit in range(hits):
        store(state.bits, hit * LANES, extended_slots(words, state, get(state.hits, hit)))
    for column in range(2 * PAIRS, columns):
        for hit in range(hits):
            letter = get(words.letters, column * row_words + get(state.hits, hit))
            slots = load(state.allowing, (column * state.allowing.shape[1] + letter) * LANES)
            store(state.bits, hit * LANES, load(state.bits, hit * LANES) & slots)


@routine
def _list_candidates(words: JoinWords, state: JoinState, row: int) -> int:
    """List the row's words that fit under the first two rows and have only `wanted` letters."""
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
        while unwanted:
            put(sources, last, (column * letters + lowest(unwanted)) * all_lanes + first)
            last += 1
            unwanted &= unwanted - 1
    for lane in range(0, lanes, LANES):
        fits = load(state.fitting, get(sources, 0) + lane)
        for source in range(1, columns):
            fits = fits & load(state.fitting, get(sources, source) + lane)
        for source in range(columns, last):
            fits = fits & (load(words.with_letter, get(sources, source) + lane) ^ -1)
        store(state.bits, lane, fits)
    count: int = _list_bits(state, lanes >> 3, state.candidates, 0, 64 * first)
    add_work(state, ((last + 4) * lanes >> 2) + count)
    return count


@routine
def _note_fitting(words: JoinWords, state: JoinState, row: int, column: int, cell: int) -> None:
    """Make a cell's `possible` and `fitting`. They last until the letter on top of it changes."""
    columns, letters, all_lanes = words.with_letter.shape
    first, lanes = words.lists[row, FIRST_LANE], words.lists[row, LANE_COUNT]
    low = get(state.node, (columns + column) * SLOTS)
    put(state.fitting_for, cell, low)
    high = low + 1
    for _ in range(row - 2):  # A node's descendants of one generation lie side by side.
        low, high = words.down[low, 1], words.down[high, 1]
    possible = 0
    for node in range(low, high):
        possible |= words.down[node, 0]
    put(state.possible, cell, possible)
    for lane in range(0, lanes, LANES):
        fits, rest = load(words.with_letter, 0) & 0, possible
        while rest:
            fits = fits | load(
                words.with_letter, (column * letters + lowest(rest)) * all_lanes + first + lane
            )
            rest &= rest - 1
        store(state.fitting, cell * state.fitting.shape[3] + lane, fits)


@routine
def _list_bits(state: JoinState, vectors: int, target: Items, start: int, base: int) -> int:
    """List the set bits of `state.bits` without a branch: its lanes, their bytes, their bits.

    Their places, plus `base`, go in `target` from `start` on. Returns how many there are.
    """
    places = state.nonzero
    lanes = 0
    for vector in range(vectors):
        chosen = nonzero(load(state.bits, vector * LANES))
        store(places, lanes, positions(chosen) + vector * LANES)
        lanes += popcount(chosen)
    first = last = places.shape[1]
    for index in range(lanes):
        byte = get(places, index) * 8
        chosen = nonzero(load(state.bytes, byte))
        store(places, last, positions(chosen) + byte)
        last += popcount(chosen)
    end = start
    for index in range(first, last):
        byte = get(places, index)
        chosen = get(state.bytes, byte)
        store(target, end, positions(chosen) + (byte * 8 + base))
        end += popcount(chosen)
    return end - start
