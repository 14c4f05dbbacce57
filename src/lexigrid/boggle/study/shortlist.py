"""The top of a study list, without the odds of every word, which only a whole run has.

A small sample gives each word a ceiling on its value. Only the words whose ceiling reaches the list
get exact or planted odds, as they would in a run.
"""

import numpy as np
import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.odds.any_word import string_odds
from lexigrid.boggle.odds.samples import sample_in_threads
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.study.worth import by_value

SAMPLE_4X4 = 150_000
"""The boards in the sample. Larger boards take longer and hold more, so they need fewer."""
FEW_WORDS = 3000
"""Up to this many, it is quicker to find every word's odds than to sample."""


def valued(
    words: pl.DataFrame, edition: Edition, settings: BoggleSettings, threads: int
) -> pl.DataFrame:
    """A table of word and known, with probability, points and value added, and best first."""
    odds = string_odds(
        words["word"],
        edition,
        tolerance=settings.tolerance,
        seed=settings.seed,
        fold=str,
        threads=threads,
    )
    points = points_of_words(words["word"], edition)
    return by_value(words.with_columns(odds["probability"], points))


def most_valued(
    words: pl.DataFrame, top: int, edition: Edition, settings: BoggleSettings, threads: int
) -> pl.DataFrame:
    """The first `top` rollable words of `valued`. `words` has word, length and known."""
    if len(words) <= max(FEW_WORDS, 2 * top):
        best = valued(words, edition, settings, threads)
    else:
        ceilings = _ceilings(words, edition, settings.seed, threads)
        promising = ceilings.rank("ordinal", descending=True) <= 2 * top
        best = valued(words.filter(promising), edition, settings, threads)
        rest = words.filter(~promising & (ceilings >= best["value"][top - 1]))
        best = by_value(pl.concat([best, valued(rest, edition, settings, threads)]))
    return best.filter(pl.col("probability") > 0).head(top)


def _ceilings(words: pl.DataFrame, edition: Edition, seed: int, threads: int) -> pl.Series:
    """A value that each word exceeds with a chance of at most 1 in 1,000."""
    boards = round(SAMPLE_4X4 * min(1, (16 / edition.cells) ** 2))
    trie = face_trie(words["word"], edition)
    counts = sample_in_threads(trie, words, edition, seed, boards, threads).counts
    hits = np.zeros(len(words))
    hits[counts["word"].to_numpy()] = counts["boards_with_word"].to_numpy()
    most_hits = hits + 3.5 * np.sqrt(hits) + 7  # Above Poisson's one-sided 99.9% limit.
    return points_of_words(words["word"], edition) * (1 - words["known"]) * (most_hits / boards)
