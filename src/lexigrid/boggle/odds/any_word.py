"""The odds of any strings of letters, with no dictionary and no sample."""

import unicodedata
from collections.abc import Iterable

import polars as pl

from lexigrid.boggle.game.dice import EDITIONS, Edition, is_letter
from lexigrid.boggle.game.notation import Fold, typed_letters
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.odds.exact import MOST_FACES, exact_odds, obstacle
from lexigrid.boggle.odds.patterns import EXACT_FACES
from lexigrid.boggle.odds.planted import planted_odds
from lexigrid.errors import InputError

TOLERANCE = 0.01
TOO_LARGE = "the table for its spellings would take too much memory"


def string_odds(
    strings: Iterable[str],
    edition: Edition = EDITIONS["new"],
    *,
    tolerance: float = TOLERANCE,
    seed: int = 1,
    fold: Fold = str.lower,
    threads: int = 1,
    exact: bool = False,
) -> pl.DataFrame:
    """The chance that a board holds each string, whether or not it is a word.

    The columns are word, probability, low and high (a 95% interval), method (`exact`, `planted` or
    `impossible`), fraction (if exact) and reason (if impossible). `fold` is a Lexicon's.

    With `exact`, strings of up to 6 faces are exact, and a planted one's reason says why it is not.
    """
    if not 0 < tolerance < 1:
        raise InputError(f"the tolerance is {tolerance}. It must be above 0 and below 1.")
    given = [strings] if isinstance(strings, str) else strings
    asked = pl.Series("word", [_checked(text, edition, fold) for text in given], pl.String)
    words = asked.unique()
    counted = exact_odds(words, edition, most_faces=MOST_FACES if exact else EXACT_FACES)
    rest = words.filter(~words.is_in(counted["word"].implode()))
    planted = planted_odds(rest, edition, tolerance, seed, threads)
    for word in planted.filter(pl.col("probability").is_null())["word"]:
        raise InputError(
            f"'{word}' is out of reach: its paths are too many to count, or too hard to draw. "
            "Try a shorter string."
        )
    if exact:
        planted = planted.with_columns(pl.col("reason").fill_null(_why_not_exact(rest, edition)))
    counted = counted.with_columns(low="probability", high="probability", method=pl.lit("exact"))
    found = pl.concat([planted, counted], how="diagonal")
    columns = ["word", "probability", "low", "high", "method", "fraction", "reason"]
    return asked.to_frame().join(found, on="word", maintain_order="left").select(columns)


def _why_not_exact(words: pl.Series, edition: Edition) -> pl.Series:
    spellings = map(rollable_spellings(words, edition).of, range(len(words)))
    reasons = [
        (obstacle(ways, edition, MOST_FACES) or TOO_LARGE) if ways else None for ways in spellings
    ]
    return pl.Series(reasons, dtype=pl.String)


def _checked(text: str, edition: Edition, fold: Fold) -> str:
    letters = typed_letters(unicodedata.normalize("NFC", text.strip()), edition, fold)
    if not letters or not all(map(is_letter, letters)):
        raise InputError(f"'{text}' is not a string of letters. Leave out everything else.")
    return letters
