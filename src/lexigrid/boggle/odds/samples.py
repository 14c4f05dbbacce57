"""Sample boards and count what is on them. All counts are integers, so shards add up exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event, Lock

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import VOWELS, Edition
from lexigrid.boggle.game.points import points_of, points_of_words
from lexigrid.boggle.game.rolls import Boards, roll
from lexigrid.boggle.odds.statistics import add_up
from lexigrid.boggle.solver.totals import Scorer, in_threads
from lexigrid.compiled.kernels import kernel
from lexigrid.lexicon.trie import Trie

BOARDS_A_BATCH = 1 << 14
"""Boards held in memory at once."""
LONG_WORD = 4
MEASURES = ("words", "long_words", "points")
"""What is counted on each board. Long words have LONG_WORD letters or more."""
MOST_PARTS = 64
"""The batches whose histograms are kept apart before they are added up."""

Histogram = NDArray[np.int64]
"""Two rows: the bins that have boards, and their numbers of boards. Points may run to billions."""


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
    starts = range(numbers.start, numbers.stop, BOARDS_A_BATCH)
    return _sample_batches(_scorer(trie, words, edition), seed, starts, numbers.stop)


def sample_in_threads(
    trie: Trie, words: pl.DataFrame, edition: Edition, seed: int, boards: int, threads: int
) -> Sample:
    """The same as `sample_boards` for the first `boards` boards."""
    waiting, lock, stopped = iter(range(0, boards, BOARDS_A_BATCH)), Lock(), Event()

    def take() -> int | None:
        with lock:
            return next(waiting, None)

    def work(_: int) -> Sample:
        scorer = _scorer(trie, words, edition, stopped)
        return _sample_batches(scorer, seed, iter(take, None), boards)

    parts = in_threads(work, range(min(threads, 1 + boards // BOARDS_A_BATCH)), threads, stopped)
    return Sample(add_up(part.counts for part in parts), add_up(part.tallies for part in parts))


def _scorer(
    trie: Trie, words: pl.DataFrame, edition: Edition, stopped: Event | None = None
) -> Scorer:
    """Counts MEASURES. If `words` has only lengths, its points are those of the lengths."""
    long = words["length"].to_numpy() >= LONG_WORD
    if "word" in words.columns:
        points = points_of_words(words["word"], edition).to_numpy()
    else:
        points = points_of(words["length"], edition).to_numpy()
    return Scorer(trie, np.column_stack([np.ones_like(long), long, points]), edition, stopped)


def _sample_batches(scorer: Scorer, seed: int, starts: Iterable[int], stop: int) -> Sample:
    edition = scorer.edition
    is_vowel = np.array([face in VOWELS for face in edition.faces], np.uint8)
    histograms: list[list[Histogram]] = [[np.zeros((2, 0), np.int64)] for _ in MEASURES]
    for start in starts:
        boards = roll(edition, seed, range(start, min(start + BOARDS_A_BATCH, stop)))
        binned = np.empty((len(MEASURES), len(boards)), np.int64)
        _fill_bins(boards, scorer.by_kind(boards), is_vowel, scorer.worth, binned)
        for parts, bins in zip(histograms, binned, strict=True):
            parts.append(_histogram(bins))
            if len(parts) > MOST_PARTS:
                parts[:] = [_merged(parts)]
    tallies = []
    for measure, parts in zip(MEASURES, histograms, strict=True):
        bins, counts = _merged(parts)
        values, vowels = np.divmod(bins, edition.cells + 1)
        columns = {"vowels": vowels, "value": values, "boards": counts}
        tallies.append(pl.DataFrame(columns).select(pl.lit(measure).alias("measure"), pl.all()))
    seen = np.flatnonzero(scorer.boards_with_word)
    counts = pl.DataFrame({"word": seen, "boards_with_word": scorer.boards_with_word[seen]})
    return Sample(counts, pl.concat(tallies))


def _histogram(bins: NDArray[np.int64]) -> Histogram:
    if bins.max() > 4 * len(bins):  # Sorting is slower than counting, unless most bins are empty.
        return np.array(np.unique(bins, return_counts=True))
    boards = np.bincount(bins)
    return np.array([filled := np.flatnonzero(boards), boards[filled]])


def _merged(parts: list[Histogram]) -> Histogram:
    bins, boards = np.hstack(parts)
    different, which = np.unique(bins, return_inverse=True)
    return np.array([different, np.bincount(which, boards, len(different))], np.int64)


@kernel
def _fill_bins(
    boards: Boards,
    by_kind: NDArray[np.int32],
    is_vowel: NDArray[np.uint8],
    worth: NDArray[np.int64],
    bins: NDArray[np.int64],
) -> None:
    """For each measure and board: value × (cells + 1) + vowels."""
    cells = boards.shape[1]
    for board in range(len(boards)):
        vowels = 0
        for cell in range(cells):
            vowels += is_vowel[boards[board, cell]]
        for measure in range(len(MEASURES)):
            value = 0
            for kind in range(len(worth)):
                value += by_kind[board, kind] * worth[kind, measure]
            bins[measure, board] = value * (cells + 1) + vowels
