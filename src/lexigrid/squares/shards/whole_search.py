"""A whole search in one process, for the command line and for notebooks."""

import math
import sys
from collections.abc import Generator
from contextlib import closing

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.grid_search import WORK_A_SECOND, GridSearch, Step
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import Grids
from lexigrid.squares.shards.forecasts import Forecast
from lexigrid.squares.shards.methods import finder_for
from lexigrid.squares.shards.plans import list_tasks, task_keys
from lexigrid.squares.shards.progress import QUIET_SECONDS, Bar, tracked

QUIET_BYTES = 1e8
"""A quick search gets no forecast unless listing its grids would take this much."""


def find_grids(
    query: Query,
    vocabulary: pl.Series,
    *,
    limit: int | None = None,
    seed: int = 0,
    threads: int = 1,
    watch: bool = False,
    only_some: bool = False,
) -> Generator[Grids, None, None]:
    """Every grid, or the first `limit`, in batches. `seed` decides the order.

    `watch` shows a progress bar, and first a forecast unless the reader wants `only_some`.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit is {limit}, and must be at least 1.")
    wanted = math.inf if limit is None else limit
    only_some = only_some or limit is not None
    finder = finder_for(query, vocabulary, only_some=only_some)
    if watch and not only_some:
        _tell_forecast(finder)
    with closing(_steps_of(finder, seed, threads, watch)) as steps:
        for grids, *_ in steps:
            if grids.size:
                yield grids[:, : int(min(wanted, grids.shape[1]))]
                if (wanted := wanted - grids.shape[1]) <= 0:
                    break


def find_steps(
    query: Query, vocabulary: pl.Series, *, seed: int = 0, threads: int = 1, watch: bool = False
) -> Generator[Step, None, None]:
    """Every step of the search, with the work that it took."""
    return _steps_of(finder_for(query, vocabulary), seed, threads, watch)


def _tell_forecast(finder: GridSearch) -> None:
    work, grids = finder.estimate()
    shape = finder.query.shape
    forecast = Forecast(work / WORK_A_SECOND, grids, grids * shape.rows * (shape.columns + 1))
    if forecast.seconds >= QUIET_SECONDS or forecast.bytes >= QUIET_BYTES:
        print(forecast.sentence(str(shape), "if listed"), file=sys.stderr, flush=True)


def _steps_of(
    finder: GridSearch, seed: int, threads: int, watch: bool
) -> Generator[Step, None, None]:
    tasks = list_tasks(finder, seed)
    bar = Bar(f"{finder.query.shape}, {len(finder.vocabulary):,} words", len(tasks))
    with closing(bar), closing(finder.steps(task_keys(tasks), threads)) as steps:
        for step in tracked(steps, tasks, bar.progress, bar.show if watch else lambda: None):
            if step.grids.size:
                bar.wipe()
            yield step
