"""An edition as a table of one row, which is how the workflow's later stages get it."""

from pathlib import Path

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.storage.schemas.boards import RULES


def rules_table(edition: Edition) -> pl.DataFrame:
    return pl.DataFrame([edition.as_dict()], schema={**RULES.columns, **RULES.added})


def read_edition(path: Path | str) -> Edition:
    """The edition in a `rules.parquet`."""
    return Edition.from_dict(RULES.read_row(path))
