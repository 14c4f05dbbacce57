"""A trie as three flat arrays, with its nodes in breadth-first order.

Node 0 is the root. A node's children lie side by side in the order of their symbols, so the child
for symbol s is `first + popcount(mask & ((1 << s) - 1))`.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.errors import DamageError
from lexigrid.lexicon.alphabet import END, MOST_LETTERS, Codes

NO_WORD = -1


@dataclass(frozen=True)
class Trie:
    mask: NDArray[np.uint64]
    """The symbols that can follow each node, a bit each."""
    first: NDArray[np.int64]
    """Each node's first child."""
    word: NDArray[np.int64]
    """The number of the word that ends at each node, or NO_WORD."""

    def to_table(self) -> pl.DataFrame:
        return pl.DataFrame({"mask": self.mask, "first": self.first, "word": self.word})

    @classmethod
    def from_table(cls, table: pl.DataFrame, words: int) -> Self:
        """Kernels do not check their indexes, so this makes sure that no walk can stray."""
        trie = cls(*(table[name].to_numpy(writable=True) for name in ("mask", "first", "word")))
        nodes = 1 + int(np.bitwise_count(trie.mask).sum())
        linked = len(table) == nodes and np.array_equal(trie.first, _first_children(trie.mask))
        if not linked or not NO_WORD <= trie.word.min() <= trie.word.max() < words:
            raise DamageError("its nodes do not form a trie of these words")
        return trie


def build_trie(codes: Codes, numbers: NDArray[np.int64] | None = None) -> Trie:
    """The trie of the rows of `codes`. A row's word is its entry in `numbers`, or its own index."""
    numbers = np.arange(len(codes)) if numbers is None else numbers
    rows = np.arange(len(codes))
    nodes = np.zeros(len(codes), np.int64)  # Where each unfinished row stands within the level.
    masks, words = [], []
    width, depth = 1, 0
    while width:
        symbols = codes[rows, depth] if depth < codes.shape[1] else np.full(len(rows), END)
        ended = symbols == END
        words.append(np.full(width, NO_WORD))
        words[-1][nodes[ended]] = numbers[rows[ended]]
        rows = rows[~ended]
        edges, nodes = np.unique(
            nodes[~ended] * MOST_LETTERS + symbols[~ended], return_inverse=True
        )
        parents, bits = np.divmod(edges, MOST_LETTERS)
        masks.append(np.zeros(width, np.uint64))
        np.bitwise_or.at(masks[-1], parents, np.uint64(1) << bits.astype(np.uint64))
        width, depth = len(edges), depth + 1
    mask = np.concatenate(masks)
    return Trie(mask, _first_children(mask), np.concatenate(words))


def _first_children(mask: NDArray[np.uint64]) -> NDArray[np.int64]:
    children = np.bitwise_count(mask).astype(np.int64)
    return 1 + np.cumsum(children) - children
