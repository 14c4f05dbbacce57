"""Give slots to a level's items, and turn the slots of the last level into finished grids.

A slot holds only its last word and its parent's slot, so a finished grid's rows are read by going
up through its ancestors. Its columns are the words at which their trie nodes end. The checks on
finished grids work on eight at a time, a lane each.
"""

from typing import Any

from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import inline, routine
from lexigrid.compiled.simd import LANES, load, nonzero, pack, store
from lexigrid.squares.join.layout import (
    FOUND,
    MASKS_A_COLUMN,
    PACKED_LETTERS,
    PAIR_SIZE,
    PAIRS,
    SLOT,
    SLOT_BITS,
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
def extended_slots(words: JoinWords, state: JoinState, word: int) -> Any:
    """The slots of the grids whose first eight columns can go on with a word."""
    slots = load(state.reaching, get(words.offsets, word * PAIRS))
    for pair in range(1, PAIRS):
        offset = get(words.offsets, word * PAIRS + pair)
        slots = slots & load(state.reaching, pair * PAIR_SIZE + offset)
    return slots


@routine
def take(words: JoinWords, state: JoinState, level: int, taken: int) -> None:
    """Give slots to the items just past those that wait, and step their columns down the trie.

    That gives each column's next letters in `state.masks`, or on the last row its word in `ids`.
    """
    columns, count = words.letters.shape
    items, down, nodes, rows = state.items, words.down, state.node, state.waiting.shape[0]
    start, slots = level * items.shape[1] + state.waiting[level], level * SLOTS
    for slot in range(taken):
        item = get(items, start + slot)
        put(state.word, slots + slot, item >> SLOT_BITS)
        put(state.parent, slots + slot, item & SLOT)
    # A packed mask leads to the child by itself. The first two rows keep their nodes for `join`.
    packed = (words.with_letter.shape[1] <= PACKED_LETTERS) & (level > 1)
    for column in range(columns):
        above = (level - 1 if level else rows - 1) * columns + column
        here, line = level * columns + column, words.entries[rows + column] * SLOTS
        if packed and level == 2 and rows > 3:  # Most grids are these, and they share one parent.
            mask = get(state.masks, above * MASKS_A_COLUMN)
            for slot in range(taken):
                letter = get(words.letters, column * count + get(state.word, slots + slot))
                child = (mask >> PACKED_LETTERS) + popcount(mask & ((1 << letter) - 1))
                put(state.masks, here * MASKS_A_COLUMN + slot, get(words.down_mask, child))
            continue
        for slot in range(taken):
            parent = get(state.parent, slots + slot)
            if packed:
                mask = get(state.masks, above * MASKS_A_COLUMN + parent)
                child = mask >> PACKED_LETTERS
            else:
                node = get(nodes, above * SLOTS + parent)
                mask, child = get(down, 2 * node), get(down, 2 * node + 1)
            letter = get(words.letters, column * count + get(state.word, slots + slot))
            child += popcount(mask & ((1 << letter) - 1))
            if level + 1 == rows:
                put(state.ids, line + slot, get(words.down_word, child))
            else:
                put(state.masks, here * MASKS_A_COLUMN + slot, get(words.down_mask, child))
                if not packed:
                    put(nodes, here * SLOTS + slot, child)


@routine
def finish(words: JoinWords, state: JoinState, taken: int, grids: Items) -> None:
    """Add to `grids` those full grids that count.

    Of a grid and its transpose, a halved search gives the one that comes first in word order.
    """
    ids = state.ids
    entries, room = grids.shape
    across, scratch = entries >> 1, entries * SLOTS
    tied = _name_rows(words, state, taken)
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
    before = found = state.counters[FOUND]
    for entry in range(entries):
        found, mirror = before, entry + across if entry < across else entry - across
        for slot in range(0, taken, LANES):
            word, turned = load(ids, entry * SLOTS + slot), load(ids, mirror * SLOTS + slot)
            shown = turned ^ (word ^ turned) & load(ids, scratch + slot)
            keep = get(state.nonzero, slot)
            store(grids, entry * room + found, pack(shown, keep))
            found += popcount(keep)
    state.counters[FOUND] = found
    add_work(state, ENTRY_COST * entries * taken)


@inline
def _name_rows(words: JoinWords, state: JoinState, taken: int) -> int:
    """Fill the rest of `state.ids`, and say whether the two letters next to the corner tie.

    If they do, the search may have found these grids' transposes too. The scratch line then marks
    the grids whose next two letters settled it.
    """
    columns, count = words.letters.shape
    ids, rows = state.ids, state.waiting.shape[0]
    scratch = (ids.shape[0] - 1) * SLOTS
    first, second = state.word[0, 0], state.word[1, 0]
    tied: int = words.halved & (words.letters[1, first] == words.letters[0, second])
    for row in range(rows - 1, 1, -1):
        line = words.entries[row] * SLOTS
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
                settled = below ^ get(words.letters, 2 * count + first)
            put(ids, scratch + slot, settled)
    # Every grid in hand has the same first two rows, and the template's own words.
    for shared in range(2 + words.given.shape[0]):
        if shared < 2:
            place, number = shared, words.numbers[state.word[shared, 0]]
        else:
            place, number = rows + columns + shared - 2, words.given[shared - 2]
        line = words.entries[place] * SLOTS
        for slot in range(line, line + taken, LANES):
            store(ids, slot, load(ids, slot) & 0 | number)
    return tied


@inline
def _all_different(ids: Items, slot: int, entries: int) -> int:
    """Which of eight grids repeat no word. Only equal numbers give a negative `(a ^ b) - 1`."""
    repeats = load(ids, slot) & 0
    for one in range(1, entries):
        word = load(ids, one * SLOTS + slot)
        for other in range(one):
            repeats = repeats | (word ^ load(ids, other * SLOTS + slot)) - 1
    different: int = ~nonzero(repeats >> SIGN_BIT)
    return different


@inline
def _after_their_transposes(ids: Items, slot: int, across: int) -> int:
    """Which of eight grids come after their own transposes in word order."""
    later, undecided = 0, EVERY_LANE
    for entry in range(across):
        difference = load(ids, (across + entry) * SLOTS + slot) - load(ids, entry * SLOTS + slot)
        later |= undecided & nonzero(difference >> SIGN_BIT)
        undecided &= ~nonzero(difference)
    return later
