"""What the data that we have says about an English word: the inputs of the model in known.py.

Frequency alone misleads. `ted` is frequent as a name and `sen` in other languages, and few know
either as a word. `toot` is rare, but `toots`, `tooted` and `tooting` show that it is in use.
"""

from importlib.metadata import version
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.lexicon.corpora import Corpus
from lexigrid.lexicon.playable import ACRONYM
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import find_source
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.tables import cached_tables

OTHER_LANGUAGES = ("de", "es", "fr", "id", "it", "nl", "pl", "sv")
PREFIXES = "un|re|non|pre|mis|dis|over|out|sub|anti|de|in|im|up|under"
SUFFIXES = "ly|er|est|ness|ful|less|able|ish|y|ment|ist|ism|ize|al|ic|ous|ive|or|ity|like"
COMPOUND_SPLITS = (3, 4, 5)
"""The lengths that the first half of a compound, such as `teapot`, may have."""
BEYOND_DOUBT = 5.3
"""The Zipf value from which a word's other uses no longer explain its frequency."""

word = pl.col("word")
PLURAL = (
    pl.when(word.str.contains("[^aeiou]y$"))
    .then(word.str.head(-1) + "ies")
    .when(word.str.contains("(s|x|z|ch|sh)$"))
    .then(word + "es")
    .otherwise(word + "s")
)
_DOUBLES = word.str.contains("^[^aeiou]*[aeiou][^aeiouwxy]$")
_BEFORE_VOWEL = (
    pl.when(_DOUBLES).then(word + word.str.tail(1)).otherwise(word.str.strip_suffix("e"))
)
"""`not` for `note`, and `nett` for `net`: what goes before -ed, -ing, -er and -est."""


def with_ending(ending: str) -> pl.Expr:
    """Each word with `ed`, `ing`, `er` or `est`, by the usual rules of spelling."""
    if ending == "ing":
        keeps_its_e = word.str.contains("[eoy]e$")
        return pl.when(keeps_its_e).then(word).otherwise(_BEFORE_VOWEL) + ending
    return _BEFORE_VOWEL.str.replace("([^aeiou])y$", "${1}i") + ending


def stems_before(endings: str) -> list[pl.Expr]:
    """What each word may have been before it took one of the endings, such as `ed|ing`."""
    stem = word.str.extract(f"^(.{{3,}}?)(?:{endings})$")
    undoubled = pl.when(stem.str.tail(1) == stem.str.slice(-2, 1)).then(stem.str.head(-1))
    return [stem.str.replace("i$", "y"), stem + "e", undoubled]


def english_features(words: pl.Series, tokens: pl.DataFrame) -> pl.DataFrame:
    """A row for each word, and a column of numbers for each feature. See `english_tokens`."""
    table, listed = words.to_frame("word"), tokens.filter("listed")

    def look_up(form: pl.Expr, among: pl.DataFrame = tokens) -> pl.DataFrame:
        forms = table.select(word=form)
        found = forms.join(among, on="word", how="left", maintain_order="left")
        return found.drop("word").cast(pl.Float64).fill_null(0)

    def best_zipf(*forms: pl.Expr) -> pl.Series:
        """Of the commonest of these that the spelling checker lists."""
        return pl.Series(np.max([look_up(form, listed)["zipf"] for form in forms], axis=0))

    def rarer_half(split: int) -> NDArray[np.float64]:
        rest = pl.when(word.str.len_chars() >= split + 3).then(word.str.slice(split))
        return np.asarray(np.minimum(best_zipf(word.str.head(split)), best_zipf(rest)))

    plural, past = look_up(PLURAL), look_up(with_ending("ed"))
    zipf, length = pl.col("zipf"), words.str.len_chars().cast(pl.Float64)
    # `no` is also foreign, a name and an acronym, but it is too frequent for that to matter.
    doubt = (BEYOND_DOUBT - zipf).clip(0, 1)
    return look_up(word).with_columns(
        pl.col("foreign_most", "foreign_mean", "name", "acronym") * doubt,
        zipf_above_2=(zipf - 2).clip(0),
        zipf_above_3=(zipf - 3).clip(0),
        zipf_above_4=(zipf - 4).clip(0),
        unseen=(zipf == 0).cast(pl.Float64),
        foreign_above_own=(pl.col("foreign_most") - zipf).clip(0) * doubt,
        length=length.clip(upper_bound=8),
        shortness=(6 - length).clip(0, 3),
        plural_zipf=plural["zipf"],
        plural_listed=plural["listed"],
        past_zipf=past["zipf"],
        past_listed=past["listed"],
        ing_zipf=look_up(with_ending("ing"))["zipf"],
        possessive_zipf=doubt * look_up(word + "'s")["zipf"],
        without_ending_zipf=best_zipf(*stems_before("ed|ing")),
        without_suffix_zipf=best_zipf(*stems_before(SUFFIXES)),
        without_prefix_zipf=best_zipf(word.str.extract(f"^(?:{PREFIXES})(.{{3,}})$")),
        compound_zipf=pl.Series(np.max([rarer_half(n) for n in COMPOUND_SPLITS], axis=0)),
    )


def english_tokens() -> pl.DataFrame:
    """word, and what is known of it whatever the dictionary.

    `zipf` is from English wordfreq, and `foreign_most` and `foreign_mean` from OTHER_LANGUAGES.
    `listed`, `name` and `acronym` say how en_us has it: as `ted`, as `Ted`, or as `TED`.
    """
    source = find_source("en_us", LexiconSettings())

    def make() -> list[pl.DataFrame]:
        import wordfreq

        en_us, zipf = load_lexicon(source), (pl.col("share").log10() + 9).round(2)
        foreign = pl.concat(
            pl.DataFrame({"word": list(shares), "share": list(shares.values())})
            for language in OTHER_LANGUAGES
            for shares in [wordfreq.get_frequency_dict(language, "small")]
        )
        foreign = foreign.group_by("word").agg(
            foreign_most=zipf.max(), foreign_mean=(zipf.sum() / len(OTHER_LANGUAGES)).round(5)
        )
        entry = pl.col("entry")
        lower_case = (pl.col("reason") == "abbreviation") & ~entry.str.contains(r"\p{Lu}")
        shortened = en_us.rejected.filter(entry.str.contains(ACRONYM) | lower_case)["entry"]
        tokens = (
            Corpus()
            .tokens.select("word", zipf=zipf)
            .join(en_us.words.select("word", listed=True), on="word", how="full", coalesce=True)
            .join(foreign, on="word", how="left")
            .with_columns(
                pl.col("listed").fill_null(False),
                name=word.is_in(en_us.capitalised.implode()),
                acronym=word.is_in(en_us.letters.fold_all(shortened).implode()),
            )
        )
        return [tokens.fill_null(0).sort("word")]

    key = [source.identity(), version("wordfreq"), code_hash(Path(__file__))]
    return cached_tables("known", key, ["tokens"], make)[0]
