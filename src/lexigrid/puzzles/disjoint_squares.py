"""Choose word squares that share no word, from a list of all that there are.

A few thousand 5×5 squares can be made of familiar words, and most of them share the same few
words. Random starts soon find nothing new. With the whole list in hand, we can take first the
squares whose words the others want least.
"""

from collections.abc import Callable

import numpy as np
import polars as pl

from lexigrid.squares.query.grids import Grids, spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import Template
from lexigrid.squares.query.vocabulary import vocabulary_for

SCARCE_CELLS = range(20, 37)
"""Without blocks, smaller grids are plentiful, and larger ones take too long to list."""
MOST_WORDS, MOST_LISTED = 12_000, 200_000


def packed_squares(
    query: Query, words: pl.DataFrame, accepts: Callable[[str], bool], count: int, seed: int
) -> list[Template] | None:
    """Up to `count` grids, or None if they are not scarce. `words` has word, merit and stem."""
    from lexigrid.squares.shards.whole_search import find_grids

    vocabulary = vocabulary_for(query, words["word"])
    if len(vocabulary) > MOST_WORDS:
        return None
    none = np.zeros((len(query.entries), 0), np.uint32)
    grids = np.hstack([none, *find_grids(query, vocabulary, limit=MOST_LISTED)])
    if grids.shape[1] == MOST_LISTED:
        return None
    table = vocabulary.to_frame("word").join(words, on="word", how="left", maintain_order="left")
    stems = np.sort(table["stem"].rank("dense").to_numpy()[grids], axis=0)
    grids = grids[:, (stems[1:] != stems[:-1]).all(axis=0)]
    merits = table["merit"].to_numpy()[grids]
    chance = np.random.default_rng(seed).random(grids.shape[1])
    best_first = grids[:, np.argsort(-merits.min(axis=0) - merits.mean(axis=0) - chance)]

    def take(*, sparing: bool) -> list[Grids]:
        left, chosen = best_first, list[Grids]()
        while left.size and len(chosen) < count:
            wanted = np.bincount(left.ravel())[left].sum(axis=0) if sparing else [0]
            grid = left[:, np.argmin(wanted)]
            refused = [number for number in grid if not accepts(vocabulary[int(number)])]
            chosen += [] if refused else [grid[:, None]]
            left = left[:, ~np.isin(left, refused or grid).any(axis=0)]
        return chosen

    if len(chosen := take(sparing=False)) < count:
        chosen = max(chosen, take(sparing=True), key=len)
    return spell_rows(query, np.hstack([none, *chosen]), vocabulary).rows()
