"""The words that pages and puzzles hide.

There are two levels. `slurs` holds slurs and obscenities. `family` adds sexual, scatological and
drug words, and unpleasant ones: disease, death, violence, abuse and dialect spellings. Only whole
words match, so `Scunthorpe` and `shiitake` are safe.

An unpleasant word is hidden as a word, but does not hide a definition that mentions it. Otherwise
`heir` would lose its meaning for the sake of "dies".
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import polars as pl

from lexigrid.lexicon.formats.entries import listed_words
from lexigrid.lexicon.formats.hunspell import read_hunspell
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.lexicon.sources import en_us_file

DATA_FILES = ("data/offensive.txt", "data/family.txt", "data/unpleasant.txt")
SLURS, FAMILY = DATA_FILES[:2]

Level = Literal["slurs", "family"]


def offensive_filter(
    settings: OffensiveSettings, letters: Letters, usual_level: Level = "slurs"
) -> pl.Series:
    """Every word to hide, sorted: at the level of the settings, or else at `usual_level`."""
    level = settings.level or usual_level
    return _filter(settings, letters, DATA_FILES if level == "family" else [SLURS])


def text_filter(settings: OffensiveSettings, letters: Letters) -> pl.Series:
    """The words that hide a definition which holds them: all but the unpleasant ones."""
    return _filter(settings, letters, [SLURS, FAMILY] if settings.level == "family" else [SLURS])


def family_filter(settings: OffensiveSettings, letters: Letters) -> pl.Series:
    """The words of the `family` level, whatever the settings' `hide` and `level` say."""
    return offensive_filter(settings.model_copy(update={"hide": True, "level": "family"}), letters)


def offensive_words(words: pl.Series, hidden: pl.Series) -> pl.DataFrame:
    """word: those that the filter catches."""
    return words.filter(words.is_in(hidden.implode())).to_frame("word")


def offensive_texts(texts: pl.Series, hidden: pl.Series, letters: Letters) -> pl.DataFrame:
    """text: the entries or definitions that hold a word that the filter catches."""
    texts = texts.drop_nulls().unique().sort()
    folded = letters.fold_all(texts)
    parts = folded.str.extract_all(r"\p{L}+").list.eval(pl.element().is_in(hidden.implode()))
    joined = folded.str.replace_all(r"[\s\p{Pd}]", "").is_in(hidden.implode())
    return texts.filter(parts.list.any() | joined).to_frame("text")


def inflections(word: str) -> Iterator[str]:
    """By the rules of English spelling, so that `rap` gives `rapped` and never `raped`."""
    yield from (word, _plural(word))
    if re.search("[^aeiou]y$", word):
        yield from (word[:-1] + "ied", word + "ing")
        return
    if re.fullmatch("[^aeiou]*[aeiouy][^aeiouwxy]", word) or word.endswith("shit"):
        word += word[-1]
    yield from (word.removesuffix("e") + ending for ending in ("ed", "ing"))


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def _filter(settings: OffensiveSettings, letters: Letters, lists: Sequence[str]) -> pl.Series:
    """Our lists apply only to English, since `slut` is Swedish for end."""
    if not settings.hide:
        return pl.Series("word", [], pl.String)
    added = listed_words(settings.add, settings.add_files, letters.language)
    words = set(letters.fold_all(added)) - {""}
    allowed = set(map(letters.fold, settings.allow))
    if letters.language == ENGLISH:
        words = {form for word in words for form in inflections(word)}
        words = words.union(_never_suggested(), *map(_listed, lists))
        allowed = {form for word in allowed for form in inflections(word)}
    return pl.Series("word", sorted(words - allowed), pl.String)


@cache
def _never_suggested() -> frozenset[str]:
    """What Hunspell's list marks as never to be suggested."""
    dic = en_us_file()
    flagged = b"\n".join(line for line in dic.read_bytes().splitlines() if b"!" in line)
    forms = read_hunspell(flagged, dic.with_suffix(".aff").read_bytes(), Reading(dic))
    words = set(forms.filter("unsuggested")["entry"])
    return frozenset(words | {_plural(word) for word in words if not word.endswith("s")})


@cache
def _listed(file: str) -> frozenset[str]:
    lines = (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines()
    words: set[str] = set()
    for word in (word for line in lines if not line.startswith("#") for word in line.split()):
        if word.endswith("+"):
            words.update(inflections(word[:-1]))
        else:
            words.update([word[:-1]] if word.endswith(".") else [word, _plural(word)])
    return frozenset(words)
