"""What a stored table holds, checked whenever it is written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from lexigrid.storage.tables import read_table, write_table

Columns = Mapping[str, pl.DataType | type[pl.DataType]]

ROWS = "row_*"
"""In a schema, stands for row_1, row_2 and so on: a column for each row of a grid."""


class SchemaError(TypeError):
    """A table that is about to be stored does not match its declaration. That is our bug."""


@dataclass(frozen=True, eq=False)
class Schema:
    """A kind of stored table."""

    file: str
    """Its path under data/processed, such as `{dictionary}/boggle/{dice}/odds.parquet`."""
    columns: Columns
    added: Columns = field(default_factory=dict)
    """Columns that an earlier release did not write. In its tables they read as null."""
    notices: Mapping[str, str] = field(default_factory=dict)
    """For the file's metadata: the licences of the texts that it may hold."""

    def write(self, table: pl.DataFrame, path: Path | str) -> None:
        self.check(table.schema)
        write_table(table, path, self.notices)

    def read(self, path: Path | str, columns: Sequence[str] | None = None) -> pl.DataFrame:
        whole = columns is None or not self.added.keys().isdisjoint(columns)
        table = read_table(path, None if whole else columns)
        absent = [
            pl.lit(None, kind).alias(name) for name, kind in self.added.items() if name not in table
        ]
        table = table.with_columns(absent)
        return table if columns is None else table.select(columns)

    def read_row(self, path: Path | str) -> dict[str, Any]:
        """The only row of a summary table."""
        return self.read(path).row(0, named=True)

    def read_each(self, paths: Iterable[Path | str]) -> Iterator[pl.DataFrame]:
        """One table at a time, so that many shards need the memory of one."""
        return map(self.read, paths)

    def check(self, found: Columns) -> None:
        """Raise a SchemaError unless these are exactly the declared names and types."""
        wanted = {**self.columns, **self.added}
        if ROWS in wanted:
            rows = max(1, sum(bool(re.fullmatch(r"row_\d+", name)) for name in found))
            wanted |= {f"row_{row}": wanted[ROWS] for row in range(1, rows + 1)}
            del wanted[ROWS]
        faults = [
            f"{name} is {found.get(name, 'missing')}, and should be {wanted.get(name, 'left out')}"
            for name in {**wanted, **found}
            if name not in found or name not in wanted or found[name] != wanted[name]
        ]
        if faults:
            raise SchemaError(f"{self.file}: {'; '.join(faults)}.")

    def labels_of(self, path: str) -> dict[str, str] | None:
        """The wildcards in a path under data/processed, or None if it is not such a table."""
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(self.file))
        match = re.fullmatch(pattern, path)
        return match.groupdict() if match else None
