"""Recognise a dictionary file's form, and read its entries as they are written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from lexigrid.lexicon.formats import apple, columns, delimited, lines, structured
from lexigrid.lexicon.formats.decoding import to_utf8
from lexigrid.lexicon.formats.hunspell import read_hunspell
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.unpacking import unpack
from lexigrid.lexicon.settings import Format
from lexigrid.lexicon.sources import existing_file

SCHEMA = {"entry": pl.String, "definition": pl.String, "score": pl.Float64, "mark": pl.String}
LONGEST_TEXT = 1000
HIGHEST_CROSSWORD_SCORE = 1000
QUOTED = "^(?:\"(.*)\"|'(.*)'|[“„«](.*)[”“»]|\u2018(.*)’),?$"
MARKED = r"^(.*[\p{L}.])[%!:&#^~+=<]{1,3}$"

entry = pl.col("entry")


@dataclass(frozen=True)
class Entries:
    table: pl.DataFrame
    """entry, definition, score, and mark: a reason that the file itself gives for dropping it."""
    is_crossword: bool = False


def read_entries(reading: Reading, form: Format | None = None) -> Entries:
    try:
        table = _read(reading, form)
    except MemoryError:
        reading.refuse("there is not enough memory to read it. Save the words as plain text.")
    reading.check_count(len(table))
    absent = [pl.lit(None, kind).alias(name) for name, kind in SCHEMA.items() if name not in table]
    table = table.with_columns(absent).select(*SCHEMA)
    return Entries(_tidied(table, reading), reading.form == "a crossword list")


def listed_words(words: Iterable[str], files: Iterable[str]) -> pl.Series:
    """Words from the config, and those of the files that it names."""
    lists = [read_entries(Reading(existing_file(file))).table["entry"] for file in files]
    return pl.concat([pl.Series("entry", list(words), pl.String).str.strip_chars(), *lists])


def _read(reading: Reading, form: Format | None) -> pl.DataFrame:
    file = unpack(reading)
    if file.data.startswith(b"PAR1"):
        return _from_table(structured.read_parquet(file.data, reading), reading)
    if form in (None, "hunspell") and file.affixes is not None:
        return read_hunspell(file.data, file.affixes, reading)
    data, suffix = to_utf8(file.data, reading, apple.declared_encoding(file.data)), file.suffix
    del file
    if form == "hunspell" or (form is None and _looks_like_hunspell(data)):
        why = "it is a Hunspell dictionary, and its .aff is not beside it. Put it there, or:"
        reading.ask(why, "format", "lines")
    if form == "apple" or (form is None and apple.looks_like_xml(data)):
        return apple.read_apple(data, reading)
    if form == "json" or (form is None and structured.looks_like_json(data, suffix)):
        return _from_table(structured.read_json(data, reading), reading)
    text = lines.split_lines(data, reading)
    del data
    if text.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    table = _from_text(lines.without_title(text, reading), reading, form, suffix)
    if form is None and not reading.form.endswith("one entry a line"):
        reading.guess(f"Read it as {reading.form}.", "format")
    return table


def _looks_like_hunspell(data: bytes) -> bool:
    return bool(re.match(rb"\s*\d+\s*\n", data) and re.search(rb"\w/\w", data[:10_000]))


def _from_text(
    text: pl.DataFrame, reading: Reading, form: Format | None, suffix: str
) -> pl.DataFrame:
    free = form is None and reading.options.column is None
    header = columns.plain_name(text["text"][0][:100].split("\t")[0]) in columns.WORD_NAMES
    if form == "definitions" or (free and not header and lines.has_definitions(text)):
        return lines.read_definitions(text, reading)
    if free and (words := delimited.words_in_one_line(text, reading)) is not None:
        return words
    mark = (
        None if form == "lines" else ";" if form == "crossword" else delimited.find_separator(text)
    )
    if mark is not None:
        table = delimited.read_cells(text, mark, reading, suffix)
        if form == "crossword" or (form is None and mark == ";" and _is_crossword(table)):
            reading.form = "a crossword list"
            table = table.rename(dict(zip(table.columns, ["word", "score"], strict=False)))
            return _from_table(table, reading, "word")
        return _from_table(table, reading)
    if form is None and len(text) > 2 and lines.share(text, r"^[^#\s]+(\s+[^#\s]+){2}") > 0.6:
        example = shown(text["text"][len(text) // 2])
        why = f"most lines hold several words, such as {example}."
        reading.ask(why, "format", "definitions if the first is the word, or lines for phrases")
    table = _unquoted(lines.read_plain(text, reading)["entry"]).to_frame("1")
    return _from_table(columns.with_header(table, reading, suffix), reading)


def _is_crossword(table: pl.DataFrame) -> bool:
    if table.width < 2 or columns.is_numeric(table.to_series(0)):
        return False
    scores = table.to_series(1)
    if columns.has_header(table) and columns.plain_name(scores.name) != "score":
        return False
    too_high = scores.cast(pl.Float64, strict=False) > HIGHEST_CROSSWORD_SCORE
    return columns.is_numeric(scores) and too_high.sum() <= len(table) // 1000


def _from_table(table: pl.DataFrame, reading: Reading, words: str | None = None) -> pl.DataFrame:
    if table.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    if words is None or reading.options.column:
        words = columns.word_column(table, reading)
    picked = {"entry": table[words].fill_null("")}
    if definitions := columns.definition_column(table, words):
        picked["definition"] = table[definitions]
    numeric = [cells.name for cells in table.drop(words) if columns.is_numeric(cells)]
    if len(scores := columns.named(table.drop(words), ["score"]) or numeric) == 1:
        picked["score"] = table[scores[0]].cast(pl.Float64, strict=False)
    return pl.DataFrame(picked)


def _unquoted(texts: pl.Series) -> pl.Series:
    texts = texts.str.strip_chars()
    if not texts.str.contains(QUOTED).any():
        return texts
    inner = texts.str.strip_suffix(",").str.slice(1).str.head(-1).str.strip_chars()
    return inner.zip_with(texts.str.contains(QUOTED), texts)


def _tidied(table: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Without quotes, invisible characters and the markers of 12dicts."""
    table = table.with_columns(pl.col("entry", "definition").str.head(LONGEST_TEXT))
    if not table["entry"].str.contains(r"\P{L}").any():
        return table
    table = table.with_columns(_unquoted(table["entry"].str.replace_all(r"\p{Cf}", "")))
    marked = entry.str.contains(MARKED)
    if count := table.select(marked.sum()).item():
        example = shown(table.filter(marked)["entry"][0])
        reading.guess(
            f"Took the sign that ends {example} as a 12dicts marker, here and in {count - 1:,} "
            "more. A colon marks an abbreviation."
        )
        colon = marked & entry.str.contains(r":\W*$")
        table = table.with_columns(
            entry.str.replace(MARKED, "${1}"),
            mark=pl.when(colon).then(pl.lit("abbreviation")).otherwise("mark"),
        )
    return table
