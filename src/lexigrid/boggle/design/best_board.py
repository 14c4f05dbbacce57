"""Search for the board with the most points, by evolution from random starts.

A run often stops on a peak that is not the highest, so there are many. Each has its own random
numbers, and the result does not depend on the threads.
"""

import logging
from collections.abc import Callable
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
from lexigrid.boggle.solver.hidden_words import HiddenWords
from lexigrid.boggle.solver.one_board import solve
from lexigrid.boggle.solver.totals import Scorer, in_threads
from lexigrid.errors import InputError
from lexigrid.plurals import counted
from lexigrid.storage.schemas.boards import BEST_BOARD

MOST_RUNS = MOST_EFFORT // RUN
LESSER_EFFORT = 3
"""A made-to-order board, and the best rollable one, each get a third of the best board's effort."""
NO_WORDS = pl.Series("word", [], pl.String)

log = logging.getLogger(__name__)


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
    hidden: pl.Series = NO_WORDS,
    tell: Callable[[str], None] = log.info,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `best_table` of any letters, and of the dice, from a shorter search if need be.

    If a winner spells a `hidden` word, the search is made again among the boards that spell none.
    """

    def search(rollable: bool, effort: int) -> BestBoard:
        run = partial(best_board, words, edition, rollable=rollable, effort=effort, seed=seed)
        found = run(threads=threads)
        spelled = hidden.to_frame("word").with_columns(length=pl.col("word").str.len_chars())
        if solve(found.board, spelled, edition).is_empty():
            return found
        tell(
            f"a board with {counted(found.score, 'point')} spells a hidden word, so the search is "
            "for the best that spells none. Set offensive.hide to false to allow any."
        )
        return run(threads=threads, hidden=hidden)

    effort = effort or usual_effort(edition)
    found = search(rollable, effort)
    rolled = found if found.rollable else search(True, max(1, effort // LESSER_EFFORT))
    return best_table(found, words, edition), best_table(rolled, words, edition)


def best_board(
    words: pl.DataFrame,
    edition: Edition,
    *,
    rollable: bool = False,
    effort: int | None = None,
    seed: int = 1,
    threads: int = 1,
    hidden: pl.Series = NO_WORDS,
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
        avoided = HiddenWords(hidden, searched) if len(hidden) else None

        def judge(boards: Boards) -> NDArray[np.int64]:
            scores = scorer.totals(boards)[:, 0]
            if avoided is None:
                return scores
            flaws = avoided.on(boards)
            return np.where(flaws > 0, -flaws, scores)

        def start() -> Boards:
            if rollable:
                return roll(edition, seed, range(number * BROOD, (number + 1) * BROOD))
            return random.choice(evolution.offers, (BROOD, edition.cells))

        return evolution.run(start, judge, effort // runs, random)

    ends = in_threads(run, range(runs), threads, stopped)
    score, faces, _ = max(ends)
    if score < 0:
        raise InputError(
            f"every board of {edition.title} that was tried spells a hidden word. List the word in "
            "offensive.allow, or set offensive.hide to false."
        )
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
