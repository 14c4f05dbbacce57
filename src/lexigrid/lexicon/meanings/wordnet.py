"""WordNet as two cached tables: the senses of each base, and the ways to read each word.

A *reading* takes a word as one form of one base: `saw` is the noun saw, the verb saw, or the past
tense of see. Readings are ranked by the standing of their best sense, then by how often WordNet's
tagged texts use the base, times the share of those uses that such a form usually has.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.grammar import FORMS_OF, Form, inflect
from lexigrid.lexicon.meanings.senses import Standing, read_exceptions, read_senses
from lexigrid.lexicon.meanings.wordnet_download import WordNet
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.tables import cached_tables

FORM_SHARES: dict[Form, float] = {
    "base": 1.0,
    "plural": 0.4,
    "past": 0.3,
    "participle": 0.2,
    "present": 0.15,
    "ing": 0.1,
    "more": 0.02,
    "most": 0.02,
}
PART_WEIGHTS = {"noun": 1.5, "adj": 1.2, "verb": 1.0, "adv": 0.9}
"""Where uses are close, a noun is what people expect."""
LONGEST_COMPARED = 8
"""A longer adjective takes `more`, not -er."""

word, base, part, form, standing = map(pl.col, ("word", "base", "part", "form", "standing"))


@dataclass(frozen=True)
class WordNetTables:
    wordnet: WordNet

    @property
    def senses(self) -> pl.DataFrame:
        """The columns of `read_senses`, with the best sense of each base and part first."""
        return self._tables[0]

    @property
    def readings(self) -> pl.DataFrame:
        """word, base, part, form, standing, weight and sense (a row of `senses`), best first."""
        return self._tables[1]

    def best_readings(self, words: pl.Series, names: Collection[str] = ()) -> pl.DataFrame:
        """word, base, form and gloss, for each of the words that WordNet knows.

        Only those in `names` may be read as a name, an acronym or a phrase.
        """
        fit = (standing < Standing.PHRASE.value) | word.is_in(list(names))
        found = self.readings.filter(word.is_in(words.implode()), fit)
        found = found.filter(word.is_first_distinct())
        senses = self.senses.select("written", "gloss")[found["sense"]]
        gloss = pl.col("gloss")
        infinitive = gloss.str.replace(r"^(\(.*?\) |[a-z]+: )?(to )?", "${1}to ")
        gloss = pl.when(part == "verb").then(infinitive).otherwise(gloss)
        as_written = pl.format("(as {}) {}", "written", gloss)
        gloss = pl.when(standing >= Standing.PHRASE.value).then(as_written).otherwise(gloss)
        return found.hstack(senses).select(word, base, form, gloss=gloss)

    @cached_property
    def _tables(self) -> list[pl.DataFrame]:
        key = [self.wordnet.sha256, code_hash(Path(__file__))]
        return cached_tables("wordnet", key, ["senses", "readings"], self._read)

    def _read(self) -> list[pl.DataFrame]:
        try:
            senses = read_senses(self.wordnet)
            if not senses.is_empty():
                return [senses, _readings(senses, read_exceptions(self.wordnet))]
        except pl.exceptions.PolarsError:
            pass
        raise InputError(f"{self.wordnet.path} is not a whole WordNet. Install it again.")


def _readings(senses: pl.DataFrame, exceptions: pl.DataFrame) -> pl.DataFrame:
    as_good = standing == standing.first()
    bases = (
        senses.with_row_index("sense")
        .with_columns(uses=pl.when(as_good.over(base, part)).then(pl.col("uses") + 0.1))
        .group_by(base, part)
        .agg(standing.first(), pl.first("sense"), pl.sum("uses"))
    )
    inflected = bases.filter(standing < Standing.PHRASE.value, base.str.len_bytes() > 1)
    forms = pl.concat(
        [
            bases.select(base.alias("word"), base, part, form=pl.lit("base")),
            *_regular_forms(inflected),
            _classified(exceptions).join(inflected, on=["base", "part"], how="semi"),
        ]
    )
    share = form.replace_strict(FORM_SHARES, return_dtype=pl.Float64)
    weight = (pl.col("uses").round(1) + 1) * share * part.replace_strict(PART_WEIGHTS)
    return (
        forms.unique(["word", "base", "part"], keep="first")
        .join(bases, on=["base", "part"])
        .select(word, base, part, form, standing, weight.alias("weight"), "sense")
        .sort(word, standing, -pl.col("weight"), base, part)
    )


def _regular_forms(bases: pl.DataFrame) -> Iterator[pl.DataFrame]:
    for name, forms in FORMS_OF.items():
        short = base.str.len_bytes() <= LONGEST_COMPARED if name == "adj" else True
        chosen = bases.filter(part == name, short).select(base, part)
        for one in forms:
            words = pl.Series("word", [inflect(text, one) for text in chosen["base"]], pl.String)
            yield chosen.select(words, base, part, form=pl.lit(one))


def _classified(exceptions: pl.DataFrame) -> pl.DataFrame:
    """WordNet does not say which form an exception is, so we go by its ending."""
    endings = [
        ("noun", "", "plural"),
        ("verb", "ing$", "ing"),
        ("verb", "[^a]s$", "present"),
        ("verb", "(en|[rw]n)$", "participle"),
        ("verb", "", "past"),
        ("adj|adv", "st$", "most"),
        ("adj|adv", "", "more"),
    ]
    guesses = [
        pl.when(part.str.contains(parts) & word.str.contains(ending)).then(pl.lit(name))
        for parts, ending, name in endings
    ]
    return exceptions.with_columns(form=pl.coalesce(guesses))
