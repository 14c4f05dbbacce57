"""The one rule about users' files: we replace or delete only our own unchanged output.

A record in each folder that we write to has the hash of every file as we wrote it. A file that is
not in the record, or no longer has that hash, is the user's.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.storage.files import replacing, write_text
from lexigrid.storage.hashes import file_hash

WORKFLOW_SHEETS = Path("data/clues")
HIDDEN_RECORD, PROJECT_RECORD = ".lexigrid.json", "written.json"
"""A record stays out of sight, except in a project, which must survive a copy without dotfiles."""


def check_replaceable(
    paths: Iterable[Path], *, inputs: Iterable[Path] = (), force: bool = False
) -> None:
    """Call this before the work starts. `force` allows any file but one of the `inputs`."""
    read = [path for path in inputs if path.exists()]
    for path in (path for path in paths if path.exists()):
        if any(map(path.samefile, read)):
            raise InputError(
                f"{path} is read by this command, so it cannot be replaced. Write to another place."
            )
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if not force and not is_ours(path):
            was_ours = path.name in _record(path.parent)
            why = (
                "has changed since lexigrid wrote it" if was_ours else "was not written by lexigrid"
            )
            raise InputError(
                f"{path} {why}. Move it away, write to another place, or replace it with --force."
            )


def is_ours(path: Path) -> bool:
    """Whether a file is as we wrote it."""
    written = _record(path.parent).get(path.name)
    return written is not None and path.is_file() and file_hash(path) == written


def own_files(folder: Path) -> list[Path]:
    """The files in a folder that are as we wrote them."""
    return [folder / name for name in _record(folder) if is_ours(folder / name)]


@contextmanager
def writing_own(path: Path) -> Iterator[Path]:
    """Like `replacing`, and record the file as ours. `check_replaceable` comes first."""
    with replacing(path) as partial:
        yield partial
        written = file_hash(partial)
    folder = path.parent
    record = {name: was for name, was in _record(folder).items() if (folder / name).exists()}
    record[path.name] = written
    write_text(json.dumps(record, indent=0, sort_keys=True), _record_file(folder))


def write_own(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Write files by name, each as `writing_own` does."""
    for name, content in files.items():
        with writing_own(folder / name) as partial:
            partial.write_bytes(content)
    return [folder / name for name in files]


def remove_if_empty(folder: Path) -> None:
    """Remove a folder that holds nothing but our record."""
    files = list(folder.glob("*"))
    if files and set(files) <= {folder / HIDDEN_RECORD, _record_file(folder)}:
        with suppress(OSError):
            for file in files:
                file.unlink()
            folder.rmdir()


def _record_file(folder: Path) -> Path:
    in_project = folder.match(f"{WORKFLOW_SHEETS}/*") or folder.match("reports/*/puzzles")
    return folder / (PROJECT_RECORD if in_project else HIDDEN_RECORD)


def _record(folder: Path) -> dict[str, str]:
    """Without a record, every file counts as the user's, which is the safe mistake."""
    listed: dict[str, str] = {}
    for file in (folder / HIDDEN_RECORD, _record_file(folder)):
        with suppress(OSError, ValueError, TypeError):
            listed.update(json.loads(file.read_bytes()))
    return {name: written for name, written in listed.items() if Path(name).name == name}
