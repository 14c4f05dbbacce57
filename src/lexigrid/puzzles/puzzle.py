"""A puzzle: a finished grid with numbered entries, their clues, and any letters that are given."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import polars as pl

from lexigrid.lexicon.letters import Letters
from lexigrid.squares.query.templates import BLOCK, Cell, Entry, Template, blocks_of, entries_of

DIRECTIONS = ("Across", "Down")
GIVEN_LETTERS_RULE = "Fill the empty cells, so that every run across and down is a word."


class Clue(NamedTuple):
    text: str
    source: str
    """The name of a file, `model-written`, or the source of the meaning that it is drafted from."""
    draft: bool
    """Made from a meaning, and not yet seen by the editor."""


class Numbered(NamedTuple):
    """An entry as the solver meets it."""

    number: int
    entry: Entry
    answer: str
    clue: Clue | None
    enumeration: str = ""
    """The lengths of a phrase's words, such as `3,3`."""

    @property
    def direction(self) -> str:
        return DIRECTIONS[not self.entry.across]

    @property
    def prompt(self) -> str:
        """The clue, or the length where there is none."""
        if not self.clue:
            return f"({self.enumeration or self.entry.length} letters)"
        return f"{self.clue.text} ({self.enumeration})" if self.enumeration else self.clue.text


@dataclass(frozen=True)
class Puzzle:
    title: str
    grid: Template
    clues: Mapping[str, Clue] = field(default_factory=dict)
    """By answer."""
    given: frozenset[Cell] = frozenset()
    enumerations: Mapping[str, str] = field(default_factory=dict)
    """By answer, for those that are phrases."""
    needs_clues: bool = False
    """False for a puzzle that is solved from its given letters."""

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        """The cells in which an entry starts, counted in reading order."""
        starts = sorted({entry.cells[0] for entry in entries_of(blocks_of(self.grid))})
        return {cell: number for number, cell in enumerate(starts, 1)}

    @cached_property
    def entries(self) -> list[Numbered]:
        """Across and then down, each by number."""
        answers = {entry: entry.read(self.grid) for entry in entries_of(blocks_of(self.grid))}
        numbered = [
            Numbered(
                self.numbers[entry.cells[0]],
                entry,
                answer,
                self.clues.get(answer),
                self.enumerations.get(answer, ""),
            )
            for entry, answer in answers.items()
        ]
        return sorted(numbered, key=lambda one: (one.direction, one.number))

    @property
    def unclued(self) -> list[str]:
        """The answers for which the editor has still to write a clue."""
        return [one.answer for one in self.entries if self.needs_clues and not one.clue]

    @property
    def instructions(self) -> str:
        return GIVEN_LETTERS_RULE if self.given else ""

    @property
    def reads_leftwards(self) -> bool:
        """In Hebrew or Arabic the first column is drawn on the right."""
        return unicodedata.bidirectional(self.entries[0].answer[0]) in ("R", "AL")

    def going(self, direction: str) -> list[Numbered]:
        return [one for one in self.entries if one.direction == direction]


@dataclass(frozen=True)
class Batch:
    title: str
    author: str
    puzzles: Sequence[Puzzle]
    letters: Letters = field(default_factory=Letters)
    credit: str = ""
    shortfall: str = ""
    """Why there are fewer puzzles than were asked for, if there are."""
    missing: Sequence[str] = ()
    """A sentence on each thing that was asked for and is not here. Empty for a finished batch."""
    notice: str = ""
    """A licence that must go with some of the clues."""
    seed: int = 0

    def capitals(self, text: str) -> str:
        return capitals(text, self.letters.language)

    def solution(self, puzzle: Puzzle) -> list[list[str | None]]:
        """Rows of capitals, with None for a block."""
        rows = map(self.capitals, puzzle.grid)
        return [[None if letter == BLOCK else letter for letter in row] for row in rows]

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row for each entry: puzzle, number, direction, answer, clue, source, draft and grid."""
        schema = {"puzzle": pl.Int32, "number": pl.Int32}
        texts = dict.fromkeys(["direction", "answer", "clue", "source"], pl.String)
        rows = [
            (index, one.number, one.direction.lower(), one.answer, *clue, "/".join(puzzle.grid))
            for index, puzzle in enumerate(self.puzzles, 1)
            for one in puzzle.entries
            for clue in [one.clue._replace(text=one.prompt) if one.clue else (None, None, False)]
        ]
        columns = pl.Schema({**schema, **texts, "draft": pl.Boolean, "grid": pl.String})
        return pl.DataFrame(rows, columns, orient="row")


def capitals(text: str, language: str) -> str:
    """One capital for each letter, so ß stays as it is. Georgian is not written in capitals."""
    if language in ("tr", "az"):
        text = text.replace("i", "İ")
    changes = (len(c.upper()) == 1 and "GEORGIAN" not in unicodedata.name(c, "") for c in text)
    return "".join(c.upper() if change else c for c, change in zip(text, changes, strict=True))
