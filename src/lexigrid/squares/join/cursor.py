"""Drive the kernel of the join: find every grid that has a given first row, or sample them."""

from collections.abc import Iterator

import numpy as np

from lexigrid.compiled.references import by_reference, renew
from lexigrid.compiled.units import link
from lexigrid.squares.join.kernel import advance, units_for
from lexigrid.squares.join.layout import (
    DEPTH,
    FOUND,
    NODES,
    SLOT_BITS,
    UNLISTED,
    WORK,
    Counting,
    Items,
    JoinWords,
    new_state,
)
from lexigrid.squares.query.grid_search import Estimate

WORK_BETWEEN_STOPS = 20_000_000
"""The kernel returns this often, so that progress shows and Ctrl-C works."""
FEWEST_TO_JOIN = (8, 128, 400)
"""So many grids of three rows, of four, and of more are joined, and fewer are walked. Walks get
shorter as the columns fill up."""
WORK_A_DRAW = 200_000
"""About the most that `sample` spends for each second row that it draws."""
START_COST = 50_000
"""The work of a new first row: Python's, and that of making the sets under its letters again."""
NEVER = 1 << 62


class JoinCursor:
    """One thread's search for grids of `rows` rows."""

    def __init__(self, words: JoinWords, rows: int, counting: Counting = "none") -> None:
        self._state = new_state(words, rows, counting)
        self._counters = self._state.counters.data  # A memoryview is quicker to read.
        self._can_start = (words.down[words.roots, :1] >> words.letters & 1).min(axis=0)
        references = by_reference(words), by_reference(self._state)
        self._references = link(units_for(words, counting), *references), *references
        by_level = [NEVER, 1, *FEWEST_TO_JOIN, *FEWEST_TO_JOIN[-1:] * rows]
        self._fewest_to_join = np.array(by_level)

    @property
    def nodes(self) -> int:
        """The partial grids visited so far, finished ones included."""
        return self._counters[NODES]

    @property
    def work(self) -> int:
        """The work so far. A unit is about a nanosecond, but is counted and not timed."""
        return self._counters[WORK]

    @property
    def unlisted(self) -> int:
        """The grids so far that were counted, and are in no batch."""
        return self._counters[UNLISTED]

    @property
    def finished(self) -> bool:
        """Whether the last batch of the last first row has been given."""
        return self._counters[DEPTH] < 0

    def grids(self, first_row: int, part: tuple[int, int] | None = None) -> Iterator[Items]:
        """Batches of grids, often empty: [entry, grid] gives the number of a word.

        A `part` such as (0, 3) takes only the first third of the second rows.
        """
        self._start(first_row)
        if part:
            self._keep(np.array_split(self._second_rows(), part[1])[part[0]])
        while True:
            room = self._state.grids
            batch = room[:, : self._advance(WORK_BETWEEN_STOPS)]
            if 2 * batch.size > room.size:  # Giving it away is quicker than copying it.
                self._state = renew(self._references[2], "grids")
                yield batch
            else:
                yield batch.copy()
            if self.finished:
                return

    def sample(self, first_row: int, second_rows: int, random: np.random.Generator) -> Estimate:
        """What a first row would cost and find, from so many of its second rows drawn at random.

        If even those take long, we stop, and scale up by the share of them that was searched.
        """
        before = self.work
        self._start(first_row)
        listed = self._second_rows()
        opening, drawn = self.work - before, random.permutation(listed)[:second_rows]
        if not len(drawn):
            return Estimate(opening, 0)
        self._keep(drawn)
        grids, stop_at = 0, self.work + WORK_A_DRAW * second_rows
        while not self.finished and (self.work < stop_at or not self._share_searched()):
            grids += self._advance(max(stop_at - self.work, WORK_A_DRAW))
        scale = len(listed) / len(drawn) / self._share_searched()
        return Estimate(opening + scale * (self.work - before - opening), scale * grids)

    def _share_searched(self) -> float:
        """Of the first row in hand, were each of a level's items as much work as any other."""
        state, depth = self._state, self._counters[DEPTH]
        share = 0.0 if depth > 0 else 1.0
        for level in range(depth, 0, -1):
            in_hand = state.taken[level] if level < depth else 0
            done = state.listed[level] - state.waiting[level] - in_hand
            share = float(done + share * in_hand) / state.listed[level]
        return share

    def _start(self, first_row: int) -> None:
        state = self._state
        state.items[0, 0] = first_row << SLOT_BITS
        state.waiting[:] = 0
        state.waiting[0] = self._can_start[first_row]
        self._counters[DEPTH] = 0
        self._counters[WORK] += START_COST

    def _second_rows(self) -> Items:
        """Take the search's first step, which lists these."""
        self._advance(1)
        return self._state.items[1, : self._state.waiting[1]].copy()

    def _keep(self, second_rows: Items) -> None:
        state = self._state
        state.items[1, : len(second_rows)] = second_rows
        state.waiting[1] = state.listed[1] = len(second_rows)

    def _advance(self, work: int) -> int:
        """Do about so much work, or less if a batch of grids fills up. Count the batch."""
        self._counters[FOUND] = 0
        advance(*self._references, self.work + work, self._fewest_to_join)
        return self._counters[FOUND]
