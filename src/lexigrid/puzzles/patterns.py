"""The rules of American crosswords for a pattern of blocks, and every small pattern that obeys.

A pattern looks the same upside down, its open cells are connected, every open cell is in two
entries of 3 letters or more, and no row or column is all blocks.
"""

import math
import re
from functools import cache
from itertools import product

from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Template, transposed

SHORTEST_ENTRY = 3
MOST_CELLS_LISTED = 42
"""A larger grid has too many patterns to list, so each is designed."""
AGREEMENT = math.log(14)
"""Two letters of English words agree about one time in 14."""
SHORT_RUN = re.compile(rf"(?<![^{BLOCK}])[^{BLOCK}]{{1,{SHORTEST_ENTRY - 1}}}(?![^{BLOCK}])")


def is_small(shape: Shape) -> bool:
    narrow = min(shape.rows, shape.columns) <= SHORTEST_ENTRY
    return narrow or shape.rows * shape.columns <= MOST_CELLS_LISTED


@cache
def every_pattern(shape: Shape) -> tuple[Template, ...]:
    """The lawful patterns of a small shape. One too narrow for the rules has only the open grid."""
    if shape.columns > shape.rows:
        return tuple(map(transposed, every_pattern(Shape(shape.columns, shape.rows))))
    if shape.columns < SHORTEST_ENTRY:
        return ((FREE * shape.columns,) * shape.rows,)
    rows = map("".join, product(FREE + BLOCK, repeat=shape.columns))
    lawful = [row for row in rows if FREE in row and not SHORT_RUN.search(row)]
    halves = product(lawful, repeat=(shape.rows + 1) // 2)
    patterns = (
        (*half, *(row[::-1] for row in reversed(half[: shape.rows // 2]))) for half in halves
    )
    return tuple(
        pattern
        for pattern in patterns
        if pattern[shape.rows // 2] == pattern[(shape.rows - 1) // 2][::-1] and is_lawful(pattern)
    )


def is_lawful(pattern: Template) -> bool:
    """By every rule but symmetry."""
    lines = (*pattern, *transposed(pattern))
    if any(SHORT_RUN.search(line) or not line.strip(BLOCK) for line in lines):
        return False
    return is_connected(open_cells(pattern), len(pattern[0]))


def count_blocks(pattern: Template) -> int:
    return "".join(pattern).count(BLOCK)


def open_cells(pattern: Template) -> int:
    """A bit for each open cell, in reading order from the lowest, with a gap after each row."""
    return sum(1 << place for place, mark in enumerate(BLOCK.join(pattern)) if mark != BLOCK)


def is_connected(opened: int, columns: int) -> bool:
    """Spread from the first of the `open_cells` to its neighbours, until no more are reached."""
    before, reached, row = 0, opened & -opened, columns + 1
    while reached != before:
        before = reached
        reached |= (reached << 1 | reached >> 1 | reached << row | reached >> row) & opened
    return reached == opened


def without_short_runs(opened: int, columns: int) -> int:
    """Block each of the `open_cells` that is not one of three in a line, both across and down."""
    before = 0
    while opened != before:
        before = opened
        for step in 1, columns + 1:
            middles = opened & opened >> step & opened << step
            opened = middles | middles >> step | middles << step
    return opened
