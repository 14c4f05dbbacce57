"""Boards whose cells are drawn by weight, perhaps with a cap on the copies of each face.

With a cap, a board is as likely as without one, given that it obeys: as if the whole board were
drawn again until it did. A *filling* gives a face to each of some cells, and counts as the product
of their weights. With A = 2, B = 1 and a cap of one, the fillings of two cells are AB and BA, which
count 4 in all. So A is on half of the cells, though it has two thirds of the weight.

The plain twin is `every_board` in tests/boggle/brute.py.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import comb
from random import Random

from lexigrid.boggle.game.dice import Edition
from lexigrid.errors import InputError

Fillings = list[int]
"""The count of the fillings of 0, 1, 2, … cells."""

FITTED_TOTAL = 100_000
"""What fitted weights add up to, but for rounding."""
FITTING_ROUNDS = 100


def fillings(weights: Iterable[int], rooms: Iterable[int], cells: int) -> Fillings:
    """By faces of these weights, each of which has room for so many copies."""
    ways = [1] + [0] * cells
    for weight, room in zip(weights, rooms, strict=True):
        ways = [sum(_by_copies(ways, weight, room, filled)) for filled in range(cells + 1)]
    return ways


def without_face(ways: Fillings, weight: int, room: int) -> Fillings:
    """Those of the fillings that do not use one of their faces."""
    others = [0] * len(ways)
    for cells, count in enumerate(ways):
        others[cells] = count - sum(_by_copies(others, weight, room, cells)[1:])
    return others


def _by_copies(others: Fillings, weight: int, room: int, cells: int) -> list[int]:
    """The fillings in which a face has 0, 1, 2, … of the cells, and `others` have the rest."""
    return [
        comb(cells, copies) * weight**copies * others[cells - copies]
        for copies in range(min(room, cells) + 1)
    ]


def every_filling(edition: Edition) -> Fillings:
    return fillings(edition.weights, [edition.room] * len(edition.faces), edition.cells)


def cell_shares(edition: Edition) -> dict[str, float]:
    """The share of all cells that each face of an edition with weights gets."""
    ways, cells, room = every_filling(edition), edition.cells, edition.room
    shares = {}
    for face, weight in zip(edition.faces, edition.weights, strict=True):
        boards = _by_copies(without_face(ways, weight, room), weight, room, cells)
        shown = sum(copies * count for copies, count in enumerate(boards))
        shares[face] = shown / (cells * ways[cells])
    return shares


def fitted_weights(counts: Mapping[str, int], edition: Edition) -> dict[str, int]:
    """Weights by which the edition's boards, under its cap, show faces in these proportions."""
    wanted = {face: count / sum(counts.values()) for face, count in counts.items()}
    for face, share in wanted.items():
        if share * edition.cells > edition.room + 1e-9:
            raise InputError(
                f"the boards have {share * edition.cells:.3g} of {face.capitalize()} on average, "
                f"but most_of_a_letter is {edition.room}. Raise it, or leave it out."
            )
    weights = wanted
    for _ in range(FITTING_ROUNDS):
        scale = FITTED_TOTAL / sum(weights.values())
        whole = {face: max(1, round(weight * scale)) for face, weight in weights.items()}
        shares = cell_shares(edition.with_letters(whole, edition.room))
        weights = {face: whole[face] * wanted[face] / shares[face] for face in whole}
    return whole


def draw_rest(laid: Sequence[str], edition: Edition, random: Random) -> list[str]:
    """The faces of the other cells of a board that shows those that are `laid`."""
    rooms = [edition.room - laid.count(face) for face in edition.faces]
    free = edition.cells - len(laid)
    ways = fillings(edition.weights, rooms, free)
    drawn: list[str] = []
    for face, weight, room in zip(edition.faces, edition.weights, rooms, strict=True):
        ways = without_face(ways, weight, room)
        counts = _by_copies(ways, weight, room, free - len(drawn))
        chances = [count / sum(counts) for count in counts]
        drawn += [face] * random.choices(range(len(chances)), chances)[0]
    return random.sample(drawn, free)
