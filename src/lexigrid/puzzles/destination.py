"""Where a batch goes. A run checks this before it starts, so it imports no kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.lexicon.tasks import WordList
from lexigrid.puzzles.edits import batch_files, remove_batch, sheet_folder, sheets_in, site_folder
from lexigrid.puzzles.export.folder import Tell, files_of, write_sheet
from lexigrid.puzzles.puzzle import Batch
from lexigrid.puzzles.request import BatchRequest
from lexigrid.puzzles.settings import PuzzlesSettings, files_read
from lexigrid.storage.own_files import check_replaceable, is_ours, write_own

BACK_TO_SITE = "../batch.html"


@dataclass(frozen=True)
class Published:
    batch: Batch
    """`batch.table` has a row for each entry, and `batch.missing` says what is not delivered."""
    files: list[Path]
    sheet: Path | None = None
    """Where the editor reads and changes this batch's clues."""


def check_order(words: WordList, settings: PuzzlesSettings) -> None:
    """Before a run: refuse bad settings or files now, and not from within the job."""
    if settings.count:
        folder, sheets = site_folder(words.source.name), sheet_folder(words.source.name)
        Destination(folder, sheets, words.files_read, for_site=True).check(settings, settings.count)
        barred = barred_words(words.settings.offensive, words.lexicon)
        BatchRequest.read(settings, words.lexicon, barred, sheets, words.note)


def barred_words(offensive: OffensiveSettings, lexicon: Lexicon) -> frozenset[str]:
    """The words that even an editor's own grid may not have."""
    return frozenset(offensive_filter(offensive, lexicon.letters, "slurs"))


@dataclass(frozen=True)
class Destination:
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
