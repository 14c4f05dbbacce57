"""A hash of the code behind a result, which decides when the result or a kernel is stale.

It covers a file and every definition in lexigrid that the file uses, at any remove. Comments,
docstrings, layout and paths are left out, so a remark reruns nothing and the project can move.

Each top-level statement of a module is a *piece*. One that defines names counts when one of them
is used. Any other, such as a bare call, counts whenever its module is used at all. A module that
reads package data names it in `DATA_FILES`, a tuple of glob patterns relative to its own folder,
and those files count with the module. What cannot be followed raises a `FingerprintError`.
"""

import ast
import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from lexigrid.storage.files import cache_folder, mark_used, write_text
from lexigrid.storage.hashes import file_hash, value_hash

PACKAGE = Path(__file__).parents[1]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

Name = tuple[str, ...]
"""A dotted name in parts, such as ("lexigrid", "errors", "InputError")."""
Imports = list[tuple[str, Name]]
"""Names that are imported, and what each stands for."""


class FingerprintError(RuntimeError):
    """Code is written in a way that could hide a change."""


@cache
def code_hash(source: Path) -> str:
    """A hash of a Python file and of all in lexigrid that it uses."""
    # Parsing is slow, so the answer is kept for as long as no byte of the package changes.
    place = source.relative_to(PACKAGE).parts if source.is_relative_to(PACKAGE) else None
    key = value_hash([_package_bytes(), file_hash(source), place, sys.version_info[:2]])
    kept = cache_folder("fingerprints") / key
    with suppress(OSError):
        if len(found := mark_used(kept).read_text(errors="replace")) == len(key):
            return found
    found = _own_package().hash_of(source)
    with suppress(OSError):
        write_text(found, kept)
    return found


@cache
def _own_package() -> "Package":
    return Package(PACKAGE)


