"""What to search for: a shape, a mode, blocks and fixed letters, and words that must appear."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, Self, get_args

from lexigrid.errors import InputError
from lexigrid.squares.query.templates import (
    BLOCK,
    FREE,
    Entry,
    Template,
    blocks_of,
    entries_of,
    is_letter,
    mirrored,
    transposed,
    with_word,
)

Mode = Literal["double", "symmetric", "any"]
Places = tuple[int, ...]
"""For each required word, the number of the entry that holds it."""

SHORTEST_SIDE, LONGEST_SIDE = 2, 16


@dataclass(frozen=True, order=True)
class Shape:
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def is_square(self) -> bool:
        return self.rows == self.columns

    @classmethod
    def parse(cls, size: int | str) -> Self:
        """From `5`, or from `5x6` for 5 rows and 6 columns."""
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", str(size))
        if not match:
            raise InputError(f"'{size}' is not a size. Write 5, or 5x6 for 5 rows and 6 columns.")
        sides = int(match[1]), int(match[2] or match[1])
        if not SHORTEST_SIDE <= min(sides) <= max(sides) <= LONGEST_SIDE:
            raise InputError(f"size {size}: a side has {SHORTEST_SIDE} to {LONGEST_SIDE} cells.")
        return cls(*sides)


@dataclass(frozen=True)
class Query:
    shape: Shape
    mode: Mode
    template: Template
    words: tuple[str, ...] = ()
    """The required words."""

    @classmethod
    def parse(
        cls,
        size: int | str,
        mode: str = "double",
        template: str | None = None,
        word: str | Sequence[str] | None = None,
    ) -> Self:
        """`template` is rows joined by `/`, and `word` is one required word or several."""
        shape = Shape.parse(size)
        modes: dict[str, Mode] = {name: name for name in get_args(Mode)}
        if mode not in modes:
            raise InputError(f"'{mode}' is not a mode. Choose from: {', '.join(modes)}.")
        if mode == "symmetric" and not shape.is_square:
            raise InputError(f"a symmetric grid is square, and {shape} is not.")
        given = [word] if isinstance(word, str) else word or []
        for one in given:
            if not one or not all(map(is_letter, one)):
                raise InputError(f"the required word '{one}' must be made of letters.")
        words = tuple(dict.fromkeys(one.lower() for one in given))
        rows = _parse_template(template or "", shape)
        query = cls(shape, modes[mode], rows, words)
        if mode == "symmetric" and not query.blocks_read_both_ways:
            raise InputError(
                f"template '{template}': in a symmetric grid, row i has the blocks of column i."
            )
        return query

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The across entries in reading order, then the down entries column by column."""
        return entries_of(self.template)

    @cached_property
    def across(self) -> int:
        """The number of across entries."""
        return sum(entry.across for entry in self.entries)

    @property
    def lengths(self) -> list[int]:
        """The lengths that entries have, longest first."""
        return sorted({entry.length for entry in self.entries}, reverse=True)

    @property
    def chosen_words(self) -> tuple[str, ...]:
        """The user's own words: those required, and those typed whole into the template."""
        typed = (entry.read(self.template) for entry in self.entries)
        return tuple(dict.fromkeys([*self.words, *(word for word in typed if FREE not in word)]))

    @property
    def has_blocks(self) -> bool:
        return any(BLOCK in row for row in self.template)

    @property
    def one_entry_a_line(self) -> bool:
        """Whether each row and column is one entry, with blocks only before and after it."""
        lines = (*self.template, *transposed(self.template))
        return all(re.fullmatch(f"{BLOCK}*[^{BLOCK}]{{2,}}{BLOCK}*", line) for line in lines)

    @property
    def blocks_read_both_ways(self) -> bool:
        """Whether transposing keeps the blocks. It then swaps entries i and `across + i`."""
        return blocks_of(self.template) == blocks_of(transposed(self.template))

    @property
    def merges_transposes(self) -> bool:
        """Whether a grid and its transpose are one result, should both fit."""
        return self.mode == "double" and self.blocks_read_both_ways

    @property
    def reads_both_ways(self) -> bool:
        """Whether a grid fits the template exactly when its transpose does."""
        return self.template == transposed(self.template)

    @property
    def start(self) -> Template | None:
        """The letters that every grid has. None if symmetric mode makes two of them clash."""
        return mirrored(self.template) if self.mode == "symmetric" else self.template

    def each_placement(self) -> Iterator[tuple[Places, Template]]:
        """Each way to write the required words into the template. There can be millions."""
        if start := self.start:
            yield from self._placed((), start)

    def homes(self, word: str) -> list[int]:
        """The entries that a search must try for a required word.

        Where a grid stands for its transpose, a word that runs down also runs across. That lets
        us keep the first word, or in symmetric mode every word, to the across entries.
        """
        halved = self.merges_transposes and self.reads_both_ways and word == self.words[0]
        tried = self.entries[: self.across] if halved or self.mode == "symmetric" else self.entries
        return [number for number, entry in enumerate(tried) if entry.length == len(word)]

    def _placed(self, places: Places, template: Template) -> Iterator[tuple[Places, Template]]:
        if len(places) == len(self.words):
            yield places, template
            return
        word = self.words[len(places)]
        for home in self.homes(word):
            if written := with_word(template, self.entries[home], word):
                yield from self._placed((*places, home), written)


def _parse_template(text: str, shape: Shape) -> Template:
    rows = [row.strip() for row in text.lower().rstrip("/").split("/")]
    if len(rows) > shape.rows:
        raise InputError(f"template '{text}' has {len(rows)} rows, and {shape} has {shape.rows}.")
    for number, row in enumerate(rows, 1):
        for mark in row:
            if mark not in (FREE, BLOCK) and not is_letter(mark):
                raise InputError(
                    f"template '{text}': '{mark}' is neither a letter, '{FREE}' for a free cell "
                    f"nor '{BLOCK}' for a block."
                )
        if row and len(row) != shape.columns:
            raise InputError(
                f"template '{text}': row {number} has {len(row)} cells, "
                f"and a row of {shape} has {shape.columns}."
            )
    template = tuple(row or FREE * shape.columns for row in rows + [""] * (shape.rows - len(rows)))
    used = {cell for entry in entries_of(template) for cell in entry.cells}
    for row_at, column_at in product(range(shape.rows), range(shape.columns)):
        if template[row_at][column_at] != BLOCK and (row_at, column_at) not in used:
            raise InputError(
                f"template '{text}': the cell in row {row_at + 1}, column {column_at + 1} is in "
                "no entry. Make it a block, or open a cell beside it."
            )
    if not used:
        raise InputError(f"template '{text}' is all blocks.")
    return template
