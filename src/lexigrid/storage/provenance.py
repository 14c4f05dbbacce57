"""Record what each result was made from, and tell whether it still holds.

A *recipe* is all that decides a job's results: its code, its settings, and the content of its
inputs. A *record* is a recipe with the content of the results that it gave. Records are JSON files
under RECORDS. Nothing here depends on a file's date or on where the project lies.
"""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Self

from lexigrid.storage.files import write_text
from lexigrid.storage.hashes import file_hash, value_hash, write_mark

RECORDS = Path("data/processed/_shared/records")
KNOWN_HASHES = Path(".snakemake/lexigrid-hashes.json")
"""Spares reading large files again. Losing it costs only that time."""
LARGE_FILE = 1 << 20

Hashes = dict[str, str | None]
"""The hash of each file's content by its path, or None if it is missing."""

_known: dict[str, str] = {}


@dataclass(frozen=True)
class UserFiles:
    """Among a job's settings, stands for the content of files that the job reads."""

    paths: tuple[Path, ...]


@dataclass(frozen=True)
class Live:
    """Among a job's settings, stands for what a function returns whenever a recipe is made."""

    function: Callable[[], object]


@dataclass(frozen=True)
class Recipe:
    code: str
    settings: dict[str, str]
    """A hash of each, by name."""
    inputs: Hashes
    user_files: Hashes

    @classmethod
    def of(cls, code: str, settings: Mapping[str, object], inputs: Iterable[str]) -> Self:
        files: list[Path] = []
        hashed = {name: value_hash(_plain(value, files)) for name, value in settings.items()}
        return cls(code, hashed, content_hashes(inputs), content_hashes(map(str, files)))


@dataclass(frozen=True)
class Record:
    recipe: Recipe
    outputs: Hashes
    seconds: float
    """How long the job took."""

    def write(self) -> None:
        for output in self.outputs:
            write_text(json.dumps(dataclasses.asdict(self)), record_file(output))

    def of_rewritten(self) -> Self:
        """For results that we changed outside their job: they are ours, and are not current."""
        recipe = dataclasses.replace(self.recipe, code="")
        return dataclasses.replace(self, recipe=recipe, outputs=content_hashes(self.outputs))


class Staleness(NamedTuple):
    """Why a result must be made again."""

    cause: Literal["missing", "unrecorded", "altered", "inputs", "settings", "code", "marked"]
    names: list[str]
    """The files or settings concerned."""

    def __str__(self) -> str:
        names = ", ".join(self.names[:2]) + (" and more" if len(self.names) > 2 else "")
        return {
            "missing": f"missing: {names}",
            "unrecorded": "there is no record of how it was made",
            "altered": f"altered since it was written: {names}",
            "inputs": f"its input changed: {names}",
            "settings": f"its settings changed: {names}",
            "code": "its code changed",
            "marked": "it was marked as out of date",
        }[self.cause]


def why_stale(recipe: Recipe, outputs: Sequence[str]) -> Staleness | None:
    """None if these results are as they were written, by this code and these settings."""
    now = content_hashes(outputs)
    if missing := [path for path in now if now[path] is None]:
        return Staleness("missing", missing)
    if (record := read_record(outputs[0])) is None:
        return Staleness("unrecorded", [])
    # Under other settings, or in an earlier release, the job may have had other outputs.
    if altered := [path for path in now if record.outputs.get(path, now[path]) != now[path]]:
        return Staleness("altered", altered)
    if record.recipe.code not in ("", recipe.code):
        return Staleness("code", [])
    if settings := _differing(recipe.settings, record.recipe.settings):
        before = record.recipe.user_files
        edited = [path for path, now in recipe.user_files.items() if before.get(path, now) != now]
        return Staleness("inputs", edited) if edited else Staleness("settings", settings)
    if not record.recipe.code:
        return Staleness("marked", [])
    return None if now.keys() == record.outputs.keys() else Staleness("unrecorded", [])


def changed_inputs(inputs: Iterable[str], output: str) -> Staleness | None:
    """None if a result was made from exactly these inputs, with their present content."""
    record = read_record(output)
    changed = _differing(content_hashes(inputs), record.recipe.inputs if record else {})
    return Staleness("inputs", changed) if changed else None


def is_as_recorded(output: str) -> bool:
    """Whether a result is as its job wrote it."""
    record = read_record(output)
    return record is not None and record.outputs.get(output) == _content_hash(Path(output))


def holds(path: Path | str) -> bool:
    """Whether a stored result still follows from the files that it was made from, at any remove.

    This is for results that the present run did not ask for, whose settings are unknown.
    """
    seen, waiting = {str(path)}, [str(path)]
    while waiting:
        result = waiting.pop()
        if (record := read_record(result)) is None:
            return False
        inputs = record.recipe.inputs
        # A file of the user's that has gone, as when a project is moved, contradicts nothing.
        theirs = {
            file: was for file, was in record.recipe.user_files.items() if Path(file).exists()
        }
        then = {result: record.outputs.get(result), **inputs, **theirs}
        if content_hashes(then) != then:
            return False
        waiting += inputs.keys() - seen
        seen.update(inputs)
    return True


def write_record(recipe: Recipe, outputs: Sequence[str], seconds: float) -> None:
    Record(recipe, content_hashes(outputs), round(seconds, 2)).write()


def read_record(output: str) -> Record | None:
    try:
        stored = json.loads(record_file(output).read_bytes())
        return Record(Recipe(**stored["recipe"]), dict(stored["outputs"]), stored["seconds"])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def record_file(output: str) -> Path:
    return RECORDS / f"{output.removeprefix('data/processed/')}.json"


def content_hashes(paths: Iterable[str]) -> Hashes:
    return {path: _content_hash(Path(path)) for path in paths}


def recall_hashes() -> None:
    with suppress(OSError, ValueError, TypeError):
        _known.update(json.loads(KNOWN_HASHES.read_bytes()))


def keep_hashes() -> None:
    with suppress(OSError):
        write_text(json.dumps(dict(list(_known.items())[-50_000:])), KNOWN_HASHES)


def _content_hash(path: Path) -> str | None:
    if path.is_dir():
        return value_hash([(str(f.relative_to(path)), _content_hash(f)) for f in _files_in(path)])
    if (mark := write_mark(path)) is None:
        return None
    if path.stat().st_size < LARGE_FILE:
        return file_hash(path)
    if str(mark) not in _known:
        _known[str(mark)] = file_hash(path)
    return _known[str(mark)]


def _files_in(folder: Path) -> Iterator[Path]:
    """Hidden files are Snakemake's or the desktop's, and no part of a result."""
    return (f for f in sorted(folder.rglob("*")) if f.is_file() and not f.name.startswith("."))


def _differing(one: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    return [key for key in {**one, **other} if one.get(key, ...) != other.get(key, ...)]


def _plain(value: object, files: list[Path]) -> object:
    """A setting as JSON can hold it. The user's files that it names are added to `files`."""
    if isinstance(value, UserFiles):
        files += value.paths
        return [_content_hash(path) for path in value.paths]
    if isinstance(value, Live):
        return _plain(value.function(), files)
    if hasattr(value, "model_dump"):
        return _plain(value.model_dump(mode="json"), files)
    if dataclasses.is_dataclass(value):
        return [_plain(getattr(value, field.name), files) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        return [(str(key), _plain(item, files)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [_plain(item, files) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if isinstance(value, Path):
        return _plain(UserFiles((value,)), files)
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"a job's setting cannot be a {type(value).__name__}")
