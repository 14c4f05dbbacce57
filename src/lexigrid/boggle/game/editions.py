"""Shapes and letter weights as the config gives them, and the Word Hunt editions."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from lexigrid.boggle.game.dice import BLOCK, EDITIONS, MOST_CELLS, MOST_FACES, Edition
from lexigrid.errors import InputError

MOST_SIDES = 10**9
"""The largest sum of an edition's weights, so that 32 random bits can draw a letter."""
WORD_HUNT_POINTS = ((3, 100), (4, 400), (5, 800), (6, 1400), (7, 1800), (8, 2200))
WORD_HUNT_WEIGHTS = {
    "a": 9177, "b": 1301, "c": 2174, "d": 3544, "e": 19131, "f": 1875, "g": 1438, "h": 5150,
    "i": 7253, "j": 105, "k": 568, "l": 3160, "m": 1743, "n": 6374, "o": 7864, "p": 1519,
    "q": 84, "r": 5235, "s": 6616, "t": 9135, "u": 2199, "v": 814, "w": 1863, "x": 125,
    "y": 1484, "z": 73,
}  # fmt: skip
"""The `fitted_weights` of the letter counts in one player's log of 400 real 4×4 boards."""
WORD_HUNT_CAP = 2
"""In that log, 388 of the boards have no letter more than twice."""
FITTED_NOTE = (
    "Word Hunt does not publish how it draws its letters. Our model has no letter more than twice "
    "on a board, and weights fitted to the letter counts of 400 real boards."
)
ASSUMED_NOTE = (
    "Word Hunt does not publish how it draws its letters, and we have a log of 4×4 boards only. "
    "It is our assumption that this shape has the same weights, and at most {most} of a letter."
)


def read_shape(shape: str) -> tuple[int, int, tuple[int, ...]]:
    """The rows, columns and holes of a shape such as `#.#/.../#.#`."""
    rows = shape.replace("/", " ").split()
    marks = "".join(rows)
    example = f"Write it like #../.../..#, with . for a cell and {BLOCK} for a hole."
    if stray := next((mark for mark in marks if mark not in (".", BLOCK)), None):
        raise InputError(f"the shape has '{stray}'. {example}")
    if "." not in marks:
        raise InputError(f"the shape has no cells. {example}")
    if len(set(map(len, rows))) > 1:
        raise InputError(f"the shape's rows are not equally long. {example}")
    if len(marks) > MOST_CELLS:
        raise InputError(
            f"the shape has {len(marks)} cells and holes, and the most is {MOST_CELLS}."
        )
    return len(rows), len(rows[0]), tuple(at for at, mark in enumerate(marks) if mark == BLOCK)


def whole_weights(weights: Mapping[str, float | Fraction]) -> dict[str, int]:
    """The smallest whole numbers in the same proportions, without the faces that weigh nothing.

    If they would add up to more than MOST_SIDES they are rounded, though never to 0.
    """
    exact = {face: Fraction(str(weight)) for face, weight in weights.items() if weight}
    if exact.keys() <= {BLOCK}:
        raise InputError("no letter has a weight above 0. Give some, as in {a: 9, b: 2}.")
    if len(exact) > MOST_FACES:
        raise InputError(f"there are {len(exact)} different faces. The most is {MOST_FACES}.")
    total = sum(exact.values())
    shares = {face: weight / total for face, weight in exact.items()}
    sides = math.lcm(*(share.denominator for share in shares.values()))
    sides = min(sides, MOST_SIDES - MOST_FACES)
    return {face: max(1, round(share * sides)) for face, share in shares.items()}


def as_word_hunt(edition: Edition, most: int | None = None) -> Edition:
    """The same board and rules, with Word Hunt's weights, and its cap unless `most` is given."""
    most = most or WORD_HUNT_CAP
    as_logged = (edition.rows, edition.columns, edition.cells, most) == (4, 4, 16, WORD_HUNT_CAP)
    note = FITTED_NOTE if as_logged else ASSUMED_NOTE.format(most=most)
    return replace(edition.with_letters(WORD_HUNT_WEIGHTS, most), note=note)


def _word_hunt(name: str, board: str, shape: str) -> Edition:
    rows, columns, holes = read_shape(shape)
    rules = Edition(
        name,
        rows,
        columns,
        dice=(),
        word_points=WORD_HUNT_POINTS,
        holes=holes,
        further_points=400,
        title=f"Word Hunt ({board})",
    )
    return as_word_hunt(rules)


_WORD_HUNT = (
    _word_hunt("word_hunt", "4×4", "..../..../..../...."),
    _word_hunt("word_hunt_5x5", "5×5", "...../...../...../...../....."),
    _word_hunt("word_hunt_donut", "donut", "#...#/...../..#../...../#...#"),
    _word_hunt("word_hunt_cross", "cross", "..#../...../#...#/...../..#.."),
)
BUILT_IN = EDITIONS | {edition.name: edition for edition in _WORD_HUNT}
