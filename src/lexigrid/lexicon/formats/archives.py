"""A file's bytes, out of a gzip, a zip or a workbook if need be, and never more than the limit."""

import gzip
import lzma
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from lexigrid.lexicon.formats.reading import MOST_BYTES, Reading, shown
from lexigrid.lexicon.formats.workbooks import is_workbook, read_workbook
from lexigrid.lexicon.sources import affix_file

PAPERWORK = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^/]|read_?me|licen[cs]e|copying|change(s|log))")
DAMAGED = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile)


@dataclass(frozen=True)
class Unpacked:
    data: bytes
    suffix: str
    """Of the file inside, in lower case."""
    affixes: bytes | None = None
    """The `.aff` that goes with a Hunspell `.dic`."""


def unpack(reading: Reading) -> Unpacked:
    file = _unpack(reading)
    if not file.data.startswith(b"PAR1"):
        reading.check_lines(file.data)
    return file


def _unpack(reading: Reading) -> Unpacked:
    path = reading.path
    reading.check_size(path.stat().st_size)
    with path.open("rb") as file:
        magic = file.read(4)
    try:
        if magic in (b"PK\x03\x04", b"PK\x05\x06"):
            with zipfile.ZipFile(path) as archive:
                return _from_zip(archive, reading)
        reading.refuse_settings("a file that is no zip or workbook", "member")
        if magic.startswith(b"\x1f\x8b"):
            with gzip.open(path) as packed:
                data = _limited(packed, reading)
        else:
            data = path.read_bytes()
    except DAMAGED as error:
        reading.refuse(f"the archive is damaged ({error}). Download or pack it again.")
    affixes = affix_file(path)
    suffix = PurePosixPath(path.name.lower().removesuffix(".gz")).suffix
    return Unpacked(data, suffix, unpack(Reading(affixes)).data if affixes else None)


def _from_zip(archive: zipfile.ZipFile, reading: Reading) -> Unpacked:
    names = [item.filename for item in archive.infolist() if not item.is_dir()]
    if is_workbook(names):
        reading.refuse_settings("a workbook", "encoding")
        return Unpacked(read_workbook(archive, reading), ".tsv")
    if "[Content_Types].xml" in names or "content.xml" in names:
        reading.refuse("it is a spreadsheet or a document. Save it as .xlsx, CSV or plain text.")
    name = _member(names, reading)

    def read(member: str) -> bytes:
        item = archive.getinfo(member)
        reading.check_size(item.file_size)
        # zipfile cannot bound what the other methods unpack in one step.
        if item.flag_bits & 1 or item.compress_type > zipfile.ZIP_DEFLATED:
            reading.refuse(f"{shown(member)} is encrypted or packed unusually. Unzip it first.")
        with archive.open(item) as file:
            return _limited(file, reading)

    affixes = _affixes(name, names)
    return Unpacked(
        read(name), PurePosixPath(name.lower()).suffix, read(affixes) if affixes else None
    )


def _member(names: list[str], reading: Reading) -> str:
    if not names:
        reading.refuse("the zip is empty. Choose another file.")
    wanted = reading.options.member
    if wanted is None:
        likely = [name for name in names if not PAPERWORK.search(name)] or names
        likely = [name for name in likely if _affixes(name, names)] or likely
    else:
        likely = [name for name in names if wanted in (name, PurePosixPath(name).name)]
    if len(likely) != 1:
        held = ", ".join(map(shown, (likely or names)[:12]))
        reading.ask(f"the zip holds {held}.", "member", "the one to read")
    if wanted is None and len(names) > 1:
        reading.guess(f"Read {shown(likely[0])} out of the zip.", "member")
    return likely[0]


def _affixes(name: str, names: list[str]) -> str | None:
    beside = name.removesuffix(".dic") + ".aff"
    return beside if name.endswith(".dic") and beside in names else None


def _limited(file: IO[bytes] | gzip.GzipFile, reading: Reading) -> bytes:
    chunks, size = [], 0
    while size <= MOST_BYTES and (chunk := file.read(2**22)):
        chunks.append(chunk)
        size += len(chunk)
    reading.check_size(size)
    return b"".join(chunks)
