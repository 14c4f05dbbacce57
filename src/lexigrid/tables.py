"""Read and write result tables: Parquet files that carry a format version."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from lexigrid.errors import DamageError, InputError
from lexigrid.files import cache_folder, replacing
from lexigrid.fingerprint import value_hash

FORMAT_KEY = "lexigrid.format"
FORMAT_VERSION = 1
METADATA = {FORMAT_KEY: str(FORMAT_VERSION)}

log = logging.getLogger(__name__)


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Turn a failure to make sense of a stored table into advice."""
    try:
        yield
    except (DamageError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise InputError(
            f"{path} is damaged: {cause}. Delete it and run the workflow again to rebuild it."
        ) from error


def write_table(table: pl.DataFrame, path: Path | str) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        table.write_parquet(file, metadata=METADATA)
    log.info("wrote %s rows to %s", f"{table.height:,}", path)


def read_table(path: Path | str, columns: Sequence[str] | None = None) -> pl.DataFrame:
    with blaming(path), Path(path).open("rb") as file:
        _check_version(pl.read_parquet_metadata(file).get(FORMAT_KEY, ""), path)
        file.seek(0)
        return pl.read_parquet(file, columns=list(columns) if columns else None)


def read_row(path: Path | str) -> dict[str, Any]:
    """The only row of a summary table."""
    return read_table(path).row(0, named=True)


def read_tables(paths: Iterable[Path | str]) -> Iterable[pl.DataFrame]:
    """One table at a time, so that many shards need the memory of one."""
    return map(read_table, paths)


def cached_tables(
    kind: str, key: object, names: Sequence[str], make: Callable[[], Sequence[pl.DataFrame]]
) -> list[pl.DataFrame]:
    """The tables that `make` returns, kept in the user's cache. `key` is all they depend on."""
    paths = [cache_folder(kind) / f"{value_hash(key)}-{name}.parquet" for name in names]
    try:
        return [read_table(path) for path in paths]
    except (FileNotFoundError, InputError):
        tables = list(make())
    for table, path in zip(tables, paths, strict=True):
        write_table(table, path)
    return tables


def _check_version(version: str, path: Path | str) -> None:
    if not version.isdigit():
        raise DamageError("it has no lexigrid format version")
    if int(version) > FORMAT_VERSION:
        raise InputError(
            f"{path} is in format {version}, and this lexigrid reads up to format "
            f"{FORMAT_VERSION}. Upgrade lexigrid, or delete the file to rebuild it."
        )
