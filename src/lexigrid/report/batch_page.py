"""The page that leads to the run's batch of puzzles, whose own files stand alone."""

from pathlib import Path

from lexigrid.puzzles.edits import NOTICE, PAGE, PDF, sheet_folder
from lexigrid.report.menu import PUZZLES, Frame
from lexigrid.report.site import Page, Row, write_page
from lexigrid.report.store import Store
from lexigrid.report.wording import counted, size_label
from lexigrid.storage.schemas.lexicon import ABOUT
from lexigrid.storage.schemas.puzzles import PUZZLE_BATCH

FOLDER = "puzzles"
LINKS = {PAGE: "Solve them in the browser", PDF: "Print them (PDF)"}


def report_batch(store: Store, folder: Path, frame: Frame) -> None:
    about, page = store.row(ABOUT), batch_page(store.dictionary, store.row(PUZZLE_BATCH))
    write_page(page, folder / PUZZLES, about, frame, store.files_read)


def batch_page(dictionary: str, batch: Row) -> Page:
    """`batch` is the row of puzzles/batch.parquet."""
    kind = "with some letters given in place of clues" if batch["given_letters"] else "with clues"
    made = f"{counted(batch['made'], 'puzzle')} of {size_label(batch['size'])}"
    finding = f"The run made {made}, {kind}." if batch["made"] else "The run could make no puzzle."
    if batch["made"] < batch["asked"]:
        finding += f" The settings ask for {batch['asked']:,}."
    files = {*batch["files"], PAGE}
    links = {f"{FOLDER}/{file}": label for file, label in LINKS.items() if file in files}
    missing = batch["missing"] or []
    content = {
        "batch": batch,
        "links": links,
        "downloads": {f"{FOLDER}/{file}": file for file in sorted(files - {*LINKS, NOTICE})},
        "licence": f"{FOLDER}/{NOTICE}" if NOTICE in files else None,
        "notes": [note for note in batch["notes"] if note not in missing],
        "sheet": sheet_folder(dictionary).as_posix(),
    }
    return Page("batch.html", "Puzzles", [finding], content, notices=missing, links=links)
