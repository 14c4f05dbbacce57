"""Read the tables that the workflow has stored in a folder, several at a time."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.query import Shape
from lexigrid.storage import schemas
from lexigrid.storage.schema import Schema

LABELS = ("dictionary", "dice", "size", "other")
"""The parts of a table's path that become columns. `other` is the second list of a comparison."""


class Results:
    """A project's stored tables, from `load_results`."""

    def __init__(self, processed: Path) -> None:
        self._processed = processed

    def __repr__(self) -> str:
        return f"<Results in {self._processed}: {', '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        """The kinds of table that are stored, such as `words`, `boggle/odds` and `squares/best`."""
        return [name for name, schema in every_schema().items() if self._files(schema)]

    def table(
        self,
        name: str,
        *,
        dictionary: str | None = None,
        dice: str | None = None,
        size: int | str | None = None,
    ) -> pl.DataFrame:
        """Every stored table of a kind, stacked, with columns for its dictionary, dice and size.

        `odds` will do for `boggle/odds`, where no other kind ends so. The other arguments narrow
        down which tables are read. One that the kind does not have is refused.
        """
        schema = _schema_called(name)
        given = {"dictionary": dictionary, "dice": dice, "size": size and str(Shape.parse(size))}
        wanted = {label: value for label, value in given.items() if value is not None}
        for label in wanted:
            if f"{{{label}}}" not in schema.file:
                raise InputError(f"'{name}' does not depend on the {label}. Leave that out.")
        files = self._files(schema)
        tables = [
            _labelled(schema.read(path), labels)
            for path, labels in files.items()
            if wanted.items() <= labels.items()
        ]
        if not tables:
            stored = dict.fromkeys("/".join(labels.values()) for labels in files.values())
            advice = f"It is stored for: {', '.join(stored)}." if stored else "Run the workflow."
            raise InputError(f"{self._processed} holds no such '{name}'. {advice}")
        return pl.concat(tables, how="diagonal")

    def _files(self, schema: Schema) -> dict[Path, dict[str, str]]:
        found = {}
        for path in sorted(self._processed.glob(re.sub(r"\{\w+\}", "*", schema.file))):
            if (parts := schema.labels_of(str(path.relative_to(self._processed)))) is not None:
                found[path] = {label: parts[label] for label in LABELS if label in parts}
        return found


def load_results(folder: str | PathLike[str] = ".") -> Results:
    """The results of the project in `folder`, or those in a copy of its data/processed."""
    processed = Path(folder, "data/processed")
    processed = processed if processed.is_dir() else Path(folder)
    if not any(processed.glob("*/words.parquet")):
        raise InputError(
            f"{Path(folder).resolve()} holds no results. Run the workflow there first."
        )
    return Results(processed)


@cache
def every_schema() -> dict[str, Schema]:
    """Each kind of stored table, by its path without the parts that vary."""
    found = {}
    for module in pkgutil.iter_modules(schemas.__path__):
        for schema in vars(import_module(f"{schemas.__name__}.{module.name}")).values():
            if isinstance(schema, Schema):
                path = re.sub(r"\{\w+\}[/.]?|_shared/", "", schema.file)
                found[path.removesuffix("parquet").rstrip("./")] = schema
    return dict(sorted(found.items()))


def _schema_called(name: str) -> Schema:
    known = every_schema()
    fitting = [name] if name in known else [key for key in known if key.endswith(f"/{name}")]
    fitting = [key for key in fitting if "/shards/" not in key] or fitting
    if len(fitting) != 1:
        close = fitting or [key for key in known if "/shards/" not in key]
        raise InputError(f"'{name}' names no one table. Choose from: {', '.join(close)}.")
    return known[fitting[0]]


def _labelled(table: pl.DataFrame, labels: dict[str, str]) -> pl.DataFrame:
    """A table's own `size` says what its label does, but its own `dice` lists their faces."""
    table = table.rename({"dice": "dice_faces"}, strict=False) if "dice" in labels else table
    own = [name for name in table.columns if name not in labels]
    return table.with_columns(**{key: pl.lit(labels[key]) for key in labels}).select(*labels, *own)
