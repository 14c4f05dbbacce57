"""Turn each slot's set of letters into each letter's set of slots, by transposing bits.

Both the join and the symmetric search hold up to 512 partial grids at once, each in a *slot*. A set
of slots is one vector, in which slot s is bit s // 8 of lane s % 8.
"""

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.kernels import routine
from lexigrid.compiled.simd import LANES, clear, load, store

Bitsets = NDArray[np.uint64]


@routine
def slots_by_letter(
    masks: Bitsets, first: int, taken: int, sets: Bitsets, start: int, letters: int
) -> None:
    """From `taken` masks at `first`, write a vector for each letter in `sets`, from `start` on.

    `letters` is 32 or 64. The eight masks after the last are cleared.
    """
    clear(masks, first + taken)
    for low in range(0, letters, 32):
        square = start + low * LANES
        for vector in range(32):
            clear(sets, square + vector * LANES)
        for vector in range((taken + LANES - 1) >> 3):
            some = load(masks, first + vector * LANES) >> low & 0xFFFFFFFF
            place = square + (vector & 31) * LANES
            store(sets, place, load(sets, place) | some << (vector & 32))
        # In each half of each lane, swap bit j of vector i with bit i of vector j: first the two
        # off-diagonal squares of 16 a side, then those of 8 within each, and so on.
        low_bits = 0x0000FFFF0000FFFF
        for stage in range(5):
            gap = 16 >> stage
            for pair in range(16):
                upper = square + (pair + (pair & -gap)) * LANES
                one, other = load(sets, upper), load(sets, upper + gap * LANES)
                change = (one >> gap ^ other) & low_bits
                store(sets, upper, one ^ change << gap)
                store(sets, upper + gap * LANES, other ^ change)
            low_bits ^= low_bits << (gap >> 1)
