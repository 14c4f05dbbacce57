"""Count the hidden words on boards, so that we choose none for a reader that spells one."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rolls import Boards
from lexigrid.boggle.solver.many_boards import Solver


class HiddenWords:
    """Use one for each thread."""

    def __init__(self, hidden: pl.Series, edition: Edition) -> None:
        """Each `hidden` word that is long enough to score counts, in the dictionary or not."""
        self._solver = Solver(face_trie(hidden, edition), np.ones(len(hidden), np.int64), edition)

    def on(self, boards: Boards) -> NDArray[np.int64]:
        """How many each board spells."""
        counts: NDArray[np.int64] = self._solver.search(boards).sum(axis=1, dtype=np.int64)
        return counts


def inside(words: Iterable[str], hidden: pl.Series) -> pl.Series:
    """The hidden words that no board with these words avoids, such as `spic` in `spice`."""
    runs = {
        way[start:stop]
        for word in words
        for way in (word, word[::-1])
        for stop in range(len(word) + 1)
        for start in range(stop)
    }
    return hidden.filter(hidden.is_in(list(runs)))
