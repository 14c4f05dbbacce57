"""Work out what a list's way of writing means: its language, and whether capitals mark names."""

import re

from lexigrid.lexicon.formats.entries import Entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.identify import find_letters
from lexigrid.lexicon.languages import ENGLISH, GERMAN
from lexigrid.lexicon.playable import VOWEL, Conventions, abbreviations
from lexigrid.lexicon.sources import Source

STRAY_LOWER_CASE = 0.05
MIXED_CASE = 0.2
MANY_POSSESSIVES = 0.05
"""Debian's English list has 28%."""


def find_conventions(source: Source, entries: Entries, reading: Reading) -> Conventions:
    options = source.options
    letters = find_letters(source, entries.table["entry"], reading)
    mixed = options.capitals_mark_names
    if mixed is None:
        mixed = source.built_in or _is_mixed_case(entries, letters.language, reading)
    names = mixed and (options.capitals_mark_names or letters.language != GERMAN)
    drop = numerals = options.drop_abbreviations
    if drop is None:
        english = letters.language == ENGLISH
        drop = english and _is_spelling_list(entries)
        numerals = drop or (english and mixed and not source.built_in)
        if drop and not source.built_in:
            what = "It reads as a spelling list, so abbreviations such as 'mph' were dropped."
            reading.guess(what, "drop_abbreviations")
    return Conventions(letters, names, mixed, drop, bool(numerals), entries.is_crossword)


def _is_spelling_list(entries: Entries) -> bool:
    """Made for a spelling checker: unlike a game's list, it has `blvd` and `mph`, or `dog's`."""
    if entries.is_crossword or entries.has_counts:
        return False
    written = entries.table["entry"]
    unsayable = [word for word in abbreviations() if len(word) > 2 and not re.search(VOWEL, word)]
    found = written.filter(written.is_in([*unsayable, *map(str.upper, unsayable)])).n_unique()
    possessives = written.str.contains("['’]s$").sum()
    return found >= 5 or possessives >= max(10, MANY_POSSESSIVES * len(written))


def _is_mixed_case(entries: Entries, language: str, reading: Reading) -> bool:
    written = entries.table["entry"]
    words = written.filter(written.str.contains(r"^\p{LC}[\p{L}\p{M}]+$"))
    capitalised = int(words.str.contains(r"\p{Lu}").sum())
    if not capitalised:
        return False
    lower = 1 - capitalised / len(words)
    setting = "capitals_mark_names"
    kinds = {
        "It is a crossword list": entries.is_crossword,
        "It is a frequency list": entries.has_counts,
        "Its words all have capitals": lower == 0,
        "Nearly all its words have capitals": lower < STRAY_LOWER_CASE,
    }
    if kind := next((kind for kind, holds in kinds.items() if holds), None):
        reading.guess(f"{kind}, so capitals do not mark names.", setting)
        return False
    shouted = int(words.str.contains(r"^\p{Lu}{6,}$").sum())
    merged = shouted > max(10, len(words) / 10)
    if language == GERMAN:
        reading.guess("German nouns have capitals, so capitals do not mark names.", setting)
        return lower >= MIXED_CASE and not merged
    if lower < MIXED_CASE or merged:
        why = f"{capitalised:,} of {len(words):,} words have capitals, which may mark names."
        reading.ask(why, setting, "true to drop them, or false to keep them")
    reading.guess("It mixes cases, so capitals mark names and acronyms.", setting)
    return True
