"""Give each row and column of a template its own list of words.

A fixed letter shortens the lists of its row and column, so it prunes from the first row on. A block
is spelled as the alphabet's first letter in both lists. Every word of both then agrees there, so
a kernel needs no notion of blocks: under `#..`, the word `at` is `aat`.
"""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import END, Codes, alphabet_of, encode
from lexigrid.squares.query.query import Places, Query
from lexigrid.squares.query.templates import BLOCK, FREE, Template, mirrored, transposed

MOST_PLACEMENTS = 40
"""A search by lists lays out each placement of the required words, and the fill does not."""


@dataclass(frozen=True, eq=False)
class Fitting:
    """The words that fit a line. Lines with the same pattern share one."""

    numbers: NDArray[np.int64]
    """Their places in the vocabulary."""
    codes: Codes
    """[word, cell]"""

    def __len__(self) -> int:
        return len(self.numbers)

    def where(self, kept: NDArray[np.bool_]) -> "Fitting":
        return Fitting(self.numbers[kept], self.codes[kept])

    def read_by(self, cells: tuple[int, ...]) -> "Fitting":
        """With just these cells, in this order, and sorted by them."""
        order = np.lexsort(self.codes[:, cells[::-1]].T)
        return Fitting(self.numbers[order], self.codes[order][:, cells])


class Placement(NamedTuple):
    """One of the searches that make up a query: its required words stand in these entries."""

    places: Places
    template: Template
    rows: tuple[Fitting, ...]
    columns: tuple[Fitting, ...]


def has_few_lists(query: Query) -> bool:
    """Whether a list for each line can stand for the query, in a few placements."""
    return query.one_entry_a_line and not any(islice(query.each_placement(), MOST_PLACEMENTS, None))


def placements_of(
    query: Query, vocabulary: pl.Series, *, keep_unfilled: bool = False
) -> dict[int, Placement]:
    """By their numbers, those in which some word fits every line, or else all."""
    alphabet = alphabet_of(vocabulary)
    codes, lengths = encode(vocabulary, alphabet), vocabulary.str.len_chars().to_numpy()

    @cache
    def fitting(line: str) -> Fitting:
        length, start = len(line.strip(BLOCK)), len(line) - len(line.lstrip(BLOCK))
        numbers = np.flatnonzero(lengths == length)
        spelled = np.zeros((len(numbers), len(line)), np.uint8)
        if len(numbers):
            spelled[:, start : start + length] = codes[numbers, :length]
        fits = np.ones(len(numbers), bool)
        for cell, mark in enumerate(line):
            if mark not in (FREE, BLOCK):
                fits &= spelled[:, cell] == (alphabet.index(mark) if mark in alphabet else END)
        return Fitting(numbers, spelled).where(fits)

    placements = {}
    for number, (places, written) in enumerate(query.each_placement()):
        if template := mirrored(written) if query.mode == "symmetric" else written:
            rows, columns = tuple(map(fitting, template)), tuple(map(fitting, transposed(template)))
            if keep_unfilled or all(rows + columns):
                placements[number] = Placement(places, template, rows, columns)
    return placements


def check_for_near_misses(query: Query) -> None:
    if not query.one_entry_a_line:
        raise InputError(
            "near misses need one word in each row and column. Move the template's blocks to the "
            "ends of the lines, or leave them out."
        )
    if not has_few_lists(query):
        raise InputError(
            f"the required words fit the grid in over {MOST_PLACEMENTS} ways, which is too many "
            "for near misses. Write some of them into the template."
        )
