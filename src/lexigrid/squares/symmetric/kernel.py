"""The kernel: add a line to each of a hundred thousand partial squares.

After k lines, line k already has its first k letters, so its candidates are the words under one
node of the trie. A candidate fits if each later line can go on with the letter that it gets. With
the words `ape`, `art`, `cat`, `ten` and `tea`, the item that has `cat` as line 0 goes:

    c a t     line 1 is at the node `a`, whose words are `ape` and `art`
    a . .     line 2 is at the node `t`, which can go on with {e}
    t . .     so `ape` fits, `art` does not, and the next level gets (cat, ape, the node `te`)

The speed comes from sorting. Items that have little else in common often have the same node for
their next line, and so the same candidates. Up to 512 of them are tested at once, with a bit for
each: the AND of one vector for each of a candidate's later letters is the set of items that it
extends. All the vectors fit in the first-level cache, however long the list is. Items with few
companions are tested one by one, with a lane for each later line.

Most longer items lead nowhere, so we look ahead before listing one. The line after the new one has
its candidates too, and each later line must be able to go on with some letter that they have in
its cell. That drops four in five of the partial squares of three lines in an English 8×8.

The plain twin is `symmetric_squares` in tests/fills.py.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, kernel
from lexigrid.compiled.simd import LANES, clear, load, nonzero, popcounts, prefetch, store
from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.squares.query.query import LONGEST_SIDE
from lexigrid.squares.slot_sets import slots_by_letter
from lexigrid.squares.symmetric.layout import (
    AHEAD,
    BLOCK,
    HITS,
    MOST_BUCKETS,
    NEXT_ITEM,
    NEXT_WORD,
    SLOT_BITS,
    SLOTS,
    TESTS,
    Items,
    Room,
    SortedWords,
)
from lexigrid.squares.symmetric.vectors import gather

FEWEST_TOGETHER = 2
"""Testing a word against a vector of items costs as much as testing it against so many singly."""
A_LINE = MOST_LETTERS * LANES
"""The lanes that a line has in `Room.allowing`."""


@kernel
def extend(words: SortedWords, room: Room, items: Items, level: int, most: int, worth: int) -> int:
    """List longer items in `room.longer` until there are over `most`, and count them.

    It goes on from where `room.counters` say. Items are tested together if that saves more than
    `worth` single tests.
    """
    count, lines = items.shape
    at, skipped = room.counters[NEXT_ITEM], room.counters[NEXT_WORD]
    if at + skipped == 0:
        _sort_by_node(room, items, level)
    found = 0
    while at < count and found <= most:
        node, end = get(room.nodes, get(room.order, at)), at + 1
        while end < min(count, at + SLOTS) and get(room.nodes, get(room.order, end)) == node:
            end += 1
        low, high = get(words.spans, 2 * node), get(words.spans, 2 * node + 1)
        start, hits = at, 0
        _take(words, room, items, level, start, end)
        if level + 1 < lines and (end - start - FEWEST_TOGETHER) * (high - low) > worth:
            for later in range(lines - level - 1):
                masks, sets = later * (SLOTS + LANES), later * A_LINE
                slots_by_letter(
                    room.masks_by_line, masks, end - start, room.allowing, sets, words.alphabet
                )
            word = low + skipped
            while word < high and found + hits <= most:
                hits = _test_together(words, room, level, word, min(BLOCK, high - word), hits)
                word += BLOCK
            at, skipped = (at, word - low) if word < high else (end, 0)
        else:
            while at < end and found + hits <= most:
                hits = _test_singly(words, room, level, at - start, low, high, hits)
                at += 1
        room.counters[TESTS] += (at - start) * (high - low)
        room.counters[HITS] += hits
        if hits:
            found = _list_longer(words, room, items, level, start, hits, found)
    room.counters[NEXT_ITEM], room.counters[NEXT_WORD] = at, skipped
    return found


@inline
def _sort_by_node(room: Room, items: Items, level: int) -> None:
    """A counting sort. Items whose nodes are too scattered to be shared stay as they are."""
    count, lines = items.shape
    nodes, order, buckets = room.nodes, room.order, room.buckets
    least, greatest = 1 << 32, 0
    for item in range(count):
        node = get(items, item * lines + level)
        put(nodes, item, node)
        put(order, item, item)
        least, greatest = min(least, node), max(greatest, node)
    if greatest - least >= min(MOST_BUCKETS, 4 * count):
        return
    for bucket in range(greatest - least + 2):
        buckets[bucket] = 0
    for item in range(count):
        bucket = get(nodes, item) - least + 1
        put(buckets, bucket, get(buckets, bucket) + 1)
    for bucket in range(greatest - least):
        buckets[bucket + 1] += buckets[bucket]
    for item in range(count):
        bucket = get(nodes, item) - least
        place = get(buckets, bucket)
        put(order, place, item)
        put(buckets, bucket, place + 1)


@inline
def _take(words: SortedWords, room: Room, items: Items, level: int, start: int, end: int) -> None:
    """Give slots to the items from `start` to `end` in the order, and look their nodes up."""
    lines = items.shape[1]
    for slot in range(end - start):
        coming = get(room.order, start + slot + AHEAD) * lines
        prefetch(items, coming + level)
        prefetch(items, coming + lines - 1)
        item = get(room.order, start + slot) * lines + level + 1
        for later in range(LONGEST_SIDE):  # A fixed range lets LLVM unroll it.
            if later == lines - level - 1:
                break
            node = get(items, item + later)
            mask = get(words.mask, node)
            put(room.masks_by_line, later * (SLOTS + LANES) + slot, mask)
            put(room.masks, slot * LONGEST_SIDE + later, mask)
            put(room.first_children, slot * LONGEST_SIDE + later, get(words.first_child, node))


@inline
def _test_together(
    words: SortedWords, room: Room, level: int, first: int, size: int, hits: int
) -> int:
    """Test a block of words against all the slots. Adds to `room.hits`, and counts them."""
    lines, count = words.letters.shape
    extended, last = room.extended, lines - level - 2
    for group in range(0, last + 1, 4):  # Four lines at a time, the last repeated if need be.
        untested = -(group == 0)
        for word in range(size):
            slots = load(extended, word * LANES) | untested
            for step in range(4):
                later = min(group + step, last)
                letter = get(words.letters, (level + 1 + later) * count + first + word)
                slots = slots & load(room.allowing, later * A_LINE + letter * LANES)
            store(extended, word * LANES, slots)
            put(room.flags, word, nonzero(slots))
    clear(room.flags, size)
    for group in range((size + 7) >> 3):
        flags = get(room.flag_groups, group)
        while flags:
            lane = 64 * group + lowest(flags)
            flags &= flags - 1
            hit, bits = (first + (lane >> 3)) << SLOT_BITS | lane & 7, get(extended, lane)
            while bits:
                put(room.hits, hits, hit + lowest(bits) * LANES)
                bits &= bits - 1
                hits += 1
    return hits


@inline
def _test_singly(
    words: SortedWords, room: Room, level: int, slot: int, low: int, high: int, hits: int
) -> int:
    """Test words `low` to `high` against one slot. Adds to `room.hits`, and counts them."""
    lines = words.below.shape[1]
    every_line = (1 << (lines - level - 1)) - 1
    near, far = load(room.masks, slot * LONGEST_SIDE), load(room.masks, slot * LONGEST_SIDE + LANES)
    for word in range(low, high):
        fitting = nonzero(load(words.below, word * lines + level + 1) + 1 & near)
        if every_line >> LANES:
            fitting |= (
                nonzero(load(words.below, word * lines + level + 1 + LANES) + 1 & far) << LANES
            )
        put(room.hits, hits, word << SLOT_BITS | slot)
        hits += fitting == every_line
    return hits


@inline
def _list_longer(
    words: SortedWords, room: Room, items: Items, level: int, start: int, hits: int, found: int
) -> int:
    """Step each hit's later lines down the trie, and keep it if it passes the look-ahead.

    Adds to the `found` items of `room.longer`, and counts them.
    """
    lines, longer, before = items.shape[1], room.longer, found
    deep = len(words.ahead) - 1
    crossing = ((1 << min(lines - level - 1, LANES)) - 1) & ~1
    for index in range(hits):
        hit = get(room.hits, index)
        word, slot = hit >> SLOT_BITS, (hit & SLOTS - 1) * LONGEST_SIDE
        below, row = word * lines + level + 1, found * lines + level + 1
        earlier = popcounts(load(room.masks, slot) & load(words.below, below))
        nodes = load(room.first_children, slot) + earlier
        store(longer, row, nodes)
        # Each later line must have a letter that some word of the next line has in their cell.
        ahead = load(words.ahead, min(get(longer, row), deep) * lines + level + 1)
        put(room.hits, found - before, hit)
        found += nonzero(gather(words.mask, nodes) & ahead) & crossing == crossing
    for index in range(found - before):
        hit = get(room.hits, index)
        word, slot = hit >> SLOT_BITS, hit & SLOTS - 1
        item, row = get(room.order, start + slot) * lines, (before + index) * lines
        for line in range(LONGEST_SIDE):
            if line == level:
                break
            put(longer, row + line, get(items, item + line))
        put(longer, row + level, word)
        for later in range(LANES, lines - level - 1):
            mask = room.masks[slot, later] & words.below[word, level + 1 + later]
            child = get(room.first_children, slot * LONGEST_SIDE + later) + popcount(mask)
            put(longer, row + level + 1 + later, child)
    return found
