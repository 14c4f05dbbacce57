"""A query's search for symmetric squares, cut into tasks: each is a run of a placement's openings.

A task's name holds the place of its first opening, above the 32 bits of the place after its last.
"""

import json
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from lexigrid.squares.query.grid_search import Estimate, GridSearch, SearchStep, Task
from lexigrid.squares.query.grids import Duplicates
from lexigrid.squares.query.placements import Fitting, Placement, placements_of
from lexigrid.squares.query.query import Query
from lexigrid.squares.symmetric.descent import Descent

TASK_WORK, FEWEST_TASKS, MOST_TASKS = 8e7, 8, 8000
"""Smaller tasks share out better, but have fewer items to test together."""
WORD_COST, SAMPLE_COST = 1500, 5e7
"""The work of trying an order: for each word that is laid out, and for the estimate."""
CHOOSING_SHARE = 0.05
"""Of the search's work, what trying one more order may cost."""
FAR_FEWER = 8
"""A line is worth placing first if another has so many times its words."""


class SymmetricSearch(GridSearch):
    def __init__(
        self,
        query: Query,
        vocabulary: pl.Series,
        tries: pl.DataFrame | None = None,
        placements: dict[int, Placement] | None = None,
    ) -> None:
        """`tries` is a table from `tries_table`. `placements` replace the query's own."""
        self.query, self.vocabulary = query, vocabulary
        self._placements = placements or placements_of(query, vocabulary)
        routes = {} if tries is None else dict(tries["placement", "route"].rows())
        self._descents = {
            number: _quick_descent(placement.rows)
            if tries is None
            else Descent(placement.rows, tuple(json.loads(routes[number])))
            for number, placement in self._placements.items()
        }
        self._duplicates = Duplicates(query, vocabulary)

    def tries_table(self) -> pl.DataFrame:
        """Only each placement's order of lines, since its trie is as quick to build as to read."""
        routes = [
            {"placement": number, "route": json.dumps(descent.order)}
            for number, descent in self._descents.items()
        ]
        return pl.DataFrame(routes, schema=super().tries_table().schema)

    def weigh_tasks(self) -> pl.DataFrame:
        tasks = []
        for number, descent in self._descents.items():
            if len(descent.openings):
                work, before = descent.estimate.work, np.append(0, descent.weights.cumsum())
                count = int(min(max(work / TASK_WORK, FEWEST_TASKS), MOST_TASKS))
                cuts = before.searchsorted(before[-1] * np.arange(count) / count)
                cuts = np.unique(np.append(cuts, len(descent.openings)))
                shares = work * np.maximum(np.diff(before[cuts]) / before[-1], 1e-12)
                names = (cuts[:-1] << 32 | cuts[1:]).tolist()
                tasks += [(number, *task) for task in zip(names, shares.tolist(), strict=True)]
        return pl.DataFrame(
            tasks, {"placement": int, "first_row": int, "share": float}, orient="row"
        )

    def estimate(self) -> Estimate:
        parts = [descent.estimate for descent in self._descents.values()]
        return Estimate(sum(part.work for part in parts), sum(part.grids for part in parts))

    def run(self, task: Task) -> Iterator[SearchStep]:
        number, name = task
        for grids, nodes, work in self._descents[number].search(slice(*divmod(name, 1 << 32))):
            grids = self._duplicates.first_placed(grids, self._placements[number].places)
            yield SearchStep(grids, nodes, work, False)
        yield SearchStep(np.zeros((len(self.query.entries), 0), np.uint32), 0, 0, True)


def _quick_descent(lists: Sequence[Fitting]) -> Descent:
    """Try orders, the likeliest first, while the quickest so far is slow enough to repay that."""
    first, *others = _orders([len(words) for words in lists])
    best = Descent(lists, first)
    cost = SAMPLE_COST + WORD_COST * sum(map(len, set(lists)))
    for order in others:
        if cost < CHOOSING_SHARE * best.estimate.work:
            best = min(best, Descent(lists, order), key=lambda descent: descent.estimate.work)
    return best


def _orders(sizes: list[int]) -> list[tuple[int, ...]]:
    """English words have fewer endings than beginnings, so the last row is the likelier start."""
    rows = range(len(sizes))
    narrow = [row for row in rows if sizes[row] * FAR_FEWER < max(sizes)]
    narrowest = [min(narrow, key=sizes.__getitem__)] if narrow else []
    fixed = [row for row in rows if sizes[row] == 1]
    orders = [
        tuple(dict.fromkeys([*fixed, *start, *way]))
        for start in (narrowest, [])
        for way in (rows[::-1], rows)
    ]
    return list(dict.fromkeys(orders))
