"""The tables of what words mean, and of those that are not to be shown."""

import polars as pl

from lexigrid.storage.licences import WORDNET_NOTICE
from lexigrid.storage.schema import Schema

HIDDEN = Schema("{dictionary}/hidden.parquet", {"word": pl.String})
HIDDEN_TEXTS = Schema("{dictionary}/hidden_texts.parquet", {"text": pl.String})
HIDDEN_FAMILY = Schema("{dictionary}/hidden_family.parquet", {"word": pl.String})
"""The words that puzzles and the gallery hide: the `family` level, unless another is set."""
MEANINGS = Schema(
    "{dictionary}/meanings.parquet",
    {"word": pl.String, "meaning": pl.String, "source": pl.String},
    notices={"wordnet_notice": WORDNET_NOTICE},
)
"""A row for each word that has a meaning. `source` is `dictionary`, a file's name,
`model-written glossary` or `wordnet`."""
