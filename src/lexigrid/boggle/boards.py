"""One board, as a person writes it, and the words on it."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from lexigrid.boggle.dice import Edition
from lexigrid.boggle.solver import Solver
from lexigrid.boggle.spelling import face_trie
from lexigrid.errors import InputError

MOST_CELLS = 64


def parse_board(text: str) -> list[list[str]]:
    """The faces of a board written as rows joined by `/`, where `q` is the `Qu` face."""
    rows = text.lower().split("/")
    if stray := re.search(r"[\W\d_]", "".join(rows)):
        raise InputError(f"board '{text}': '{stray[0]}' is not a letter.")
    if len(set(map(len, rows))) != 1 or not rows[0]:
        raise InputError(f"board '{text}': rows must be equally long, as in pers/latg/sine/ters.")
    if len(rows) * len(rows[0]) > MOST_CELLS:
        raise InputError(f"board '{text}': a board has at most {MOST_CELLS} cells.")
    return [["qu" if letter == "q" else letter for letter in row] for row in rows]


def solve(board: list[list[str]], words: pl.DataFrame, rules: Edition) -> pl.DataFrame:
    """word, length and points of each word on a board."""
    faces = [face for row in board for face in row]
    dice = tuple((face,) for face in faces)
    edition = replace(rules, rows=len(board), columns=len(board[0]), dice=dice)
    words = words.filter(pl.col("word").str.contains(f"^(?:{'|'.join(edition.faces)})+$"))
    solver = Solver(face_trie(words["word"], edition), words["length"].to_numpy(), edition)
    solver.search(np.array([[edition.faces.index(face) for face in faces]], np.uint8))
    found = words.filter(solver.boards_with_word > 0).select("word", "length")
    points = pl.Series([edition.points(length) for length in found["length"]], dtype=pl.Int64)
    return found.with_columns(points=points)
