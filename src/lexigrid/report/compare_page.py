"""The page that sets two dictionaries side by side: their words, Boggle odds and squares."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.report import credits
from lexigrid.report.columns import (
    CHANCE,
    INTERVAL,
    LENGTH,
    LENGTH_AXIS,
    WORD,
    ZIPF,
    count_axis,
    definition_column,
)
from lexigrid.report.edition.dice import notices_of
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.results import ComparedList, Comparison, mean_words
from lexigrid.report.site import Page
from lexigrid.report.squares.filters import filters_in_force
from lexigrid.report.wording import counted, mean, ratio, size_label

COMMONEST = 100
COMMONEST_A_LENGTH = 5
LIKELIEST = 50


def compare_page(results: Comparison) -> Page:
    main, other = results.main, results.other
    own = [_own_words(side, results.differences) for side in (main, other)]
    commonest = {
        main.name: _commonest(main, other, own[0]),
        other.name: _commonest(other, main, own[1]),
    }
    sections = [_shared(results), _boggle(results, pl.concat(own)), _squares(results)]
    content = {
        "other": other.words.about,
        "same_letters": all(
            main.words.about[key] == other.words.about[key]
            for key in ("language", "fold_accents", "keep_letters")
        ),
        "commonest": commonest,
        "length_chart": _length_chart(main, other, results.overlap),
        "length_table": _length_table(main, other, results.overlap, own),
        "hidden_words": len(results.differences) - sum(map(len, own)),
        **{name: part for _, parts in sections for name, part in parts.items()},
    }
    return Page(
        "compare.html",
        f"Compared with {other.name}",
        [finding for found, _ in sections for finding in found],
        content,
        credits=[
            other.words.about["credit"],
            *(side.words.corpus["credit"] for side in (main, other)),
            *credits.of_meanings([*main.meanings.sources, *other.meanings.sources]),
        ],
        downloads=list(commonest.values()),
        notices=notices_of(main.editions),
    )


def _shared(results: Comparison) -> Section:
    main, other = results.main.name, results.other.name
    both, only_main, only_other = results.overlap["both", "only_main", "only_other"].sum().row(0)
    finding = (
        f"{main} and {other} share {counted(both, 'word')}. {main} has {only_main:,} of its own, "
        f"and {other} has {only_other:,}."
    )
    for owner, rest in ((main, other), (other, main)):
        if dropped := results.differences.filter(only_in=owner)["dropped"].count():
            finding += (
                f" The file of {rest} has {dropped:,} of {owner}’s, but cleaning dropped them."
            )
    return [finding], {}


def _boggle(results: Comparison, own: pl.DataFrame) -> Section:
    main, other = results.main, results.other
    totals = _boggle_totals(main, other)
    findings = [
        f"In {row['dice']}, a board holds {mean(row['main'])} words of {main.name} on average, "
        f"and {mean(row['other'])} of {other.name}."
        for row in totals.head(1).to_dicts()
    ]
    headings = {
        "main": main.name,
        "other": other.name,
        "only_main": f"Only in {main.name}",
        "only_other": f"Only in {other.name}",
    }
    columns = [Column(key, heading, mean) for key, heading in headings.items()]
    return findings, {
        "boggle": Table(
            "boggle", "Mean words on a board", totals, [Column("dice", "Edition"), *columns]
        ),
        "own_letters": [
            ours.title
            for ours, theirs in zip(main.editions, other.editions, strict=True)
            if ours != theirs
        ],
        "likeliest": [_likeliest(edition, main, other, own) for edition in main.editions],
    }


def _squares(results: Comparison) -> Section:
    main, other = results.main, results.other
    counts, gap = _square_counts(main, other), (pl.col("main") - pl.col("other")).abs()
    grids = f"grids {filters_in_force(results.search) if results.search else ''}".strip()
    findings = [
        f"The counts of {grids} differ most at {size_label(row['size'])}: {row['main']:,} in "
        f"{main.name} against {row['other']:,} in {other.name}."
        for row in counts.filter(gap > 0, gap == gap.max()).head(1).to_dicts()
    ]
    columns = [
        Column("size", "Size", size_label),
        Column("main", main.name),
        Column("other", other.name),
        Column("ratio", f"{other.name} ÷ {main.name}", ratio),
    ]
    return findings, {"squares": Table("squares", f"The counts of {grids}", counts, columns)}


def _own_words(side: ComparedList, differences: pl.DataFrame) -> pl.DataFrame:
    """Those that the other list lacks and that may be shown, commonest first."""
    fate = pl.format("dropped {}: {}", "dropped_entry", "dropped").fill_null("absent")
    own = differences.filter(only_in=side.name).with_columns(folded="word", fate=fate)
    return side.words.for_people(own, side.meanings)


def _commonest(side: ComparedList, rest: ComparedList, words: pl.DataFrame) -> Table:
    fate = Column(
        "fate",
        f"In {rest.name}",
        note=f"A dropped word is in the file of {rest.name}, but cleaning took it out.",
    )
    columns = [WORD, LENGTH, ZIPF, *[fate] * words["dropped"].is_not_null().any()]
    caption = f"Only in {side.name}, commonest first"
    return Table(
        f"only-in-{side.name}", caption, words, columns + definition_column(words), COMMONEST
    )


def _length_chart(main: ComparedList, other: ComparedList, overlap: pl.DataFrame) -> Chart | None:
    gaps = overlap.with_columns(gap=pl.col("only_main") + pl.col("only_other")).filter(
        pl.col("gap") > 0
    )
    if gaps.is_empty():
        return None
    peak = gaps.sort("gap", descending=True, maintain_order=True).row(0, named=True)
    labels = {"only_main": f"Only in {main.name}", "only_other": f"Only in {other.name}"}
    counts = gaps.unpivot(list(labels), index="length", variable_name="side", value_name="words")
    counts = counts.with_columns(list=pl.col("side").replace(labels))
    scale = alt.Scale(domain=list(labels.values()))
    legend = alt.Legend(direction="vertical", labelLimit=220)
    lines = (
        alt.Chart(counts)
        .mark_line(point=alt.OverlayMarkDef(size=70))
        .encode(
            LENGTH_AXIS,
            alt.Y("words:Q", title="Words", axis=count_axis(max(counts["words"]))),
            alt.Color("list:N", title=None, scale=scale, legend=legend),
            alt.Shape("list:N", title=None, scale=scale, legend=legend),
            tooltip=[
                alt.Tooltip("list", title="List"),
                alt.Tooltip("length", title="Length"),
                alt.Tooltip("words", format=",", title="Words"),
            ],
        )
    )
    title = f"The lists differ most at {peak['length']} letters, by {counted(peak['gap'], 'word')}"
    return Chart(title, lines)


def _length_table(
    main: ComparedList, other: ComparedList, overlap: pl.DataFrame, own: Sequence[pl.DataFrame]
) -> Table:
    columns = [Column("length", "Length"), Column("both", "In both")]
    for key, side, words in zip(("only_main", "only_other"), (main, other), own, strict=True):
        examples = pl.col("word").head(COMMONEST_A_LENGTH).str.join(", ").alias(f"{key}_words")
        overlap = overlap.join(words.group_by("length").agg(examples), on="length", how="left")
        commonest = Column(
            f"{key}_words", "Such as", csv_heading=f"Commonest only in {side.name}", prose=True
        )
        columns += [Column(key, f"Only in {side.name}"), commonest]
    return Table("lengths", "Words by length", overlap.sort("length"), columns)


def _boggle_totals(main: ComparedList, other: ComparedList) -> pl.DataFrame:
    def only(side: ComparedList, rest: ComparedList, dice: str) -> float:
        return mean_words(side.odds[dice].join(rest.words.table, on="word", how="anti"))

    rows = [
        (
            edition.title,
            mean_words(main.odds[edition.name]),
            mean_words(other.odds[edition.name]),
            only(main, other, edition.name),
            only(other, main, edition.name),
        )
        for edition in main.editions
    ]
    return pl.DataFrame(rows, ["dice", "main", "other", "only_main", "only_other"], orient="row")


def _likeliest(
    edition: Edition, main: ComparedList, other: ComparedList, own: pl.DataFrame
) -> Table:
    odds = pl.concat(
        side.odds[edition.name].select(
            "probability", "low", "high", folded="word", only_in=pl.lit(side.name)
        )
        for side in (main, other)
    )
    rows = own.join(odds.filter(pl.col("probability") > 0), on=["folded", "only_in"])
    rows = rows.sort("probability", "folded", descending=[True, False])
    meaning = definition_column(rows.head(LIKELIEST))
    columns = [WORD, Column("only_in", "Only in"), CHANCE, *INTERVAL, *meaning]
    caption = f"The likeliest words that one list lacks: {edition.title}"
    return Table.ranking(f"likeliest-{edition.name}", caption, rows, columns, LIKELIEST)


def _square_counts(main: ComparedList, other: ComparedList) -> pl.DataFrame:
    rows = [(size, count, other.squares[size]) for size, count in main.squares.items()]
    schema = pl.Schema({"size": pl.String(), "main": pl.Int64(), "other": pl.Int64()})
    times = pl.when(pl.col("main") > 0).then(pl.col("other") / pl.col("main"))
    return pl.DataFrame(rows, schema, orient="row").with_columns(ratio=times)
