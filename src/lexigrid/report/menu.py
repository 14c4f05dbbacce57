"""Which pages a dictionary has, and how the menu groups them. The Snakefile imports this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Menu = Mapping[str, str]
"""The title of each of a dictionary's pages, by its file in the dictionary's folder."""

DICTIONARY, EDITIONS, SQUARES = "dictionary.html", "editions.html", "squares.html"
PUZZLES = "batch.html"
GROUPS = {"boggle-": "Boggle", "practise-": "Practise"}
"""Each edition has a page in each group, and a group is one link in the menu's first row."""


@dataclass(frozen=True)
class Frame:
    """What a page takes from the config, besides the settings of its own content."""

    choice: str
    """What `--dictionary` must be for a command to use the page's dictionary."""
    menu: Menu = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    """To list in the footer."""
    language: str | None = None
    """What `--language` must be too, if the run was told it in that way."""

    @property
    def dictionary_options(self) -> list[str]:
        language = ["--language", self.language] if self.language else []
        return ["--dictionary", self.choice, *language]


class Link(NamedTuple):
    file: str
    label: str
    current: bool


def menu_of(
    compared: Iterable[str], editions: Mapping[str, str], *, squares: bool, puzzles: bool
) -> dict[str, str]:
    """`compared` names other dictionaries, and `editions` gives each edition's title by name."""
    return {
        DICTIONARY: "Dictionary",
        **{f"compare-{other}.html": f"Compared with {other}" for other in compared},
        **{f"boggle-{name}.html": title for name, title in editions.items()},
        **({EDITIONS: "Editions compared"} if len(editions) > 1 else {}),
        **{f"practise-{name}.html": title for name, title in editions.items()},
        **({SQUARES: "Word squares"} if squares else {}),
        **({PUZZLES: "Puzzles"} if puzzles else {}),
    }


def navigation(menu: Menu, here: str) -> list[list[Link]]:
    """The rows of links on the page `here`. A second row chooses among several editions."""
    own = _group_of(here)
    links: dict[str, Link] = {}
    for file, title in menu.items():
        if group := _group_of(file):
            same_edition = group + here.removeprefix(own)
            link = Link(same_edition if same_edition in menu else file, GROUPS[group], group == own)
            links.setdefault(group, link)
        else:
            links[file] = Link(file, title, file == here)
    editions = [
        Link(file, title, file == here)
        for file, title in menu.items()
        if own and _group_of(file) == own
    ]
    return [list(links.values()), *([editions] if len(editions) > 1 else [])]


def _group_of(file: str) -> str:
    return next((start for start in GROUPS if file.startswith(start)), "")
