"""The shape of a board: all that paths depend on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

from lexigrid.boggle.game.dice import EXACT_CELLS, Edition, neighbours

MOST_STEPS = 20_000
"""In the search for a shape's longest path."""


@dataclass(frozen=True)
class BoardShape:
    """A rectangle with fixed holes. Places and cells are numbered as in `Edition`."""

    rows: int
    columns: int
    holes: tuple[int, ...] = ()

    @classmethod
    def of(cls, edition: Edition) -> Self:
        return cls(edition.rows, edition.columns, edition.holes)

    @classmethod
    def named(cls, name: str) -> Self:
        """The shape whose `name` this is."""
        rows, columns, *holes = map(int, name.replace("x", "-").split("-"))
        return cls(rows, columns, tuple(holes))

    @property
    def name(self) -> str:
        """The size and then the holes, fit for a file's name: `4x4`, or `3x3-0-8`."""
        return "-".join([f"{self.rows}x{self.columns}", *map(str, self.holes)])

    @property
    def cells(self) -> int:
        return len(self.places)

    @cached_property
    def places(self) -> list[int]:
        return [place for place in range(self.rows * self.columns) if place not in self.holes]

    @cached_property
    def around(self) -> list[list[int]]:
        """For each cell, the cells that touch it."""
        cell_at = {place: cell for cell, place in enumerate(self.places)}
        near = (neighbours(self.rows, self.columns, place) for place in self.places)
        return [[cell_at[place] for place in places if place in cell_at] for places in near]

    def upright(self) -> "BoardShape":
        """The same shape, turned if need be so that its rows are no longer than its columns."""
        if self.rows >= self.columns:
            return self
        holes = (hole % self.columns * self.rows + hole // self.columns for hole in self.holes)
        return BoardShape(self.columns, self.rows, tuple(sorted(holes)))


@cache
def longest_path(shape: BoardShape) -> int:
    """The cells on the longest path. On a large shape with many dead ends, an upper bound."""
    touching = [sum(1 << other for other in others) for others in shape.around]
    steps = 0

    def within_reach(cell: int, free: int) -> int:
        """The cells of the bitset `free` that a walk over them can get to."""
        reached, edge = 0, touching[cell] & free
        while edge:
            newest = edge.bit_length() - 1
            reached |= 1 << newest
            edge = (edge | touching[newest] & free) & ~reached
        return reached

    def longest_from(starts: Iterable[int], free: int) -> int:
        best = 0
        for cell in sorted(starts, key=lambda cell: (touching[cell] & free).bit_count()):
            ahead = within_reach(cell, free & ~(1 << cell))
            if 1 + ahead.bit_count() > best:
                best = max(best, 1 + longest_after(cell, ahead))
        return best

    @cache
    def longest_after(cell: int, free: int) -> int:
        nonlocal steps
        steps += 1
        if steps > MOST_STEPS and shape.cells > EXACT_CELLS:
            return free.bit_count()
        return longest_from((other for other in shape.around[cell] if free >> other & 1), free)

    return longest_from(range(shape.cells), (1 << shape.cells) - 1) if shape.holes else shape.cells
