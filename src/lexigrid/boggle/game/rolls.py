"""Roll boards. Board number n of a seed is the same whoever rolls it, and in whatever order.

Under a cap, the copies of each face are drawn in turn, and the cells are then shuffled. The chances
come from a table of the fillings in `drawn_letters.py`, each divided by the factorial of its cells.
With A = 2, B = 1, C = 1 and a cap of one, B and C fill one cell in 2 ways, and two in 1. So a board
of two cells has one A with weight 2 × 2, and none with weight 1.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.compiled.bits import get, put
from lexigrid.compiled.kernels import inline, kernel, routine
from lexigrid.compiled.references import by_reference
from lexigrid.compiled.rng import below, draw

Boards = NDArray[np.uint8]
"""A row for each board, and a face number for each cell."""


class Cap(NamedTuple):
    """What drawing under a cap works with. Use one for each thread."""

    most: int
    weights: NDArray[np.float64]
    """Scaled so that the likeliest board weighs about 1, which keeps `ways` within a float."""
    room: NDArray[np.int64]
    """For each face, the copies that may still be drawn."""
    ways: NDArray[np.float64]
    """Row f and column n: the fillings of n cells by face f and those after it."""
    drawn: NDArray[np.uint8]
    """The faces that `draw_under_cap` drew."""


def cap_of(edition: Edition) -> Cap:
    faces, cells, most = len(edition.faces), edition.cells, edition.room
    weights = np.array(edition.weights, np.float64)
    likeliest = np.sort(weights[:, None] / np.arange(1, most + 1), axis=None)[-cells:]
    scale = math.ldexp(1, -round(np.log2(likeliest).mean()))  # A power of two rounds nothing.
    ways = np.zeros((faces + 1, cells + 1))
    ways[faces, 0] = 1
    cap = Cap(most, weights * scale, np.full(faces, most), ways, np.zeros(cells, np.uint8))
    return by_reference(cap)


def roll(edition: Edition, seed: int, numbers: range) -> Boards:
    """The boards with these consecutive numbers, each a row with a face number for each cell."""
    boards = np.zeros((len(numbers), edition.cells), np.uint8)
    if edition.most_of_a_letter:
        _draw_capped(cap_of(edition), seed, numbers.start, boards)
    elif edition.weights:
        _draw_letters(np.cumsum(edition.weights), seed, numbers.start, boards)
    else:
        sides = np.array([len(die) for die in edition.dice])
        dice = np.zeros((edition.cells, sides.max()), np.uint8)
        for row, die in zip(dice, edition.dice, strict=True):
            row[: len(die)] = [edition.faces.index(face) for face in die]
        _roll(dice, sides, seed, numbers.start, boards)
    return boards


@kernel
def _roll(
    dice: NDArray[np.uint8], sides: NDArray[np.int64], seed: int, first: int, boards: Boards
) -> None:
    """An inside-out Fisher–Yates shuffle. One draw gives a die both its cell and its side."""
    cells, most_sides = dice.shape
    for board in range(len(boards)):
        stream = draw(draw(seed, 0), first + board)
        for die in range(cells):
            bits = draw(stream, die)
            cell = board * cells + below(bits, die + 1)
            boards[board, die] = get(boards, cell)
            put(boards, cell, get(dice, die * most_sides + below(bits >> 32, sides[die])))


@inline
def weighted_face(bits: int, ends: NDArray[np.int64]) -> int:
    """A face drawn by weight, from the low 32 bits. `ends` are the running sums of the weights.

    The weights 9, 2, 1 have the ends 9, 11, 12. Side 10 of the 12 is past one end, so it is face 1.
    """
    side, face = below(bits, get(ends, len(ends) - 1)), 0
    for index in range(len(ends)):
        face += get(ends, index) <= side
    return face


@kernel
def _draw_letters(ends: NDArray[np.int64], seed: int, first: int, boards: Boards) -> None:
    cells = boards.shape[1]
    for board in range(len(boards)):
        stream = draw(draw(seed, 0), first + board)
        for cell in range(cells):
            put(boards, board * cells + cell, weighted_face(draw(stream, cell), ends))


@kernel
def _draw_capped(cap: Cap, seed: int, first: int, boards: Boards) -> None:
    cells = boards.shape[1]
    count_fillings(cap)
    for board in range(len(boards)):
        stream = draw(draw(seed, 0), first + board)
        draw_under_cap(cap, cells, draw(stream, cells))
        for last in range(cells):
            cell = below(draw(stream, last), last + 1)
            boards[board, last] = boards[board, cell]
            boards[board, cell] = cap.drawn[last]


@routine
def count_fillings(cap: Cap) -> None:
    """Bring `ways` up to date with `room`."""
    for face in range(len(cap.room) - 1, -1, -1):
        for cells in range(len(cap.drawn) + 1):
            total, term = cap.ways[face + 1, cells], 1.0
            for copies in range(1, min(cap.room[face], cells) + 1):
                term *= cap.weights[face] / copies
                total += term * cap.ways[face + 1, cells - copies]
            cap.ways[face, cells] = total


@routine
def draw_under_cap(cap: Cap, cells: int, stream: int) -> None:
    """Put the faces of so many cells in `drawn`. They are in order, and need shuffling."""
    for face in range(len(cap.room)):
        mark = (draw(stream, face) & 0xFFFFFFFF) / 2.0**32 * cap.ways[face, cells]
        mark -= cap.ways[face + 1, cells]
        copies, term = 0, 1.0
        while mark >= 0 and cells and copies < cap.room[face]:
            copies += 1
            cells -= 1
            cap.drawn[cells] = face
            term *= cap.weights[face] / copies
            mark -= term * cap.ways[face + 1, cells]
