"""Decide which entries are playable words, and give every other entry a reason."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import Rule

DATA_FILES = ("data/abbreviations.txt", "data/capitalised.txt")
LONGEST_WORD = 64
ROMAN_NUMERAL = "^m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$"
WORDS_THAT_READ_AS_NUMERALS = ("di", "div", "li", "mi", "mix", "mm", "xi")
CAPITALISED_BY_SPREADSHEETS = ("TRUE", "FALSE", "True", "False")
ACRONYM = r"^\p{Lu}{2,}s?$"
VOWEL = "[aeiouy]"
CONTRACTED = "he|here|how|it|let|she|that|there|what|when|where|who|why"
"""After these, 's stands for is, has or us."""
APOSTROPHE = "['’\u02bc`\u00b4]"
NOT_A_LETTER = r"[[^\p{L}\p{M}]\u02bc\u0300-\u036f]"
"""The vowel signs of Indic scripts are letters here; an accent with no letter of its own is not."""
PUNCTUATION = rf"[\s\p{{Pd}}.{APOSTROPHE}]"

entry, word, reason = pl.col("entry"), pl.col("word"), pl.col("reason")
DUPLICATE = "duplicate"
PLAINEST_FIRST = (
    pl.col("spelling").str.contains(r"\p{Lu}"),
    pl.col("spelling").str.len_bytes(),
    pl.col("spelling"),
)
"""An order of spellings that does not depend on the file's: cote, coté, côte, Cote."""

Rules = list[tuple[Rule | None, str, pl.Expr]]
"""The name that switches each rule off, the reason that it gives, and its test."""


@dataclass(frozen=True)
class Conventions:
    """What a list's way of writing means."""

    letters: Letters = field(default_factory=Letters)
    capitals_mark_names: bool = True
    capitals_mark_acronyms: bool = True
    drop_abbreviations: bool = False
    drop_numerals: bool = False
    phrases_are_fill: bool = False
    """As in a crossword, where `ice cream` and `T-shirt` are entered without their punctuation."""


