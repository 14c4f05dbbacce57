"""Put the exact, planted and sampled odds together, and say how far their order is proved."""

import math
from dataclasses import dataclass

import polars as pl

from lexigrid.boggle.game.dice import Edition, write_dice
from lexigrid.boggle.game.points import points_of_words
from lexigrid.storage.schemas.odds import EDITION

EVIDENCE = ("boards_with_word", "sampled", "fraction", "bound", "proved", "reason")
ROUNDING = 1e-9
"""More than the relative error of a bound in floating point."""


@dataclass(frozen=True)
class RankedOdds:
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
) -> RankedOdds:
    """Put each method's figures together."""
    odds = combine_odds(sampled, exact, planted, edition, tolerance, proofs, min_length)
    return RankedOdds(odds, describe(edition, odds, boards, alpha, tolerance))


def combine_odds(
    sampled: pl.DataFrame,
    exact: pl.DataFrame,
    planted: pl.DataFrame,
    edition: Edition,
    tolerance: float,
    proofs: pl.DataFrame | None = None,
    min_length: int = 1,
) -> pl.DataFrame:
    """Every word's best figure, likeliest first.

    A sampled figure is kept where it is within the tolerance, and tighter than the planted one.
    A word is `proved` if its odds are exact, and above the bound of every word whose odds are not.
    Words of `min_length` letters or more are compared only with one another. `proofs` is the result
    of `prove_ranks`.
    """
    if proofs is not None:
        exact, planted = _with_proofs(exact, planted, proofs)
    figure = ["probability", "low", "high", "method"]
    exact = exact.with_columns(low="probability", high="probability", method=pl.lit("exact"))
    counted = pl.concat([planted, exact], how="diagonal")
    odds = sampled.join(counted, on="word", suffix="_counted", validate="1:1")

    share, low, high = pl.col("probability"), pl.col("low"), pl.col("high")
    pinned = pl.max_horizontal(high - share, share - low) <= tolerance * share
    tighter = high - low < pl.col("high_counted") - pl.col("low_counted")
    within_bound = (share <= pl.col("bound")).fill_null(True)
    keep = pl.col("probability_counted").is_null() | (pinned & tighter & within_bound)
    estimated, ranked = (
        pl.col("method").is_in(["sampled", "planted"]),
        pl.col("length") >= min_length,
    )

    def highest_bound(among: pl.Expr) -> pl.Expr:
        return pl.col("bound").fill_null(1).filter(among).max().fill_null(0)

    rest = (
        pl.when(ranked).then(highest_bound(estimated & ranked)).otherwise(highest_bound(estimated))
    )
    return (
        odds.with_columns(
            *(pl.when(keep).then(name).otherwise(f"{name}_counted").alias(name) for name in figure),
            sampled="probability",
            points=points_of_words(odds["word"], edition),
        )
        .with_columns(
            proved=(pl.col("method") == "exact") & (share > rest * (1 + ROUNDING)),
            expected_points=share * pl.col("points"),
        )
        .select("word", "length", *figure, "points", "expected_points", *EVIDENCE)
        .sort("probability", "word", descending=[True, False])
    )


def _with_proofs(
    exact: pl.DataFrame, planted: pl.DataFrame, proofs: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Move the words that became exact, and hold the others' figures under their new bounds."""
    counted = proofs.drop("bound").drop_nulls()
    planted = planted.join(counted, on="word", how="anti").update(
        proofs["word", "bound"], on="word"
    )
    capped = pl.col("probability", "low", "high").clip(upper_bound=pl.col("bound").fill_null(1))
    return pl.concat([exact, counted]), planted.with_columns(capped)


def hoeffding_error(boards: int, alpha: float, words: int = 1) -> float:
    """The most that any of so many words' sampled odds is out by, except with chance alpha."""
    return math.sqrt(math.log(2 * max(words, 1) / alpha) / (2 * boards))


def describe(
    edition: Edition, odds: pl.DataFrame, boards: int, alpha: float, tolerance: float
) -> pl.DataFrame:
    """One row: an edition's rules, and how closely its odds are known."""
    rollable = odds.filter(pl.col("method") != "impossible").height
    return pl.DataFrame(
        [
            {
                "name": edition.name,
                "rows": edition.rows,
                "columns": edition.columns,
                "dice": "" if edition.weights else write_dice(edition.dice),
                "shortest": edition.shortest,
                "boards": boards,
                "words": odds.height,
                "rollable": rollable,
                "tolerance": tolerance,
                "alpha": alpha,
                "error_of_one": hoeffding_error(boards, alpha),
                "error_of_all": hoeffding_error(boards, alpha, rollable),
                "title": edition.title,
                "shape": edition.shape,
                "weights": [
                    {"face": face, "weight": weight}
                    for face, weight in zip(edition.faces, edition.weights, strict=False)
                ],
                "note": edition.note,
                "most_of_a_letter": edition.most_of_a_letter,
            }
        ],
        schema={**EDITION.columns, **EDITION.added},
    )
