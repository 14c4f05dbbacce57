"""Apple's dictionary XML: `d:entry` elements, or the older body with one `o:hw` a line."""

import html
import io
import re
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

import polars as pl
from defusedxml import sax  # type: ignore[import-untyped, unused-ignore]

from lexigrid.lexicon.formats.reading import Reading

DEEPEST = 200
LONGEST_DEFINITION = 1000
PROLOGUE = re.compile(rb"<\?xml[^<>]*>|<!DOCTYPE[^<>]*>")
HEADWORD = re.compile(r"<o:hw(?:\s[^<>]*)?>(.{0,2000}?)</o:hw>")
DEFINITION = re.compile(r"<o:def(?:\s[^<>]*)?>(.{0,4000}?)</o:def>")
ABBREVIATION = re.compile(r"<o:ps(?:\s[^<>]*)?>\s*abbreviation\s*</o:ps>")
HOMOGRAPH_NUMBER = re.compile(r"<([\w:]+)[^<>]*>\s*\d+\s*</\1>")
SYLLABLE_MARKS = re.compile("[·•‧|\u02c8\u02cc]")

Row = tuple[str, str | None, str | None]


def looks_like_xml(data: bytes) -> bool:
    opening = rb"(?i)\s*<(\?xml|!DOCTYPE|!--|html|\w+:\w)"
    tagged = re.match(rb"\s*<\w", data) and data[-100:].rstrip().endswith(b">")
    return bool(re.match(opening, data) or tagged) or b"<o:hw" in data[: 2**16]


def declared_encoding(data: bytes) -> str | None:
    found = re.match(rb"""\s*<\?xml[^<>]*encoding=["']([\w.-]+)""", data)
    return found[1].decode() if found else None


def read_apple(data: bytes, reading: Reading) -> pl.DataFrame:
    """entry, definition and mark."""
    if (place := data.find(b"<!ENTITY")) >= 0:
        why = "it defines XML entities, which can expand without limit. Remove its DOCTYPE."
        reading.refuse(why, data.count(b"\n", 0, place) + 1)
    reading.check_count(max(data.count(b":entry "), data.count(b"<o:hw")))
    rows = _older_body(data, reading) if b"<o:hw" in data else _entries(data, reading)
    if not rows:
        reading.refuse(
            "it is XML or HTML, but has neither the d:entry nor the o:hw of an Apple dictionary. "
            "Save the words as plain text."
        )
    schema = dict.fromkeys(["entry", "definition", "mark"], pl.String)
    return pl.DataFrame(rows, schema, orient="row")


def _older_body(data: bytes, reading: Reading) -> list[Row]:
    """Line by line, because such a body is not one well-formed document."""
    reading.form = "an Apple dictionary body"
    rows: list[Row] = []
    for number, raw in enumerate(io.BytesIO(data), 1):
        for part in re.split(r"(?=<o:hw[\s>])", raw.decode())[1:]:
            headword, definition = HEADWORD.match(part), DEFINITION.search(part)
            if not headword:
                reading.refuse("a headword is not closed. Put each entry on one line.", number)
            word = SYLLABLE_MARKS.sub("", _plain(HOMOGRAPH_NUMBER.sub("", headword[1])))
            mark = "abbreviation" if ABBREVIATION.search(part) else None
            rows.append((word, _plain(definition[1]) if definition else None, mark))
    return rows


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^<>]*>", "", markup)).split())


def _entries(data: bytes, reading: Reading) -> list[Row]:
    reading.form = "an Apple dictionary"
    handler = _Entries(reading)
    # Entries taken out of a compiled dictionary have no root element.
    document = b"<all>" + PROLOGUE.sub(b"", data) + b"</all>"
    try:
        sax.parseString(document, handler, forbid_dtd=True)
    except SAXParseException as error:
        reading.refuse(f"not valid XML: {error.getMessage()}. Mend it.", error.getLineNumber())
    return handler.rows


class _Entries(ContentHandler):
    """Collects each entry's title, and its text apart from the heading."""

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._reading = reading
        self._open: list[str] = []
        self._title = self._text = ""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._open.append(name)
        if len(self._open) > DEEPEST:
            self._reading.refuse("the XML is nested too deeply. Save the words as plain text.")
        if name.endswith(":entry"):
            self._title, self._text = attrs.get(name.removesuffix("entry") + "title", ""), ""
        elif name in ("li", "p", "div", "br") and self._text.strip():
            self._text = self._text.rstrip("; \n\t") + ("; " if name == "li" else " ")

    def characters(self, content: str) -> None:
        if "h1" not in self._open and len(self._text) < LONGEST_DEFINITION:
            self._text += content

    def endElement(self, name: str) -> None:
        self._open.pop()
        if name.endswith(":entry"):
            self.rows.append((self._title, " ".join(self._text.split()) or None, None))
