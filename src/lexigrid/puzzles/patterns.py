"""Patterns of blocks, by the rules of American crosswords.

A pattern looks the same upside down, its open cells are connected, every open cell is in two
entries of 3 letters or more, and no row or column is all blocks. One is grown from the empty grid:
block a cell and the one opposite, and then every run that this leaves too short.

    .....      .#...      ##...
    .....      .....      .....
    .....  ->  .....  ->  .....
    .....      .....      .....
    .....      ...#.      ...##
"""

import math
import random
import re
from itertools import cycle, islice, product

from lexigrid.errors import InputError
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Template, transposed

SHORTEST_ENTRY = 3
LARGEST_WITHOUT_BLOCKS = 25
"""In cells. Few larger grids can be filled with familiar words unless they have blocks."""
ATTEMPTS, MOST_MISSES = 80, 40
FEWEST_KEPT, MOST_KEPT, HARDER_BY = 6, 24, 5.0
"""The patterns to offer: the easiest to fill, and those whose hardness is within this of it."""
WORDS_BY_LENGTH = (
    1,
    2,
    60,
    450,
    1400,
    2400,
    3200,
    3400,
    3000,
    2400,
    1700,
    1000,
    500,
    250,
    90,
    35,
    9,
)
"""About how many familiar English words have each length, from 0."""
SHORT_RUN = re.compile(rf"(?<![^{BLOCK}])[^{BLOCK}]{{1,{SHORTEST_ENTRY - 1}}}(?![^{BLOCK}])")


def block_patterns(shape: Shape, blocks: int | None, seed: int) -> list[Template]:
    """Patterns with this many blocks, or a number that suits the shape, in a random order."""
    empty = (FREE * shape.columns,) * shape.rows
    counts = _usual_blocks(shape) if blocks is None else [blocks]
    chance = random.Random(seed)
    grown = {_grow(empty, count, chance) for count in islice(cycle(counts), ATTEMPTS)}
    found = sorted((_hardness(one), one) for one in grown if blocks in (None, _count(one)))
    if not found:
        raise InputError(
            f"found no symmetric, connected {shape} pattern with {blocks} of its cells blocked and "
            f"entries of {SHORTEST_ENTRY} letters or more. Try {max(map(_count, grown))} blocks, "
            "or give a template."
        )
    easy = sum(hardness <= found[0][0] + HARDER_BY for hardness, _ in found[:MOST_KEPT])
    kept = [pattern for _, pattern in found[: max(easy, FEWEST_KEPT)]]
    return chance.sample(kept, len(kept))


def _usual_blocks(shape: Shape) -> list[int]:
    cells = shape.rows * shape.columns
    if cells <= LARGEST_WITHOUT_BLOCKS or min(shape.rows, shape.columns) <= SHORTEST_ENTRY:
        return [0]
    return [2 * (round(cells / 10) + step) for step in (-1, 0, 1)]


def _grow(pattern: Template, blocks: int, chance: random.Random) -> Template:
    """A lawful pattern with as many blocks as could be added, up to `blocks`."""
    rows, columns = len(pattern), len(pattern[0])
    if blocks % 2 and rows * columns % 2:
        centred = _with_block(pattern, (rows // 2, columns // 2))
        pattern = centred if _is_lawful(centred, blocks) else pattern
    misses = 0
    while _count(pattern) < blocks and misses < MOST_MISSES:
        # A large grid needs its long runs broken, so it takes the best of several moves.
        cells = [
            (chance.randrange(rows), chance.randrange(columns))
            for _ in range(rows * columns // 30 + 1)
        ]
        moves = [_with_block(pattern, cell) for cell in cells]
        moves = [move for move in moves if move != pattern and _is_lawful(move, blocks)]
        misses += not moves
        hardness, count = _hardness(pattern), _count(pattern)
        pattern = min(
            moves, key=lambda m: (_hardness(m) - hardness) / (_count(m) - count), default=pattern
        )
    return pattern


def _with_block(pattern: Template, cell: Cell) -> Template:
    rows = [list(row) for row in pattern]
    rows[cell[0]][cell[1]] = rows[-1 - cell[0]][-1 - cell[1]] = BLOCK
    before: Template = ()
    after = tuple(map("".join, rows))
    while after != before:
        before = after
        for _ in "across", "down":
            closed = (SHORT_RUN.sub(lambda run: BLOCK * len(run[0]), line) for line in after)
            after = transposed(tuple(closed))
    return after


def _is_lawful(pattern: Template, most_blocks: int) -> bool:
    if _count(pattern) > most_blocks:
        return False
    if not all(FREE in line for line in (*pattern, *transposed(pattern))):
        return False
    cells = product(range(len(pattern)), range(len(pattern[0])))
    unreached = {(row, column) for row, column in cells if pattern[row][column] == FREE}
    edge = [unreached.pop()]
    while edge:
        row, column = edge.pop()
        near = unreached & {
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        }
        unreached -= near
        edge += near
    return not unreached


def _count(pattern: Template) -> int:
    return "".join(pattern).count(BLOCK)


def _hardness(pattern: Template) -> float:
    """Minus the logarithm of the number of fills that we would expect from familiar English words.

    Each entry multiplies that number by its choice of words, and each cell divides it by about 14,
    the odds against two letters agreeing.
    """
    lengths = [len(run) for run in BLOCK.join((*pattern, *transposed(pattern))).split(BLOCK) if run]
    return sum(length * math.log(14) / 2 - math.log(WORDS_BY_LENGTH[length]) for length in lengths)
