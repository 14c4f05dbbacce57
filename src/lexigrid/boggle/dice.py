"""The dice and the rules of a Boggle edition."""

import re
from dataclasses import dataclass
from functools import cached_property

from lexigrid.errors import InputError

VOWELS = frozenset("aeiou")


@dataclass(frozen=True)
class Edition:
    name: str
    rows: int
    columns: int
    dice: tuple[tuple[str, ...], ...]
    """The faces of each die, in lower case."""
    shortest: int = 3
    """The fewest letters in a word."""

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @cached_property
    def faces(self) -> tuple[str, ...]:
        """The different faces. A face's place here is its number in tries and boards."""
        return tuple(sorted({face for die in self.dice for face in die}))

    def points(self, letters: int) -> int:
        """What a word scores. Length counts letters, so `Qu` is two."""
        if letters < self.shortest:
            return 0
        return 1 if letters <= 4 else {5: 2, 6: 3, 7: 5}.get(letters, 11)

    def neighbours(self, cell: int) -> list[int]:
        """The cells that touch a cell, counted row by row."""
        row, column = divmod(cell, self.columns)
        return [
            other
            for other in range(self.cells)
            if max(abs(other // self.columns - row), abs(other % self.columns - column)) == 1
        ]


def _dice(text: str) -> tuple[tuple[str, ...], ...]:
    """A face is a capital and the small letters after it."""
    return tuple(tuple(map(str.lower, re.findall("[A-Z][a-z]*", die))) for die in text.split())


EDITIONS = {
    "new": Edition(
        "new",
        4,
        4,
        _dice(
            "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
            "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ"
        ),
    )
}


def find_edition(name: str) -> Edition:
    if name not in EDITIONS:
        raise InputError(f"there are no dice called '{name}'. Choose from: {', '.join(EDITIONS)}.")
    return EDITIONS[name]
