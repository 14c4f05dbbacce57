"""The front page: what the site is, the headline findings, and links to all that has been built.

It also writes pages.js, from which the search box and each page learn what is out of date.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from urllib.parse import quote

from lexigrid.report.credits import licences_of
from lexigrid.report.menu import DICTIONARY, PUZZLES
from lexigrid.report.site import render, summary_of, write_part
from lexigrid.storage.files import write_text

Holds = Callable[[Path], bool]
"""Whether a stored page still follows from today's files."""


@dataclass(frozen=True)
class Listed:
    """A stored page. All but the first three fields are from its summary."""

    file: str
    link: str
    current: bool
    title: str = ""
    findings: Sequence[str] = ()
    notices: Sequence[str] = ()
    picture: Sequence[Sequence[str]] = ()
    links: Sequence[tuple[str, str]] = ()
    credits: Sequence[str] = ()
    parts: Sequence[str] = ()
    menu: Sequence[str] = ()
    choice: str = ""
    sha256: str = ""
    hiding: str = ""


def write_index(path: Path, main: str, holds: Holds) -> None:
    """`main` names the dictionary whose findings lead. Pages are found beside `path`."""
    if not any(path.parent.glob("*/*.html")):
        return
    folders = sorted({page.parent for page in path.parent.glob("*/*.html")})
    built = {
        folder.name: pages
        for folder in dict.fromkeys([path.parent / main, *folders])
        if (pages := pages_in(folder, holds))
    }
    hiding = _dictionary_page(built.get(main, [])).hiding
    for name, pages in built.items():
        if _dictionary_page(pages).hiding != hiding:  # They may show a word that is hidden now.
            built[name] = [replace(page, current=False) for page in pages]
    cards = headlines(built.get(main, []))
    html = render(
        "index.html",
        title=f"Boggle odds and word squares in {main}",
        dictionary=main,
        here="index",
        root="",
        headlines=cards,
        credits=_credits(cards),
        built=built,
    )
    dictionaries = [
        {
            "name": name,
            "choice": next((page.choice for page in pages if page.current), name),
            "credits": _credits(pages),
            "licences": licences_of(_credits(pages)),
            "pages": list(map(asdict, pages)),
        }
        for name, pages in built.items()
    ]
    write_part({"dictionaries": dictionaries}, path.parent / "pages.js")
    write_text(html, path)
    logging.getLogger(__name__).info("wrote %s, with links to %s", path, ", ".join(built))


def older_pages(reports: Path, current: Sequence[str], holds: Holds) -> dict[str, bool]:
    """Whether each stored page that is not among the `current` ones still holds."""
    stored = sorted(reports.glob("*/*.html"))
    return {str(page): holds(page) for page in stored if str(page) not in current}


def main_findings(reports: Path, main: str, holds: Holds) -> Iterator[tuple[str, Sequence[str]]]:
    """The title and findings of each page that the index leads with."""
    for page in headlines(pages_in(reports / main, holds)):
        yield page.title, page.findings


def pages_in(folder: Path, holds: Holds) -> list[Listed]:
    """A dictionary's pages in the order of its menu, and then any from earlier runs."""
    summaries = {page.name: summary_of(page) for page in sorted(folder.glob("*.html"))}
    known = {one.name for one in fields(Listed)}
    pages = [
        Listed(
            file,
            quote(f"{folder.name}/{file}"),
            holds(folder / file),
            **{key: value for key, value in summary.items() if key in known},
        )
        for file, summary in summaries.items()
        if summary
    ]
    menu = _dictionary_page(pages).menu
    if PUZZLES not in menu:  # The batch is from settings that are gone, which no table records.
        pages = [replace(page, current=False) if page.file == PUZZLES else page for page in pages]
    order = [*menu, *(page.file for page in pages)]
    return sorted(pages, key=lambda page: order.index(page.file))


def headlines(pages: Sequence[Listed]) -> list[Listed]:
    """The pages that hold, and that the present settings ask for, apart from Practise."""
    menu = _dictionary_page(pages).menu
    asked = [
        page
        for page in pages
        if page.current
        and (page.file in menu or not menu)
        and not page.file.startswith("practise-")
    ]
    # Readers come for the games, so the pages about the word list go last.
    return sorted(asked, key=lambda page: page.file.startswith((DICTIONARY, "compare-")))


def _dictionary_page(pages: Sequence[Listed]) -> Listed:
    """Every run with reports makes it, so its menu and its hiding are the dictionary's latest."""
    return next((page for page in pages if page.file == DICTIONARY), Listed(DICTIONARY, "", False))


def _credits(pages: Sequence[Listed]) -> list[str]:
    return list(dict.fromkeys(credit for page in pages for credit in page.credits))
