"""Turn a sample's counts into probabilities, distributions and means, with 95% intervals."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

import polars as pl

from lexigrid.boggle.game.dice import Edition

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Merged:
    """What a sample of boards says. Every `low` and `high` is of a 95% interval."""

    odds: pl.DataFrame
    """word, length, boards_with_word, probability, low, high and method; likeliest first."""
    distributions: pl.DataFrame
    """measure (words, long_words or points), value, and the boards that have it."""
    summary: pl.DataFrame
    """measure, boards, minimum, median, mean, low, high and maximum."""
    vowels: pl.DataFrame
    """The same, for the boards with each number of `vowels`."""


def merge_shards(
    words: pl.DataFrame,
    edition: Edition,
    counts: Iterable[pl.DataFrame],
    tallies: Iterable[pl.DataFrame],
) -> Merged:
    """Add up the `counts` and the `tallies` of some shards."""
    tally = add_up(tallies)
    boards = boards_in(tally)
    return Merged(
        sampled_odds(words, add_up(counts), boards, edition.shortest),
        distributions(tally),
        summarise(tally),
        summarise(tally, "vowels"),
    )


def add_up(tables: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Sum the last column of shards' `counts` or `tallies` over their other columns."""
    remaining = iter(tables)
    total = next(remaining)
    keys = total.columns[:-1]
    for table in remaining:
        total = pl.concat([total, table]).group_by(keys).sum()
    return total.sort(keys)


def boards_in(tallies: pl.DataFrame) -> int:
    return int(tallies.filter(measure="words")["boards"].sum())


def sampled_odds(
    words: pl.DataFrame, counts: pl.DataFrame, boards: int, shortest: int
) -> pl.DataFrame:
    """Each word's share of the boards with Wilson's interval, likeliest first."""
    hits = pl.col("boards_with_word")
    return (
        words.select("word", "length", number=pl.int_range(pl.len()))
        .filter(pl.col("length") >= shortest)
        .join(counts.rename({"word": "number"}), on="number", how="left")
        .select("word", "length", hits.fill_null(0))
        .with_columns(**wilson(hits, boards), method=pl.lit("sampled"))
        .sort("probability", "word", descending=[True, False])
    )


def wilson(hits: pl.Expr, boards: int | pl.Expr) -> dict[str, pl.Expr]:
    """probability, low and high."""
    share = hits / boards
    centre = (hits + Z**2 / 2) / (boards + Z**2)
    margin = Z * (hits * (1 - share) + Z**2 / 4).sqrt() / (boards + Z**2)
    return {
        "probability": share,
        "low": pl.when(hits > 0).then(centre - margin).otherwise(0.0),
        "high": pl.when(hits < boards).then(centre + margin).otherwise(1.0),
    }


def distributions(tallies: pl.DataFrame) -> pl.DataFrame:
    """measure, value, boards."""
    return tallies.group_by("measure", "value").agg(pl.col("boards").sum()).sort("measure", "value")


def summarise(tallies: pl.DataFrame, *by: str) -> pl.DataFrame:
    """For each measure and group: boards, minimum, median, mean (with low and high), maximum.

    The mean is taken within the group. A group of one board has no interval.
    """
    value, boards = pl.col("value"), pl.col("boards")
    mean = (value.cast(pl.Float64) * boards).sum() / boards.sum()
    variance = ((value - mean) ** 2 * boards).sum() / (boards.sum() - 1)
    margin = (Z * (variance / boards.sum()).sqrt()).fill_nan(None)
    return (
        tallies.sort("value", "vowels")
        .group_by("measure", *by)
        .agg(
            boards=boards.sum(),
            minimum=value.min(),
            median=value.filter(2 * boards.cum_sum() >= boards.sum()).first(),
            mean=mean,
            low=mean - margin,
            high=mean + margin,
            maximum=value.max(),
        )
        .sort("measure", *by)
    )
