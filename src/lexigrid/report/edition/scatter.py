"""The chart of how often words turn up against how well they are known."""

import math

import altair as alt
import polars as pl

from lexigrid.report.columns import WORD_TIP
from lexigrid.report.parts import Chart

PLOTTED = 400
PICKED = 25
LABEL_ROOM = (0.16, 0.03)
"""The share of a chart's width that a label takes, and of its height to each side."""
KINDS = ["Worth learning", "Other likely words"]


def worth_learning_chart(best_first: pl.DataFrame, column: str, label: str, form: str) -> Chart:
    """`column` says how familiar a word is. Give it the `form` that it has in the page's table."""
    picked = best_first.head(min(PICKED, math.ceil(len(best_first) / 4)))
    others = best_first[len(picked) :].sort("probability", "word", descending=[True, False])
    points = pl.concat(
        words.select("word", pl.col("probability", column).round_sig_figs(6), kind=pl.lit(kind))
        for kind, words in zip(KINDS, [picked, others.head(PLOTTED)], strict=True)
    )
    snug = alt.Scale(zero=False, nice=False, padding=16)
    share = alt.Axis(format="~p", tickCount=6)
    place = (
        alt.X(f"{column}:Q", title=label, scale=snug, axis=alt.Axis(format=form, tickCount=5)),
        alt.Y("probability:Q", title="Share of boards", scale=snug, axis=share),
    )
    marks = (
        alt.Chart(points.reverse())
        .mark_point(filled=True)
        .encode(
            *place,
            alt.Color("kind:N", title=None, scale=alt.Scale(domain=KINDS)),
            alt.Shape("kind:N", title=None, scale=_by_kind("diamond", "circle")),
            alt.Size("kind:O", legend=None, scale=_by_kind(110, 22)),
            alt.Opacity("kind:O", legend=None, scale=_by_kind(1, 0.5)),
            tooltip=[
                WORD_TIP,
                alt.Tooltip("probability", title="Boards", format=".3p"),
                alt.Tooltip(column, title=label, format=form),
            ],
        )
    )
    labels = alt.Chart(_labelled(points, column)).mark_text(align="left", dx=8, fontWeight=600)
    title = f"“{picked['word'][0]}” best combines turning up often with being little known"
    return Chart(title, marks + labels.encode(*place, text="word:N"), height=400)


def _by_kind(*looks: str | float) -> alt.Scale:
    return alt.Scale(domain=KINDS, range=list(looks))


def _labelled(points: pl.DataFrame, across: str) -> pl.DataFrame:
    """The best word, and the picked words that have no other picked word just to their right."""

    def spread(name: str) -> pl.Expr:
        value = pl.col(name)
        return ((value - value.min()) / (value.max() - value.min())).fill_nan(0)

    picked = points.with_columns(x=spread(across), y=spread("probability")).filter(kind=KINDS[0])
    spots = picked["x", "y"].rows()
    clear = [
        not any(0 <= a - x < LABEL_ROOM[0] and abs(b - y) < LABEL_ROOM[1] for a, b in others)
        for index, (x, y) in enumerate(spots)
        for others in [spots[:index] + spots[index + 1 :]]
    ]
    return picked.filter([True, *clear[1:]]).drop("x", "y")
