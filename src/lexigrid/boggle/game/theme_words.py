"""Hide given words on a board that the edition can roll.

Each word is laid along a random path, which may cross and share the cells of the words before it.
Every face that is laid needs a die of its own. The other dice are then rolled into the other cells.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice, product
from operator import or_
from random import Random

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.drawn_letters import draw_rest
from lexigrid.errors import InputError

Spelling = tuple[str, ...]
"""A word as faces, such as (qu, i, t)."""
Path = list[int]
"""The cells that spell a word, in order."""

MOST_SPELLINGS = 1000
"""Of all the words together. More are not tried."""
FIRST_STEPS = 200
"""The cells that the first try may lay. A try that runs out starts again with more."""
MOST_STEPS = 300_000


@dataclass(frozen=True)
class LaidWords:
    faces: list[str]
    """The face in each cell."""
    paths: list[Path]
    """Where each word lies."""


def hide(words: Sequence[str], edition: Edition, random: Random) -> LaidWords:
    """A random board that holds all the words, or an InputError that says why there is none."""
    named = ", ".join(f"'{word}'" for word in words)
    each = [list(islice(_spellings(word, edition.faces), MOST_SPELLINGS)) for word in words]
    ways = list(islice(product(*each), MOST_SPELLINGS))
    searches = [_Search(way, edition, random) for way in random.sample(ways, len(ways))]
    searches = [search for search in searches if search.can_roll(Counter())]
    if not searches:
        fewest = min((_needed(way).total() for way in ways), default=0)
        if fewest > edition.cells:
            raise InputError(
                f"{named} would take {fewest} cells, and the board has {edition.cells}."
            )
        if edition.most_of_a_letter and ways:
            raise InputError(f"{named} would take more than {edition.room} of one letter.")
        raise InputError(f"the {edition.name} dice cannot show the letters of {named} at once.")
    spent = 0
    while searches and spent < MOST_STEPS:
        search, steps = searches.pop(0), FIRST_STEPS + spent // 3
        if hidden := search.run(steps):
            return hidden
        spent += steps - max(search.steps_left, 0)
        if search.steps_left < 0:
            searches.append(search)
    if searches:
        raise InputError(
            f"no way to lay {named} on the board was found in {MOST_STEPS:,} steps. "
            "Ask for fewer or shorter words, or a larger board."
        )
    raise InputError(f"there is no way to lay {named} on a board of {edition.title}.")


def _spellings(word: str, faces: Sequence[str]) -> Iterator[Spelling]:
    """The ways to write a word in faces, those that start with the longest faces first."""
    ends = {len(word)}
    for start in reversed(range(len(word))):
        if any(word.startswith(face, start) and start + len(face) in ends for face in faces):
            ends.add(start)
    unfinished: list[tuple[int, Spelling]] = [(0, ())]
    while unfinished:
        written, spelling = unfinished.pop()
        if written == len(word):
            yield spelling
        unfinished += [
            (written + len(face), (*spelling, face))
            for face in faces
            if word.startswith(face, written) and written + len(face) in ends
        ]


def _needed(spellings: Sequence[Spelling]) -> Counter[str]:
    """The faces that a board must show, if the words share all that they can."""
    return reduce(or_, map(Counter, spellings), Counter())


@cache
def _neighbours(edition: Edition) -> list[list[int]]:
    return [edition.neighbours(cell) for cell in range(edition.cells)]


def _give_dice(faces: Sequence[str], edition: Edition, order: Sequence[int]) -> list[int] | None:
    """A different die for each face, trying them in this order. None if there are too few."""
    holder: dict[int, int] = {}

    def give(index: int, asked: set[int]) -> bool:
        suitable = [die for die in order if faces[index] in edition.dice[die]]
        for die in sorted(suitable, key=holder.__contains__):
            if die not in asked:
                asked.add(die)
                if die not in holder or give(holder[die], asked):
                    holder[die] = index
                    return True
        return False

    if len(faces) <= len(order) and all(give(index, set()) for index in range(len(faces))):
        return sorted(holder, key=holder.__getitem__)
    return None


class _Search:
    """A depth-first search, in random order, for the paths of one spelling of each word."""

    def __init__(self, spellings: Sequence[Spelling], edition: Edition, random: Random) -> None:
        self.spellings, self.edition, self.random = spellings, edition, random
        self.needed, self.around = _needed(spellings), _neighbours(edition)
        self.rollable: dict[Spelling, bool] = {}
        self.laid: dict[int, str] = {}
        self.paths: list[Path] = [[] for _ in spellings]
        self.steps_left = 0

    def can_roll(self, laid: Counter[str]) -> bool:
        """Whether the dice can show these faces, and those that the words must still add."""
        faces = tuple(sorted((laid | self.needed).elements()))
        if faces not in self.rollable:
            dice = _give_dice(faces, self.edition, range(self.edition.cells))
            within_cap = max(Counter(faces).values(), default=0) <= self.edition.room
            self.rollable[faces] = within_cap and dice is not None
        return self.rollable[faces]

    def run(self, steps: int) -> LaidWords | None:
        """None if there is no way, or if the steps ran out, which leaves `steps_left` below 0."""
        self.steps_left = steps
        longest_first = sorted(range(len(self.paths)), key=lambda w: -len(self.spellings[w]))
        return LaidWords(self._fill(), self.paths) if self._lay(longest_first) else None

    def _lay(self, waiting: Sequence[int]) -> bool:
        """Lay the next face of the first unfinished word, and then all the rest."""
        while waiting and len(self.paths[waiting[0]]) == len(self.spellings[waiting[0]]):
            waiting = waiting[1:]
        if not waiting:
            return True
        path = self.paths[waiting[0]]
        face = self.spellings[waiting[0]][len(path)]
        near = self.around[path[-1]] if path else range(self.edition.cells)
        room = self.can_roll(Counter([*self.laid.values(), face]))
        for cell in self.random.sample(near, len(near)):
            empty = cell not in self.laid
            if room if empty else self.laid[cell] == face and cell not in path:
                self.steps_left -= 1
                if self.steps_left < 0:
                    break
                self.laid[cell] = face
                path.append(cell)
                if self._lay(waiting):
                    return True
                path.pop()
                if empty:
                    del self.laid[cell]
        return False

    def _fill(self) -> list[str]:
        """Roll the dice that the words do not use into the empty cells."""
        edition = self.edition
        if edition.most_of_a_letter:
            drawn = iter(draw_rest(list(self.laid.values()), edition, self.random))
            return [self.laid.get(cell) or next(drawn) for cell in range(edition.cells)]
        order = self.random.sample(range(edition.cells), edition.cells)
        used = _give_dice(list(self.laid.values()), edition, order) or []
        spare = [die for die in order if die not in used]
        self.random.shuffle(spare)
        rolled = (self.random.choices(edition.faces, edition.sides[die])[0] for die in spare)
        return [self.laid.get(cell) or next(rolled) for cell in range(edition.cells)]
