"""Read the grid and clues of a crossword file: `.puz`, `.ipuz`, `.xd` or Across Lite's text."""

import html
import json
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from lexigrid.errors import InputError
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.formats.text import to_utf8

EMPTY, BLOCK = ".", "#"
BLANKS = ("", ".", "_", "?", "-", "·", "□")
BLOCKS = ("#", "■", "█", "⬛")
SUFFIXES = (".puz", ".ipuz", ".xd")
SIGNATURE = re.compile(rb"ACROSS&DOWN\0|<ACROSS PUZZLE|ipuz\.org|[\r\n][ \t]*[AD]\d+\. [^\r\n]* ~ ")

Cells = list[list[str]]
"""[row][column]: a letter, EMPTY or BLOCK. A rebus cell has several letters."""


@dataclass(frozen=True)
class Crossword:
    solution: Cells
    """It has empty cells if the grid is still being built."""
    printed: Cells | None = None
    """The grid as a solver gets it, where the format can give letters away."""
    is_scrambled: bool = False
    clues: dict[str, str] = field(default_factory=dict)
    """By the entry's label, such as `A1` or `D12`."""

    def answers(self, reading: Reading) -> dict[str, str]:
        """The finished entries by their labels, across and then down."""
        if self.is_scrambled:
            reading.refuse("its solution is locked. Unlock it, and save it again.")
        across = [("A", (row, at), run) for row, at, run in _runs(self.solution)]
        columns = [list(column) for column in zip(*self.solution, strict=False)]
        down = [("D", (at, column), run) for column, at, run in _runs(columns)]
        starts = sorted({start for _, start, _ in across + down})
        numbers = {start: number for number, start in enumerate(starts, 1)}
        return {
            f"{direction}{numbers[start]}": "".join(run)
            for direction, start, run in across + down
            if EMPTY not in run
        }


def _runs(lines: Cells) -> Iterator[tuple[int, int, list[str]]]:
    """The line, the start and the cells of each entry along these lines."""
    for number, line in enumerate(lines):
        start = 0
        for is_block, group in groupby(line, BLOCK.__eq__):
            run = list(group)
            if not is_block and len(run) > 1:
                yield number, start, run
            start += len(run)


def is_crossword(data: bytes, suffix: str) -> bool:
    return suffix in SUFFIXES or bool(SIGNATURE.search(data, 0, 2**16))


def read_crossword(data: bytes, suffix: str, reading: Reading) -> Crossword:
    if suffix == ".puz" or b"ACROSS&DOWN\0" in data:
        return _from_puz(data, reading)
    text = to_utf8(data, reading).decode()
    if suffix == ".ipuz" or text.lstrip().startswith(("{", "ipuz(")):
        return _from_ipuz(text, reading)
    if "<GRID>" in text:
        return _from_across_lite(text)
    return _from_xd(text, reading)


def cell_of(mark: str) -> str:
    return EMPTY if mark in BLANKS else BLOCK if mark in BLOCKS else mark


def _across_lite(marks: str) -> list[str]:
    """In Across Lite's formats a full stop or a colon is a block."""
    return [BLOCK if mark in ".:" else cell_of(mark.strip()) for mark in marks]


def _from_across_lite(text: str) -> Crossword:
    grid = text.partition("<GRID>")[2].partition("<")[0].split()
    rebus = dict(re.findall(r"(?m)^\s*(\S):(\w+):", text.partition("<REBUS>")[2].partition("<")[0]))
    return Crossword([[rebus.get(cell, cell) for cell in _across_lite(row)] for row in grid])


def _from_puz(data: bytes, reading: Reading) -> Crossword:
    """The file also keeps what a player has typed or revealed, which is no part of the grid."""
    import puz

    try:
        puzzle = puz.load(data)
        cells = _across_lite(puzzle.solution)
        for place in puzzle.rebus().get_rebus_squares() if puzzle.has_rebus() else ():
            cells[place] = puzzle.rebus().get_rebus_solution(place)
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError) as error:
        reading.refuse(f"it is not a whole .puz file ({error}). Export it again.")
    starts = range(0, puzzle.width * puzzle.height, puzzle.width or 1)
    rows = [cells[start : start + puzzle.width] for start in starts]
    # The clues come in the order of their numbers, and an across one before a down one.
    open_grid = [[BLOCK if cell == BLOCK else "x" for cell in row] for row in rows]
    labels = sorted(Crossword(open_grid).answers(reading), key=lambda one: (int(one[1:]), one))
    clues = dict(zip(labels, puzzle.clues, strict=True)) if len(labels) == len(puzzle.clues) else {}
    return Crossword(rows, is_scrambled=puzzle.is_solution_locked(), clues=clues)


