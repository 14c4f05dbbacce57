"""Letters as small numbers, so that a set of them fits in one machine word."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.errors import InputError

MOST_LETTERS = 64
END = 255
"""Fills a row of `Codes` after its word has ended."""
FOREIGN = 254
"""Stands for a letter that is not in the alphabet."""

Codes = NDArray[np.uint8]
"""One word a row, one symbol a column."""


def alphabet_of(words: pl.Series) -> str:
    """The letters that the words use, in order."""
    letters = "".join(map(chr, np.flatnonzero(np.bincount(_code_points(words)))))
    if len(letters) > MOST_LETTERS:
        raise InputError(
            f"the words use {len(letters)} different letters, and the most is {MOST_LETTERS}."
        )
    return letters


def encode(words: pl.Series, alphabet: str) -> Codes:
    """Each letter's place in the alphabet, in as many columns as the longest word needs."""
    points = _code_points(words)
    places = np.full(max([points.max(initial=0), *map(ord, alphabet)]) + 1, FOREIGN, np.uint8)
    places[[ord(letter) for letter in alphabet]] = np.arange(len(alphabet))
    lengths = words.str.len_chars().to_numpy()
    filled = np.arange(lengths.max(initial=0)) < lengths[:, None]
    codes = np.full(filled.shape, END, np.uint8)
    codes[filled] = places[points]
    return codes


def _code_points(words: pl.Series) -> NDArray[np.uint32]:
    return np.frombuffer(words.str.join("").item().encode("utf-32-le"), "<u4")