def abbreviations(file: str = DATA_FILES[0]) -> list[str]:
    lines = (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def judge(entries: pl.DataFrame, conventions: Conventions, keep: Collection[Rule]) -> pl.DataFrame:
    """`entries` (entry, mark), with each one's word, and the reason to drop it or null."""
    words = conventions.letters.fold_all(entries["entry"]).alias("word")
    rules = _fill_rules() if conventions.phrases_are_fill else _punctuation_rules()
    # Few entries hold anything but letters, so only those meet the rules about punctuation.
    places = words.str.contains(NOT_A_LETTER).arg_true()
    odd = entries.select(entry, words)[places].select(
        word.str.replace_all(NOT_A_LETTER, ""), reason=_first_broken(rules, keep)
    )
    reasons = pl.repeat(None, len(words), dtype=pl.String, eager=True).alias("reason")
    marked = pl.when(pl.col("mark") != "abbreviation").then("mark")
    return (
        entries.with_columns(
            words.scatter(places, odd["word"]), reasons.scatter(places, odd["reason"])
        )
        .with_columns(reason=pl.coalesce(marked, reason, _first_broken(_rules(conventions), keep)))
        .drop("mark")
    )


def _first_broken(rules: Rules, keep: Collection[Rule]) -> pl.Expr:
    reasons = [pl.when(test).then(pl.lit(name)) for rule, name, test in rules if rule not in keep]
    return pl.coalesce(*reasons, pl.lit(None, pl.String))


def _punctuation_rules() -> Rules:
    possessive = entry.str.contains(f"(?i)({APOSTROPHE}s|s{APOSTROPHE})$")
    stray = word.str.contains(rf"[{NOT_A_LETTER}--{PUNCTUATION}]|^\.")
    return [
        ("phrases", "phrase", entry.str.contains(r"\s")),
        ("possessives", "possessive", possessive),
        ("hyphenated", "hyphenated", entry.str.contains(r"\p{Pd}")),
        ("abbreviations", "abbreviation", entry.str.contains(r"\p{L}\.")),
        ("apostrophes", "apostrophe", entry.str.contains(APOSTROPHE) & ~possessive),
        ("non_letters", "not letters", stray),
    ]


def _fill_rules() -> Rules:
    stray = word.str.contains(rf"[{NOT_A_LETTER}--[{PUNCTUATION},!?:\"“”]]")
    return [("non_letters", "not letters", stray)]


def _rules(conventions: Conventions) -> Rules:
    length = word.str.len_chars()
    capitals = entry.str.contains(r"\p{Lu}") & ~entry.is_in(CAPITALISED_BY_SPREADSHEETS)
    acronym = entry.str.contains(ACRONYM)
    single = (length == 1) | ((length == 2) & (entry.str.len_chars() == 1))
    rules: Rules = [
        (None, "empty", entry == ""),
        (None, "not letters", length == 0),
        ("abbreviations", "abbreviation", pl.col("mark") == "abbreviation"),
        ("single_letters", "one letter", single),
        (None, "too long", length > LONGEST_WORD),
    ]
    if conventions.capitals_mark_acronyms:
        rules.append(("acronyms", "acronym", capitals & acronym))
    if conventions.capitals_mark_names:
        rules.append(("proper_nouns", "proper noun", capitals & ~acronym))
    if conventions.drop_abbreviations:
        rules.append(("abbreviations", "abbreviation", word.is_in(abbreviations())))
    if conventions.drop_numerals:
        numeral = word.str.contains(ROMAN_NUMERAL) & ~word.is_in(WORDS_THAT_READ_AS_NUMERALS)
        rules.append(("roman_numerals", "Roman numeral", numeral))
    return rules


def with_exact_reasons(judged: pl.DataFrame, language: str) -> pl.DataFrame:
    """A rule goes by how an entry looks, so `Dr` falls to the one for names. Say what it is."""
    english = pl.lit(language == ENGLISH)
    name, possessive = reason == "proper noun", reason == "possessive"
    unsayable = entry.str.contains("^[A-Za-z]+$") & ~word.str.contains(VOWEL) & (entry != "Ng")
    shortened = english & (unsayable | entry.is_in(abbreviations(DATA_FILES[1])))
    numeral = entry.str.contains("^[IVX]+$") & word.str.contains(ROMAN_NUMERAL)
    contracted = entry.str.contains(f"(?i)^({CONTRACTED}){APOSTROPHE}s$") & (entry != "WHO's")
    exact = {
        "abbreviation": name & shortened,
        "acronym": name & english & entry.str.contains(r"^\p{Lu}{2,}(es|ed|ing)$"),
        "Roman numeral": (reason == "acronym") & numeral,
        "apostrophe": possessive & ~english,
        "contraction": possessive & contracted,
    }
    places = judged["reason"].is_not_null().arg_true()
    reasons = [pl.when(test).then(pl.lit(why)) for why, test in exact.items()]
    found = judged[places].select(pl.coalesce(*reasons, reason)).to_series()
    return judged.with_columns(judged["reason"].scatter(places, found))


def drop(judged: pl.DataFrame, which: pl.Expr, why: str) -> pl.DataFrame:
    """Give a reason to more entries. An earlier reason stands."""
    return judged.with_columns(reason=pl.coalesce(reason, pl.when(which).then(pl.lit(why))))


def separate(judged: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sorted words (word, length, definition, ...) and the other entries (entry, reason).

    Of the entries that make one word, the first is kept. The word gets the first definition among
    them, the highest score and the plainest spelling, where `judged` has those columns.
    """
    judged = judged.with_row_index()
    merges = {
        "definition": pl.col("definition").drop_nulls().first(),
        "score": pl.max("score"),
        "spelling": pl.col("spelling").sort_by(*PLAINEST_FIRST).first(),
    }
    merges = {name: merge for name, merge in merges.items() if name in judged}
    kept = judged.filter(reason.is_null()).select("index", word, *merges)
    kept = kept.sort("word", maintain_order=True).with_columns(repeat=word.eq_missing(word.shift()))
    words = kept.filter(~pl.col("repeat")).select(
        word, word.str.len_chars().cast(pl.Int32).alias("length"), *merges
    )
    merged = kept.filter(pl.col("repeat") | pl.col("repeat").shift(-1)).group_by(word).agg(**merges)
    places = words["word"].search_sorted(merged["word"])
    words = words.with_columns(words[name].scatter(places, merged[name]) for name in merges)
    judged = drop(
        judged, pl.col("index").is_in(kept.filter("repeat")["index"].implode()), DUPLICATE
    )
    return words, judged.filter(reason.is_not_null()).select(entry, reason)
