"""The section about how many grids there are of each size."""

from collections.abc import Sequence
from decimal import Decimal

import altair as alt
import polars as pl

from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.results import SizeResults
from lexigrid.report.wording import counted, listed, roughly

WAYS = "The “ways” take any letter of the alphabet in each cell, or any fitting word in each row."


def how_many(sizes: Sequence[SizeResults], only: str) -> Section:
    """`only` is a clause that names the search's filters, or nothing."""
    summaries = pl.DataFrame([size.summary for size in sizes], infer_schema_length=None)
    summaries = summaries.with_columns(label=pl.Series(size.label for size in sizes))
    some, none = (summaries.filter((pl.col("count") > 0) == found) for found in (True, False))
    findings = []
    if len(some):
        counts = listed(f"{count:,} at {label}" for label, count in some["label", "count"].rows())
        total = counted(int(some["count"].sum()), "grid")
        search = f"A search{only}," if only else "A complete search"
        sizes_found = f": {counts}" if len(some) > 1 else f" at {some['label'][0]}"
        findings.append(f"{search} found {total}{sizes_found}.")
    if len(none):
        findings.append(f"There are no grids at {listed(none['label'], 'or')}{only}.")
    return findings, {
        "count_chart": _chart(summaries, only),
        "statistics": _statistics(summaries, only),
        "reasons": summaries.drop_nulls("why_nothing").select("label", "why_nothing").rows(),
    }


def _chart(summaries: pl.DataFrame, only: str) -> Chart | None:
    peak = summaries.sort("count", descending=True, maintain_order=True).row(0, named=True)
    if not peak["count"]:
        return None
    powers = [0, *(10**power for power in range(1, len(str(peak["count"])) + 1))]
    # The counts stand in the axis, where a narrow screen cannot clip them.
    named = [f"{label}: {count:,}" for label, count in summaries["label", "count"].rows()]
    base = alt.Chart(summaries.select("label", "count", "words", named=pl.Series(named))).encode(
        alt.Y("named:N", sort=None, title=None),
        alt.X(
            "count:Q",
            title="Grids (×10 each step)",
            scale=alt.Scale(type="symlog", domain=[0, powers[-1]]),
            axis=alt.Axis(values=powers, labelExpr="format(datum.value, '~s')"),
        ),
        tooltip=[
            alt.Tooltip("label", title="Size"),
            alt.Tooltip("count", title="Grids", format=","),
            alt.Tooltip("words", title="Words", format=","),
        ],
    )
    most = summaries.filter(count=peak["count"])["label"]
    title = f"{listed(most)} {'has' if len(most) == 1 else 'have'} the most grids{only}"
    return Chart(title, base.mark_bar(), height=30 * len(summaries))


def _statistics(summaries: pl.DataFrame, only: str) -> Table:
    def large(digits: str) -> str:
        return f"{int(digits):,}" if len(digits) <= 9 else roughly(Decimal(digits))

    columns = [
        Column("label", "Size"),
        Column("count", "Grids"),
        Column("words", "Words"),
        Column("letter_space", "Ways to fill the cells", large, numeric=True, note=WAYS),
        Column("word_space", "Ways to choose the rows", large, numeric=True),
        Column("nodes", "Partial grids tried"),
        Column("seconds", "Seconds"),
    ]
    return Table("search", f"The search at each size{only}", summaries, columns)
