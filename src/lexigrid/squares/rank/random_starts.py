"""Good grids from random starts of the fill, where a whole search would take too long."""

from collections.abc import Iterator

import numpy as np

from lexigrid.squares.fill.layout import Floats
from lexigrid.squares.fill.search import FillSearch
from lexigrid.squares.fill.shuffle import MOST_REPEATS, within
from lexigrid.squares.query.grids import Grids
from lexigrid.squares.rank.top import TOP_GRADE, GridRanking

LEANING, FAMILIAR_ENOUGH = 1.5, 4.5
"""Each point of Zipf, up to the second number, makes a word e to the first as likely a try."""


def good_grids(ranking: GridRanking, numbers: Grids, seed: int, effort: float) -> Iterator[Grids]:
    """Different grids of the words with these numbers, one at a time, leaning to the better words.

    None has two forms of one word, except in modes where words may repeat.
    """
    query = ranking.query
    families = ranking.family[numbers] if query.mode == "double" else None
    search = FillSearch(
        query, ranking.vocabulary.gather(numbers), _weights(ranking)[numbers], families
    )
    seen: set[bytes] = set()
    repeats = 0
    for step in within(search.random_starts(seed), effort):
        if step.grids.size:
            words = step.grids.tobytes()
            repeats = repeats + 1 if words in seen else 0
            if repeats > MOST_REPEATS:
                return
            if not repeats:
                seen.add(words)
                yield numbers[step.grids]


def _weights(ranking: GridRanking) -> Floats:
    """Scores are put on the Zipf scale, and past FAMILIAR_ENOUGH one word is as good as another."""
    merit = ranking.grade / 100
    if ranking.scored:
        merit *= FAMILIAR_ENOUGH / merit[ranking.grade < TOP_GRADE].max(initial=0.01)
    weights: Floats = np.exp(LEANING * np.minimum(merit, FAMILIAR_ENOUGH))
    return weights
