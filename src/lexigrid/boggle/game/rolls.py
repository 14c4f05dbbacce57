"""Roll boards. Board number n of a seed is the same whoever rolls it, and in whatever order."""

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.compiled.bits import get, put
from lexigrid.compiled.kernels import bare_kernel, inline
from lexigrid.compiled.rng import below, draw

Boards = NDArray[np.uint8]
"""A row for each board, and a face number for each cell."""


def roll(edition: Edition, seed: int, numbers: range) -> Boards:
    """The boards with these consecutive numbers, each a row with a face number for each cell."""
    boards = np.zeros((len(numbers), edition.cells), np.uint8)
    if edition.weights:
        _draw_letters(np.cumsum(edition.weights), seed, numbers.start, boards)
        return boards
    sides = np.array([len(die) for die in edition.dice])
    dice = np.zeros((edition.cells, sides.max()), np.uint8)
    for row, die in zip(dice, edition.dice, strict=True):
        row[: len(die)] = [edition.faces.index(face) for face in die]
    _roll(dice, sides, seed, numbers.start, boards)
    return boards


@bare_kernel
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
            put(boards, board * cells + die, get(boards, cell))
            put(boards, cell, get(dice, die * most_sides + below(bits >> 32, get(sides, die))))


@inline
def weighted_face(bits: int, ends: NDArray[np.int64]) -> int:
    """A face drawn by weight, from the low 32 bits. `ends` are the running sums of the weights.

    The weights 9, 2, 1 have the ends 9, 11, 12. Side 10 of the 12 is past one end, so it is face 1.
    """
    side, face = below(bits, get(ends, len(ends) - 1)), 0
    for index in range(len(ends)):
        face += get(ends, index) <= side
    return face


@bare_kernel
def _draw_letters(ends: NDArray[np.int64], seed: int, first: int, boards: Boards) -> None:
    cells = boards.shape[1]
    for board in range(len(boards)):
        stream = draw(draw(seed, 0), first + board)
        for cell in range(cells):
            put(boards, board * cells + cell, weighted_face(draw(stream, cell), ends))
