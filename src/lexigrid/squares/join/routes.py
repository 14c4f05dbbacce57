"""The order in which the join fills a template.

Any order finds the same grids, but one can be many times quicker than another. To fill rows 1, 2
and then 0, the join reads every column word in that order: `cat` goes in its trie as `atc`. To go
column by column, it fills the transpose.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple, Self

from lexigrid.squares.query.templates import FREE, Template, transposed


class Route(NamedTuple):
    sideways: bool
    """Whether the search's rows are the grid's columns."""
    rows: tuple[int, ...]
    """The search's rows, in the order that it places them. It skips those with no free cell."""
    columns: tuple[int, ...]
    """Likewise the order in which it reads the letters of a row."""

    def to_text(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_text(cls, text: str) -> Self:
        sideways, rows, columns = json.loads(text)
        return cls(sideways, tuple(rows), tuple(columns))


def plain_route(template: Template, sideways: bool | None = None) -> Route:
    """From the top left. The join does best with long rows, so a tall grid lies on its side."""
    if sideways is None:
        sideways = len(template) > len(template[0])
    seen = transposed(template) if sideways else template
    return Route(sideways, _open_lines(seen), _open_lines(transposed(seen)))


def other_routes(template: Template, *, mirrors: bool) -> list[Route]:
    """The routes worth trying besides the plain one.

    Neighbouring letters of a word say most about each other, so each row goes next to one that is
    placed. `mirrors` keeps the columns in the order of the rows, as a search needs if it compares
    a grid with its transpose.
    """
    plain = plain_route(template)
    ways = [plain] if mirrors else [plain, plain_route(template, not plain.sideways)]
    routes = [
        way._replace(rows=rows, columns=rows if mirrors else way.columns)
        for way in ways
        for rows in _orders(way.rows)
    ]
    return list(dict.fromkeys(routes))[1:]


def _orders(rows: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """For 01234: itself, 43210, then 12034 and 32410, then 12340 and 32104, 23410 and 21034…"""
    ways = rows, rows[::-1]
    yield from ways
    yield from (way[1:3] + way[:1] + way[3:] for way in ways)
    for start in range(1, len(rows) - 1):
        yield from (way[start:] + way[:start][::-1] for way in ways)


def _open_lines(lines: Template) -> tuple[int, ...]:
    """Those with a free cell, or all if that leaves fewer than the two that the kernel needs."""
    open_ = tuple(number for number, line in enumerate(lines) if FREE in line)
    return open_ if len(open_) > 1 else tuple(range(len(lines)))
