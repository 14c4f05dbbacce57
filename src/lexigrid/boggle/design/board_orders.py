"""What a user may ask of a board, and the boards that they get."""

import re
from dataclasses import dataclass

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.notation import Board
from lexigrid.boggle.solver.one_board import solve, with_spellings
from lexigrid.errors import InputError

NO_LIMIT = 10**9

WordRange = str | int | tuple[int | None, int | None]
"""`80-120`, `80-`, `-120`, one number, or a pair in which None is no limit."""


@dataclass(frozen=True)
class Order:
    fewest: int = 0
    most: int = NO_LIMIT
    """The fewest and the most words on the board."""
    themes: tuple[str, ...] = ()
    """Words that the board must hold."""
    no_dead_cells: bool = False

    @property
    def wanted(self) -> str:
        """Such as: 80 to 120 words, 'cake' and no dead cell."""
        parts = [f"'{word}'" for word in self.themes] + ["no dead cell"] * self.no_dead_cells
        if self.fewest == self.most:
            parts.insert(0, counted(self.most, "word"))
        elif self.most < NO_LIMIT:
            parts.insert(0, f"{self.fewest:,} to {self.most:,} words")
        elif self.fewest:
            parts.insert(0, f"{counted(self.fewest, 'word')} or more")
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


@dataclass(frozen=True)
class Rolled:
    edition: Edition
    boards: pl.DataFrame
    """board (as it is typed), faces (its rows), words (their number) and score."""
    printable: pl.DataFrame
    """word, length and spelling of the words that count and pass the family filter, and of the
    words that were asked for."""

    def answers(self, board: Board) -> pl.DataFrame:
        """word, length, points and spelling of the words to print for a board."""
        return with_spellings(solve(board, self.printable, self.edition), self.printable)


class GaveUpError(InputError):
    """No board that meets the order was found within the effort."""

    def __init__(self, message: str, nearest: Board | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * int(number != 1)}"


def read_range(given: WordRange | None) -> tuple[int, int]:
    """The fewest and the most words."""
    if given is None:
        return 0, NO_LIMIT
    ends = given if isinstance(given, tuple | list) else [given]
    text = "-".join("" if end is None else str(end) for end in ends)
    match = re.fullmatch(r"(?=.*\d)(\d{0,9})(?:[-\u2013](\d{0,9}))?", text.replace(" ", ""))
    if not match:
        raise InputError(f"'{text}' is not a range of words. Write 80-120, 80-, -120 or 100.")
    fewest = int(match[1] or 0)
    most = fewest if match[2] is None else int(match[2] or NO_LIMIT)
    if fewest > most:
        raise InputError(f"the range {text} is backwards. Write {most}-{fewest}.")
    return fewest, most
