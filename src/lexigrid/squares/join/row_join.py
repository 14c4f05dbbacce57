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
share their first two rows, so they want few letters, and `candidates.py` leaves only a short list
of words to test.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import section
from lexigrid.compiled.simd import LANES, clear, load, nonzero, pack, positions, store
from lexigrid.compiled.units import call, unit
from lexigrid.squares.join.candidates import list_candidates, list_lanes
from lexigrid.squares.join.layout import (
    MASKS_A_COLUMN,
    PAIR_SIZE,
    SLOT_BITS,
    JoinState,
    JoinUnits,
    JoinWords,
)
from lexigrid.squares.join.slots import add_work, by_three_pairs, corner_ties, extended_slots
from lexigrid.squares.slot_sets import slots_by_letter

COLUMN_COST, CANDIDATE_COST = 160, 3
"""The work of a join, for each column and for each word that it tests."""
GROUP = 4
"""The candidates that `sift` keeps or drops together."""
TOO_MANY = -1
"""From `join`, if the next level might overflow."""


@section
def third_rows(units: JoinUnits, words: JoinWords, state: JoinState) -> int:
    """List level 2's items for the first two rows in hand, and count them."""
    columns, count = words.letters.shape
    for column in range(columns):
        put(state.wanted, column, -1)
    if corner_ties(words, state):  # The next two letters then tell a grid from its transpose.
        put(state.wanted, 0, -1 << get(words.letters, 2 * count + get(state.word, 0)))
    found: int = list_candidates(units, words, state, 2)
    for index in range(0, found, LANES):
        item = load(state.candidates, index) << SLOT_BITS
        store(state.items, 2 * state.items.shape[1] + index, item)
    return found


@section
def join(units: JoinUnits, words: JoinWords, state: JoinState, level: int, taken: int) -> int:
    """List the next level's items for the grids in the first `taken` slots, and count them."""
    call(units.note_wanted, words, state, level, taken)
    count = list_candidates(units, words, state, level + 1)
    left = call(units.sift, words, state, count) if units.sift and level > 2 else count
    hits = call(units.test_candidates, words, state, left)
    add_work(state, COLUMN_COST * words.roots.shape[0] + CANDIDATE_COST * (count + hits))
    if hits * taken > state.items.shape[1] - LANES:
        return TOO_MANY
    hits = call(units.mark_extended, words, state, taken, hits)

    is_last = level + 2 == len(state.waiting) and not corner_ties(words, state)
    lister = units.list_last_items if is_last else units.list_items
    found: int = call(lister, words, state, level, hits)
    return found


@unit
def list_items(_: JoinWords, state: JoinState, level: int, hits: int) -> int:
    """List the next level's items from `bits`. A lane gives one, and queues again for more."""
    queue, start = state.nonzero, (level + 1) * state.items.shape[1]
    tail = list_lanes(state, hits)
    found = 0
    while found < tail:
        lane = get(queue, found)
        bits = get(state.bits, lane)
        slot = lowest(bits) * LANES | lane & LANES - 1
        put(state.items, start + found, get(state.hits, lane >> 3) << SLOT_BITS | slot)
        bits &= bits - 1
        put(state.bits, lane, bits)
        put(queue, tail, lane)
        tail += bits != 0
        found += 1
    return found


@unit
def note_wanted(words: JoinWords, state: JoinState, level: int, taken: int) -> int:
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
    _note_reaching(words, state)
    return 0


@section
def _note_reaching(words: JoinWords, state: JoinState) -> None:
    """AND each pair of columns' vectors, for the pairs of letters that a candidate can have."""
    letters, stride = words.partners.shape[1], state.allowing.shape[1]
    for pair in range(len(words.pairs)):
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


@unit
def test_candidates(words: JoinWords, state: JoinState, count: int) -> int:
    """List in `hits` the candidates that extend a grid, going by the columns that are in pairs."""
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


@unit
def sift(words: JoinWords, state: JoinState, count: int) -> int:
    """Drop each GROUP of candidates in which none gets past six columns. Count those left."""
    candidates, groups = state.candidates, count // GROUP
    for group in range(groups):
        slots = load(state.reaching, 0) & 0
        for member in range(GROUP):
            word = get(candidates, group * GROUP + member)
            slots = slots | by_three_pairs(state, get(words.offsets, word))
        put(state.hits, group, nonzero(slots) != 0)
    clear(state.hits, groups)
    kept = 0
    for group in range(0, groups, LANES):
        chosen = nonzero(load(state.hits, group))
        store(state.nonzero, kept, positions(chosen) + group)
        kept += popcount(chosen)
    put(state.nonzero, kept, groups)  # The last few, which make no whole group.
    for index in range(kept + 1):
        for member in range(GROUP):
            word = get(candidates, get(state.nonzero, index) * GROUP + member)
            put(candidates, index * GROUP + member, word)
    return kept * GROUP + count % GROUP


@unit
def mark_extended(words: JoinWords, state: JoinState, _: int, hits: int) -> int:
    """Put in `bits` the slots of the grids that each hit extends. Returns the hits."""
    columns, row_words = words.letters.shape
    for hit in range(hits):
        store(state.bits, hit * LANES, extended_slots(words, state, get(state.hits, hit)))
    for column in range(2 * len(words.pairs), columns):
        for hit in range(hits):
            letter = get(words.letters, column * row_words + get(state.hits, hit))
            slots = load(state.allowing, (column * state.allowing.shape[1] + letter) * LANES)
            store(state.bits, hit * LANES, load(state.bits, hit * LANES) & slots)
    return hits
