"""Drive the symmetric kernel down the levels of one placement: in full, or for a sample."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.references import by_reference
from lexigrid.squares.query.grid_search import Estimate
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.placements import Fitting
from lexigrid.squares.symmetric import layout
from lexigrid.squares.symmetric.kernel import extend
from lexigrid.squares.symmetric.layout import (
    HITS,
    NEXT_ITEM,
    TESTS,
    Items,
    Room,
    new_room,
    sort_words,
)

WORTH_TOGETHER = 600
"""Giving slots to some items costs as much as so many single tests."""
FEWEST_OPENINGS = 16
BANDS, FIRST_SAMPLE, SAMPLE = 6, 50, 6000
"""In each band, an estimate extends so many openings, and at most so many items a level."""
SHARED_LEVELS = 3
"""Up to this level, nearly all of a long search's items are tested together."""
ITEM_COST, HIT_COST, GRID_COST = 42, 22, 10
"""The work of an item, of a word that fits one, and of each line of a finished square."""
TOGETHER_COST, SINGLE_COST = 0.02, 1.5
"""The work of testing one word against one item."""


class Stretch(NamedTuple):
    """What one call of the kernel did."""

    longer: Items
    """They last until the same thread next extends that level."""
    extended: int
    work: int


class Descent:
    """The search of one placement, with its lines in one order. Threads can share it.

    The *openings* are the items of the first level that has enough to be shared out.
    """

    def __init__(self, lists: Sequence[Fitting], order: tuple[int, ...]) -> None:
        self.order, self._words = order, sort_words(lists, order)
        self._reference = by_reference(self._words)
        self._local = threading.local()
        items, level = self._words.roots, 0
        while 0 < len(items) < FEWEST_OPENINGS and level + 1 < len(order):
            items = np.vstack([step.longer.copy() for step in self._extend(items, level)])
            level += 1
        self._level = level
        # Neighbours then lead to the same nodes on the busiest levels.
        self.openings = items[np.lexsort(items[:, level : level + SHARED_LEVELS].T)]

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """[opening]: a guess at the work under it, from how many words its lines have left."""
        spans = self._words.spans[self.openings[:, self._level :]]
        words = (spans[..., 1] - spans[..., 0]).astype(np.float64)
        # More words give a later line only a few more letters to go on with.
        weights: NDArray[np.float64] = words[:, :2].prod(1) * np.sqrt(np.sqrt(words[:, 2:])).prod(1)
        return weights

    def search(self, openings: slice) -> Iterator[tuple[Grids, int, int]]:
        """Batches of squares, often empty, each with the items visited and the work done for it."""
        return self._below(self.openings[openings], self._level)

    @cached_property
    def estimate(self) -> Estimate:
        """A few heavy openings hold most of the squares, so we sample bands of equal weight."""
        by_weight = np.argsort(self.weights, kind="stable")
        total = self.weights[by_weight].cumsum()
        bands = np.split(
            by_weight, total.searchsorted(total.max(initial=0) * np.arange(1, BANDS) / BANDS)
        )
        parts = [self._sample(self.openings[band]) for band in bands]
        return Estimate(sum(part.work for part in parts), sum(part.grids for part in parts))

    def _sample(self, openings: Items) -> Estimate:
        """From evenly spaced items of each level, which stand for those that are passed over."""
        stride = max(1, len(openings) // FIRST_SAMPLE)
        items, work = openings[stride // 2 :: stride].copy(), 0.0
        scale = len(openings) / max(len(items), 1)
        for level in range(self._level, len(self.order)):
            kept, stride, passed = items[:0], 1, 0
            for step in self._extend(items, level):
                work += scale * step.work
                kept = np.vstack([kept, step.longer[-passed % stride :: stride]])
                passed += len(step.longer)
                while len(kept) > SAMPLE:
                    kept, stride = kept[::3], 3 * stride
            items, scale = kept.copy(), scale * passed / max(len(kept), 1)
        return Estimate(work, scale * len(items))

    def _below(self, items: Items, level: int) -> Iterator[tuple[Grids, int, int]]:
        is_last = level + 1 == len(self.order)
        for longer, extended, work in self._extend(items, level):
            squares = longer if is_last else longer[:0]
            rows = self._words.numbers[squares.T[np.argsort(self.order)]]
            yield np.vstack([rows, rows]), extended + len(squares), work
            if not is_last:
                yield from self._below(longer, level + 1)

    def _extend(self, items: Items, level: int) -> Iterator[Stretch]:
        room, reference = self._room(level)
        counters, lacking = room.counters, len(self.order) - level
        test_cost = TOGETHER_COST if level <= SHARED_LEVELS else SINGLE_COST
        for start in range(0, len(items), len(room.order) - layout.AHEAD):
            some = items[start : start + len(room.order) - layout.AHEAD]
            counters[:] = 0
            while (before := int(counters[NEXT_ITEM])) < len(some):
                counters[TESTS:] = 0
                most = layout.MOST_ITEMS if lacking > 1 else layout.MOST_ITEMS // 4
                found = extend(self._reference, reference, some, level, most, WORTH_TOGETHER)
                extended = int(counters[NEXT_ITEM]) - before
                work = extended * ITEM_COST
                work += int(test_cost * counters[TESTS] + HIT_COST * counters[HITS])
                work += found * GRID_COST * len(self.order) if lacking == 1 else 0
                yield Stretch(room.longer[:found], extended, work)

    def _room(self, level: int) -> tuple[Room, Room]:
        rooms: dict[int, tuple[Room, Room]] = vars(self._local).setdefault("rooms", {})
        if level not in rooms:
            room = new_room(self._words)
            rooms[level] = room, by_reference(room)
        return rooms[level]
