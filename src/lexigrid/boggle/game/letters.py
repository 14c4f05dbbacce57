"""How a dictionary's letters compare with an edition's."""

import numpy as np
import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.editions import whole_weights
from lexigrid.lexicon.alphabet import alphabet_of, encode

COMMON = 0.001
"""A letter is common if it makes up more than this share of the letters in the words."""


def letter_counts(words: pl.Series) -> dict[str, int]:
    """How often the words use each letter."""
    alphabet = alphabet_of(words)
    return dict(zip(alphabet, np.bincount(encode(words, alphabet).ravel()).tolist(), strict=False))


def common_letters(words: pl.Series) -> dict[str, float]:
    """Each common letter's share, the commonest first."""
    counts = letter_counts(words)
    total = sum(counts.values())
    ranked = sorted(counts, key=lambda letter: -counts[letter])
    return {letter: counts[letter] / total for letter in ranked if counts[letter] > COMMON * total}


def by_frequency(words: pl.Series, edition: Edition, most: int | None = None) -> Edition:
    """The edition, with each cell drawn by the frequency of the letters in the words."""
    return edition.with_letters(whole_weights(letter_counts(words)), most)


def any_letters(words: pl.Series, edition: Edition) -> Edition:
    """Like `by_frequency`, except that Q is the face Qu if the edition's dice have it so."""
    weights = whole_weights(letter_counts(words))
    if edition.q_means_qu and "q" in weights:
        weights["qu"] = weights.pop("q")
    return edition.with_letters(weights)


def lacking_letters(words: pl.Series, edition: Edition) -> str | None:
    """A warning, if the edition can never show some of the words' common letters."""
    shown = "".join(edition.faces)
    lacking = {
        letter: share for letter, share in common_letters(words).items() if letter not in shown
    }
    if not lacking:
        return None
    lost = words.str.contains_any(list(lacking)).sum() / len(words)
    return (
        f"The boards of {edition.title} never show {', '.join(lacking)}, which {lost:.1%} of the "
        "dictionary's words need. `lexigrid dice` designs dice for a dictionary, and "
        "`boggle.dice: [designed]` in the config plays with such dice."
    )
