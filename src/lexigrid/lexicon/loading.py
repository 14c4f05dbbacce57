"""From a dictionary's file to its cleaned words, cached so that commands start at once."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.fingerprint import code_hash
from lexigrid.lexicon.alphabet import alphabet_of
from lexigrid.lexicon.cleaning import clean
from lexigrid.lexicon.readers import read_entries
from lexigrid.lexicon.sources import Source
from lexigrid.tables import cached_tables


@dataclass(frozen=True)
class Lexicon:
    """A cleaned dictionary."""

    words: pl.DataFrame
    """word, length; sorted by word."""
    rejected: pl.DataFrame
    """entry, reason."""
    about: pl.DataFrame
    """One row: name, file, sha256, credit, language, alphabet, entries."""


def load_lexicon(source: Source) -> Lexicon:
    key = [source.identity(), code_hash(Path(__file__))]
    names = ["words", "rejected", "about"]
    return Lexicon(*cached_tables("lexicons", key, names, lambda: _read_and_clean(source)))


def _read_and_clean(source: Source) -> list[pl.DataFrame]:
    entries = read_entries(source.path)
    if entries.is_empty():
        raise InputError(f"{source.path}: the dictionary is empty.")
    drop = source.options.drop_abbreviations
    if drop is None:
        drop = source.built_in and source.name == "en_us"
    words, rejected = clean(entries, drop_abbreviations=drop)
    if words.is_empty():
        reasons = rejected["reason"].value_counts(sort=True).rows()
        tally = ", ".join(f"{count:,} {reason}" for reason, count in reasons)
        raise InputError(f"{source.path}: cleaning left no words. It dropped {tally}.")
    about = {
        "name": source.name,
        "file": source.path.name,
        "sha256": source.sha256,
        "credit": source.credit,
        "language": "en",
        "alphabet": alphabet_of(words["word"]),
        "entries": entries.len(),
    }
    return [words, rejected, pl.DataFrame([about], schema_overrides={"credit": pl.String})]
