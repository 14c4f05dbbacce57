"""Extend a few partial grids by a row, by walking the trie of row words under their columns.

The walk goes a column at a time for all the grids together, through two queues with no branches in
them. One holds the walks that have reached the column, each a trie node above a slot. The other
holds the same with the letters still to try there. Say that a grid's columns can go on with {a, t}
and {o}, and the row words are `at`, `no` and `to`:

    column 0   reached: the root    to try: (root, {a, t}), and then (root, {t})    gives a, t
    column 1   reached: a, t        to try: (t, {o}), since no word starts `ao`     gives to
"""

from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.simd import prefetch
from lexigrid.compiled.units import unit
from lexigrid.squares.join.layout import (
    MASKS_A_COLUMN,
    ROOT,
    SLOT,
    SLOT_BITS,
    JoinState,
    JoinWords,
)
from lexigrid.squares.join.slots import add_work

STEP_COST = 4
"""The work of one step down the trie."""


@unit
def walk(words: JoinWords, state: JoinState, level: int, taken: int) -> int:
    """List the next level's items for the grids in the first `taken` slots, and count them."""
    columns = words.roots.shape[0]
    if level == 0:  # Hold the second row to one side of the transposes.
        put(state.masks, 0, get(state.masks, 0) & words.below_corner[state.word[0, 0]])
    queue, across = state.queues, words.across
    reached = 2 * queue.shape[1]  # Where the second queue starts. It holds no letters.
    root = words.lists[level + 1, ROOT]
    for slot in range(taken):
        put(queue, reached + slot, root << SLOT_BITS | slot)
    count = taken
    for column in range(columns):
        tail = 0
        for index in range(reached, reached + count):
            entry = get(queue, index)
            allowed = get(state.masks, (level * columns + column) * MASKS_A_COLUMN + (entry & SLOT))
            letters = get(across, 2 * (entry >> SLOT_BITS)) & allowed
            put(queue, tail, entry)
            put(queue, tail + 1, letters)
            tail += 2 * (letters != 0)
        count = 0
        while 2 * count < tail:
            entry, letters = get(queue, 2 * count), get(queue, 2 * count + 1)
            rest = letters & (letters - 1)
            put(queue, tail, entry)
            put(queue, tail + 1, rest)
            tail += 2 * (rest != 0)
            node, before = entry >> SLOT_BITS, (letters - 1) & ~letters
            child = get(across, 2 * node + 1) + popcount(get(across, 2 * node) & before)
            prefetch(across, 2 * child)
            put(queue, reached + count, child << SLOT_BITS | entry & SLOT)
            count += 1
        add_work(state, STEP_COST * count)
        if count == 0:
            return 0

    start = (level + 1) * state.items.shape[1]
    for index in range(count):
        entry = get(queue, reached + index)
        word = get(words.across_word, entry >> SLOT_BITS)
        put(state.items, start + index, word << SLOT_BITS | entry & SLOT)
    return count
