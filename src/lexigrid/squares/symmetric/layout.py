"""The arrays that the symmetric kernel reads and writes.

A *line* is a row together with its column. Lines and letters are numbered in the search's own
order, so to work from the bottom right it reads every word backwards. Each different list of words
is sorted that way, which puts the words under any node of its trie side by side.

An *item* of level k is a partial square of k lines, as one number for every line: a word for each
of the first k, and for each later one the node that its first k letters lead to.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.simd import LANES, aligned
from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.squares.query.placements import Fitting

SLOTS = 64 * LANES
"""The items that are tested at once: one for each bit of a vector."""
BLOCK = 64
"""The words that they are tested against, between two looks at what was found."""
MOST_ITEMS = 1 << 17
"""The kernel returns once it has listed so many. More share their nodes better, and fewer stay in
the processor's cache."""
MOST_BUCKETS = 1 << 16
AHEAD = 16
"""So many items ahead are fetched from memory."""

NEXT_ITEM, NEXT_WORD, TESTS = range(3)
"""Places in `Room.counters`: where the kernel stopped, and the pairs of item and word so far."""

Ints = NDArray[np.int64]
Items = NDArray[np.uint32]
"""[item, line]"""


class SortedWords(NamedTuple):
    """The words of all the lines. Threads can share it."""

    letters: NDArray[np.uint8]
    """[position, word], with room to read a vector past the last word."""
    numbers: NDArray[np.uint32]
    """[word]: its place in the vocabulary."""
    trie: Ints
    """[node, 2]: the letters that can follow, as bits, and the first child."""
    spans: NDArray[np.int32]
    """[node, 2]: the first word under it, and the one after its last."""
    roots: Items
    """The only item of level 0."""
    alphabet: int
    """Its letters, rounded up to 32 or 64."""


class Room(NamedTuple):
    """One thread's work on one level."""

    counters: Ints
    order: NDArray[np.uint32]
    """The items in hand, sorted by the node of their next line."""
    nodes: NDArray[np.uint32]
    """[item]: that node."""
    buckets: NDArray[np.uint32]
    """For sorting them."""
    masks: NDArray[np.uint64]
    """[line, slot]: the letters that the line can go on with."""
    allowing: NDArray[np.uint64]
    """[line, letter, lane]: the slots whose line can go on with the letter."""
    extended: NDArray[np.uint64]
    """[word of a block, lane]: the slots that the word extends."""
    flags: NDArray[np.uint8]
    """[word of a block]: which of those lanes are not empty."""
    flag_groups: NDArray[np.uint64]
    """The same memory as `flags`."""
    hits: Ints
    """Each is a word, above the 32 bits of an item that it extends."""
    longer: Items
    """The items of the next level."""


def sort_words(lists: Sequence[Fitting], order: tuple[int, ...]) -> SortedWords:
    """`lists` has a list for each row of the square, and `order` the rows as they are placed."""
    different = list(dict.fromkeys(lists))
    parts = [words.read_by(order) for words in different]
    letters = np.ascontiguousarray(np.vstack([words.codes for words in parts]).T)
    count = letters.shape[1]
    starts_node = np.zeros(count, bool)
    starts_node[np.cumsum([0, *map(len, parts[:-1])])] = True
    tries, spans, nodes = [], [], 0
    for letter in letters:  # A generation of the trie at a time.
        starts = np.flatnonzero(starts_node)
        starts_node[1:] |= letter[1:] != letter[:-1]
        nodes += len(starts)
        masks = np.bitwise_or.reduceat(1 << letter.astype(np.int64), starts)
        tries.append(np.column_stack([masks, nodes + starts_node.cumsum()[starts] - 1]))
        spans.append(np.column_stack([starts, np.append(starts[1:], count)]).astype(np.int32))
    return SortedWords(
        letters=np.pad(letters, ((0, 0), (0, LANES))),
        numbers=np.concatenate([words.numbers for words in parts]).astype(np.uint32),
        trie=np.vstack(tries),
        spans=np.vstack(spans),
        roots=np.array([[different.index(lists[row]) for row in order]], np.uint32),
        alphabet=32 if letters.max() < 32 else MOST_LETTERS,
    )


def new_room(words: SortedWords) -> Room:
    """Most of this is for the worst case. Memory that is never touched costs nothing."""
    lines, count = words.letters.shape
    most = MOST_ITEMS + max(count, SLOTS * BLOCK) + AHEAD
    flags = aligned((BLOCK + LANES,), np.uint8)
    return Room(
        counters=np.zeros(3, np.int64),
        order=np.empty(most, np.uint32),
        nodes=np.empty(most, np.uint32),
        buckets=np.empty(MOST_BUCKETS + 1, np.uint32),
        masks=aligned((lines, SLOTS + LANES), np.uint64),
        allowing=aligned((lines, MOST_LETTERS, LANES), np.uint64),
        extended=aligned((BLOCK, LANES), np.uint64),
        flags=flags,
        flag_groups=flags.view(np.uint64),
        hits=np.empty(most, np.int64),
        longer=np.empty((most, lines), np.uint32),
    )
