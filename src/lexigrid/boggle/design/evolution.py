"""Improve boards by evolution, towards whatever a judge rewards.

A run keeps its best boards so far, and judges random variations of them. It never judges a board
twice, in any of its turns or mirror images, so it cannot crowd onto one board. It ends by trying
every single move from its very best.
"""

import math
from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.rollable import crowded_faces
from lexigrid.boggle.game.rolls import Boards

KEPT = 100
BROOD = 400
"""The variations that are scored together."""
RUN = 40_000
"""The boards that one run tries, on 16 cells."""
RANDOM_SHARE = 0.75
"""The part of a run that makes random variations."""
ANOTHER_MOVE = 0.4
"""The chance that a variation goes on after each move."""
HOLE = -1

Judge = Callable[[Boards], NDArray[np.int64]]
"""Gives each board a merit. Higher is better."""


class RunEnd(NamedTuple):
    merit: int
    faces: list[int]
    """The run's best board."""
    tried: int


class Evolution:
    """Threads may share one."""

    def __init__(self, edition: Edition, weights: NDArray[Any], rollable: bool) -> None:
        """Fresh faces are drawn by `weights`, one for each face, though each has some chance."""
        self.edition, self.rollable = edition, rollable
        copies = 1 + (1000 * weights // (weights.sum() or 1)).astype(np.int64)
        self.offers = np.arange(len(weights), dtype=np.uint8).repeat(copies)
        self.views = _views(edition)
        self.moves, self.chances = _moves(edition)

    def first_view(self, faces: list[int]) -> list[int]:
        """Of a board's turns and mirror images, the one that is first in the alphabet."""
        views: list[list[int]] = np.array(faces)[self.views].tolist()
        return min(views)

    def run(
        self,
        start: Callable[[], Boards],
        judge: Judge,
        tries: int,
        random: np.random.Generator,
        goal: float = math.inf,
    ) -> RunEnd:
        """Evolve from the boards of `start`, until one reaches the goal or `tries` are made."""
        hashing = random.integers(2**62, size=self.edition.cells)[self.views].T
        brood = start()
        boards, merits = brood[:0], np.zeros(0, np.int64)
        seen: set[int] = set()
        finished: set[bytes] = set()
        tried = 0
        while True:
            tried += len(brood)
            keys, rows = np.unique((brood @ hashing).min(axis=1), return_index=True)
            brood = brood[rows[[key not in seen for key in keys.tolist()]]]
            seen.update(keys.tolist())
            if self.rollable:
                brood = brood[crowded_faces(brood, self.edition) == 0]
            # A new board wins a tie, so that the search can drift across a plain.
            merits = np.concatenate([judge(brood), merits])
            kept = np.argsort(-merits, kind="stable")[:KEPT]
            boards, merits = np.concatenate([brood, boards])[kept], merits[kept]
            if tried >= tries or merits[0] >= goal:
                return RunEnd(int(merits[0]), boards[0].tolist(), tried)
            unfinished = (board for board in boards if bytes(board) not in finished)
            if tried > RANDOM_SHARE * tries and (board := next(unfinished, None)) is not None:
                finished.add(bytes(board))
                brood = self._every_move(board)
            else:
                brood = self._vary(boards, random)

    def _every_move(self, board: Boards) -> Boards:
        with_fresh = np.array([[*board, face] for face in range(len(self.edition.faces))], np.uint8)
        renewing = (self.moves == len(board)).any(axis=1)
        renewed = with_fresh[:, self.moves[renewing]].reshape(-1, len(board))
        return np.concatenate([board[self.moves[~renewing]], renewed])

    def _vary(self, boards: Boards, random: np.random.Generator) -> Boards:
        brood = boards[random.integers(len(boards), size=BROOD)]
        offers = np.concatenate([self.offers, boards.ravel()])
        moving = BROOD
        while moving:
            fresh = offers[random.integers(len(offers), size=(moving, 1))]
            moves = self.moves[np.searchsorted(self.chances, random.random(moving))]
            brood[:moving] = np.take_along_axis(np.hstack([brood[:moving], fresh]), moves, axis=1)
            moving = random.binomial(moving, ANOTHER_MOVE)
        return brood


def run_length(edition: Edition) -> float:
    """The boards that one run should try."""
    return RUN * (edition.cells / 16) ** 2


def _grid(edition: Edition) -> NDArray[np.int64]:
    """The number of the cell at each row and column, or HOLE."""
    grid = np.full(edition.rows * edition.columns, HOLE)
    grid[list(edition.places)] = range(edition.cells)
    return grid.reshape(edition.rows, edition.columns)


def _views(edition: Edition) -> NDArray[np.int64]:
    """The order of the cells in each turn or mirror image that leaves the holes where they are."""
    grid = _grid(edition)
    flips = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    views = flips + [flip.T for flip in flips]
    return np.array([v[v != HOLE] for v in views if np.array_equal(v == HOLE, grid == HOLE)])


def _moves(edition: Edition) -> tuple[NDArray[Any], NDArray[np.float64]]:
    """For each move, the cell that each cell takes its face from; and the moves' summed chances.

    The cell after the last holds a fresh face.
    """
    cells = fresh = edition.cells

    def move(targets: Any, sources: Any) -> NDArray[Any]:
        moved = np.arange(cells)
        moved[targets] = sources
        return moved

    def shifted(parallel: list[NDArray[Any]], way: int) -> NDArray[Any]:
        return move(np.hstack(parallel), np.hstack([np.roll(line, way) for line in parallel]))

    grid = _grid(edition)
    rows, columns = ([line[line != HOLE] for line in view] for view in (grid, grid.T))
    lines = [line[::way] for line in [*rows, *columns] if len(line) for way in (1, -1)]
    touching = [(cell, other) for cell in range(cells) for other in edition.neighbours(cell)]
    kinds = [
        (0.35, [move(cell, fresh) for cell in range(cells)]),
        (0.15, [move([a, b], [b, a]) for a, b in combinations(range(cells), 2)]),
        (0.15, [move([a, b], [b, a]) for a, b in touching]),
        (0.15, [move([a, b], [b, fresh]) for a, b in touching]),
        (0.12, [move(line, [*line[1:], fresh]) for line in lines]),
        (0.04, [move(line, line[::-1]) for line in lines]),
        (0.04, [shifted(parallel, way) for way in (1, -1) for parallel in (columns, rows)]),
    ]
    chances = np.cumsum([share / len(moves) for share, moves in kinds for _ in moves])
    return np.array([moved for _, moves in kinds for moved in moves]), chances / chances[-1]
