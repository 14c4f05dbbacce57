"""The steps of a sharded search, for the workflow."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import choose_words
from lexigrid.squares.shards.floors import FloorCounts
from lexigrid.squares.shards.forecasts import check_room, forecast_of
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.plans import plan_shards
from lexigrid.squares.shards.word_counts import Tally
from lexigrid.storage.schemas.shards import TRIES
from lexigrid.storage.schemas.squares import VOCABULARY
from lexigrid.storage.tables import blaming

if TYPE_CHECKING:  # Pydantic is slow to import, and a shard does without it.
    from lexigrid.squares.settings import SquaresSettings


def prepare_search(
    settings: "SquaresSettings", size: str, words: pl.DataFrame, zipf: pl.DataFrame | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """vocabulary.parquet, and tries.parquet for the quickest route."""
    query = settings.query(size)
    vocabulary = choose_words(words, query, settings, zipf)
    return vocabulary.to_frame(), search_for(query, vocabulary).tries_table()


def open_search(query: Query, vocabulary: Path | str, tries: Path | str) -> GridSearch:
    """The search that `prepare_search` stored."""
    words = VOCABULARY.read(vocabulary)["word"]
    with blaming(tries):
        return search_for(query, words, TRIES.read(tries))


def plan_search(
    search: GridSearch, folder: Path, *, shard_seconds: float, keep_all: bool, max_gigabytes: float
) -> pl.DataFrame:
    """plan.parquet, unless the grids have no room in `folder`. The room is no part of the plan."""
    plan = plan_shards(search, shard_seconds, keep_all=keep_all)
    forecast = forecast_of(plan)
    limit = max_gigabytes if keep_all else math.inf  # Then shards keep only a few, to rank.
    check_room(forecast, str(search.query.shape), folder, limit)
    return plan


def run_shard(
    search: GridSearch,
    plan: Path,
    shard: int,
    grids: Path,
    *,
    logs: Path,
    keep_all: bool,
    zipf: pl.DataFrame | None = None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Stream a shard's grids to a file. Returns its counts, and its tally of words.

    Give `zipf` (word, zipf) only if `grid_folder.needs_frequencies`.
    """
    from lexigrid.squares.shards.shard import search_shard  # PyArrow is slow to import.

    tally = Tally(search.query, search.vocabulary)
    floors = None if zipf is None else FloorCounts(search.query, search.vocabulary, zipf)
    counters = [tally.add, floors.add] if floors else [tally.add]
    row = search_shard(search, plan, shard, grids, logs=logs, keep_all=keep_all, counters=counters)
    by_floor = pl.Series([floors.grids.tolist() if floors else None], dtype=pl.List(pl.Int64))
    return row.with_columns(by_floor=by_floor), tally.table()
