"""Decide which entries are playable words, and give every other entry a reason."""

from pathlib import Path

import polars as pl

DATA_FILES = ("data/abbreviations.txt",)
LONGEST_WORD = 64
ROMAN_NUMERAL = "^m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$"
WORDS_THAT_READ_AS_NUMERALS = ("di", "div", "li", "mi", "mix", "mm", "xi")


def abbreviations() -> list[str]:
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def clean(entries: pl.Series, *, drop_abbreviations: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sorted words (word, length) and the other entries (entry, reason)."""
    entry, word = pl.col("entry"), pl.col("word")
    capitals_mark_names = bool(entries.str.contains(r"^\p{Ll}").any())
    rules = [
        ("phrase", entry.str.contains(r"\s")),
        ("possessive", entry.str.contains(r"(?i)(['’]s|s['’])$")),
        ("hyphenated", entry.str.contains(r"\p{Pd}")),
        ("abbreviation", entry.str.contains(r"\p{L}\.")),
        ("apostrophe", entry.str.contains("['’]")),
        ("not letters", ~word.str.contains(r"^\p{L}+$")),
        ("one letter", word.str.len_chars() == 1),
        ("too long", word.str.len_chars() > LONGEST_WORD),
        ("acronym", entry.str.contains(r"^\p{Lu}{2,}s?$") & capitals_mark_names),
        ("proper noun", entry.str.contains(r"\p{Lu}") & capitals_mark_names),
        ("abbreviation", word.is_in(abbreviations()) & drop_abbreviations),
        (
            "Roman numeral",
            word.str.contains(ROMAN_NUMERAL) & ~word.is_in(WORDS_THAT_READ_AS_NUMERALS),
        ),
    ]
    reason = pl.coalesce(pl.when(broken).then(pl.lit(name)) for name, broken in rules)
    kept = pl.col("reason").is_null()
    repeat = kept & ~pl.when(kept).then(word).is_first_distinct()
    judged = (
        entries.to_frame("entry")
        .with_columns(word=entry.str.normalize("NFC").str.to_lowercase())
        .with_columns(reason=reason)
        .with_columns(reason=pl.when(repeat).then(pl.lit("duplicate")).otherwise("reason"))
    )
    words = judged.filter(kept).select(word, length=word.str.len_chars().cast(pl.Int32))
    return words.sort("word"), judged.filter(~kept).select("entry", "reason")
