"""Which words and boards the dice can roll, and why they cannot roll the others.

Each face needs a die of its own, so this is bipartite matching. When it fails, Hall's theorem says
that some of the faces are together on too few dice, and that is the reason to give. Where
letters are drawn by weight, only a cap on the copies of a face can stand in the way.

The plain twin is `can_roll` in tests/boggle/brute.py.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import BLOCK, Edition
from lexigrid.boggle.game.face_trie import spell
from lexigrid.boggle.game.shapes import BoardShape, longest_path
from lexigrid.compiled.bits import lowest
from lexigrid.compiled.kernels import kernel
from lexigrid.lexicon.alphabet import END, Codes

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NOBODY = -1


@dataclass(frozen=True)
class Spellings:
    """The ways in which the dice can spell some words, word after word, longest first."""

    faces: Codes
    first: NDArray[np.int64]
    """The rows of word w are first[w] up to first[w + 1]."""
    reasons: dict[int, str]
    """Why each word that has no row cannot be rolled."""

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        lengths: NDArray[np.int64] = (self.faces != END).sum(axis=1)
        return lengths

    def of(self, word: int) -> list[list[int]]:
        rows = range(self.first[word], self.first[word + 1])
        return [self.faces[row, : self.lengths[row]].tolist() for row in rows]


def rollable_spellings(words: pl.Series, edition: Edition) -> Spellings:
    faces, owners = spell(words, edition.faces, longest_path(BoardShape.of(edition)))
    order = np.lexsort([*faces.T[::-1], (faces == END).sum(axis=1), owners])
    faces, owners = faces[order], owners[order]
    crowded = crowded_faces(faces, edition)
    first = np.searchsorted(owners[crowded == 0], np.arange(len(words) + 1))
    # Each word's spelling with the most faces, which is the one that a reason speaks of.
    plainest = np.searchsorted(owners, np.arange(len(words) + 1))
    reasons: dict[int, str] = {}
    known: dict[tuple[int, ...], str] = {}
    for word in np.flatnonzero(np.diff(first) == 0).tolist():
        row = plainest[word]
        if row == plainest[word + 1]:
            reasons[word] = _why_unspelled(words[word], edition)
            continue
        short = tuple(sorted(f for f in faces[row].tolist() if f != END and _has(crowded[row], f)))
        if short not in known:
            known[short] = _why_crowded(short, edition)
        others = plainest[word + 1] - row > 1
        reasons[word] = known[short] + (", and its other spellings fail too" if others else "")
    return Spellings(faces[crowded == 0], first, reasons)


def crowded_faces(rows: Codes, edition: Edition) -> NDArray[np.int64]:
    """For each row of faces: 0 if the dice can roll it, or else a set of faces short of dice."""
    if edition.weights:
        return _over_the_cap(rows, edition.room)
    holders = np.array(_holders(edition), np.uint64).view(np.int64)
    crowded = np.zeros(len(rows), np.int64)
    scratch = _Scratch(*np.zeros((4, max(edition.cells, rows.shape[1]) + 1), np.int64))
    _match(np.require(rows, np.uint8, ["C", "W"]), holders, scratch, crowded)
    return crowded


def _over_the_cap(rows: Codes, most: int) -> NDArray[np.int64]:
    """For each row, the set of the faces that it has more than `most` of."""
    ordered = np.sort(rows, axis=1)
    later = ordered[:, most:]
    over = (later == ordered[:, :-most]) & (later != END)
    faces: NDArray[np.int64] = np.bitwise_or.reduce(over.astype(np.int64) << later, axis=1)
    return faces


def _holders(edition: Edition) -> list[int]:
    """For each face, the set of dice that have it."""
    return [sum(1 << d for d, die in enumerate(edition.dice) if f in die) for f in edition.faces]


def _has(bits: int, member: int) -> bool:
    return bool(int(bits) >> member & 1)


def _why_unspelled(word: str, edition: Edition) -> str:
    fewest = {0: 0}  # For each number of letters, the fewest faces that spell them.
    for start in range(len(word)):
        for face in edition.faces:
            if start in fewest and face != BLOCK and word.startswith(face, start):
                end = start + len(face)
                fewest[end] = min(fewest[start] + 1, fewest.get(end, len(word)))
    if len(word) in fewest:
        needed, longest = fewest[len(word)], longest_path(BoardShape.of(edition))
        if needed <= edition.cells:
            return f"it needs {needed} cells, and no path on this board has more than {longest}"
        units = "cells" if edition.weights else "dice"
        return f"it needs {needed} {units}, and the board has {edition.cells}"
    letter = word[max(fewest)]
    within = [face.capitalize() for face in edition.faces if letter in face]
    if within:
        return f"{letter.upper()} only comes as part of {_listed(within)}"
    return f"{letter.upper()} is never drawn" if edition.weights else f"no die has {letter.upper()}"


def _why_crowded(faces: tuple[int, ...], edition: Edition) -> str:
    if edition.weights:
        ((face, copies),) = Counter(faces).most_common(1)
        needs = f"{_number(copies)} {edition.faces[face].capitalize()}s"
        return f"it needs {needs}, and no board has more than {_number(edition.room)}"
    holders = _holders(edition)

    def dice_for(wanted: Counter[int]) -> int:
        return reduce(or_, (holders[face] for face in wanted), 0).bit_count()

    wanted = Counter(faces)
    for face in sorted(wanted, key=lambda face: -holders[face].bit_count()):
        fewer = Counter({other: n for other, n in wanted.items() if other != face})
        if fewer.total() > dice_for(fewer):
            wanted = fewer
    names = {edition.faces[face].capitalize(): n for face, n in wanted.items()}
    dice = dice_for(wanted)
    if dice == 1 and len(names) > 1:
        return f"{_listed(list(names))} are only on one and the same die"
    needs = _listed([name if n == 1 else f"{_number(n)} {name}s" for name, n in names.items()])
    if len(names) > 1:
        return f"it needs {needs}, and only {_number(dice)} dice have any of them"
    (face,), (name,) = wanted, names
    if dice == 1 and sum(die.count(edition.faces[face]) for die in edition.dice) == 2:
        return f"both {name}s are on one die"
    have = "die has" if dice == 1 else "dice have"
    return f"it needs {needs}, and only {_number(dice)} {have} {name}"


def _number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


class _Scratch(NamedTuple):
    position_of: NDArray[np.int64]
    """For each die, the position in the row that has it."""
    die_of: NDArray[np.int64]
    """For each position, its die."""
    wanted_by: NDArray[np.int64]
    """For each die, the position that would take it if its holder moved on."""
    queue: NDArray[np.int64]
    """The positions that are looking for another die."""


@kernel
def _match(
    rows: Codes, holders: NDArray[np.int64], scratch: _Scratch, crowded: NDArray[np.int64]
) -> None:
    """Give each position in a row a die, moving others along a chain if its own are all taken.

    With the dice AB and AC, the row A B first gives A the die AB. B wants that die too, so A moves
    to AC. In the row B B no die is free for the second B, and the faces that asked are `crowded`.
    """
    position_of, die_of, wanted_by, queue = scratch
    for row in range(len(rows)):
        taken = 0
        for position in range(rows.shape[1]):
            if rows[row, position] == END or crowded[row]:
                break
            queue[0], die_of[position] = position, NOBODY
            head, tail, tried, faces, free = 0, 1, 0, 0, 0
            while head < tail and not free:
                asker = queue[head]
                head += 1
                faces |= 1 << rows[row, asker]
                options = holders[rows[row, asker]] & ~tried
                tried |= options
                free = options & ~taken
                while options:
                    wanted_by[lowest(options)] = asker
                    queue[tail] = position_of[lowest(options)]
                    tail += 1
                    options &= options - 1
            if not free:
                crowded[row] = faces
                break
            die = lowest(free)
            taken |= 1 << die
            while die != NOBODY:
                asker = position_of[die] = wanted_by[die]
                die_of[asker], die = die, die_of[asker]
