"""The parts that pages are made of: tables and charts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from lexigrid.report.wording import number

if TYPE_CHECKING:
    import altair as alt

CSV_DIGITS = 6

Section = tuple[list[str], dict[str, Any]]
"""Findings for the top of a page, and parts for its template by name."""


class Column(NamedTuple):
    key: str
    heading: str
    show: Callable[[Any], str] | None = None
    """Formats a value. Sorting and the CSV use the value itself."""
    numeric: bool = False
    """Set this for numbers that are stored as text."""
    csv_heading: str = ""
    """For a heading that would not make sense away from the page."""
    note: str = ""
    """Explains the column, under the table."""
    prose: bool = False
    """Its cells are sentences or lists, which need room."""
    borrowed: bool = False
    """It comes from other people's data, so the CSV carries the page's credits."""


class Cell(NamedTuple):
    text: str
    value: object
    """What sorting and the CSV use, or None if that is the text."""


@dataclass(frozen=True)
class Table:
    """For the `table` macro, which makes it sortable and offers it as a CSV file."""

    name: str
    """Unique on its page. It ends the name of the CSV file."""
    caption: str
    frame: pl.DataFrame
    columns: Sequence[Column]
    shown: int | None = None
    """The page shows only so many rows. For the CSV to have all, put it in `Page.downloads`."""

    @property
    def is_cut(self) -> bool:
        return self.shown is not None and self.shown < len(self.frame)

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(column.note for column in self.columns if column.note))

    @property
    def is_borrowed(self) -> bool:
        return any(column.borrowed for column in self.columns)

    def is_numeric(self, column: Column) -> bool:
        return column.numeric or self.frame.schema[column.key].is_numeric()

    def rows(self) -> list[list[Cell]]:
        """The rows that the page shows."""
        shown = self.frame[: self.shown]
        columns = [self._cells(shown[column.key], column) for column in self.columns]
        return list(map(list, zip(*columns, strict=True)))

    def csv_headings(self) -> list[str]:
        """No two are alike, even if two lists or editions have awkward names."""
        seen: Counter[str] = Counter()
        headings = []
        for heading in (column.csv_heading or column.heading for column in self.columns):
            seen[heading] += 1
            headings.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
        return headings

    def csv_columns(self) -> list[list[object]]:
        """Every row's values, a column at a time, which packs better."""
        return [list(map(_rounded, self.frame[column.key])) for column in self.columns]

    def _cells(self, values: pl.Series, column: Column) -> list[Cell]:
        numeric = self.is_numeric(column)
        show = column.show or (number if numeric else str)

        def cell(value: Any) -> Cell:
            text = "" if value is None else show(value)
            return Cell(text, _rounded(value) if numeric or text != value else None)

        return list(map(cell, values))


def _rounded(value: object) -> object:
    return float(f"{value:.{CSV_DIGITS}g}") if isinstance(value, float) else value


@dataclass(frozen=True)
class Chart:
    """For the `chart` macro. The title states the finding, and is HTML so that it can wrap.

    Leave colours out of `drawing`: the page supplies a light and a dark palette. Give it tooltips,
    which a tap shows too.
    """

    title: str
    drawing: "alt.TopLevelMixin"
    height: int = 260

    def spec(self) -> dict[str, Any]:
        fit = {"type": "fit-x", "contains": "padding"}
        size = {"width": "container", "height": self.height, "autosize": fit}
        spec = self.drawing.to_dict(validate=False)  # That is slow, so the tests do it.
        spec.pop("config", None)
        return {**spec, **size, "title": self.title}
