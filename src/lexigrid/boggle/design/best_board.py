"""Search for the board with the most points, by evolution from random starts.

A run often stops on a peak that is not the highest, so there are many. Each has its own random
numbers, and the result does not depend on the threads.
"""

from dataclasses import dataclass
from functools import partial
from threading import Event

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.design.evolution import BROOD, RUN, Evolution, RunEnd, run_length
from lexigrid.boggle.game.dice import BLOCK, Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.letters import any_letters, letter_counts
from lexigrid.boggle.game.notation import Board, write_board
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.game.rollable import crowded_faces
from lexigrid.boggle.game.rolls import Boards, roll
from lexigrid.boggle.settings import MOST_EFFORT
from lexigrid.boggle.solver.one_board import solve
from lexigrid.boggle.solver.totals import Scorer, in_threads
from lexigrid.storage.schemas.boards import BEST_BOARD

MOST_RUNS = MOST_EFFORT // RUN
LESSER_EFFORT = 3
"""A made-to-order board, and the best rollable one, each get a third of the best board's effort."""


@dataclass(frozen=True)
class BestBoard:
    board: Board
    score: int
    rollable: bool
    """Whether the edition's dice can show it."""
    tried: int
    """The variations that were made."""


def usual_effort(edition: Edition) -> int:
    """Boards to try. A good board takes far longer to score as it grows, so those get fewer."""
    return round(600_000 * min(16 / edition.cells, edition.cells / 16) ** 2)


def find_best(
    words: pl.DataFrame,
    edition: Edition,
    *,
    rollable: bool,
    effort: int | None,
    seed: int,
    threads: int,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `best_table` of any letters, and of the dice, from a shorter search if need be.

    A record is a fact, like a count, so the offensive filter plays no part in it.
    """
    effort = effort or usual_effort(edition)
    search = partial(best_board, words, edition, seed=seed, threads=threads)
    found = rolled = search(rollable=rollable, effort=effort)
    if not found.rollable:
        rolled = search(rollable=True, effort=max(1, effort // LESSER_EFFORT))
    return best_table(found, words, edition), best_table(rolled, words, edition)


def best_board(
    words: pl.DataFrame,
    edition: Edition,
    *,
    rollable: bool = False,
    effort: int | None = None,
    seed: int = 1,
    threads: int = 1,
) -> BestBoard:
    """The best of about `effort` boards: of any letters, or only those that the dice can roll."""
    effort = effort or usual_effort(edition)
    searched = edition if rollable else any_letters(words["word"], edition)
    uses = letter_counts(words["word"])
    weights = np.array([min(uses.get(letter, 0) for letter in face) for face in searched.faces])
    evolution, stopped = Evolution(searched, weights, rollable), Event()
    trie = face_trie(words["word"], searched)
    points = points_of_words(words["word"], edition).to_numpy()[:, None]
    runs = min(max(1, round(effort / run_length(edition))), MOST_RUNS)

    def run(number: int) -> RunEnd:
        random = np.random.default_rng([seed, number])
        scorer = Scorer(trie, points, searched, stopped)

        def judge(boards: Boards) -> NDArray[np.int64]:
            return scorer.totals(boards)[:, 0]

        def start() -> Boards:
            if rollable:
                return roll(edition, seed, range(number * BROOD, (number + 1) * BROOD))
            return random.choice(evolution.offers, (BROOD, edition.cells))

        return evolution.run(start, judge, effort // runs, random)

    ends = in_threads(run, range(runs), threads, stopped)
    score, faces, _ = max(ends)
    board = edition.laid_out(searched.faces[face] for face in evolution.first_view(faces))
    return BestBoard(board, score, can_roll(board, edition), sum(end.tried for end in ends))


def best_table(best: BestBoard, words: pl.DataFrame, edition: Edition) -> pl.DataFrame:
    """One row: board (as it is typed), faces, score, words, rollable and tried."""
    row = {
        "board": write_board(best.board, edition),
        "faces": best.board,
        "score": best.score,
        "words": solve(best.board, words, edition)["word"].to_list(),
        "rollable": best.rollable,
        "tried": best.tried,
    }
    return pl.DataFrame([row], schema=dict(BEST_BOARD.columns))


def can_roll(board: Board, edition: Edition) -> bool:
    faces = [face for row in board for face in row]
    if len(faces) != edition.rows * edition.columns:
        return False
    in_holes = {faces[place] for place in edition.holes}
    faces = [faces[place] for place in edition.places]
    if not (in_holes <= {BLOCK} and set(faces) <= set(edition.faces)):
        return False
    numbers = np.array([[edition.faces.index(face) for face in faces]], np.uint8)
    return not crowded_faces(numbers, edition)[0]
