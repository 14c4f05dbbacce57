"""Our own model-written glossary, and the forms that can safely be derived from it.

A word gets only the endings of its part of speech, so `hoe` gives `hoes`, `hoed` and `hoeing`.
Words such as `hoer` and `retie` are listed one by one, since no rule could tell them from `corner`
and `relay`. Only their wording is derived.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexigrid.lexicon.meanings.grammar import FORM_NAMES, FORMS_OF, inflect

DATA_FILES = ("data/glossary.tsv",)


class Sense(NamedTuple):
    word: str
    part: str
    """noun, verb, adj or other."""
    gloss: str


class Glossary:
    """The glossary, as one of a dictionary's sources of meanings."""

    def best_readings(self, words: pl.Series) -> pl.DataFrame:
        """word, base, form and gloss, for each of the words that it has or can derive."""
        return _readings().filter(pl.col("word").is_in(words.implode()))


def senses_of(word: str) -> list[Sense]:
    """The word's own senses, the main one first. An inflection has none."""
    return [
        _sense(word, kind, text) for kind, text in _lines().get(word, []) if kind not in FORM_NAMES
    ]


def _sense(word: str, kind: str, text: str) -> Sense:
    if kind == "spelling":
        _, part, gloss = senses_of(text)[0]
        also = f"also spelled {text})"
        return Sense(
            word, part, f"{gloss[:-1]}; {also}" if gloss[-1] == ")" else f"{gloss} ({also}"
        )
    if kind == "agent":
        verb = _gloss_as(text, "verb")
        explained = f" ({text}: {verb.replace(' (', ', ').removesuffix(')')})" if verb else ""
        return Sense(word, "noun", f"one that {inflect(text, 'present')}{explained}")
    if kind == "again":
        return Sense(word, "verb", f"to {text} again")
    return Sense(word, kind, text)


def _gloss_as(word: str, part: str) -> str | None:
    return next((sense.gloss for sense in senses_of(word) if sense.part == part), None)


@cache
def _readings() -> pl.DataFrame:
    rows = [*_listed(), *_regular_forms()]
    table = pl.DataFrame(rows, ["word", "base", "form", "gloss"], orient="row")
    return table.filter(pl.col("word").is_first_distinct())


def _listed() -> Iterator[tuple[str, str, str, str | None]]:
    for word, ((kind, text), *_) in _lines().items():
        if kind in FORM_NAMES:
            yield word, text, kind, _gloss_as(text, "noun" if kind == "plural" else "verb")
        else:
            yield word, word, "base", _sense(word, kind, text).gloss


def _regular_forms() -> Iterator[tuple[str, str, str, str]]:
    """Longer bases first, so that `vases` is from `vase` and not from `vas`."""
    for base in sorted(_lines(), key=len, reverse=True):
        for sense in senses_of(base):
            for form in FORMS_OF.get(sense.part, ()):
                yield inflect(base, form), base, form, sense.gloss


@cache
def _lines() -> dict[str, list[tuple[str, str]]]:
    """The kind and text of each of a word's lines."""
    found: dict[str, list[tuple[str, str]]] = {}
    for line in (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            word, kind, text = line.split("\t")
            found.setdefault(word, []).append((kind, text))
    return found
