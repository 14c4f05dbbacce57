"""The section about three lists or more: how many words each choice of them has to itself."""

from collections.abc import Mapping

import altair as alt
import polars as pl

from lexigrid.report.columns import LINE_HEIGHT, count_axis, lines_axis
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.results import Words
from lexigrid.report.site import Part
from lexigrid.report.wording import counted, listed, portion

FEWEST_LISTS = 3
MOST_BARS = 15
EXAMPLES = 5


def overlaps(membership: pl.DataFrame | None, lists: Mapping[str, Words]) -> tuple[Section, Part]:
    """The section, and the part that static/overlaps.js saves from. `lists` is in column order."""
    if membership is None or len(lists) < FEWEST_LISTS:
        return ([], {"overlap_table": None}), {"groups": []}
    groups = _groups(membership, lists)
    in_all = groups.filter(pl.col("lists").list.len() == len(lists))["words"].sum()
    in_one = groups.filter(pl.col("lists").list.len() == 1)["words"].sum()
    finding = (
        f"{listed(lists)} have {counted(len(membership), 'word')} between them: "
        f"{in_all:,} in all {len(lists)} lists, and {in_one:,} in only one."
    )
    columns = [
        Column("label", "Words that are", prose=True),
        Column("words", "Words"),
        Column("share", "Share", portion, csv_heading="Share of the words in any list"),
        Column("examples", "Such as", prose=True),
    ]
    table = Table("overlaps", "Which lists have each word", groups, columns)
    saved = [
        {"name": f"only-in-{'+'.join(names)}", "words": shown, "hidden": count - len(shown)}
        for names, shown, count in groups["lists", "shown", "words"].iter_rows()
    ]
    return ([finding], {"overlap_table": table, "overlap_chart": _chart(groups)}), {"groups": saved}


def _groups(membership: pl.DataFrame, lists: Mapping[str, Words]) -> pl.DataFrame:
    """A row for each choice of lists that has words, the largest first."""
    hidden = pl.concat(words.hidden for words in lists.values())
    rows = []
    for held, group in membership.partition_by(membership.columns[1:], as_dict=True).items():
        names = [name for name, has in zip(lists, held, strict=True) if has]
        spellings = lists[names[0]].spellings  # English `area` is not Spanish `área`.
        shown = group.filter(~pl.col("word").is_in(hidden.implode()))["word"].replace(spellings)
        rows.append(
            {
                "lists": names,
                "label": "in every list" if all(held) else f"only in {listed(names)}",
                "words": len(group),
                "share": len(group) / len(membership),
                "shown": shown.to_list(),
                "examples": ", ".join(shown.sample(min(EXAMPLES, len(shown)), seed=0).sort()),
            }
        )
    frame = pl.DataFrame(rows, schema_overrides={"shown": pl.List(pl.String)})
    return frame.sort("words", "label", descending=[True, False])


def _chart(groups: pl.DataFrame) -> Chart:
    top = groups.head(MOST_BARS)
    bars = (
        alt.Chart(top.select("label", "words", lines=pl.col("lists").list.join("\n+ ")))
        .mark_bar()
        .encode(
            alt.X("words:Q", title="Words", axis=count_axis(top["words"][0])),
            alt.Y("lines:N", title=None, sort=None, axis=lines_axis()),
            tooltip=[
                alt.Tooltip("label", title="Words that are"),
                alt.Tooltip("words", title="Words", format=","),
            ],
        )
    )
    label, most = top["label", "words"].row(0)
    tied = groups.filter(words=most).height
    title = f"The largest group is the words {label}: {most:,}"
    if tied > 1:
        title = f"{tied} groups tie for the largest, at {counted(most, 'word')} each"
    if len(top) < len(groups):
        title += f" (the largest {len(top)} of {len(groups)} groups)"
    lines = max(top["lists"].list.len())
    return Chart(title, bars, height=len(top) * (lines + 1) * LINE_HEIGHT)
