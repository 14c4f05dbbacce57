"""The steps of a sharded search, for the workflow. `squares.tasks` offers them too.

Kernels are imported only by the tasks that run them.
"""

import math
from pathlib import Path

import polars as pl

from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import choose_words
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.forecasts import check_room, forecast_of
from lexigrid.squares.shards.plans import plan_shards
from lexigrid.squares.shards.word_counts import Tally
from lexigrid.storage.schemas.squares import VOCABULARY


def prepare_search(
    settings: SquaresSettings, size: str, words: pl.DataFrame, zipf: pl.DataFrame | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """vocabulary.parquet, and tries.parquet for the quickest route. The filler needs no tries."""
    from lexigrid.squares.join.courses import quick_course
    from lexigrid.squares.join.search import JoinSearch, no_tries
    from lexigrid.squares.shards.methods import suits_the_join

    query = settings.query(size)
    vocabulary = choose_words(words, query, settings, zipf)
    if not suits_the_join(query):
        return vocabulary.to_frame(), no_tries()
    return vocabulary.to_frame(), JoinSearch(query, vocabulary, choose=quick_course).tries_table()


def open_search(query: Query, vocabulary: Path | str, tries: Path | str) -> GridSearch:
    """The search that `prepare_search` stored."""
    from lexigrid.squares.fill.search import FillSearch
    from lexigrid.squares.join.search import JoinSearch
    from lexigrid.squares.shards.methods import suits_the_join

    if suits_the_join(query):
        return JoinSearch.load(query, vocabulary, tries)
    return FillSearch(query, VOCABULARY.read(vocabulary)["word"])


def plan_search(
    finder: GridSearch, folder: Path, *, shard_seconds: float, keep_all: bool, max_gigabytes: float
) -> pl.DataFrame:
    """plan.parquet, unless the grids have no room in `folder`. The room is no part of the plan."""
    plan = plan_shards(finder, shard_seconds, keep_all=keep_all)
    forecast = forecast_of(plan)
    limit = max_gigabytes if keep_all else math.inf  # Then shards keep only a few, to rank.
    check_room(forecast, str(finder.query.shape), folder, limit)
    return plan


def run_shard(
    finder: GridSearch, plan: Path, shard: int, grids: Path, *, logs: Path, keep_all: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Stream a shard's grids to a file. Returns its counts, and its tally of words."""
    from lexigrid.squares.shards.shard import search_shard

    tally = Tally(finder.query, finder.vocabulary)
    counts = search_shard(finder, plan, shard, grids, logs=logs, keep_all=keep_all, tally=tally)
    return counts, tally.table()
