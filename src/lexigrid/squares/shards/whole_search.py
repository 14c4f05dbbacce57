"""A whole search in one process, for the command line and for notebooks."""

import math
import sys
from collections.abc import Generator
from contextlib import closing

import polars as pl

from lexigrid.errors import InputError
from lexigrid.progress import QUIET_SECONDS
from lexigrid.squares.query.grid_search import WORK_A_SECOND, GridSearch, SearchStep
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query
from lexigrid.squares.shards.forecasts import Forecast
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.plans import list_tasks, task_keys
from lexigrid.squares.shards.progress import SearchMeter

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
    search = search_for(query, vocabulary, only_some=only_some)
    if watch and not only_some:
        _tell_forecast(search)
    with closing(_steps_of(search, seed, threads, watch)) as steps:
        for grids, *_ in steps:
            if grids.size:
                yield grids[:, : int(min(wanted, grids.shape[1]))]
                if (wanted := wanted - grids.shape[1]) <= 0:
                    break


def count_all(query: Query, vocabulary: pl.Series, *, threads: int = 1, watch: bool = False) -> int:
    search = search_for(query, vocabulary)
    search.only_counts = True
    if watch:
        _tell_forecast(search)
    return sum(step.found for step in _steps_of(search, 0, threads, watch))


def in_order(
    query: Query,
    vocabulary: pl.Series,
    *,
    only_some: bool,
    shuffle: int | None,
    threads: int,
    watch: bool,
) -> Generator[Grids, None, None]:
    """Every grid, in batches that may be empty. `only_some` says that the reader stops early."""
    from lexigrid.squares.fill.search import FillSearch
    from lexigrid.squares.fill.shuffle import shuffled

    seed = shuffle or 0
    if not query.one_entry_a_line and only_some:
        every_grid = (step.grids for step in FillSearch(query, vocabulary).soonest_first(seed))
    else:
        only_some = only_some or shuffle is not None
        every_grid = find_grids(
            query, vocabulary, seed=seed, threads=threads, watch=watch, only_some=only_some
        )
    with closing(every_grid):
        yield from every_grid if shuffle is None else shuffled(query, vocabulary, seed, every_grid)


def find_steps(
    query: Query, vocabulary: pl.Series, *, seed: int = 0, threads: int = 1, watch: bool = False
) -> Generator[SearchStep, None, None]:
    """Every step of the search, with the work that it took."""
    return _steps_of(search_for(query, vocabulary), seed, threads, watch)


def _tell_forecast(search: GridSearch) -> None:
    work, grids = search.estimate()
    shape = search.query.shape
    forecast = Forecast(work / WORK_A_SECOND, grids, grids * shape.rows * (shape.columns + 1))
    if forecast.seconds >= QUIET_SECONDS or forecast.bytes >= QUIET_BYTES:
        print(forecast.sentence(str(shape), "if listed"), file=sys.stderr, flush=True)


def _steps_of(
    search: GridSearch, seed: int, threads: int, watch: bool
) -> Generator[SearchStep, None, None]:
    tasks = list_tasks(search, seed)
    label = f"{search.query.shape}, {len(search.vocabulary):,} words"
    meter = SearchMeter(label, len(tasks), watch=watch)
    with closing(meter), closing(search.steps(task_keys(tasks), threads)) as steps:
        for step in meter.follow(steps, tasks):
            if step.grids.size:
                meter.wipe()
            yield step
