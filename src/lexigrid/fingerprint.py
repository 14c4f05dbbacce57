"""Content hashes of files, values and code, which decide when a stored result is stale."""

import ast
import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def file_hash(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def value_hash(value: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_hash(source: Path) -> str:
    """A hash of a Python file, the lexigrid modules that it imports, theirs, and so on.

    A module that reads package data names it in `DATA_FILES`, a tuple of glob patterns relative
    to its own folder, and those files are hashed too. Paths are not, so the project can move.
    """
    seen: set[Path] = set()
    waiting = [source]
    while waiting:
        path = waiting.pop()
        if path not in seen:
            seen.add(path)
            waiting += _needs(path)
    return value_hash(sorted(file_hash(path) for path in seen))


@cache
def _needs(path: Path) -> list[Path]:
    if path.suffix != ".py":
        return []
    needs: list[Path] = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Import(names=names):
                needs += _module_files(alias.name for alias in names)
            case ast.ImportFrom(module=str(module), names=names):
                needs += _module_files([module, *(f"{module}.{alias.name}" for alias in names)])
            case ast.Assign(targets=[ast.Name(id="DATA_FILES")], value=value):
                for pattern in ast.literal_eval(value):
                    needs += path.parent.glob(pattern)
    return needs


def _module_files(names: Iterable[str]) -> list[Path]:
    """Packages are left out: no result depends on an `__init__` file."""
    modules = (name.split(".")[1:] for name in names if name.startswith("lexigrid."))
    files = (PACKAGE.joinpath(*parts).with_suffix(".py") for parts in modules)
    return [file for file in files if file.is_file()]
