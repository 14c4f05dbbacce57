"""Text as numbered lines, and the lists that hold one word a line."""

import re

import polars as pl

from lexigrid.lexicon.formats.columns import WORD_NAMES, plain_name
from lexigrid.lexicon.formats.reading import Reading, shown

LONGEST_LINE = 2**24
MOST_TITLE_LINES = 10
WORD_AMONG_BYTES = re.compile(rb"[^A-Za-z\x80-\xff][A-Za-z\x80-\xff]{2,64}[^A-Za-z\x80-\xff]")
RULER = r"^[-=_*~+| ]{3,}$"
BULLET = r"^[-*•–] +"
LEXICON_SIGNS = "#$+*%^~§†‡°¢£"
"""Scrabble lists put one after a word to say which lexicons have it."""
UPPER_WORD = rf"^\p{{Lu}}{{2,}}[{LEXICON_SIGNS}]{{0,2}}"
SCRABBLE_LINE = UPPER_WORD + r"\s+[^\t]*(\p{Ll}|\])[^\t]*$"
GLOSSARY_LINE = r"^\p{L}+(:\s+\p{L}+ |\s+[-–—=]\s+\S| [^\t]*\[[a-z]+\b[^\]]*\]$)"

text = pl.col("text")


def split_lines(data: bytes, reading: Reading) -> pl.DataFrame:
    """line and text, without blank lines and comments. Tabs at the ends stay: they part cells."""
    reading.check_count(data.count(b"\n") + (not data.endswith(b"\n")), "lines")
    if len(data) > LONGEST_LINE and not _holds_words(data):
        reading.refuse("samples from all over it hold no words. Choose a list of words.")
    texts = pl.Series("text", [data]).cast(pl.String).str.split("\n").explode()
    lines = texts.to_frame().with_row_index("line", 1)
    for line in lines.filter(text.str.len_bytes() > LONGEST_LINE)["line"].head(1):
        reading.refuse(f"it is longer than {LONGEST_LINE >> 20} MB. Put one word on a line.", line)
    lines = lines.filter(text.str.contains(r"[^\s,;|]")).with_columns(text.str.strip_chars(" "))
    comment = text.str.contains(r"^\s*(#|//)")
    if comments := lines.select(comment.sum()).item():
        reading.guess(f"Skipped lines that start with # or // as comments: {comments:,}.")
        lines = lines.filter(~comment)
    return lines


def _holds_words(data: bytes) -> bool:
    """A glance that saves cleaning a huge file to nothing."""
    starts = range(0, len(data), len(data) // 64)
    return any(WORD_AMONG_BYTES.search(data[start : start + 2**14]) for start in starts)


def sample_of(table: pl.DataFrame) -> pl.DataFrame:
    """About a thousand rows, from all over."""
    return table.gather_every(len(table) // 1000 | 1)


def share(lines: pl.DataFrame, pattern: str) -> float:
    """Of the lines, apart from a first one that does not fit, which may be a title."""
    fits = sample_of(lines)["text"].str.strip_chars().str.contains(pattern)
    return int(fits.sum()) / max(len(fits) - (not fits.head(1).all()), 1)


def without_title(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Skip opening prose that a blank line or a ruler sets apart from the list."""
    head = lines.head(MOST_TITLE_LINES + 1)
    numbers, texts = head["line"].to_list(), head["text"].str.strip_chars()
    ruler = texts.str.contains(RULER)
    prose = texts.str.contains(r"\p{L}:? +\S|:$") & ~texts.str.contains(r"\t|^\S+ +[\d.,]+$")
    skip = 0
    if share(lines, SCRABBLE_LINE) > 0.2:
        prose &= ~texts.str.contains(SCRABBLE_LINE)
    elif share(lines.slice(1), r"\p{L}:? +\p{L}") > 0.5:
        prose &= ~texts.str.contains(f"[,;|]|{GLOSSARY_LINE}")
    if _heads_upper_case_words(texts):
        skip, prose[0] = 1, True
    for index in range(len(head) - 1):
        apart = numbers[index + 1] > numbers[index] + 1
        heading = index == 0 and apart and _stands_out(texts[0], lines.slice(1))
        if not (prose[index] or ruler[index] or heading or (index == 0 and ruler[1])):
            break
        if apart or ruler[index]:
            skip = index + 1
    if skip == 0 or reading.options.header is False or _names_columns(texts[0]):
        return lines
    reading.guess(f"Skipped {shown(texts[0])} as a title.", "header")
    return lines.slice(skip)


def without_bullets(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Typed notes may have a bullet, a number or a comment on any line."""
    if reading.is_typed:
        marks = rf"{BULLET}|^\d+[.)] +| +(#|//) .*$"
        return lines.with_columns(text.str.replace_all(marks, ""))
    return lines.with_columns(text.str.replace(BULLET, "")) if share(lines, BULLET) > 0.8 else lines


def _heads_upper_case_words(texts: pl.Series) -> bool:
    """`SOWPODS word list` reads like a word and its definition, but is out of order."""
    words = texts.str.extract(r"^(\p{Lu}{2,})(\s|$)")
    if len(texts) < 4 or words.null_count() or not texts.str.contains(SCRABBLE_LINE)[0]:
        return False
    return words[1:].is_sorted() and words[0] > words[2] and not texts[0].endswith("]")


def _stands_out(first: str, others: pl.DataFrame) -> bool:
    """One word with a capital, above a list in which none is written so."""
    style = r"^\p{Lu}\p{Ll}" if first.istitle() else r"^\p{Lu}+\b"
    return first.isalpha() and not first.islower() and share(others, style) == 0


def _names_columns(line: str) -> bool:
    cells = line.replace(";", ",").replace("|", ",").split(",")
    if len(cells) == 1:
        return len(line.split()) == 2 and line.lower().endswith((" count", " frequency"))
    return any(plain_name(cell) in WORD_NAMES for cell in cells)


def has_definitions(lines: pl.DataFrame) -> bool:
    """As Scrabble lists and glossaries do."""
    defined, bare = share(lines, SCRABBLE_LINE), share(lines, UPPER_WORD + "$")
    phrases = share(lines, r"^[\p{Lu} ]+[,;|]")
    scrabble = defined > phrases and defined + bare >= 0.8
    return scrabble or share(lines, GLOSSARY_LINE) >= 0.8


def read_definitions(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """entry and definition. Among upper-case words, any other line stays whole."""
    reading.form = "a list of words with definitions"
    parts = text.str.strip_chars().str.replace(r":?\s+(?:[-–—=]\s+)?", "\n").str.splitn("\n", 2)
    first, rest = pl.col("field_0"), pl.col("field_1")
    whole = pl.lit(share(lines, UPPER_WORD + r"(\W|$)") >= 0.8) & first.str.contains(r"\p{Ll}")
    return (
        lines.select(text, parts.alias("parts"))
        .unnest("parts")
        .select(
            entry=pl.when(whole).then(text).otherwise(first.str.strip_chars_end(LEXICON_SIGNS)),
            definition=pl.when(~whole).then(rest),
        )
    )


def read_words(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """entry, for lines that hold any number of words."""
    reading.form = "a list with several words a line"
    cell = r"""[^\s,;|"\[\](){}]+"""
    reading.check_count(lines.select(text.str.count_matches(cell).cast(pl.Int64).sum()).item())
    return lines.select(entry=text.str.extract_all(cell)).explode("entry").drop_nulls()


def read_plain(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    reading.form = "a list with one entry a line"
    return lines.select(entry=text.str.replace(r"\s+(#|//)(\s.*)?$", ""))
