"""Prove the first ranks: give exact odds to every word that could be among them.

A rank is proved when its word is exact, and above a bound on each word that is not. The first bound
is the expected number of paths. The word with the highest bound is refined again and again: first
by the odds of its parts, since a board that holds `tenet` holds `tene` and `enet`, and then by its
own. So a large table is counted only when no smaller one will do.
"""

import heapq
import logging
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.odds.exact import COLUMNS, MOST_FACES, Calculator, Spelling, obstacle
from lexigrid.boggle.odds.patterns import EXACT_FACES, pattern_of
from lexigrid.boggle.odds.ranks import ROUNDING

USUAL_RANKS = 100
SMALL_BOARD = 12
"""On so few cells, every table is quick to count."""

log = logging.getLogger(__name__)


def prove_ranks(
    exact: pl.DataFrame,
    planted: pl.DataFrame,
    edition: Edition,
    ranks: int,
    min_length: int,
    patterns: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """The planted words that had to be refined, with probability and fraction or else a new bound.

    It aims at the first `ranks` words of `min_length` letters or more, and stops early at a word
    that it can neither count nor rule out.
    """
    ranked = pl.col("word").str.len_chars() >= min_length
    leaders = sorted(exact.filter(ranked)["probability"].top_k(ranks))  # A heap, the least first.
    rest = planted.filter(ranked, pl.col("method") == "planted", pl.col("bound").is_not_null())
    refiner = _Refiner(edition, patterns, _large_tables(ranks, len(leaders) + len(rest)))

    def is_ruled_out(bound: float) -> bool:
        return len(leaders) == ranks and (not ranks or bound * (1 + ROUNDING) < leaders[0])

    doubtful = [
        (word, bound) for word, bound in rest["word", "bound"].rows() if not is_ruled_out(bound)
    ]
    words = [word for word, _ in doubtful]
    spellings = rollable_spellings(pl.Series(words, dtype=pl.String), edition)
    # The highest bound first, with the word's number and the faces of the next tables to try.
    waiting = [(-bound, number, EXACT_FACES) for number, (_, bound) in enumerate(doubtful)]
    heapq.heapify(waiting)
    if not leaders and (spellings.lengths > MOST_FACES).all():
        waiting = []  # No word can be exact, so no table would prove a rank.
    found: dict[str, tuple[float | None, str | None, float | None]] = {}
    while waiting and not is_ruled_out(bound := -waiting[0][0]):
        _, number, faces = heapq.heappop(waiting)
        word, ways = words[number], spellings.of(number)
        if faces > MOST_FACES:
            log.info("The proof stops at '%s', whose odds are at most %.3g.", word, bound)
            break
        if not obstacle(ways, edition, faces) and (chance := refiner.probability(ways)):
            found[word] = float(chance), str(chance), None
            (heapq.heappushpop if len(leaders) == ranks else heapq.heappush)(leaders, float(chance))
        else:
            bound = min(bound, refiner.bound(ways, faces))
            found[word] = None, None, bound
            heapq.heappush(waiting, (-bound, number, faces + 1))
    rows = [(word, *figures) for word, figures in sorted(found.items())]
    return pl.DataFrame(rows, {**COLUMNS, "bound": pl.Float64}, orient="row")


def _large_tables(ranks: int, words: int) -> int:
    """How many tables of MOST_FACES faces a proof may use. Each can take some seconds to count.

    In a list too short to fill the usual ranking every word is in doubt, so it gets none unasked.
    """
    return 0 if words < ranks <= USUAL_RANKS else 3 + ranks // 50


class _Refiner:
    """A `Calculator` that keeps to an allowance of large tables, whether they are cached or not."""

    def __init__(self, edition: Edition, patterns: pl.DataFrame | None, allowance: int) -> None:
        self._calculator = Calculator(edition, patterns)
        self._allowance = allowance
        self._large: set[str] = set()
        self._of_part = cache(lambda part: self.probability([part]))

    def probability(self, spellings: Sequence[Spelling]) -> Fraction | None:
        if len(spellings[0]) >= MOST_FACES and self._calculator.edition.cells > SMALL_BOARD:
            pattern, _ = pattern_of(spellings)
            if pattern not in self._large and len(self._large) == self._allowance:
                return None
            self._large.add(pattern)
        return self._calculator.probability(spellings)

    def bound(self, spellings: Sequence[Spelling], faces: int) -> float:
        """The sum, over the spellings, of the odds of the least likely run of so many faces."""
        total = Fraction(0)
        for spelling in spellings:
            starts = range(max(1, len(spelling) - faces + 1))
            total += min(self._of_part(tuple(spelling[s : s + faces])) or 1 for s in starts)
        return float(total)
