"""Extend up to 512 partial grids by a row at once, with one bit for each grid.

The grids share their first two rows, which leave each later row a short list of candidates. For
each column and letter, one vector says which grids can go on with that letter. The AND of a
candidate's vectors is then the set of grids that it extends: a few instructions in place of 512
trie walks.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, routine
from lexigrid.compiled.lanes import LANES, clear, load, nonzero, positions, store
from lexigrid.squares.layout import PAIR, SLOT, SLOT_BITS, SLOTS, WORK, Items, State, Words

CANDIDATE_COST = 2


@routine
def third_rows(words: Words, state: State) -> int:
    """List level 2's items for the first two rows in hand, and count them."""
    count = _list_candidates(words, state, 2)
    source, target = 2 * state.candidates.shape[1], 2 * state.items.shape[1]
    for index in range(0, count, LANES):
        store(state.items, target + index, load(state.candidates, source + index) << SLOT_BITS)
    return count


@routine
def join(words: Words, state: State, level: int, taken: int) -> int:
    """List the next level's items for the grids in the first `taken` slots, and count them."""
    row = level + 1
    count = _list_candidates(words, state, row)
    if count == 0:
        return 0
    columns = len(words.roots)
    for column in range(columns):
        _note_allowing(words, state, level, taken, column)
    # A constant number of columns lets the compiler unroll the inner loop.
    if columns == 4:
        hits = _test_candidates(words, state, row, count, 4)
    elif columns == 5:
        hits = _test_candidates(words, state, row, count, 5)
    elif columns == 6:
        hits = _test_candidates(words, state, row, count, 6)
    elif columns == 7:
        hits = _test_candidates(words, state, row, count, 7)
    elif columns == 8:
        hits = _test_candidates(words, state, row, count, 8)
    else:
        hits = _test_candidates(words, state, row, count, columns)
    state.counters[WORK] += CANDIDATE_COST * count

    start = row * state.items.shape[1]
    found = _list_bits(state, hits, state.items, start)
    for index in range(start, start + found):
        bit = get(state.items, index)
        put(state.items, index, get(state.hits, bit >> SLOT_BITS) << SLOT_BITS | bit & SLOT)
    return found


@inline
def _note_allowing(words: Words, state: State, level: int, taken: int, column: int) -> None:
    """Fill `allowing` for a column. It leaves `reaching` empty, as it found it."""
    columns, letters, _ = words.with_letter.shape
    low, high = _descendants(words, _top_node(state, column), level - 1)
    for slot in range(taken):
        node = get(state.node, (level * columns + column) * SLOTS + slot)
        lane = (node - low) * LANES + (slot >> 6)
        put(state.reaching, lane, get(state.reaching, lane) | 1 << (slot & 63))
    for letter in range(letters):
        clear(state.allowing, (column * letters + letter) * LANES)
    for child in range(get(words.down, 2 * low + 1), get(words.down, 2 * high + 1)):
        slots = load(state.reaching, (get(words.down_parent, child) - low) * LANES)
        place = (column * letters + get(words.down_letter, child)) * LANES
        store(state.allowing, place, load(state.allowing, place) | slots)
    for node in range(high - low):
        clear(state.reaching, node * LANES)
    state.counters[WORK] += 2 * (high - low)


@inline
def _test_candidates(words: Words, state: State, row: int, count: int, columns: int) -> int:
    """Note each candidate that extends a grid in `hits`, and the grids' slots in `bits`."""
    start = row * state.candidates.shape[1]
    hits = 0
    for index in range(start, start + count):
        word = get(state.candidates, index)
        slots = load(state.allowing, get(words.offsets, word * columns))
        for column in range(1, columns):
            slots = slots & load(state.allowing, get(words.offsets, word * columns + column))
        store(state.bits, hits * LANES, slots)
        put(state.hits, hits, word)
        hits += nonzero(slots) != 0
    return hits


@routine
def _list_candidates(words: Words, state: State, row: int) -> int:
    """List the words that fit in a row under the first two, once for each such pair."""
    if state.candidates_for[row, 0] != state.counters[PAIR]:
        columns, _, blocks = words.with_letter.shape
        for column in range(columns):
            put(state.masks, column, _fitting(words, state, row, column))
        for block in range(0, blocks, LANES):
            fits = load(state.fitting, get(state.masks, 0) + block)
            for column in range(1, columns):
                fits = fits & load(state.fitting, get(state.masks, column) + block)
            store(state.bits, block, fits)
        start = row * state.candidates.shape[1]
        state.candidates_for[row, 0] = state.counters[PAIR]
        state.candidates_for[row, 1] = _list_bits(state, blocks // LANES, state.candidates, start)
        state.counters[WORK] += 2 * blocks
    count: int = state.candidates_for[row, 1]
    return count


@inline
def _fitting(words: Words, state: State, row: int, column: int) -> int:
    """Where in `fitting` a cell's set is. It is made again when the letter on top changes."""
    columns, letters, blocks = words.with_letter.shape
    top = _top_node(state, column)
    entry: int = (row * columns + column) * letters + get(words.down_letter, top)
    start: int = entry * blocks
    if get(state.fitting_for, entry) != top:
        put(state.fitting_for, entry, top)
        possible = 0
        low, high = _descendants(words, top, row - 2)
        for node in range(low, high):
            possible |= get(words.down, 2 * node)
        for block in range(start, start + blocks, LANES):
            clear(state.fitting, block)
        while possible:
            source = (column * letters + lowest(possible)) * blocks
            for block in range(0, blocks, LANES):
                more = load(words.with_letter, source + block)
                store(state.fitting, start + block, load(state.fitting, start + block) | more)
            possible &= possible - 1
    return start


@routine
def _list_bits(state: State, vectors: int, target: Items, start: int) -> int:
    """List the set bits of `state.bits` without a branch: its lanes, their bytes, their bits."""
    lanes = 0
    for vector in range(vectors):
        chosen = nonzero(load(state.bits, vector * LANES))
        store(state.nonzero, lanes, positions(chosen) + vector * LANES)
        lanes += popcount(chosen)
    first = last = state.nonzero.shape[1]
    for index in range(lanes):
        byte = get(state.nonzero, index) * 8
        chosen = nonzero(load(state.bytes, byte))
        store(state.nonzero, last, positions(chosen) + byte)
        last += popcount(chosen)
    end = start
    for index in range(first, last):
        byte = get(state.nonzero, index)
        chosen = get(state.bytes, byte)
        store(target, end, positions(chosen) + byte * 8)
        end += popcount(chosen)
    return end - start


@inline
def _top_node(state: State, column: int) -> int:
    """The node that a column has reached after the first two rows."""
    node: int = get(state.node, (state.node.shape[1] + column) * SLOTS)
    return node


@inline
def _descendants(words: Words, node: int, generations: int) -> tuple[int, int]:
    """In a breadth-first trie, a node's descendants of one generation lie side by side."""
    low, high = node, node + 1
    for _ in range(generations):
        low, high = get(words.down, 2 * low + 1), get(words.down, 2 * high + 1)
    return low, high
