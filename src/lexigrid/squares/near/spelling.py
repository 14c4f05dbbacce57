"""How much a string is spelled like a dictionary's words.

Its *score* is the log of its chance, in thousandths, if each letter depends on the three before.
Those three are its *context*, as one number. The symbol after the last letter marks a word's ends.

Three letters are too few to tell `toxicate` from `osnesses`. So a string also pays a *penalty*
unless it starts as some word starts and ends as some word ends, each for most of its length.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lexigrid.lexicon.alphabet import END, Codes

Ints = NDArray[np.int64]

MEMORY = 3
MOST_CONTEXTS = 100_000
"""With an alphabet so large that there would be more, a context is only two symbols."""
TRUST = 4
"""A context's own counts weigh as much as the shorter context's advice once they are this many."""
SHARED, LETTER_PENALTY = 0.75, 3000
"""The part of a string that should be shared at either end, and what each letter less costs."""


class SpellingModel:
    """Of the strings of one length."""

    def __init__(self, words: Codes, letters: int, length: int) -> None:
        self.length, self._letters = length, letters
        self._symbols = symbols = letters + 1
        memory = MEMORY if symbols**MEMORY <= MOST_CONTEXTS else MEMORY - 1
        self._contexts: int = symbols**memory
        self.start = self._contexts - 1
        """The context of a first letter."""
        self._scores = np.rint(1000 * np.log(self._chances(words, memory))).astype(np.int32)
        self._best_rest = [self._scores[:, letters]]
        """[letters to come, context]: the most that they and the word's end can add."""
        self._shared = math.ceil(SHARED * length)
        self._starts, self._ends = (
            np.unique(_as_bytes(codes, self._shared)) for codes in (words, _backwards(words))
        )
        after = self.after(np.arange(self._contexts)[:, None], np.arange(letters))
        for _ in range(length - 1):
            self._best_rest.append((self._scores[:, :letters] + self._best_rest[-1][after]).max(1))

    def after(self, contexts: Ints, letters: Ints) -> Ints:
        following: Ints = (contexts * self._symbols + letters) % self._contexts
        return following

    def step(self, contexts: Ints, scores: Ints, letters: Ints) -> tuple[Ints, Ints]:
        """The contexts and scores of prefixes, with one more letter each."""
        return self.after(contexts, letters), scores + self._scores[contexts, letters]

    def bound(self, contexts: Ints, scores: Ints, written: int) -> Ints:
        """The best scores that prefixes of `written` letters can end with."""
        bounds: Ints = scores + self._best_rest[self.length - written][contexts]
        return bounds

    def score(self, strings: Codes) -> Ints:
        contexts, scores = np.full(len(strings), self.start), np.zeros(len(strings), np.int64)
        for letters in strings.T.astype(np.int64):
            contexts, scores = self.step(contexts, scores, letters)
        return self.bound(contexts, scores, self.length)

    def penalty(self, strings: Codes) -> Ints:
        shared = np.minimum(_shared(strings, self._starts), _shared(strings[:, ::-1], self._ends))
        penalties: Ints = LETTER_PENALTY * (self._shared - shared)
        return penalties

    def best(self, count: int) -> Codes:
        """The `count` strings of the highest scores. Of those that tie, the first in word order."""
        strings = np.zeros((1, 0), np.uint8)
        contexts, scores = np.array([self.start]), np.zeros(1, np.int64)
        for written in range(1, self.length + 1):
            prefix, letters = np.divmod(np.arange(len(strings) * self._letters), self._letters)
            contexts, scores = self.step(contexts[prefix], scores[prefix], letters)
            # Each bound is reached by some string, so the best prefixes hold the best strings.
            bounds = self.bound(contexts, scores, written)
            kept = np.sort(np.argsort(-bounds, kind="stable")[:count])
            strings = np.column_stack([strings[prefix[kept]], letters[kept].astype(np.uint8)])
            contexts, scores = contexts[kept], scores[kept]
        return strings

    def _chances(self, words: Codes, memory: int) -> NDArray[np.float64]:
        """[context, symbol]. Each context leans on the next shorter one, the more if it is rare."""
        symbols = self._symbols
        ended = np.pad(words, ((0, 0), (0, 1)), constant_values=END)
        contexts = np.full(len(words), self.start)
        seen = []
        for column in ended.T:
            letters = np.minimum(column, self._letters).astype(np.int64)
            # After a word's end, only the first mark is counted.
            is_in_word = (column != END) | (contexts % symbols != self._letters)
            seen.append((contexts * symbols + letters)[is_in_word])
            contexts = self.after(contexts, letters)
        counts = np.bincount(np.concatenate(seen), minlength=self._contexts * symbols)
        chances = np.full((1, symbols), 1 / symbols)
        for remembered in range(memory + 1):
            own = counts.reshape(-1, symbols**remembered, symbols).sum(axis=0)
            advice = np.tile(chances, (len(own) // len(chances), 1))
            chances = (own + TRUST * advice) / (own.sum(axis=1, keepdims=True) + TRUST)
        return chances


def _backwards(words: Codes) -> Codes:
    places = (words != END).sum(axis=1, keepdims=True) - 1 - np.arange(words.shape[1])
    return np.take_along_axis(words, places, axis=1)  # Negative places fall in the padding.


def _as_bytes(codes: Codes, width: int) -> NDArray[np.void]:
    """The first `width` symbols of each row, as one value that sorts as they do."""
    padded = np.pad(codes[:, :width], ((0, 0), (0, width)), constant_values=END)[:, :width]
    return np.ascontiguousarray(padded).view(f"V{width}").ravel()


def _shared(strings: Codes, known: NDArray[np.void]) -> Ints:
    """How many first letters each string shares with one of the sorted `known`, at most."""
    width = known.itemsize
    place = known.searchsorted(_as_bytes(strings, width))
    neighbours = known.view(np.uint8).reshape(-1, width).take([place - 1, place], 0, mode="clip")
    shared: Ints = (neighbours == strings[:, :width]).cumprod(axis=2).sum(axis=2).max(axis=0)
    return shared
