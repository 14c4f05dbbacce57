"""Make a batch: choose the words, fill the grids, and add clues or given letters."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.meanings.notices import credit_for, notice_for
from lexigrid.lexicon.meanings.selection import Sources
from lexigrid.puzzles.appeal import families, with_appeal
from lexigrid.puzzles.clues.chooser import ClueChooser
from lexigrid.puzzles.clues.sheet import enumeration_of
from lexigrid.puzzles.clues.written import WRITTEN
from lexigrid.puzzles.fills import BatchFiller
from lexigrid.puzzles.patterns import MOST_CELLS_LISTED
from lexigrid.puzzles.puzzle import Batch, Puzzle
from lexigrid.puzzles.request import BatchRequest
from lexigrid.puzzles.settings import Difficulty
from lexigrid.puzzles.word_pool import WordPool
from lexigrid.squares.query.templates import BLOCK, FREE, Cell, Template, words_in
from lexigrid.squares.rank.givens import ClueMaker

USUAL_MIN_ZIPF, LARGE_GRID_MIN_ZIPF = 3.0, 2.5
SHARE_GIVEN: dict[Difficulty, float] = {"easy": 0.7, "medium": 0.55, "hard": 0.35}
"""The least share of its letters that a puzzle shows. It shows more if it needs them to have one
solution."""
MANY_WORDS, MOSTLY = 300, 0.7
"""If so many words, and such a share of all, have clues, the rest would add little."""
LONGEST_WRITTEN = 5
"""Every good English word up to this length has a written clue."""
WRITTEN_CREDIT = "Clues from lexigrid are model-written."

word, length = pl.col("word"), pl.col("word").str.len_chars()


@dataclass(frozen=True)
class Stock:
    """What a batch is made from."""

    lexicon: Lexicon
    merits: pl.DataFrame
    """The table of `rate_words`."""
    meanings: Sources
    hidden: frozenset[str]


@dataclass
class BatchMaker:
    stock: Stock
    request: BatchRequest
    tell: Callable[[str], None]

    def batch(self) -> Batch:
        settings = self.request.settings
        grids, clued = self._grids()
        puzzles = [
            self._puzzle(f"{settings.title} {number}".strip(), grid, clued)
            for number, grid in enumerate(grids, 1)
        ]
        sources = {clue.source for puzzle in puzzles for clue in puzzle.clues.values()}
        credits = [WRITTEN_CREDIT if WRITTEN in sources else None, credit_for(sources)]
        batch = Batch(
            settings.title,
            settings.author,
            puzzles,
            self.stock.lexicon.letters,
            credit=" ".join(filter(None, credits)),
            shortfall=self._shortfall(len(grids), clued) if len(grids) < settings.count else "",
            notice=notice_for(sources) or "",
            seed=settings.seed,
        )
        placed = {answer for grid in grids for answer in words_in(grid)}
        left = [one for one in self.request.theme if one not in placed]
        missing = [batch.shortfall, self._in_the_way(left, placed) if grids and left else ""]
        return replace(batch, missing=list(filter(None, missing)))

    def _grids(self) -> tuple[list[Template], bool]:
        """The grids, and whether their words were chosen for having clues."""
        settings = self.request.settings
        if settings.difficulty is None:
            best: list[Template] = []
            for words in self._clued_vocabularies():
                best = max(best, self._fill(words, self._misfits), key=len)
                if len(best) == settings.count:
                    break
            # The user's own grids are filled even where there is nothing to clue them from.
            unclued = sum(len(self._unclued(words_in(grid))) for grid in best)
            mostly_clued = 2 * unclued < sum(len(words_in(grid)) for grid in best)
            if mostly_clued or _is_most(self._clueable, self._allowed):
                return best, True
        grids = self._fill(self._allowed.with_columns(draft=False), lambda _: ())
        if grids and settings.difficulty is None:
            self.tell(
                "Too few words have a clue or a meaning, so these are puzzles of given letters. "
                "See `meanings` in the config, and --difficulty."
            )
        return grids, False

    def _clued_vocabularies(self) -> Iterator[pl.DataFrame]:
        """With no meanings, the words of the user's clue files are tried alone first."""
        if self._listed and not self.stock.meanings:
            yield self._clueable.filter(word.is_in(self._listed))
        yield self._clueable

    def _fill(
        self, words: pl.DataFrame, misfits: Callable[[Sequence[str]], Collection[str]]
    ) -> list[Template]:
        kept = [answer for grid in self.request.kept.values() for answer in words_in(grid)]
        fixed = pl.DataFrame({"word": [*self.request.own_words, *kept]}, {"word": pl.String})
        fixed = fixed.join(
            self.stock.merits.select("word", "stem"), on="word", how="left", maintain_order="left"
        )
        words = words.with_columns(returns=word.is_in(list(self.request.earlier.clues)))
        words = with_appeal(words, self.request.settings.seed, english=self._english)
        table = pl.concat(
            [
                words.with_columns(usable=True),
                fixed.with_columns(pl.col("stem").fill_null(word), usable=False),
            ],
            how="diagonal",
        )
        table = table.with_columns(families(table, english=self._english))
        pool = WordPool(table.select("word", "appeal", "family", "usable"), misfits)
        return BatchFiller(self.request, pool).grids()

    def _misfits(self, answers: Sequence[str]) -> Sequence[str]:
        """The answers with no clue or a stale one here, and those in a theme word's clue."""
        if frozenset(answers) in self.request.earlier.grids:
            return answers
        theme = [one for one in self.request.theme if one in answers]
        spoilers = [other for one in theme for other in self._chooser.spoilers(one, answers)]
        return [*self._unclued(answers), *spoilers, *self._chooser.needless_repeats(answers)]

    def _unclued(self, answers: Sequence[str]) -> list[str]:
        clues = self._chooser.clues(answers)
        return [answer for answer in answers if answer not in clues]

    @property
    def _english(self) -> bool:
        return self.stock.lexicon.letters.language == ENGLISH

    @property
    def _is_large(self) -> bool:
        return self.request.shape.rows * self.request.shape.columns > MOST_CELLS_LISTED

    @cached_property
    def _min_zipf(self) -> float:
        """An editor's scores say more than frequency does, and their phrases have none."""
        if (asked := self.request.settings.min_zipf) is not None:
            return asked
        if self.stock.merits["score"].is_not_null().any():
            return 0
        return LARGE_GRID_MIN_ZIPF if self._is_large else USUAL_MIN_ZIPF

    @cached_property
    def _fitting(self) -> pl.DataFrame:
        return self.stock.merits.filter(length.is_in(self.request.lengths))

    @cached_property
    def _familiar(self) -> pl.DataFrame:
        """A word with a written clue is known to be more than a name, so it is not discounted.

        A large grid needs every such word, unless the user has set a floor.
        """
        written = self._chooser.usable(self._fitting["word"], drafts=False)
        vouched = word.is_in(written) & pl.col("score").is_null()
        familiarity = pl.when(vouched).then("zipf").otherwise("familiarity")
        merit = (
            pl.when(vouched)
            .then(pl.max_horizontal("merit", pl.col("zipf") - 0.5))
            .otherwise("merit")
        )
        needed = vouched & (self._is_large and self.request.settings.min_zipf is None)
        return self._fitting.filter(needed | (familiarity >= self._min_zipf)).with_columns(
            merit=merit
        )

    @cached_property
    def _allowed(self) -> pl.DataFrame:
        return self._familiar.filter(~word.is_in([*self.stock.hidden, *self.request.used]))

    @cached_property
    def _listed(self) -> list[str]:
        """The words of the user's clue files. A batch's own sheet must not change its grids."""
        return [one for file in self.request.clue_files if not file.is_sheet for one in file.clues]

    @cached_property
    def _clueable(self) -> pl.DataFrame:
        """The allowed words that can have a clue, and whether it would be a `draft`."""
        short = self._allowed.filter(length <= LONGEST_WRITTEN)
        written = self._chooser.usable(self._allowed["word"], drafts=False)
        is_ready = word.is_in([*written, *self._listed])
        rest = self._allowed.filter(~is_ready)
        if self.request.settings.min_zipf is None and _is_most(short.filter(is_ready), short):
            rest = rest.filter(length > LONGEST_WRITTEN)
        usable = self._allowed.filter(is_ready | word.is_in(self._chooser.usable(rest["word"])))
        return usable.with_columns(draft=~is_ready)

    @cached_property
    def _chooser(self) -> ClueChooser:
        stock, request = self.stock, self.request
        return ClueChooser(
            stock.lexicon.letters,
            stock.meanings,
            stock.hidden,
            files=request.clue_files,
            level=request.settings.clue_level,
            earlier=request.earlier.clues,
            theme=request.own_words,
        )

    def _puzzle(self, title: str, grid: Template, clued: bool) -> Puzzle:
        answers = words_in(grid)
        clues = self._chooser.clues(answers) if clued else self._chooser.own_clues(answers)
        for warning in self._chooser.warnings(clues):
            self.tell(warning)
        known = self._spelled_phrases | dict(self.request.enumerations)
        enumerations = {answer: known[answer] for answer in answers if answer in known}
        given = frozenset[Cell]() if clued else self._given(grid)
        return Puzzle(title, grid, clues, given, enumerations, needs_clues=clued)

    @cached_property
    def _spelled_phrases(self) -> dict[str, str]:
        """The enumerations of the dictionary's own phrases."""
        lexicon = self.stock.lexicon
        phrases = lexicon.words.filter(pl.col("spelling").str.contains(r"\w[ -]\w"))
        rows = phrases.select("word", "spelling").iter_rows()
        return {one: enumeration_of(spelling, lexicon.letters) for one, spelling in rows}

    def _given(self, grid: Template) -> frozenset[Cell]:
        shown = self._blanker.puzzle(
            grid, SHARE_GIVEN[self.request.settings.difficulty or "medium"]
        )
        if shown is None:
            self.tell("Warning: a grid is given whole, since no cell of it can be worked out.")
        rows = shown.split("/") if shown else grid
        cells = ((r, c, mark) for r, row in enumerate(rows) for c, mark in enumerate(row))
        return frozenset((row, column) for row, column, mark in cells if mark not in (FREE, BLOCK))

    @cached_property
    def _blanker(self) -> ClueMaker:
        return ClueMaker(self.stock.lexicon.words, self.request.shape)

    def _in_the_way(self, left: Sequence[str], placed: Collection[str]) -> str:
        start = f"No grid was found for these theme words: {', '.join(left)}."
        if len(self.request.kept) == self.request.settings.count:
            return f"{start} Every grid is kept from your sheet: clear one there to make room."
        others = ", ".join(one for one in self.request.theme if one in placed)
        verb = "It is" if len(left) == 1 else "They are"
        fit = f" {verb} in the way of the rest, which went in: {others}." if others else ""
        partner = "" if self.request.patterns else ", a word of the same length to pair with"
        return f"{start}{fit} Try a larger size or count{partner}, another --seed or more --effort."

    def _shortfall(self, made: int, clued: bool) -> str:
        count, shape = self.request.settings.count, self.request.shape
        steps = [
            f"The dictionary has {len(self._fitting):,} words of the right lengths",
            f"{len(self._familiar):,} of them reach Zipf {self._min_zipf:g}",
            f"{len(self._allowed):,} of those are neither hidden nor used before",
            *([f"{len(self._clueable):,} of those have a clue or a meaning"] if clued else []),
        ]
        start = f"Made only {made} of {count} puzzles" if made else "Made no puzzle"
        twice = " without using a word twice" if made else ""
        return (
            f"{start}: no {'further ' * bool(made)}{shape} grid was found{twice}. "
            f"{'; '.join(steps)}. Try another pattern of blocks, a lower --min-zipf, more --effort "
            "(in the config: puzzles.min_zipf and .effort) or a larger dictionary."
        )


def _is_most(part: pl.DataFrame, whole: pl.DataFrame) -> bool:
    return len(part) > max(MANY_WORDS, MOSTLY * len(whole))
