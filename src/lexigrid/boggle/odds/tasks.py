"""The front door to the odds of words, for the `odds` command, the API and the workflow's jobs.

Kernels are imported by the tasks that run them, so that other commands need not wait for Numba.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.shapes import Shape
from lexigrid.boggle.named_editions import edition_to_roll
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.tasks import WordList

TIGHTEST, LOOSEST = 0.001, 0.5


def odds(
    word_list: WordList,
    settings: BoggleSettings,
    words: Iterable[str],
    dice: str | None = None,
    *,
    tolerance: float | None = None,
    seed: int | None = None,
    exact: bool = False,
    meanings: bool = False,
    cores: int | None = None,
) -> pl.DataFrame:
    """`string_odds` for typed words, with the config's dice, seed and tolerance unless given.

    `meanings` adds the columns meaning and source. With `exact`, the word list gets a note for each
    word that cannot be.
    """
    from lexigrid.boggle.odds.any_word import TOLERANCE, string_odds

    if tolerance is None:
        tolerance = min(TOLERANCE, settings.tolerance)
    if not TIGHTEST <= tolerance <= LOOSEST:
        raise InputError(f"the tolerance is {tolerance}. It must be from {TIGHTEST} to {LOOSEST}.")
    found = string_odds(
        words,
        edition_to_roll(word_list, settings, dice, cores),
        tolerance=tolerance,
        seed=settings.chosen_seed(seed),
        fold=word_list.fold,
        threads=threads(cores),
        exact=exact,
    )
    for word, reason in found.filter(method="planted")["word", "reason"].drop_nulls().rows():
        word_list.note(f"'{word}' has no exact odds: {reason}. Its figure is an estimate.")
    return found.hstack(define(found["word"], word_list).drop("word")) if meanings else found


def count_patterns(shape: str) -> pl.DataFrame:
    """The pattern tables of short words, for the shape with this `Shape.name`."""
    from lexigrid.boggle.odds.patterns import pattern_tables

    board = Shape.named(shape)
    return pattern_tables(board.rows, board.columns, board.holes)


def count_odds(words: pl.Series, edition: Edition, patterns: pl.DataFrame | None) -> pl.DataFrame:
    """The exact odds of a dictionary's short words."""
    from lexigrid.boggle.odds.exact import exact_odds

    return exact_odds(_playable(words, edition), edition, patterns)


def plant_words(
    words: pl.Series, exact: pl.DataFrame, edition: Edition, tolerance: float, seed: int, cores: int
) -> pl.DataFrame:
    """The planted odds of a dictionary's other words."""
    from lexigrid.boggle.odds.planted import planted_odds

    rest = words.filter(~words.is_in(exact["word"].implode()))
    return planted_odds(_playable(rest, edition), edition, tolerance, seed, cores)


def prove_ranks(
    exact: pl.DataFrame,
    planted: pl.DataFrame,
    edition: Edition,
    ranks: int,
    min_length: int,
    patterns: pl.DataFrame | None,
) -> pl.DataFrame:
    """Exact odds or tighter bounds for the planted words that could be among the first ranks."""
    from lexigrid.boggle.odds.proofs import refine_leaders

    return refine_leaders(exact, planted, edition, ranks, min_length, patterns)


@dataclass(frozen=True)
class Ranking:
    odds: pl.DataFrame
    """Every word's best figure, likeliest first."""
    edition: pl.DataFrame
    """One row: the rules, and how closely the odds are known."""


def rank_words(
    sampled: pl.DataFrame,
    exact: pl.DataFrame,
    planted: pl.DataFrame,
    proofs: pl.DataFrame,
    edition: Edition,
    *,
    boards: int,
    alpha: float,
    tolerance: float,
    min_length: int,
) -> Ranking:
    """Put each method's figures together."""
    from lexigrid.boggle.odds.ranks import combine_odds, describe

    odds = combine_odds(sampled, exact, planted, edition, tolerance, proofs, min_length)
    return Ranking(odds, describe(edition, odds, boards, alpha, tolerance))


def _playable(words: pl.Series, edition: Edition) -> pl.Series:
    return words.filter(words.str.len_chars() >= edition.shortest)
