"""The section about the entries that cleaning dropped."""

import altair as alt
import polars as pl

from lexigrid.lexicon.playable import DUPLICATE
from lexigrid.report.columns import count_axis
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.wording import counted, percent

EXAMPLES = 5
LONGEST_EXAMPLE = 40
REPEAT = "repeat of a kept word"
"""A plainer name for a duplicate, which loses no word."""


def what_was_dropped(
    entries: int, kept: int, rejected: pl.DataFrame, hidden_texts: pl.Series
) -> Section:
    rejected = rejected.with_columns(pl.col("reason").replace(DUPLICATE, REPEAT))
    counts = rejected.group_by("reason").agg(entries=pl.len())
    reasons = counts.sort("entries", "reason", descending=[True, False])
    finding = (
        f"Of {counted(entries, 'entry', 'entries')}, cleaning kept {counted(kept, 'word')} and "
        f"dropped {f'{len(rejected):,}' if len(rejected) else 'none'}."
    )
    if repeats := rejected.filter(reason=REPEAT).height:
        finding += f" Of those, {repeats:,} only repeated the letters of a word that was kept."
    table = _table(reasons, rejected.filter(~pl.col("entry").is_in(hidden_texts.implode())))
    return [finding], {"dropped": table, "dropped_chart": _chart(reasons)}


def _chart(reasons: pl.DataFrame) -> Chart | None:
    if len(reasons) < 2:
        return None
    most, dropped = reasons["entries"][0], reasons["entries"].sum()
    first = [f"“{reason}”" for reason in reasons.filter(entries=most)["reason"]]
    bars = (
        alt.Chart(reasons)
        .mark_bar()
        .encode(
            alt.X("entries:Q", title="Entries dropped", axis=count_axis(most)),
            alt.Y("reason:N", title=None, sort=None),
            tooltip=[
                alt.Tooltip("reason", title="Reason"),
                alt.Tooltip("entries", format=",", title="Entries"),
            ],
        )
    )
    title = f"The commonest reason is {first[0]}: {percent(most / dropped)} of those dropped"
    if len(first) > 1:
        title = (
            f"{len(first)} reasons tie for the most, at {counted(most, 'entry', 'entries')} each"
        )
    return Chart(title, bars, height=max(140, 34 * len(reasons)))


def _table(reasons: pl.DataFrame, showable: pl.DataFrame) -> Table:
    entry = pl.col("entry")
    short = entry.str.head(LONGEST_EXAMPLE)
    spread = entry.sample(pl.len().clip(upper_bound=EXAMPLES), seed=0).sort()
    examples = (
        showable.select("reason", pl.when(short == entry).then(entry).otherwise(short + "…"))
        .unique(maintain_order=True)
        .group_by("reason")
        .agg(examples=spread.str.join(", "))
    )
    columns = [
        Column("reason", "Reason"),
        Column("entries", "Entries"),
        Column("examples", "Such as", prose=True),
    ]
    rows = reasons.join(examples, on="reason", how="left", maintain_order="left")
    return Table("dropped", "What cleaning dropped", rows, columns)
