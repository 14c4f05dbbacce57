"""Decide which entries are playable words, and give every other entry a reason."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import Rule

DATA_FILES = ("data/abbreviations.txt",)
LONGEST_WORD = 64
ROMAN_NUMERAL = "^m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$"
WORDS_THAT_READ_AS_NUMERALS = ("di", "div", "li", "mi", "mix", "mm", "xi")
APOSTROPHE = "['’\u02bc`\u00b4]"
NOT_A_LETTER = r"[[^\p{L}\p{M}]\u02bc\u0300-\u036f]"
"""The vowel signs of Indic scripts are letters here; an accent with no letter of its own is not."""
PUNCTUATION = rf"[\s\p{{Pd}}.{APOSTROPHE}]"

entry, word, reason = pl.col("entry"), pl.col("word"), pl.col("reason")


@dataclass(frozen=True)
class Conventions:
    """What a list's way of writing means."""

    letters: Letters = field(default_factory=Letters)
    capitals_mark_names: bool = True
    capitals_mark_acronyms: bool = True
    drop_abbreviations: bool = False
    drop_numerals: bool = False


def abbreviations() -> list[str]:
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def judge(entries: pl.DataFrame, conventions: Conventions, keep: Collection[Rule]) -> pl.DataFrame:
    """`entries` (entry, mark), with each one's word, and the reason to drop it or null."""
    folded = conventions.letters.fold_all(entries["entry"])
    table = entries.with_columns(folded=folded, odd=folded.str.contains(NOT_A_LETTER))
    reasons = (
        pl.when(broken).then(pl.lit(name))
        for rule, name, broken in _rules(conventions)
        if rule not in keep
    )
    marked = pl.when(pl.col("mark") != "abbreviation").then("mark")
    return (
        table.with_columns(word=pl.col("folded").str.replace_all(NOT_A_LETTER, ""))
        .with_columns(reason=pl.coalesce(marked, *reasons))
        .drop("folded", "odd", "mark")
    )


def _rules(conventions: Conventions) -> list[tuple[Rule | None, str, pl.Expr]]:
    """The name that switches each rule off, the reason that it gives, and its test."""
    length = word.str.len_chars()
    acronym = entry.str.contains(r"^\p{Lu}{2,}s?$")
    numeral = word.str.contains(ROMAN_NUMERAL) & ~word.is_in(WORDS_THAT_READ_AS_NUMERALS)
    stray = pl.col("folded").str.contains(f"[{NOT_A_LETTER}--{PUNCTUATION}]")
    stray |= entry.str.contains(r"^\.")
    possessive = entry.str.contains(f"(?i)({APOSTROPHE}s|s{APOSTROPHE})$")
    return [
        (None, "empty", entry == ""),
        ("phrases", "phrase", entry.str.contains(r"\s")),
        ("possessives", "possessive", possessive),
        ("hyphenated", "hyphenated", entry.str.contains(r"\p{Pd}")),
        ("abbreviations", "abbreviation", entry.str.contains(r"\p{L}\.")),
        ("abbreviations", "abbreviation", pl.col("mark") == "abbreviation"),
        ("apostrophes", "apostrophe", entry.str.contains(APOSTROPHE) & ~possessive),
        ("non_letters", "not letters", pl.col("odd") & stray),
        (None, "not letters", length == 0),
        ("single_letters", "one letter", (length == 1) | entry.str.contains(r"^\p{L}\p{M}*$")),
        (None, "too long", length > LONGEST_WORD),
        ("acronyms", "acronym", acronym & conventions.capitals_mark_acronyms),
        (
            "proper_nouns",
            "proper noun",
            entry.str.contains(r"\p{Lu}") & ~acronym & conventions.capitals_mark_names,
        ),
        (
            "abbreviations",
            "abbreviation",
            word.is_in(abbreviations()) & conventions.drop_abbreviations,
        ),
        ("roman_numerals", "Roman numeral", numeral & conventions.drop_numerals),
    ]


def drop(judged: pl.DataFrame, which: pl.Expr, why: str) -> pl.DataFrame:
    """Give a reason to more entries. An earlier reason stands."""
    return judged.with_columns(reason=pl.coalesce(reason, pl.when(which).then(pl.lit(why))))


def separate(judged: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sorted words (word, length, definition) and the other entries (entry, reason)."""
    repeat = ~pl.when(reason.is_null()).then(word).is_first_distinct()
    kept = judged.filter(reason.is_null()).select(word, "definition")
    definitions = kept.drop_nulls().unique("word", keep="first")
    judged = drop(judged, repeat, "duplicate")
    words = judged.filter(reason.is_null()).select(word, length=word.str.len_chars().cast(pl.Int32))
    return (
        words.join(definitions, on="word", how="left").sort("word"),
        judged.filter(reason.is_not_null()).select(entry, reason),
    )
