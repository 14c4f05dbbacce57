"""The sections of a Boggle page about odds: the likeliest words, the impossible, and the checks."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import altair as alt
import polars as pl

from lexigrid.report.columns import CHANCE, INTERVAL, WORD, WORD_TIP, ZIPF
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.wording import SMALLEST_PERCENTAGE, chance, counted, listed, of_boards, portion

CHARTED = 20
MOST_POINTS = 400
METHODS = {
    "exact": "counted over every possible board",
    "sampled": "seen often enough in the sample",
    "planted": "estimated by writing the word onto random boards, and weighing each one",
    "impossible": "proved never to appear",
}


def likeliest(ranked: pl.DataFrame, shortest: int, rows: int, hidden: pl.DataFrame) -> Section:
    """Words tie when their exact fractions are equal, and then they share a rank.

    `hidden` has the odds of the words that `ranked` leaves out as offensive.
    """
    tie = pl.coalesce("fraction", "word")
    top = ranked.with_row_index("rank", 1).with_columns(pl.col("rank").min().over(tie)).head(rows)
    equals = ranked.filter(pl.col("fraction").is_in(top["fraction"].drop_nulls().implode()))
    ties = dict(equals.group_by("fraction").agg("word").rows())
    others = [
        ", ".join(other for other in ties.get(fraction, []) if other != word)
        for word, fraction in top["word", "fraction"].rows()
    ]
    top = top.with_columns(
        ties=pl.Series(others, dtype=pl.String),
        odds=pl.when(method="exact").then(pl.lit("exact")).otherwise(pl.lit("estimated")),
        order=pl.when("proved").then(pl.lit("proved")).otherwise(pl.lit("estimated")),
        **{end: pl.when(pl.col("method") != "exact").then(end) for end in ("low", "high")},
    )
    all_exact = top["low"].null_count() == len(top)
    columns = [
        Column("rank", "Rank"),
        WORD,
        CHANCE._replace(show=_fine_chance) if all_exact else CHANCE,
        *([] if all_exact else [*INTERVAL, Column("odds", "Odds are")]),
        Column("order", "Rank is"),
        *([Column("ties", "Tied with")] if any(others) else []),
    ]
    proved = int(ranked["proved"].sum())
    caption = f"The likeliest words of {shortest} letters or more"
    parts = {
        "likeliest": Table("likeliest", caption, top, columns, out_of=len(ranked)),
        "likeliest_chart": None,
        "proved": proved,
    }
    if top.is_empty():
        return [], parts
    first = ranked.row(0, named=True)
    leaders = [f"“{word}”" for word in ties.get(first["fraction"], [first["word"]])]
    noun, verb, turn = ("word", "is", "turns") if len(leaders) == 1 else ("words", "are", "turn")
    named = listed(leaders if len(leaders) <= 4 else [*leaders[:3], f"{len(leaders) - 3} others"])
    likelier = hidden.filter(
        pl.col("length") >= shortest, pl.col("probability") >= first["probability"]
    )
    opening = "Apart from hidden words, the" if len(likelier) else "The"
    finding = (
        f"{opening} likeliest {noun} of {shortest} letters or more {verb} {named}, "
        f"on {of_boards(first['probability'])}."
    )
    if proved > 1:
        finding += f" The order of the top {proved:,} is proved."
    elif not proved and (rivals := _rivals(ranked[len(leaders) :], first["low"])):
        finding += f" Some odds are estimates, so {rivals} may be as likely."
    title = f"{named} {turn} up most often"
    return [finding], {**parts, "likeliest_chart": _likeliest_chart(ranked.head(CHARTED), title)}


def _rivals(others: pl.DataFrame, low: float) -> str:
    """The words whose intervals reach up to the `low` end of the leader's."""
    close = others.filter(pl.col("high") >= low)["word"]
    if len(close) > 2:
        return f"“{close[0]}” and {len(close) - 1:,} others"
    return " and ".join(f"“{word}”" for word in close)


