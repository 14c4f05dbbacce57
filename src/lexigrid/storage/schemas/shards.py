"""The working tables of a search that is cut into shards."""

import polars as pl

from lexigrid.storage.schema import ROWS, Schema

TRIES = Schema(
    "{dictionary}/squares/{size}/tries.parquet",
    {"mask": pl.UInt64, "first": pl.Int64, "word": pl.Int64, "placement": pl.Int32},
    added={"route": pl.String},
)
PLAN = Schema(
    "{dictionary}/squares/{size}/plan.parquet",
    {"placement": pl.Int64, "first_row": pl.Int64, "share": pl.Float64, "shard": pl.Int64},
    added={"seconds": pl.Float64, "grids": pl.Float64, "bytes": pl.Float64},
)
SHARD_GRIDS = Schema("{dictionary}/squares/{size}/shards/grids/{shard}.parquet", {ROWS: pl.String})
SHARD_WORDS = Schema(
    "{dictionary}/squares/{size}/shards/words/{shard}.parquet",
    {"word": pl.String, "grids": pl.Int64, "example": pl.List(pl.UInt32)},
)
SHARD_COUNTS = Schema(
    "{dictionary}/squares/{size}/shards/counts/{shard}.parquet",
    {"count": pl.Int64, "nodes": pl.Int64, "seconds": pl.Float64},
    added={"by_floor": pl.List(pl.Int64)},
)
