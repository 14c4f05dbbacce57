"""Spell words in the faces of dice, and build the trie that the solver walks."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import END, Codes, encode
from lexigrid.lexicon.trie import Trie, build_trie

MOST_EXTRA_SPELLINGS = 2_000_000


def face_trie(words: pl.Series, edition: Edition) -> Trie:
    """The trie, over faces, of the words that count. It numbers words by their place in `words`."""
    return build_trie(*playable_spellings(words, edition))


def playable_spellings(words: pl.Series, edition: Edition) -> tuple[Codes, NDArray[np.int64]]:
    """`spell`, for the words whose length counts and fits the board."""
    lengths = words.str.len_chars().to_numpy()
    longest = edition.cells * max(map(len, edition.faces))
    playable = np.flatnonzero((lengths >= edition.shortest) & (lengths <= longest))
    spellings, owners = spell(words.gather(playable), edition.faces, edition.cells)
    return spellings, playable[owners]


def spell(words: pl.Series, faces: Sequence[str], most: int) -> tuple[Codes, NDArray[np.int64]]:
    """Every way to write each word in at most `most` faces, and the word that each way writes.

    With the faces `qu` and `u` but no `q`, `quit` has one spelling and `qat` has none.
    """
    alphabet = "".join(sorted(set("".join(faces))))
    widest = max(map(len, faces))
    letters = np.pad(encode(words, alphabet), ((0, 0), (0, widest)), constant_values=END)
    single = np.full(256, END, np.uint8)
    for number, face in enumerate(faces):
        if len(face) == 1:
            single[alphabet.index(face)] = number

    # Each unfinished spelling has a word, a number of letters written, and its faces so far.
    owner, written = np.arange(len(words)), np.zeros(len(words), np.int64)
    spelled = np.full((len(words), most), END, np.uint8)
    finished = []
    for depth in range(most):
        next_letter = letters[owner, written]
        rows = np.flatnonzero(single[next_letter] != END)
        steps = [(rows, single[next_letter[rows]], 1)]
        for number, face in enumerate(faces):
            if len(face) > 1:
                rows = np.flatnonzero(next_letter == alphabet.index(face[0]))
                for offset, letter in enumerate(face[1:], 1):
                    fits = letters[owner[rows], written[rows] + offset] == alphabet.index(letter)
                    rows = rows[fits]
                steps.append((rows, np.full(len(rows), number, np.uint8), len(face)))
        written = np.concatenate([written[rows] + size for rows, _, size in steps])
        rows = np.concatenate([rows for rows, _, _ in steps])
        if len(rows) > len(words) + MOST_EXTRA_SPELLINGS:
            worst = words[int(np.bincount(owner[rows]).argmax())]
            raise InputError(
                f"these dice spell words such as '{worst}' in too many ways. "
                "Use fewer faces of several letters, or shorter words."
            )
        owner, spelled = owner[rows], spelled[rows]
        spelled[:, depth] = np.concatenate([numbers for _, numbers, _ in steps])
        ended = letters[owner, written] == END
        finished.append((spelled[ended], owner[ended]))
        owner, written, spelled = owner[~ended], written[~ended], spelled[~ended]
    return np.concatenate([s for s, _ in finished]), np.concatenate([o for _, o in finished])
