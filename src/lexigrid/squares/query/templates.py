"""Templates: the blocks and fixed letters of a grid, and the entries that they make.

An *entry* is a run of two cells or more between blocks and edges. The template

    #at      has the across entries `at`, `...` and `..`, in reading order,
    ...      and then the down entries `..`, `a..` and `t.`, column by column.
    ..#

Without blocks, that order is the rows and then the columns.
"""

import os
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lexigrid.storage.files import user_path

Template = tuple[str, ...]
"""A string for every row, of letters, FREE and BLOCK. A finished grid is one with no FREE."""
Cell = tuple[int, int]
"""A row and a column, from 0."""

FREE, BLOCK = ".", "#"


class Entry(NamedTuple):
    """The place of one word."""

    across: bool
    row: int
    column: int
    length: int

    @property
    def cells(self) -> list[Cell]:
        if self.across:
            return [(self.row, self.column + step) for step in range(self.length)]
        return [(self.row + step, self.column) for step in range(self.length)]

    def read(self, template: Sequence[str]) -> str:
        """What a template or a finished grid holds here."""
        return "".join(template[row][column] for row, column in self.cells)


@lru_cache(maxsize=256)
def entries_of(template: Template) -> tuple[Entry, ...]:
    """The across entries in reading order, then the down entries column by column."""
    across = [Entry(True, row, start, length) for row, start, length in _runs(template)]
    down = [Entry(False, start, at, length) for at, start, length in _runs(transposed(template))]
    return (*across, *down)


def words_in(grid: Sequence[str]) -> list[str]:
    """The words of a finished grid, in the order of its entries."""
    return [entry.read(grid) for entry in entries_of(blocks_of(grid))]


def blocks_of(template: Sequence[str]) -> Template:
    """The template without its letters."""
    return tuple(re.sub(f"[^{BLOCK}]", FREE, row) for row in template)


def transposed(template: Template) -> Template:
    return tuple(map("".join, zip(*template, strict=True)))


def with_word(template: Template, entry: Entry, word: str) -> Template | None:
    """The template with a word written in, or None if it does not fit there."""
    if len(word) != entry.length:
        return None
    rows = [list(row) for row in template]
    for (row, column), letter in zip(entry.cells, word, strict=True):
        if rows[row][column] not in (FREE, letter):
            return None
        rows[row][column] = letter
    return tuple(map("".join, rows))


def mirrored(template: Template) -> Template | None:
    """A square template with the letters of its transpose too, or None if two clash."""
    pairs = [
        list(zip(*rows, strict=True)) for rows in zip(template, transposed(template), strict=True)
    ]
    if any(FREE != a != b != FREE for row in pairs for a, b in row):
        return None
    return tuple("".join(b if a == FREE else a for a, b in row) for row in pairs)


def is_letter(symbol: str) -> bool:
    """Vowel marks, such as the second symbol of किस, take a cell as letters do."""
    return unicodedata.category(symbol)[0] in "LM"


def names_a_file(template: str) -> bool:
    """`grid.txt` could be a row of eight cells, but is taken for a file, even a missing one."""
    named = re.search(r"[^./#]\.(txt|csv|puz|ipuz|xd)$", template, re.IGNORECASE)
    return bool(named) or os.path.isfile(user_path(template))  # noqa: PTH113


def _runs(lines: Template) -> list[tuple[int, int, int]]:
    """The line, start and length of each run of two open cells or more."""
    return [
        (number, run.start(), len(run[0]))
        for number, line in enumerate(lines)
        for run in re.finditer(f"[^{BLOCK}]{{2,}}", line)
    ]
