"""Choose the places of a large crossword's theme words, before it has any other blocks.

Words of one length are paired, and put in places that mirror each other. One that is left over
goes in the centre, or opposite an ordinary entry of its length. If it is short, it is left
*loose*: the filler puts it in whichever entry suits it, which is far easier.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lexigrid.puzzles.patterns import SHORTEST_ENTRY, is_connected, open_cells, without_short_runs
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Entry, Template

TRIES = 20
LONGEST_LOOSE = (4, 5, 6, 6, 7, 7)
"""Each layout draws one of these."""
LONGEST_AT_AN_EDGE = 5
# What each fault of a place costs, in blocks.
SIDE_BY_SIDE, RUNS_DOWN, IN_MID_LINE, LONE_AND_OFF_CENTRE = 5.0, 3.0, 2.0, 1.0
WHIM = 2.5
"""The usual size of a random term, so that layouts differ."""


class ThemeLayout(NamedTuple):
    template: Template
    """The theme words, with a block at each end."""
    slots: list[Entry]
    """Their entries, and those opposite."""
    loose: tuple[str, ...] = ()


def lay_out_theme(
    shape: Shape, theme: Sequence[str], chance: random.Random, *, keep_pairs: bool
) -> ThemeLayout | None:
    """Each pair in turn takes the best place that is left. None if some pair never finds one.

    Without `keep_pairs`, short words may be left loose even if they have a partner.
    """
    for _ in range(TRIES):
        layout = ThemeLayout((FREE * shape.columns,) * shape.rows, [])
        longest_loose = chance.choice(LONGEST_LOOSE)
        for words in _pairs(theme, chance):
            if len(words[0]) <= longest_loose and not (keep_pairs and len(words) == 2):
                layout = layout._replace(loose=(*layout.loose, *words))
                continue
            costs = {
                place: _awkwardness(place, layout.slots, words, shape) + chance.gauss(0, WHIM)
                for place in _places(shape, words)
            }
            tried = (
                _with_words(layout, place, words, shape)
                for place in sorted(costs, key=costs.__getitem__)
            )
            if not (fuller := next(filter(None, tried), None)):
                break
            layout = fuller
        else:
            return layout
    return None


def _pairs(theme: Sequence[str], chance: random.Random) -> Iterator[list[str]]:
    """Words of one length two by two, the longest first. One may be left alone."""
    shuffled = sorted(chance.sample(theme, len(theme)), key=len, reverse=True)
    for _, group in groupby(shuffled, len):
        words = list(group)
        yield from (words[first : first + 2] for first in range(0, len(words), 2))


def _places(shape: Shape, words: Sequence[str]) -> Iterator[Entry]:
    """Where the first of these words may go. The centre has no room for a second."""
    length = len(words[0])
    for across, lines, room in (
        (True, shape.rows, shape.columns),
        (False, shape.columns, shape.rows),
    ):
        for line in range(lines):
            for start in range(room - length + 1):
                is_central = 2 * line + 1 == lines and 2 * start + length == room
                if (
                    2 * line + 1 != lines
                    or 2 * (start + length) < room
                    or (is_central and len(words) == 1)
                ):
                    yield Entry(across, *((line, start) if across else (start, line)), length)


def _with_words(
    layout: ThemeLayout, place: Entry, words: Sequence[str], shape: Shape
) -> ThemeLayout | None:
    """None if they clash with what is there, or their blocks leave no lawful pattern."""
    rows = [list(row) for row in layout.template]
    pair = dict.fromkeys([place, _opposite(place, shape)])
    for entry, word in zip(pair, [*words, FREE * place.length], strict=False):
        for (row, column), mark in _bounded(entry, word, shape):
            there = rows[row][column]
            if there not in (FREE, mark) and (there == BLOCK or mark != FREE):
                return None
            rows[row][column] = there if mark == FREE else mark
    template, slots = tuple(map("".join, rows)), [*layout.slots, *pair]
    opened = without_short_runs(open_cells(template), shape.columns)
    bits = (row * (shape.columns + 1) + column for slot in slots for row, column in slot.cells)
    has_room = all(opened >> bit & 1 for bit in bits) and is_connected(opened, shape.columns)
    is_free = has_room and place not in layout.slots
    return ThemeLayout(template, slots, layout.loose) if is_free else None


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


def _awkwardness(place: Entry, taken: Sequence[Entry], words: Sequence[str], shape: Shape) -> float:
    """Theme entries are hard to fill around if they lie close together, or are long and by an edge.

    Within two lines of the edge there is no room for a block, so long entries would be stacked.
    """
    opposite = _opposite(place, shape)
    line = min(one.row if place.across else one.column for one in (place, opposite))
    gaps = [one.column if place.across else one.row for one in (place, opposite)]
    # Blocks that run to the edge shut off the corner too, unless there is room for an entry in it.
    shut = line + 1 if line < SHORTEST_ENTRY else 1
    cost = sum(gap * shut if gap <= SHORTEST_ENTRY else 1 for gap in gaps)
    cost += (line < 2) * max(place.length - LONGEST_AT_AN_EDGE, 0) ** 2
    faults = RUNS_DOWN * (not place.across) + IN_MID_LINE * all(gaps)
    if place != opposite:
        faults += (
            _crowding(place, opposite) / 2 + LONE_AND_OFF_CENTRE * (len(words) == 1) * place.length
        )
    return cost + faults + sum(_crowding(place, other) for other in taken)


def _crowding(one: Entry, other: Entry) -> float:
    """For each cell of the stretch that they share, and a third as much for each line between."""
    (bottom, right), (other_bottom, other_right) = one.cells[-1], other.cells[-1]
    shared_rows = min(bottom, other_bottom) - max(one.row, other.row) + 1
    shared_columns = min(right, other_right) - max(one.column, other.column) + 1
    gap, shared = sorted([shared_rows, shared_columns])
    return SIDE_BY_SIDE * max(shared + 1, 0) * 3.0 ** min(gap, 0)
