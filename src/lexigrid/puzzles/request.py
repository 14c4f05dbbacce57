"""What a batch is to be: its settings, with the user's files read and their words folded."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.lexicon.tasks import read_word_file
from lexigrid.puzzles.clues.sheet import ClueFile, enumeration_of, read_clue_file
from lexigrid.puzzles.edits import earlier_puzzles_in, sheets_in
from lexigrid.puzzles.kept_grids import edited_files, kept_grids
from lexigrid.puzzles.patterns import SHORTEST_ENTRY, count_blocks, every_pattern, is_small
from lexigrid.puzzles.settings import PuzzlesSettings
from lexigrid.squares.query.query import Query, Shape
from lexigrid.squares.query.template_files import read_template_file
from lexigrid.squares.query.templates import (
    FREE,
    Template,
    entries_of,
    is_letter,
    names_a_file,
    words_in,
)
from lexigrid.storage.files import user_path

Tell = Callable[[str], None]
WITHIN_A_PHRASE = str.maketrans("", "", " -\u2010\u2011–'’.,!?")


class Earlier(NamedTuple):
    """What earlier batches printed."""

    clues: Mapping[str, Collection[str]]
    """By answer."""
    grids: Collection[frozenset[str]]
    """The answers of each."""


@dataclass(frozen=True)
class BatchRequest:
    settings: PuzzlesSettings
    shape: Shape
    patterns: Sequence[Template]
    """Empty if a pattern is to be designed for each grid."""
    theme: Sequence[str]
    typed: Sequence[str]
    """The words that the template spells out."""
    used: Collection[str]
    earlier: Earlier
    clue_files: Sequence[ClueFile]
    enumerations: Mapping[str, str]
    """Such as `3,3`, for the answers that the user wrote as phrases."""
    kept: Mapping[int, Template]
    """The grids of the editor's sheet, by number from 1."""

    @property
    def own_words(self) -> list[str]:
        return list(dict.fromkeys([*self.theme, *self.typed]))

    @property
    def lengths(self) -> list[int]:
        """Those that an entry may have."""
        if not self.patterns:
            return list(range(SHORTEST_ENTRY, max(self.shape.rows, self.shape.columns) + 1))
        return sorted({entry.length for pattern in self.patterns for entry in entries_of(pattern)})

    @classmethod
    def read(
        cls,
        settings: PuzzlesSettings,
        lexicon: Lexicon,
        barred: Collection[str],
        folder: Path,
        tell: Tell,
        *,
        size_is_firm: bool = False,
    ) -> Self:
        """`folder` is where the sheet goes, and a changed one there is read too.

        A grid of a sheet is not kept if it has a `barred` word. Unless `size_is_firm`, a template
        decides the size.
        """
        letters = lexicon.letters
        shape, patterns = _patterns(settings, letters, tell, size_is_firm=size_is_firm)
        phrases = {_theme_word(one, letters): one for one in settings.word}
        for word in phrases:
            _check_room(word, shape, patterns)
        typed = Query(shape, "double", patterns[0]).chosen_words if patterns else ()
        if typed and settings.count > 1:
            tell(f"Every grid has the template's own words: {', '.join(typed)}.")
        used = {word for path in settings.used for word in _used(path, letters, tell)}
        for word in [*phrases, *typed]:
            if word not in lexicon.words["word"]:
                tell(f"'{word}' is not in the dictionary, and is used all the same.")
            if word in used:
                tell(f"'{word}' was used before, and is used again since you asked for it.")

        given = [read_clue_file(path, letters, tell) for path in settings.clues]
        edited = list(edited_files(folder, settings.clues, letters, tell))
        unwanted = {*used, *barred} - {*phrases, *typed}
        kept = kept_grids(given, edited, settings, shape, patterns, unwanted, tell)
        for number, answer in _strangers(kept, {*phrases, *typed}, lexicon):
            tell(f"Warning: in puzzle {number}, '{answer}' is not a word of the dictionary.")
        whole = [*kept.values(), *(one for one in patterns[:1] if FREE not in "".join(one))]
        files = [file.with_references_for(whole, tell) for file in [*given, *edited]]

        enumerations = {k: v for file in reversed(files) for k, v in file.enumerations.items()}
        enumerations |= {
            word: n for word, text in phrases.items() if (n := enumeration_of(text, letters))
        }
        earlier = _earlier(settings, letters)
        return cls(
            settings, shape, patterns, [*phrases], typed, used, earlier, files, enumerations, kept
        )


