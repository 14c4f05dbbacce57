"""Design dice whose poorest boards are rich in words, and that can still roll most short words.

The two aims pull apart. With like letters on one die, boards repeat few letters and their vowels
vary little, but words that need two of those letters cannot be rolled.

A board's *merit* is a smooth step, from poor in words to not poor, so the poor boards decide its
mean. That is linear in each die: it is the mean, over the die's faces, of the merit of boards on
which the die shows that face. So each round has the solver measure this for every die and letter,
on boards that are otherwise the same. That gives the gain of every *change*: a new letter on a
face, or a swap between two dice. The round then makes the changes that gain most after paying for
the short words that they lose. The price of those follows how many can still be rolled.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from threading import Event, local
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Die, Edition
from lexigrid.boggle.game.face_trie import face_trie, spell
from lexigrid.boggle.game.letters import common_letters
from lexigrid.boggle.game.rollable import crowded_faces
from lexigrid.boggle.solver.totals import Scorer, in_threads
from lexigrid.errors import InputError
from lexigrid.lexicon.alphabet import Codes, encode

SIDES = 6
MOST_ALIKE = 4
"""The sides of one die that may show one letter, as on Big Boggle's AAEEEE. Without a limit, the
search makes dice of six As, and every board has much the same letters."""
SHORT = 8
"""The most letters in a short word, on a board of 16 cells or more."""
ROLLABLE = 0.86
"""The share of the short words that the dice must be able to roll."""
ROUNDS = 36
REPAIRS = 12
"""The most rounds after those, which only make more short words rollable."""
BOARDS = 240
"""For each die and letter in a round, on 16 cells."""
POOR = 0.12
"""Merit rises fastest at the number of words that this share of the boards fall short of."""
SOME_WORDS = 2500
"""The short words on which a change is priced."""
PRICED = 330
"""The changes that a round prices: a third that gain most, and others at random."""
FIRST_PRICE, STIFFNESS, REPAIR_PRICE = 2.0, 25.0, 100.0
"""Merit for all the short words; how fast that rises with the shortfall; and its last value."""

Dice = NDArray[np.uint8]
"""A row of letter numbers for each die."""


class DiceChange(NamedTuple):
    gain: float
    faces: tuple[tuple[int, int, int], ...]
    """Each die, side and new letter."""

    def made(self, dice: Dice) -> Dice:
        dice = dice.copy()
        for die, side, letter in self.faces:
            dice[die, side] = letter
        return dice


def short_words(words: pl.Series, edition: Edition) -> tuple[pl.Series, int]:
    """The words that good dice should be able to roll, and the most letters that they may have."""
    longest = max(edition.shortest, min(SHORT, edition.cells // 2))
    return words.filter(words.str.len_chars().is_between(edition.shortest, longest)), longest


def design_dice(words: pl.Series, edition: Edition, seed: int, threads: int) -> tuple[Die, ...]:
    """A six-sided die for each of the edition's cells. The threads do not change the result."""
    designer = _Designer(words, edition, seed, threads)
    dice, price = designer.dealt(), FIRST_PRICE
    merits = np.zeros((edition.cells, len(designer.shares)))
    for number in range(ROUNDS):
        # As the dice settle, earlier measurements still hold, and averaging them lessens noise.
        memory = 0.7 * number / ROUNDS
        merits = memory * merits + (1 - memory) * designer.merits(dice, number)
        dice = designer.improved(dice, merits, price, STIFFNESS)
        price = max(0, price + STIFFNESS * (ROLLABLE - designer.rollable(dice)))
    for _ in range(REPAIRS):
        if designer.rollable(dice) < ROLLABLE:
            dice = designer.improved(dice, merits, REPAIR_PRICE, 0)
    return tuple(sorted(designer.named(np.sort(dice))))


