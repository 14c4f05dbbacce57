"""The parts that pages are made of: tables, charts, and numbers as people read them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import altair as alt
import polars as pl


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def percent(share: float) -> str:
    """Three significant digits, however small."""
    if 0 < share < 1e-6:
        return f"{share * 100:.2e}%"
    places = 2 - math.floor(math.log10(share * 100)) if share > 0 else 0
    return f"{share:.{max(places, 0)}%}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 word`, `2,000 words`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


class Column(NamedTuple):
    key: str
    heading: str
    show: Callable[[Any], str] | None = None
    """Formats a value. Sorting and the CSV use the value itself."""
    numeric: bool = False
    """Set this for numbers that are stored as text."""


@dataclass(frozen=True)
class Table:
    """For the `table` macro, which makes it sortable and offers it as `name`.csv."""

    name: str
    caption: str
    frame: pl.DataFrame
    columns: Sequence[Column]

    def is_numeric(self, column: Column) -> bool:
        return column.numeric or self.frame.schema[column.key].is_numeric()

    def rows(self) -> list[list[tuple[str, object]]]:
        """Each cell's text, and its value if it is a number."""
        return [
            [self._cell(row[column.key], column) for column in self.columns]
            for row in self.frame.iter_rows(named=True)
        ]

    def _cell(self, value: Any, column: Column) -> tuple[str, object]:
        if value is None:
            return "", None
        if self.is_numeric(column):
            return (column.show or number)(value), value
        return (column.show or str)(value), None


@dataclass(frozen=True)
class Chart:
    """For the `chart` macro. The title states the finding, and is HTML so that it can wrap.

    Leave colours out of `drawing`: the page supplies a light and a dark palette.
    """

    title: str
    drawing: alt.TopLevelMixin
    height: int = 260

    def spec(self) -> dict[str, Any]:
        fit = {"type": "fit-x", "contains": "padding"}
        size = {"width": "container", "height": self.height, "autosize": fit}
        spec = self.drawing.to_dict()
        spec.pop("config", None)
        return {**spec, **size, "title": self.title}
