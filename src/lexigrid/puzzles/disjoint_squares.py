"""Choose word squares that share no word, from a list of all that there are.

A few thousand 5×5 squares can be made of familiar words, and most of them share the same few
words. Random starts soon find nothing new. With the whole list in hand, we can take first the
squares whose words the others want least.
"""

import numpy as np

from lexigrid.puzzles.word_pool import WordPool
from lexigrid.squares.query.grids import Grids, spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import Template
from lexigrid.squares.query.vocabulary import vocabulary_for

SCARCE_CELLS = range(20, 37)
"""Without blocks, smaller grids are plentiful, and larger ones take too long to list."""
MOST_WORDS, MOST_LISTED = 12_000, 200_000


def packed_squares(query: Query, pool: WordPool, count: int, seed: int) -> list[Template] | None:
    """Up to `count` grids, or None if they are not scarce."""
    from lexigrid.squares.shards.whole_search import find_grids

    vocabulary = vocabulary_for(query, pool.words["word"])
    if len(vocabulary) > MOST_WORDS:
        return None
    none = np.zeros((len(query.entries), 0), np.uint32)
    grids = np.hstack([none, *find_grids(query, vocabulary, limit=MOST_LISTED)])
    if grids.shape[1] == MOST_LISTED:
        return None
    table = vocabulary.to_frame("word").join(
        pool.words, on="word", how="left", maintain_order="left"
    )
    family = table["family"].to_numpy()
    families = np.sort(family[grids], axis=0)
    grids = grids[:, (families[1:] != families[:-1]).all(axis=0)]
    merits = table["appeal"].to_numpy()[grids]
    chance = np.random.default_rng(seed).random(grids.shape[1])
    best_first = grids[:, np.argsort(-merits.min(axis=0) - merits.mean(axis=0) - chance)]

    def take(*, sparing: bool) -> list[Grids]:
        left, chosen = best_first, list[Grids]()
        while left.size and len(chosen) < count:
            wanted = np.bincount(family[left].ravel())[family[left]].sum(axis=0) if sparing else [0]
            grid = left[:, [np.argmin(wanted)]]
            if pool.misfits(spell_rows(query, grid, vocabulary).row(0), query):
                left = np.delete(left, np.argmin(wanted), axis=1)
            else:
                chosen.append(grid)
                left = left[:, ~np.isin(family[left], family[grid]).any(axis=0)]
        return chosen

    if len(chosen := take(sparing=False)) < count:
        chosen = max(chosen, take(sparing=True), key=len)
    return spell_rows(query, np.hstack([none, *chosen]), vocabulary).rows()