class _Designer:
    def __init__(self, words: pl.Series, edition: Edition, seed: int, threads: int) -> None:
        short, longest = short_words(words, edition)
        if short.is_empty():
            raise InputError(
                f"the dictionary has no words of {edition.shortest} to {longest} letters, so dice "
                "cannot be designed for this board."
            )
        self.shares = dict(sorted((common_letters(short) | common_letters(words)).items()))
        if len(self.shares) > SIDES * edition.cells:
            raise InputError(
                f"the dictionary has {len(self.shares)} common letters, and {edition.cells} dice "
                f"have only {SIDES * edition.cells} faces. Choose a larger board."
            )
        self.edition = edition.with_letters(dict.fromkeys(self.shares, 1))
        self.seed, self.threads, self.random = seed, threads, np.random.default_rng(seed)
        self.short, self.trie = short, face_trie(words, self.edition)
        self.spelled, _ = spell(short, self.edition.faces, min(longest, edition.cells))
        self.ones = np.ones((len(words), 1), np.int64)

    def named(self, dice: Dice) -> list[Die]:
        return [tuple(self.edition.faces[letter] for letter in die) for die in dice.tolist()]

    def dealt(self) -> Dice:
        """Faces by letter frequency, dealt round vowel dice and consonant dice."""
        shares = np.array(list(self.shares.values()))
        copies = np.ones(len(shares), np.int64)
        for _ in range(SIDES * self.edition.cells - len(shares)):
            copies[np.argmax(shares / (copies + 0.5))] += 1
        vowel = _alternating(encode(self.short, "".join(self.shares)), len(shares))
        order = np.lexsort([-shares, ~vowel])
        faces = order.repeat(copies[order]).astype(np.uint8)
        groups = np.split(faces, [SIDES * round(copies[vowel].sum() / SIDES)])
        return np.vstack([group.reshape(SIDES, len(group) // SIDES).T for group in groups])

    def rollable(self, dice: Dice, some: Codes | None = None) -> float:
        """The share of the short words that the dice can roll, or an estimate from `some`."""
        rows = self.spelled if some is None else some
        crowded = crowded_faces(rows, self.edition.with_dice(self.named(dice)))
        return float((crowded == 0).sum() / max(1, len(rows)) * len(self.spelled) / len(self.short))

    def merits(self, dice: Dice, number: int) -> NDArray[np.float64]:
        """For each die and letter, the mean merit of boards on which the die shows the letter."""
        cells, letters = self.edition.cells, len(self.shares)
        boards = max(8, round(BOARDS * min(1, 16 / cells) ** 3))
        stopped, mine = Event(), local()

        def measure(die: int) -> NDArray[np.float64]:
            if not hasattr(mine, "scorer"):
                mine.scorer = Scorer(self.trie, self.ones, self.edition, stopped)
            random = np.random.default_rng([self.seed, number, die])
            in_cell = random.permuted(np.tile(np.arange(cells), (boards, 1)), axis=1)
            rolled = dice[in_cell, random.integers(SIDES, size=in_cell.shape)]
            each = np.arange(letters, dtype=np.uint8)[:, None]
            shown = np.where((in_cell == die)[:, None], each, rolled[:, None])
            words = mine.scorer.totals(shown.reshape(-1, cells)).reshape(boards, letters)
            poor = 1 + np.quantile(words[np.arange(boards), rolled[in_cell == die]], POOR)
            return np.array(np.mean(-2 / (1 + (words / poor) ** 3), axis=0))

        return np.array(in_threads(measure, range(cells), self.threads, stopped))

    def improved(
        self, dice: Dice, merits: NDArray[np.float64], price: float, stiffness: float
    ) -> Dice:
        """The dice after one round's changes, of which no two touch the same die."""
        rollable = partial(self.rollable, some=self.random.permutation(self.spelled)[:SOME_WORDS])
        aim = ROLLABLE + rollable(dice) - self.rollable(dice)

        def worth(dice: Dice) -> float:
            spare = rollable(dice) - aim
            return price * spare - stiffness * spare**2 if stiffness else price * min(0.002, spare)

        changes = sorted(_changes(dice, merits), reverse=True)
        others = PRICED // 3 + self.random.permutation(max(0, len(changes) - PRICED // 3))
        priced = changes[: PRICED // 3] + [changes[i] for i in others[: 2 * PRICED // 3]]
        touched: set[int] = set()
        recounted: set[int] = set()
        for change in sorted(priced, key=lambda change: -change.gain - worth(change.made(dice))):
            changed = {die for die, _, _ in change.faces}
            die, side, letter = change.faces[0]
            # The gains hold for the present number of each letter, so that changes only by one.
            letters = {int(dice[die, side]), letter} if len(changed) == 1 else set()
            if touched & changed or recounted & letters:
                continue
            if change.gain + worth(change.made(dice)) > worth(dice):
                dice = change.made(dice)
                touched, recounted = touched | changed, recounted | letters
        return dice


def _changes(dice: Dice, merits: NDArray[np.float64]) -> Iterator[DiceChange]:
    """Every change that leaves each letter a face, and puts no letter on too many sides."""
    copies, merit, sides = np.bincount(dice.ravel()), (merits / SIDES).tolist(), dice.tolist()
    faces = [(d, die.index(a), a) for d, die in enumerate(sides) for a in sorted(set(die))]

    def room(die: int, letter: int) -> bool:
        return bool(sides[die].count(letter) < MOST_ALIKE)

    for (die, side, old), new in product(faces, range(len(copies))):
        if new != old and copies[old] > 1 and room(die, new):
            yield DiceChange(merit[die][new] - merit[die][old], ((die, side, new),))
    for (die, side, a), (other, its_side, b) in combinations(faces, 2):
        if die != other and a != b and room(die, b) and room(other, a):
            gain = merit[die][b] - merit[die][a] + merit[other][a] - merit[other][b]
            yield DiceChange(gain, ((die, side, b), (other, its_side, a)))


def _alternating(words: Codes, letters: int) -> NDArray[np.bool_]:
    """The vowels of any alphabet, roughly: letters that mostly stand beside others (Sukhotin)."""
    beside = np.zeros((256, 256), np.int64)
    np.add.at(beside, (words[:, :-1], words[:, 1:]), 1)
    beside = (beside + beside.T)[:letters, :letters]
    np.fill_diagonal(beside, 0)
    lead, vowel = beside.sum(axis=1), np.zeros(letters, bool)
    while (lead * ~vowel).max() > 0:
        found = np.argmax(lead * ~vowel)
        vowel[found] = True
        lead -= 2 * beside[found]
    return vowel
