"""How promising a string is as a missing word. It depends on no grid, so the best can be kept as
they are met.

A string's *promise* is its spelling's score less its penalty, for each letter. An *attested*
string, which the frequency list or another dictionary has, gets a bonus that outweighs any score
and grows with its Zipf value. Strings of equal promise rank in word order.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.lexicon.alphabet import Codes, encode
from lexigrid.lexicon.trie import NO_WORD, build_trie
from lexigrid.squares.near.spelling import Ints, SpellingModel

Floats = NDArray[np.float64]

BONUS = 1e5
"""For being attested, and again for each hundredth of Zipf."""
SPARE_FACTOR = 20
"""Penalties thin out the strings of the best scores, so we start with so many times more."""
MOST_PREFIXES = 1 << 14
"""So many are made longer at once. It bounds memory."""


class Choices(NamedTuple):
    """The letters that one cell of the missing line can have, in each of some grids."""

    first: Ints
    """[grid]: where its letters start in `letters`."""
    size: Ints
    """[grid]: how many there are."""
    letters: NDArray[np.uint8]


class Prospects:
    def __init__(
        self,
        words: pl.Series,
        alphabet: str,
        lengths: Sequence[int],
        attested: pl.DataFrame,
        barred: pl.Series,
    ) -> None:
        """`words` teach spelling, `attested` has word and zipf, and the `barred` are never offered.

        All are spelled in `alphabet`, and the last two have the `lengths`.
        """
        self.alphabet = alphabet
        codes = encode(words, alphabet)
        self._models = {length: SpellingModel(codes, len(alphabet), length) for length in lengths}
        self._barred = barred
        self._attested = attested.filter(~pl.col("word").is_in(barred.implode()))
        known = pl.concat([self._attested["word"], barred])
        bonuses = BONUS * (1 + np.rint(100 * self._attested["zipf"].to_numpy()))
        self._bonuses = np.concatenate([bonuses, np.full(len(barred), -np.inf), [0]])
        """By the word that ends at a node of the trie. NO_WORD picks the last."""
        trie = build_trie(encode(known, alphabet))
        # Node -1, which this adds, stands for every prefix that is not in the trie.
        self._masks, self._first = np.append(trie.mask.view(np.int64), 0), np.append(trie.first, 0)
        self._ending = np.append(trie.word, NO_WORD)

    def best(self, count: int) -> pl.DataFrame:
        """word and promise of the most promising strings, best first: `count`, or a few fewer."""
        tables, floor = [], -np.inf
        bonuses = pl.Series(self._bonuses[: len(self._attested)])
        attested = self._attested.select("word", bonus=bonuses)
        known = pl.concat([attested["word"], self._barred]).implode()
        for length, model in self._models.items():
            table = attested.filter(pl.col("word").str.len_chars() == length)
            if len(attested) < count:
                wanted = SPARE_FACTOR * count + len(self._barred)
                strings = model.best(wanted)
                if len(strings) == wanted:  # One that was left out may reach their least score.
                    floor = max(floor, model.score(strings).min() / (length + 1))
                others = self.spell(strings).to_frame().filter(~pl.col("word").is_in(known))
                table = pl.concat([table, others.with_columns(bonus=0.0)])
            codes = encode(table["word"], self.alphabet).reshape(-1, length)
            spelling = pl.Series((model.score(codes) - model.penalty(codes)) / (length + 1))
            tables.append(table.select("word", promise=pl.col("bonus") + spelling))
        sure = pl.concat(tables).filter(pl.col("promise") > floor)
        return sure.sort("promise", "word", descending=[True, False]).head(count)

    def spell(self, codes: Codes) -> pl.Series:
        symbols = np.array(list(self.alphabet))[codes]
        return pl.Series("word", symbols.view(f"U{codes.shape[1]}").ravel(), pl.String)

    def among(
        self, cells: Sequence[Choices], bar: Callable[[], float]
    ) -> Iterator[tuple[Ints, Ints, Codes, Floats]]:
        """The strings that take a letter from each cell's choices, and whose promise reaches `bar`.

        Each batch has the strings' grids, their places [cell, string] in the cells' `letters`,
        their codes and their promise. The bar may rise between batches.
        """
        model, grids = self._models[len(cells)], np.arange(len(cells[0].first))
        zeros = np.zeros_like(grids)
        waiting = [np.vstack([grids, zeros + model.start, zeros, zeros])]
        """Columns of prefixes: grid, context, score, node of the trie, and the places so far."""
        while waiting:
            prefixes = waiting.pop()
            if prefixes.shape[1] > MOST_PREFIXES:
                waiting += np.array_split(prefixes, 2, axis=1)
                continue
            written = len(prefixes) - 3
            cell, grids = cells[written - 1], prefixes[0]
            sizes = cell.size[grids]
            owner = np.arange(len(grids)).repeat(sizes)
            places = (cell.first[grids] - sizes.cumsum() + sizes)[owner] + np.arange(len(owner))
            letters = cell.letters[places].astype(np.int64)
            contexts, scores = model.step(prefixes[1][owner], prefixes[2][owner], letters)
            nodes = self._children(prefixes[3][owner], letters)
            promise = model.bound(contexts, scores, written) / (len(cells) + 1)
            kept = np.flatnonzero((nodes >= 0) | (promise >= bar()))
            longer = np.vstack([prefixes[:, owner[kept]], places[kept]])
            longer[1:4] = contexts[kept], scores[kept], nodes[kept]
            if len(kept) and written < len(cells):
                waiting.append(longer)
            elif len(kept):
                yield self._finished(cells, longer, bar())

    def _finished(
        self, cells: Sequence[Choices], strings: Ints, bar: float
    ) -> tuple[Ints, Ints, Codes, Floats]:
        model, (grids, contexts, scores, nodes), places = (
            self._models[len(cells)],
            strings[:4],
            strings[4:],
        )
        codes = np.column_stack([cell.letters[at] for cell, at in zip(cells, places, strict=True)])
        spelling = model.bound(contexts, scores, len(cells)) - model.penalty(codes)
        promise = self._bonuses[self._ending[nodes]] + spelling / (len(cells) + 1)
        kept = (promise > -np.inf) & (promise >= bar)
        return grids[kept], places[:, kept], codes[kept], promise[kept]

    def _children(self, nodes: Ints, letters: Ints) -> Ints:
        masks = self._masks[nodes]
        earlier = np.bitwise_count((masks & ((1 << letters) - 1)).view(np.uint64))
        return np.where(masks >> letters & 1, self._first[nodes] + earlier, -1)
