"""Make boards to order. None of them spells a hidden word.

With nothing asked, they are the sampler's boards, less those that spell one. Otherwise a search
starts from rolled boards, or from one with the theme words laid on it, and evolves them until one
is at no distance from the order. A search that stalls starts afresh, with a longer run.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.design.best_board import LESSER_EFFORT, usual_effort
from lexigrid.boggle.design.evolution import BROOD, Evolution, RunEnd, run_length
from lexigrid.boggle.game.dice import BLOCK, Edition, is_letter
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.notation import NO_LIMIT, Board, typed_letters, write_board
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.game.rolls import Boards, roll
from lexigrid.boggle.game.theme_words import hide
from lexigrid.boggle.settings import MOST_EFFORT, within
from lexigrid.boggle.solver.hidden_words import HiddenWords, inside
from lexigrid.boggle.solver.live_cells import LiveCells
from lexigrid.boggle.solver.one_board import solve, with_spellings
from lexigrid.boggle.solver.totals import Scorer
from lexigrid.errors import InputError
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.tasks import WordList
from lexigrid.lexicon.trie import NO_WORD
from lexigrid.plurals import counted

COUNTED, PRINTED, THEMES, POINTS = range(4)
"""What is added up on each board."""
MOST_THEMES = 100
LEAST_EFFORT = 20_000
FLAW = 5
"""A dead cell or a hidden word is as far from the order as this many words too few."""
ROLLS_AT_ONCE = 2048
"""If so many plain rolls all spell a hidden word, the search takes over."""
FAR = 10**12
"""The distance of a board that lacks a theme word, or that has been handed out already."""
FIRST_RUN = 0.1
"""The first run's share of a full one. Each next run is twice as long, up to a full one."""


@dataclass(frozen=True)
class BoardOrder:
    fewest: int = 0
    most: int = NO_LIMIT
    """The fewest and the most words on the board."""
    themes: tuple[str, ...] = ()
    """Words that the board must hold."""
    no_dead_cells: bool = False

    @property
    def wanted(self) -> str:
        """Such as: 80 to 120 words, 'cake' and no dead cell."""
        parts = [f"'{word}'" for word in self.themes] + ["no dead cell"] * self.no_dead_cells
        if self.fewest == self.most:
            parts.insert(0, counted(self.most, "word"))
        elif self.most < NO_LIMIT:
            parts.insert(0, f"{self.fewest:,} to {self.most:,} words")
        elif self.fewest:
            parts.insert(0, f"{counted(self.fewest, 'word')} or more")
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "no hidden word"


@dataclass(frozen=True)
class Rolled:
    edition: Edition
    boards: pl.DataFrame
    """board (as it is typed), faces (its rows), words (their number) and score."""
    printable: pl.DataFrame
    """word, length and spelling of the words that count and pass the family filter, and of the
    words that were asked for."""

    def answers(self, board: Board) -> pl.DataFrame:
        """word, length, points and spelling of the words to print for a board."""
        return with_spellings(solve(board, self.printable, self.edition), self.printable)


class GaveUpError(InputError):
    """A board that meets the order was not found within the effort."""

    def __init__(self, message: str, made: Rolled | None = None) -> None:
        super().__init__(message)
        self.made = made
        """The boards that were found before it, if any were."""


def read_themes(
    typed: str | Sequence[str], edition: Edition, word_list: WordList
) -> dict[str, str]:
    """Each theme word as a board spells it, and as it was typed."""
    typed = [typed] if isinstance(typed, str) else typed
    within(len(typed), 0, MOST_THEMES, "the number of words to hold")
    themes = {typed_letters(one.strip(), edition, word_list.fold): one.strip() for one in typed}
    for word, given in themes.items():
        if not all(map(is_letter, word)):
            raise InputError(f"'{given}' is not one word. Give --with once for each word.")
        if len(word) < edition.shortest:
            raise InputError(
                f"'{given}' is too short: words in {edition.title} have {edition.shortest} letters "
                "or more."
            )
        within(len(word), 1, 255, f"the length of '{given[:20]}…'")
    return themes


