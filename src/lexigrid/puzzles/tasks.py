"""The front door to puzzles. The commands, the API and the workflow's scripts all call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict, Unpack

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.meanings.tasks import prepare_meanings, sources_of
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.lexicon.tasks import WordList
from lexigrid.puzzles.batches import BatchMaker, Stock
from lexigrid.puzzles.clues.written import ClueLevel
from lexigrid.puzzles.edits import batch_files, remove_batch, sheet_folder, sheets_in, site_folder
from lexigrid.puzzles.export.folder import files_of, write_sheet
from lexigrid.puzzles.puzzle import Batch
from lexigrid.puzzles.request import BatchRequest
from lexigrid.puzzles.settings import Difficulty, Paper, PuzzlesSettings, files_read
from lexigrid.squares.rank.merit import rate_words
from lexigrid.squares.tasks import merits
from lexigrid.storage.files import user_path
from lexigrid.storage.own_files import check_replaceable, is_ours, write_own

BACK_TO_SITE = "../batch.html"

Tell = Callable[[str], None]
Files = str | Path | Sequence[str | Path]


class Options(TypedDict, total=False):
    """The config's `puzzles` keys, for one call. None leaves a key as the config has it."""

    count: int | None
    blocks: int | None
    template: str | Path | None
    word: str | Sequence[str] | None
    clues: Files | None
    clue_level: ClueLevel | str | None
    used: Files | None
    earlier: Files | None
    min_zipf: float | None
    difficulty: Difficulty | str | None
    seed: int | None
    effort: float | None
    title: str | None
    author: str | None
    paper: Paper | str | None
    force: bool
    """Replace files in `out` that are not our own unchanged output. Not a key of the config."""


@dataclass(frozen=True)
class Published:
    batch: Batch
    """`batch.table` has a row for each entry, and `batch.missing` says what is not delivered."""
    files: list[Path]
    sheet: Path | None = None
    """Where the editor reads and changes this batch's clues."""


def publish_puzzles(
    words: WordList,
    config: PuzzlesSettings,
    size: int | str | None,
    out: Path | str,
    **options: Unpack[Options],
) -> Published:
    """Make a batch, and write its files in the folder `out`. It is an error if none can be made."""
    force = bool(options.pop("force", False))
    settings, folder = config.changed({"size": size, **options}), user_path(out)
    if settings.count == 0:
        raise InputError("the count of puzzles is 0, and must be at least 1.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"'{out}' is a file. A batch needs a folder.")
    place = _Destination(folder, folder, words.files_read, force=force)
    place.check(settings, settings.count)
    offensive, lexicon = words.settings.offensive, words.lexicon
    barred = _barred(offensive, lexicon)
    request = BatchRequest.read(
        settings, lexicon, barred, folder, words.note, size_is_firm=size is not None
    )
    meanings = [] if settings.difficulty else prepare_meanings(words)
    stock = Stock(lexicon, merits(words), meanings, _hidden(offensive, lexicon))
    batch = BatchMaker(stock, request, words.note).batch()
    if not batch.puzzles:
        raise InputError(batch.shortfall)
    return place.publish(batch, settings, words.note)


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

    The sheet of clues goes in a folder of its own, since the site may be published whole.
    """
    notes: list[str] = []
    place = _Destination(folder, sheet_folder, for_site=True)
    place.check(settings, settings.count)
    barred = _barred(offensive, lexicon)
    request = BatchRequest.read(settings, lexicon, barred, sheet_folder, notes.append)
    sources = sources_of(lexicon.words, lexicon.letters, meanings)
    stock = Stock(lexicon, rate_words(lexicon, frequencies), sources, _hidden(offensive, lexicon))
    batch = BatchMaker(stock, request, notes.append).batch()
    published = place.publish(batch, settings, notes.append)
    summary = {
        "size": str(request.shape),
        "asked": settings.count,
        "made": len(batch.puzzles),
        "given_letters": any(puzzle.given for puzzle in batch.puzzles),
        "files": [path.name for path in published.files if path.parent == folder],
        "notes": list(dict.fromkeys(notes)),
        "missing": list(published.batch.missing),
    }
    lists = dict.fromkeys(["notes", "missing"], pl.List(pl.String))
    return batch.table, pl.DataFrame([summary], schema_overrides=lists)


def check_order(words: WordList, settings: PuzzlesSettings) -> None:
    """Before a run: refuse bad settings or files now, and not from within the job."""
    if settings.count:
        folder, sheets = site_folder(words.source.name), sheet_folder(words.source.name)
        _Destination(folder, sheets, words.files_read, for_site=True).check(
            settings, settings.count
        )
        barred = _barred(words.settings.offensive, words.lexicon)
        BatchRequest.read(settings, words.lexicon, barred, sheets, words.note)


def _hidden(offensive: OffensiveSettings, lexicon: Lexicon) -> frozenset[str]:
    """The words that we never choose."""
    return frozenset(offensive_filter(offensive, lexicon.letters, "family"))


def _barred(offensive: OffensiveSettings, lexicon: Lexicon) -> frozenset[str]:
    """The words that even an editor's own grid may not have."""
    return frozenset(offensive_filter(offensive, lexicon.letters, "slurs"))


@dataclass(frozen=True)
class _Destination:
    """Where a batch goes, and what it may not replace there."""

    folder: Path
    sheet_folder: Path
    other_inputs: Sequence[Path] = ()
    force: bool = False
    for_site: bool = False

    def check(self, settings: PuzzlesSettings, count: int) -> None:
        paths = batch_files(self.folder, count)
        if self.for_site:
            for path in (path for path in paths if path.exists() and not is_ours(path)):
                raise InputError(
                    f"{path} is not as lexigrid wrote it, and the run's puzzles would replace it. "
                    "Move it away, or set puzzles.count to 0."
                )
        check_replaceable(paths, inputs=self._inputs(settings), force=self.force)
        earlier = files_read(settings.model_copy(update={"clues": [], "template": None}))
        check_replaceable(sheets_in(self.sheet_folder), inputs=map(Path, earlier), force=True)

    def publish(self, batch: Batch, settings: PuzzlesSettings, tell: Tell) -> Published:
        """Those files of an earlier batch that are as we wrote them go."""
        files, unwritten = files_of(batch, settings.paper, tell, BACK_TO_SITE * self.for_site)
        # A short batch may number its files otherwise, and a long search leaves time for changes.
        self.check(settings, len(batch.puzzles))
        inputs = self._inputs(settings)
        written, sheet = write_own(files, self.folder), None
        remove_batch(self.folder, but=[*written, *inputs])
        missing = [*batch.missing, *unwritten]
        if batch.puzzles:
            sheet, is_new = write_sheet(batch, self.sheet_folder, inputs, tell)
            written += [sheet] * is_new
        if unclued := [answer for puzzle in batch.puzzles for answer in puzzle.unclued]:
            missing.append(
                f"These answers have no clue: {', '.join(dict.fromkeys(unclued))}. "
                f"Write one for each in {sheet}, and run this again."
            )
        for sentence in missing:
            tell(sentence)
        return Published(replace(batch, missing=missing), written, sheet)

    def _inputs(self, settings: PuzzlesSettings) -> list[Path]:
        inputs = [*self.other_inputs, *map(Path, files_read(settings))]
        return [path for path in inputs if path.exists()]
