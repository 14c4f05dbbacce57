"""The `puzzles` keys of the config, which are also the options of `lexigrid puzzles`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from lexigrid.puzzles.clues.written import ClueLevel
from lexigrid.puzzles.edits import earlier_puzzles_in
from lexigrid.settings import Maybe, MaybeWord, Settings, Several, SeveralWords, Whole
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import names_a_file
from lexigrid.storage.files import user_path

Paper = Literal["a4", "letter"]
Difficulty = Literal["easy", "medium", "hard"]


class PuzzlesSettings(Settings):
    size: Any = 5
    """`5` for a square, or `5x6` for 5 rows and 6 columns."""
    count: Whole = Field(default=4, ge=0, le=1000)
    """How many puzzles to make. 0 switches the workflow's batch off."""
    blocks: Maybe[Annotated[Whole, Field(ge=0)]] = None
    """The blocks in each grid, in symmetric patterns. 0 gives word squares. `null` chooses
    patterns that fill well."""
    template: MaybeWord[str] = None
    """In place of `blocks`, one pattern for every puzzle: rows joined by `/` with `.` for a free
    cell and `#` for a block, or a text, `.puz`, `.ipuz` or `.xd` file.
    A whole grid sets the size."""
    word: SeveralWords[str] = Field(default=[])
    """Theme words, to spread over the batch. They need not be in the dictionary."""
    clues: Several[str] = Field(default=[])
    """Files of your own clues, the first of which wins. A batch's `clues.csv` keeps its grids."""
    clue_level: ClueLevel = "easy"
    """`easy` or `harder`: which of lexigrid's own clues to prefer."""
    used: Several[str] = Field(default=[])
    """Words to keep out: lists of words, crossword files, or the folders or `clues.csv` of earlier
    batches."""
    earlier: Several[str] = Field(default=[])
    """The folders or `clues.csv` of earlier batches whose words may return, with other clues."""
    min_zipf: Maybe[Annotated[float, Field(ge=0, le=9)]] = None
    """Use only words at least this familiar. `null` is 3, or 2.5 from 7×7 up, or 0 for a list with
    scores."""
    difficulty: Maybe[Difficulty] = None
    """`easy`, `medium` or `hard` makes puzzles of given letters in place of clues. With no source
    of clues, `null` is `medium`."""
    seed: Whole = Field(default=0, ge=0, lt=2**63)
    """Another seed gives another batch."""
    effort: float = Field(default=1, gt=0, le=1000)
    """How long to search before giving up on a grid, as a multiple of the usual."""
    title: str = Field(default="Puzzle", max_length=200)
    """Each puzzle is headed by this and its number."""
    author: str = Field(default="", max_length=200)
    """The name to print as the author's."""
    paper: Paper = "a4"
    """`a4` or `letter`, for puzzles and for sheets of boards."""

    @field_validator("size")
    @classmethod
    def _real_size(cls, size: Any) -> int | str:
        shape = Shape.parse(size)
        return shape.rows if shape.is_square else str(shape)

    @field_validator("paper", "difficulty", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("clue_level", mode="before")
    @classmethod
    def _hard_is_harder(cls, level: object) -> object:
        return (
            {"hard": "harder"}.get(level.lower(), level.lower())
            if isinstance(level, str)
            else level
        )

    @field_validator("title", "author")
    @classmethod
    def _one_line(cls, text: str) -> str:
        return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())

    @model_validator(mode="after")
    def _one_pattern(self) -> Self:
        if self.blocks is not None and self.template is not None:
            raise ValueError("give blocks or a template, not both.")
        return self

    def changed(self, options: Mapping[str, object]) -> Self:
        """These settings with a command's options. None and empty lists change nothing."""
        given = {
            key: _plain(value) for key, value in options.items() if value not in (None, [], ())
        }
        displaced = (
            dict.fromkeys(["blocks", "template"]) if {"blocks", "template"} & {*given} else {}
        )
        return self.parse({**self.model_dump(), **displaced, **given}, "")


def files_read(settings: PuzzlesSettings) -> list[str]:
    """The user's files that a batch depends on."""
    template = [settings.template] if settings.template and names_a_file(settings.template) else []
    paths = [
        user_path(name) for name in [*template, *settings.clues, *settings.used, *settings.earlier]
    ]
    return [
        str(file)
        for path in paths
        for file in (earlier_puzzles_in(path) if path.is_dir() else [path])
    ]


def _plain(value: object) -> object:
    """With paths as text."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Path) else value
