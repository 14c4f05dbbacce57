"""What every way of finding grids offers to plans, shards and listings.

A search is cut into *tasks*, which can run in any order, in any thread or process. Its cost is
counted as *work*, whose unit is about a nanosecond. Work is counted and never timed, so a plan is
the same on every machine.
"""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from queue import Empty, Queue
from typing import NamedTuple

import polars as pl

from lexigrid.compiled.cores import thread_pool
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query
from lexigrid.storage.schemas.shards import TRIES

Task = tuple[int, int]
"""Two numbers that name a part of a search. For the join, a placement and a first row."""

WORK_A_SECOND = 1e9
TASKS_AHEAD = 48
"""How far threads may run ahead of the reader. It evens out their loads, and bounds memory."""
STEPS_AHEAD = 3
"""The steps that one task may hold ready before its thread waits for the reader."""


class SearchStep(NamedTuple):
    """What a stretch of the search gave."""

    grids: Grids
    nodes: int
    work: int
    ends_task: bool
    unlisted: int = 0
    """Further grids, that a search which `only_counts` did not visit."""

    @property
    def found(self) -> int:
        return int(self.grids.shape[1]) + self.unlisted


StepsOf = Callable[[pl.Series], Generator[SearchStep, None, None]]
"""Runs the whole search of some query, on the vocabulary that it is given."""


class Estimate(NamedTuple):
    """What a whole search is expected to cost and to find."""

    work: float
    grids: float


class GridSearch(ABC):
    """Finds every grid of a query, a task at a time."""

    query: Query
    vocabulary: pl.Series
    only_counts = False
    """Set this before any task runs, if only the steps' `found` will be read."""

    @abstractmethod
    def weigh_tasks(self) -> pl.DataFrame:
        """placement, first_row, share: each task, with a positive weight for its expected work."""

    @abstractmethod
    def estimate(self) -> Estimate:
        """From a small seeded sample of the search, so the same in every process."""

    @abstractmethod
    def run(self, task: Task) -> Iterator[SearchStep]:
        """A task's steps, of which the last has `ends_task`. Threads may call this at once."""

    def tries_table(self) -> pl.DataFrame:
        """What took time to choose and to build, so that the jobs of a workflow need not."""
        return pl.DataFrame(schema={**TRIES.columns, **TRIES.added})

    def steps(self, tasks: Iterable[Task], threads: int = 1) -> Generator[SearchStep, None, None]:
        """Run tasks. The order of their steps does not depend on `threads`."""
        if threads > 1:
            return self._in_threads(iter(tasks), threads)
        return (step for task in tasks for step in self.run(task))

    def _in_threads(self, tasks: Iterator[Task], threads: int) -> Generator[SearchStep, None, None]:
        stop = threading.Event()

        def work_on(task: Task, steps: Queue[SearchStep | None]) -> None:
            try:
                nodes = work = 0
                for step in self.run(task):
                    if stop.is_set():
                        break
                    nodes, work = nodes + step.nodes, work + step.work
                    if step.found or step.ends_task or steps.empty():
                        steps.put(step._replace(nodes=nodes, work=work))
                        nodes = work = 0
            finally:
                steps.put(None)

        started: deque[tuple[Future[None], Queue[SearchStep | None]]] = deque()
        with thread_pool(threads) as pool:
            try:
                while True:
                    for task in islice(tasks, TASKS_AHEAD + threads - len(started)):
                        steps: Queue[SearchStep | None] = Queue(STEPS_AHEAD)
                        started.append((pool.submit(work_on, task, steps), steps))
                    if not started:
                        return
                    yield from iter(started[0][1].get, None)
                    started.popleft()[0].result()
            finally:
                stop.set()
                for future, steps in reversed(started):
                    while not (future.cancel() or future.done()):
                        with suppress(Empty):
                            steps.get(timeout=0.01)
