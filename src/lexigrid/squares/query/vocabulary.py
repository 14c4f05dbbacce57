"""The words that a search may use.

A *vocabulary* is a column of words: those of each length that the grid needs, the longest first,
and each length sorted. Grids name their words by their places in it.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.grids import fitting
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import FREE, Entry, Template, entries_of

if TYPE_CHECKING:  # Pydantic is slow to import, and a shard does without it.
    from lexigrid.squares.settings import SquaresSettings

MOST_WORDS = 1 << 22
"""So that a word's number and a slot of the search fit in 32 bits."""


def vocabulary_for(query: Query, words: pl.Series) -> pl.Series:
    """Those of `words` that the query can use, and its own words, in a vocabulary's order."""
    word = pl.col("word")
    vocabulary = (
        pl.concat([words, pl.Series(query.chosen_words, dtype=pl.String)])
        .to_frame("word")
        .filter(word.str.len_chars().is_in(query.lengths))
        .unique()
        .sort(word.str.len_chars(), word, descending=[True, False])["word"]
    )
    if len(vocabulary) > MOST_WORDS:
        raise InputError(
            f"{query.shape} has {len(vocabulary):,} words. The most is {MOST_WORDS:,}."
        )
    return vocabulary


def choose_words(
    words: pl.DataFrame,
    query: Query,
    settings: "SquaresSettings",
    zipf: pl.DataFrame | None = None,
) -> pl.Series:
    """The vocabulary of a query.

    `zipf` (word, zipf) is needed if the settings filter by frequency. The user's own words need
    not be among `words`, and only `ban` keeps them out.
    """
    word, banned = pl.col("word"), [one.lower() for one in settings.ban]
    words = words.filter(pl.col("length").is_in(query.lengths), ~word.is_in(banned))
    if not settings.cheap:
        words = words.filter(~pl.col("cheap"))
    if zipf is not None:
        words = words.join(zipf.select("word", "zipf"), on="word").sort("word")
    if settings.min_zipf is not None:
        words = words.filter(pl.col("zipf") >= settings.min_zipf)
    if settings.commonest is not None:
        rank = pl.col("zipf").rank("ordinal", descending=True).over("length")
        words = words.filter(rank <= min(settings.commonest, len(words)))
    vocabulary = vocabulary_for(query, words["word"])
    return vocabulary.filter(~vocabulary.is_in(banned))


def why_nothing(query: Query, vocabulary: pl.Series) -> str | None:
    """Why no grid can exist, if that shows without a search."""
    lengths = set(vocabulary.str.len_chars().unique())
    for entry in query.entries:
        if entry.length not in lengths:
            return f"there are no words of {entry.length} letters to use"
    if unfilled := _unfilled_line(query.template, vocabulary):
        return f"no word fits {unfilled} of the template"
    for word in query.words:
        if len(word) not in query.lengths:
            place = "entry" if query.has_blocks else "row or column"
            return f"'{word}' has {len(word)} letters, and no {place} of {query.shape} does"
        if word not in vocabulary:
            return f"'{word}' is not among the words to use"
    if not query.start or _unfilled_line(query.start, vocabulary):
        return "no words fit the template and its mirror image"
    for word in query.words:
        if _has_no_place(replace(query, words=(word,)), vocabulary):
            return f"there is no place for '{word}' where other words can cross it"
    return None


def _has_no_place(query: Query, vocabulary: pl.Series) -> bool:
    return all(_unfilled_line(template, vocabulary) for _, template in query.each_placement())


def _unfilled_line(template: Template, vocabulary: pl.Series) -> str | None:
    """The name of the first entry with fixed letters that no word fits."""
    for entry in entries_of(template):
        pattern = entry.read(template)
        if pattern.strip(FREE) and not fitting(vocabulary, pattern).any():
            return f"{_line_of(entry)} ('{pattern}')"
    return None


def _line_of(entry: Entry) -> str:
    return f"row {entry.row + 1}" if entry.across else f"column {entry.column + 1}"
