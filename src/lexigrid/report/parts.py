"""The parts that pages are made of: tables and charts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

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
    """The page shows only so many rows. Put it in `Page.downloads`: sorting and the CSV use all."""
    out_of: int = 0
    """For a ranking, the rows that `frame` is the top of. The page says that they are not here."""

    @classmethod
    def ranking(
        cls, name: str, caption: str, ranked: pl.DataFrame, columns: Sequence[Column], rows: int
    ) -> Self:
        return cls(name, caption, ranked.head(rows), columns, out_of=len(ranked))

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
        return self._rows(self.frame[: self.shown])

    def whole(self) -> dict[str, Any]:
        """What static/tables.js needs of a cut table.

        `values` has every row for the CSV, a column at a time, which packs better. `orders` has
        the rows that lead when each column ascends and descends, by number, and `rows` their cells.
        """
        numbered = self.frame.with_row_index("row number")
        orders = [
            [
                numbered.sort(
                    self._sort_key(column), descending=down, nulls_last=True, maintain_order=True
                )["row number"][: self.shown].to_list()
                for down in (False, True)
            ]
            for column in self.columns
        ]
        leading = sorted({row for both in orders for order in both for row in order})
        return {
            "values": [list(map(_rounded, self.frame[column.key])) for column in self.columns],
            "orders": orders,
            "rows": dict(zip(leading, self._rows(self.frame[leading]), strict=True)),
        }

    def csv_headings(self) -> list[str]:
        """No two are alike, even if two lists or editions have awkward names."""
        seen: Counter[str] = Counter()
        headings = []
        for heading in (column.csv_heading or column.heading for column in self.columns):
            seen[heading] += 1
            headings.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
        return headings

    def _sort_key(self, column: Column) -> pl.Expr:
        key = pl.col(column.key)
        return key if self.is_numeric(column) else key.str.normalize("NFKD").str.to_lowercase()

    def _rows(self, frame: pl.DataFrame) -> list[list[Cell]]:
        columns = [self._cells(frame[column.key], column) for column in self.columns]
        return list(map(list, zip(*columns, strict=True)))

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
    which a tap and the arrow keys show too.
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
