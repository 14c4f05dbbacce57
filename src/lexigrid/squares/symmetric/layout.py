"""The arrays that the symmetric kernel reads and writes.

A *line* is a row together with its column. Lines and letters are numbered in the search's own
order, so to work from the bottom right it reads every word backwards. Each different list of words
is sorted that way, which puts the words under any node of its trie side by side.

An *item* of level k is a partial square of k lines, as one number for every line: a word for each
of the first k, and for each later one the node that its first k letters lead to.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.simd import LANES, aligned
from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.squares.query.placements import Fitting
from lexigrid.squares.query.query import LONGEST_SIDE

SLOT_BITS = 9
SLOTS = 1 << SLOT_BITS
"""The items that are tested at once: one for each bit of a vector."""
BLOCK = 64
"""The words that they are tested against, between two looks at what was found."""
MOST_ITEMS = 1 << 17
"""The kernel returns once it has listed so many. More share their nodes better, and fewer stay in
the processor's cache."""
MOST_BUCKETS = 1 << 16
AHEAD = 16
"""So many items ahead are fetched from memory."""

LOOKED_AHEAD = 6
"""Nodes of fewer letters than this have a row in `SortedWords.ahead`."""

NEXT_ITEM, NEXT_WORD, TESTS, HITS = range(4)
"""Places in `Room.counters`: where the kernel stopped, the pairs of item and word that it has
tested, and those that fitted."""

Ints = NDArray[np.int64]
Masks = NDArray[Any]
"""Sets of letters, in 32 bits each, or in 64 for an alphabet of over 32 letters."""
Items = NDArray[Any]
"""[item, line]. Its numbers are as wide as masks, so that one vector can hold either."""


class SortedWords(NamedTuple):
    """The words of all the lines. Threads can share it."""

    letters: NDArray[np.uint8]
    """[position, word]"""
    below: Masks
    """[word, position]: the letters that come before its own. One more is just its own."""
    numbers: NDArray[np.uint32]
    """[word]: its place in the vocabulary."""
    mask: Masks
    """[node]: the letters that can follow."""
    first_child: Items
    """[node]"""
    spans: NDArray[np.int32]
    """[node, 2]: the first word under it, and the one after its last."""
    ahead: Masks
    """[node, position]: the letters that its words have there. The last row, which has them all,
    stands for the deep nodes."""
    roots: Items
    """The only item of level 0."""
    alphabet: int
    """The bits of a mask."""


class Room(NamedTuple):
    """One thread's work on one level."""

    counters: Ints
    order: NDArray[np.uint32]
    """The items in hand, sorted by the node of their next line."""
    nodes: NDArray[np.uint32]
    """[item]: that node."""
    buckets: NDArray[np.uint32]
    """For sorting them."""
    masks: Masks
    """[slot, later line]: the letters that the line can go on with. Line 0 follows the next."""
    first_children: Items
    """[slot, later line]"""
    masks_by_line: NDArray[np.uint64]
    """[later line, slot]"""
    allowing: NDArray[np.uint64]
    """[later line, letter, lane]: the slots whose line can go on with the letter."""
    extended: NDArray[np.uint64]
    """[word of a block, lane]: the slots that the word extends."""
    flags: NDArray[np.uint8]
    """[word of a block]: which of those lanes are not empty."""
    flag_groups: NDArray[np.uint64]
    """The same memory as `flags`."""
    hits: Ints
    """Each is a word, above the slot of an item that it extends."""
    longer: Items
    """The items of the next level."""


def sort_words(lists: Sequence[Fitting], order: tuple[int, ...]) -> SortedWords:
    """`lists` has a list for each row of the square, and `order` the rows as they are placed."""
    different = list(dict.fromkeys(lists))
    parts = [words.read_by(order) for words in different]
    letters = np.ascontiguousarray(np.vstack([words.codes for words in parts]).T)
    kind: Any = np.uint32 if letters.max() < 32 else np.uint64
    bits, count = kind(1) << letters, letters.shape[1]
    starts_node = np.zeros(count, bool)
    starts_node[np.cumsum([0, *map(len, parts[:-1])])] = True
    masks, first_children, spans, ahead = [], [], [], []
    nodes = 0
    for depth, letter in enumerate(letters):  # A generation of the trie at a time.
        starts = np.flatnonzero(starts_node)
        starts_node[1:] |= letter[1:] != letter[:-1]
        nodes += len(starts)
        masks.append(np.bitwise_or.reduceat(bits[depth], starts))
        first_children.append(nodes + starts_node.cumsum()[starts] - 1)
        spans.append(np.column_stack([starts, np.append(starts[1:], count)]).astype(np.int32))
        if depth < LOOKED_AHEAD:
            ahead.append(np.bitwise_or.reduceat(bits, starts, axis=1).T)
    spare = np.full((LANES + 1, len(order)), ~kind(0))  # A vector may be read past a row's end.
    return SortedWords(
        letters=letters,
        below=np.ascontiguousarray(np.vstack([bits.T - 1, spare])),
        numbers=np.concatenate([words.numbers for words in parts]).astype(np.uint32),
        mask=np.concatenate(masks),
        first_child=np.concatenate(first_children).astype(kind),
        spans=np.vstack(spans),
        ahead=np.ascontiguousarray(np.vstack([*ahead, spare]))[:-LANES],
        roots=np.array([[different.index(lists[row]) for row in order]], kind),
        alphabet=np.iinfo(kind).bits,
    )


def new_room(words: SortedWords) -> Room:
    """Most of this is for the worst case. Memory that is never touched costs nothing."""
    (lines, count), kind = words.letters.shape, words.mask.dtype
    most = MOST_ITEMS + max(count, SLOTS * BLOCK) + AHEAD
    flags = aligned((BLOCK + LANES,), np.uint8)
    return Room(
        counters=np.zeros(4, np.int64),
        order=np.empty(most, np.uint32),
        nodes=np.empty(most, np.uint32),
        buckets=np.empty(MOST_BUCKETS + 1, np.uint32),
        masks=aligned((SLOTS, LONGEST_SIDE), kind),
        first_children=aligned((SLOTS, LONGEST_SIDE), kind),
        masks_by_line=aligned((lines, SLOTS + LANES), np.uint64),
        allowing=aligned((lines, MOST_LETTERS, LANES), np.uint64),
        extended=aligned((BLOCK, LANES), np.uint64),
        flags=flags,
        flag_groups=flags.view(np.uint64),
        hits=np.empty(most, np.int64),
        longer=np.empty((most, lines), kind),
    )
