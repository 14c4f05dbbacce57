"""Write a batch's files, and never over a sheet of clues that the editor has changed."""

from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from lexigrid.puzzles.clues.sheet import has_every_answer, sheet_bytes
from lexigrid.puzzles.edits import NOTICE, PAGE, PDF, SHEET, edited_sheets, puzzle_names, sheets_in
from lexigrid.puzzles.export.page import page_bytes
from lexigrid.puzzles.export.software import CannotHoldError, ipuz_bytes, puz_bytes
from lexigrid.puzzles.puzzle import Batch
from lexigrid.puzzles.settings import Paper
from lexigrid.storage.own_files import write_own

Tell = Callable[[str], None]


def files_of(
    batch: Batch, paper: Paper, tell: Tell, back: str = ""
) -> tuple[dict[str, bytes], list[str]]:
    """Every file but the sheet, by name, and what is missing. `back` is a link for the page."""
    printed, missing = _pdf(batch, paper)
    files = {**_files_for_software(batch, tell), **printed, PAGE: page_bytes(batch, back)}
    if batch.notice:
        files[NOTICE] = f"{batch.credit}\n\n{batch.notice}\n".encode()
    return files, missing


def write_sheet(
    batch: Batch, folder: Path, inputs: Collection[Path], tell: Tell
) -> tuple[Path, bool]:
    """The batch's sheet, and whether it was written now.

    A sheet that has been changed, or is one of the `inputs`, is left alone. It stays the batch's
    sheet if it has a row for every answer.
    """
    edited = edited_sheets(folder)
    spared = [
        path for path in sheets_in(folder) if path in edited or any(map(path.samefile, inputs))
    ]
    for path in spared:
        if has_every_answer(path, batch):
            return path, False
    names = (f"clues.{number}.csv" if number > 1 else SHEET for number in count(1))
    name = next(name for name in names if folder / name not in spared)
    if name != SHEET:
        tell(f"{folder / SHEET} is left alone, and lacks some answers. The new sheet is {name}.")
    return write_own({name: sheet_bytes(batch)}, folder)[0], True


def _files_for_software(batch: Batch, tell: Tell) -> dict[str, bytes]:
    files, unheld = {}, []
    for name, puzzle in zip(puzzle_names(len(batch.puzzles)), batch.puzzles, strict=True):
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


def _pdf(batch: Batch, paper: Paper) -> tuple[dict[str, bytes], list[str]]:
    if not batch.puzzles:
        return {}, []
    from lexigrid.puzzles.pdf.batch import pdf_bytes
    from lexigrid.puzzles.pdf.fonts import MissingGlyphError

    try:
        return {PDF: pdf_bytes(batch, paper)}, []
    except MissingGlyphError as error:
        return {}, [f"{PDF} is not written: {error}"]
