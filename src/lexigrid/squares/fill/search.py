"""Search any template: every grid, a task at a time, or one grid from each random start.

A *path* names a part of the search by the options that lead to it, one for each level.
"""

import heapq
import threading
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import polars as pl

from lexigrid.compiled.references import by_reference
from lexigrid.squares.fill.kernel import UNORDERED, fill
from lexigrid.squares.fill.layout import (
    DRAWS,
    FOUND,
    GRIDS_A_BATCH,
    LEVEL,
    NODES,
    WORK,
    FillState,
    Floats,
    Ints,
    Layout,
    lay_out,
    new_state,
)
from lexigrid.squares.query.grid_search import Estimate, GridSearch, SearchStep, Task
from lexigrid.squares.query.grids import Duplicates, Grids, transpose, without
from lexigrid.squares.query.query import Query

Path = tuple[int, ...]

WORK_BETWEEN_STOPS = 20_000_000
"""The kernel returns this often, so that progress shows and Ctrl-C works."""
TASKS = 400
"""A search is split until it has about this many."""
PROBES, PROBE_WORK = 100, 3_000_000
"""An estimate follows this many random paths, each until this much work finishes what is left."""
ESTIMATE_WORK = 1e9
"""An estimate makes do with fewer paths once it has taken this much."""
FIRST_PATIENCE, PATIENCE_GROWTH = 400_000, 1.4
"""The work, for each entry, after which a random start is given up, and its growth each time."""
CAUTIOUS_NOISE = 0.5
"""Keeps closer to the likeliest letters, where any grid will do. See `kernel.fill`."""
FAILURES_KEPT = 0.7
"""How much a new start remembers of where earlier ones failed."""


class FillSearch(GridSearch):
    def __init__(
        self,
        query: Query,
        vocabulary: pl.Series,
        weights: Floats | None = None,
        families: Ints | None = None,
    ) -> None:
        """Random starts lean to words of high `weights`, which are positive.

        With `families`, a number for each word, no grid has two words of one family. By default
        each word is its own family in `double` mode, and has none in the other modes.
        """
        self.query, self.vocabulary = query, vocabulary
        count = len(vocabulary)
        if families is None:
            families = np.arange(count) if query.mode == "double" else np.full(count, -1)
        self._layout: Layout | None = None
        if _has_every_word(query, vocabulary):
            weights = np.ones(count) if weights is None else weights
            self._layout = lay_out(query, vocabulary, np.array(families), np.array(weights))
        self._duplicates = Duplicates(query, vocabulary)
        self._local = threading.local()
        self.failures: Floats = np.ones(len(query.entries))
        """For each entry, 1 and a little more for each time that random starts found no word."""

    def weigh_tasks(self) -> pl.DataFrame:
        shares = pl.Series([share for _, share in self._tasks], dtype=pl.Float64)
        return pl.DataFrame({"share": shares}).select(
            placement=pl.zeros(pl.len(), pl.Int64), first_row=pl.int_range(pl.len()), share="share"
        )

    def run(self, task: Task) -> Iterator[SearchStep]:
        cursor = self._cursor()
        cursor.follow(self._tasks[task[1]][0])
        while True:
            step = cursor.go(WORK_BETWEEN_STOPS, GRIDS_A_BATCH, UNORDERED)
            yield self._once_each(step)
            if step.ends_task:
                return

    def estimate(self) -> Estimate:
        """Knuth's method: a part that is reached with chance p stands for 1 / p parts like it."""
        if not self._tasks:
            return Estimate(0, 0)
        random, cursor = np.random.default_rng(0), self._cursor()
        paths, shares = zip(*self._tasks, strict=True)
        chances = np.array(shares) / sum(shares)
        # Evenly spaced draws cover the tasks better than independent ones.
        drawn = chances.cumsum().searchsorted((np.arange(PROBES) + 0.5) / PROBES)
        probes: list[tuple[float, float]] = []
        spent = 0
        for task in random.permutation(drawn):
            path, chance = paths[task], chances[task]
            while True:
                replayed = cursor.follow(path)
                step = self._once_each(cursor.go(PROBE_WORK, GRIDS_A_BATCH, UNORDERED))
                spent += replayed + step.work
                if step.ends_task:
                    break
                parts = cursor.branches(path)
                path, share = parts[random.choice(len(parts), p=[share for _, share in parts])]
                chance *= share
            probes.append(((step.work - replayed) / chance, step.grids.shape[1] / chance))
            if spent > ESTIMATE_WORK:
                break
        work, grids = np.mean(probes, axis=0).tolist()
        return Estimate(work, grids or work * self._grids_a_unit_of_work(min(work, ESTIMATE_WORK)))

    def _grids_a_unit_of_work(self, most_work: float) -> float:
        """In a large grid every random path can be a dead end, though fills would flood a disk."""
        work = grids = 0
        for step in self.soonest_first(0):
            work, grids = work + step.work, grids + step.grids.shape[1]
            if work > most_work:
                break
        return grids / max(work, 1)

    def random_starts(self, seed: int) -> Iterator[SearchStep]:
        """Start again after each grid, for ever. A step with `ends_task` proves there is none.

        The same grid can come up twice.
        """
        return map(self._as_shown, self._restarting(seed, 1.0, carry_on=False))

    def soonest_first(self, seed: int) -> Iterator[SearchStep]:
        """Every grid, in one thread: make random starts, and finish the first that finds a grid.

        One bad early choice can cost a large grid hours, and a new start undoes it.
        """
        keep_later = None
        for step in self._restarting(seed, CAUTIOUS_NOISE, carry_on=True):
            earlier, later = self._duplicates.found_both_ways(step.grids)
            if keep_later is None and step.grids.size:
                # The first grid's transpose may be ages away, so its way round is the one we keep.
                keep_later = len(later) > 0
            kept = without(step.grids, earlier if keep_later else later)
            yield self._as_shown(step._replace(grids=kept))

    def _restarting(self, seed: int, noise: float, *, carry_on: bool) -> Iterator[SearchStep]:
        if self._layout is None:
            yield SearchStep(np.zeros((len(self.query.entries), 0), np.uint32), 0, 0, True)
            return
        cursor = _Cursor(self.query, self.vocabulary, self._layout)
        cursor.seed(seed)
        self.failures = cursor.failures
        patience = float(FIRST_PATIENCE * len(self.query.entries))
        while True:
            cursor.restart(FAILURES_KEPT)
            spent, found = 0, False
            while (found and carry_on) or (not found and spent < patience):
                work = WORK_BETWEEN_STOPS if found else min(WORK_BETWEEN_STOPS, patience - spent)
                step = cursor.go(int(work) + 1, GRIDS_A_BATCH if found else 1, noise)
                spent, found = spent + step.work, found or bool(step.grids.size)
                yield step
                if step.ends_task:
                    return
            if not found:
                patience *= PATIENCE_GROWTH

    @cached_property
    def _tasks(self) -> list[tuple[Path, float]]:
        """Paths that cover the search between them, and their shares. The largest is split."""
        if self._layout is None:
            return []
        cursor = self._cursor()
        whole: list[tuple[float, Path]] = []
        heap: list[tuple[float, Path]] = [(-1.0, ())]
        for _ in range(TASKS):
            if not heap or len(heap) + len(whole) >= TASKS:
                break
            share, path = heapq.heappop(heap)
            branches = cursor.branches(path)
            if not branches:
                whole.append((share / TASKS, path))  # A dead end or one grid, so little work.
            for branch, part in branches:
                heapq.heappush(heap, (share * part, branch))
        return sorted((path, -share) for share, path in heap + whole)

    def _cursor(self) -> "_Cursor":
        if not hasattr(self._local, "cursor"):
            assert self._layout is not None, "A search with no layout has no tasks."
            self._local.cursor = _Cursor(self.query, self.vocabulary, self._layout)
        cursor: _Cursor = self._local.cursor
        return cursor

    def _once_each(self, step: SearchStep) -> SearchStep:
        """Of a grid and its transpose that are one result, keep the first in word order."""
        _, later = self._duplicates.found_both_ways(step.grids)
        return step._replace(grids=without(step.grids, later))

    def _as_shown(self, step: SearchStep) -> SearchStep:
        """Turn the grids that `_once_each` would drop into those that it would keep."""
        _, later = self._duplicates.found_both_ways(step.grids)
        step.grids[:, later] = transpose(self.query, step.grids[:, later])
        return step


