"""Read the entries of a dictionary file, as they are written."""

from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon import hunspell


def read_entries(path: Path) -> pl.Series:
    """The entries of a Hunspell dictionary, or of a UTF-8 list with one a line."""
    if path.suffix == ".dic" and path.with_suffix(".aff").exists():
        return pl.Series("entry", hunspell.expand(path), pl.String)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start} is not UTF-8. Save it as UTF-8.") from None
    lines = pl.Series("entry", text.splitlines(), pl.String).str.strip_chars()
    return lines.filter(lines != "")
