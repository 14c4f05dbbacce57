"""The exact odds of short words on small boards, as fractions.

Given how many cells show each of a word's faces, every arrangement of those cells is equally
likely. So a word's probability is a sum, over those counts, of the ways in which the dice roll the
counts times the share of arrangements that hold a path, which `patterns` has counted.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import EXACT_CELLS, Edition
from lexigrid.boggle.game.drawn_letters import every_filling, without_face
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.odds.patterns import EXACT_FACES, pattern_of, pattern_table
from lexigrid.boggle.odds.vectors import Integers, Vectors

MOST_FACES = 6
"""The longest word that gets exact odds on request. Its table can take some seconds."""
TINY_BOARD = 9
"""On so few cells, a short word's other spellings may be of any length."""
MOST_DIFFERENT_FACES = 8
FACTORIALS = np.array([math.factorial(n) for n in range(EXACT_CELLS + 1)])
COLUMNS = {"word": pl.String, "probability": pl.Float64, "fraction": pl.String}

Spelling = Sequence[int]
"""The numbers of the faces that spell a word, in order."""


def count_odds(words: pl.Series, edition: Edition, patterns: pl.DataFrame | None) -> pl.DataFrame:
    """`exact_odds` of the words that are long enough to score."""
    return exact_odds(words.filter(words.str.len_chars() >= edition.shortest), edition, patterns)


def exact_odds(
    words: pl.Series,
    edition: Edition,
    patterns: pl.DataFrame | None = None,
    most_faces: int = EXACT_FACES,
) -> pl.DataFrame:
    """word, probability and fraction, for the rollable words whose exact odds are within reach.

    `patterns` is `pattern_tables` for this board. Tables that it lacks come from the user's cache.
    """
    widest = max(map(len, edition.faces))
    reach = most_faces * widest if edition.cells <= EXACT_CELLS else 0
    words = words.filter(words.str.len_chars() <= reach)
    spellings = rollable_spellings(words, edition)
    calculator = Calculator(edition, patterns)
    rollable = np.flatnonzero(np.diff(spellings.first))
    short = rollable[spellings.lengths[spellings.first[rollable + 1] - 1] <= most_faces]
    rows = []
    # Words with the same faces follow one another, since they share the count of the rolls.
    for word in sorted(short.tolist(), key=lambda word: sorted(set(spellings.of(word)[0]))):
        ways = spellings.of(word)
        if not obstacle(ways, edition, most_faces) and (chance := calculator.probability(ways)):
            rows.append((words[word], float(chance), str(chance)))
    return pl.DataFrame(rows, COLUMNS, orient="row").sort("word")


def obstacle(spellings: Sequence[Spelling], edition: Edition, most_faces: int) -> str | None:
    """What rules out exact odds for a word with these spellings, longest first."""
    faces = len(spellings[-1 if edition.cells <= TINY_BOARD else 0])
    if edition.cells > EXACT_CELLS:
        return f"the board has {edition.cells} cells, and the most is {EXACT_CELLS}"
    if faces > most_faces:
        takes = "takes" if len(spellings) == 1 else "can take"
        return f"it {takes} {faces} faces, and the most is {most_faces}"
    if (different := len(set().union(*spellings))) > MOST_DIFFERENT_FACES:
        return f"its spellings use {different} faces, and the most is {MOST_DIFFERENT_FACES}"
    return None


class _Table(NamedTuple):
    counts: NDArray[np.uint8]
    """The count vectors."""
    orders: NDArray[Any]
    """For each, the orders of the dice that hold a path after such a roll, as Python's integers."""
    numbers: dict[tuple[int, ...], Integers]
    """The vectors' numbers in `_all_vectors`, for each order of the faces that was asked for."""


