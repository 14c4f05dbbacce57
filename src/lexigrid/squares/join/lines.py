"""Turn the lists of a placement's rows and columns into the join's tries and arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import END
from lexigrid.lexicon.trie import Trie, build_trie
from lexigrid.squares.join.layout import MOST_ROW_WORDS, Ints, JoinWords, lanes_for, lay_out_words
from lexigrid.squares.join.routes import Route
from lexigrid.squares.query.placements import Fitting, Placement


class Tries(NamedTuple):
    """In each, the first symbol names a list and the rest spell its words."""

    across: Trie
    down: Trie


class Lines(NamedTuple):
    """A placement, and which of its grids count."""

    placement: Placement
    letters: int
    """In the alphabet."""
    distinct: bool
    """Whether a grid's words must all differ."""
    halved: bool
    """Whether to search for only one of each grid and its transpose."""

    def facing(self, route: Route) -> tuple[tuple[Fitting, ...], tuple[Fitting, ...]]:
        """The lists of the rows and of the columns, as the search sees them."""
        rows, columns = self.placement.rows, self.placement.columns
        return (columns, rows) if route.sideways else (rows, columns)

    def tries(self, route: Route) -> Tries:
        across, down = self.facing(route)
        rows = [words.read_by(route.columns) for words in _different(across, route.rows)[0]]
        columns = [words.read_by(route.rows) for words in _different(down, route.columns)[0]]
        row_words = [
            start + np.arange(len(words)) for start, words in zip(_starts(rows), rows, strict=False)
        ]
        return Tries(_trie(rows, row_words), _trie(columns, [words.numbers for words in columns]))

    def lay_out(self, route: Route, tries: Tries) -> JoinWords:
        across, down = self.facing(route)
        different, list_of_row = _different(across, route.rows)
        _, list_of_column = _different(down, route.columns)
        rows = [words.read_by(route.columns) for words in different]
        starts = _starts(rows)
        codes = np.full((starts[-1], len(route.columns)), END, np.uint8)
        numbers = np.full(starts[-1], -1)
        for start, words in zip(starts, rows, strict=False):
            codes[start : start + len(words)] = words.codes
            numbers[start : start + len(words)] = words.numbers
        lines = self.placement.rows + self.placement.columns  # In the order of the query's entries.
        first_row, first_column = (len(down), 0) if route.sideways else (0, len(across))
        searched = [first_row + row for row in route.rows]
        searched += [first_column + column for column in route.columns]
        given = [entry for entry in range(len(lines)) if entry not in searched]
        lanes = starts // 64
        return lay_out_words(
            codes,
            *tries,
            self.letters,
            roots=1 + list_of_column,
            lists=np.column_stack(
                [1 + list_of_row, lanes[list_of_row], np.diff(lanes)[list_of_row]]
            ),
            numbers=numbers,
            entries=np.array(searched + given),
            given=np.array([lines[entry].numbers[0] for entry in given], np.int64),
            distinct=self.distinct,
            halved=self.halved,
        )


def _different(lines: Sequence[Fitting], chosen: tuple[int, ...]) -> tuple[list[Fitting], Ints]:
    """The different lists of the chosen lines, and which of them each line has."""
    lists = list(dict.fromkeys(lines[line] for line in chosen))
    return lists, np.array([lists.index(lines[line]) for line in chosen])


def _starts(lists: list[Fitting]) -> Ints:
    """The number of each list's first word, and then the total. Each list starts a new vector."""
    starts: Ints = 64 * np.cumsum([0, *(lanes_for(len(one)) for one in lists)])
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
