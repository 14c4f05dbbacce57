"""The stages of the study list, under the names that the workflow's scripts call."""

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.study.ranking import rank_study, rate_words
from lexigrid.boggle.study.scores import score_words

__all__ = ["companion_odds", "family_odds", "rank_study", "rate_words", "score_words"]


def family_odds(
    odds: pl.DataFrame, edition: Edition, seed: int, boards: int, threads: int = 1
) -> pl.DataFrame:
    """Each set of anagrams, with the chance that a board holds at least one of them."""
    from lexigrid.boggle.study import families

    return families.family_odds(odds, edition, seed, boards, threads)


def companion_odds(odds: pl.DataFrame, edition: Edition, seed: int, boards: int) -> pl.DataFrame:
    """The words that are most often on the same board as each likely word."""
    from lexigrid.boggle.study import companions

    return companions.companion_odds(odds, edition, seed, boards)
