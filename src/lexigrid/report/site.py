"""Render pages, with the frame that they all share. This imports neither Polars nor Altair."""

import base64
import json
import logging
import re
import shlex
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup, escape

from lexigrid.report import wording
from lexigrid.report.credits import in_full, licences_of
from lexigrid.report.menu import Frame, navigation
from lexigrid.storage.files import write_text

if TYPE_CHECKING:
    from lexigrid.report.parts import Table

DATA_FILES = ("**/templates/*",)

SUMMARY_START = '<script type="application/json" id="summary">'
HEADING = re.compile(r"<h2>(.*?)</h2>")
FEWEST_IN_CONTENTS = 3

Row = Mapping[str, Any]
"""The only row of a summary table, such as about.parquet."""
Part = Mapping[str, Any]
"""Data that a page loads when it needs it: see word_data.py."""


@dataclass(frozen=True)
class Page:
    """What a page says. `write_page` adds the frame."""

    template: str
    title: str
    findings: Sequence[str]
    """Sentences with numbers. They open the page, and the index repeats them."""
    content: Mapping[str, Any] = field(default_factory=dict)
    credits: Sequence[str] = ()
    """For data besides the dictionary."""
    data: Mapping[str, Part] = field(default_factory=dict)
    """The parts of the word data that are written with this page, by name."""
    downloads: Sequence["Table"] = ()
    """The tables whose CSV has more rows than the page. They make a part named as the page is."""
    notices: Sequence[str] = ()
    """What a reader must know before trusting the findings. It is shown wherever they are."""
    picture: Sequence[Sequence[str]] = ()
    """The rows of a board or a grid, for the page's card on the index."""
    links: Mapping[str, str] = field(default_factory=dict)
    """More for that card to link to: each label by its file, from the page's folder."""
    hiding: str = ""
    """On the Dictionary page, a hash of the settings that chose the hidden words."""


def write_page(
    page: Page, path: Path, about: Row, frame: Frame, files: Iterable[Path | str] = ()
) -> None:
    """Write one of a dictionary's pages and its data. `files` are the tables behind it."""
    credits = [in_full(one) for one in dict.fromkeys([about["credit"], *page.credits]) if one]
    data = dict(page.data)
    if page.downloads:
        data[path.stem] = {table.name: table.whole() for table in page.downloads if table.is_cut}
    summary = {
        "title": page.title,
        "findings": page.findings,
        "notices": page.notices,
        "picture": page.picture,
        "links": list(page.links.items()),
        "sha256": about["sha256"],
        "credits": credits,
        "hiding": page.hiding,
        "parts": list(data),
        "choice": shlex.join(frame.dictionary_options[1:]),
        "menu": list(frame.menu),
    }
    html = render(
        page.template,
        **page.content,
        title=page.title,
        findings=page.findings,
        notices=page.notices,
        about=about,
        dictionary=about["name"],
        navigation=navigation(frame.menu, path.name),
        here=path.stem,
        root="../",
        command=lambda *words: wording.command_line(*words, *frame.dictionary_options),
        settings={key: json.dumps(one, ensure_ascii=False) for key, one in frame.settings.items()},
        files=sorted(set(map(str, files))),
        credits=credits,
        summary=summary,
    )
    for name, part in data.items():
        write_part(part, path.parent / "data" / f"{name}.js", credits)
    write_text(html, path)
    logging.getLogger(__name__).info("wrote %s: %s", path, " ".join(page.findings))


def write_part(part: Part, path: Path, credits: Sequence[str] = ()) -> None:
    text = json.dumps(part, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    remark = f"// Made with {json.dumps(credits)}\n" if credits else ""
    remark += "".join(f"// {json.dumps(licence)}\n" for licence in licences_of(credits))
    write_text(f'{remark}lexigrid.receive("{packed}");\n', path)


def render(template: str, **content: Any) -> str:
    return _environment().get_template(template).render(content)


def summary_of(page: Path) -> dict[str, Any] | None:
    """What `write_page` left in a page for the index: its title, findings, credits and so on."""
    _, found, rest = page.read_text(encoding="utf-8", errors="replace").partition(SUMMARY_START)
    try:
        return dict(json.loads(rest.partition("</script>")[0])) if found else None
    except (TypeError, ValueError):
        return None


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(Path(__file__).parent.glob("**/templates"))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=wording.number,
        points=wording.points,
        counted=wording.counted,
        listed=wording.listed,
        licences=licences_of,
        with_contents=_with_contents,
        with_code=_with_code,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _with_code(text: str) -> Markup:
    """A message for the terminal, with what it puts in backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _with_contents(content: Markup) -> Markup:
    """A long page's content, after a list of links to its plain `<h2>` headings."""
    links: list[str] = []

    def anchored(heading: re.Match[str]) -> str:
        links.append(f'<a href="#part-{len(links) + 1}">{heading[1]}</a>')
        return f'<h2 id="part-{len(links)}">{heading[1]}</h2>'

    html = HEADING.sub(anchored, str(content))
    if len(links) < FEWEST_IN_CONTENTS:
        return content
    contents = f'<nav class="contents" aria-label="Contents"><b>On this page</b>{"".join(links)}'
    return Markup(f"{contents}</nav>\n{html}")
