"""The page about word squares: how many there are, and the best of them."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any

import altair as alt
import polars as pl

from lexigrid.report.parts import Chart, Column, Table, counted, listed
from lexigrid.report.site import Page

RULES = {
    "double": "Every row and column is a different word. A square and its transpose count once.",
    "symmetric": "Every row is a word, and each column repeats the row with the same number.",
    "any": "Every row and column is a word. Words may repeat, and a transpose counts too.",
}


def squares_page(
    summaries: pl.DataFrame, best: Mapping[str, pl.DataFrame], hidden: pl.Series, credit: str
) -> Page:
    """`summaries` has a row and `best` a table for each size. `credit` names the corpus."""
    summaries = summaries.with_columns(label=pl.col("size").str.replace("x", "×"))
    unseen = set(hidden)
    grids = [_grid(size, row) for size, table in best.items() for row in table.to_dicts()]
    shown = [grid for grid in grids if unseen.isdisjoint(grid["words"])]
    content = {
        "rule": RULES[summaries["mode"][0]],
        "count_chart": _count_chart(summaries),
        "statistics": _statistics(summaries),
        "reasons": summaries.drop_nulls("why_nothing").select("label", "why_nothing").rows(),
        "galleries": {size: list(grids) for size, grids in groupby(shown, itemgetter("size"))},
        "hidden": len(grids) - len(shown),
    }
    return Page("squares.html", "Word squares", _findings(summaries, shown), content, [credit])


def _grid(size: str, row: Mapping[str, Any]) -> dict[str, Any]:
    rows = [word for name, word in row.items() if name.startswith("row_")]
    return {
        **{key: row[key] for key in ("words", "rarest", "min_zipf", "puzzle")},
        "size": size.replace("x", "×"),
        "rows": rows,
        "rarest_line": row["words"].index(row["rarest"]),
    }


def _findings(summaries: pl.DataFrame, shown: list[dict[str, Any]]) -> list[str]:
    some, none = (summaries.filter((pl.col("count") > 0) == found) for found in (True, False))
    findings = []
    if len(some):
        counts = listed(f"{count:,} at {label}" for label, count in some["label", "count"].rows())
        total = counted(int(some["count"].sum()), "grid")
        findings.append(f"A complete search found {total}: {counts}.")
    if len(none):
        findings.append(f"There are none at {listed(none['label'])}.")
    if shown:
        grid = max(shown, key=lambda grid: len("".join(grid["rows"])))
        findings.append(f"The most familiar {grid['size']} is {' / '.join(grid['rows'])}.")
    return findings


def _count_chart(summaries: pl.DataFrame) -> Chart | None:
    peak = summaries.sort("count", descending=True, maintain_order=True).row(0, named=True)
    if not peak["count"]:
        return None
    powers = [0, *(10**power for power in range(1, len(str(peak["count"])) + 1))]
    base = alt.Chart(summaries.select("label", "count", "words")).encode(
        alt.X("label:N", sort=None, title="Size", axis=alt.Axis(labelAngle=0)),
        alt.Y(
            "count:Q",
            title="Grids (logarithmic)",
            scale=alt.Scale(type="symlog", domain=[0, powers[-1] * 2]),
            axis=alt.Axis(values=powers, labelExpr="format(datum.value, '~s')"),
        ),
        tooltip=[
            alt.Tooltip("label", title="Size"),
            alt.Tooltip("count", title="Grids", format=","),
            alt.Tooltip("words", title="Words", format=","),
        ],
    )
    labels = base.mark_text(dy=-8).encode(alt.Text("count:Q", format=","))
    return Chart(f"{peak['label']} has the most grids", base.mark_bar(width={"band": 0.7}) + labels)


def _statistics(summaries: pl.DataFrame) -> Table:
    columns = [
        Column("label", "Size"),
        Column("count", "Grids"),
        Column("words", "Words"),
        Column("letter_space", "Letter space", _large, numeric=True),
        Column("word_space", "Word space", _large, numeric=True),
        Column("nodes", "Nodes visited"),
        Column("seconds", "Seconds"),
    ]
    return Table("search", "The search at each size", summaries, columns)


def _large(digits: str) -> str:
    if len(digits) <= 9:
        return f"{int(digits):,}"
    mantissa, power = f"{Decimal(digits):.1e}".split("e+")
    return f"{mantissa} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
