"""Find the cheap English words: those that are another word plus a stock affix.

A word's spelling suggests a base: `stopped` suggests stop, and `early` suggests ear. The other
words of the language then say whether that base can take the affix. Only an adjective takes -ly,
and as there is no earness or earest, ear is not one. A word that is itself inflected is no
inflection: `seeding` shows that `seed` is not see + -ed.

The affix flags of a Hunspell list cannot tell this. They only make the file short, so en_US writes
`unit` as it/U, `only` as on/Y and `early` as ear/Y, and lists `stopped` apart from stop.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import polars as pl

from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.sources import en_us_file
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import file_hash
from lexigrid.storage.tables import cached_tables

DATA_FILES = ("data/not_cheap.txt",)
STOCK_AFFIX = "(s|ed|ing|ly)$|^(re|un)"
LONG_BASE = {"-ing": 6, "-ly": 4, "re-": 6, "un-": 4}
"""A base of this many letters is seldom found with the affix by chance, so it needs no evidence."""
FULL_LIST = 70_000
"""A shorter list may lack the forms that are the evidence, so en_US's words are added to it."""
VOWEL = re.compile("[aeiouy]")
SHORT_SYLLABLE = re.compile("(qu|[^aeiou])*[aeiouy][^aeiouwxy]")
"""As in hop, which doubles its last letter before a vowel: `hoping` cannot come from it."""
WANTS_AN_E = re.compile("(c|u|v|[^s]s|[^z]z|[^gn]g|[ae]ng|th|[^aeiou][aiou][dt])$")
"""Endings, as of `pleas` and `unit`, for which a base with a silent e is the likelier one."""
ADJECTIVE_ENDING = re.compile("..(al|ous|ful|ive|ed|ing|less|ic|[ae]nt|ary|ish|[aiou]ble)$")


def find_affixes(words: pl.Series) -> pl.DataFrame:
    """affix and base for each of the words, or nulls. A base is always one of the words."""
    listed = set(words.to_list())
    english = _English(listed)
    places = (words.str.contains(STOCK_AFFIX) & ~words.is_in(_exceptions())).arg_true()
    affixes: list[str | None] = [None] * len(words)
    bases = affixes.copy()
    for place, word in zip(places.to_list(), words.gather(places).to_list(), strict=True):
        for affix, base in _readings(word):
            if base in listed and english.allows(word, affix, base):
                affixes[place], bases[place] = affix, base
                break
    return pl.DataFrame(
        [pl.Series("affix", affixes, pl.String), pl.Series("base", bases, pl.String)]
    )


@cache
def _reference_words() -> frozenset[str]:
    return frozenset(english_words().to_list())


def english_words() -> pl.Series:
    """The lower-case words of en_US."""

    def make() -> list[pl.DataFrame]:
        entries = read_entries(Reading(en_us_file())).table.select("entry")
        return [entries.filter(pl.col("entry").str.contains("^[a-z]+$"))]

    key = [file_hash(en_us_file()), code_hash(Path(__file__))]
    return cached_tables("lexicons", key, ["english"], make)[0]["entry"]


def _exceptions() -> list[str]:
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def _readings(word: str) -> Iterator[tuple[str, str]]:
    """Each affix and base that the rules of spelling could make a word from, likeliest first."""
    if word.endswith("s"):
        yield from (("-s", base) for base in _singulars(word))
    elif word.endswith("ed"):
        yield from (("-ed", base) for base in _verbs(word[:-2], "ed"))
    elif word.endswith("ing"):
        yield from (("-ing", base) for base in _verbs(word[:-3], "ing"))
    elif word.endswith("ly"):
        yield from (("-ly", base) for base in _adjectives(word[:-2]))
        if word.endswith("ically"):
            yield "-ally", word[:-4]
    for prefix in ("under", "un", "re"):
        if word.startswith(prefix):
            yield f"{prefix}-", word[len(prefix) :]


def _singulars(word: str) -> Iterator[str]:
    if word.endswith("ies") and len(word) > 4:
        yield word[:-3] + "y"
    if word.endswith("sses"):
        yield word[:-2]
    if not word.endswith("ss"):
        yield word[:-1]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield word[:-2]
    if word.endswith(("zzes", "sses")):
        yield word[:-3]
    if word.endswith("ves"):
        yield from (word[:-3] + "f", word[:-3] + "fe")


def _verbs(stem: str, ending: str) -> Iterator[str]:
    """`stem` is what is left without the ending: bak, stopp, cri."""
    if not VOWEL.search(stem):
        return
    if ending == "ed" and stem.endswith("i"):
        yield stem[:-1] + "y"
    if ending == "ing" and stem.endswith("y") and len(stem) == 2:
        yield stem[:-1] + "ie"
    if SHORT_SYLLABLE.fullmatch(stem) or (ending == "ed" and stem.endswith("e")):
        yield stem + "e"
    else:
        yield from (stem + "e", stem) if WANTS_AN_E.search(stem) else (stem, stem + "e")
    if stem.endswith((stem[-1] * 2, "ick")):
        yield stem[:-1]


def _adjectives(stem: str) -> Iterator[str]:
    """`stem` is what is left without -ly: mad, happi, simp, ful, tru."""
    yield from (stem + "le", stem) if stem.endswith(("b", "p")) else (stem,)
    if stem.endswith("i"):
        yield stem[:-1] + "y"
    elif stem.endswith("l"):
        yield from (stem + "l", stem + "e")
    else:
        yield stem + ("e" if stem.endswith("u") else "le")


class _English:
    """What a set of words shows about each one's part of speech."""

    def __init__(self, listed: set[str]) -> None:
        self._listed = listed

    @cached_property
    def words(self) -> set[str]:
        return self._listed | _reference_words() if len(self._listed) < FULL_LIST else self._listed

    def allows(self, word: str, affix: str, base: str) -> bool:
        """Whether `word` can be taken for `base` with `affix`."""
        if len(base) < 2:
            return False
        respelled = affix == "-ly" and word != base + "ly"
        if affix in LONG_BASE and len(base) >= LONG_BASE[affix] + 2 * respelled:
            return True
        match affix:
            case "-s":
                return not (word[-2] in "aiou" and self.takes(word, "es"))
            case "-ed":
                return not self.takes(word, "ing")
            case "-ing":
                return base + "s" in self.words or self.takes(base, "es") or self.takes(base, "ed")
            case "-ly":
                return self.is_adjective(base)
            case "re-":
                return self.takes(base, "ing") and self.takes(word, "ing")
            case "un-":
                return self.takes(base, "ing") or self.is_adjective(base)
        return True

    def is_adjective(self, word: str) -> bool:
        quality = re.sub("(?<=[^aeiou])y$", "i", word) + "ness"
        compares = self.takes(word, "er") and self.takes(word, "est")
        return compares or quality in self.words or bool(ADJECTIVE_ENDING.search(word))

    def takes(self, word: str, ending: str) -> bool:
        """Whether a word is found with an ending that starts with a vowel.

        A form counts only if no longer word explains it: `adding` is from add, not from ad.
        """
        if word.endswith("e"):
            return word[:-1] + ending in self.words or word + ending in self.words
        if word.endswith("y") and word[:-1] + "i" + ending in self.words:
            return True
        doubled = word + word[-1]
        if doubled + ending in self.words and doubled not in self.words:
            return True
        silent_e = word + "e" in self.words and bool(
            WANTS_AN_E.search(word) or SHORT_SYLLABLE.fullmatch(word)
        )
        return word + ending in self.words and not silent_e
