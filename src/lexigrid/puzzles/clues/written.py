"""The model-written English clues that ship with the package, and the words kept out of fills."""

from functools import cache
from pathlib import Path
from typing import Literal

DATA_FILES = ("data/clues.txt", "data/poor_fill.txt")

ClueLevel = Literal["easy", "harder"]
WRITTEN = "model-written"
"""The `source` of these clues."""


@cache
def written_clues() -> dict[str, list[str]]:
    """By answer, with the easy clue first."""
    rows = (line.split("|") for line in _lines(DATA_FILES[0]))
    return {answer: clues for answer, *clues in rows}


@cache
def poor_fill() -> frozenset[str]:
    """Names, scraps, abbreviations and other words that a fill does not choose by itself."""
    return frozenset(word for line in _lines(DATA_FILES[1]) for word in line.split())


def _lines(file: str) -> list[str]:
    lines = (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
