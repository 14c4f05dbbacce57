"""The words that reports hide."""

import polars as pl

from lexigrid.lexicon import hunspell
from lexigrid.lexicon.sources import en_us_file


def offensive_words(words: pl.Series) -> pl.DataFrame:
    """word: those that the English Hunspell list marks as never to be suggested."""
    marked = hunspell.expand(en_us_file(), only_unsuggested=True)
    return words.filter(words.is_in(marked)).to_frame("word")
