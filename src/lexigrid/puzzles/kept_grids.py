"""Which grids of an editor's sheet stay in the batch."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.plurals import counted
from lexigrid.puzzles.clues.sheet import BadGridError, ClueFile, read_clue_file
from lexigrid.puzzles.edits import edited_sheets
from lexigrid.puzzles.patterns import count_blocks
from lexigrid.puzzles.settings import PuzzlesSettings
from lexigrid.squares.query.query import Shape
from lexigrid.squares.query.templates import BLOCK, FREE, Template, words_in
from lexigrid.storage.files import user_path

Tell = Callable[[str], None]


def edited_files(
    folder: Path, given: Sequence[str], letters: Letters, tell: Tell
) -> Iterator[ClueFile]:
    """The changed sheets in a batch's folder, the latest first, but for those already `given`."""
    for path in edited_sheets(folder):
        if not any(path.samefile(user_path(name)) for name in given):
            try:
                yield read_clue_file(path, letters, tell)
                tell(f"{path} has been changed, so it is used.")
            except BadGridError:
                raise
            except InputError as error:
                tell(f"Warning: {error} It is left alone, and not used.")


def kept_grids(
    given: Sequence[ClueFile],
    edited: Sequence[ClueFile],
    settings: PuzzlesSettings,
    shape: Shape,
    patterns: Sequence[Template],
    unwanted: Collection[str],
    tell: Tell,
) -> dict[int, Template]:
    """Those of the first sheet that has any, by number. Each that is passed over is explained.

    A sheet that was not asked for keeps its grids only for its own seed, since a new seed asks for
    new puzzles.
    """
    sheets = [file for file in given if file.grids]
    for file in (file for file in edited if file.grids):
        if file.seed in (None, settings.seed):
            sheets.append(file)
        else:
            tell(f"The grids in {file.name} are for seed {file.seed}, so only its clues are used.")
    if not sheets:
        return {}
    sheet, kept = sheets[0], {}
    for other in (other for other in sheets if other.grids != sheet.grids):
        tell(f"The grids in {other.name} are not used, since those in {sheet.name} come first.")
    faults: dict[str, list[str]] = {}
    for number, grid in sorted(sheet.grids.items()):
        if not 1 <= number <= settings.count:
            fault = f"the count is {settings.count}"
        elif (len(grid), len(grid[0])) != (shape.rows, shape.columns):
            fault = f"the size is {shape}"
        elif number not in sheet.refilled and not _suits(grid, settings, patterns):
            fault = "the blocks or the template differ"
        elif barred := [word for word in words_in(grid) if word in unwanted]:
            fault = f"'{barred[0]}' is used or hidden"
        else:
            kept[number] = grid
            continue
        faults.setdefault(fault, []).append(str(number))
    advice = " For a new grid, clear its cell under `grid`." if kept else ""
    tell(f"Kept {len(kept)} of the {counted(len(sheet.grids), 'grid')} in {sheet.name}.{advice}")
    for fault, numbers in faults.items():
        tell(f"Not kept, since {fault}: puzzle {', '.join(numbers)}.")
    answers = Counter(word for grid in kept.values() for word in words_in(grid))
    if settings.template is None and (twice := [word for word in answers if answers[word] > 1]):
        tell(f"Warning: the grids in {sheet.name} repeat these answers: {', '.join(twice)}.")
    return kept


def _suits(grid: Template, settings: PuzzlesSettings, patterns: Sequence[Template]) -> bool:
    if settings.template is None:
        return settings.blocks in (None, count_blocks(grid))
    pairs = zip("".join(patterns[0]), "".join(grid), strict=True)
    return all(want == got or (want == FREE and got != BLOCK) for want, got in pairs)
