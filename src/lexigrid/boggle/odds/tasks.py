"""The stages of the odds, under the names that the workflow's scripts call."""

import polars as pl

from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.boggle.odds.exact import count_odds
from lexigrid.boggle.odds.patterns import pattern_tables
from lexigrid.boggle.odds.planted import plant_words
from lexigrid.boggle.odds.proofs import prove_ranks
from lexigrid.boggle.odds.ranks import rank_words

__all__ = ["count_odds", "count_patterns", "plant_words", "prove_ranks", "rank_words"]


def count_patterns(shape: str) -> pl.DataFrame:
    board = BoardShape.named(shape)
    return pattern_tables(board.rows, board.columns, board.holes)
