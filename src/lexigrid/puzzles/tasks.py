"""The front door to puzzles. The commands, the API and the workflow's scripts all call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.meanings.tasks import prepare_meanings, sources_of
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.lexicon.tasks import WordList
from lexigrid.puzzles import edits
from lexigrid.puzzles.batches import BatchMaker, Stock
from lexigrid.puzzles.export.folder import write_puzzles, write_sheet
from lexigrid.puzzles.order import Order
from lexigrid.puzzles.puzzle import Batch
from lexigrid.puzzles.settings import Difficulty, Paper, PuzzlesSettings
from lexigrid.squares.rank.merit import rate_words
from lexigrid.squares.tasks import merits
from lexigrid.storage.files import user_path

if TYPE_CHECKING:
    from lexigrid.boggle.design.custom_boards import Rolled

MOST_BOARDS = 500

Files = str | Path | Sequence[str | Path]


class Options(TypedDict, total=False):
    """The config's `puzzles` keys, for one call. None leaves a key as the config has it."""

    count: int | None
    blocks: int | None
    template: str | Path | None
    word: str | Sequence[str] | None
    clues: Files | None
    used: Files | None
    min_zipf: float | None
    difficulty: Difficulty | str | None
    seed: int | None
    effort: float | None
    title: str | None
    author: str | None
    paper: Paper | str | None


@dataclass(frozen=True)
class Published:
    batch: Batch
    """`batch.table` has a row for each entry, and `batch.shortfall` says why there are not more."""
    files: list[Path]


def publish_puzzles(
    words: WordList,
    config: PuzzlesSettings,
    size: int | str | None,
    out: Path | str,
    **options: Unpack[Options],
) -> Published:
    """Make a batch, and write its files in the folder `out`. It is an error if none can be made."""
    settings, folder = config.changed({"size": size, **options}), user_path(out)
    if settings.count == 0:
        raise InputError("the count of puzzles is 0, and must be at least 1.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"'{out}' is a file. A batch needs a folder.")
    hidden = offensive_filter(words.settings.offensive, words.letters, "family")
    order = Order.read(settings, words.lexicon, hidden, folder, words.note)
    meanings = [] if settings.difficulty else prepare_meanings(words)
    stock = Stock(words.lexicon, merits(words), meanings, frozenset(hidden))
    batch = BatchMaker(stock, order, words.note).batch()
    if not batch.puzzles:
        raise InputError(batch.shortfall)
    return _published(batch, settings.paper, folder, folder, words.note)


def publish_for_site(
    lexicon: Lexicon,
    frequencies: pl.DataFrame,
    settings: PuzzlesSettings,
    *,
    meanings: Sequence[str],
    offensive: OffensiveSettings,
    folder: Path,
    sheet_folder: Path,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The workflow's batch, which may be empty. Gives the tables of its entries and its summary.

    The sheet of clues goes in a folder of its own, since Snakemake empties `folder` before a rerun.
    """
    notes: list[str] = []
    sources = sources_of(lexicon.words, lexicon.letters, meanings)
    hidden = frozenset(offensive_filter(offensive, lexicon.letters, "family"))
    order = Order.read(settings, lexicon, hidden, sheet_folder, notes.append)
    stock = Stock(lexicon, rate_words(lexicon, frequencies), sources, hidden)
    batch = BatchMaker(stock, order, notes.append).batch()
    files = _published(batch, settings.paper, folder, sheet_folder, notes.append).files
    summary = {
        "size": str(order.shape),
        "asked": settings.count,
        "made": len(batch.puzzles),
        "given_letters": any(puzzle.given for puzzle in batch.puzzles),
        "files": [path.name for path in files if path.parent == folder],
        "notes": list(dict.fromkeys(notes)),
    }
    return batch.table, pl.DataFrame([summary], schema_overrides={"notes": pl.List(pl.String)})


def check_order(words: WordList, settings: PuzzlesSettings) -> None:
    """Before a run: refuse bad settings or files now, and not from within the job."""
    if settings.count:
        Order.read(settings, words.lexicon, (), edits.sheet_folder(words.source.name), words.note)


def _published(
    batch: Batch, paper: Paper, folder: Path, sheet_folder: Path, tell: Callable[[str], None]
) -> Published:
    if batch.shortfall:
        tell(batch.shortfall)
    files = write_puzzles(batch, folder, paper, tell) + write_sheet(batch, sheet_folder, tell)
    return Published(batch, files)


def check_sheet(path: Path | str, count: int) -> None:
    """Refuse what `print_boards` would refuse, before any board is rolled."""
    if Path(path).suffix.lower() != ".pdf":
        raise InputError(f"{path}: a sheet of boards is a PDF, so its name must end in .pdf.")
    if count > MOST_BOARDS:
        raise InputError(f"a PDF holds at most {MOST_BOARDS} boards, not {count:,}.")


def print_boards(rolled: "Rolled", path: Path | str, paper: Paper = "a4") -> None:
    """Write a PDF with a page for each board, and the answers apart."""
    from lexigrid.puzzles.pdf.boards import SheetBoard, write_board_sheets

    check_sheet(path, len(rolled.boards))
    edition = rolled.edition
    rule = (
        f"Join touching letters to spell words of {edition.shortest} letters or more. "
        "A word may use each tile once."
    )
    boards = [
        SheetBoard(
            [[face.capitalize() for face in row] for row in faces],
            rolled.answers(faces).select("spelling", "points").rows(),
            rule,
        )
        for faces in rolled.boards["faces"].to_list()
    ]
    write_board_sheets(boards, path, edition.title, edition.note, paper)
