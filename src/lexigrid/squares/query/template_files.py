"""Read a template from a text file, or from crossword software's `.puz` or `.ipuz`."""

import csv
import json
import re
import struct
import unicodedata
from pathlib import Path
from typing import Any

from lexigrid.errors import InputError
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.sources import existing_file
from lexigrid.squares.query.templates import BLOCK, FREE, is_letter

Cells = list[list[str]]
"""[row][column]: a letter, FREE or BLOCK, unless the file is at fault."""

MOST_BYTES = 1 << 22
BLANKS = ("", ".", "_", "?", "-", "·", "□")
BLOCKS = ("#", "■", "█", "⬛")


def read_template_file(given: str) -> tuple[str, list[str]]:
    """The rows joined by `/`, and notes for the user on how the file was read."""
    reading = Reading(existing_file(given, "template"))
    if reading.path.stat().st_size > MOST_BYTES:
        reading.refuse(f"it is over {MOST_BYTES >> 20} MB, which is too large for a template.")
    data, suffix = reading.path.read_bytes(), reading.path.suffix.lower()
    if suffix == ".puz" or b"ACROSS&DOWN\0" in data:
        cells = _from_puz(data, reading)
    else:
        text = to_utf8(data, reading).decode().strip(" \n")
        is_json = suffix == ".ipuz" or text.lstrip().startswith(("{", "ipuz("))
        cells = _from_ipuz(text, reading) if is_json else _from_text(text, reading)
    if not cells:
        reading.refuse("it holds no grid.")
    for number, row in enumerate(cells, 1):
        for cell in row:
            if len(cell) != 1 or not (cell in (FREE, BLOCK) or is_letter(cell)):
                reading.refuse(
                    f"row {number} has {shown(cell)} in a cell. A cell holds one letter, "
                    f"'{FREE}' if it is free, or '{BLOCK}' if it is a block."
                )
        if len(row) != len(cells[0]):
            reading.refuse(f"row {number} has {len(row)} cells, and row 1 has {len(cells[0])}.")
    notes = [f"{Path(given).name}: {guess}" for guess in reading.guesses]
    return "/".join(map("".join, cells)), notes


def _from_text(text: str, reading: Reading) -> Cells:
    """A row a line, or rows joined by `/`. Spaces or a spreadsheet's commas may part the cells."""
    if found := re.search(r"<GRID>\s*([^<]*)", text):
        return _of_a_crossword([_across_lite(row) for row in found[1].split()], None, reading)
    lines = [line.strip(" ") for line in re.split("[\n/]", unicodedata.normalize("NFC", text))]
    if separator := next((mark for mark in ",;\t" if mark in text.strip("\t")), None):
        rows = list(csv.reader(filter(None, lines), delimiter=separator))
    else:
        rows = [list("".join(line.split())) for line in lines if line.strip()]
    return [[_cell(cell.strip()) for cell in row] for row in rows]


def _cell(mark: str) -> str:
    return FREE if mark in BLANKS else BLOCK if mark in BLOCKS else mark


def _across_lite(marks: str) -> list[str]:
    """In Across Lite's formats a full stop or a colon is a block."""
    return [BLOCK if mark in ".:" else _cell(mark.strip()) for mark in marks]


def _from_puz(data: bytes, reading: Reading) -> Cells:
    import puz

    try:
        puzzle = puz.load(data)
    except (puz.PuzzleFormatError, struct.error, ValueError, IndexError) as error:
        reading.refuse(f"it is not a whole .puz file ({error}). Export it again.")
    starts = range(0, puzzle.width * puzzle.height, puzzle.width or 1)
    solution, unsolved = (
        [_across_lite(marks[start : start + puzzle.width]) for start in starts]
        for marks in (puzzle.solution, puzzle.fill)
    )
    return _of_a_crossword(solution, unsolved, reading)


def _from_ipuz(text: str, reading: Reading) -> Cells:
    try:
        puzzle = json.loads(re.sub(r"^\s*ipuz\((.*)\)\s*;?\s*$", r"\1", text, flags=re.DOTALL))
        block, empty = puzzle.get("block", BLOCK), str(puzzle.get("empty", 0))

        def letter(cell: Any) -> str:
            value = cell.get("value", "") if isinstance(cell, dict) else cell
            return FREE if value in (None, block) or str(value) == empty else _cell(value.strip())

        def given(cell: Any) -> str:
            """The `puzzle` array has clue numbers and blocks, and null for a cell left out."""
            parts = cell if isinstance(cell, dict) else {"cell": cell}
            style = parts.get("style", {})
            if (puzzle["styles"][style] if isinstance(style, str) else style).get("barred"):
                reading.refuse("it has bars between cells, and a template can have only blocks.")
            return BLOCK if parts.get("cell", empty) in (None, block) else letter(parts)

        unsolved = [list(map(given, row)) for row in puzzle["puzzle"]]
        solution = [
            [letter(cell) if mark == FREE else mark for mark, cell in zip(*rows, strict=True)]
            for rows in zip(unsolved, puzzle.get("solution") or [], strict=False)
        ]
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reading.refuse(f"it is not an .ipuz crossword ({error!r}). Export it again.")
    return _of_a_crossword(solution, unsolved, reading) if solution else unsolved


def _of_a_crossword(solution: Cells, unsolved: Cells | None, reading: Reading) -> Cells:
    """A grid under construction keeps its letters. A finished one would leave nothing to fill."""
    if any(FREE in row for row in solution):
        return solution
    reading.guess("Its solution is complete, so the template is the grid as a solver gets it.")
    return unsolved or [[BLOCK if cell == BLOCK else FREE for cell in row] for row in solution]