def words_to_order(word_list: WordList, themes: dict[str, str], familiar: pl.Expr) -> pl.DataFrame:
    """The familiar words, which are `counted`, and the themes. Those for a sheet are `printed`."""
    is_theme = pl.col("word").is_in(list(themes))
    table = word_list.words.select("word", "length", "spelling", counted=familiar)
    for word in sorted(themes.keys() - set(table.filter(is_theme)["word"])):
        word_list.note(f"'{word}' is not in the dictionary, so boards hold it but do not count it.")
        row = (word, len(word), themes[word], False)
        table = table.vstack(pl.DataFrame([row], table.schema, orient="row"))
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters, "family")
    table = table.filter(pl.col("counted") | is_theme).sort("word")
    return table.with_columns(printed=is_theme | ~pl.col("word").is_in(hidden.implode()))


def words_to_avoid(word_list: WordList, themes: Collection[str]) -> pl.Series:
    """The hidden words, but for those that the themes themselves spell."""
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters)
    forced = inside(themes, hidden)
    if not set(forced) <= set(themes):
        word_list.note("a hidden word lies inside a word that you asked for, so boards spell it.")
    return hidden.filter(~hidden.is_in(forced.implode()))


class Maker:
    """Makes the boards of one order."""

    def __init__(
        self,
        words: pl.DataFrame,
        edition: Edition,
        source: Edition,
        order: BoardOrder,
        seed: int,
        hidden: pl.Series,
    ) -> None:
        """`words` has word, counted and printed. `source` is the edition, or it with any letters.

        An order is met both by the words that are counted and by those of them that are printed.
        """
        self.edition, self.source, self.order, self.seed = edition, source, order, seed
        self.printable = words.filter("printed").select("word", "length", "spelling")
        theme, counts = words["word"].is_in(order.themes), words["counted"]
        points = points_of_words(words["word"], edition) * counts.cast(pl.Int64)
        values = np.column_stack([counts, counts & words["printed"], theme, points])
        trie = face_trie(words["word"], source)
        self._refuse_the_impossible(values[np.unique(trie.word[trie.word != NO_WORD])])
        self.scorer = Scorer(trie, values, source)
        self.hidden = HiddenWords(hidden, source)
        self.cells = LiveCells(trie, words["printed"].to_numpy(), source)
        sides = np.array(source.sides)
        shares = (sides / sides.sum(axis=1, keepdims=True)).sum(axis=0)
        self.evolution = Evolution(source, shares, rollable=True)
        self.handed_out: set[bytes] = set()
        self.layout: list[str] = []

    def make(self, boards: int, effort: int | None) -> Rolled:
        """Each board may take `effort` tries."""
        if effort is None:
            effort = max(usual_effort(self.edition) // LESSER_EFFORT, LEAST_EFFORT)
        elif self.order == BoardOrder():
            raise InputError("plain rolls take no effort. Add --words, --with or --no-dead-cells.")
        within(effort, 1, MOST_EFFORT, "the effort")
        made = self._plain_rolls(boards) if self.order == BoardOrder() else []
        while len(made) < boards:
            nearest = self._search(len(made), effort)
            if nearest.merit < 0:
                message = self._why_not(nearest, len(made), boards)
                raise GaveUpError(message, self._described(made) if made else None)
            made.append(nearest.faces)
        return self._described(made)

    def _plain_rolls(self, boards: int) -> list[list[int]]:
        made: list[list[int]] = []
        for first in count(step=ROLLS_AT_ONCE):
            rolled = roll(self.source, self.seed, range(first, first + ROLLS_AT_ONCE))
            clean = rolled[self.hidden.on(rolled) == 0]
            made += clean.tolist()
            if len(made) >= boards or not len(clean):
                break
        return made[:boards]

    def _described(self, made: list[list[int]]) -> Rolled:
        totals = self.scorer.totals(np.array(made, np.uint8))
        faces = list(map(self._laid_out, made))
        table = pl.DataFrame(
            {
                "board": [write_board(board, self.edition) for board in faces],
                "faces": faces,
                "words": totals[:, COUNTED],
                "score": totals[:, POINTS],
            }
        )
        return Rolled(self.edition, table, self.printable)

    def _refuse_the_impossible(self, spelled: NDArray[np.int64]) -> None:
        """`spelled` has the values of the words that the faces can spell."""
        order, source = self.order, self.source
        if order.themes:
            reasons = rollable_spellings(pl.Series(order.themes), source).reasons
            for number, reason in reasons.items():
                raise InputError(f"'{order.themes[number]}' cannot be rolled: {reason}.")
        if order.fewest > (available := spelled[:, PRINTED].sum()):
            raise InputError(
                f"no board has {order.fewest:,} words, since only {available:,} of the words that "
                "count can be spelled with its letters. Ask for fewer."
            )
        if order.most < (given := (spelled[:, THEMES] * spelled[:, COUNTED]).sum()):
            raise InputError(f"the board must hold {given} words, so it cannot have {order.most}.")
        if order.no_dead_cells and not (order.themes or (available and order.most)):
            raise InputError("a board with no words has only dead cells. Allow some words.")
        alone = any(not source.neighbours(cell) for cell in range(source.cells))
        needs_two = source.shortest > max(map(len, source.faces)) and BLOCK not in source.faces
        if order.no_dead_cells and alone and needs_two:
            raise InputError(f"a cell of {source.shape} touches no other, so it is always dead.")

    def _search(self, number: int, effort: int) -> RunEnd:
        """The board that is nearest to the order. It meets it if its merit is 0."""
        ends: list[RunEnd] = []
        for run in count():
            left = effort - sum(end.tried for end in ends)
            if left <= 0:
                break
            share = min(1, FIRST_RUN * 2 ** min(run, 10))
            tries = min(left, max(2 * BROOD, round(share * run_length(self.source))))
            ends.append(self._run(np.random.default_rng([self.seed, number, run]), tries))
            if ends[-1].merit == 0:
                views = np.array(ends[-1].faces, np.uint8)[self.evolution.views]
                self.handed_out.update(map(bytes, views))
                break
        return max(ends)._replace(tried=sum(end.tried for end in ends))

    def _run(self, random: np.random.Generator, tries: int) -> RunEnd:
        seed, source = int(random.integers(2**62)), self.source

        def start() -> Boards:
            if not self.order.themes:
                return roll(source, seed, range(BROOD))
            # If the words fit only just, one layout must serve again when no other is found.
            try:
                self.layout = hide(self.order.themes, source, Random(seed)).faces
            except InputError:
                if not self.layout:
                    raise
            return np.array([list(map(source.faces.index, self.layout))], np.uint8)

        return self.evolution.run(start, lambda some: -self._distances(some), tries, random, goal=0)

    def _distances(self, boards: Boards) -> NDArray[np.int64]:
        order, totals = self.order, self.scorer.totals(boards)
        distances: NDArray[np.int64] = np.maximum(0, order.fewest - totals[:, PRINTED])
        distances += np.maximum(0, totals[:, COUNTED] - order.most)
        themed = totals[:, THEMES] == len(order.themes)
        distances[~themed] = 2 * FAR
        distances[themed] += FLAW * self.hidden.on(boards[themed])
        if order.no_dead_cells:
            distances[themed] += FLAW * self.cells.dead(boards[themed])
        for row in np.flatnonzero(distances == 0):
            distances[row] = FAR * (bytes(boards[row]) in self.handed_out)
        return distances

    def _why_not(self, nearest: RunEnd, made: int, asked: int) -> str:
        faces, board = np.array([nearest.faces], np.uint8), self._laid_out(nearest.faces)
        words, printed = self.scorer.totals(faces)[0, [COUNTED, PRINTED]]
        has = counted(words, "word")
        if printed < min(words, self.order.fewest):
            has += f" ({printed:,} that pass the family filter)"
        if self.order.no_dead_cells:
            has += f" and {counted(self.cells.dead(faces)[0], 'dead cell')}"
        shown = f"is {write_board(board, self.edition)}, with {has}"
        if self.hidden.on(faces)[0]:
            shown = "spells a word that the offensive filter hides"
        found = f"only {made:,} of {asked:,} different boards" if made else "no board"
        return (
            f"found {found} with {self.order.wanted}, and gave up after {nearest.tried:,} tries. "
            f"The nearest {shown}. Ask for less, or raise --effort."
        )

    def _laid_out(self, faces: list[int]) -> Board:
        return self.source.laid_out(self.source.faces[face] for face in faces)
