"""Step the columns of a level's slots, and turn the slots of the last level into finished grids.

A slot holds only its last word and its parent's slot, so a finished grid's rows are read by going
up through its ancestors. Its columns are the words at which their trie nodes end. The checks on
finished grids work on eight at a time, a lane each.
"""

from typing import Any

from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import inline, section
from lexigrid.compiled.simd import LANES, load, nonzero, pack, store
from lexigrid.compiled.units import unit
from lexigrid.squares.join.layout import (
    FOUND,
    MASKS_A_COLUMN,
    PACKED_LETTERS,
    PAIR_SIZE,
    SLOTS,
    WORK,
    Items,
    JoinState,
    JoinWords,
)

EVERY_LANE = (1 << LANES) - 1
SIGN_BIT = 31
"""Word numbers are far below 2^31, so a difference of two has this bit only if it is negative."""
ENTRY_COST = 1
"""The work of naming, checking and handing over one word of a finished grid."""


@inline
def add_work(state: JoinState, work: int) -> None:
    state.counters[WORK] += work


@inline
def corner_ties(words: JoinWords, state: JoinState) -> bool:
    """Whether a halved search may find the grids in hand both ways round."""
    across = get(words.letters, words.letters.shape[1] + get(state.word, 0))
    ties: bool = words.halved & (across == get(words.letters, get(state.word, SLOTS))) != 0
    return ties


@inline
def by_three_pairs(state: JoinState, offsets: int) -> Any:
    """The slots that allow a word's first three pairs. `offsets` is from `JoinWords.offsets`."""
    slots = load(state.reaching, offsets & 0xFFFF)
    slots = slots & load(state.reaching, PAIR_SIZE + (offsets >> 16 & 0xFFFF))
    return slots & load(state.reaching, 2 * PAIR_SIZE + (offsets >> 32 & 0xFFFF))


@inline
def extended_slots(words: JoinWords, state: JoinState, word: int) -> Any:
    """The slots of the grids whose paired columns can go on with a word."""
    offsets = get(words.offsets, word)
    slots = by_three_pairs(state, offsets)
    if len(words.pairs) > 3:
        slots = slots & load(state.reaching, 3 * PAIR_SIZE + (offsets >> 48))
    return slots


@unit
def take_by_nodes(words: JoinWords, state: JoinState, level: int, taken: int) -> int:
    """Step each column of the grids in the first `taken` slots down the trie.

    That gives its next letters in `state.masks`, or on the last row its word in `ids`.
    """
    columns, count = words.letters.shape
    down, nodes, rows, slots = words.down, state.node, len(state.waiting), level * SLOTS
    for column in range(columns):
        above = (level - 1 if level else rows - 1) * columns + column
        here, line = level * columns + column, get(words.entries, rows + column) * SLOTS
        for slot in range(taken):
            node = get(nodes, above * SLOTS + get(state.parent, slots + slot))
            letter = get(words.letters, column * count + get(state.word, slots + slot))
            child = get(down, 2 * node + 1) + popcount(get(down, 2 * node) & ((1 << letter) - 1))
            if level + 1 == rows:
                put(state.ids, line + slot, get(words.down_word, child))
            else:
                put(state.masks, here * MASKS_A_COLUMN + slot, get(words.down_mask, child))
                put(nodes, here * SLOTS + slot, child)
    return 0


@unit
def take_by_masks(words: JoinWords, state: JoinState, level: int, taken: int) -> int:
    """The same, and quicker: a packed mask leads to the child by itself."""
    columns, count = words.letters.shape
    rows, slots = len(state.waiting), level * SLOTS
    for column in range(columns):
        here = (level * columns + column) * MASKS_A_COLUMN
        above = here - columns * MASKS_A_COLUMN
        if level + 1 == rows:
            line = get(words.entries, rows + column) * SLOTS
            for slot in range(taken):
                mask = get(state.masks, above + get(state.parent, slots + slot))
                letter = get(words.letters, column * count + get(state.word, slots + slot))
                put(state.ids, line + slot, get(words.down_word, _child(mask, letter)))
        elif level == 2:  # Most grids are these, and they share one parent.
            mask = get(state.masks, above)
            for slot in range(taken):
                letter = get(words.letters, column * count + get(state.word, slots + slot))
                put(state.masks, here + slot, get(words.down_mask, _child(mask, letter)))
        else:
            for slot in range(taken):
                mask = get(state.masks, above + get(state.parent, slots + slot))
                letter = get(words.letters, column * count + get(state.word, slots + slot))
                put(state.masks, here + slot, get(words.down_mask, _child(mask, letter)))
    return 0


