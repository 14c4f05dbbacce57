"""Editions as the config describes them, before a dictionary has had its say."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from lexigrid.boggle.game.dice import (
    BLOCK,
    MOST_CELLS,
    USUAL_POINTS,
    Edition,
    Fold,
    read_dice,
    read_face,
)
from lexigrid.boggle.game.editions import BUILT_IN, as_word_hunt, read_shape, whole_weights
from lexigrid.errors import InputError
from lexigrid.settings import Maybe, Settings, Whole

DESIGNED = "designed"
"""In place of dice: design them for the dictionary."""
DICTIONARY = "dictionary"
"""In place of weights: count the dictionary's letters."""
MOST_POINTS = 10**6

Length = Annotated[Whole, Field(ge=1, le=10**6)]
Points = Annotated[Whole, Field(ge=0, le=MOST_POINTS)]


class EditionSettings(Settings):
    rows: Maybe[Length] = None
    """The board's height."""
    columns: Maybe[Length] = None
    """The board's width. A board has at most 64 cells."""
    shape: str | None = None
    """In place of `rows` and `columns`, a board with fixed holes: `"#../.../..#"`. It needs the
    quotes, since `#` starts a comment."""
    dice: str | list[str | list[str]] | None = None
    """One die for each cell, as in `AAEEGN HIMNQuU EIO###`: a small letter belongs to the capital
    before it, and `#` is a block. Or a list of dice, each a list of faces. Or the name of a
    built-in edition, for its dice. Or `designed`, to design them for the dictionary."""
    letters: dict[str, Annotated[float, Field(ge=0)]] | str | None = None
    """In place of `dice`, the weights by which each cell is drawn: `{a: 9, b: 2, qu: 1}`. Or
    `dictionary`, for its letters' frequencies. Or a file of boards to count them from."""
    most_of_a_letter: Maybe[Annotated[Whole, Field(ge=1, le=10**6)]] = None
    """With `letters`: no board has more of one face than this. Weights that come from a file of
    boards are then fitted, so that rolled boards still show the file's letter counts."""
    shortest: Length = 3
    """The fewest letters in a word."""
    word_points: dict[Length, Points] = Field(default=dict(USUAL_POINTS))
    """The points for a word, by its letters. Each length holds up to the next one given."""
    further_points: Points = 0
    """More points for each letter past the last length in `word_points`."""
    letter_points: dict[Length, Points] = Field(default={})
    """The points for each letter of a long word, in place of `word_points`: `{9: 2}`."""
    letter_values: dict[str, Points] = Field(default={})
    """Points that a letter adds to a word each time that the word uses it: `{q: 10}`."""

    @field_validator("dice", mode="before")
    @classmethod
    def _text(cls, dice: object) -> object:
        for die in dice if isinstance(dice, list) else [] if dice is None else [dice]:
            for face in die if isinstance(die, list) else [die]:
                if not isinstance(face, str):
                    raise ValueError(f"{face!r} is not letters. Put each die or face in quotes.")
        return dice

    @field_validator("letters", mode="before")
    @classmethod
    def _weights_or_name(cls, letters: object) -> object:
        if letters == "" or not isinstance(letters, dict | str | None):
            raise ValueError(f"must be weights such as {{a: 9, b: 2}}, {DICTIONARY}, or a file.")
        for face in letters if isinstance(letters, dict) else ():
            if not isinstance(face, str):
                raise ValueError(f"{face!r} is not letters. Put the face in quotes.")
        return letters

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if (self.dice is None) == (self.letters is None):
            raise ValueError("give either dice or letters, to say where the letters come from.")
        self.edition("")
        if not any(length <= self.shortest for length in self.word_points | self.letter_points):
            raise ValueError(f"word_points must say what a word of {self.shortest} letters scores.")
        return self

    def edition(self, name: str, fold: Fold = str.lower) -> Edition:
        """The edition, with no dice yet if they depend on the dictionary or on a file."""
        rows, columns, holes = self._board()
        edition = Edition(
            name,
            rows,
            columns,
            (),
            self.shortest,
            tuple(sorted(self.word_points.items())),
            tuple(sorted(self.letter_points.items())),
            holes,
            further_points=self.further_points,
            letter_values=self._values(fold),
            most_of_a_letter=self.most_of_a_letter,
        )
        if isinstance(self.letters, dict):
            weights: dict[str, Fraction] = defaultdict(Fraction)
            for face, weight in self.letters.items():
                weights[read_face(face, "letters", fold)] += Fraction(str(weight))
            return edition.with_letters(whole_weights(weights), self.most_of_a_letter)
        if self.dice is None:
            return edition
        model = BUILT_IN.get(self.dice) if isinstance(self.dice, str) else None
        if model and model.weights:
            return as_word_hunt(edition, self.most_of_a_letter)
        if self.most_of_a_letter:
            raise InputError("most_of_a_letter goes with letters, and not with dice. Leave it out.")
        if self.dice == DESIGNED:
            return edition
        dice = model.dice if model else read_dice(self.dice, fold)
        if len(dice) != edition.cells:
            board = f"the shape {edition.shape}" if holes else f"a {rows}×{columns} board"
            raise InputError(f"{board} needs {edition.cells} dice, not {len(dice)}.")
        return edition.with_dice(dice)

    def _board(self) -> tuple[int, int, tuple[int, ...]]:
        """The rows, columns and holes."""
        if self.shape is not None:
            rows, columns, holes = read_shape(self.shape)
            if (self.rows or rows, self.columns or columns) != (rows, columns):
                raise InputError(f"the shape is {rows}×{columns}. Leave out rows and columns.")
            return rows, columns, holes
        if self.rows is None or self.columns is None:
            raise InputError(f'give rows and columns, or a shape in quotes: "{BLOCK}../.../...".')
        if (cells := self.rows * self.columns) > MOST_CELLS:
            board = f"a {self.rows}×{self.columns} board"
            raise InputError(f"{board} has {cells} cells, and the most is {MOST_CELLS}.")
        return self.rows, self.columns, ()

    def _values(self, fold: Fold) -> tuple[tuple[str, int], ...]:
        values: dict[str, int] = {}
        for given, value in self.letter_values.items():
            letter = read_face(given, "letter_values", fold)
            if len(letter) > 1 or letter == BLOCK:
                raise InputError(
                    f"letter_values has '{given}', which is not one letter. Give each letter its "
                    "own value: a face such as Qu scores those of q and u."
                )
            if values.setdefault(letter, value) != value:
                raise InputError(f"letter_values gives '{letter}' two values. Keep one.")
        return tuple(sorted(values.items()))


@dataclass(frozen=True)
class EditionRecipe:
    """All that the config says about one edition. `named_editions.make_edition` completes it."""

    name: str
    own: EditionSettings | None = None
    """None for a built-in edition."""

    @property
    def designed(self) -> bool:
        return (self.own.dice if self.own else self.name) == DESIGNED

    @property
    def from_dictionary(self) -> bool:
        return self.own is not None and self.own.letters == DICTIONARY

    @property
    def boards_file(self) -> str | None:
        """The file that its weights are counted from."""
        letters = self.own.letters if self.own else None
        return letters if isinstance(letters, str) and not self.from_dictionary else None

    def edition(self, fold: Fold = str.lower) -> Edition:
        """The edition, with no dice yet if they depend on the dictionary or on a file."""
        if self.own:
            return self.own.edition(self.name, fold)
        if self.designed:
            return Edition(DESIGNED, 4, 4, (), title="Designed dice (4×4)")
        return BUILT_IN[self.name]
