"""Choose each word's meaning among the sources, and trace inflections to their base."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import polars as pl

from lexigrid.lexicon.meanings.glossary import Glossary
from lexigrid.lexicon.meanings.grammar import FORM_NAMES, Form, possible_bases
from lexigrid.lexicon.meanings.notices import GLOSSARY, WORDNET
from lexigrid.lexicon.meanings.wordnet import WordNetTables

CHOSEN = pl.Schema(dict.fromkeys(["word", "base", "form", "gloss", "source"], pl.String()))
OF_A_VERB = re.compile(r"(?i)^to \w|\[v\b|^\(?v(erb|[ti])?[.)]")
OF_A_NOUN = re.compile(r"(?i)^(an?|the|one) |\[n\b|^\(?n(oun)?[.)]")

word, base, form = pl.col("word"), pl.col("base"), pl.col("form")


@dataclass(frozen=True)
class Texts:
    """The meanings that the dictionary, or one of the user's files, gives."""

    name: str
    table: pl.DataFrame
    """word and gloss, with each word once."""

    def of(self, words: pl.Series) -> pl.DataFrame:
        found = self.table.filter(word.is_in(words.implode()))
        return found.with_columns(base=word, form=pl.lit("base"), source=pl.lit(self.name))

    def of_bases(self, words: pl.Series, known: pl.DataFrame) -> pl.DataFrame:
        """For inflected words, our meaning of the base.

        `known` says how the glossary or WordNet reads some words, so `news` is not made a plural.
        """
        glosses = dict(self.table.iter_rows())
        beginnings = pl.Series([text[:2] for text in glosses], dtype=pl.String).unique()
        near = words.filter(words.str.head(2).is_in(beginnings.implode())).to_frame("word")
        traced = known.filter(form != "base", base.is_in(self.table["word"].implode()))
        candidates = [(text, [(root, kind)]) for text, root, kind, *_ in traced.iter_rows()]
        unknown = near.join(known, on="word", how="anti")["word"]
        candidates += [(text, possible_bases(text)) for text in unknown]
        rows = [
            (text, root, fitting, glosses[root], self.name)
            for text, readings in candidates
            for root, kind in readings
            if root in glosses and (fitting := _fitting(kind, glosses[root]))
        ]
        return pl.DataFrame(rows, CHOSEN, orient="row")


Sources = Sequence[Texts | Glossary | WordNetTables]


def choose(
    words: pl.Series, sources: Sources, *, english: bool, names: Collection[str] = ()
) -> pl.DataFrame:
    """word, base, form, gloss and source, for those of the words that have a meaning.

    The first source that has the word itself wins. A meaning of the word's base stands after those,
    but before the glossary and WordNet if its source does. Only the words in `names` may be read
    as a name, an acronym or a phrase.
    """
    place = next((i for i, s in enumerate(sources) if not isinstance(s, Texts)), len(sources))
    earlier, later = (
        [source for source in group if isinstance(source, Texts) and len(source.table)]
        for group in (sources[:place], sources[place:])
    )
    known = _built_in(words, sources, later, names)
    found = [pl.DataFrame(schema=CHOSEN)]
    for texts, after in (earlier, [known]), (later, []):
        found += [source.of(words) for source in texts]
        for source in texts if english else []:
            left = _without(words, found)
            found.append(source.of_bases(left, known.filter(word.is_in(left.implode()))))
        found += after
    chosen = pl.concat(table.select(CHOSEN.names()) for table in found)
    return chosen.filter(word.is_first_distinct()).sort("word")


def _built_in(
    words: pl.Series, sources: Sources, later: Sequence[Texts], names: Collection[str]
) -> pl.DataFrame:
    """From the glossary, else from WordNet. The glossary gives way even to a `later` file."""
    found = [pl.DataFrame(schema=CHOSEN)]
    for source in sources:
        if isinstance(source, Glossary):
            readings = source.best_readings(_without(words, [texts.table for texts in later]))
            found.append(readings.with_columns(source=pl.lit(GLOSSARY)))
        elif isinstance(source, WordNetTables) and len(left := _without(words, found)):
            found.append(source.best_readings(left, names).with_columns(source=pl.lit(WORDNET)))
    return pl.concat(found)


def _without(words: pl.Series, tables: Sequence[pl.DataFrame]) -> pl.Series:
    for table in tables:
        words = words.filter(~words.is_in(table["word"].implode()))
    return words


def worded(chosen: pl.DataFrame) -> pl.DataFrame:
    """word, meaning and source. A meaning reads like `plural of tern, a small slender gull`."""
    traced = pl.format("{} of {}, {}", form.replace(FORM_NAMES), base, "gloss")
    meaning = pl.when(form == "base").then("gloss").otherwise(traced)
    return chosen.select(word, meaning.alias("meaning"), "source")


def _fitting(kind: Form, gloss: str) -> Form | None:
    """The form, or the one that is spelled alike, if a word with such a meaning can have it."""
    if kind in ("plural", "present"):
        return "present" if OF_A_VERB.search(gloss) else "plural"
    return None if OF_A_NOUN.search(gloss) and not OF_A_VERB.search(gloss) else kind