def _fine_chance(share: float) -> str:
    """Neighbours in the ranking differ in the fourth digit."""
    return portion(share, 3) if share >= SMALLEST_PERCENTAGE else chance(share)


def _likeliest_chart(top: pl.DataFrame, title: str) -> Chart:
    base = alt.Chart(top["word", "probability", "low", "high"]).encode(
        alt.Y("word:N", sort=None, title="Word"),
        tooltip=[WORD_TIP, alt.Tooltip("probability", title="Boards", format=".4p")],
    )
    share = alt.X("probability:Q", title="Share of boards", axis=alt.Axis(format="~p", tickCount=6))
    drawing = base.mark_bar().encode(share) + base.mark_rule().encode(x="low:Q", x2="high:Q")
    return Chart(title, drawing, height=20 * len(top))


def never_rolled(odds: pl.DataFrame, visible: pl.DataFrame, rows: int) -> Section:
    count = odds.filter(method="impossible").height
    common = visible.filter(method="impossible").sort("zipf", "word", descending=[True, False])
    columns = [WORD, ZIPF, Column("reason", "Why not", prose=True)]
    caption = "The commonest words that can never be rolled"
    parts = {"never": Table.ranking("impossible", caption, common, columns, rows)}
    if not count:
        return [], parts
    finding = f"Of {counted(len(odds), 'word')} long enough to play, {count:,} can never be rolled"
    if len(common):
        finding += ", such as “{word}”: {reason}".format(**common.row(0, named=True))
    return [finding + "."], parts


def accuracy(odds: pl.DataFrame, visible: pl.DataFrame, edition: Mapping[str, Any]) -> Section:
    share, boards = pl.col("probability"), edition["boards"]
    margin = pl.max_horizontal(pl.col("high") - share, share - pl.col("low"))
    counts = dict(odds["method"].value_counts().rows())
    methods = pl.DataFrame(
        [(method, counts.get(method, 0), meaning) for method, meaning in METHODS.items()],
        ["method", "words", "meaning"],
        orient="row",
    )
    columns = [
        Column("method", "Method"),
        Column("words", "Words"),
        Column("meaning", "How", prose=True),
    ]
    exact = odds.filter(method="exact")
    deviation = (share * (1 - share) / boards).sqrt()
    covered = exact.filter(
        (pl.col("sampled") - share).abs() <= NormalDist().inv_cdf(0.975) * deviation
    )
    seen = visible.filter(pl.col("sampled") > 0, method="exact")
    chart = None
    if len(seen):
        title = (
            f"The sample’s 95% interval covers the exact value for "
            f"{portion(len(covered) / len(exact))} of {counted(len(exact), 'word')}"
        )
        chart = Chart(title, _check_chart(seen.gather_every(-(-len(seen) // MOST_POINTS))))
    return [], {
        "methods": Table("methods", "Where each word’s figure comes from", methods, columns),
        "loose_words": odds.filter(margin > edition["tolerance"] * share * (1 + 1e-9)).height,
        "check_chart": chart,
    }


def _check_chart(exact: pl.DataFrame) -> alt.TopLevelMixin:
    log, axis = alt.Scale(type="log"), alt.Axis(format="~p", tickCount=3)
    base = alt.Chart(exact.select("word", "sampled", exact="probability")).encode(
        alt.X("exact:Q", title="Exact share of boards", scale=log, axis=axis)
    )
    points = base.mark_point(size=22, strokeWidth=1).encode(
        alt.Y("sampled:Q", title="Sampled share of boards", scale=log, axis=axis),
        tooltip=[
            WORD_TIP,
            *(alt.Tooltip(way, title=way.title(), format=".4p") for way in ("exact", "sampled")),
        ],
    )
    drawing: alt.TopLevelMixin = base.mark_line(strokeWidth=1).encode(y="exact:Q") + points
    return drawing
