"""How designed dice compare with other ways to get letters."""

import numpy as np
import polars as pl

from lexigrid.boggle.design.dice_search import short_words
from lexigrid.boggle.game.dice import EDITIONS, Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.letters import by_frequency
from lexigrid.boggle.game.rollable import rollable_spellings
from lexigrid.boggle.odds.samples import sample_in_threads
from lexigrid.storage.schemas.boards import DICE_COMPARISON

BOARDS = 40_000
"""For each row, on 16 cells. The design has seen none of them."""


def compare_dice(words: pl.DataFrame, designed: Edition, seed: int, threads: int) -> pl.DataFrame:
    """A row each for the designed dice, cells drawn by frequency, and English dice if any fit.

    `mean`, `tenth_percentile` and `median` are of the words on a board. `rollable` is the share of
    the words of up to `longest` letters that can be rolled.
    """
    rivals = [
        ("designed", "Designed dice", designed),
        ("frequency", "Cells drawn by letter frequency", by_frequency(words["word"], designed)),
    ]
    if boxed := next((one for one in EDITIONS.values() if one.cells == designed.cells), None):
        rivals.append((boxed.name, f"The dice of {boxed.title}", designed.with_dice(boxed.dice)))
    short, longest = short_words(words["word"], designed)
    boards = round(BOARDS * min(1, 16 / designed.cells) ** 2)
    rows = []
    for letters, title, edition in rivals:
        trie = face_trie(words["word"], edition)
        tallies = sample_in_threads(trie, words, edition, seed, boards, threads).tallies
        found = np.repeat(*tallies.filter(measure="words")["value", "boards"].to_numpy().T)
        tenth, median = np.quantile(found, [0.1, 0.5], method="inverted_cdf").tolist()
        rollable = np.mean(np.diff(rollable_spellings(short, edition).first) > 0)
        rows.append((letters, title, boards, found.mean(), tenth, median, longest, rollable))
    return pl.DataFrame(rows, schema=dict(DICE_COMPARISON.columns), orient="row")
