"""Tell the files that an editor has changed from those that are as we wrote them.

A record in each folder that we write to has the hash of every file as it was written.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lexigrid.storage.files import replacing, write_text
from lexigrid.storage.hashes import file_hash

SHEET = "clues.csv"
WORKFLOW_SHEETS = Path("data/clues")


def sheet_folder(dictionary: str) -> Path:
    """Where the workflow keeps its sheet of clues: apart from all that can be made again."""
    return WORKFLOW_SHEETS / dictionary


def sheets_in(folder: Path) -> list[Path]:
    """clues.csv, and before it the clues.2.csv and so on that were written to spare it."""
    later = sorted(folder.glob("clues.[0-9]*.csv"), key=lambda path: (len(path.name), path))
    return [path for path in [*reversed(later), folder / SHEET] if path.is_file()]


def edited_sheets(folder: Path) -> list[Path]:
    untouched = untouched_files(folder)
    return [path for path in sheets_in(folder) if path not in untouched]


def edits_in(folder: Path) -> list[str]:
    """A value that changes when the editor changes a sheet, and not when we write one."""
    return list(map(file_hash, edited_sheets(folder)))


def has_lost_sheet(dictionary: str) -> bool:
    """Whether the workflow's puzzles are there, and their sheet has been deleted."""
    puzzles = Path("reports", dictionary, "puzzles").glob("*.ipuz")
    return any(puzzles) and not sheets_in(sheet_folder(dictionary))


def untouched_files(folder: Path) -> list[Path]:
    record = _record(folder)
    ours = (path for path in folder.glob("*") if path.name in record and path.is_file())
    return [path for path in ours if file_hash(path) == record[path.name]]


def write_recorded(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    record = _record(folder)
    record = {path.name: record[path.name] for path in folder.glob("*") if path.name in record}
    for name, content in files.items():
        with replacing(folder / name) as partial:
            partial.write_bytes(content)
        record[name] = hashlib.sha256(content).hexdigest()
    write_text(json.dumps(record, indent=0, sort_keys=True), _record_file(folder))
    return [folder / name for name in files]


def _record_file(folder: Path) -> Path:
    """Out of sight among files to publish. A project's must survive a copy without dotfiles."""
    return folder / ("written.json" if folder.parent == WORKFLOW_SHEETS else ".lexigrid.json")


def _record(folder: Path) -> dict[str, str]:
    """Without a record, every file counts as changed, which is the safe mistake."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_record_file(folder).read_bytes()))
    return {}
