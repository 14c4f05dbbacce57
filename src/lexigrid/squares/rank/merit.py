"""What makes a word good fill: the editor's score if there is one, and else how familiar it is."""

from pathlib import Path

import polars as pl

from lexigrid.lexicon.cleaned import Lexicon, load_lexicon
from lexigrid.lexicon.known_features import PLURAL, with_ending
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import find_source
from lexigrid.squares.query.query import LONGEST_SIDE

DATA_FILES = ("data/irregular.txt",)

NAME_DISCOUNT = 2.0
"""Without other evidence, one use in a hundred of `ted` or `anna` is taken to be of the word."""
USUAL_GAP = 1.0
"""A word with an inflection that is a tenth as frequent is in real use, whoever it names."""
ABOVE_ANY_NAME = 5.5
"""No name is this frequent, so `will`, `may` and `in` are not discounted."""
BEST_MERIT = 7.0
"""The Zipf value of the commonest words, onto which the highest score is mapped."""
MOST_AFFIXES = 3
LONGEST_ENDING = len("ping")
"""As in `bopping`."""


def rate_words(
    lexicon: Lexicon, frequencies: pl.DataFrame, longest: int = LONGEST_SIDE
) -> pl.DataFrame:
    """word, zipf, familiarity, score, merit and stem, for the words of up to `longest` letters.

    `frequencies` has word and zipf, and for a language other than English, stem.

    `familiarity` is the Zipf value less what the word owes to being a name. `score` is null
    throughout unless the list has scores that differ. `merit` is the score, put on the Zipf scale,
    or else the familiarity. The forms of one word have the same `stem`.
    """
    zipf, score, length = pl.col("zipf"), pl.col("score"), pl.col("length")
    score = pl.when(score.max() > score.min()).then(score.fill_null(score.median()))
    scaled = BEST_MERIT * (score - score.min()) / (score.max() - score.min())
    table = (
        lexicon.words.select("word", "length", "base", score=score, merit=scaled)
        .filter(length <= longest + LONGEST_ENDING)
        .join(frequencies, on="word", how="left", maintain_order="left")
    )
    names = lexicon.names
    if lexicon.letters.language == ENGLISH:
        names = pl.concat([names, _english_names()])
        table = table.with_columns(stem=_english_stems(table))
        forms = _commonest_inflection(table, names)
    else:
        forms = pl.when(~_among(names)).then(zipf).max().over("stem")
    doubtful = _among(names) & (zipf < ABOVE_ANY_NAME) & (forms.fill_null(0) < zipf - USUAL_GAP)
    as_a_word = pl.max_horizontal(zipf - NAME_DISCOUNT, forms, 0)
    familiarity = pl.when(doubtful).then(as_a_word).otherwise(zipf)
    return (
        table.with_columns(familiarity=familiarity.round(2))
        .filter(length <= longest)
        .with_columns(merit=pl.coalesce("merit", "familiarity"))
        .select("word", "zipf", "familiarity", "score", "merit", "stem")
    )


def _among(words: pl.Series) -> pl.Expr:
    return pl.col("word").is_in(words.implode())


def _english_names() -> pl.Series:
    """A list for word games has `erica` and no capitals, so we ask en_us which words are names."""
    return load_lexicon(find_source("en_us", LexiconSettings())).capitalised


def _commonest_inflection(table: pl.DataFrame, names: pl.Series) -> pl.Expr:
    """For a name, the Zipf value of its commonest form that is no name: `marked`, for `mark`."""
    others = table.filter(~_among(names)).select(form="word", zipf="zipf")
    inflected = pl.concat_list(PLURAL, with_ending("ed"), with_ending("ing"))
    forms = table.filter(_among(names)).select("word", form=inflected).explode("form")
    best = forms.join(others, on="form").group_by("word").agg(pl.col("zipf").max())
    return pl.col("word").replace_strict(
        best["word"], best["zipf"], default=None, return_dtype=pl.Float64
    )


def _english_stems(table: pl.DataFrame) -> pl.Series:
    """Take off one affix after another: `eaters`, `eater`, `eat`."""
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    groups = [line.split() for line in lines if not line.startswith("#")]
    irregular = [(form, group[0]) for group in groups for form in group]
    bases = pl.concat(
        [
            pl.DataFrame(irregular, schema=["word", "base"], orient="row"),
            table.select("word", "base").drop_nulls(),
        ]
    ).unique("word", keep="first")
    stems = table["word"]
    for _ in range(MOST_AFFIXES):
        stems = stems.replace(bases["word"], bases["base"])
    return stems
