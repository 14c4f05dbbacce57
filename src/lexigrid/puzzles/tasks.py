"""The front door to puzzles. The commands, the API and the workflow's scripts all call it."""

from collections.abc import Sequence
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
from lexigrid.puzzles.destination import Destination, Published, barred_words
from lexigrid.puzzles.request import BatchRequest
from lexigrid.puzzles.settings import Difficulty, Paper, PuzzlesSettings
from lexigrid.squares.rank.merit import rate_words
from lexigrid.squares.tasks import merits
from lexigrid.storage.files import user_path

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
    place = Destination(folder, folder, words.files_read, force=force)
    place.check(settings, settings.count)
    offensive, lexicon = words.settings.offensive, words.lexicon
    barred = barred_words(offensive, lexicon)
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
    place = Destination(folder, sheet_folder, for_site=True)
    place.check(settings, settings.count)
    barred = barred_words(offensive, lexicon)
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


def _hidden(offensive: OffensiveSettings, lexicon: Lexicon) -> frozenset[str]:
    """The words that we never choose."""
    return frozenset(offensive_filter(offensive, lexicon.letters, "family"))
