"""Show boards and words on a terminal."""

import re
import sys
from typing import TYPE_CHECKING

from lexigrid.plurals import counted

if TYPE_CHECKING:
    from lexigrid.boggle.game.notation import Board


def drawn(board: "Board", path: list[tuple[int, int]] | None = None) -> str:
    """A board as a grid. The cells of a path are in capitals, and numbered."""

    width = max(3, *(len(face) + 1 for row in board for face in row))

    def cell(row: int, column: int) -> str:
        face = board[row][column]
        if path is None:
            return f"{face.capitalize():<{width}}"
        if (row, column) in path:
            return f"{face.capitalize() + str(path.index((row, column)) + 1):<{width + 2}}"
        return f"{face:<{width + 2}}"

    rows = ("".join(cell(r, c) for c in range(len(row))) for r, row in enumerate(board))
    return "\n".join(f"  {row}".rstrip() for row in rows)


def spelled(word: str, spelling: str) -> str:
    """A word as people write it. In a pipe, its folded form comes first: `citta (città)`."""
    return spelling if sys.stdout.isatty() or spelling == word else f"{word} ({spelling})"


def worth(words: int, points: int) -> str:
    """Such as `1 word, 400 points`."""
    return f"{counted(words, 'word')}, {counted(points, 'point')}"


def printable(text: str) -> str:
    """A user's text, without what would steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
