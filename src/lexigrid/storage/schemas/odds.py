"""The tables of the odds that a board holds each word."""

import polars as pl

from lexigrid.storage.schema import Schema

ESTIMATE = {"probability": pl.Float64, "low": pl.Float64, "high": pl.Float64, "method": pl.String}
"""The columns of a chance, its interval, and how it was found."""

EXACT = Schema(
    "{dictionary}/boggle/{dice}/exact.parquet",
    {"word": pl.String, "probability": pl.Float64, "fraction": pl.String},
)
PLANTED = Schema(
    "{dictionary}/boggle/{dice}/planted.parquet",
    {
        "word": pl.String,
        **ESTIMATE,
        "reason": pl.String,
        "bound": pl.Float64,
        "planted_boards": pl.Int64,
    },
)
PROOFS = Schema("{dictionary}/boggle/{dice}/proofs.parquet", {**EXACT.columns, "bound": pl.Float64})
ODDS = Schema(
    "{dictionary}/boggle/{dice}/odds.parquet",
    {
        "word": pl.String,
        "length": pl.Int32,
        **ESTIMATE,
        "points": pl.Int64,
        "expected_points": pl.Float64,
        "boards_with_word": pl.Int64,
        "sampled": pl.Float64,
        "fraction": pl.String,
        "bound": pl.Float64,
        "proved": pl.Boolean,
        "reason": pl.String,
    },
)
EDITION = Schema(
    "{dictionary}/boggle/{dice}/edition.parquet",
    {
        "name": pl.String,
        "rows": pl.Int64,
        "columns": pl.Int64,
        "dice": pl.String,
        "shortest": pl.Int64,
        "boards": pl.Int64,
        "words": pl.Int64,
        "rollable": pl.Int64,
        "tolerance": pl.Float64,
        "alpha": pl.Float64,
        "error_of_one": pl.Float64,
        "error_of_all": pl.Float64,
    },
    added={
        "title": pl.String,
        "shape": pl.String,
        "weights": pl.List(pl.Struct({"face": pl.String, "weight": pl.Int64})),
        "note": pl.String,
        "most_of_a_letter": pl.Int64,
    },
)
PATTERNS = Schema(
    "_shared/patterns/{shape}.parquet",
    {"pattern": pl.String, "counts": pl.List(pl.UInt8), "arrangements": pl.Int64},
)
