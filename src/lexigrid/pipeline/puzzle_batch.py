"""What the workflow asks about its batch of puzzles, whose files are no outputs of a rule."""

from pathlib import Path

from lexigrid.puzzles.edits import has_lost_files
from lexigrid.storage.provenance import is_as_recorded
from lexigrid.storage.schemas.puzzles import PUZZLE_BATCH


def why_remake(dictionary: str) -> str | None:
    is_lost = has_lost_files(dictionary, _stored(dictionary, "files"))
    return "missing: some of the puzzles' files" if is_lost else None


def what_is_missing(dictionary: str) -> list[str]:
    """Sentences on how the batch falls short of what was asked."""
    return _stored(dictionary, "missing")


def table_of(dictionary: str) -> str:
    return str(Path("data/processed", PUZZLE_BATCH.file.format(dictionary=dictionary)))


def _stored(dictionary: str, column: str) -> list[str]:
    path = table_of(dictionary)
    return (PUZZLE_BATCH.read_row(path)[column] or []) if is_as_recorded(path) else []
