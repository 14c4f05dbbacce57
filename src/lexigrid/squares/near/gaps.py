"""Search for the grids that lack one line, the *gap*, with the kernels that find whole grids.

There are two ways. A `ListedGap` gives that line a list of its own, of strings that we hope for.
An `OpenGap` takes any string. It deletes the line, and its cell from every word that crosses it,
and searches the smaller grid. With row 2 open, the columns `cat` and `cot` are both `ct`, so a
smaller grid that has `ct` offers the gap an `a` or an `o` there.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.lexicon.alphabet import Codes, alphabet_of, encode
from lexigrid.squares.join.courses import plain_course, quick_course
from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.near.prospects import Choices, Floats, Prospects
from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.placements import Fitting, Placement, placements_of
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import FREE
from lexigrid.squares.symmetric.search import SymmetricSearch

STRING_COST = 500
"""The work of judging one string that a grid offers."""


class Completions(NamedTuple):
    """Grids, in which the number `len(vocabulary) + i` stands for missing word i."""

    grids: Grids
    missing: pl.Series
    promise: Floats
    """[missing word]"""


class Gap(ABC):
    search: GridSearch
    grid_cost: float
    """The work of dealing with one grid that the search finds."""

    def __init__(self, query: Query, placement: Placement, entry: int) -> None:
        self.placement, self.entry = placement, entry
        self.entries = [entry, entry + query.across] if query.mode == "symmetric" else [entry]
        """Those that hold the missing word."""
        self._query, self._lists = query, [*placement.rows, *placement.columns]

    @property
    def work(self) -> float:
        work, grids = self.search.estimate()
        return work + self.grid_cost * grids

    @abstractmethod
    def completions(self, found: Grids, bar: Callable[[], float]) -> Iterator[Completions]:
        """From a batch of the search, those whose missing words' promise reaches `bar`."""


class ListedGap(Gap):
    grid_cost = 400

    def __init__(
        self, query: Query, placement: Placement, entry: int, words: pl.Series, hoped: pl.DataFrame
    ) -> None:
        """`hoped` has word and promise. `words` are the vocabulary and then those."""
        super().__init__(query, placement, entry)
        self._hoped, self._known = hoped, len(words) - len(hoped)
        part = cache(lambda line, is_gap: line.where((line.numbers >= self._known) == is_gap))
        lists = [part(line, at in self.entries) for at, line in enumerate(self._lists)]
        self.search = _search_of(query, words, lists[: query.across], lists[query.across :], True)

    def completions(self, found: Grids, bar: Callable[[], float]) -> Iterator[Completions]:
        promise = self._hoped["promise"].to_numpy()
        kept = promise[found[self.entry] - self._known] >= bar()
        yield Completions(found.compress(kept, axis=1), self._hoped["word"], promise)


