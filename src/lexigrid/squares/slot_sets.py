"""Turn each slot's set of letters into each letter's set of slots, by transposing bits.

Both the join and the symmetric search hold up to 512 partial grids at once, each in a *slot*. A set
of slots is one vector, in which slot s is bit s // 8 of lane s % 8.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.kernels import inline, routine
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
    used = (taken + LANES - 1) >> 3
    for low in range(0, letters, 32):
        # In each half of each lane, swap bit j of vector i with bit i of vector j: first the two
        # off-diagonal squares of 16 a side, then those of 8 within each, and so on. A pass does
        # several such steps, since storing the vectors costs more than swapping their bits.
        square = start + low * LANES
        for row in range(8):
            four = (
                _two_halves(masks, first, row, used, low),
                _two_halves(masks, first, row + 8, used, low),
                _two_halves(masks, first, row + 16, used, low),
                _two_halves(masks, first, row + 24, used, low),
            )
            _store_four(sets, square + row * LANES, 8, _swap_twice(four, 8))
        for row in range(0, 32, 8):
            at = square + row * LANES
            a, e = _swap(load(sets, at), load(sets, at + 4 * LANES), 4)
            b, f = _swap(load(sets, at + LANES), load(sets, at + 5 * LANES), 4)
            c, g = _swap(load(sets, at + 2 * LANES), load(sets, at + 6 * LANES), 4)
            d, h = _swap(load(sets, at + 3 * LANES), load(sets, at + 7 * LANES), 4)
            _store_four(sets, at, 1, _swap_twice((a, b, c, d), 1))
            _store_four(sets, at + 4 * LANES, 1, _swap_twice((e, f, g, h), 1))


@inline
def _two_halves(masks: Bitsets, first: int, vector: int, used: int, low: int) -> Any:
    """32 letters of a vector of masks, under the same of the vector that is 32 further on."""
    near = load(masks, first + vector * LANES) >> low & (vector < used) * 0xFFFFFFFF
    far = load(masks, first + (vector + 32) * LANES) >> low << 32
    return near | far & (vector + 32 < used) * -1


@inline
def _swap(one: Any, other: Any, gap: int) -> tuple[Any, Any]:
    """In each run of 2 × `gap` bits, swap the high half of `one` with the low half of `other`."""
    low_halves = 0xFFFFFFFF // ((1 << gap) + 1) * 0x100000001
    change = (one >> gap ^ other) & low_halves
    return one ^ change << gap, other ^ change


@inline
def _swap_twice(four: tuple[Any, ...], gap: int) -> tuple[Any, ...]:
    a, c = _swap(four[0], four[2], 2 * gap)
    b, d = _swap(four[1], four[3], 2 * gap)
    a, b = _swap(a, b, gap)
    c, d = _swap(c, d, gap)
    return a, b, c, d


@inline
def _store_four(sets: Bitsets, at: int, gap: int, four: tuple[Any, ...]) -> None:
    for index in range(4):
        store(sets, at + index * gap * LANES, four[index])
