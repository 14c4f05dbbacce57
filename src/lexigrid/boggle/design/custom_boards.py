"""Make boards to order.

With nothing asked, board n is the sampler's board n. Otherwise a search starts from rolled boards,
or from one with the theme words laid on it, and evolves them until one is at no distance from the
order. A search that stalls starts afresh, with a longer run.
"""

from itertools import count
from random import Random

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.design.board_orders import GaveUpError, Order, counted
from lexigrid.boggle.design.evolution import BROOD, Evolution, Outcome, run_length
from lexigrid.boggle.game.dice import BLOCK, Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.notation import Board, write_board
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.game.theme_words import hide
from lexigrid.boggle.solver.live_cells import LiveCells
from lexigrid.boggle.solver.many_boards import Boards
from lexigrid.boggle.solver.totals import Scorer
from lexigrid.errors import InputError
from lexigrid.lexicon.trie import NO_WORD

COUNTED, PRINTED, THEMES, POINTS = range(4)
"""What is added up on each board."""
DEAD_CELL = 5
"""A dead cell is as far from the order as this many words too few."""
FAR = 10**12
"""The distance of a board that lacks a theme word, or that has been handed out already."""
FIRST_RUN = 0.1
"""The first run's share of a full one. Each next run is twice as long, up to a full one."""


class Maker:
    """Makes the boards of one order."""

    def __init__(
        self, words: pl.DataFrame, edition: Edition, source: Edition, order: Order, seed: int
    ) -> None:
        """`words` has word, counted and printed. `source` is the edition, or it with any letters.

        An order is met both by the words that are counted and by those of them that are printed.
        """
        self.edition, self.source, self.order, self.seed = edition, source, order, seed
        theme, counts = words["word"].is_in(order.themes), words["counted"]
        points = points_of_words(words["word"], edition) * counts.cast(pl.Int64)
        values = np.column_stack([counts, counts & words["printed"], theme, points])
        trie = face_trie(words["word"], source)
        self._refuse_the_impossible(values[np.unique(trie.word[trie.word != NO_WORD])])
        self.scorer = Scorer(trie, values, source)
        self.cells = LiveCells(trie, words["printed"].to_numpy(), source)
        sides = np.array(source.sides)
        shares = (sides / sides.sum(axis=1, keepdims=True)).sum(axis=0)
        self.evolution = Evolution(source, shares, rollable=not source.weights)
        self.handed_out: set[bytes] = set()
        self.layout: list[str] = []

    def make(self, boards: int, effort: int) -> pl.DataFrame:
        """board, faces, words and score. Each board may take `effort` tries."""
        if self.order == Order():
            made = roll(self.source, self.seed, range(boards))
        else:
            made = np.array([self._search(number, effort) for number in range(boards)], np.uint8)
        totals, faces = self.scorer.totals(made), list(map(self._laid_out, made.tolist()))
        return pl.DataFrame(
            {
                "board": [write_board(board, self.edition) for board in faces],
                "faces": faces,
                "words": totals[:, COUNTED],
                "score": totals[:, POINTS],
            }
        )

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

    def _search(self, number: int, effort: int) -> list[int]:
        ends: list[Outcome] = []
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
                return ends[-1].faces
        raise self._gave_up(max(ends), number, sum(end.tried for end in ends))

    def _run(self, random: np.random.Generator, tries: int) -> Outcome:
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
        if order.no_dead_cells:
            distances[themed] += DEAD_CELL * self.cells.dead(boards[themed])
        for row in np.flatnonzero(distances == 0):
            distances[row] = FAR * (bytes(boards[row]) in self.handed_out)
        return distances

    def _gave_up(self, nearest: Outcome, made: int, tried: int) -> GaveUpError:
        faces, board = np.array([nearest.faces], np.uint8), self._laid_out(nearest.faces)
        words, printed = self.scorer.totals(faces)[0, [COUNTED, PRINTED]]
        has = counted(words, "word")
        if printed < min(words, self.order.fewest):
            has += f" ({printed:,} that pass the family filter)"
        if self.order.no_dead_cells:
            has += f" and {counted(self.cells.dead(faces)[0], 'dead cell')}"
        found = f"found only {counted(made, 'different board')}" if made else "found no board"
        return GaveUpError(
            f"{found} with {self.order.wanted}, and gave up after {tried:,} tries. The nearest is "
            f"{write_board(board, self.edition)}, with {has}. Ask for less, or raise --effort.",
            board,
        )

    def _laid_out(self, faces: list[int]) -> Board:
        return self.source.laid_out(self.source.faces[face] for face in faces)
