"""Make a batch: choose the words and patterns, fill the grids, and add clues or given letters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.meanings.selection import Sources
from lexigrid.lexicon.meanings.tasks import credit_for
from lexigrid.puzzles.clues.assignment import Cluer
from lexigrid.puzzles.clues.drafts import Drafter
from lexigrid.puzzles.fills import Filling
from lexigrid.puzzles.order import Order
from lexigrid.puzzles.puzzle import Batch, Puzzle
from lexigrid.puzzles.settings import Difficulty
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Template, words_in
from lexigrid.squares.rank.givens import ClueMaker

USUAL_MIN_ZIPF = 3.0
SHARE_GIVEN: dict[Difficulty, float] = {"easy": 0.7, "medium": 0.55, "hard": 0.35}
"""The least share of its letters that a puzzle shows. It shows more if it needs them to have one
solution."""
MANY_WORDS, MOSTLY = 1000, 0.8
"""If so many words with clues, and such a share of all, fill no grid, the rest would not help."""

word = pl.col("word")


@dataclass(frozen=True)
class Stock:
    """What a batch is made from."""

    lexicon: Lexicon
    merits: pl.DataFrame
    """The table of `squares.merit.rate_words`."""
    meanings: Sources
    hidden: frozenset[str]


@dataclass
class BatchMaker:
    stock: Stock
    order: Order
    tell: Callable[[str], None]

    def batch(self) -> Batch:
        settings = self.order.settings
        grids, clued = self._grids()
        shortfall = self._shortfall(len(grids), clued) if len(grids) < settings.count else ""
        placed = {answer for grid in grids for answer in words_in(grid)}
        if grids and (left := [one for one in self.order.theme if one not in placed]):
            self.tell(f"No grid was found for these theme words: {', '.join(left)}.")
        puzzles = [
            self._puzzle(f"{settings.title} {number}".strip(), grid, clued)
            for number, grid in enumerate(grids, 1)
        ]
        sources = (clue.source for puzzle in puzzles for clue in puzzle.clues.values())
        credit = credit_for(sources) or ""
        letters = self.stock.lexicon.letters
        return Batch(settings.title, settings.author, puzzles, letters, credit, shortfall)

    def _grids(self) -> tuple[list[Template], bool]:
        """The grids, and whether their words were chosen for having clues."""
        if self.order.settings.difficulty is None:
            clueable, accepts = self._clueable
            grids = self._fill(clueable, accepts) if len(clueable) else []
            if grids or len(clueable) > max(MANY_WORDS, MOSTLY * len(self._allowed)):
                return grids, True
        grids = self._fill(self._allowed, lambda _: True)
        if grids and not self.order.settings.difficulty and not self.order.clue_files:
            self.tell(
                "Too few words have a meaning to draft clues from, so these are puzzles of given "
                "letters. See `meanings` in the config, and --difficulty."
            )
        return grids, False

    def _fill(self, words: pl.DataFrame, accepts: Callable[[str], bool]) -> list[Template]:
        order, settings = self.order, self.order.settings
        words = words.select("word", "merit", "stem")
        filling = Filling(
            order.shape, order.patterns, words, accepts, settings.seed, settings.effort
        )
        return filling.grids(settings.count, order.theme, order.kept)

    @cached_property
    def _min_zipf(self) -> float:
        """An editor's scores say more than frequency does, and their phrases have none."""
        usual = 0 if self.stock.merits["score"].is_not_null().any() else USUAL_MIN_ZIPF
        return usual if self.order.settings.min_zipf is None else self.order.settings.min_zipf

    @cached_property
    def _fitting(self) -> pl.DataFrame:
        return self.stock.merits.filter(word.str.len_chars().is_in(self.order.lengths))

    @cached_property
    def _allowed(self) -> pl.DataFrame:
        barred = [*self.stock.hidden, *self.order.used]
        return self._fitting.filter(pl.col("familiarity") >= self._min_zipf, ~word.is_in(barred))

    @cached_property
    def _clueable(self) -> tuple[pl.DataFrame, Callable[[str], bool]]:
        """The words that may have a clue, and the test of whether they do.

        Files of clues count only where there are no meanings, and a batch's own sheet never does.
        Otherwise passing the sheet back could change the grids.
        """
        drafter = self._cluer.drafter
        drafted = self._allowed.filter(word.is_in(drafter.promising.implode()))
        if len(drafted):
            return drafted, drafter.has_good_clue
        listed = [one for file in self.order.clue_files if not file.is_sheet for one in file.clues]
        return self._allowed.filter(word.is_in(listed)), lambda _: True

    @cached_property
    def _cluer(self) -> Cluer:
        order, stock = self.order, self.stock
        kept = [answer for grid in order.kept.values() for answer in words_in(grid)]
        words = pl.Series("word", [*self._allowed["word"], *order.own_words, *kept], pl.String)
        drafter = Drafter(words, stock.meanings, stock.lexicon.letters, stock.hidden)
        return Cluer(order.clue_files, drafter, order.own_words, stock.hidden)

    def _puzzle(self, title: str, grid: Template, clued: bool) -> Puzzle:
        answers, difficulty = words_in(grid), self.order.settings.difficulty
        clues = self._cluer.clues(answers, drafts=clued)
        for warning in self._cluer.warnings(clues):
            self.tell(warning)
        if difficulty is None and clues.keys() >= set(answers):
            return Puzzle(title, grid, clues)
        if difficulty is None and self.order.clue_files:
            self.tell("Where some answers have no clue, the puzzle gives letters as well.")
        return Puzzle(title, grid, clues, self._given(grid, difficulty or "medium"))

    def _given(self, grid: Template, difficulty: Difficulty) -> frozenset[Cell]:
        shown = self._blanker.puzzle(grid, SHARE_GIVEN[difficulty])
        if shown is None:
            self.tell("Warning: a grid is given whole, since no cell of it can be worked out.")
        rows = shown.split("/") if shown else grid
        cells = ((r, c, mark) for r, row in enumerate(rows) for c, mark in enumerate(row))
        return frozenset((row, column) for row, column, mark in cells if mark not in (FREE, BLOCK))

    @cached_property
    def _blanker(self) -> ClueMaker:
        return ClueMaker(self.stock.lexicon.words, self.order.shape)

    def _shortfall(self, made: int, clued: bool) -> str:
        count, shape = self.order.settings.count, self.order.shape
        familiar = self._fitting.filter(pl.col("familiarity") >= self._min_zipf)
        steps = [
            f"The dictionary has {len(self._fitting):,} words of the right lengths",
            f"{len(familiar):,} of them reach Zipf {self._min_zipf:g}",
            f"{len(self._allowed):,} of those are neither hidden nor used before",
            *([f"{len(self._clueable[0]):,} of those have a meaning or a clue"] if clued else []),
        ]
        start = f"Made only {made} of {count} puzzles" if made else "Made no puzzle"
        twice = " without using a word twice" if made else ""
        return (
            f"{start}: no {'further ' * bool(made)}{shape} grid was found{twice}. "
            f"{'; '.join(steps)}. Try another pattern of blocks, a lower --min-zipf, more --effort "
            "(in the config: puzzles.min_zipf and .effort) or a larger dictionary."
        )
