"""What a word is worth learning: the points a board that it adds, and that rivals do not cancel.

A word on 5% of boards that scores 2 adds 0.1 points a board. If 30% of people know it, a rival
cancels it that often, which leaves a *value* of 0.07.
"""

from collections.abc import Sequence

import polars as pl

STEPS = (25, 100, 500)
"""The sizes of the lists whose gains are reported."""


def by_value(words: pl.DataFrame) -> pl.DataFrame:
    """A table of word, probability, points and known, with `value` added, and best first."""
    value = pl.col("probability") * pl.col("points") * (1 - pl.col("known"))
    return words.with_columns(value=value).sort("value", "word", descending=[True, False])


def gains(study: pl.DataFrame, steps: Sequence[int] = STEPS) -> pl.DataFrame:
    """What learning the first so many `words` of a study list adds to an average board.

    `points` is for a player who knew none of them, and finds them all. `value` is the part of that
    which a rival does not cancel.
    """
    points = study["probability"] * study["points"]
    sizes = sorted({min(step, len(study)) for step in steps} - {0})
    return pl.DataFrame(
        [(size, points.head(size).sum(), study["value"].head(size).sum()) for size in sizes],
        {"words": pl.Int64, "points": pl.Float64, "value": pl.Float64},
        orient="row",
    )
