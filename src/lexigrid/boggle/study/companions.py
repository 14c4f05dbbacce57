"""Companions: the words that are most often on the same board as a word.

One sample of boards serves every word. `found` lists the words of each board in turn, by number,
and board b's are `found[starts[b] : starts[b + 1]]`. A *subject* is a word whose companions are
wanted. The first half of a subject's boards chooses its companions, and the second half measures
them. Measured on the boards that chose them, the lucky ones would seem likelier than they are.

With `ten` = 0, `net` = 1 and `tent` = 2, take the boards [0 1 2], [0 1], [0 1 2] and [0 1]. Then
`found` is 0 1 2 0 1 0 1 2 0 1, and `starts` is 0 3 5 8 10. For the subject `ten`, boards 0 and 1
choose `net` and then `tent`. Boards 2 and 3 measure them: `net` on 2 of 2, and `tent` on 1 of 2.

The plain twin is `companions_by_hand` in tests/boggle/test_study.py.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.odds.statistics import wilson
from lexigrid.boggle.solver.many_boards import Solver
from lexigrid.compiled.bits import get, put
from lexigrid.compiled.kernels import kernel
from lexigrid.compiled.references import by_reference
from lexigrid.compiled.simd import prefetch

Numbers = NDArray[np.int32]
Counts = NDArray[np.uint16]

LIKELIEST, MOST_REWARDING = 1000, 10_000
"""The subjects are the likeliest words, and those with the most expected points. A word's value is
at most its expected points, so these hold the top of the study list whatever the player knows."""
COMPANIONS = 20
FEWEST_BOARDS, MOST_BOARDS = 10, 1000
"""For one subject. With fewer it gets no companions, and more are not used."""
MOST_FOUND = 32_000_000
"""The sample ends when its boards hold this many words in all, which bounds memory."""
BOARDS_AT_ONCE = 4096
AHEAD, CACHE_LINE = 4, 16
"""In boards, and in entries of `found`."""


class _Sample(NamedTuple):
    starts: NDArray[np.int64]
    found: Numbers


def companion_odds(odds: pl.DataFrame, edition: Edition, seed: int, boards: int) -> pl.DataFrame:
    """word, companion, probability, low, high and boards; by word, and then likeliest first.

    `probability` is the companion's share of the `boards` that were measured, all of which hold
    the word. `odds` is likeliest first, and of two equal companions the likelier word is chosen.
    """
    words = odds.filter(pl.col("method") != "impossible")
    rewarding = words["expected_points"].rank("ordinal", descending=True) <= MOST_REWARDING
    subjects = np.flatnonzero(rewarding.to_numpy() | (np.arange(len(words)) < LIKELIEST))
    sample = _sample(words, edition, seed, boards)

    room = np.zeros(len(words), np.int32)
    room[subjects] = MOST_BOARDS
    first, held = np.cumsum(room, dtype=np.int32) - room, np.zeros_like(room)
    boards_of = np.empty(len(subjects) * MOST_BOARDS, np.int32)
    _list_boards(sample, first, room, held, boards_of)
    subjects = subjects[held[subjects] >= FEWEST_BOARDS]

    chosen, hits = np.zeros((2, len(subjects), COMPANIONS), np.int32)
    counts = np.zeros(len(words), np.uint16)
    for row, subject in enumerate(subjects.tolist()):
        its_boards = boards_of[first[subject] :][: held[subject]]
        half = len(its_boards) // 2
        _count_words(sample, its_boards[:half], counts)
        counts[subject] = 0
        chosen[row] = _commonest(counts, half)
        _count_words(sample, its_boards[half:], counts)
        hits[row] = counts[chosen[row]]

    pairs = pl.DataFrame(
        {
            "word": words["word"].gather(subjects.repeat(COMPANIONS)),
            "number": chosen.ravel(),
            "hits": hits.ravel().astype(np.int64),
            "boards": (held - held // 2)[subjects].repeat(COMPANIONS).astype(np.int64),
        }
    ).filter(pl.col("number") >= 0)
    return (
        pairs.with_columns(
            companion=words["word"].gather(pairs["number"]),
            **wilson(pl.col("hits"), pl.col("boards")),
        )
        .sort("word", "probability", "number", descending=[False, True, False])
        .select("word", "companion", "probability", "low", "high", "boards")
    )


def _sample(words: pl.DataFrame, edition: Edition, seed: int, boards: int) -> _Sample:
    solver = Solver(face_trie(words["word"], edition), words["length"].to_numpy(), edition)
    found, ends, total = np.empty(MOST_FOUND, np.int32), [np.zeros(1, np.int64)], 0
    for first in range(0, boards, BOARDS_AT_ONCE):
        rolled = roll(edition, seed, range(first, min(first + BOARDS_AT_ONCE, boards)))
        starts, more = solver.words_by_board(rolled)
        ends.append(total + starts[1:][total + starts[1:] <= MOST_FOUND])
        found[total : total + len(more)] = more[: MOST_FOUND - total]
        if (total := total + len(more)) >= MOST_FOUND:
            break
    return by_reference(_Sample(np.concatenate(ends), found))


def _commonest(counts: Counts, boards: int) -> Numbers:
    """The COMPANIONS with the highest counts, the lower number first. -1 fills empty places."""
    often = np.flatnonzero(counts > boards // 8)  # These are few to sort, and usually enough.
    if len(often) < COMPANIONS:
        often = np.flatnonzero(counts > 0)
    often = often[np.argsort(boards - counts[often], kind="stable")[:COMPANIONS]]
    best = np.full(COMPANIONS, -1, np.int32)
    best[: len(often)] = often
    return best


@kernel
def _list_boards(
    sample: _Sample, first: Numbers, room: Numbers, held: Numbers, boards_of: Numbers
) -> None:
    """List each word's boards in `boards_of`, from its `first` place, while it has `room`."""
    for board in range(len(sample.starts) - 1):
        for index in range(sample.starts[board], sample.starts[board + 1]):
            word = get(sample.found, index)
            if get(held, word) < get(room, word):
                put(boards_of, get(first, word) + get(held, word), board)
                put(held, word, get(held, word) + 1)


@kernel
def _count_words(sample: _Sample, boards: Numbers, counts: Counts) -> None:
    """Set `counts` to the number of these boards that hold each word."""
    for word in range(len(counts)):
        counts[word] = 0
    for turn in range(len(boards)):
        # The boards lie far apart in memory, so ask for a later one while counting this.
        later = boards[min(turn + AHEAD, len(boards) - 1)]
        for index in range(sample.starts[later], sample.starts[later + 1], CACHE_LINE):
            prefetch(sample.found, index)
        board = boards[turn]
        for index in range(sample.starts[board], sample.starts[board + 1]):
            word = get(sample.found, index)
            put(counts, word, get(counts, word) + 1)
