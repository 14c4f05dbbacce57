"""Work out what a list's way of writing means: its language, and whether capitals mark names."""

import polars as pl

from lexigrid.lexicon.formats.entries import Entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.languages import ENGLISH, GERMAN, language_name, language_of_file
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import Conventions
from lexigrid.lexicon.sources import Source

MANY_ACCENTED = 0.02
"""Debian's English list has accents in 0.25% of its entries, and its Spanish in 20%."""
STRAY_LOWER_CASE = 0.05
MIXED_CASE = 0.2


def find_conventions(source: Source, entries: Entries, reading: Reading) -> Conventions:
    options, written = source.options, entries.table["entry"]
    accented = written.filter(written.str.contains(r"[\p{L}\p{M}&&[^\x00-\x7f]]"))
    accented = accented.str.normalize("NFC")
    language = ENGLISH if source.built_in else _language(source, accented, len(written), reading)
    letters = Letters.usual(
        options.language or language, options.fold_accents, options.keep_letters
    )
    foreign = options.language is None and len(accented) > MANY_ACCENTED * len(written)
    if foreign and options.fold_accents is None and letters.language == ENGLISH:
        _warn_of_letters(accented, len(written), letters, reading)

    mixed = options.capitals_mark_names
    if mixed is None:
        mixed = source.built_in or _is_mixed_case(entries, letters.language, reading)
    names = mixed and (options.capitals_mark_names or letters.language != GERMAN)
    english = letters.language == ENGLISH
    abbreviations = options.drop_abbreviations
    numerals = abbreviations
    if abbreviations is None:
        abbreviations = english and not foreign and source.is_spelling_list
        numerals = abbreviations or (english and not foreign and mixed and not source.built_in)
        if abbreviations and not source.built_in:
            what = "It is a system spelling list, so abbreviations such as 'mph' were dropped."
            reading.guess(what, "drop_abbreviations")
    return Conventions(letters, names, mixed, abbreviations, bool(numerals), entries.is_crossword)


def _language(source: Source, accented: pl.Series, total: int, reading: Reading) -> str:
    if source.options.language:
        return source.options.language
    language, clue = language_of_file(source.path), "the file's name"
    if language is None and _looks_german(accented, total):
        language, clue = GERMAN, "its ä, ö, ü and ß"
    if language not in (None, ENGLISH):
        reading.guess(f"Took it to be {language_name(language or '')}, from {clue}.", "language")
    return language or ENGLISH


def _looks_german(accented: pl.Series, total: int) -> bool:
    """Finnish has ä and ö but no ü; Swedish, Turkish and Hungarian have other letters too."""
    german = accented.filter(accented.str.contains("(?i)^[[:ascii:]äöüß]+$"))
    enough = len(german) >= max(3, 0.05 * total, 0.9 * len(accented))
    return enough and german.str.contains("(?i)[üß]").sum() >= len(german) / 10


def _warn_of_letters(accented: pl.Series, total: int, letters: Letters, reading: Reading) -> None:
    changed = accented.filter(letters.fold_all(accented) != accented.str.to_lowercase())
    if len(changed) > MANY_ACCENTED * total:
        example = changed[len(changed) // 2][:40]
        reading.guess(
            f"Warning: no language is set, and {len(changed):,} of {total:,} entries lose or fold "
            f"letters as in English ({example!r} becomes {letters.fold(example)!r}).",
            "language",
        )
    else:
        reading.guess(
            f"Warning: no language is set, and {len(accented):,} of {total:,} entries have letters "
            "beyond a–z. They are kept, but frequencies and stems are English.",
            "language",
        )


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
