"""Two ways to get one grid: from a list of patterns, or by designing a pattern for it."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from lexigrid.puzzles.large_patterns import PatternDesign, RunCosts
from lexigrid.puzzles.patterns import AGREEMENT, count_blocks
from lexigrid.puzzles.theme_layout import lay_out_theme
from lexigrid.puzzles.word_pool import WordPool
from lexigrid.squares.query.query import Query, Shape
from lexigrid.squares.query.templates import Entry, Template, entries_of

MOST_BLOCKED = 0.28
"""The share of its cells that a small grid may have blocked, unless the user asks for more."""
FEWEST_IN_TURN, MOST_IN_TURN, HARDER_BY = 6, 24, 5.0
"""The patterns to take turns among: the easiest, and those whose hardness is within this of it."""
PATTERNS_TRIED = 8
"""A grid is given up after so many patterns have failed."""
EFFORT_A_CELL = 0.02
"""About the seconds to spend on a listed pattern, for each of its cells."""

STEPS, EFFORT_A_STEP = 300, 0.15
"""A large grid is given up after so many tries to fill a design, each of about these seconds."""
FEWEST_DESIGNS, STEPS_A_DESIGN = 3, 10
FIRST_PRICE, LAST_PRICE = 2.4, 0.2
"""The price of a block falls as the steps go by, so blocks are added until the grid fills."""
PAIRS_KEPT_FOR = 60
LOOSE_WORDS_EFFORT = 0.4
A_FAILURE = 1.0
"""Added to a design's cost for each of its tries, so that others get a turn."""


@dataclass
class ListedPatterns:
    """Takes turns among the patterns that are easiest to fill, and falls back on the others."""

    shape: Shape
    patterns: Sequence[Template]
    pool: WordPool
    seed: int
    effort: float
    _spent: set[Template] = field(default_factory=set)
    """Patterns that could not be filled. Words only get fewer, so they are not tried again."""

    def __post_init__(self) -> None:
        lengths = self._lengths()
        most = max(
            MOST_BLOCKED * self.shape.rows * self.shape.columns,
            *[min(map(count_blocks, self.patterns))],
        )
        ranked = sorted(
            (count_blocks(one) > most, _hardness(one, lengths), one) for one in self.patterns
        )
        usual = [hardness for unusual, hardness, _ in ranked[:MOST_IN_TURN] if not unusual]
        easy = sum(hardness <= usual[0] + HARDER_BY for hardness in usual)
        turns = max(easy, min(FEWEST_IN_TURN, len(usual)))
        patterns = [pattern for *_, pattern in ranked]
        self._in_turn = random.Random(self.seed).sample(patterns[:turns], turns)
        self._others = patterns[turns:]

    def grid(self, number: int, theme: Sequence[str], share: float = 1) -> Template | None:
        chance = random.Random(f"{self.seed} {number}")
        effort = share * self.effort * EFFORT_A_CELL * self.shape.rows * self.shape.columns
        for query in islice(self._queries(number, theme), PATTERNS_TRIED):
            grids = self.pool.fills(query, chance, effort).grids
            if grid := self.pool.finished(grids, query, chance):
                return grid
            if not theme:
                self._spent.add(query.template)
        return None

    def _queries(self, number: int, theme: Sequence[str]) -> Iterator[Query]:
        turn, lengths = (number - 1) % len(self._in_turn), self._lengths()
        for pattern in [*self._in_turn[turn:], *self._in_turn[:turn], *self._others]:
            query = Query(self.shape, "double", pattern, tuple(theme))
            needed = Counter(entry.length for entry in query.entries)
            needed.subtract(map(len, query.chosen_words))
            may_fill = needed <= lengths and (theme or pattern not in self._spent)
            if may_fill and min(needed.values()) >= 0 and next(query.each_placement(), None):
                yield query

    def _lengths(self) -> Counter[int]:
        return Counter(self.pool.words["word"].str.len_chars())


def _hardness(pattern: Template, words: Counter[int]) -> float:
    """Minus the logarithm of the fills to expect from so many words of each length.

    Each entry multiplies their number by its choice of words, and each cell divides it by the odds
    against two letters agreeing.
    """
    lengths = [entry.length for entry in entries_of(pattern)]
    return sum(length * AGREEMENT / 2 - math.log(words[length] or 1e-9) for length in lengths)


@dataclass
class DesignedPatterns:
    """Keeps several designs for a grid, and works on whichever looks easiest at each step."""

    shape: Shape
    blocks: int | None
    pool: WordPool
    seed: int
    effort: float

    def grid(self, number: int, theme: Sequence[str], share: float = 1) -> Template | None:
        chance = random.Random(f"{self.seed} {number}")
        costs = RunCosts(self.pool.words["word"])
        if not costs.may_fill(self.shape):
            return None
        tries: dict[PatternDesign, int] = {}
        troubles: dict[Template, Mapping[Entry, float]] = {}
        steps = math.ceil(share * self.effort * STEPS)
        for step in range(steps):
            price = FIRST_PRICE + (LAST_PRICE - FIRST_PRICE) * step / steps
            if len(tries) < FEWEST_DESIGNS or step % STEPS_A_DESIGN == 0:
                layout = lay_out_theme(self.shape, theme, chance, keep_pairs=step < PAIRS_KEPT_FOR)
                if (
                    layout
                    and (new := PatternDesign(layout, costs, self.blocks, price, chance)).is_lawful
                ):
                    tries[new] = 0
                if len(tries) < FEWEST_DESIGNS - step // STEPS_A_DESIGN or not tries:
                    continue
            design = min(tries, key=lambda one: one.cost(price) + A_FAILURE * tries[one])
            tries[design] += 1
            if (pattern := design.template) not in troubles:
                query = Query(self.shape, "double", pattern)
                grids, troubles[pattern] = self.pool.fills(query, chance, EFFORT_A_STEP)
                if grids and design.loose:
                    query = Query(self.shape, "double", pattern, design.loose)
                    grids, troubles[pattern] = self.pool.fills(query, chance, LOOSE_WORDS_EFFORT)
                if grid := self.pool.finished(grids, query, chance):
                    return grid
            design.ease(troubles[pattern], price)
        return None
