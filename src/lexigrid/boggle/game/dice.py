"""The dice and the rules of a Boggle edition."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from statistics import mode
from typing import Any, Self

from lexigrid.errors import InputError
from lexigrid.plurals import counted

VOWELS = frozenset("aeiou")
BLOCK = "#"
"""The face that no path may enter."""
MOST_CELLS = 64
EXACT_CELLS = 16
"""The largest board on which exact odds are within reach."""
MOST_FACES = 64
"""Different faces in one edition, so that a set of them fits in a machine word."""
LONGEST_FACE = 3

Die = tuple[str, ...]
Fold = Callable[[str], str]
"""Writes typed letters as a dictionary does."""
Steps = tuple[tuple[int, int], ...]
"""Pairs of a length and a number, in order. Each holds from its length up to the next pair's."""
USUAL_POINTS: Steps = ((1, 1), (5, 2), (6, 3), (7, 5), (8, 11))


@dataclass(frozen=True)
class Edition:
    """A board, where its letters come from, and what words score.

    A *place* is a position in the rectangle, `row × columns + column`. A *cell* is a place that is
    not a hole. Cells are numbered in reading order, so the shape `#../...` has the cells 0 to 4 at
    the places 1 to 5. Kernels see only cells.
    """

    name: str
    rows: int
    columns: int
    dice: tuple[Die, ...]
    """One die for each cell: its faces, in lower case."""
    shortest: int = 3
    """The fewest letters in a word."""
    word_points: Steps = USUAL_POINTS
    letter_points: Steps = ()
    """Points for each letter. From their first length on, they replace `word_points`."""
    holes: tuple[int, ...] = ()
    """The places that never hold a letter, in order."""
    weights: tuple[int, ...] = ()
    """If letters are drawn by weight, the weight of each of `faces`. Every die is then `faces`."""
    further_points: int = 0
    """Points for each letter past the last length in `word_points`."""
    letter_values: tuple[tuple[str, int], ...] = ()
    """Letters, each with the points that it adds to a word whenever the word uses it."""
    title: str = field(default="", compare=False)
    """The name to show to people. By default, the name and the size."""
    note: str = field(default="", compare=False)
    """What a reader must know about where the letters come from."""
    most_of_a_letter: int | None = None
    """With `weights`, the most cells of a board that show one face. See `drawn_letters.py`."""

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", f"{self.name} ({self.rows}×{self.columns})")

    @property
    def cells(self) -> int:
        return self.rows * self.columns - len(self.holes)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """The place of each cell."""
        return tuple(p for p in range(self.rows * self.columns) if p not in self.holes)

    @property
    def shape(self) -> str:
        """The board with `.` for a cell and `#` for a hole, such as `#../...`."""
        return "/".join(map("".join, self.laid_out("." * self.cells)))

    @cached_property
    def faces(self) -> tuple[str, ...]:
        """The different faces. A face's index here is its number in tries and boards."""
        return tuple(sorted({face for die in self.dice for face in die}))

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """For each die, its sides that show each of `faces`. A weight counts as so many sides."""
        return tuple(self.weights or tuple(map(die.count, self.faces)) for die in self.dice)

    @property
    def room(self) -> int:
        """The cells that one face may take, if faces are drawn by weight."""
        return min(self.most_of_a_letter or self.cells, self.cells)

    @property
    def q_means_qu(self) -> bool:
        return "qu" in self.faces and "q" not in self.faces

    def points(self, letters: int) -> int:
        """What a word scores for its length, in which `Qu` is two. `score` adds letter values."""
        worth = [points for start, points in self.word_points if start <= letters]
        if worth:
            worth[-1] += self.further_points * max(0, letters - self.word_points[-1][0])
        worth += [points * letters for start, points in self.letter_points if start <= letters]
        return worth[-1] if worth and letters >= self.shortest else 0

    def score(self, word: str) -> int:
        """What a word scores, for its length and its letters."""
        values = sum(value * word.count(letter) for letter, value in self.letter_values)
        return self.points(len(word)) + values if len(word) >= self.shortest else 0

    def neighbours(self, cell: int) -> list[int]:
        """The cells that touch a cell."""
        around = neighbours(self.rows, self.columns, self.places[cell])
        return [other for other, place in enumerate(self.places) if place in around]

    def laid_out(self, faces: Iterable[str]) -> list[list[str]]:
        """A face for each cell, as the rows of a board with `#` in its holes."""
        face_at = dict(zip(self.places, faces, strict=True))
        return [
            [face_at.get(row * self.columns + column, BLOCK) for column in range(self.columns)]
            for row in range(self.rows)
        ]

    def with_dice(self, dice: Iterable[Die]) -> Self:
        """The same board and rules, with these dice."""
        return replace(self, dice=tuple(dice), weights=(), most_of_a_letter=None)

    def with_letters(self, weights: Mapping[str, int], most: int | None = None) -> Self:
        """The same board and rules, with faces drawn by weight, and at `most` so many of each."""
        faces = tuple(sorted(weights))
        if most and most * len(faces) < self.cells:
            raise InputError(
                f"{counted(len(faces), 'letter')} cannot fill {self.cells} cells with at most "
                f"{most} of each. Set most_of_a_letter to {-(-self.cells // len(faces))} or more."
            )
        in_order = tuple(weights[face] for face in faces)
        return replace(self, dice=(faces,) * self.cells, weights=in_order, most_of_a_letter=most)

    def as_dict(self) -> dict[str, Any]:
        """Every field, as JSON or a table's row can hold it. `from_dict` reads it back."""
        return asdict(self) | {
            "dice": [list(die) for die in self.dice],
            "holes": list(self.holes),
            "weights": list(self.weights),
            **{
                name: [dict(zip(keys, pair, strict=True)) for pair in getattr(self, name)]
                for name, keys in _PAIRS.items()
            },
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        frozen: dict[str, Any] = {
            "dice": tuple(map(tuple, fields["dice"])),
            "holes": tuple(fields["holes"]),
            "weights": tuple(fields["weights"]),
            **{name: tuple(map(itemgetter(*keys), fields[name])) for name, keys in _PAIRS.items()},
        }
        return cls(**{**fields, **frozen})


_PAIRS = {
    "word_points": ("length", "points"),
    "letter_points": ("length", "points"),
    "letter_values": ("letter", "points"),
}
"""The fields of an Edition that hold pairs, and the names of a pair's parts in `as_dict`."""


def neighbours(rows: int, columns: int, cell: int) -> list[int]:
    """The cells that touch a cell on a board with no holes, counted row by row."""
    row, column = divmod(cell, columns)
    return [
        other
        for other in range(rows * columns)
        if max(abs(other // columns - row), abs(other % columns - column)) == 1
    ]


def is_letter(character: str) -> bool:
    """Marks count, since many scripts write their vowels with them."""
    return unicodedata.category(character)[0] in "LM"


def read_dice(
    written: str | Sequence[str | Sequence[str]], fold: Fold = str.lower
) -> tuple[Die, ...]:
    """Dice written as `HIMNQuU EIO###`, or as a list of such dice or of lists of faces."""
    given = written.replace(",", " ").split() if isinstance(written, str) else written
    dice = tuple(_read_die(die, fold) for die in given)
    sides = {g: len(die) for die, g in zip(dice, given, strict=True) if isinstance(g, str)}
    for text, count in sides.items():
        if count != (usual := mode(sides.values())):
            raise InputError(
                f"the die '{text}' has {count} faces, and others have {usual}. Write a two-letter "
                "face like the Qu in HIMNQuU. If the dice do differ, write them as lists of faces, "
                "such as [a, b, qu]."
            )
    faces = {face for die in dice for face in die}
    if len(faces) > MOST_FACES:
        raise InputError(f"the dice have {len(faces)} different faces. The most is {MOST_FACES}.")
    return dice


def _read_die(die: str | Sequence[str], fold: Fold) -> Die:
    """In text with capitals, a small letter belongs to the face before it."""
    faces = [] if isinstance(die, str) else list(die)
    if isinstance(die, str):
        for letter in unicodedata.normalize("NFC", die):
            if faces and letter.islower() and faces[-1][0].isupper():
                faces[-1] += letter
            else:
                faces.append(letter)
    if not faces:
        raise InputError("a die has no faces. Give it at least one.")
    return tuple(read_face(face, f"the die {die!r}", fold) for face in faces)


def read_face(face: str, owner: str, fold: Fold = str.lower) -> str:
    """A face as the dictionary writes it. `owner` says, in an error, where it was found."""
    folded = unicodedata.normalize("NFC", fold(face))
    if face != BLOCK and not (folded and len(face) <= LONGEST_FACE and all(map(is_letter, face))):
        raise InputError(
            f"{owner} has the face '{face}'. A face is 1 to {LONGEST_FACE} letters, "
            f"or {BLOCK} for a block."
        )
    return folded


def write_dice(dice: Sequence[Die]) -> str:
    return " ".join("".join(map(str.capitalize, die)) for die in dice)


def _square(name: str, title: str, side: int, dice: str, letter_points: Steps = ()) -> Edition:
    shortest = 3 if side == 4 else 4
    return Edition(
        name, side, side, read_dice(dice), shortest, letter_points=letter_points, title=title
    )


_BOXED = (
    _square(
        "new",
        "Boggle (4×4, 1987)",
        4,
        "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
        "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ",
    ),
    _square(
        "classic",
        "Classic Boggle (4×4)",
        4,
        "AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX "
        "DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW",
    ),
    _square(
        "big",
        "Big Boggle (5×5, 2012)",
        5,
        "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY AnErHeInQuTh "
        "BBJKXZ CCENST CEIPST DDHNOT DHHLOR DHHNOW DHLNOR EIIITT EIILST "
        "EILPST EMOTTT ENSSSU GORRVW IPRSYY NOOTUW OOOTTU",
    ),
    _square(
        "master",
        "Boggle Master (5×5, 1993)",
        5,
        "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ "
        "CCNSTW CEIILT CEILPT CEIPST DDLNOR DHHLOR DHHNOT DHLNOR EIIITT "
        "EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU",
    ),
    _square(
        "super_big",
        "Super Big Boggle (6×6)",
        6,
        "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN "
        "AEILMN AEINOU AFIRSY AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST "
        "CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO### "
        "EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU",
        letter_points=((9, 2),),
    ),
    _square(
        "french",
        "French Boggle (4×4)",
        4,
        "AAEIOT ABILRT ABJMOQ ACDEMP ACELRS ADENVZ AFIORX AIMORS "
        "DENOST EEFHIS EGINTV EGLNUY EHINRS EILRUW EKNOTU ELPSTU",
    ),
    _square(
        "spanish",
        "Spanish Boggle (5×5)",
        5,
        "AAAFRS AADIRS AAEEEH ACEILT ADENNN AEEEEM AEEMOU AEGMNN AEIITT "
        "AFIRSU BJLQXZ CCNÑST CEILPT CEIPST CGORRV DDLNOR DEHLOR DHHNOT "
        "DHLNOR EMOTTT ENSSSU FIPRSY HIPRRY NÑOOTU OOOTTU",
    ),
)
EDITIONS = {edition.name: edition for edition in _BOXED}
"""The editions that were sold with dice. `editions.BUILT_IN` adds those that draw letters."""


def find_edition(name: str, editions: Mapping[str, Edition] = EDITIONS) -> Edition:
    if name not in editions:
        raise InputError(
            f"there are no dice called '{name}'. Choose from: {', '.join(editions)}. "
            "Or describe your own under boggle.editions in the config."
        )
    return editions[name]
