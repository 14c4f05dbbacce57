"""Spell each word forwards or backwards, whichever leaves the solver fewer paths to follow.

A path that spells a word spells its reverse from the other end, so either way finds it. Forwards,
`eerie` may be all that makes the solver follow each `ee` and `eer` on a board. Backwards it starts
with `ei`, as `eight` does anyway. On English lists this spares about one path in seven.

A prefix's *load* is how many paths of an average board spell it. The spellings that have the prefix
share its load, and in each round every word leans further to the way in which its shares are less.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import playable_spellings
from lexigrid.lexicon.alphabet import END, Codes
from lexigrid.lexicon.trie import Trie, build_trie

DEPTH = 6
"""Longer prefixes are too rare on a board to matter."""
ROUNDS = 8


def two_way_trie(words: pl.Series, edition: Edition) -> Trie:
    """Gives the solver the same answers as `face_trie`. It repays its cost on a million boards."""
    forwards, owners = playable_spellings(words, edition)
    last = (forwards != END).sum(axis=1, dtype=np.int8) - 1
    places = last[:, None] - np.arange(forwards.shape[1], dtype=np.int8)
    backwards = np.where(places < 0, END, np.take_along_axis(forwards, places, axis=1))
    # A node holds one word, so `ten` cannot turn into `net`.
    may_turn = ~_as_keys(backwards).is_in(_as_keys(forwards).implode()).to_numpy()
    prefixes, loads = _prefixes(np.vstack([forwards, backwards]), edition)
    lean = may_turn / 2
    for _ in range(ROUNDS):
        weights = np.append(1 - lean, lean)
        costs = np.zeros(len(weights))
        for prefix, load in zip(prefixes, loads, strict=True):
            others = np.bincount(prefix, weights)[prefix] - weights
            costs += load / (1 + others) ** 2  # The square favours emptying a little-used prefix.
        ahead, back = np.split(costs, 2)
        lean = (lean + (may_turn & (back < ahead))) / 2
    return build_trie(np.where(lean[:, None] > 0.5, backwards, forwards), owners)


def _as_keys(spellings: Codes) -> pl.Series:
    return pl.Series(list(map(bytes, spellings)), dtype=pl.Binary)


def _prefixes(
    spellings: Codes, edition: Edition
) -> tuple[list[NDArray[np.intp]], list[NDArray[np.float64]]]:
    """For each length, a number for each spelling's prefix, and that prefix's load."""
    sides = np.array(edition.sides)
    chance = np.zeros(END + 1)
    chance[: len(edition.faces)] = (sides / sides.sum(axis=1, keepdims=True)).mean(axis=0)
    branching = np.mean([len(edition.neighbours(cell)) for cell in range(edition.cells)]) - 1
    prefixes, loads = [np.zeros(len(spellings), np.intp)], [np.ones(len(spellings))]
    for faces in spellings.T[:DEPTH]:
        prefixes.append(np.unique(prefixes[-1] * (END + 1) + faces, return_inverse=True)[1])
        loads.append(loads[-1] * chance[faces] * max(branching, 1))
    return prefixes[2:], loads[2:]
