"""Read, clean and curate a dictionary's file, and say what was done."""

from collections import Counter
from dataclasses import asdict

import polars as pl

from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.lexicon.cheap import find_affixes
from lexigrid.lexicon.conventions import find_conventions
from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.playable import (
    ACRONYM,
    DUPLICATE,
    Conventions,
    judge,
    separate,
    with_exact_reasons,
)
from lexigrid.lexicon.sources import Source
from lexigrid.lexicon.user_choices import curate

OPTIONAL = pl.Schema(
    {"credit": pl.String(), "encoding": pl.String(), "guesses": pl.List(pl.String)}
)
RULE_BEHIND = {
    "phrase": "phrases",
    "possessive": "possessives",
    "contraction": "possessives",
    "hyphenated": "hyphenated",
    "abbreviation": "abbreviations",
    "apostrophe": "apostrophes",
    "not letters": "non_letters",
    "one letter": "single_letters",
    "acronym": "acronyms",
    "proper noun": "proper_nouns",
    "Roman numeral": "roman_numerals",
}
"""For each reason to drop an entry, the rule that `keep` can switch off."""
SETTING_BEHIND = {"low score": "min_score", "other letters": "alphabet", "excluded": "exclude"}
SIGNS_OF_MISREADING = ("not letters", "phrase", "too long", "empty")


def build_lexicon(source: Source) -> list[pl.DataFrame]:
    """The tables of a `Lexicon`."""
    options = source.options
    reading = Reading(source.path, options, source.section, language=source.language)
    entries = read_entries(reading, options.format)
    if entries.table.is_empty():
        reading.refuse("the dictionary is empty: it holds no words. Choose another file.")
    conventions = find_conventions(source, entries, reading)
    judged = judge(entries.table, conventions, options.keep)
    judged = with_exact_reasons(judged, conventions.letters.language)
    judged = curate(judged, options, conventions.letters, reading)
    judged = judged.with_columns(spelling=_spellings(judged["entry"], conventions))
    words, rejected = separate(judged)
    _check_losses(len(words), rejected, reading)
    about = {
        "name": source.name,
        "file": source.path.name,
        "sha256": source.sha256,
        "credit": source.credit,
        **asdict(conventions.letters),
        "alphabet": _alphabet(words["word"], reading),
        "entries": len(judged),
        "added": len(judged) - len(entries.table),
        "format": reading.form,
        "encoding": reading.encoding,
        "capitals_mark_names": conventions.capitals_mark_names,
        "guesses": reading.guesses,
    }
    del judged, entries
    return [
        _with_affixes(words, conventions.letters.language),
        rejected,
        pl.DataFrame([about], schema_overrides=OPTIONAL),
    ]


def _spellings(entries: pl.Series, conventions: Conventions) -> pl.Series:
    """Capitals stay only in a list where they mean something, as on German nouns."""
    if (entries.str.len_bytes() != entries.str.len_chars()).any():
        entries = entries.str.normalize("NFC")
    return entries if conventions.capitals_mark_acronyms else conventions.letters.lower_all(entries)


def _with_affixes(words: pl.DataFrame, language: str) -> pl.DataFrame:
    if language == ENGLISH:
        words = words.hstack(find_affixes(words["word"]))
    else:
        words = words.with_columns(affix=pl.lit(None, pl.String), base=pl.lit(None, pl.String))
    cheap = pl.col("affix").is_not_null().alias("cheap")
    return words.select("word", "length", cheap, "definition", "spelling", "score", "affix", "base")


def _check_losses(kept: int, rejected: pl.DataFrame, reading: Reading) -> None:
    """Refuse if no word is left, and warn if many entries were lost. A duplicate is no loss."""
    lost = rejected.filter(pl.col("reason") != DUPLICATE)
    total = kept + len(rejected)
    broken = lost.filter(pl.col("reason").is_in(SIGNS_OF_MISREADING))
    if kept == 0:
        reading.refuse(
            f"cleaning left no words. It dropped {_tally(lost)}. {_way_out(lost, reading)}"
        )
    elif len(lost) > kept:
        what = f"Warning: most entries were dropped: {_tally(lost)}."
        reading.guess(f"{what} {_way_out(lost, reading)}")
    elif len(broken) > max(total / 4, 5):
        what = f"Warning: {len(broken):,} of {total:,} entries are not single words"
        reading.guess(f"{what}: {_tally(broken)}. {_way_out(broken, reading)}")


def _by_reason(rejected: pl.DataFrame) -> list[tuple[str, int, str]]:
    """Each reason, commonest first, with how many entries it dropped and the first of them."""
    groups = rejected.group_by("reason", maintain_order=True).agg(pl.len(), pl.first("entry"))
    return groups.sort("len", descending=True, maintain_order=True).rows()


def _tally(rejected: pl.DataFrame) -> str:
    rows = _by_reason(rejected)
    return ", ".join(f"{count:,} {reason} ({shown(first)})" for reason, count, first in rows)


def _way_out(lost: pl.DataFrame, reading: Reading) -> str:
    """The settings that would keep these entries."""
    examples = {reason: first for reason, _, first in _by_reason(lost)}
    rules = {RULE_BEHIND[reason] for reason in examples if reason in RULE_BEHIND}
    if "not letters" in examples and not lost["entry"].str.contains(r"\p{L}").any():
        rules.clear()
    if rules:
        # An entry is given only its first reason, so `able-bodied man` needs two rules off.
        entries = lost.filter(pl.col("reason").is_in(list(RULE_BEHIND)))["entry"]
        signs = {
            "hyphenated": r"\p{Pd}",
            "possessives": "['’]s$",
            "acronyms": ACRONYM,
            "proper_nouns": r"\p{Lu}\p{Ll}|\p{Ll}\p{Lu}",
        }
        rules |= {rule for rule, sign in signs.items() if entries.str.contains(sign).any()}
    kept = sorted(rules | set(getattr(reading.options, "keep", ())))
    ways = [f"set {reading.section}.keep to [{', '.join(kept)}]"] if rules else []
    ways += [
        f"unset {reading.section}.{key}" for why, key in SETTING_BEHIND.items() if why in examples
    ]
    advice = f"To keep them, {' and '.join(ways)}. " if ways else ""
    if next(iter(examples)) == "phrase":
        return f"{advice}If a line holds several words, set {reading.section}.format to words."
    if next(iter(examples)) in SIGNS_OF_MISREADING or not ways:
        return f"{advice}If the file was misread, set {reading.section}.format or .column."
    return advice.strip()


def _alphabet(words: pl.Series, reading: Reading) -> str:
    letters: set[str] = set()
    for start in range(0, len(words), 100_000):
        letters.update(words.slice(start, 100_000).str.join("").item())
    if len(letters) > MOST_LETTERS:
        uses = Counter(words.gather_every(len(words) // 100_000 | 1).str.join("").item())
        by_use = sorted(letters, key=lambda letter: (-uses[letter], letter))
        reading.ask(
            f"the words use {len(letters):,} different letters, and the most is {MOST_LETTERS}. "
            f"The rarest are {' '.join(by_use[: MOST_LETTERS - 1 : -1][:10])}.",
            "alphabet",
            f"{''.join(sorted(by_use[:MOST_LETTERS]))} to drop the words that have any other",
        )
    return "".join(sorted(letters))
