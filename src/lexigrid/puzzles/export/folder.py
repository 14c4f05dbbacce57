"""Write a batch's files, and never over a sheet of clues that the editor has changed."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from lexigrid.puzzles.clues.sheet import has_every_answer, sheet_bytes
from lexigrid.puzzles.edits import SHEET, edited_sheets, untouched_files, write_recorded
from lexigrid.puzzles.export.page import page_bytes
from lexigrid.puzzles.export.software import CannotHoldError, ipuz_bytes, puz_bytes
from lexigrid.puzzles.puzzle import Batch
from lexigrid.puzzles.settings import Paper

PAGE, PDF = "puzzles.html", "puzzles.pdf"

Tell = Callable[[str], None]


def write_puzzles(batch: Batch, folder: Path, paper: Paper, tell: Tell) -> list[Path]:
    """Every file but the sheet. Those of an earlier batch go, unless they have been changed."""
    files = {
        **_files_for_software(batch, tell),
        **_pdf(batch, paper, tell),
        PAGE: page_bytes(batch),
    }
    for path in untouched_files(folder):
        if path.name not in files and path.suffix != ".csv":
            path.unlink()
    return write_recorded(files, folder)


def write_sheet(batch: Batch, folder: Path, tell: Tell) -> list[Path]:
    """Nothing is written if a changed sheet already has a row for every answer."""
    edited = {path.name: path for path in edited_sheets(folder)}
    if not batch.puzzles or any(has_every_answer(path, batch) for path in edited.values()):
        return []
    names = (f"clues.{number}.csv" if number > 1 else SHEET for number in count(1))
    name = next(name for name in names if name not in edited)
    if name != SHEET:
        tell(f"{folder / SHEET} has your changes, and is left alone. This batch's is {name}.")
    return write_recorded({name: sheet_bytes(batch)}, folder)


def _files_for_software(batch: Batch, tell: Tell) -> dict[str, bytes]:
    files, unheld = {}, []
    for number, puzzle in enumerate(batch.puzzles, 1):
        name = str(number).zfill(max(2, len(str(len(batch.puzzles)))))
        files[f"{name}.ipuz"] = ipuz_bytes(puzzle, batch)
        try:
            files[f"{name}.puz"] = puz_bytes(puzzle, batch)
        except CannotHoldError as error:
            unheld.append((name, str(error)))
    if unheld:
        names, letters = zip(*unheld, strict=True)
        which = "" if len(names) == len(batch.puzzles) else f" for {', '.join(names)}"
        tell(f"The .puz format cannot hold {letters[0]}, so none is written{which}. Use the .ipuz.")
    return files


def _pdf(batch: Batch, paper: Paper, tell: Tell) -> dict[str, bytes]:
    if not batch.puzzles:
        return {}
    from lexigrid.puzzles.pdf.batch import pdf_bytes
    from lexigrid.puzzles.pdf.fonts import MissingGlyphError

    try:
        return {PDF: pdf_bytes(batch, paper)}
    except MissingGlyphError as error:
        tell(f"{PDF} is not written: {error}")
        return {}
