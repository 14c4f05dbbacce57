"""Tell a list's language, where its name or its words show it, and stop where English is wrong."""

import polars as pl

from lexigrid.lexicon.cheap import english_words
from lexigrid.lexicon.formats.code_pages import WESTERN
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.languages import (
    ENGLISH,
    GERMAN,
    language_name,
    languages_that_spell,
)
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.sources import Source

MANY_ACCENTED = 0.02
"""Debian's English list has accents in 0.25% of its entries, and its Spanish in 20%."""
NEARLY_ALL, MOSTLY, HARDLY = 0.9, 0.75, 0.08
"""Shares of a list's words. en_us has over 15% even of Debian's most obscure English list."""
ENOUGH_TO_TELL = 200


def find_letters(source: Source, written: pl.Series, reading: Reading) -> Letters:
    """How to treat the letters of these entries."""
    options, language = source.options, reading.language
    fold, keep = options.fold_accents, options.keep_letters
    if language is not None:
        if options.language is None and language != ENGLISH:
            _say_taken_for(language, "the file's name", reading)
        return Letters.usual(language, fold, keep)
    accented = written.filter(written.str.contains(r"[\p{L}\p{M}&&[^\x00-\x7f]]"))
    accented = accented.str.normalize("NFC")
    if _looks_german(accented, len(written)):
        _say_taken_for(GERMAN, "its ä, ö, ü and ß", reading)
        return Letters.usual(GERMAN, fold, keep)
    letters = Letters.usual(ENGLISH, fold, keep)
    not_latin = accented.str.contains(r"[\p{L}--\p{Latin}]").sum() / len(written)
    if not_latin > NEARLY_ALL and (fitting := languages_that_spell(_sample(accented))):
        _say_taken_for(fitting[0], "its alphabet", reading)
        return Letters.usual(fitting[0], bool(fold), keep)
    if not_latin > MANY_ACCENTED:
        what = "Letters of other alphabets are kept. Frequencies and stems are English."
        reading.guess(what, "language")
    if fold is None and keep is None:
        _check_english(written, accented, letters, reading)
    if accented.is_empty() and len(written) >= ENOUGH_TO_TELL:
        sample = letters.fold_all(pl.Series(_sample(written)))
        if sample.is_in(english_words().implode()).sum() < HARDLY * len(sample):
            what = "Took it to be English for frequencies and stems, though few of its words are."
            reading.guess(what, "language")
    return letters


def _say_taken_for(language: str, clue: str, reading: Reading) -> None:
    reading.guess(f"Took it to be {language_name(language)}, from {clue}.", "language")


def _looks_german(accented: pl.Series, total: int) -> bool:
    """Finnish has ä and ö but no ü; Swedish, Turkish and Hungarian have other letters too."""
    german = accented.filter(accented.str.contains("(?i)^[[:ascii:]äöüß]+$"))
    enough = len(german) >= max(3, 0.05 * total, 0.9 * len(accented))
    return enough and german.str.contains("(?i)[üß]").sum() >= len(german) / 10


def _check_english(
    written: pl.Series, accented: pl.Series, letters: Letters, reading: Reading
) -> None:
    """English drops accents, which suits café and spoils año. So the words must be English."""
    if accented.is_empty():
        return
    # Where capitals mark names, those say nothing of the language: Zürich, Dvořák.
    has_names = written.str.contains(r"^\p{Ll}").sum() >= len(written) / 5
    telling = r"^\p{Ll}[\p{L}\p{M}]+$" if has_names else r"^[\p{L}\p{M}]{2,}$"
    words, accented = (one.filter(one.str.contains(telling)) for one in (written, accented))
    english, folded = english_words().implode(), letters.fold_all(accented)
    # English has borrowed señor and mañana, which must not vouch for a Spanish list.
    borrowed = folded.is_in(english) & ~accented.str.contains("[ñÑ]")
    strange = accented.filter((folded != accented.str.to_lowercase()) & ~borrowed)
    if strange.is_empty():
        return
    many = len(strange) > MANY_ACCENTED * len(words)
    known = int(letters.fold_all(words).is_in(english).sum()) / len(words)
    example = strange[len(strange) // 2]
    loss = f"{shown(example)} as {shown(letters.fold(example))}"
    if known < (MOSTLY if many else HARDLY):
        # In a legacy code page, the letters themselves are unknown until the language is.
        is_legacy = reading.encoding == WESTERN
        fitting = [] if is_legacy else languages_that_spell(_sample(accented))[:3]
        hint = f" Its letters fit {', '.join(fitting)}." if fitting else ""
        reading.refuse(
            f"it does not look like English, which would spell {loss}.{hint} "
            "Give its language (en, if it is English) with --language, or in the config with "
            f"`language:` or {reading.section}.language."
        )
    if many:
        reading.guess(f"Took it to be English, which spells {loss}.", "language")


def _sample(words: pl.Series) -> list[str]:
    return words.gather_every(len(words) // 1000 | 1).to_list()
