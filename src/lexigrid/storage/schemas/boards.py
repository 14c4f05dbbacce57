"""The tables about an edition's boards: its rules, its sample, its best boards and its design."""

import polars as pl

from lexigrid.storage.schema import Schema
from lexigrid.storage.schemas.odds import ESTIMATE

_BY_LENGTH = pl.List(pl.Struct({"length": pl.Int64, "points": pl.Int64}))

RULES = Schema(
    "{dictionary}/boggle/{dice}/rules.parquet",
    {
        "name": pl.String,
        "rows": pl.Int64,
        "columns": pl.Int64,
        "dice": pl.List(pl.List(pl.String)),
        "shortest": pl.Int64,
        "word_points": _BY_LENGTH,
        "letter_points": _BY_LENGTH,
        "holes": pl.List(pl.Int64),
        "weights": pl.List(pl.Int64),
        "further_points": pl.Int64,
        "letter_values": pl.List(pl.Struct({"letter": pl.String, "points": pl.Int64})),
        "title": pl.String,
        "note": pl.String,
    },
    added={"most_of_a_letter": pl.Int64},
)
TRIE = Schema(
    "{dictionary}/boggle/{dice}/trie.parquet",
    {"mask": pl.UInt64, "first": pl.Int64, "word": pl.Int64},
)
SHARD_COUNTS = Schema(
    "{dictionary}/boggle/{dice}/shards/{boards}.counts.parquet",
    {"word": pl.Int64, "boards_with_word": pl.Int64},
)
SHARD_TALLIES = Schema(
    "{dictionary}/boggle/{dice}/shards/{boards}.tallies.parquet",
    {"measure": pl.String, "vowels": pl.Int64, "value": pl.Int64, "boards": pl.Int64},
)
SAMPLED = Schema(
    "{dictionary}/boggle/{dice}/sampled.parquet",
    {"word": pl.String, "length": pl.Int32, "boards_with_word": pl.Int64, **ESTIMATE},
)
DISTRIBUTIONS = Schema(
    "{dictionary}/boggle/{dice}/distributions.parquet",
    {"measure": pl.String, "value": pl.Int64, "boards": pl.Int64},
)
SUMMARY = Schema(
    "{dictionary}/boggle/{dice}/summary.parquet",
    {
        "measure": pl.String,
        "boards": pl.Int64,
        "minimum": pl.Int64,
        "median": pl.Int64,
        "mean": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
        "maximum": pl.Int64,
    },
)
VOWELS = Schema(
    "{dictionary}/boggle/{dice}/vowels.parquet", {**SUMMARY.columns, "vowels": pl.Int64}
)
BEST_BOARD = Schema(
    "{dictionary}/boggle/{dice}/best.parquet",
    {
        "board": pl.String,
        "faces": pl.List(pl.List(pl.String)),
        "score": pl.Int64,
        "words": pl.List(pl.String),
        "rollable": pl.Boolean,
        "tried": pl.Int64,
    },
)
BEST_ROLLABLE = Schema("{dictionary}/boggle/{dice}/best_rollable.parquet", BEST_BOARD.columns)
DESIGNED_DICE = Schema("{dictionary}/boggle/{dice}/designed.parquet", {"faces": pl.List(pl.String)})
DICE_COMPARISON = Schema(
    "{dictionary}/boggle/{dice}/dice_comparison.parquet",
    {
        "letters": pl.String,
        "title": pl.String,
        "boards": pl.Int64,
        "mean": pl.Float64,
        "tenth_percentile": pl.Int64,
        "median": pl.Int64,
        "longest": pl.Int64,
        "rollable": pl.Float64,
    },
)
