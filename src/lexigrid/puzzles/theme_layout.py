"""Choose the places of a large crossword's theme words, before it has any other blocks.

Words of one length are paired, and put in places that mirror each other. One that is left over
goes in the centre, or opposite an ordinary entry of its length.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, islice
from typing import NamedTuple

from lexigrid.puzzles.patterns import SHORTEST_ENTRY, is_connected, open_cells, without_short_runs
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Entry, Template

LAYOUTS_COMPARED, MOST_LAYOUTS = (10, 40, 120), 1000
"""A layout is the best of some random ones. Many more are drawn, since most of them clash."""
LONGEST_AT_AN_EDGE = 6


class ThemeLayout(NamedTuple):
    template: Template
    """The theme words, with a block at each end."""
    slots: list[Entry]
    """Their entries, and those opposite."""


def lay_out_theme(shape: Shape, theme: Sequence[str], chance: random.Random) -> ThemeLayout | None:
    """None if no room was found for all the words."""
    drawn = filter(None, (_random_layout(shape, theme, chance) for _ in range(MOST_LAYOUTS)))
    compared = chance.choice(LAYOUTS_COMPARED) if theme else 1
    return min(islice(drawn, compared), key=_awkwardness, default=None)


def _random_layout(shape: Shape, theme: Sequence[str], chance: random.Random) -> ThemeLayout | None:
    marks: dict[Cell, str] = {}
    slots: list[Entry] = []
    for number, words in enumerate(_pairs(theme, chance)):
        length = len(words[0])
        # Theme words run across, as a rule, and the longest always if they fit.
        across = length <= shape.columns and (
            length > shape.rows or number == 0 or chance.random() < 0.8
        )
        places = _places(shape, length, across=across, alone=len(words) == 1)
        if not places or (slot := chance.choice(places)) in slots:
            return None
        pair = dict.fromkeys([slot, _opposite(slot, shape)])
        for entry, word in zip(pair, [*words, FREE * length], strict=False):
            for cell, mark in _bounded(entry, word, shape):
                there = marks.get(cell, mark)
                if there != mark and (BLOCK in (there, mark) or FREE not in (there, mark)):
                    return None
                marks[cell] = there if mark == FREE else mark
        slots += pair
    columns = range(shape.columns)
    rows = tuple("".join(marks.get((row, at), FREE) for at in columns) for row in range(shape.rows))
    opened = without_short_runs(open_cells(rows), shape.columns)
    bits = (row * (shape.columns + 1) + at for slot in slots for row, at in slot.cells)
    has_room = all(opened >> bit & 1 for bit in bits) and is_connected(opened, shape.columns)
    return ThemeLayout(rows, slots) if has_room else None


def _pairs(theme: Sequence[str], chance: random.Random) -> Iterator[list[str]]:
    """Words of one length two by two, the longest first. One may be left alone."""
    shuffled = sorted(chance.sample(theme, len(theme)), key=len, reverse=True)
    for _, group in groupby(shuffled, len):
        words = list(group)
        yield from (words[first : first + 2] for first in range(0, len(words), 2))


@cache
def _places(shape: Shape, length: int, *, across: bool, alone: bool) -> list[Entry]:
    """The centre is only for a word that is alone, and is listed often since it suits it best."""
    lines, room = (shape.rows, shape.columns) if across else (shape.columns, shape.rows)
    places = []
    for line in range(lines):
        for start in range(room - length + 1):
            entry = Entry(across, *((line, start) if across else (start, line)), length)
            if entry == _opposite(entry, shape):
                places += [entry] * (lines * alone)
            elif 2 * line + 1 != lines or 2 * (start + length) < room:
                places += [entry] * (1 + 3 * (start in (0, room - length)))
    return places


def _opposite(entry: Entry, shape: Shape) -> Entry:
    row, column = entry.cells[-1]
    return entry._replace(row=shape.rows - 1 - row, column=shape.columns - 1 - column)


def _bounded(entry: Entry, word: str, shape: Shape) -> Iterator[tuple[Cell, str]]:
    """A word's cells and letters, and the blocks at its ends, up to the edge if that is near."""
    start, room = (entry.column, shape.columns) if entry.across else (entry.row, shape.rows)
    before, after = start, room - start - entry.length
    before, after = (gap if gap <= SHORTEST_ENTRY else 1 for gap in (before, after))
    for place, mark in enumerate(BLOCK * before + word + BLOCK * after, start - before):
        yield (entry.row, place) if entry.across else (place, entry.column), mark


def _awkwardness(layout: ThemeLayout) -> float:
    """Theme entries are hard to fill around if they lie close together, or are long and by an edge.

    Within two lines of the edge there is no room for a block, so long entries would be stacked.
    """
    crowding = 0.0
    for one, other in combinations(layout.slots, 2):
        (top, left), (bottom, right) = one.cells[0], one.cells[-1]
        (other_top, other_left), (other_bottom, other_right) = other.cells[0], other.cells[-1]
        shared_rows = min(bottom, other_bottom) - max(top, other_top) + 1
        shared_columns = min(right, other_right) - max(left, other_left) + 1
        gap, beside = sorted([shared_rows, shared_columns])
        crowding += max(beside + 1, 0) * 6 * 3.0 ** min(gap, 0)
    by_an_edge = (one for one in layout.slots if (one.row if one.across else one.column) < 2)
    stacked = sum(2 * max(one.length - LONGEST_AT_AN_EDGE, 0) ** 2 for one in by_an_edge)
    opened = without_short_runs(open_cells(layout.template), len(layout.template[0]))
    return crowding + stacked - opened.bit_count()
