"""The tables of the workflow's batch of puzzles."""

import polars as pl

from lexigrid.storage.licences import WORDNET_NOTICE
from lexigrid.storage.schema import Schema

PUZZLE_ENTRIES = Schema(
    "{dictionary}/puzzles/entries.parquet",
    {
        "puzzle": pl.Int32,
        "number": pl.Int32,
        "direction": pl.String,
        "answer": pl.String,
        "clue": pl.String,
        "source": pl.String,
        "draft": pl.Boolean,
        "grid": pl.String,
    },
    notices={"wordnet_notice": WORDNET_NOTICE},
)
PUZZLE_BATCH = Schema(
    "{dictionary}/puzzles/batch.parquet",
    {
        "size": pl.String,
        "asked": pl.Int64,
        "made": pl.Int64,
        "given_letters": pl.Boolean,
        "files": pl.List(pl.String),
        "notes": pl.List(pl.String),
    },
    added={"missing": pl.List(pl.String)},
)
"""One row. `files` are the names of those in reports/{dictionary}/puzzles. `missing` has
those of the `notes` that say what was asked for and not delivered."""
