"""clues.csv: the sheet in which an editor changes a batch's clues, and other files of clues."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.puzzles.puzzle import Batch, Clue
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import FREE, Template

COLUMNS = ("puzzle", "number", "direction", "answer", "clue", "draft", "source", "grid")
FORMULA = "[=+@-]"
"""A spreadsheet runs a cell that starts so, unless an apostrophe stands before it."""
NOT_MARKED = ("", "no", "n", "false", "0")


@dataclass(frozen=True)
class ClueFile:
    name: str
    is_sheet: bool
    """Whether it has the columns of a batch's own sheet."""
    clues: dict[str, Clue]
    """By answer. `draft` is the file's mark, which an editor may have left on a changed clue."""
    grids: dict[int, Template]
    """By the number of the puzzle, if this is a batch's sheet."""


def sheet_bytes(batch: Batch) -> bytes:
    """A puzzle's grid is in its first row only."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    first_grids = pl.when(pl.col("puzzle").is_first_distinct()).then("grid")
    for row in batch.table.with_columns(first_grids).iter_rows(named=True):
        source = f"draft from {row['source']}" if row["draft"] else row["source"]
        shown = {
            "answer": batch.capitals(row["answer"]),
            "clue": _inert(row["clue"]),
            "draft": "yes" if row["draft"] else "",
            "source": _inert(source),
        }
        writer.writerow(row | shown)
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def read_clue_file(path: Path | str, letters: Letters, tell: Callable[[str], None]) -> ClueFile:
    table = read_glossary(path, letters, "clues file", tell)
    name = Path(path).name
    clues: dict[str, Clue] = {}
    grids: dict[int, Template] = {}
    for row in table.iter_rows(named=True):
        if row["text"]:
            marked = (row.get("draft") or "").lower() not in NOT_MARKED
            text = re.sub(f"^'(?={FORMULA})", "", row["text"])
            clues.setdefault(row["word"], Clue(text, name, marked))
        if row.get("grid"):
            if not (number := re.match(r"\d{1,4}", row.get("puzzle") or "")):
                raise InputError(f"{path}: the grid '{row['grid']}' has no number under `puzzle`.")
            grids.setdefault(int(number[0]), _grid(letters.fold(row["grid"]), path))
    return ClueFile(name, "puzzle" in table, clues, grids)


def has_every_answer(path: Path, batch: Batch) -> bool:
    try:
        return set(batch.table["answer"]) <= set(read_glossary(path, batch.letters)["word"])
    except InputError:
        return False


def _grid(text: str, path: Path | str) -> Template:
    rows = text.split("/")
    try:
        if FREE in text or "" in rows:
            raise InputError(f"the grid '{text}' has an empty cell.")
        return Query.parse(f"{len(rows)}x{len(rows[0].strip())}", template=text).template
    except InputError as error:
        raise InputError(f"{path}: {error} Mend the grid, or clear it to get a new one.") from None


def _inert(text: str | None) -> str | None:
    return text and re.sub(f"^(?={FORMULA})", "'", text)
