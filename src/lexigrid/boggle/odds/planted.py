"""Estimate the odds of any word to a relative tolerance, however rare the word is.

A word's estimate depends on its letters, the dice, the seed and the tolerance, and on nothing else.
"""

import hashlib
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import EXACT_CELLS, Edition
from lexigrid.boggle.game.rollable import Spellings, rollable_spellings
from lexigrid.boggle.game.rolls import cap_of
from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.boggle.odds import karp_luby
from lexigrid.boggle.odds.karp_luby import (
    BOARDS,
    CHANCE,
    MEAN,
    STEPS,
    VARIANCE,
    Integers,
    Reals,
)
from lexigrid.boggle.odds.paths import POOL, count_paths, draw_paths
from lexigrid.boggle.odds.statistics import Z
from lexigrid.compiled.cores import thread_pool
from lexigrid.compiled.references import by_reference

MOST_STATES = 1 << 17
"""The columns of the table from which a word's dice are drawn. It bounds memory."""
CHUNK = 512
"""Words that a thread takes at a time."""
MOST_STEPS = 1 << 30
"""The most steps in counting a spelling's paths, which is some seconds' work. A word that needs
more keeps the wider interval that it has reached."""
MOST_TURNS = 64
"""The most pools of paths that are drawn, at a tolerance of 5%. A tighter one gets more."""


def plant_words(
    words: pl.Series, exact: pl.DataFrame, edition: Edition, tolerance: float, seed: int, cores: int
) -> pl.DataFrame:
    """`planted_odds` of the words that are long enough to score, and are not in `exact`."""
    wanted = (words.str.len_chars() >= edition.shortest) & ~words.is_in(exact["word"].implode())
    return planted_odds(words.filter(wanted), edition, tolerance, seed, cores)


def planted_odds(
    words: pl.Series, edition: Edition, tolerance: float, seed: int, threads: int = 1
) -> pl.DataFrame:
    """word, probability, low, high, method, reason, bound and planted_boards, in the same order.

    The method is `planted`, or `impossible` with a reason. `bound` is the expected number of paths
    that spell the word, where the board is small enough to count them. A word whose paths are too
    many to count on a single board has no probability.
    """
    spellings = rollable_spellings(words, edition)
    tallies = _plant(words, spellings, edition, tolerance, seed, threads)

    def by_word(values: NDArray[Any]) -> Reals:
        return _add_by_word(values, spellings)

    bound = np.full(len(words), np.nan)
    if edition.cells <= EXACT_CELLS and len(words):
        paths = np.array(count_paths(edition.rows, edition.columns, edition.holes))
        bound = by_word(tallies[:, CHANCE] * paths[spellings.lengths])
    mean, margin = by_word(tallies[:, MEAN]), Z * np.sqrt(by_word(tallies[:, VARIANCE]))
    impossible = np.diff(spellings.first) == 0
    unknown = (by_word(tallies[:, BOARDS] < karp_luby.FEWEST_BOARDS) > 0) | (mean == 0)
    mean[unknown & ~impossible] = np.nan
    ceiling = np.fmin(bound, 1)
    margin *= np.divide(ceiling, mean, out=np.ones_like(mean), where=mean > ceiling)
    mean = np.minimum(mean, ceiling)
    return pl.DataFrame(
        {
            "word": words,
            "probability": mean,
            "low": np.maximum(mean - margin, 0),
            "high": np.minimum(mean + margin, ceiling),
            "method": pl.Series(["planted", "impossible"]).gather(impossible.astype(np.int64)),
            "reason": pl.Series(map(spellings.reasons.get, range(len(words))), dtype=pl.String),
            "bound": bound,
            "planted_boards": by_word(tallies[:, BOARDS]).astype(np.int64),
        }
    ).fill_nan(None)


def _add_by_word(values: NDArray[Any], spellings: Spellings) -> Reals:
    ways = np.diff(spellings.first)
    return np.bincount(np.arange(len(ways)).repeat(ways), values, len(ways)).astype(np.float64)


