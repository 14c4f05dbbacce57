"""Read a template from a text file, or from crossword software's `.puz`, `.ipuz` or `.xd`."""

import csv
import re
import unicodedata
from pathlib import Path

from lexigrid.lexicon.formats.crosswords import (
    Cells,
    Crossword,
    cell_of,
    is_crossword,
    read_crossword,
)
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.sources import existing_file
from lexigrid.squares.query.templates import BLOCK, FREE, is_letter

MOST_BYTES = 1 << 22


def read_template_file(given: str, language: str | None = None) -> tuple[str, list[str]]:
    """The rows joined by `/`, and notes for the user on how the file was read."""
    reading = Reading(existing_file(given, "template"), language=language)
    if reading.path.stat().st_size > MOST_BYTES:
        reading.refuse(f"it is over {MOST_BYTES >> 20} MB, which is too large for a template.")
    data, suffix = reading.path.read_bytes(), reading.path.suffix.lower()
    if is_crossword(data, suffix) or data.lstrip().startswith((b"{", b"ipuz(")):
        cells = _to_fill(read_crossword(data, suffix, reading), reading)
    else:
        cells = _from_text(to_utf8(data, reading).decode().strip(" \n"))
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


def _from_text(text: str) -> Cells:
    """A row a line, or rows joined by `/`. Spaces or a spreadsheet's commas may part the cells."""
    lines = [line.strip(" ") for line in re.split("[\n/]", unicodedata.normalize("NFC", text))]
    if separator := next((mark for mark in ",;\t" if mark in text.strip("\t")), None):
        rows = list(csv.reader(filter(None, lines), delimiter=separator))
    else:
        rows = [list("".join(line.split())) for line in lines if line.strip()]
    return [[cell_of(cell.strip()) for cell in row] for row in rows]


def _to_fill(crossword: Crossword, reading: Reading) -> Cells:
    """A grid under construction keeps its letters. A finished one would leave nothing to fill."""
    rows = crossword.solution
    if any(FREE in row for row in rows):
        return rows
    reading.guess("Its solution is complete, so the template is the grid as a solver gets it.")
    return crossword.printed or [[BLOCK if cell == BLOCK else FREE for cell in row] for row in rows]
