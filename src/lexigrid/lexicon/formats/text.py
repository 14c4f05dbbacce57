"""Give a file's text as UTF-8 with Unix line endings.

Text stays in bytes: one emoji would make a Python string take four bytes a letter.
"""

import codecs
import re
from typing import NoReturn

from lexigrid.lexicon.formats.code_pages import code_page, garbled_word
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.languages import ENGLISH, language_name

SAMPLE = 2**16
LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\f", "\v", "\x85", "\u2028", "\u2029")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
DOCUMENTS = (b"%PDF-", b"{\\rtf")
OTHER_ENCODINGS = "the one that it was saved in, such as iso8859-2, koi8-r or mac-roman"


def to_utf8(data: bytes, reading: Reading, declared: str | None = None) -> bytes:
    """`declared` is an encoding that the file's format or its own heading names."""
    page = declared or code_page(reading.language)
    encoding = reading.options.encoding or _encoding(data, page)
    try:
        text = data.decode(encoding or page).encode()
    except (UnicodeError, LookupError):
        _refuse_binary(data, reading)
        _ask_for_encoding(f"it is not valid {encoding or f'UTF-8, UTF-16 or {page}'}.", reading)
    reading.encoding = encoding
    _refuse_binary(text, reading)
    if encoding == page and not (declared or reading.options.encoding):
        if word := garbled_word(text.decode(), reading.language):
            why = f"it is not all UTF-8, and as {page} it has words such as {shown(word)}."
            _ask_for_encoding(why, reading)
        name = language_name(reading.language or ENGLISH)
        reading.guess(f"It is not UTF-8, so it was read as {page}, as for {name}.", "encoding")
    for end in LINE_ENDS:
        text = text.replace(end.encode(), b"\n")
    return _unfenced(text.replace(codecs.BOM_UTF8, b"").removesuffix(b"\x1a"))


def _unfenced(text: bytes) -> bytes:
    """Without the fence round text that was copied from Markdown. Lines keep their numbers."""
    if fence := re.match(rb"```\w*(?=\n)", text):
        return text[fence.end() :].rstrip().removesuffix(b"```")
    return text


def _encoding(data: bytes, page: str) -> str | None:
    """Unicode, or else the one code page. Left free, the library misreads many word lists."""
    from charset_normalizer import from_bytes

    # UTF-16 with no byte-order mark has a zero byte on every line, and other text has none.
    is_wide = data.count(0) >= max(data.count(b"\n"), 1)
    others = ["utf_16_le", "utf_16_be"] if is_wide else ["utf_8", page]
    matches = from_bytes(
        data, cp_isolation=["utf_16", "utf_32", *others], threshold=99, preemptive_behaviour=False
    )
    # A few words may look as good in the code page, but valid UTF-8 does not come about by chance.
    if any("utf_8" in match.could_be_from_charset for match in matches):
        return "utf-8"
    best = matches.best()
    return None if best is None else codecs.lookup(best.encoding).name


def _ask_for_encoding(why: str, reading: Reading) -> NoReturn:
    if reading.language is None and reading.options is reading.dictionary_options:
        why += " If it is not English, give its language with --language."
    if reading.section is None:
        reading.refuse(f"{why} Save it as UTF-8.")
    reading.ask(why, "encoding", OTHER_ENCODINGS)


def _refuse_binary(data: bytes, reading: Reading) -> None:
    head = data[:SAMPLE]
    if len(CONTROL.findall(head)) > max(len(head) / 50, 2) or head.startswith(DOCUMENTS):
        reading.refuse(
            "it is a binary file or a document, not a list of words. "
            "Save it as plain text, CSV, JSON, Parquet or .xlsx."
        )
    if (place := data.find(b"\0")) >= 0:
        why = "it holds a zero byte, as binary files do. Remove it, or choose a list of words."
        reading.refuse(why, data.count(b"\n", 0, place) + 1)
