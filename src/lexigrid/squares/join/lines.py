"""Give each row and column of a template its own list of words, as tries and as arrays.

A fixed letter shortens the lists of its row and column, so it prunes from the first row on. A block
is spelled as the alphabet's first letter in both lists. Every word of both then agrees there, so
the kernel needs no notion of blocks: under `#..`, the word `at` is `aat`.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import END, Codes, alphabet_of, encode
from lexigrid.lexicon.trie import Trie, build_trie
from lexigrid.squares.join.layout import MOST_ROW_WORDS, Ints, JoinWords, lanes_for, lay_out_words
from lexigrid.squares.join.routes import Route
from lexigrid.squares.query.query import Places, Query
from lexigrid.squares.query.templates import BLOCK, FREE, Template, mirrored, transposed


class Placement(NamedTuple):
    """One of the searches that make up a query: its required words stand in these entries."""

    places: Places
    template: Template


class Tries(NamedTuple):
    """In each, the first symbol names a list and the rest spell its words."""

    across: Trie
    down: Trie


class Fitting(NamedTuple):
    """The words that fit a line."""

    numbers: Ints
    """Their places in the vocabulary."""
    codes: Codes
    """[word, cell]"""


class Lines:
    """The lists for a query whose rows and columns hold one entry each."""

    def __init__(self, query: Query, vocabulary: pl.Series) -> None:
        self.query, self.alphabet = query, alphabet_of(vocabulary)
        self.halved = query.reads_both_ways and query.mode != "symmetric" and not query.words
        """Whether to search for only one of each grid and its transpose."""
        self._codes = encode(vocabulary, self.alphabet)
        self._lengths = vocabulary.str.len_chars().to_numpy()
        self._fitting: dict[str, Fitting] = {}
        self.placements: dict[int, Placement] = {}
        """Those in which some word fits every line, by their numbers."""
        for number, (places, written) in enumerate(query.each_placement()):
            template = mirrored(written) if query.mode == "symmetric" else written
            if template and all(map(self.count, (*template, *transposed(template)))):
                self.placements[number] = Placement(places, template)

    def count(self, line: str) -> int:
        return len(self.fitting(line).numbers)

    def fitting(self, line: str) -> Fitting:
        if line not in self._fitting:
            pattern, start = line.strip(BLOCK), len(line) - len(line.lstrip(BLOCK))
            numbers = np.flatnonzero(self._lengths == len(pattern))
            codes = np.zeros((len(numbers), len(line)), np.uint8)
            if len(numbers):
                codes[:, start : start + len(pattern)] = self._codes[numbers, : len(pattern)]
            fits = np.ones(len(numbers), bool)
            for cell, mark in enumerate(line):
                if mark not in (FREE, BLOCK):
                    fits &= codes[:, cell] == (
                        self.alphabet.index(mark) if mark in self.alphabet else END
                    )
            self._fitting[line] = Fitting(numbers[fits], codes[fits])
        return self._fitting[line]

    def tries(self, template: Template, route: Route) -> Tries:
        seen = route.facing(template)
        rows, _ = self._lists(seen, route.rows, route.columns)
        columns, _ = self._lists(transposed(seen), route.columns, route.rows)
        starts = _starts(rows)
        row_words = [
            start + np.arange(len(one.numbers)) for start, one in zip(starts, rows, strict=False)
        ]
        return Tries(_trie(rows, row_words), _trie(columns, [one.numbers for one in columns]))

    def lay_out(self, template: Template, route: Route, tries: Tries) -> JoinWords:
        seen = route.facing(template)
        rows, list_of_row = self._lists(seen, route.rows, route.columns)
        _, list_of_column = _different(transposed(seen), route.columns)
        starts = _starts(rows)
        codes = np.full((starts[-1], len(route.columns)), END, np.uint8)
        numbers = np.full(starts[-1], -1)
        for start, one in zip(starts, rows, strict=False):
            codes[start : start + len(one.codes)] = one.codes
            numbers[start : start + len(one.codes)] = one.numbers
        words = lay_out_words(
            codes,
            *tries,
            1 + list_of_column,
            len(self.alphabet),
            distinct=self.query.mode == "double",
            symmetric=self.query.mode == "symmetric",
            halved=self.halved,
        )
        lines = (*template, *transposed(template))  # In the order of the query's entries.
        first_row, first_column = (len(template), 0) if route.sideways else (0, len(template))
        searched = [first_row + row for row in route.rows]
        searched += [first_column + column for column in route.columns]
        given = [entry for entry in range(len(lines)) if entry not in searched]
        lanes = starts // 64
        return words._replace(
            lists=np.column_stack(
                [1 + list_of_row, lanes[list_of_row], np.diff(lanes)[list_of_row]]
            ),
            numbers=numbers,
            entries=np.array(searched + given),
            given=np.array([self.fitting(lines[entry]).numbers[0] for entry in given], np.int64),
        )

    def _lists(
        self, lines: Template, chosen: tuple[int, ...], cells: tuple[int, ...]
    ) -> tuple[list[Fitting], Ints]:
        """The different lists of the chosen lines, sorted as read by `cells`, and each line's."""
        patterns, list_of_line = _different(lines, chosen)
        lists = []
        for numbers, codes in map(self.fitting, patterns):
            order = np.lexsort(codes[:, cells[::-1]].T)
            lists.append(Fitting(numbers[order], codes[order][:, cells]))
        return lists, list_of_line


def _different(lines: Template, chosen: tuple[int, ...]) -> tuple[list[str], Ints]:
    patterns = list(dict.fromkeys(lines[line] for line in chosen))
    return patterns, np.array([patterns.index(lines[line]) for line in chosen])


def _starts(lists: list[Fitting]) -> Ints:
    """The number of each list's first word, and then the total. Each list starts a new vector."""
    starts: Ints = 64 * np.cumsum([0, *(lanes_for(len(one.numbers)) for one in lists)])
    if starts[-1] > MOST_ROW_WORDS:
        raise InputError(
            f"the rows have {starts[-1]:,} words to choose from, and the most is "
            f"{MOST_ROW_WORDS:,}. Use fewer words."
        )
    return starts


def _trie(lists: list[Fitting], numbers: list[Ints]) -> Trie:
    leads = np.arange(len(lists), dtype=np.uint8).repeat([len(one.codes) for one in lists])
    codes = np.column_stack([leads, np.vstack([one.codes for one in lists])])
    return build_trie(codes, np.concatenate(numbers))