class _Cursor:
    """One thread's place in the search."""

    def __init__(self, query: Query, vocabulary: pl.Series, layout: Layout) -> None:
        self._symmetric = query.mode == "symmetric"
        self._state: FillState = new_state(query, vocabulary, layout)
        self.failures = self._state.failures
        self._fill = partial(fill, by_reference(layout), by_reference(self._state))

    def seed(self, seed: int) -> None:
        self._state.counters[DRAWS] = np.random.default_rng(seed).integers(1 << 63)

    def restart(self, failures_kept: float = 0.0) -> None:
        state = self._state
        state.counters[[LEVEL, NODES, WORK, FOUND]] = 0
        state.left[0] = 1
        state.failures[:] = 1 + (state.failures - 1) * failures_kept

    def follow(self, path: Path) -> int:
        """Go to the start of a path, and leave no way out of it. Returns the work that took."""
        state = self._state
        self.restart()
        for level, option in enumerate(path, 1):
            self._choose_once(UNORDERED)
            state.options[level, 0], state.left[level] = option, 1
        return int(state.counters[WORK])

    def branches(self, path: Path) -> list[tuple[Path, float]]:
        """The paths that are one choice longer, and the share of the work expected of each."""
        state, level = self._state, len(path) + 1
        self.follow(path)
        self._choose_once(0.0)
        if state.counters[LEVEL] < level:
            return []
        promise = state.promise[level, : state.left[level]]
        options = state.options[level, : state.left[level]][promise > 0].tolist()
        shares = promise[promise > 0] / promise.sum()
        return [((*path, option), share) for option, share in zip(options, shares, strict=True)]

    def go(self, work: int, most: int, noise: float) -> SearchStep:
        """Search on for some work, or until `most` grids are found."""
        counters = self._state.counters
        self._fill(int(counters[WORK]) + work, most, noise)
        level, nodes, done, found = counters[[LEVEL, NODES, WORK, FOUND]].tolist()
        counters[[NODES, WORK, FOUND]] = 0
        grids: Grids = np.tile(self._state.grids[:, :found], (1 + self._symmetric, 1))
        return SearchStep(grids, nodes, done, level < 0)

    def _choose_once(self, noise: float) -> None:
        self._fill(int(self._state.counters[WORK]) + 1, 1, noise)


def _has_every_word(query: Query, vocabulary: pl.Series) -> bool:
    """Whether the vocabulary has the required words, and some word of each entry's length."""
    lengths = set(vocabulary.str.len_chars().unique())
    return lengths >= set(query.lengths) and all(word in vocabulary for word in query.words)