class Calculator:
    """Works out one edition's exact odds, and keeps the tables that it has read."""

    def __init__(self, edition: Edition, patterns: pl.DataFrame | None = None) -> None:
        self.edition = edition
        self._patterns = patterns
        self._sides = np.array(edition.sides)
        self._fillings = every_filling(edition) if edition.weights else []
        self._rolls = self._fillings[-1] if edition.weights else math.prod(map(sum, edition.sides))
        self._tables: dict[tuple[str, tuple[int, ...]], _Table | None] = {}
        self._rolls_showing = lru_cache(1)(
            self._count_draws if edition.weights else self._count_rolls
        )

    def probability(self, spellings: Sequence[Spelling]) -> Fraction | None:
        """The chance that a board holds one of the spellings. None if its table is too large."""
        pattern, faces = pattern_of(spellings)
        if (table := self._table(pattern, faces)) is None:
            return None
        in_order = tuple(sorted(faces))
        axes = tuple(map(in_order.index, faces))
        if axes not in table.numbers:
            vectors = _all_vectors(len(faces), self.edition.cells)
            table.numbers[axes] = vectors.find(table.counts @ vectors.digits[list(axes)])
        rolls = self._rolls_showing(in_order)[table.numbers[axes]]
        possible = np.flatnonzero(rolls)
        boards = rolls[possible].astype(object).dot(table.orders[possible])
        return Fraction(boards, math.factorial(self.edition.cells) * self._rolls)

    def _table(self, pattern: str, faces: Sequence[int]) -> _Table | None:
        """A table with fewer limits serves more words, and one with more takes less memory."""
        holders = tuple(np.count_nonzero(self._sides[:, faces], axis=0).tolist())
        loose = tuple(
            most if len(self.edition.faces[face]) > 1 else self.edition.cells
            for face, most in zip(faces, holders, strict=True)
        )
        for most in [loose, holders] if "|" in pattern else [()]:
            if (pattern, most) not in self._tables:
                self._tables[pattern, most] = self._load(pattern, most)
            if self._tables[pattern, most]:
                return self._tables[pattern, most]
        return None

    def _load(self, pattern: str, most: Sequence[int]) -> _Table | None:
        board = self.edition
        if self._patterns is not None and not most and len(pattern) <= EXACT_FACES:
            table = self._patterns.filter(pattern=pattern)
        else:
            table = pattern_table(pattern, board.rows, board.columns, most, board.holes)
        if table.is_empty():
            return None
        counts = table["counts"].list.to_array(len(table["counts"][0])).to_numpy()
        orders = table["arrangements"].to_numpy() * _orders_alike(counts, board.cells)
        return _Table(counts, orders.astype(object), {})

    def _count_draws(self, faces: tuple[int, ...]) -> NDArray[Any]:
        """`_count_rolls` for letters drawn by weight: a multinomial, cut off at the cap."""
        cells, room = self.edition.cells, self.edition.room
        vectors = _all_vectors(len(faces), cells)
        allowed = np.flatnonzero((vectors.counts <= room).all(axis=1))
        counts, others = vectors.counts[allowed], self._fillings
        ways = FACTORIALS[cells] // _orders_alike(counts, cells)
        for face, copies in zip(faces, counts.T, strict=True):
            weight = self.edition.weights[face]
            ways = ways * np.array([weight**power for power in range(room + 1)], object)[copies]
            others = without_face(others, weight, room)
        draws = np.zeros(len(vectors), object)
        draws[allowed] = ways * np.array(others, object)[cells - vectors.totals[allowed]]
        return draws

    def _count_rolls(self, faces: tuple[int, ...]) -> NDArray[Any]:
        """For each of `_all_vectors`, the rolls of the dice that show so many of these faces."""
        cells = self.edition.cells
        vectors = _all_vectors(len(faces), cells)
        showing = self._sides[:, faces]
        others = self._sides.sum(axis=1) - showing.sum(axis=1)
        # The extra entry stays 0, for the vectors that are NOWHERE.
        rolls: NDArray[Any] = np.zeros(
            len(vectors) + 1, np.int64 if self._rolls < 2**63 else object
        )
        useful = showing.any(axis=1)
        rolls[0] = math.prod(others[~useful].tolist())
        dice = zip(showing[useful].tolist(), others[useful].tolist(), strict=True)
        for rolled, (die, other) in enumerate(dice, 1):
            reached = vectors.within(rolled)
            after = rolls[:reached] * other
            for fewer, sides in zip(vectors.one_fewer, die, strict=True):
                if sides:
                    after += sides * rolls.take(fewer[:reached])
            rolls[:reached] = after
        return rolls


@lru_cache(MOST_DIFFERENT_FACES)
def _all_vectors(faces: int, cells: int) -> Vectors:
    return Vectors([cells] * faces, cells)


def _orders_alike(counts: NDArray[Any], cells: int) -> Integers:
    """For each count vector, the orders of the dice that give one and the same arrangement."""
    orders: Integers = FACTORIALS[counts].prod(axis=1) * FACTORIALS[cells - counts.sum(axis=1)]
    return orders