def _from_ipuz(text: str, reading: Reading) -> Crossword:
    try:
        puzzle = json.loads(re.sub(r"^\s*ipuz\((.*)\)\s*;?\s*$", r"\1", text, flags=re.DOTALL))
        block, empty = puzzle.get("block", BLOCK), str(puzzle.get("empty", 0))

        def letter(cell: Any) -> str:
            value = cell.get("value", "") if isinstance(cell, dict) else cell
            is_empty = value in (None, block) or str(value) == empty
            return EMPTY if is_empty else cell_of(value.strip())

        def given(cell: Any) -> str:
            """The `puzzle` array has clue numbers and blocks, and null for a cell left out."""
            parts = cell if isinstance(cell, dict) else {"cell": cell}
            style = parts.get("style", {})
            if (puzzle["styles"][style] if isinstance(style, str) else style).get("barred"):
                reading.refuse("it has bars between cells, and a grid can have only blocks.")
            return BLOCK if parts.get("cell", empty) in (None, block) else letter(parts)

        printed = [list(map(given, row)) for row in puzzle["puzzle"]]
        solution = [
            [letter(cell) if mark == EMPTY else mark for mark, cell in zip(*rows, strict=True)]
            for rows in zip(printed, puzzle.get("solution") or [], strict=False)
        ]
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reading.refuse(f"it is not an .ipuz crossword ({error!r}). Export it again.")
    return Crossword(solution or printed, printed, clues=_ipuz_clues(puzzle.get("clues")))


def _ipuz_clues(lists: object) -> dict[str, str]:
    """A clue is `[1, "text"]` or `{"number": 1, "clue": "text"}`, and its text is HTML."""
    clues = {}
    for heading, listed in lists.items() if isinstance(lists, dict) else ():
        direction = {"Across": "A", "Down": "D"}.get(heading.partition(":")[0])
        for clue in listed if direction and isinstance(listed, list) else ():
            match clue:
                case [number, str(text)] | {"number": number, "clue": str(text)}:
                    clues[f"{direction}{number}"] = html.unescape(re.sub("<[^<>]*>", "", text))
    return clues


def _from_xd(text: str, reading: Reading) -> Crossword:
    """Lines such as `Title: …`, the grid, and clues such as `A1. Shawl ~ WRAP`."""
    named = re.search(r"(?ims)^\s*## +grid\s*$(.*?)(?=^\s*## |\Z)", text)
    grid = re.search(r"(?m)(^[ \t]*[^\s:]+[ \t]*$\n?)+", named[1] if named else text)
    if grid is None:
        reading.refuse("it is not an .xd crossword: it holds no grid.")
    header = re.search(r"(?im)^\s*rebus:(.*)", text)
    marks = {"_": BLOCK} | dict(re.findall(r"(\S)=([^\s,]+)", header[1] if header else ""))

    clued = re.findall(r"(?im)^[ \t]*([AD]\d+)\. (.*) ~ +(\S+)", text)

    def crossword(marks: dict[str, str]) -> Crossword:
        rows = [[marks.get(mark, mark.upper()) for mark in row] for row in grid[0].split()]
        return Crossword(rows, clues={label.upper(): clue for label, clue, _ in clued})

    # The format has a full stop for an empty cell, but some editors write one for a block.
    answers = {answer.upper().replace("|", "") for *_, answer in clued}
    unfinished, blocked = crossword(marks), crossword(marks | {".": BLOCK})
    fits_unfinished, fits_blocked = (
        answers <= set(one.answers(reading).values()) for one in (unfinished, blocked)
    )
    return blocked if fits_blocked and not fits_unfinished else unfinished
