"""Recognise a text's encoding, and give it as UTF-8 with Unix line endings.

Text stays in bytes: one emoji would make a Python string take four bytes a letter.
"""

import codecs
import re

from lexigrid.lexicon.formats.reading import Reading

SAMPLE = 2**16
BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\f", "\v", "\x85", "\u2028", "\u2029")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
DOCUMENTS = (b"%PDF-", b"{\\rtf")
ASCII = bytes(range(128))
UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
NOT_WESTERN = re.compile(
    rb"[\xc0-\xff]{4,}"  # Cyrillic or Greek: whole words of high bytes.
    rb"|[a-z][\x81-\x84\x86-\x90\xa1-\xa8\xb1\xb3\xb6\xb9\xbc-\xbf](?=[a-z])"  # Symbols in words.
    rb"|[a-z][\x82\x8e]"  # é, as DOS and old Macs wrote it.
)


def to_utf8(data: bytes, reading: Reading, declared: str | None = None) -> bytes:
    """`declared` is an encoding that the file's format or its own heading names."""
    marked = next((name for bom, name in BOMS.items() if data.startswith(bom)), None)
    encoding = reading.options.encoding or marked or _wide_encoding(data, reading)
    if encoding is None:
        _refuse_binary(data, reading)
        encoding = "utf-8" if _is_utf8(data) else declared or _western(data, reading)
    try:
        text = _recoded(data, encoding)
    except (UnicodeError, LookupError):
        reading.ask(f"it is not valid {encoding}.", "encoding", "the one that it was saved in")
    reading.encoding = encoding
    _refuse_binary(text, reading)
    for end in LINE_ENDS:
        text = text.replace(end.encode(), b"\n")
    return text.replace(codecs.BOM_UTF8, b"").removesuffix(b"\x1a")


def _recoded(data: bytes, encoding: str) -> bytes:
    if encoding == "utf-8" and _is_utf8(data):
        return data
    chunks = (data[start : start + 2**22] for start in range(0, len(data), 2**22))
    return b"".join(text.encode() for text in codecs.iterdecode(chunks, encoding))


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or _first_fault(data) is None


def _first_fault(data: bytes) -> int | None:
    """The offset of the first byte that is not UTF-8."""
    start = 0
    while start < len(data):
        stop = start + 2**22
        try:
            start += codecs.utf_8_decode(data[start:stop], "strict", stop >= len(data))[1]
        except UnicodeDecodeError as error:
            return start + error.start
    return None


def _wide_encoding(data: bytes, reading: Reading) -> str | None:
    """UTF-16 with no mark: in an alphabet, every other byte is small and some are zero."""
    for encoding, high in (("utf-16-le", data[1:SAMPLE:2]), ("utf-16-be", data[:SAMPLE:2])):
        if 0 in high and sum(byte < 7 for byte in high) > 0.8 * len(high):
            text = data[:SAMPLE].decode(encoding, "replace")
            if not CONTROL.search(text.encode()):
                reading.guess(f"Read the text as {encoding.upper()}.", "encoding")
                return encoding
    return None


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


def _western(data: bytes, reading: Reading) -> str:
    """cp1252 decodes nearly anything, so make sure that the result looks like words."""
    fault = _first_fault(data) or 0
    line = data.count(b"\n", 0, fault) + 1
    sample = data[: 16 * SAMPLE] + data[max(fault, 16 * SAMPLE) : fault + SAMPLE]
    high = len(sample.translate(None, ASCII))
    if sum(map(len, UTF8_LETTER.findall(sample))) > high / 2:
        reading.refuse(
            "this line is not UTF-8, though others are. Mend it, or save it all as UTF-8.", line
        )
    if sum(len(run.translate(None, ASCII)) for run in NOT_WESTERN.findall(sample)) > high / 20:
        to = "its encoding, such as cp1250, cp1251, koi8-r or mac-roman"
        reading.ask("it is neither UTF-8 nor Western European text.", "encoding", to, line)
    reading.guess("It is not UTF-8, so it was read as Latin-1 (cp1252).", "encoding")
    return "latin-1" if re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "cp1252"
