"""Read and write result tables: Parquet files that carry a format version and a checksum."""

import io
import logging
import mmap
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from lexigrid.errors import DamageError, InputError
from lexigrid.storage.files import cache_folder, mark_used, replacing
from lexigrid.storage.hashes import value_hash

FORMAT_KEY = "lexigrid.format"
FORMAT_VERSION = 1
CHECKSUM_KEY, CHECKSUM_MARK = "lexigrid.checksum", b"lexigrid-crc32:"
METADATA = {FORMAT_KEY: str(FORMAT_VERSION), CHECKSUM_KEY: CHECKSUM_MARK.decode() + "0" * 8}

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


def write_table(table: pl.DataFrame, path: Path | str, notices: Mapping[str, str] = {}) -> None:
    """`notices` are kept in the file's metadata."""
    written = io.BytesIO()
    table.rechunk().write_parquet(written, metadata={**notices, **METADATA})
    with sealed(path) as partial:
        partial.write_bytes(written.getbuffer())
    log.info("wrote %s rows to %s", f"{table.height:,}", path)


@contextmanager
def sealed(path: Path | str) -> Iterator[Path]:
    """Like `replacing`, for a Parquet file with METADATA. It fills in the checksum."""
    with replacing(path) as partial:
        yield partial
        with partial.open("r+b") as file:
            place, checksum = _checksum(file)
            file.seek(place)
            file.write(checksum)


def check_table(path: Path | str) -> None:
    """Raise an InputError unless a stored table is whole, and in a format that we can read."""
    with blaming(path), Path(path).open("rb") as file:
        metadata = pl.read_parquet_metadata(file)
        _check_version(metadata.get(FORMAT_KEY, ""), path)
        if metadata.get(CHECKSUM_KEY) != (CHECKSUM_MARK + _checksum(file)[1]).decode():
            raise DamageError("its content does not match its checksum")


def read_table(path: Path | str, columns: Sequence[str] | None = None) -> pl.DataFrame:
    check_table(path)
    with blaming(path), Path(path).open("rb") as file:
        return pl.read_parquet(file, columns=list(columns) if columns else None)


def read_row(path: Path | str) -> dict[str, Any]:
    """The only row of a summary table."""
    return read_table(path).row(0, named=True)


def cached_tables(
    kind: str, key: object, names: Sequence[str], make: Callable[[], Sequence[pl.DataFrame]]
) -> list[pl.DataFrame]:
    """The tables that `make` returns, kept in the user's cache. `key` is all they depend on."""
    paths = [cache_folder(kind) / f"{value_hash(key)}-{name}.parquet" for name in names]
    try:
        return [read_table(mark_used(path)) for path in paths]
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


def _checksum(file: BinaryIO) -> tuple[int, bytes]:
    """Where the checksum's eight digits stand in the footer, and the CRC-32 of every other byte."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        place = content.rfind(CHECKSUM_MARK) + len(CHECKSUM_MARK)
    file.seek(0)
    crc = 0
    while block := file.read(min(1 << 20, place - file.tell())):
        crc = zlib.crc32(block, crc)
    file.seek(place + 8)
    return place, b"%08x" % zlib.crc32(file.read(), crc)
