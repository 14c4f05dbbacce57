"""Scraps: entries that a spell checker accepts, and a referee would not, such as `rehi` and `mys`.

They are left out of study lists only where the dictionary is such a spell checker's list. That is
judged by what it holds, since a list made for games that has `syn` means it as a word.
"""

from pathlib import Path

import polars as pl

from lexigrid.lexicon.offensive import inflections

DATA_FILES = ("scraps.txt",)
SPELL_CHECKERS_SHARE = 0.9
"""A dictionary that holds so many of the scraps is en_us, or has been made from it."""


def scraps_in(dictionary: pl.Series) -> pl.Series:
    """Those of a whole dictionary's words that are not worth teaching."""
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    listed = [entry for line in lines if not line.startswith("#") for entry in line.split()]
    bases = [entry.removesuffix(".") for entry in listed]
    if dictionary.is_in(bases).sum() < SPELL_CHECKERS_SHARE * len(bases):
        return dictionary.clear()
    forms = [form for entry in listed if not entry.endswith(".") for form in inflections(entry)]
    return dictionary.filter(dictionary.is_in(bases + forms))
