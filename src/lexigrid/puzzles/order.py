"""An order for a batch: its settings, with the user's files read and their words folded."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.lexicon.tasks import read_word_file
from lexigrid.puzzles.clues.sheet import ClueFile, read_clue_file
from lexigrid.puzzles.edits import edited_sheets, sheets_in
from lexigrid.puzzles.patterns import block_patterns
from lexigrid.puzzles.settings import PuzzlesSettings
from lexigrid.squares.query.query import Query, Shape
from lexigrid.squares.query.template_files import read_template_file
from lexigrid.squares.query.templates import (
    BLOCK,
    FREE,
    Template,
    entries_of,
    names_a_file,
    words_in,
)
from lexigrid.storage.files import user_path

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Order:
    settings: PuzzlesSettings
    shape: Shape
    patterns: Sequence[Template]
    theme: Sequence[str]
    own_words: Collection[str]
    """The theme words, and the words that are typed whole into the template."""
    used: Collection[str]
    clue_files: Sequence[ClueFile]
    kept: dict[int, Template]
    """The grids of a sheet that was passed back, by number from 1."""

    @property
    def lengths(self) -> list[int]:
        return sorted({entry.length for pattern in self.patterns for entry in entries_of(pattern)})

    @classmethod
    def read(
        cls,
        settings: PuzzlesSettings,
        lexicon: Lexicon,
        hidden: Iterable[str],
        folder: Path,
        tell: Tell,
    ) -> Self:
        """`folder` is where the sheet of clues goes. A changed one there is read too."""
        shape = Shape.parse(settings.size)
        theme = list(dict.fromkeys("".join(lexicon.fold(one).split()) for one in settings.word))
        patterns = _patterns(settings, shape, lexicon, tell)
        for word in theme:
            queries = (Query.parse(str(shape), "double", "/".join(p), word) for p in patterns)
            if not any(next(query.each_placement(), None) for query in queries):
                raise InputError(
                    f"the theme word '{word}' has {len(word)} letters, and fits no entry of these "
                    f"{shape} grids. Choose another size or pattern."
                )
        typed = Query(shape, "double", patterns[0]).chosen_words
        if typed and settings.count > 1:
            tell(f"Every grid has the template's own words: {', '.join(typed)}.")
        used = {word for path in settings.used for word in _used(path, lexicon, tell)}
        for word in [*theme, *typed]:
            if word not in lexicon.words["word"]:
                tell(f"'{word}' is not in the dictionary, and is used all the same.")
            if word in used:
                tell(f"'{word}' was used before, and is used again since you asked for it.")
        files = [read_clue_file(path, lexicon.letters, tell) for path in settings.clues]
        kept = _kept_grids(files, settings, patterns, {*used, *hidden} - {*theme, *typed}, tell)
        files += _changed_sheets(folder, settings.clues, lexicon, tell)
        return cls(settings, shape, patterns, theme, {*theme, *typed}, used, files, kept)


def _patterns(
    settings: PuzzlesSettings, shape: Shape, lexicon: Lexicon, tell: Tell
) -> list[Template]:
    if (template := settings.template) is None:
        return block_patterns(shape, settings.blocks, settings.seed)
    if names_a_file(template):
        template, notes = read_template_file(template)
        for note in notes:
            tell(note)
    return [Query.parse(str(shape), "double", lexicon.fold(template)).template]


def _used(given: str, lexicon: Lexicon, tell: Tell) -> Iterator[str]:
    path = user_path(given)
    if path.is_dir() and not sheets_in(path):
        raise InputError(f"the folder '{given}' holds no clues.csv to take used words from.")
    for file in sheets_in(path) if path.is_dir() else [path]:
        if file.suffix.lower() in (".ipuz", ".puz"):
            raise InputError(f"{given}: give the batch's folder, its clues.csv or a list of words.")
        if file.match("clues*.csv"):
            yield from read_glossary(file, lexicon.letters, "clues file", tell)["word"]
        else:
            words, notes = read_word_file(file, lexicon.letters)
            yield from words
            for note in notes:
                tell(note)


def _kept_grids(
    files: Sequence[ClueFile],
    settings: PuzzlesSettings,
    patterns: Sequence[Template],
    barred: Collection[str],
    tell: Tell,
) -> dict[int, Template]:
    """The grids of the first sheet, if they suit the order. Else it only lends its clues."""

    def suits(grid: Template) -> bool:
        cells, pattern = "".join(grid), "".join(patterns[0])
        if (len(grid), len(cells)) != (len(patterns[0]), len(pattern)):
            return False
        if settings.template is not None:
            pairs = zip(pattern, cells, strict=True)
            if not all(want == got or (want == FREE and got != BLOCK) for want, got in pairs):
                return False
        right_blocks = settings.blocks in (None, cells.count(BLOCK))
        return right_blocks and not any(word in barred for word in words_in(grid))

    for file in [file for file in files if file.grids][:1]:
        grids = {n: grid for n, grid in file.grids.items() if 1 <= n <= settings.count}
        kept = {number: grid for number, grid in grids.items() if suits(grid)}
        advice = " For new ones, give it to --used too." if kept else ""
        tell(f"Kept {len(kept)} of the {len(file.grids)} grids in {file.name}.{advice}")
        return kept
    return {}


def _changed_sheets(
    folder: Path, given: Sequence[str], lexicon: Lexicon, tell: Tell
) -> Iterator[ClueFile]:
    for path in edited_sheets(folder):
        if not any(path.samefile(user_path(name)) for name in given):
            try:
                yield read_clue_file(path, lexicon.letters, tell)
                tell(f"{path} has been changed, so its clues are used.")
            except InputError as error:
                tell(f"Warning: {error} Its clues are not used.")
