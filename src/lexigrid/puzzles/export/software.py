"""The files that crossword software opens: .ipuz and Across Lite's .puz."""

import html
import json
from functools import partial
from typing import Any

import puz

from lexigrid.puzzles.puzzle import DIRECTIONS, Batch, Numbered, Puzzle
from lexigrid.squares.query.templates import BLOCK

PLAIN_MARKS = str.maketrans(
    {"\u2018": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "..."}
)
PUZ_BLOCK, PUZ_EMPTY, PUZ_REVEALED = ".", "-", 0x40


class CannotHoldError(ValueError):
    """A format has no way to store some character."""


def ipuz_bytes(puzzle: Puzzle, batch: Batch) -> bytes:
    """JSON, in which every text is HTML."""
    as_html = partial(html.escape, quote=False)
    solution = [list(batch.capitals(row)) for row in puzzle.grid]

    def cell(row: int, column: int) -> Any:
        letter, number = solution[row][column], puzzle.numbers.get((row, column), 0)
        if (row, column) in puzzle.given:
            return {"cell": number, "value": letter}
        return BLOCK if letter == BLOCK else number

    def clue(one: Numbered) -> Any:
        """The text has the enumeration too, since few programs show that field."""
        if one.enumeration:
            return {
                "number": one.number,
                "clue": as_html(one.prompt),
                "enumeration": one.enumeration,
            }
        return [one.number, as_html(one.prompt)]

    texts = {
        "title": puzzle.title,
        "author": batch.author,
        "intro": puzzle.instructions,
        "notes": _credits(batch),
    }
    height, width = len(solution), len(solution[0])
    content = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: as_html(text) for key, text in texts.items() if text},
        "dimensions": {"width": width, "height": height},
        "block": BLOCK,
        "empty": 0,
        "puzzle": [[cell(row, column) for column in range(width)] for row in range(height)],
        "solution": solution,
        "clues": {direction: list(map(clue, puzzle.going(direction))) for direction in DIRECTIONS},
    }
    return json.dumps(content, ensure_ascii=False).encode() + b"\n"


def puz_bytes(puzzle: Puzzle, batch: Batch) -> bytes:
    """A cell is one byte. Version 1.3 is Latin-1, and 2.0, which fewer programs read, is UTF-8."""
    solution = batch.capitals("".join(puzzle.grid)).replace(BLOCK, PUZ_BLOCK)
    clues = [one.prompt for one in sorted(puzzle.entries, key=lambda one: one.number)]
    texts = [puzzle.title, batch.author, f"{puzzle.instructions} {_credits(batch)}".strip(), *clues]
    plain = [text.translate(PLAIN_MARKS) for text in texts]
    widest = max(solution + "".join(plain))
    if widest <= "\xff":
        made, texts = puz.Puzzle(), plain
    elif solution.isascii():
        made = puz.Puzzle(version="2.0")
        made.encoding = "UTF-8"  # Before 0.7, puzpy did not take this from the version.
    else:
        raise CannotHoldError(max(solution) if max(solution) > "\xff" else widest)
    made.title, made.author, made.notes, *made.clues = texts
    made.height, made.width, made.solution = len(puzzle.grid), len(puzzle.grid[0]), solution
    given = [divmod(place, made.width) in puzzle.given for place in range(len(solution))]
    made.fill = "".join(
        letter if shown or letter == PUZ_BLOCK else PUZ_EMPTY
        for letter, shown in zip(solution, given, strict=True)
    )
    if puzzle.given:
        made.extensions[b"GEXT"] = bytes(PUZ_REVEALED * shown for shown in given)
    return bytes(made.tobytes())


def _credits(batch: Batch) -> str:
    """A file travels alone, so it carries any licence whole."""
    return " ".join(f"{batch.credit} {batch.notice}".split())
