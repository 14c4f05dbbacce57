"""The page about word squares: how many there are, and the best of them."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import altair as alt
import polars as pl

from lexigrid.report.filters import command_options, filters_in_force
from lexigrid.report.parts import Chart, Column, Table
from lexigrid.report.results import SizeResults, SquaresResults
from lexigrid.report.site import Page, Part
from lexigrid.report.word_data import key_of
from lexigrid.report.wording import counted, listed, roughly, size_label
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import Cell, blocks_of, entries_of, words_in

RULES = {
    "double": "Every {entry} is a different word. A grid and its mirror image, with across and "
    "down swapped, count once where both fit.",
    "symmetric": "Every {entry} is a word, and each column repeats the row with the same number.",
    "any": "Every {entry} is a word. Words may repeat, and a grid with across and down swapped "
    "counts too.",
}


class Grid(NamedTuple):
    """A card of the gallery."""

    size: str
    rows: list[str]
    words: list[str]
    rarest: str
    """Its weakest word, as people spell it."""
    marked: list[Cell]
    """The cells of that word."""
    usage: str
    puzzle: str | None
    proved: bool
    """False if the search for the best gave up, so that there may be a better one."""


def squares_page(results: SquaresResults) -> Page:
    search = results.sizes[0].summary
    summaries = pl.DataFrame([size.summary for size in results.sizes], infer_schema_length=None)
    summaries = summaries.with_columns(label=pl.col("size").str.replace("x", "×"))
    unseen = {*results.adult, *results.words.hidden}
    grids = [grid for size in results.sizes for grid in _grids(size, results)]
    shown = [grid for grid in grids if unseen.isdisjoint(grid.words)]
    largest = max(shown, key=lambda grid: len("".join(grid.rows)), default=None)
    filters = filters_in_force(search)
    only = f", counting only grids {filters}" if filters else ""
    part = _search_part(results, unseen)
    blocks = "#" in (search["template"] or "")
    content = {
        "rule": RULES[search["mode"]].format(
            entry="run of letters, across and down," if blocks else "row and column"
        ),
        "count_chart": _count_chart(summaries, only),
        "statistics": _statistics(summaries, only),
        "reasons": summaries.drop_nulls("why_nothing").select("label", "why_nothing").rows(),
        "galleries": {size: list(grids) for size, grids in groupby(shown, attrgetter("size"))},
        "hidden": len(grids) - len(shown),
        "unproved": list(dict.fromkeys(grid.size for grid in shown if not grid.proved)),
        "options": command_options(search),
        "example": summaries.row(0, named=True),
    }
    return Page(
        "squares.html",
        "Word squares",
        _findings(summaries, largest, only),
        content,
        [results.words.corpus["credit"]],
        {"squares": part} if part["sizes"] else {},
        picture=largest.rows if largest else (),
    )


def _grids(size: SizeResults, results: SquaresResults) -> Iterator[Grid]:
    for row in size.best.to_dicts():
        rows = [word for name, word in row.items() if name.startswith("row_")]
        rarest = row["rarest"]
        entry = next(one for one in entries_of(blocks_of(rows)) if one.read(rows) == rarest)
        yield Grid(
            size_label(size.summary["size"]),
            rows,
            row["words"],
            results.words.spellings.get(rarest, rarest),
            entry.cells,
            _usage(row["zipf"][row["words"].index(rarest)], row.get("min_score")),
            row["puzzle"],
            row.get("proved") is not False,
        )


def _usage(zipf: float | None, score: float | None) -> str:
    """Why a word is its grid's weakest."""
    if score is not None:
        return f"scored {score:g}"
    once_in = float(f"{10 ** (9 - (zipf or 0)):.2g}")
    return f"once in {roughly(once_in)} words" if zipf else "too rare to count"


def _findings(summaries: pl.DataFrame, largest: Grid | None, only: str) -> list[str]:
    some, none = (summaries.filter((pl.col("count") > 0) == found) for found in (True, False))
    findings = []
    if len(some):
        counts = listed(f"{count:,} at {label}" for label, count in some["label", "count"].rows())
        total = counted(int(some["count"].sum()), "grid")
        search = f"A search{only}," if only else "A complete search"
        findings.append(f"{search} found {total}: {counts}.")
    if len(none):
        findings.append(f"There are none at {listed(none['label'])}{only}.")
    if largest:
        found = "" if largest.proved else " found"
        among = " of those" if only else ""
        findings.append(f"The best {largest.size}{among}{found} is {' / '.join(largest.rows)}.")
    return findings


def _search_part(results: SquaresResults, unseen: set[str]) -> Part:
    """For static/answers.js: each size's words, with their counts and best grids."""

    def showable(best: str | None) -> str | None:
        return best if best and unseen.isdisjoint(words_in(best.split("/"))) else None

    def described(size: SizeResults, by_word: pl.DataFrame) -> Part:
        name, held = size.summary["size"], by_word.filter(pl.col("grids") > 0).sort("word")
        return {
            "size": name,
            "label": size_label(name),
            "lengths": sorted(Query.parse(name, template=size.summary["template"]).lengths),
            "words": {
                word: [count, showable(best), proved]
                for word, count, best, proved in held["word", "grids", "best", "proved"].iter_rows()
                if word not in unseen
            },
        }

    return {
        "key": key_of(results.words.table["word"]),
        "filters": filters_in_force(results.sizes[0].summary),
        "sizes": [described(one, one.by_word) for one in results.sizes if one.by_word is not None],
    }


def _count_chart(summaries: pl.DataFrame, only: str) -> Chart | None:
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
    title = f"{peak['label']} has the most grids{only}"
    return Chart(title, base.mark_bar(), height=30 * len(summaries))


def _statistics(summaries: pl.DataFrame, only: str) -> Table:
    def large(digits: str) -> str:
        return f"{int(digits):,}" if len(digits) <= 9 else roughly(Decimal(digits))

    columns = [
        Column("label", "Size"),
        Column("count", "Grids"),
        Column("words", "Words"),
        Column("letter_space", "Ways to fill the cells", large, numeric=True),
        Column("word_space", "Ways to choose the rows", large, numeric=True),
        Column("nodes", "Partial grids tried"),
        Column("seconds", "Seconds"),
    ]
    return Table("search", f"The search at each size{only}", summaries, columns)
