"""The page that sets editions of Boggle side by side."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import altair as alt
import polars as pl

from lexigrid.report.columns import WORD, lines_axis
from lexigrid.report.edition.boards import LONG_WORD
from lexigrid.report.edition.dice import notices_of
from lexigrid.report.parts import Chart, Column, Table
from lexigrid.report.results import EditionOdds, Words
from lexigrid.report.settings import ReportSettings
from lexigrid.report.site import Page
from lexigrid.report.wording import chance, counted, listed, mean, portion, ratio, rise

CHANGE = [
    Column(
        "change",
        "Change",
        rise,
        csv_heading="Change in the share of boards",
        note="“Change” is in percentage points, and “Ratio” is after ÷ before.",
    ),
    Column("times", "Ratio", ratio, csv_heading="After ÷ before"),
]

share, before, after = pl.col("probability"), pl.col("before"), pl.col("after")


class Measure(NamedTuple):
    """A column of the overview that has a finding and a chart."""

    column: str
    show: Callable[[float], str]
    verbs: tuple[str, str]
    """For one edition, and for several."""
    unit: str
    label: str
    axis: dict[str, Any]


MEAN = Measure("long_words", mean, ("gives", "give"), "a sampled board", "Mean on a board", {})
ROLLABLE = Measure(
    "rollable",
    portion,
    ("can roll", "can roll"),
    "of them",
    "Share of the words",
    {"format": "%", "values": [0, 0.5, 1]},
)


class Move(NamedTuple):
    """What changes for a player who moves from one edition to another."""

    label: str
    summary: str
    tables: list[Table]


def editions_page(words: Words, editions: Sequence[EditionOdds], settings: ReportSettings) -> Page:
    """Editions differ in their shortest word, so they are compared on words that all allow."""
    shortest = max(LONG_WORD, *(edition.rules.shortest for edition in editions))
    long = f"words of {shortest} letters or more"
    rows = [_row(edition, words, shortest, settings.min_length) for edition in editions]
    overview = pl.DataFrame(rows)
    richest, words_chart = _leader(overview, MEAN, long)
    widest, rollable_chart = _leader(overview, ROLLABLE, long)
    columns = [
        Column("title", "Edition"),
        Column("shortest", "Shortest word"),
        Column("words", "Mean words, all lengths", mean),
        Column("long_words", f"Mean {long}", mean),
        Column("points", "Mean points", mean),
        Column("impossible", f"{long.capitalize()} never rolled"),
        Column("likeliest", f"Likeliest word of {settings.min_length} letters or more"),
        Column("score", "Points on the best board found"),
    ]
    changes = [_change(words, editions[0], other, settings) for other in editions[1:]]
    content = {
        "overview": Table("overview", "The editions, each by its own rules", overview, columns),
        "words_chart": words_chart,
        "rollable_chart": rollable_chart,
        "changes": changes,
        "likeliest": _side_by_side(words, editions, settings),
        "editions": editions,
        "may_show": words.may_show,
        "hidden_words": len(words.hidden),
    }
    return Page(
        "editions.html",
        "Boggle editions compared",
        [richest, widest],
        content,
        downloads=[table for change in changes for table in change.tables],
        notices=notices_of([edition.rules for edition in editions]),
    )


def _row(edition: EditionOdds, words: Words, shortest: int, min_length: int) -> dict[str, Any]:
    means = dict(edition.summary["measure", "mean"].rows())
    long = edition.odds.filter(pl.col("length") >= shortest)
    rollable = long.filter(share > 0).height
    return {
        "title": edition.rules.title,
        "shortest": edition.rules.shortest,
        "words": means["words"],
        "long_words": edition.mean_words(shortest),
        "points": means["points"],
        "impossible": len(long) - rollable,
        "rollable": rollable / max(len(long), 1),
        "likeliest": words.for_people(_ranked(edition, words, min_length).head(1))["word"].first(),
        "score": edition.best["score"],
    }


def _ranked(edition: EditionOdds, words: Words, min_length: int) -> pl.DataFrame:
    return words.visible(edition.odds).filter(pl.col("length") >= min_length, share > 0)


def _leader(overview: pl.DataFrame, measure: Measure, long: str) -> tuple[str, Chart]:
    """A finding about the edition that has the most `long` words, and the chart of it."""
    column, label = measure.column, measure.label
    ranked = overview["title", column].sort(column, "title", descending=[True, False])
    ranked = ranked.with_columns(text=pl.Series(map(measure.show, ranked[column])))
    (_, most, best), (least_title, _, least) = ranked.row(0), ranked.row(-1)
    leaders = ranked.filter(text=best)["title"]
    title = f"{listed(leaders)} {measure.verbs[len(leaders) > 1]} the most {long}"
    finding = f"{title}: {best} {measure.unit}, against {least} for {least_title}."
    if best == least:
        about = "" if ranked[column].n_unique() == 1 else "about "
        title = f"Every edition {measure.verbs[0]} {about}as many {long}: {best} {measure.unit}"
        finding = f"{title}."
    axis = alt.Axis(tickCount=4, **measure.axis)
    size_on_its_own_line = pl.col("title").str.replace(" (", "\n(", literal=True)
    room_for_labels = alt.Scale(domain=[0, 1.45 * most or 1], nice=False)
    base = alt.Chart(ranked.with_columns(lines=size_on_its_own_line)).encode(
        alt.X(f"{column}:Q", title=label, axis=axis, scale=room_for_labels),
        alt.Y("lines:N", title=None, sort=None, axis=lines_axis()),
        tooltip=[
            alt.Tooltip("title", title="Edition"),
            alt.Tooltip("text", title=label),
        ],
    )
    values = base.mark_text(align="left", dx=4).encode(text="text:N")
    return finding, Chart(title, base.mark_bar() + values, height=38 * len(ranked))


def _change(words: Words, old: EditionOdds, new: EditionOdds, settings: ReportSettings) -> Move:
    shortest = max(settings.min_length, old.rules.shortest, new.rules.shortest)
    both = (
        old.odds.filter(pl.col("length") >= shortest)
        .select("word", before=share)
        .join(new.odds.select("word", after=share), on="word")
        .with_columns(change=after - before, times=pl.when(before > 0).then(after / before))
    )
    kinds = {
        "gains": ("The biggest gains", after > before),
        "losses": ("The biggest losses", after < before),
        "possible": ("Words that become possible", (before == 0) & (after > 0)),
        "impossible": ("Words that become impossible", (before > 0) & (after == 0)),
    }
    columns = [
        WORD,
        Column("before", "Before", chance, csv_heading=f"Share of boards in {old.rules.title}"),
        Column("after", "After", chance, csv_heading=f"Share of boards in {new.rules.title}"),
    ]
    counts, tables = {}, []
    for kind, (caption, test) in kinds.items():
        found = both.filter(test).sort(-pl.col("change").abs(), "word")
        counts[kind] = len(found)
        rows = words.for_people(found)
        name = f"{kind}-{old.rules.name}-to-{new.rules.name}"
        if kind in ("gains", "losses"):
            tables.append(Table.ranking(name, caption, rows, columns + CHANGE, settings.top))
        else:
            tables.append(Table(name, caption, rows, columns, settings.top))
    summary = (
        f"From {old.rules.title} to {new.rules.title}, among words of "
        f"{counted(shortest, 'letter')} or more, the odds rise for {counts['gains']:,} and fall "
        f"for {counts['losses']:,}. That makes {counts['possible']:,} possible and "
        f"{counts['impossible']:,} impossible."
    )
    return Move(new.rules.title, summary, tables)


def _side_by_side(words: Words, editions: Sequence[EditionOdds], settings: ReportSettings) -> Table:
    """The words that rank highest in any edition."""
    tops = [_ranked(edition, words, settings.min_length).head(settings.top) for edition in editions]
    ranks = pl.concat(top.select("word").with_row_index("rank") for top in tops)
    rows = ranks.sort("rank", "word").select("word").unique(maintain_order=True).head(settings.top)
    rollable = pl.concat(_ranked(one, words, settings.min_length)["word"] for one in editions)
    columns = [WORD]
    for number, edition in enumerate(editions):
        shares = edition.odds.select("word", share.alias(f"share {number}"))
        rows = rows.join(shares, on="word", how="left", maintain_order="left")
        columns.append(Column(f"share {number}", edition.rules.title, chance))
    caption = "The share of boards that hold each word"
    return Table("likeliest", caption, words.for_people(rows), columns, out_of=rollable.n_unique())
