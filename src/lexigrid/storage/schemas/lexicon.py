"""The tables about a dictionary's words."""

import polars as pl

from lexigrid.storage.schema import Columns, Schema


class _WithBooleans(Schema):
    """A table that also has a Boolean column for each dictionary."""

    def check(self, found: Columns) -> None:
        super().check({name: kind for name, kind in found.items() if kind != pl.Boolean})


WORDS = Schema(
    "{dictionary}/words.parquet",
    {"word": pl.String, "length": pl.Int32, "cheap": pl.Boolean, "definition": pl.String},
    added={"spelling": pl.String, "score": pl.Float64, "affix": pl.String, "base": pl.String},
)
REJECTED = Schema("{dictionary}/rejected.parquet", {"entry": pl.String, "reason": pl.String})
ABOUT = Schema(
    "{dictionary}/about.parquet",
    {
        "name": pl.String,
        "file": pl.String,
        "sha256": pl.String,
        "credit": pl.String,
        "language": pl.String,
        "fold_accents": pl.Boolean,
        "keep_letters": pl.String,
        "alphabet": pl.String,
        "entries": pl.Int64,
        "added": pl.Int64,
        "format": pl.String,
        "encoding": pl.String,
        "capitals_mark_names": pl.Boolean,
        "guesses": pl.List(pl.String),
    },
)
BY_LENGTH = Schema(
    "{dictionary}/by_length.parquet", {"length": pl.Int32, "index": pl.Int64, "word": pl.String}
)
LENGTHS = Schema(
    "{dictionary}/lengths.parquet", {"length": pl.Int32, "words": pl.Int64, "letters": pl.Int64}
)
TOTALS = Schema(
    "{dictionary}/totals.parquet",
    {"words": pl.Int64, "letters": pl.Int64, "mean_length": pl.Float64},
)
FREQUENCIES = Schema(
    "{dictionary}/frequencies.parquet",
    {"word": pl.String, "zipf": pl.Float64, "stem": pl.String, "frequency": pl.Float64},
)
CORPUS = Schema(
    "{dictionary}/corpus.parquet",
    {"name": pl.String, "credit": pl.String, "stemmer": pl.String, "guesses": pl.List(pl.String)},
)
DIFFERENCES = Schema(
    "{dictionary}/compare/{other}/differences.parquet",
    {"word": pl.String, "length": pl.Int32, "only_in": pl.String, "zipf": pl.Float64},
    added={"dropped": pl.String, "dropped_entry": pl.String},
)
MEMBERSHIP = _WithBooleans("{dictionary}/compare/membership.parquet", {"word": pl.String})
OVERLAP = Schema(
    "{dictionary}/compare/{other}/overlap.parquet",
    {"length": pl.Int32, "both": pl.Int64, "only_main": pl.Int64, "only_other": pl.Int64},
)
