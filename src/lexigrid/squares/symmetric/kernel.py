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
companions are tested one by one, against eight candidates at a time.

The plain twin is `symmetric_squares` in tests/fills.py.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, kernel
from lexigrid.compiled.simd import LANES, load, nonzero, prefetch, store
from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.squares.slot_sets import slots_by_letter
from lexigrid.squares.symmetric.layout import (
    AHEAD,
    BLOCK,
    MOST_BUCKETS,
    NEXT_ITEM,
    NEXT_WORD,
    SLOTS,
    TESTS,
    Items,
    Room,
    SortedWords,
)
from lexigrid.squares.symmetric.vectors import bits_at

FEWEST_TOGETHER = 6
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
        before, hits = at, 0
        if level + 1 < lines and (end - at - FEWEST_TOGETHER) * (high - low) > worth:
            _note_allowing(words, room, items, level, at, end)
            word = low + skipped
            while word < high and found + hits <= most:
                hits = _test_together(words, room, level, at, word, min(BLOCK, high - word), hits)
                word += BLOCK
            at, skipped = (at, word - low) if word < high else (end, 0)
        else:
            while at < end and found + hits <= most:
                hits = _test_singly(words, room, items, level, at, low, high, hits)
                at += 1
        room.counters[TESTS] += (at - before) * (high - low)
        _list_longer(words, room, items, level, hits, found)
        found += hits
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
def _note_allowing(
    words: SortedWords, room: Room, items: Items, level: int, at: int, end: int
) -> None:
    """Give slots to the items from `at` to `end` in the order, and fill `room.allowing`."""
    lines, stride = room.masks.shape
    for slot in range(end - at):
        ahead = get(room.order, at + slot + AHEAD) * lines
        prefetch(items, ahead + level)
        prefetch(items, ahead + lines - 1)
        item = get(room.order, at + slot) * lines
        for line in range(level + 1, lines):
            put(room.masks, line * stride + slot, get(words.trie, 2 * get(items, item + line)))
    for line in range(level + 1, lines):
        slots_by_letter(
            room.masks, line * stride, end - at, room.allowing, line * A_LINE, words.alphabet
        )


@inline
def _test_together(
    words: SortedWords, room: Room, level: int, at: int, first: int, size: int, hits: int
) -> int:
    """Test a block of words against all the slots. Adds to `room.hits`, and counts them."""
    lines, stride = words.letters.shape
    extended = room.extended
    for line in range(level + 1, lines, 4):  # Four lines at a time, the last repeated if need be.
        untested = -(line == level + 1)
        for word in range(size):
            slots = load(extended, word * LANES) | untested
            for step in range(4):
                later = min(line + step, lines - 1)
                letter = get(words.letters, later * stride + first + word)
                slots = slots & load(room.allowing, later * A_LINE + letter * LANES)
            store(extended, word * LANES, slots)
            put(room.flags, word, nonzero(slots))
    store(room.flags, size, load(room.flags, size) & 0)
    for group in range((size + 7) >> 3):
        flags = get(room.flag_groups, group)
        while flags:
            lane = 64 * group + lowest(flags)
            flags &= flags - 1
            word, bits = first + (lane >> 3), get(extended, lane)
            while bits:
                slot = lowest(bits) * LANES + (lane & 7)
                bits &= bits - 1
                put(room.hits, hits, word << 32 | get(room.order, at + slot))
                hits += 1
    return hits


@inline
def _test_singly(
    words: SortedWords,
    room: Room,
    items: Items,
    level: int,
    at: int,
    low: int,
    high: int,
    hits: int,
) -> int:
    """Test words `low` to `high` against one item. Adds to `room.hits`, and counts them."""
    lines, stride = words.letters.shape
    item = get(room.order, at)
    prefetch(items, get(room.order, at + AHEAD) * lines + level)
    for first in range(low, high, LANES):
        fits = bits_at(-1, load(words.letters, 0)) & 1
        for line in range(level + 1, lines):
            mask = get(words.trie, 2 * get(items, item * lines + line))
            fits = fits & bits_at(mask, load(words.letters, line * stride + first))
        chosen = nonzero(fits) & ((1 << min(LANES, high - first)) - 1)
        while chosen:
            put(room.hits, hits, (first + lowest(chosen)) << 32 | item)
            chosen &= chosen - 1
            hits += 1
    return hits


@inline
def _list_longer(
    words: SortedWords, room: Room, items: Items, level: int, hits: int, found: int
) -> None:
    """Make an item of each hit: place its word, and step the later lines down the trie."""
    lines, stride = words.letters.shape
    for hit in range(hits):
        word, item = get(room.hits, hit) >> 32, (get(room.hits, hit) & 0xFFFFFFFF) * lines
        longer = (found + hit) * lines
        for line in range(level):
            put(room.longer, longer + line, get(items, item + line))
        put(room.longer, longer + level, word)
        for line in range(level + 1, lines):
            node, letter = get(items, item + line), get(words.letters, line * stride + word)
            earlier = popcount(get(words.trie, 2 * node) & ((1 << letter) - 1))
            put(room.longer, longer + line, get(words.trie, 2 * node + 1) + earlier)
