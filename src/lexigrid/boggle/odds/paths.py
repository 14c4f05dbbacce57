"""Count the paths of a small board, and draw random paths on any board."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.compiled.bits import lowest, popcount
from lexigrid.compiled.kernels import inline, kernel
from lexigrid.compiled.rng import below, draw

POOL = 1 << 13
"""The paths that are drawn together."""
WALKS = 24
"""The random walks that each path is picked from. More make the weights more even."""


def count_paths(rows: int, columns: int, holes: tuple[int, ...] = ()) -> list[int]:
    """The paths of 0, 1, 2, … cells. Time and memory grow as 2 to the power of the cells."""
    around = BoardShape(rows, columns, holes).around
    cells = len(around)
    sets = np.arange(1 << cells)
    ending = np.zeros((cells, len(sets)), np.int64)  # By last cell, and by the set of cells used.
    ending[np.arange(cells), 1 << np.arange(cells)] = 1
    counts = [0]
    for length in range(1, cells + 1):
        level = sets[np.bitwise_count(sets) == length]
        reached = ending[:, level]
        counts.append(int(reached.sum()))
        for cell in range(cells):
            free = level >> cell & 1 == 0
            ending[cell, level[free] | 1 << cell] = reached[around[cell]].sum(axis=0)[free]
    return counts


@lru_cache(256)
def draw_paths(
    rows: int, columns: int, length: int, seed: int, number: int, holes: tuple[int, ...] = ()
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """POOL independent paths, and their weights: the mean of weight × f(path) estimates Σ f.

    A row holds a path's cells, and then the other cells in random order.
    """
    sets = [
        sum(1 << other for other in others) for others in BoardShape(rows, columns, holes).around
    ]
    paths, weights = np.zeros((POOL, len(sets)), np.uint8), np.zeros(POOL)
    around, walk = np.array(sets, np.uint64).view(np.int64), np.zeros(length, np.uint8)
    _draw(around, seed, number, walk, paths, weights)
    return paths, weights


@inline
def uniform(bits: int) -> float:
    """A number from 0 up to 1, from the high 32 bits."""
    return (bits >> 32 & 0xFFFFFFFF) / 2.0**32


@inline
def member(cells: int, rank: int) -> int:
    """The member of a bitset that has `rank` others below it."""
    for _ in range(rank):
        cells &= cells - 1
    found: int = lowest(cells)
    return found


@kernel
def _draw(
    around: NDArray[np.int64],
    seed: int,
    number: int,
    walk: NDArray[np.uint8],
    paths: NDArray[np.uint8],
    weights: NDArray[np.float64],
) -> None:
    """Fill each row of `paths` with one of WALKS random walks, chosen in proportion to its weight.

    A walk's weight is the product of the choices that it had (Rosenbluth's method). On 2×2, a walk
    of two cells had 4 cells to start on and 3 to go to, so it stands for 12 paths.
    """
    cells, length = len(around), len(walk)
    for index in range(len(paths)):
        stream = draw(draw(draw(draw(seed, 1), length), number), index)
        total, kept = 0.0, 0
        for attempt in range(WALKS):
            bits = draw(stream, cells + attempt)
            cell = below(bits, cells)
            walk[0], used, weight = cell, 1 << cell, float(cells)
            for step in range(1, length):
                free = around[cell] & ~used
                weight *= popcount(free)
                if not free:
                    break
                cell = member(free, below(draw(bits, step), popcount(free)))
                walk[step] = cell
                used |= 1 << cell
            total += weight
            if uniform(bits) * total < weight:
                kept = used
                for step in range(length):
                    paths[index, step] = walk[step]
        weights[index] = total / WALKS
        # Shuffle the other cells in behind the path.
        end = popcount(kept)
        start = end
        for cell in range(cells):
            if not kept >> cell & 1:
                spot = start + below(draw(stream, cell), end - start + 1)
                paths[index, end] = paths[index, spot]
                paths[index, spot] = cell
                end += 1
