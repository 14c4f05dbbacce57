"""Where a batch's files are, and which of them an editor has changed or deleted."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from lexigrid.storage.hashes import file_hash
from lexigrid.storage.own_files import WORKFLOW_SHEETS, is_ours, own_files, remove_if_empty

SHEET, PAGE, PDF, NOTICE = "clues.csv", "puzzles.html", "puzzles.pdf", "wordnet-licence.txt"


def site_folder(dictionary: str) -> Path:
    """Where the workflow publishes its batch."""
    return Path("reports", dictionary, "puzzles")


def sheet_folder(dictionary: str) -> Path:
    """Where the workflow keeps its sheet of clues: apart from all that can be made again."""
    return WORKFLOW_SHEETS / dictionary


def puzzle_names(count: int) -> list[str]:
    """The stems of the puzzles' own files: 01, 02 and so on."""
    return [str(number).zfill(max(2, len(str(count)))) for number in range(1, count + 1)]


def batch_files(folder: Path, count: int) -> list[Path]:
    """Every file that a batch may write, but the sheet."""
    own = (f"{name}.{kind}" for name in puzzle_names(count) for kind in ("ipuz", "puz"))
    return [folder / name for name in (*own, PDF, PAGE, NOTICE)]


def remove_batch(folder: Path, *, but: Collection[Path] = ()) -> None:
    """Delete those files of a batch that are as we wrote them. A sheet stays."""
    spared = [path for path in but if path.exists()]
    for path in own_files(folder):
        of_a_batch = path.name in (PDF, PAGE, NOTICE) or re.fullmatch(r"\d+\.i?puz", path.name)
        if of_a_batch and not any(map(path.samefile, spared)):
            path.unlink()
    remove_if_empty(folder)


def sheets_in(folder: Path) -> list[Path]:
    """clues.csv, and before it the clues.2.csv and so on that were written to spare it."""
    later = sorted(folder.glob("clues.[0-9]*.csv"), key=lambda path: (len(path.name), path))
    return [path for path in [*reversed(later), folder / SHEET] if path.is_file()]


def earlier_puzzles_in(folder: Path) -> list[Path]:
    """The files that tell which answers a folder's puzzles have."""
    return [*sheets_in(folder), *sorted(folder.glob("*.xd"))]


def edited_sheets(folder: Path) -> list[Path]:
    return [path for path in sheets_in(folder) if not is_ours(path)]


def edits_in(folder: Path) -> list[str]:
    """A value that changes when the editor changes a sheet, and not when we write one."""
    return list(map(file_hash, edited_sheets(folder)))


def has_lost_sheet(dictionary: str) -> bool:
    """Whether the workflow's puzzles are there, and their sheet has been deleted."""
    return any(site_folder(dictionary).glob("*.ipuz")) and not sheets_in(sheet_folder(dictionary))


def has_lost_files(dictionary: str, files: Iterable[str]) -> bool:
    """Whether one of the `files` that the workflow published, or their sheet, has been deleted."""
    there = all((site_folder(dictionary) / name).exists() for name in files)
    return not there or has_lost_sheet(dictionary)
