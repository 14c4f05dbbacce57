"""Find the meanings of words, and the words that are not to be shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.lexicon.meanings.glossary import Glossary
from lexigrid.lexicon.meanings.notices import DICTIONARY, WORDNET
from lexigrid.lexicon.meanings.selection import Sources, Texts, choose, worded
from lexigrid.lexicon.meanings.wordnet import WordNetTables
from lexigrid.lexicon.meanings.wordnet_download import installed_wordnet, obtain_wordnet
from lexigrid.lexicon.offensive import (
    offensive_filter,
    offensive_texts,
    offensive_words,
    text_filter,
)
from lexigrid.lexicon.settings import OffensiveSettings

if TYPE_CHECKING:
    from lexigrid.lexicon.tasks import WordList

GLOSSARY_ALONE = "lexigrid"
"""In the setting `meanings`, our glossary without WordNet. `wordnet` stands for the two."""
NAME_OR_PHRASE = r"^\p{Lu}.*\p{Ll}|\w[\s\p{Pd}.]+\w"
Tell = Callable[[str], None]


def define(words: Iterable[str], word_list: "WordList") -> pl.DataFrame:
    """word, meaning and source for each typed word, in order. Both are null if there is none.

    A word need not be in the dictionary. It is read as a name or a phrase only if it is typed as
    one, and never in lower case as well, or if the dictionary spells it as one.
    """
    typed = pl.Series([word.strip() for word in words], dtype=pl.String)
    asked = pl.Series("word", [word_list.fold(word) for word in typed], pl.String)
    keys = asked.str.replace_all(r"[\s\p{Pd}.'’]", "").alias("key")
    setting = list(word_list.settings.meanings)
    if setting[-1:] == [WORDNET] and len(Glossary().best_readings(keys)) == keys.n_unique():
        setting[-1] = GLOSSARY_ALONE  # WordNet would add nothing, so it is not downloaded.
    as_name = typed.str.contains(NAME_OR_PHRASE)
    chosen = choose(
        keys,
        sources_of(word_list.words, word_list.letters, setting, word_list.note),
        english=word_list.letters.language == ENGLISH,
        names={*keys.filter(as_name)} - {*keys.filter(~as_name)} | _names_in(word_list.words),
    )
    found = worded(chosen).rename({"word": "key"})
    return pl.DataFrame([asked, keys]).join(found, "key", "left", maintain_order="left").drop("key")


def find_meanings(words: pl.DataFrame, letters: Letters, names: Sequence[str]) -> pl.DataFrame:
    """word, meaning and source, for those of a dictionary's words that have a meaning.

    `names` is the config's `meanings`. Nothing is downloaded or said: see `prepare_meanings`.
    """
    sources = sources_of(words, letters, names)
    english = letters.language == ENGLISH
    return worded(choose(words["word"], sources, english=english, names=_names_in(words)))


def _names_in(words: pl.DataFrame) -> set[str]:
    """The words of a dictionary that keeps names or phrases, and spells them so."""
    return set(words.filter(pl.col("spelling").str.contains(NAME_OR_PHRASE))["word"])


def prepare_meanings(word_list: "WordList") -> Sources:
    """Read the user's files, and fetch WordNet or note how to get it."""
    names = word_list.settings.meanings
    return sources_of(word_list.words, word_list.letters, names, word_list.note)


def sources_of(
    words: pl.DataFrame, letters: Letters, names: Sequence[str], tell: Tell | None = None
) -> Sources:
    """The sources of a dictionary's meanings, in order. With nobody to tell, nothing is fetched."""
    own = words.select("word", gloss="definition").filter(pl.col("gloss") != "")
    sources: list[Texts | Glossary | WordNetTables] = [Texts(DICTIONARY, own)]
    for name in dict.fromkeys(names):
        if name not in (GLOSSARY_ALONE, WORDNET):
            texts = read_glossary(name, letters, tell=tell).select("word", gloss="text")
            sources.append(Texts(Path(name).name, texts.drop_nulls().unique("word", keep="first")))
        elif letters.language == ENGLISH:
            sources.append(Glossary())
            if name == WORDNET and (found := obtain_wordnet(tell) if tell else installed_wordnet()):
                sources.append(WordNetTables(found))
    return sources


def meaning_files(names: Sequence[str]) -> list[str]:
    return [name for name in names if name not in (GLOSSARY_ALONE, WORDNET)]


def wordnet_hash(names: Sequence[str]) -> str | None:
    """The content of the WordNet that would be read, so that a run notices when one arrives."""
    wordnet = installed_wordnet() if WORDNET in names else None
    return wordnet.sha256 if wordnet else None


@dataclass(frozen=True)
class HiddenTables:
    """What a dictionary holds that is not to be shown."""

    words: pl.DataFrame
    """word: those that reports hide."""
    family: pl.DataFrame
    """word: those that puzzles and the gallery hide."""
    texts: pl.DataFrame
    """text: the dropped entries and the definitions that reports hide."""


def mark_offensive(
    words: pl.DataFrame, rejected: pl.DataFrame, letters: Letters, settings: OffensiveSettings
) -> HiddenTables:
    texts = pl.concat([rejected["entry"], words["definition"]])
    return HiddenTables(
        offensive_words(words["word"], offensive_filter(settings, letters)),
        offensive_words(words["word"], offensive_filter(settings, letters, "family")),
        offensive_texts(texts, text_filter(settings, letters), letters),
    )
