"""Fill the grids of a batch, one after another, so that no two answers are forms of one word."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexigrid.puzzles.disjoint_squares import SCARCE_CELLS, packed_squares
from lexigrid.puzzles.grid_makers import DesignedPatterns, ListedPatterns
from lexigrid.puzzles.patterns import count_blocks
from lexigrid.puzzles.request import BatchRequest
from lexigrid.puzzles.word_pool import WordPool
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import Template, words_in

SECOND_TRY = 0.4
"""The share of the usual effort that a grid gets once one of its theme words has been dropped."""
SHORTEST_PART = 3


@dataclass
class BatchFiller:
    request: BatchRequest
    pool: WordPool

    def grids(self) -> list[Template]:
        """As many as were asked for, if so many can be had."""
        request, grids = self.request, dict(self.request.kept)
        taken = {word for grid in grids.values() for word in words_in(grid)}
        self.pool.use_up([*taken, *request.own_words])
        self.pool.keep_out([*self._parts_of_the_theme()])
        free = [number for number in range(1, request.settings.count + 1) if number not in grids]
        turns = _spread([word for word in request.theme if word not in taken], free)
        # Theme words go first, while every word is still to be had. One that cannot share its
        # grid moves on to a puzzle that has no theme word yet.
        waiting, spare = deque(turns.items()), deque(n for n in free if n not in turns)
        while waiting:
            number, wanted = waiting.popleft()
            grid, left_out = self._themed_grid(number, wanted)
            if grid:
                grids[number] = grid
                self.pool.use_up(words_in(grid))
                waiting += [(spare.popleft(), [word]) for word in left_out if spare]
        plain = [number for number in free if number not in grids]
        grids.update(zip(plain, self._plain_grids(plain), strict=False))
        return [grids[number] for number in sorted(grids)]

    @cached_property
    def _maker(self) -> ListedPatterns | DesignedPatterns:
        shape, settings = self.request.shape, self.request.settings
        if patterns := self.request.patterns:
            return ListedPatterns(shape, patterns, self.pool, settings.seed, settings.effort)
        return DesignedPatterns(shape, settings.blocks, self.pool, settings.seed, settings.effort)

    def _themed_grid(self, number: int, theme: Sequence[str]) -> tuple[Template | None, list[str]]:
        """A grid with as many of these words as will go in, and the words that are in the way.

        The likeliest culprits are dropped until the rest fit, and then the innocent are put back.
        """
        wanted, dropped = sorted(theme, key=self._awkwardness(theme).__getitem__), list[str]()
        grid = self._maker.grid(number, wanted)
        while not grid and wanted:
            dropped.append(wanted.pop())
            grid = self._maker.grid(number, wanted, SECOND_TRY) if wanted else None
        for word in reversed(dropped[:-1]):
            if fuller := self._maker.grid(number, [*wanted, word], SECOND_TRY):
                grid, wanted = fuller, [*wanted, word]
        return grid, [word for word in theme if word not in wanted]

    def _awkwardness(self, theme: Sequence[str]) -> Mapping[str, float]:
        """Rare letters are hard to cross, and a lone word needs a long entry opposite."""
        letters, lengths = Counter("".join(self.pool.words["word"])), Counter(map(len, theme))
        total = letters.total() + 1
        return {
            word: sum(math.log(total / (letters[letter] + 1)) ** 2 for letter in word)
            * (1 + lengths[len(word)] % 2 / 2)
            for word in theme
        }

    def _parts_of_the_theme(self) -> Iterator[str]:
        """SAND and CASTLE would give SANDCASTLE away."""
        words = set(self.pool.words["word"])
        for word in self.request.theme:
            for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
                if {word[:cut], word[cut:]} <= words:
                    yield from (word[:cut], word[cut:])

    def _plain_grids(self, numbers: Sequence[int]) -> Iterator[Template]:
        packed = self._packed_squares(len(numbers)) if numbers else None
        if packed is not None:
            yield from packed
            return
        for number in numbers:
            if not (grid := self._maker.grid(number, [])):
                return
            self.pool.use_up(words_in(grid))
            yield grid

    def _packed_squares(self, count: int) -> list[Template] | None:
        """None unless every grid is to be a word square, and those are scarce."""
        shape, patterns = self.request.shape, self.request.patterns
        if len(patterns) != 1 or count_blocks(patterns[0]) or self.request.typed:
            return None
        query = Query(shape, "double", patterns[0])
        lengths = set(self.pool.words["word"].str.len_chars())
        if shape.rows * shape.columns not in SCARCE_CELLS or not lengths >= set(query.lengths):
            return None
        return packed_squares(query, self.pool, count, self.request.settings.seed)


def _spread(words: Sequence[str], numbers: Sequence[int]) -> dict[int, list[str]]:
    """The words for each puzzle, at even distances: 2 words over 6 go to the first and fourth."""
    turns: dict[int, list[str]] = {}
    for place, word in enumerate(words if numbers else []):
        turns.setdefault(numbers[place * len(numbers) // len(words)], []).append(word)
    return turns
