"""The sections about the lengths of words, and the affixes that make some of them cheap."""

import altair as alt
import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.slices import affixes_by_length, count_by_length
from lexigrid.report.columns import LENGTH_AXIS, count_axis
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.results import Words
from lexigrid.report.site import Row
from lexigrid.report.wording import counted, listed, percent, portion

ENOUGH_FOR_A_SHARE = 100
LONG = (12, 16)
"""The lengths of the words that the finding about affixes calls long."""
LENGTH_TIP = alt.Tooltip("length", title="Letters")
SHARE_TIP = alt.Tooltip("share", format=".4~p", title="Share of that length")


def word_lengths(words: pl.DataFrame, totals: Row, english: bool) -> Section:
    by_length = words.group_by("length").agg(pl.col("cheap").sum().cast(pl.Int64))
    lengths = count_by_length(words).join(by_length, on="length").sort("length")
    lengths = lengths.with_columns(share=pl.col("cheap") / pl.col("words"))
    findings = [
        f"The words hold {totals['letters']:,} letters, {totals['mean_length']:.2f} on average."
    ]
    if cheap := int(lengths["cheap"].sum()):
        findings.append(
            f"{percent(cheap / len(words))} of the words are cheap: a shorter word plus a "
            "stock affix such as -s or re-."
        )
    columns = [Column("length", "Length"), Column("words", "Words"), Column("letters", "Letters")]
    if english or cheap:
        share = Column("share", "Share", portion, csv_heading="Share that is cheap")
        columns += [Column("cheap", "Cheap", csv_heading="Cheap words"), share]
    return findings, {
        "length_chart": _length_chart(lengths),
        "cheap_chart": _cheap_chart(lengths) if cheap else None,
        "length_table": Table("lengths", "Words by length", lengths, columns),
    }


def _length_chart(lengths: pl.DataFrame) -> Chart:
    peaks = lengths.filter(pl.col("words") == pl.col("words").max())
    bars = (
        alt.Chart(lengths)
        .mark_bar()
        .encode(
            LENGTH_AXIS,
            alt.Y("words:Q", title="Words", axis=count_axis(peaks["words"][0])),
            tooltip=[LENGTH_TIP, alt.Tooltip("words", format=",", title="Words")],
        )
    )
    subject = "length is" if len(peaks) == 1 else "lengths are"
    return Chart(f"The commonest {subject} {listed(map(str, peaks['length']))} letters", bars)


def _cheap_chart(lengths: pl.DataFrame) -> Chart:
    sizeable = lengths.filter(pl.col("words") >= ENOUGH_FOR_A_SHARE)
    title = "Cheap words peak at {length} letters, as {share} of the words that long"
    if sizeable["cheap"].sum() and len(sizeable) < len(lengths):
        lengths, title = sizeable, f"{title} (lengths with {ENOUGH_FOR_A_SHARE} words or more)"
    peak = lengths.sort("share", descending=True, maintain_order=True).row(0, named=True)
    bars = (
        alt.Chart(lengths)
        .mark_bar()
        .encode(
            LENGTH_AXIS,
            alt.Y("share:Q", title="Share that is cheap", axis=alt.Axis(format="%", tickCount=5)),
            tooltip=[LENGTH_TIP, SHARE_TIP, alt.Tooltip("cheap", format=",", title="Cheap words")],
        )
    )
    return Chart(title.format(length=peak["length"], share=portion(peak["share"])), bars)


def affixes(words: Words) -> Section:
    counts = affixes_by_length(words.table).drop("example")
    examples = words.for_people(words.table).group_by("length", "affix").agg(example=pl.min("word"))
    rows = counts.join(examples, on=["length", "affix"], how="left", maintain_order="left")
    columns = [
        Column("length", "Length"),
        Column("affix", "Affix"),
        Column("words", "Words"),
        Column("share", "Share", portion, csv_heading="Share of that length"),
        Column("example", "Such as"),
    ]
    findings, further = long_words(words.table) if words.about["language"] == ENGLISH else ([], [])
    return findings, {
        "long_words": [*findings, *further],
        "affix_chart": _affix_chart(counts) if len(counts) else None,
        "affix_table": Table("affixes", "Affixes by length", rows, columns),
    }


def long_words(words: pl.DataFrame) -> tuple[list[str], list[str]]:
    """A finding about the affixes of long words, and what else to say of them.

    -ally and under- go by letters, so that `nationally` counts though its affix is -ly.
    """
    long = words.filter(pl.col("length").is_between(*LONG))
    if long.is_empty():
        return [], []
    among = f"Of the {counted(len(long), 'word')} of {LONG[0]} to {LONG[1]} letters"
    findings = [
        f"{among}, {portion(count / len(long))} are a shorter word plus {affix}, "
        "their commonest affix."
        for affix, count in _commonest_first(long.with_columns(words=1)).head(1).rows()
    ]
    ally, under = (
        portion(len(long.filter(test)) / len(long))
        for test in (long["word"].str.ends_with("ally"), long["word"].str.starts_with("under"))
    )
    opening = "Of the same words" if findings else among
    return findings, [f"{opening}, {ally} end in -ally and {under} start with under-."]


def _commonest_first(counts: pl.DataFrame) -> pl.DataFrame:
    totals = counts.drop_nulls("affix").group_by("affix").agg(pl.sum("words"))
    return totals.sort("words", "affix", descending=[True, False])


def _affix_chart(counts: pl.DataFrame) -> Chart:
    totals = _commonest_first(counts)
    sizeable = counts.filter(pl.col("words") / pl.col("share") >= ENOUGH_FOR_A_SHARE - 0.5)
    dots = (
        alt.Chart(sizeable if len(sizeable) else counts)
        .mark_circle(opacity=1)
        .encode(
            LENGTH_AXIS,
            alt.Y("affix:N", title="Affix", sort=totals["affix"].to_list()),
            alt.Size("share:Q", legend=None, scale=alt.Scale(range=[2, 300])),
            tooltip=[
                alt.Tooltip("affix", title="Affix"),
                LENGTH_TIP,
                alt.Tooltip("words", format=",", title="Words"),
                SHARE_TIP,
            ],
        )
    )
    first = totals.filter(words=totals["words"][0])["affix"]
    title = (
        f"The commonest {'affix is' if len(first) == 1 else 'affixes are'} {listed(first)}. "
        "A dot’s area is the affix’s share of the words of that length"
    )
    return Chart(title, dots, height=max(120, 30 * len(totals)))
