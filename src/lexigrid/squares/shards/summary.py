"""One row that says what a search was, and what it came to."""

import math
from collections.abc import Iterable
from string import ascii_lowercase

import polars as pl

from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import BLOCK, FREE
from lexigrid.squares.query.vocabulary import why_nothing
from lexigrid.squares.settings import SquaresSettings
from lexigrid.storage.schemas.squares import SUMMARY


def summarise(
    query: Query,
    vocabulary: pl.Series,
    alphabet: str,
    shards: Iterable[pl.DataFrame],
    filters: SquaresSettings | None = None,
) -> pl.DataFrame:
    """`shards` have count, nodes and seconds. `filters` are the settings as the user wrote them.

    The two spaces are exact integers written in digits, because no Parquet type holds them.
    """
    shape, counts = query.shape, pl.concat(shards)
    filters = filters or SquaresSettings(sizes=[])
    letters = len(ascii_lowercase if set(alphabet) <= set(ascii_lowercase) else alphabet)
    lengths = vocabulary.str.len_chars()
    across, down = query.entries[: query.across], query.entries[query.across :]
    template = "/".join(query.template)
    row = {
        "size": str(shape),
        "mode": query.mode,
        "count": counts["count"].sum(),
        "words": lengths.is_in([entry.length for entry in across]).sum(),
        "column_words": lengths.is_in([entry.length for entry in down]).sum(),
        "letter_space": str(letters ** (shape.rows * shape.columns - template.count(BLOCK))),
        "word_space": str(math.prod(int((lengths == entry.length).sum()) for entry in across)),
        "nodes": counts["nodes"].sum(),
        "seconds": counts["seconds"].sum(),
        "shards": len(counts),
        "why_nothing": why_nothing(query, vocabulary),
        "template": template if template.strip(FREE + "/") else None,
        "required": list(query.words),
        **filters.model_dump(include={"ban", "min_zipf", "commonest", "cheap", "family"}),
    }
    return pl.DataFrame([row], schema={**SUMMARY.columns, **SUMMARY.added})