class Package:
    """Parses each module once, when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.module = cache(lambda path: _Module(path, self))
        self.find = cache(self._find)

    def hash_of(self, source: Path) -> str:
        waiting, seen = list(self.module(source).pieces), set[_Piece]()
        while waiting:
            if (piece := waiting.pop()) not in seen:
                seen.add(piece)
                waiting += piece.needs
        return value_hash(sorted({piece.hash for piece in seen}))

    def _find(self, name: Name) -> list["_Piece"] | None:
        """The pieces that a full dotted name stands for, or None if nothing defines it."""
        place, rest = self.folder, name[1:]
        while rest and (place / rest[0] / "__init__.py").is_file():
            place, rest = place / rest[0], rest[1:]
        if rest and (place / f"{rest[0]}.py").is_file():
            module, rest = self.module(place / f"{rest[0]}.py"), rest[1:]
        else:
            module = self.module(place / "__init__.py")
        if not rest:  # The module itself is passed about, so any part of it may be used.
            handed_on = (module.look_up((alias,), module.imports) for alias, _ in module.imports)
            return module.pieces + [piece for pieces in handed_on for piece in pieces]
        found = module.look_up(rest, module.imports)
        return found + module.always if found or rest[0] in dict(module.imports) else None


class _Module:
    def __init__(self, path: Path, package: Package) -> None:
        self.path, self.package = path, package
        self.pieces: list[_Piece] = []
        self.imports: Imports = []
        for statement in ast.parse(path.read_bytes()).body:
            if _never_runs(statement):
                continue
            if not isinstance(statement, DEFINITIONS):
                self.imports += _imports(statement, path, package.folder)
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                self.pieces.append(_Piece(statement, self))
        self.always = [piece for piece in self.pieces if piece.defines <= {"DATA_FILES"}]
        """The pieces that count whenever any does."""

    def look_up(self, name: Name, imports: Imports) -> list["_Piece"]:
        """The pieces that a dotted name stands for here."""
        found = [piece for piece in self.pieces if name[0] in piece.defines]
        for alias, target in imports:
            if alias == name[0] and target[0] == self.package.folder.name:
                if (pieces := self.package.find(target + name[1:])) is None:
                    lost = ".".join(target + name[1:])
                    raise FingerprintError(f"{self.path}: cannot find where {lost} is defined.")
                found += pieces
        return found


class _Piece:
    """A top-level statement."""

    def __init__(self, statement: ast.stmt, module: _Module) -> None:
        self.statement, self.module, self.defines = statement, module, _defined(statement)

    @cached_property
    def uses(self) -> set[Name]:
        return set(_names(self.statement))

    @cached_property
    def needs(self) -> list["_Piece"]:
        module = self.module
        if any(name[-1] in ("import_module", "__import__") for name in self.uses):
            raise FingerprintError(f"{module.path}: cannot follow an import by computed name.")
        imports = [*module.imports, *_imports(self.statement, module.path, module.package.folder)]
        used = [piece for name in self.uses for piece in module.look_up(name, imports)]
        return used + module.always

    @cached_property
    def hash(self) -> str:
        for node in _statements(self.statement):
            if body := getattr(node, "body", None):
                body[:] = [statement for statement in body if not _never_runs(statement)]
        # Taking a name from another place is a change too, though no definition differs.
        used = {name[0] for name in self.uses}
        sources = sorted({pair for pair in self.module.imports if pair[0] in used})
        return value_hash([ast.dump(self.statement), sources, list(self._data_files())])

    def _data_files(self) -> Iterator[tuple[Name, str]]:
        path = self.module.path
        for pattern in _patterns(self.statement, path) if "DATA_FILES" in self.defines else ():
            files = sorted(filter(Path.is_file, path.parent.glob(pattern)))
            if not files:
                raise FingerprintError(f"{path}: DATA_FILES '{pattern}' matches no file.")
            yield from ((file.relative_to(path.parent).parts, file_hash(file)) for file in files)


@cache
def _package_bytes() -> str:
    """Every process reads these, so it goes by plain strings, which are twice as quick."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for path in sorted(f"{folder}/{name}" for name in names):
            with suppress(FileNotFoundError), io.FileIO(path) as file:  # An editor's lock, say.
                content = file.readall()
                digest.update(f"{path.removeprefix(str(PACKAGE))} {len(content)}".encode())
                digest.update(content)
    return digest.hexdigest()


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """A statement and those inside it. This is quicker than `ast.walk`, which visits far more."""
    yield node
    for part in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, part, ()):
            yield from _statements(inner)


def _never_runs(statement: ast.stmt) -> bool:
    """Whether this is a docstring, or `if TYPE_CHECKING:`."""
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return True
    return False


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            parts = target.elts if isinstance(target, ast.Tuple) else [target]
            names = {part.id for part in parts if isinstance(part, ast.Name)}
            return names if len(names) == len(parts) else set()
    return set()


def _names(node: ast.AST) -> Iterator[Name]:
    """Every dotted name in some code, each at its full length."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes, node = [node.attr, *attributes], node.value
    if isinstance(node, ast.Name):
        yield (node.id, *attributes)
    for child in ast.iter_child_nodes(node):
        yield from _names(child)


def _imports(statement: ast.stmt, path: Path, package: Path) -> Iterator[tuple[str, Name]]:
    for node in _statements(statement):
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = tuple(alias.name.split("."))
                yield (alias.asname, name) if alias.asname else (name[0], name[:1])
        elif isinstance(node, ast.ImportFrom):
            module = tuple(node.module.split(".")) if node.module else ()
            if node.level:
                if not path.is_relative_to(package):
                    raise FingerprintError(f"{path}: a relative import outside the package.")
                module = path.relative_to(package.parent).parts[: -node.level] + module
            for alias in node.names:
                if alias.name == "*":
                    raise FingerprintError(f"{path}: `import *` hides which names are used.")
                yield alias.asname or alias.name, (*module, alias.name)


def _patterns(statement: ast.stmt, path: Path) -> list[str]:
    with suppress(ValueError):
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            patterns = ast.literal_eval(statement.value)
            if isinstance(patterns, tuple | list):
                return list(patterns)
    raise FingerprintError(f"{path}: DATA_FILES must be a tuple of plain strings.")
