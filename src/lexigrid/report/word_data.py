"""A dictionary's words, stored once for all its pages. static/words.js reads them.

Pages open from file://, where only a script tag can load a file. So each *part* of the data is a
script under `data/`, beside the pages, that holds one JSON value, deflated and in base 64. A page
loads a part when it first needs it. A *column* is a list with an item for each word, in the order
of the `words` part. A part that has columns names that order's `key`, so it is never read against
another list of words.
"""

from collections.abc import Mapping, Sequence

import polars as pl

from lexigrid.report.site import Part
from lexigrid.storage.hashes import value_hash


def key_of(words: pl.Series) -> str:
    """Tells one list of words from another."""
    return value_hash(words.str.join("\n").item())


def in_step(words: pl.Series, table: pl.DataFrame) -> pl.DataFrame:
    """`table` with one row for each of `words`, in their order. Missing rows are null."""
    return words.to_frame("word").join(table, on="word", how="left", maintain_order="left")


def coded(values: pl.Series) -> Part:
    """A column of few different values, as a character for each, which deflates far better.

    `[3, 5, 3]` has the `kinds` `[3, 5]` and the `codes` `"010"`. `lexigrid.pick` reads it.
    """
    kinds = values.unique().sort().to_list()
    characters = {kind: chr(ord("0") + place) for place, kind in enumerate(kinds)}
    return {"kinds": kinds, "codes": "".join(map(characters.__getitem__, values.to_list()))}


def words_part(
    words: pl.DataFrame,
    folds: Mapping[str, str],
    hidden: pl.Series,
    adult: pl.Series,
    filter_name: str,
) -> Part:
    """The `words` part. `folds` folds typed letters, and the named filter hides `adult`."""
    respelled = words["word", "spelling"].filter(pl.col("spelling") != pl.col("word"))
    return {
        "key": key_of(words["word"]),
        "words": words["word"].to_list(),
        "spellings": respelled.rows(),
        "hidden": hidden.to_list(),
        "adult": adult.to_list(),
        "filterName": filter_name,
        "folds": folds,
    }


def meanings_part(words: pl.Series, meanings: pl.DataFrame, withheld: Sequence[str] = ()) -> Part:
    """The `meanings` part. The `withheld` words have a meaning that is not fit to show."""
    rows = in_step(words, meanings)
    return {
        "key": key_of(words),
        "meanings": rows["meaning"].fill_null("").to_list(),
        "sources": coded(rows["source"]),
        "withheld": withheld,
    }
