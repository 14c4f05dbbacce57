"""Forecast a search, and deal its tasks into shards of equal work."""

import heapq
import math

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.squares.query.grid_search import WORK_A_SECOND, GridSearch, Task
from lexigrid.squares.shards.forecasts import Forecast
from lexigrid.squares.shards.grid_folder import FEW

TALLY_COST = 4
"""The work of counting one word of one grid."""
STORING_COST, SPELLING_COST = 15, 60
"""The work of writing one row of one grid, and of first spelling it if it is not one word."""
ROWS_SHARED = 2
"""Grids that are found together have about so many rows in common, which take no room."""
LISTED_BYTES = 0.6
"""Each row of a shard's file also lists the vocabulary, at about so many bytes a letter."""
MOST_SHARDS = 2000


def list_tasks(search: GridSearch, seed: int = 0) -> pl.DataFrame:
    """placement, first_row, and share (of the expected work), in a shuffled order.

    The shuffle makes each stretch of the search a fair sample of the rest, which keeps the
    estimate of time left honest.
    """
    tasks = search.weigh_tasks()
    shuffled = tasks[np.random.default_rng(seed).permutation(len(tasks))]
    shares = pl.col("share") / math.fsum(tasks["share"])
    return shuffled.sort("placement", maintain_order=True).with_columns(shares)


def task_keys(tasks: pl.DataFrame) -> list[Task]:
    return list(zip(tasks["placement"], tasks["first_row"], strict=True))


def plan_shards(search: GridSearch, shard_seconds: float, *, keep_all: bool = True) -> pl.DataFrame:
    """The tasks, each with its `shard` and its share of the forecast: seconds, grids and bytes.

    A search that is shorter than a shard is not split. Without `keep_all`, a shard stores only
    its first FEW grids.
    """
    tasks, query = list_tasks(search), search.query
    work, grids = search.estimate()
    work += TALLY_COST * len(query.entries) * grids

    def shards_for(work: float) -> int:
        return max(1, round(min(work / WORK_A_SECOND / shard_seconds, MOST_SHARDS, len(tasks))))

    stored = grids if keep_all else min(grids, FEW * shards_for(work))
    row_cost = STORING_COST + (0 if query.one_entry_a_line else SPELLING_COST)
    work += stored * query.shape.rows * row_cost
    size = _bytes_of(search, stored, shards_for(work))
    forecast = Forecast(work / WORK_A_SECOND, grids, size)
    return tasks.with_columns(
        shard=_deal(tasks["share"].to_numpy(), shards_for(work)),
        **{name: pl.col("share") * whole for name, whole in forecast._asdict().items()},
    )


def _bytes_of(search: GridSearch, grids: float, shards: int) -> float:
    """What so many grids take on disk."""
    rows, vocabulary = search.query.shape.rows, search.vocabulary
    a_word = math.log2(2 + len(vocabulary)) / 8
    lists = min(shards, grids) * rows * LISTED_BYTES * int(vocabulary.str.len_chars().sum())
    return float(grids * max(rows - ROWS_SHARED, 0.5) * a_word + lists)


def _deal(shares: NDArray[np.float64], count: int) -> NDArray[np.int64]:
    """Each task's shard: the heaviest task goes first, always to the lightest shard."""
    loads = [(0.0, shard) for shard in range(count)]
    shards = np.zeros(len(shares), np.int64)
    for task in np.argsort(-shares, kind="stable"):
        load, shard = loads[0]
        shards[task] = shard
        heapq.heapreplace(loads, (load + shares[task], shard))
    return shards
