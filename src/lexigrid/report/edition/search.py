"""The part of the word data that holds an edition's odds. static/answers.js reads it."""

from collections import defaultdict

import polars as pl

from lexigrid.report.edition.study import PERCENTAGES, likeliest_companions
from lexigrid.report.results import EditionResults
from lexigrid.report.site import Part
from lexigrid.report.word_data import coded, in_step, key_of
from lexigrid.report.wording import SMALLEST_PERCENTAGE


def odds_part(results: EditionResults) -> Part:
    """Columns, with nulls for a word that is too short to play.

    A figure is three `digits` times ten to a `power`. It is the probability, or for a small one
    the N of “1 in N”, so that it rounds as the tables do. An estimate's `margin` is the longer side
    of its interval, in whole percent of it. `exact` has 12 digits for the words that need no
    estimate, by their places.
    """
    order = results.words.table["word"]
    share, is_exact = pl.col("probability"), pl.col("method") == "exact"
    side = pl.max_horizontal(pl.col("high") - share, share - pl.col("low"))
    margin = (100 * side / share - 1e-6).ceil().clip(1)
    figure = pl.when(share > 0, share < SMALLEST_PERCENTAGE).then(1 / share).otherwise(share)
    power = pl.when(share > 0).then(figure.log10().floor() - 2).otherwise(0)
    odds = in_step(order, results.edition.odds).with_row_index("place")
    figures = odds.select(
        digits=(figure / 10.0**power).round(),
        power=power,
        margin=pl.when(~is_exact, share > 0).then(margin),
        points="points",
    )
    exact = odds.filter(is_exact)["place", "probability"]
    return {
        "key": key_of(order),
        "shortest": results.edition.rules.shortest,
        **{column.name: coded(column.cast(pl.Int64)) for column in figures},
        "exact": {place: float(f"{value:.12g}") for place, value in exact.iter_rows()},
        "reason": coded(odds["reason"]),
        "companions": _companions(results),
    }


def _companions(results: EditionResults) -> dict[int, list[list[int]]]:
    """By a word's place: each companion's place, and its share, low and high in percent."""
    found = defaultdict(list)
    words = results.words
    places = {word: place for place, word in enumerate(words.table["word"])}
    rows = likeliest_companions(words.visible(results.study.companions), words)
    for word, companion, *shares in rows.select("word", "companion", *PERCENTAGES).iter_rows():
        found[places[word]].append([places[companion], *shares])
    return found
