"""The front door of the reports. Each task reads stored tables, and writes a page with charts.

The parts of the site that need no Altair are written by batch_page, index_page and assets.

`store` holds a dictionary's tables, and `folder` is where its pages go: reports/<name>. `hide` says
which words to keep out of the meanings, boards and near misses that a page shows.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.report import menu
from lexigrid.report.compare_page import compare_page
from lexigrid.report.edition.page import edition_page
from lexigrid.report.editions_page import editions_page
from lexigrid.report.menu import Frame
from lexigrid.report.practise.page import practise_page
from lexigrid.report.results import (
    Comparison,
    DictionaryResults,
    EditionOdds,
    EditionResults,
    SquaresResults,
    Words,
)
from lexigrid.report.settings import ReportSettings
from lexigrid.report.site import write_page
from lexigrid.report.squares.page import squares_page
from lexigrid.report.store import Store
from lexigrid.report.word_list.page import dictionary_page
from lexigrid.storage.hashes import file_hash, value_hash


def report_dictionary(
    store: Store, folder: Path, frame: Frame, others: Sequence[str], hide: OffensiveSettings
) -> None:
    """The Dictionary page, and the word data that every page's search box uses."""
    results = DictionaryResults.read(store, others, hide)
    added = [file_hash(Path(file).expanduser()) for file in hide.add_files]
    hiding = value_hash([hide.model_dump(mode="json"), added])
    page = replace(dictionary_page(results), hiding=hiding)
    write_page(page, folder / menu.DICTIONARY, results.words.about, frame, store.files_read)


def report_boggle(
    store: Store,
    folder: Path,
    frame: Frame,
    dice: str,
    settings: ReportSettings,
    hide: OffensiveSettings,
) -> None:
    """An edition's page and its Practise page."""
    results = EditionResults.read(store, dice, hide)
    words, page = results.words, edition_page(results, settings)
    write_page(page, folder / f"boggle-{dice}.html", words.about, frame, store.files_read)
    rules, study = results.edition.rules, results.study.study
    unfit = offensive_filter(hide, Letters.of(words.about))
    game = practise_page(rules, words.table["word"], study, unfit)
    game = replace(game, credits=page.credits, notices=page.notices)
    write_page(game, folder / f"practise-{dice}.html", words.about, frame, store.files_read)


def report_editions(
    store: Store, folder: Path, frame: Frame, dice: Sequence[str], settings: ReportSettings
) -> None:
    words = Words.read(store)
    page = editions_page(words, [EditionOdds.read(store, one) for one in dice], settings)
    write_page(page, folder / menu.EDITIONS, words.about, frame, store.files_read)


def report_squares(
    store: Store, folder: Path, frame: Frame, sizes: Sequence[str], hide: OffensiveSettings
) -> None:
    results = SquaresResults.read(store, sizes, hide)
    page = squares_page(results)
    write_page(page, folder / menu.SQUARES, results.words.about, frame, store.files_read)


def report_compare(
    store: Store,
    folder: Path,
    frame: Frame,
    other: str,
    dice: Sequence[str],
    sizes: Sequence[str],
    hide: OffensiveSettings,
) -> None:
    results = Comparison.read(store, other, dice, sizes, hide)
    path = folder / f"compare-{other}.html"
    write_page(compare_page(results), path, results.main.words.about, frame, store.files_read)
