"""The page about a dictionary: what was read, what was dropped, and the lengths of its words."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import polars as pl

from lexigrid.report.parts import Chart, Column, Table, counted
from lexigrid.report.site import Page

EXAMPLES = 6


def dictionary_page(
    about: Mapping[str, Any],
    totals: Mapping[str, Any],
    lengths: pl.DataFrame,
    rejected: pl.DataFrame,
) -> Page:
    findings = [
        f"Of {counted(about['entries'], 'entry', 'entries')}, cleaning kept "
        f"{counted(totals['words'], 'word')} and dropped {len(rejected):,}.",
        f"The words hold {totals['letters']:,} letters, {totals['mean_length']:.2f} on average.",
    ]
    content = {
        "length_chart": _length_chart(lengths),
        "length_table": Table(
            "lengths",
            "Words by length",
            lengths,
            [Column("length", "Letters"), Column("words", "Words"), Column("letters", "In all")],
        ),
        "dropped": _dropped(rejected),
    }
    return Page("dictionary.html", "Dictionary", findings, content)


def _length_chart(lengths: pl.DataFrame) -> Chart:
    peak = lengths.sort("words", descending=True, maintain_order=True).row(0, named=True)
    bars = (
        alt.Chart(lengths)
        .mark_bar()
        .encode(
            alt.X("length:O", title="Letters in the word", axis=alt.Axis(labelAngle=0)),
            alt.Y("words:Q", title="Words"),
            tooltip=["length", alt.Tooltip("words", format=",")],
        )
    )
    return Chart(f"The commonest length is {peak['length']} letters", bars)


def _dropped(rejected: pl.DataFrame) -> Table:
    entry = pl.col("entry")
    spread = entry.sample(pl.len().clip(upper_bound=EXAMPLES), seed=0).sort()
    reasons = rejected.group_by("reason").agg(entries=pl.len(), examples=spread.str.join(", "))
    columns = [
        Column("reason", "Reason"),
        Column("entries", "Entries"),
        Column("examples", "Such as"),
    ]
    ordered = reasons.sort("entries", "reason", descending=[True, False])
    return Table("dropped", "What cleaning dropped", ordered, columns)
