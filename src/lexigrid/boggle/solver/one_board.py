"""The words on one board."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from lexigrid.boggle.game.dice import BLOCK, EDITIONS, Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.notation import Board, Fold, Typed, parse_board
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.solver.trace import Tracer
from lexigrid.errors import InputError

QUICK_STEPS = 300_000
"""The paths that Python follows, in a fraction of a second, before the kernel takes over."""
MOST_PATH_STEPS = 3_000_000


def edition_for(typed: Typed, settings: BoggleSettings, fold: Fold = str.lower) -> Edition:
    """The usual edition, unless the board has the shape of one in the config's list or built in.

    Of several that fit, the first with the most holes is taken.
    """
    fitting = []
    for edition in map(settings.edition, [*settings.dice, *EDITIONS]):
        with suppress(InputError):
            if fits(parse_board(typed, edition, fold), edition):
                fitting.append(edition)
    return max(fitting, key=lambda edition: len(edition.holes), default=settings.edition())


def fits(board: Board, edition: Edition) -> bool:
    """Whether a board has the edition's size, and no letter in its holes."""
    faces = [face for row in board for face in row]
    same_size = (edition.rows, edition.columns) == (len(board), len(board[0]))
    return same_size and all(faces[place] == BLOCK for place in edition.holes)


def solve(board: Board, words: pl.DataFrame, rules: Edition) -> pl.DataFrame:
    """word, length and points of each word on a board."""
    tracer = Tracer(board)
    words = words.select("word", "length").filter(pl.col("length") >= rules.shortest)
    words = _plausible(words, tracer)
    paths, finished = tracer.trace(words["word"].to_list(), QUICK_STEPS)
    held = words["word"].is_in(list(paths))
    if not finished:
        rest = words.filter(~held)
        held |= words["word"].is_in(_kernel_search(board, rest, rules).implode())
    found = words.filter(held)
    return found.with_columns(points=points_of_words(found["word"], rules))


def with_spellings(found: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """A table of words, with the `spelling` of each from a dictionary's table."""
    return found.join(words.select("word", "spelling"), "word", maintain_order="left")


def find_path(board: Board, word: str) -> list[tuple[int, int]] | None:
    """The row and column, from 0, of each cell of one path that spells the word."""
    paths, finished = Tracer(board).trace([word], MOST_PATH_STEPS)
    if not finished:
        raise InputError(
            f"gave up looking for '{word}' after {MOST_PATH_STEPS:,} paths. "
            "The board repeats its letters too much."
        )
    return [divmod(cell, len(board[0])) for cell in paths[word]] if word in paths else None


def _plausible(words: pl.DataFrame, tracer: Tracer) -> pl.DataFrame:
    """The words that the board has enough letters for, with each pair of them side by side."""
    letters, word = Counter("".join(tracer.faces)), pl.col("word")
    apart = sorted({a + b for a in letters for b in letters} - tracer.pairs())
    words = words.filter(word.str.contains(f"^[{re.escape(''.join(letters))}]+$"))
    words = words.filter(~word.str.contains_any(apart)) if apart else words
    return words.filter(word.str.count_matches(a, literal=True) <= n for a, n in letters.items())


def _kernel_search(board: Board, words: pl.DataFrame, rules: Edition) -> pl.Series:
    from lexigrid.boggle.solver.many_boards import Solver

    faces = [face for row in board for face in row]
    shaped = replace(rules, rows=len(board), columns=len(board[0]), holes=())
    edition = shaped.with_dice((face,) for face in faces)
    solver = Solver(face_trie(words["word"], edition), words["length"].to_numpy(), edition)
    solver.search(np.array([[edition.faces.index(face) for face in faces]], np.uint8))
    return words["word"].filter(solver.boards_with_word > 0)
