"""Read stored grids back as numbers of words, without ever making a string for each.

Parquet gives each `row_n` column as a list of distinct rows and an index for each grid. Every
position and letter has a random number of 59 bits, and a word's *key* is the sum of its own. So
we work out once what each distinct row adds to an entry's key, add up, and look the sums up.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexigrid.compiled.kernels import kernel
from lexigrid.errors import DamageError
from lexigrid.lexicon.alphabet import END, alphabet_of, encode
from lexigrid.squares.query.grids import Grids, row_names
from lexigrid.squares.query.query import LONGEST_SIDE, Query
from lexigrid.storage.tables import blaming, check_table

Keys = NDArray[np.int64]
Places = NDArray[np.int32]

CELLS_A_BATCH = 1 << 23
BUCKET_BITS = 16
BUCKET_SHIFT = 63 - BUCKET_BITS
"""Keys are sorted, and their top bits say where to start looking."""


def read_grids(query: Query, vocabulary: pl.Series, paths: Iterable[Path]) -> Iterator[Grids]:
    """The grids of some shards, in batches."""
    shape, alphabet = query.shape, alphabet_of(vocabulary)
    numbers = np.random.default_rng(0).integers(1 << 59, size=(LONGEST_SIDE, END + 1))
    numbers[:, END] = 0
    codes = encode(vocabulary, alphabet)
    keys = numbers[np.arange(codes.shape[1]), codes].sum(axis=1)
    words, keys = keys.argsort().astype(np.int32), np.sort(keys)
    buckets = keys.searchsorted(np.arange(1 << BUCKET_BITS) << BUCKET_SHIFT).astype(np.int32)
    for path in paths:
        check_table(path)
        file = pq.ParquetFile(path, read_dictionary=row_names(shape.rows))
        if not file.metadata.num_rows:  # Older pyarrow fails on a file with no row groups.
            continue
        for batch in file.iter_batches(CELLS_A_BATCH // (shape.rows * shape.columns)):
            letters = [encode(pl.Series(row.dictionary), alphabet) for row in batch.columns]
            grids = np.empty((len(query.entries), len(batch)), np.uint32)
            sums = np.zeros(len(batch), np.int64)
            for entry, found in zip(query.entries, grids, strict=True):
                parts: dict[int, Keys] = {}
                for position, (row, column) in enumerate(entry.cells):
                    parts[row] = parts.get(row, 0) + numbers[position, letters[row][:, column]]
                for row, part in parts.items():
                    _add(sums, part, batch.column(row).indices.to_numpy())
                with blaming(path):
                    if not _look_up(sums, keys, buckets, words, found):
                        raise DamageError("it holds a word that its search did not use")
            yield grids


@kernel
def _add(sums: Keys, part: Keys, rows: Places) -> None:
    """`sums += part[rows]`, with no array in between."""
    for grid in range(len(sums)):
        sums[grid] += part[rows[grid]]


@kernel
def _look_up(sums: Keys, keys: Keys, buckets: Places, words: Places, found: Grids) -> bool:
    """Put each sum's word in `found`, and set the sum back to 0. False if one has no word."""
    for grid in range(len(sums)):
        key = sums[grid]
        place = buckets[key >> BUCKET_SHIFT]
        while place < len(keys) and keys[place] != key:
            place += 1
        if place == len(keys):
            return False
        found[grid] = words[place]
        sums[grid] = 0
    return True