@inline
def _child(packed: int, letter: int) -> int:
    child: int = (packed >> PACKED_LETTERS) + popcount(packed & ((1 << letter) - 1))
    return child


@unit
def finish(words: JoinWords, state: JoinState, taken: int) -> int:
    """Add to `state.grids` those full grids that count. Returns how many it then holds.

    Of a grid and its transpose, a halved search gives the one that comes first in word order.
    """
    ids, grids = state.ids, state.grids
    entries, room = grids.shape
    across, scratch = entries >> 1, entries * SLOTS
    tied = corner_ties(words, state)
    _name_rows(words, state, taken, tied)
    for slot in range(0, taken, LANES):
        keep = EVERY_LANE if slot + LANES <= taken else (1 << (taken - slot)) - 1
        if words.distinct:
            keep &= _all_different(ids, slot, entries)
        if tied:
            found_once = nonzero(load(ids, scratch + slot))
            keep &= found_once | ~_after_their_transposes(ids, slot, across)
        put(state.nonzero, slot, keep)
        is_later = (load(ids, across * SLOTS + slot) - load(ids, slot)) >> SIGN_BIT & words.halved
        store(ids, scratch + slot, is_later - 1)  # Every bit, for the grids that are not turned.
    before: int = state.counters[FOUND]
    found = before
    for entry in range(entries):
        found, mirror = before, entry + across if entry < across else entry - across
        for slot in range(0, taken, LANES):
            word, turned = load(ids, entry * SLOTS + slot), load(ids, mirror * SLOTS + slot)
            shown = turned ^ (word ^ turned) & load(ids, scratch + slot)
            keep = get(state.nonzero, slot)
            store(grids, entry * room + found, pack(shown, keep))
            found += popcount(keep)
    add_work(state, ENTRY_COST * entries * taken)
    return found


@section
def _name_rows(words: JoinWords, state: JoinState, taken: int, tied: bool) -> None:
    """Fill the rest of `state.ids`.

    If the letters next to the corner tie, the scratch line marks the grids whose next two differ.
    """
    columns, count = words.letters.shape
    ids, rows = state.ids, state.waiting.shape[0]
    scratch = (ids.shape[0] - 1) * SLOTS
    for row in range(rows - 1, 1, -1):
        line = get(words.entries, row) * SLOTS
        for slot in range(taken):
            # Until the third row, the scratch line holds each grid's ancestor in the next row up.
            above = row * SLOTS + (slot if row + 1 == rows else get(ids, scratch + slot))
            word = get(state.word, above)
            put(ids, line + slot, get(words.numbers, word))
            put(ids, scratch + slot, get(state.parent, above) if row > 2 else word)
    if tied:
        for slot in range(taken):
            settled = 0
            if rows > 2:
                below = get(words.letters, get(ids, scratch + slot))
                settled = below ^ get(words.letters, 2 * count + get(state.word, 0))
            put(ids, scratch + slot, settled)
    # Every grid in hand has the same first two rows, and the template's own words.
    for shared in range(2 + words.given.shape[0]):
        if shared < 2:
            place, number = shared, get(words.numbers, get(state.word, shared * SLOTS))
        else:
            place, number = rows + columns + shared - 2, get(words.given, shared - 2)
        line = get(words.entries, place) * SLOTS
        for slot in range(line, line + taken, LANES):
            store(ids, slot, load(ids, slot) & 0 | number)


@section
def _all_different(ids: Items, slot: int, entries: int) -> int:
    """Which of eight grids repeat no word. Only equal numbers give a negative `(a ^ b) - 1`."""
    repeats = load(ids, slot) & 0
    for one in range(1, entries):
        word = load(ids, one * SLOTS + slot)
        for other in range(one):
            repeats = repeats | (word ^ load(ids, other * SLOTS + slot)) - 1
    different: int = ~nonzero(repeats >> SIGN_BIT)
    return different


@section
def _after_their_transposes(ids: Items, slot: int, across: int) -> int:
    """Which of eight grids come after their own transposes in word order."""
    later, undecided = 0, EVERY_LANE
    for entry in range(across):
        difference = load(ids, (across + entry) * SLOTS + slot) - load(ids, entry * SLOTS + slot)
        later |= undecided & nonzero(difference >> SIGN_BIT)
        undecided &= ~nonzero(difference)
    return later