class OpenGap(Gap):
    def __init__(
        self,
        query: Query,
        placement: Placement,
        entry: int,
        vocabulary: pl.Series,
        prospects: Prospects,
        *,
        tuned: bool,
    ) -> None:
        """Unless `tuned`, no time is spent on finding a quick route."""
        super().__init__(query, placement, entry)
        self._vocabulary, self._prospects = vocabulary, prospects
        rows, columns = range(query.across), range(query.across, len(query.entries))
        shortened: dict[int, tuple[int, ...]] = {}
        """For each line that crosses the gap, the cells that it keeps."""
        kept = [list(rows), list(columns)]
        for gap in self.entries:
            side = int(gap in columns)
            lines, crossing = (columns, rows) if side else (rows, columns)
            others = [line for line in lines if line != gap]
            kept[side] = others if len(others) > 1 else others * 2  # The kernels need two lines.
            shortened |= dict.fromkeys(crossing, tuple(line - lines[0] for line in kept[side]))
        short = cache(lambda line, cells: _each_once(line.read_by(cells)) if cells else line)
        across, down = ([short(self._lists[at], shortened.get(at)) for at in ats] for ats in kept)
        self._kept, self._cells = [*kept[0], *kept[1]], shortened
        self.search = _search_of(query, vocabulary, across, down, tuned)
        # Short words have many letters to offer, and a grid then makes very many strings.
        words = math.prod(len(self._lists[at]) for at in self._kept)
        self.grid_cost = STRING_COST * words / math.prod(map(len, across + down))
        self._offers: dict[Fitting, tuple[Choices, Grids]] = {}

    def completions(self, found: Grids, bar: Callable[[], float]) -> Iterator[Completions]:
        query, gap = self._query, self._query.entries[self.entry]
        grids = np.zeros((len(query.entries), found.shape[1]), np.uint32)
        grids[self._kept] = found
        crossing = [query.across + column if gap.across else row for row, column in gap.cells]
        cells = [self._choices(line, grids[line]) for line in crossing]
        choices = [cell for cell, _ in cells]
        for numbers, places, codes, promise in self._prospects.among(choices, bar):
            whole = grids[:, numbers]
            for line, (_, words), place in zip(crossing, cells, places, strict=True):
                whole[line] = words[place]
            if query.mode == "symmetric":
                whole[: query.across] = whole[query.across :]
            strings = self._prospects.spell(codes)
            first = strings.arg_unique()
            missing = strings.gather(first)
            numbered = strings.cast(pl.Enum(missing)).to_physical().to_numpy().astype(np.uint32)
            whole[self.entries] = len(self._vocabulary) + numbered
            yield Completions(whole, missing, promise[first])

    def _choices(self, line: int, standing: Grids) -> tuple[Choices, Grids]:
        """What a crossing line offers where these words stand for it, and each offer's word."""
        alphabet, gap = self._prospects.alphabet, self._query.entries[self.entry]
        cell = gap.row if gap.across else gap.column
        if line in self.entries:  # A symmetric square's diagonal, which no other word crosses.
            mark = self.placement.template[cell][cell]
            letters = np.flatnonzero([mark in (FREE, one) for one in alphabet]).astype(np.uint8)
            first = np.zeros(len(standing), np.int64)
            return Choices(first, first + len(letters), letters), letters.astype(np.uint32)
        words = self._lists[line]
        if words not in self._offers:
            ordered = words.read_by((*self._cells[line], cell))
            starts = np.flatnonzero(_differs(ordered.codes[:, :-1]))
            sizes = np.diff(starts, append=len(ordered))
            first, size = np.zeros((2, len(self._vocabulary)), np.int64)
            first[ordered.numbers], size[ordered.numbers] = (
                starts.repeat(sizes),
                sizes.repeat(sizes),
            )
            recoded = encode(pl.Series([alphabet_of(self._vocabulary)]), alphabet)[0]
            offer = Choices(first, size, recoded[ordered.codes[:, -1]])
            self._offers[words] = offer, ordered.numbers.astype(np.uint32)
        offer, numbers = self._offers[words]
        return Choices(offer.first[standing], offer.size[standing], offer.letters), numbers


def listed_gaps(query: Query, vocabulary: pl.Series, hoped: pl.DataFrame) -> list[Gap]:
    words = pl.concat([vocabulary, hoped["word"]])
    return [
        ListedGap(query, placement, entry, words, hoped)
        for placement, entry in _gaps_of(query, words, len(vocabulary))
        if ([*placement.rows, *placement.columns][entry].numbers >= len(vocabulary)).any()
    ]


def open_gaps(
    query: Query, vocabulary: pl.Series, prospects: Prospects, *, tuned: bool
) -> list[Gap]:
    return [
        OpenGap(query, placement, entry, vocabulary, prospects, tuned=tuned)
        for placement, entry in _gaps_of(query, vocabulary, len(vocabulary))
    ]


def _gaps_of(query: Query, words: pl.Series, known: int) -> Iterator[tuple[Placement, int]]:
    """Each placement and entry such that one of the first `known` words fits every other entry.

    Where a grid stands for its transpose, a missing column is just a missing row.
    """
    is_symmetric = query.mode == "symmetric"
    only_rows = is_symmetric or (query.merges_transposes and query.reads_both_ways)
    in_any_entry = query if is_symmetric else replace(query, mode="any")
    for placement in placements_of(in_any_entry, words, keep_unfilled=True).values():
        lists = placement.rows if is_symmetric else placement.rows + placement.columns
        unfilled = {at for at, line in enumerate(lists) if not (line.numbers < known).any()}
        for at, entry in enumerate(query.entries[: query.across if only_rows else None]):
            if unfilled <= {at} and entry.read(placement.template) not in query.chosen_words:
                yield placement, at


def _search_of(
    query: Query, words: pl.Series, rows: Sequence[Fitting], columns: Sequence[Fitting], tuned: bool
) -> GridSearch:
    """For every grid of these lists, with repeated words and with transposes."""
    is_symmetric = query.mode == "symmetric"
    plain = Query.parse(f"{len(rows)}x{len(columns)}", "symmetric" if is_symmetric else "any")
    placements = {0: Placement((), plain.template, tuple(rows), tuple(columns))}
    if is_symmetric:
        return SymmetricSearch(plain, words, placements=placements)
    return JoinSearch(plain, words, None, quick_course if tuned else plain_course, placements)


def _differs(codes: Codes) -> NDArray[np.bool_]:
    """Which rows differ from the row before."""
    return np.append(True, (codes[1:] != codes[:-1]).any(axis=1))


def _each_once(ordered: Fitting) -> Fitting:
    return ordered.where(_differs(ordered.codes))