def _patterns(
    settings: PuzzlesSettings, letters: Letters, tell: Tell, *, size_is_firm: bool
) -> tuple[Shape, Sequence[Template]]:
    shape, blocks = Shape.parse(settings.size), settings.blocks
    if (template := settings.template) is None:
        return shape, _patterns_with(blocks, shape)
    if from_a_file := names_a_file(template):
        template, notes = read_template_file(template, letters.language)
        for note in notes:
            tell(note)
    rows = [row.strip() for row in letters.fold(template).rstrip("/").split("/")]
    # A typed template may give just the first rows of a grid.
    is_a_start = len(rows) <= shape.rows and all(len(row) in (0, shape.columns) for row in rows)
    if not size_is_firm and len(rows) > 1 and (from_a_file or not is_a_start):
        shape = Shape.parse(f"{len(rows)}x{max(map(len, rows))}")
    return shape, [Query.parse(str(shape), "double", "/".join(rows)).template]


def _patterns_with(blocks: int | None, shape: Shape) -> Sequence[Template]:
    if blocks == 0:
        return [(FREE * shape.columns,) * shape.rows]
    cells = shape.rows * shape.columns
    if is_small(shape):
        possible = {count_blocks(pattern) for pattern in every_pattern(shape)}
    else:
        possible = set(range(0, cells // 2, 2 - cells % 2))
    if blocks is not None and blocks not in possible:
        nearest = min(sorted(possible), key=lambda count: abs(count - blocks))
        raise InputError(
            f"found no symmetric, connected {shape} pattern with {blocks} of its cells blocked and "
            f"entries of {SHORTEST_ENTRY} letters or more. Try {nearest} blocks, or a template."
        )
    listed = every_pattern(shape) if is_small(shape) else ()
    return [pattern for pattern in listed if blocks in (None, count_blocks(pattern))]


def _theme_word(typed: str, letters: Letters) -> str:
    word = "".join(letters.fold(typed).split()).translate(WITHIN_A_PHRASE)
    if not word or not all(map(is_letter, word)):
        raise InputError(f"the theme word '{typed}' must be made of letters.")
    return word


def _check_room(word: str, shape: Shape, patterns: Sequence[Template]) -> None:
    queries = (Query(shape, "double", pattern, (word,)) for pattern in patterns)
    may_be_designed = not patterns and SHORTEST_ENTRY <= len(word) <= max(shape.rows, shape.columns)
    if not may_be_designed and not any(next(query.each_placement(), None) for query in queries):
        raise InputError(
            f"the theme word '{word}' has {len(word)} letters, and fits no entry of these "
            f"{shape} grids. Choose another size or pattern."
        )


def _used(given: str, letters: Letters, tell: Tell) -> Iterator[str]:
    path = user_path(given)
    if path.is_dir() and not earlier_puzzles_in(path):
        raise InputError(f"the folder '{given}' holds no clues.csv to take used words from.")
    for file in earlier_puzzles_in(path) if path.is_dir() else [path]:
        if file.match("clues*.csv"):
            yield from read_glossary(file, letters, "clues file", tell)["word"]
        else:
            words, notes = read_word_file(file, letters)
            yield from words
            for note in notes:
                tell(note)


def _earlier(settings: PuzzlesSettings, letters: Letters) -> Earlier:
    """A used word returns too, if it is a theme word."""
    files = []
    for given in [*settings.earlier, *settings.used]:
        path = user_path(given)
        if path.is_dir() and not sheets_in(path) and given in settings.earlier:
            raise InputError(f"the folder '{given}' holds no clues.csv to take earlier clues from.")
        if path.is_dir() or given in settings.earlier or path.match("clues*.csv"):
            files += sheets_in(path) if path.is_dir() else [path]
    clues, grids = defaultdict(set), defaultdict(set)
    for file in files:
        for row in read_glossary(file, letters, "clues file").iter_rows(named=True):
            clues[row["word"]].add(row["text"] or "")
            grids[file, row.get("puzzle")].add(row["word"])
    return Earlier(clues, set(map(frozenset, grids.values())))


def _strangers(
    grids: Mapping[int, Template], own: Collection[str], lexicon: Lexicon
) -> Iterator[tuple[int, str]]:
    for number, grid in grids.items():
        for answer in words_in(grid):
            if answer not in own and answer not in lexicon.words["word"]:
                yield number, answer
