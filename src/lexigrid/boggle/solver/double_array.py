"""Lay a trie out so that a node's child for a face is at `base + face`: a *double array*.

In a `Trie`, finding a child takes a population count, which most vector units lack. Here it takes
one addition. The gaps between a node's children hold the children of other nodes: if one node has
children for the faces 0 and 2 and base 10, another with the faces 0 and 2 can have base 11.
"""

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.bits import get, lowest, put, shift_right
from lexigrid.compiled.kernels import kernel
from lexigrid.lexicon.trie import Trie

Integers = NDArray[np.int64]

FIRST_SLOT = 128
"""The root has slot 0. Starting the others here keeps every base that is tried above zero."""


def place_nodes(trie: Trie) -> tuple[Integers, Integers]:
    """Each node's slot, and its base."""
    masks = np.require(trie.mask, np.uint64, ["C", "W"]).view(np.int64)
    slots, bases = np.zeros(len(masks), np.int64), np.zeros(len(masks), np.int64)
    _place(masks, np.zeros(len(masks) + 4, np.int64), slots, bases)
    return slots, bases


@kernel
def _place(masks: Integers, taken: Integers, slots: Integers, bases: Integers) -> None:
    """Give each node the first base that fits, of the 64 that end just past all `taken` slots."""
    end, child = FIRST_SLOT, 1
    for node in range(len(masks)):
        faces = get(masks, node)
        if faces:
            start, clashes = end - lowest(faces) - 63, 0
            while faces:
                # Add the 64 bits of `taken` from this face's first slot on. They span two words.
                word, offset = (start + lowest(faces)) >> 6, (start + lowest(faces)) & 63
                clashes |= shift_right(get(taken, word), offset)
                clashes |= get(taken, word + 1) << 1 << 63 - offset
                faces &= faces - 1
            base, faces = start + lowest(~clashes), get(masks, node)
            put(bases, node, base)
            while faces:
                slot = base + lowest(faces)
                faces &= faces - 1
                put(taken, slot >> 6, get(taken, slot >> 6) | 1 << (slot & 63))
                put(slots, child, slot)
                child += 1
                end = max(end, slot + 1)
