"""Read a user's file of words with their meanings or clues."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from lexigrid.lexicon.formats import apple, crosswords, delimited, lines, structured
from lexigrid.lexicon.formats.anki import read_anki
from lexigrid.lexicon.formats.archives import unpack
from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.json_files import read_json_senses
from lexigrid.lexicon.meanings.table_files import read_table
from lexigrid.lexicon.playable import PUNCTUATION
from lexigrid.lexicon.sources import existing_file

PARTED = r"^[^\t,;|:=]+?(:|\s[-–—=])\s"
"""The start of a line such as `tern: a seabird, often white`."""
JOINED = r"^\p{L}+[:=]\S"
"""The start of a line such as `TERN:a seabird`."""
SPACED = r"^\p{L}+[#$+*]? +[^\s,;|]"
"""The start of a line such as `TERN a seabird`."""
ENDS_IN_ANSWER = r"[,;|](\p{L}+| *\p{Lu}[\p{Lu} ]+)$"
SPACING = r"(\x1b\[[\d;]*m|[\s\p{Cc}])+"
"""Spaces, control characters and a terminal's colour codes."""
COMMENT = r"^\s*(#|//)"
NO_COMMENT = r'^#(\d|[^\s,;"]*[,;\t])'
"""A first cell may be a clue such as `#1 hit`, or a grid such as `##she/satin`."""


def read_glossary(
    path: Path | str,
    letters: Letters,
    kind: str = "meanings file",
    tell: Callable[[str], None] | None = None,
) -> pl.DataFrame:
    """word (folded), written (as typed), text (null where blank), and any other named columns.

    The file is a table, a glossary, JSON or a crossword. A word has a row for each text, in order.
    """
    reading = Reading(existing_file(str(path), kind), language=letters.language)
    table = _read(reading, wanted="clue" if "clue" in kind else "meaning")
    if table.is_empty():
        reading.refuse(
            f"a {kind} has a word and its text on each line, with a comma or a tab between them."
        )
    written = table["word"].fill_null("").str.strip_chars()
    texts = table["text"].str.normalize("NFC").str.replace_all(SPACING, " ")
    table = table.with_columns(
        letters.fold_all(written).str.replace_all(rf"{PUNCTUATION}|\p{{Cf}}", ""),
        texts.str.strip_chars().replace("", None),
        written=written,
    )
    if tell:
        for guess in reading.guesses:
            tell(f"{reading.path.name}: {guess}")
    return table.filter(pl.col("word") != "")


def _read(reading: Reading, wanted: str) -> pl.DataFrame:
    file = unpack(reading)
    if not file.data.startswith(b"PAR1"):
        if crosswords.is_crossword(file.data, file.suffix):
            return _from_crossword(file.data, file.suffix, reading)
        data = to_utf8(file.data, reading, apple.declared_encoding(file.data))
        if structured.looks_like_json(data, file.suffix):
            return read_json_senses(data.decode(), reading)
        if (notes := read_anki(data, reading)) is not None:
            return notes.drop_nulls("definition").select(word="entry", text="definition")
        if not apple.looks_like_xml(data):
            return _from_lines(_lines(data, reading), reading, file.suffix, wanted)
    entries = read_entries(reading).table.drop_nulls("definition")
    return entries.select(word="entry", text="definition")


def _from_crossword(data: bytes, suffix: str, reading: Reading) -> pl.DataFrame:
    crossword = crosswords.read_crossword(data, suffix, reading)
    answers, clues = crossword.answers(reading), crossword.clues
    if not clues or not clues.keys() <= answers.keys():
        reading.refuse(
            "its clues cannot be matched to finished answers. "
            "Give a whole .puz, .ipuz or .xd crossword, or a table of words and clues."
        )
    reading.guess("Read it as the answers and clues of a crossword.")
    return pl.DataFrame({"word": [answers[label] for label in clues], "text": [*clues.values()]})


def _lines(data: bytes, reading: Reading) -> pl.DataFrame:
    """line and text, without blank lines and comments."""
    reading.check_count(data.count(b"\n"), "lines")
    texts = pl.Series("text", [data]).cast(pl.String).str.split("\n").explode()
    found = texts.to_frame().with_row_index("line", 1).filter(lines.text.str.contains(r"[^\s,;|]"))
    comment = lines.text.str.contains(COMMENT) & ~lines.text.str.contains(NO_COMMENT)
    if comments := len(found.filter(comment)):
        reading.guess(f"Skipped lines that start with # or // as comments: {comments:,}.")
    return found.filter(~comment).with_columns(lines.text.str.strip_chars(" "))


def _from_lines(text: pl.DataFrame, reading: Reading, suffix: str, wanted: str) -> pl.DataFrame:
    if text.is_empty():
        return pl.DataFrame()
    ends_in_answer = lines.share(text, ENDS_IN_ANSWER) > 0.5
    if lines.share(text, PARTED) > 0.5 and not ends_in_answer:
        parted = lines.text.str.replace_all("\t", " ").str.replace(r"(:|\s+[-–—=])\s+", "\t")
        return read_table(text.with_columns(parted), "\t", reading, wanted)
    if lines.share(text, JOINED) > 0.8 and not ends_in_answer:
        parted = lines.text.str.replace_all("\t", " ").str.replace("[:=]", "\t")
        return read_table(text.with_columns(parted), "\t", reading, wanted)
    mark = delimited.find_separator(text)
    is_table = mark == "\t" or suffix in (".csv", ".tsv") or ends_in_answer
    if mark is None or mark == " " or (lines.share(text, SPACED) > 0.5 and not is_table):
        defined = lines.read_definitions(text, reading).drop_nulls("definition")
        return defined.select(word="entry", text="definition")
    return read_table(text, mark, reading, wanted)
