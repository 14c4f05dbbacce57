"""The tables of the grids of one size."""

import polars as pl

from lexigrid.storage.schema import ROWS, Schema

VOCABULARY = Schema("{dictionary}/squares/{size}/vocabulary.parquet", {"word": pl.String})
GRIDS = Schema("{dictionary}/squares/{size}/grids/{shard}.parquet", {ROWS: pl.String})
SUMMARY = Schema(
    "{dictionary}/squares/{size}/summary.parquet",
    {
        "size": pl.String,
        "mode": pl.String,
        "count": pl.Int64,
        "words": pl.Int64,
        "column_words": pl.Int64,
        "letter_space": pl.String,
        "word_space": pl.String,
        "nodes": pl.Int64,
        "seconds": pl.Float64,
        "shards": pl.Int64,
        "why_nothing": pl.String,
    },
    added={
        "template": pl.String,
        "required": pl.List(pl.String),
        "ban": pl.List(pl.String),
        "min_zipf": pl.Float64,
        "commonest": pl.Int64,
        "cheap": pl.Boolean,
        "family": pl.Boolean,
    },
)
BEST = Schema(
    "{dictionary}/squares/{size}/best.parquet",
    {
        "rank": pl.Int64,
        ROWS: pl.String,
        "words": pl.List(pl.String),
        "zipf": pl.List(pl.Float64),
        "rarest": pl.String,
        "min_zipf": pl.Float64,
        "mean_zipf": pl.Float64,
        "puzzle": pl.String,
    },
    added={"min_score": pl.Float64, "mean_score": pl.Float64, "proved": pl.Boolean},
)
BY_WORD = Schema(
    "{dictionary}/squares/{size}/by_word.parquet",
    {
        "word": pl.String,
        "grids": pl.Int64,
        "best": pl.String,
        "family_safe": pl.Boolean,
        "proved": pl.Boolean,
    },
)
BY_VOCABULARY = Schema(
    "{dictionary}/squares/{size}/by_vocabulary.parquet",
    {"min_zipf": pl.Float64, "words": pl.Int64, "grids": pl.Int64},
)
NEAR_MISSES = Schema(
    "{dictionary}/squares/{size}/near_misses.parquet",
    {
        "rank": pl.Int64,
        "missing": pl.String,
        "zipf": pl.Float64,
        "listed_in": pl.List(pl.String),
        "grids": pl.Int64,
        ROWS: pl.String,
        "missing_row": pl.Int64,
        "missing_column": pl.Int64,
    },
)
