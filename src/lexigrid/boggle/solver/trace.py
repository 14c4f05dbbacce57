"""Follow the paths of one board in plain Python, which needs no kernel to be compiled or loaded.

A path goes on only while it starts a word that has not been found yet. So a board of one letter,
which has more paths than any computer could follow, is done as soon as each word has one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from lexigrid.boggle.game.dice import neighbours
from lexigrid.boggle.game.notation import Board

Path = tuple[int, ...]
"""Cells, counted row by row."""


class Tracer:
    def __init__(self, board: Board) -> None:
        self.faces = [face for row in board for face in row]
        self.around = [neighbours(len(board), len(board[0]), c) for c in range(len(self.faces))]

    def pairs(self) -> set[str]:
        """Each two letters that can follow one another."""
        faces = self.faces
        across = {faces[a][-1] + faces[b][0] for a, near in enumerate(self.around) for b in near}
        return across | {a + b for face in faces for a, b in pairwise(face)}

    def trace(self, words: Sequence[str], most_steps: int) -> tuple[dict[str, Path], bool]:
        """A path for each word that was found, and whether the search ended within the steps."""
        wanted = set(words)
        unfound_from = Counter(start for word in wanted for start in accumulate(word))
        paths: dict[str, Path] = {}

        def onward(text: str, path: Path) -> Iterator[tuple[str, Path]]:
            for cell in self.around[path[-1]] if path else range(len(self.faces)):
                if unfound_from.get(longer := text + self.faces[cell]) and cell not in path:
                    yield longer, (*path, cell)
                    yield from onward(longer, (*path, cell))

        for step, (text, path) in enumerate(onward("", ())):
            if text in wanted and text not in paths:
                paths[text] = path
                unfound_from.subtract(accumulate(text))
            if step >= most_steps:
                return paths, False
        return paths, True
