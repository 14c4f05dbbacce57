"""Read a user's file of words with their meanings or clues."""

import re
from collections.abc import Callable
from pathlib import Path

import polars as pl

from lexigrid.lexicon.formats import apple, columns, delimited, lines, structured
from lexigrid.lexicon.formats.archives import unpack
from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import PUNCTUATION
from lexigrid.lexicon.sources import existing_file

TEXT_NAMES = columns.DEFINITION_NAMES | {"meanings", "clues", "hint"}
PARTING = r"^[^\t,;|:=]+?(:|\s[-–—=])\s"
"""The start of a line such as `tern: a seabird, often white`."""


def read_glossary(
    path: Path | str,
    letters: Letters,
    kind: str = "meanings file",
    tell: Callable[[str], None] | None = None,
) -> pl.DataFrame:
    """word (folded), text (null where blank), and any other columns that have a name.

    The file is a table, a glossary or JSON. Unlike in a dictionary, a text may be a single word.
    """
    reading = Reading(existing_file(str(path), kind))
    table = _read(reading)
    if table.is_empty():
        reading.refuse(
            f"a {kind} has a word and its text on each line, with a comma or a tab between them."
        )
    table = table.with_columns(
        letters.fold_all(table["word"].fill_null("")).str.replace_all(
            rf"{PUNCTUATION}|\p{{Cf}}", ""
        ),
        pl.col("text").str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars().replace("", None),
    )
    for guess in reading.guesses:
        if tell and not guess.endswith("as the header."):
            tell(f"{reading.path.name}: {guess}")
    return table.filter(pl.col("word") != "")


def _read(reading: Reading) -> pl.DataFrame:
    file = unpack(reading)
    if not file.data.startswith(b"PAR1"):
        data = to_utf8(file.data, reading, apple.declared_encoding(file.data))
        if not apple.looks_like_xml(data) and not structured.looks_like_json(data, file.suffix):
            # A first cell such as the grid `##she/satin` is no comment, so it is given quotes.
            data = re.sub(rb'(?m)^(#[^\s,;"]*)(?=[,;\t])', rb'"\1"', data)
            return _from_lines(lines.split_lines(data, reading), reading, file.suffix)
    entries = read_entries(reading).table.drop_nulls("definition")
    return entries.select(word="entry", text="definition")


def _from_lines(text: pl.DataFrame, reading: Reading, suffix: str) -> pl.DataFrame:
    if text.is_empty():
        return pl.DataFrame()
    mark = delimited.find_separator(text)
    spaced = lines.share(text, r"^\p{L}+[#$+*]? +[^\s,;|]") > 0.5 and suffix not in (".csv", ".tsv")
    if lines.share(text, PARTING) > 0.5:
        parts = lines.text.str.replace(r"(:|\s+[-–—=])\s+", "\n").str.splitn("\n", 2)
        return text.select(parts.struct.rename_fields(["word", "text"]).struct.unnest())
    if mark is None or (spaced and mark != "\t"):
        defined = lines.read_definitions(text, reading).drop_nulls("definition")
        return defined.select(word="entry", text="definition")
    return _from_cells(delimited.read_cells(text, mark, reading, suffix), mark, reading)


def _from_cells(cells: pl.DataFrame, mark: str, reading: Reading) -> pl.DataFrame:
    textual = [name for name in cells.columns if not columns.is_numeric(cells[name])]
    words = (columns.named(cells, columns.WORD_NAMES) or textual)[:1]
    others = [name for name in textual if name not in words]
    texts = columns.named(cells, TEXT_NAMES)[:1] or others
    if not words or not texts:
        return pl.DataFrame()
    labels = [
        name for name in texts if columns.share_of(cells[name], columns.PARTS_OF_SPEECH) > 0.6
    ]
    chosen = next((name for name in texts if name not in labels), texts[0])
    if len(texts) > 1:
        if len([name for name in texts if not name.isdigit() and name not in labels]) > 1:
            reading.refuse("several columns could hold the text. Name one `meaning` or `clue`.")
        reading.guess(f"Took the text from column {chosen}.")
    # A text that holds the separator and has no quotes spills into columns with no name.
    after = cells.columns[cells.columns.index(chosen) + 1 :]
    headed = columns.has_header(cells)
    spills = all(name.isdigit() and (headed or name in others) for name in after)
    text = pl.concat_str(chosen, *after * spills, separator=f"{mark} ", ignore_nulls=True)
    named = {columns.plain_name(name): pl.col(name) for name in cells.columns if not name.isdigit()}
    return cells.select(**named | {"word": pl.col(words[0]), "text": text})