def _plant(
    words: pl.Series,
    spellings: Spellings,
    edition: Edition,
    tolerance: float,
    seed: int,
    threads: int,
) -> Reals:
    """Each spelling's tally. Every turn brings new paths for the words that need more."""
    shape = BoardShape.of(edition).upright()
    places = np.array(shape.places, np.uint8)
    hashes = (hashlib.blake2b(f"{seed} {word}".encode(), digest_size=8).digest() for word in words)
    job = karp_luby.Job(
        spellings.faces,
        spellings.lengths,
        spellings.first,
        streams=np.frombuffer(b"".join(hashes), "<i8").astype(np.int64),
        tallies=np.zeros((len(spellings.faces), VARIANCE + 1)),
        paths=np.zeros((edition.cells + 1, POOL, edition.cells), np.uint8),
        weights=np.zeros((edition.cells + 1, POOL)),
    )
    dice, goal = by_reference(_dice(edition, shape)), (tolerance / Z) ** 2
    effort, turns = float(MOST_STEPS), round(MOST_TURNS * max(1, (0.05 / tolerance) ** 2))

    def draw_some(turn: int, length: int) -> tuple[NDArray[np.uint8], Reals]:
        return draw_paths(shape.rows, shape.columns, length, seed, turn, shape.holes)

    def plant_some(turn: int, some: Integers) -> None:
        cap = cap_of(edition) if edition.most_of_a_letter else None
        scratch = by_reference(_scratch(edition))
        karp_luby.plant(dice, cap, by_reference(job), scratch, some, turn, goal, effort)

    waiting = np.diff(spellings.first) > 0
    with thread_pool(threads) as pool:
        for turn in range(turns):
            if not waiting.any():
                break
            lengths = np.unique(job.lengths[waiting.repeat(np.diff(job.first))]).tolist()
            drawn = pool.map(partial(draw_some, turn), lengths)
            for length, (paths, weights) in zip(lengths, drawn, strict=True):
                job.paths[length], job.weights[length] = places[paths], weights
            chunks = np.array_split(np.flatnonzero(waiting), 1 + int(waiting.sum()) // CHUNK)
            list(pool.map(partial(plant_some, turn), chunks))
            mean, variance = (_add_by_word(job.tallies[:, c], spellings) for c in (MEAN, VARIANCE))
            spent = _add_by_word(job.tallies[:, STEPS] >= effort, spellings) > 0
            waiting &= ~spent & ~(variance < goal * mean**2)
    return job.tallies


def _dice(edition: Edition, shape: BoardShape) -> karp_luby.Dice:
    sides = np.array([len(die) for die in edition.dice])
    faces = np.array(
        [np.resize([edition.faces.index(face) for face in die], max(sides)) for die in edition.dice]
    )
    shares = np.array(edition.sides) / np.sum(edition.sides, axis=1, keepdims=True)
    column = np.arange(shape.rows * shape.columns) % shape.columns
    return karp_luby.Dice(
        faces.astype(np.uint8),
        sides,
        shares,
        scarcest=np.argsort(np.count_nonzero(shares, axis=0), kind="stable"),
        columns=shape.columns,
        not_left=int(np.sum(1 << np.flatnonzero(column > 0))),
        not_right=int(np.sum(1 << np.flatnonzero(column < shape.columns - 1))),
        ends=np.cumsum(edition.weights, dtype=np.int64),
    )


def _scratch(edition: Edition) -> karp_luby.Scratch:
    cells, faces = edition.cells, len(edition.faces)
    return karp_luby.Scratch(
        ways=np.empty((cells + 1) * MOST_STATES),
        wanting=np.empty(MOST_STATES, np.int64),
        strides=np.zeros(faces, np.int64),
        spare=np.zeros(faces, np.int64),
        options=np.zeros(cells, np.int64),
        draws=np.zeros(karp_luby.DRAWS_SIZE, np.int64),
        odds=np.zeros(karp_luby.ODDS_SIZE),
        showing=np.zeros(faces, np.int64),
        viable=np.zeros(cells, np.int64),
        untried=np.zeros(cells, np.int64),
    )
