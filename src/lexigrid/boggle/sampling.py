"""Sample boards and count what is on them. All counts are integers, so shards add up exactly."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.dice import VOWELS, Edition
from lexigrid.boggle.rolling import roll
from lexigrid.boggle.solver import Boards, Solver
from lexigrid.boggle.statistics import add_up
from lexigrid.compiled.bits import get
from lexigrid.compiled.kernels import kernel
from lexigrid.lexicon.trie import Trie

BLOCK = 1 << 14
"""Boards held in memory at once."""
THREAD_SHARE = 1 << 18
"""Boards that a thread takes at a time. Ctrl-C waits for them."""
LONG_WORD = 4
MEASURES = ("words", "long_words", "points")
"""What is counted on each board. Long words have LONG_WORD letters or more."""


@dataclass(frozen=True)
class Sample:
    counts: pl.DataFrame
    """word (its row in words.parquet), boards_with_word; only the words that were seen."""
    tallies: pl.DataFrame
    """measure, vowels, value, boards: the boards with so many vowels and this value."""


def sample_boards(
    trie: Trie, words: pl.DataFrame, edition: Edition, seed: int, numbers: range
) -> Sample:
    """Roll and solve the boards with these numbers."""
    solver = Solver(trie, words["length"].to_numpy(), edition)
    lengths = range(solver.longest + 1)
    worth = np.array([(1, length >= LONG_WORD, edition.points(length)) for length in lengths])
    is_vowel = np.array([face in VOWELS for face in edition.faces], np.uint8)
    histograms = [np.zeros(0, np.int64) for _ in MEASURES]
    groups = edition.cells + 1
    for start in range(0, len(numbers), BLOCK):
        boards = roll(edition, seed, numbers[start : start + BLOCK])
        for index, bins in enumerate(_bins(boards, solver.search(boards), is_vowel, worth)):
            more = np.bincount(bins, minlength=len(histograms[index]))
            more[: len(histograms[index])] += histograms[index]
            histograms[index] = more
    tallies = []
    for measure, histogram in zip(MEASURES, histograms, strict=True):
        bins = np.flatnonzero(histogram)
        columns = {"vowels": bins % groups, "value": bins // groups, "boards": histogram[bins]}
        tallies.append(pl.DataFrame(columns).select(pl.lit(measure).alias("measure"), pl.all()))
    seen = np.flatnonzero(solver.boards_with_word)
    counts = pl.DataFrame({"word": seen, "boards_with_word": solver.boards_with_word[seen]})
    return Sample(counts, pl.concat(tallies))


def sample_in_threads(
    trie: Trie, words: pl.DataFrame, edition: Edition, seed: int, boards: int, threads: int
) -> Sample:
    """The same as `sample_boards` for the first `boards` boards."""
    size = min(-(-boards // threads), THREAD_SHARE)
    shares = (range(start, min(start + size, boards)) for start in range(0, boards, size))
    total = sample_boards(trie, words, edition, seed, range(0))
    with ThreadPoolExecutor(threads) as pool:
        while wave := list(islice(shares, threads)):
            parts = [total, *pool.map(partial(sample_boards, trie, words, edition, seed), wave)]
            total = Sample(add_up(p.counts for p in parts), add_up(p.tallies for p in parts))
    return total


@kernel
def _bins(
    boards: Boards,
    by_length: NDArray[np.int32],
    is_vowel: NDArray[np.uint8],
    worth: NDArray[np.int64],
) -> NDArray[np.int64]:
    """For each measure and board: value × (cells + 1) + vowels."""
    cells, lengths = boards.shape[1], by_length.shape[1]
    bins = np.empty((len(MEASURES), len(boards)), np.int64)
    for board in range(len(boards)):
        vowels = 0
        for cell in range(board * cells, (board + 1) * cells):
            vowels += get(is_vowel, get(boards, cell))
        for measure in range(len(MEASURES)):
            value = 0
            for length in range(lengths):
                words = get(by_length, board * lengths + length)
                value += words * get(worth, length * len(MEASURES) + measure)
            bins[measure, board] = value * (cells + 1) + vowels
    return bins
