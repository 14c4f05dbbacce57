"""Read a frequency list: words with their counts, ratios or logarithms of them."""

import re

import polars as pl

from lexigrid.lexicon.formats import columns, delimited, lines, structured
from lexigrid.lexicon.formats.archives import unpack
from lexigrid.lexicon.formats.ngrams import read_ngrams
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.settings import FrequencySettings

ANC_TOTAL = re.compile(rb"(?mi)^\s*Total words\b[\s:=]*\d[\d,]*\s*\Z")
MISSING = ["", "NA", "N/A", "n/a", "#N/A", "-", "NULL", "null", "NaN", "nan"]


def read_counts(reading: Reading, options: FrequencySettings) -> pl.DataFrame:
    """token and count, as a float above 0. A token can have several rows."""
    table = _read_table(reading, options.count_column)
    if table.width < 2 or table.is_empty():
        reading.refuse("it holds no counts. Give each word with its count, as in 'the 23135851'.")
    words = columns.word_column(table, reading)
    name = _count_column(table, words, reading, options)
    table = table.select(token=pl.col(words).str.strip_chars(), count=pl.col(name))
    usable = table.drop_nulls().filter(~pl.col("count").is_in(MISSING))
    counts = _numbers(usable["count"], reading, options)
    if columns.LOGARITHM.search(columns.plain_name(name)):
        reading.guess(f"Took column {shown(name)} as logarithms to base 10.", "count_column")
        counts = 10**counts
    wrong = ~(counts.is_finite() & (counts >= 0)).fill_null(False)
    for token, count in usable.filter(wrong).head(1).rows():
        reading.refuse(f"the count of {shown(token)} is {shown(count)}. Give a number from 0 up.")
    usable = usable.with_columns(count=counts).filter(pl.col("count") > 0)
    if usable.is_empty():
        reading.refuse("no word has a count above 0. Choose another list.")
    if dropped := len(table) - len(usable):
        reading.guess(
            f"Kept {len(usable):,} of {len(table):,} rows of counts. "
            f"Dropped {dropped:,} without a word or a count above 0."
        )
    return usable


def _read_table(reading: Reading, count_column: str | None) -> pl.DataFrame:
    file = unpack(reading)
    if file.data.startswith(b"PAR1"):
        return structured.read_parquet(file.data, reading)
    is_anc = ANC_TOTAL.search(file.data[-100:])
    data = to_utf8(file.data, reading, "latin-1" if is_anc else None)
    if structured.looks_like_json(data, file.suffix):
        return structured.read_json(data, reading)
    if total := ANC_TOTAL.search(data, max(len(data) - 100, 0)):
        reading.guess("Skipped the last line, which is a total.")
        data = data[: total.start()]
    text = lines.split_lines(data, reading)
    if text.is_empty():
        return text
    if (
        not (reading.options.column or count_column)
        and (ngrams := read_ngrams(text, reading)) is not None
    ):
        reading.guess(f"Read it as {reading.form}.", "count_column")
        return ngrams
    text = delimited.with_tabs_before_counts(lines.without_title(text, reading))
    mark = delimited.find_separator(text)
    return delimited.read_cells(text, mark, reading, file.suffix) if mark else pl.DataFrame()


def _count_column(
    table: pl.DataFrame, words: str, reading: Reading, options: FrequencySettings
) -> str:
    if options.count_column:
        return columns.chosen(table, options.count_column, reading, "count_column")
    found = columns.count_columns(table, words)
    if len(found) == 2 and _in_proportion(*table.select(found)):
        found = sorted(found, key=lambda name: -columns.share_of(table[name], r"^\d+$"))[:1]
    return columns.only(table, found, "counts", reading, "count_column")


def _in_proportion(first: pl.Series, second: pl.Series) -> bool:
    """As a count and its ratio are, allowing for rounding."""
    numbers = pl.DataFrame([first, second]).head(20).cast(pl.Float64, strict=False)
    one, other = numbers.drop_nulls().drop_nans().get_columns()
    if len(one) < min(3, len(numbers)) or not (one.sum() and other.sum()):
        return False
    return (one / one.sum() - other / other.sum()).abs().sum() < 0.02


def _numbers(cells: pl.Series, reading: Reading, options: FrequencySettings) -> pl.Series:
    cells = cells.str.normalize("NFKC").str.replace_all(r"['’_\s]|%$", "")
    decimal = options.decimal_mark or _decimal_mark(cells, reading)
    grouping = "," if decimal == "." else "."
    grouped = cells.str.contains(rf"^\d{{1,3}}([{grouping}]\d{{2,3}})+([{decimal}]\d*)?$")
    cells = cells.str.replace_all(grouping, "", literal=True).zip_with(
        grouped, cells.str.replace_all(grouping, "?", literal=True)
    )
    return cells.str.replace(decimal, ".", literal=True).cast(pl.Float64, strict=False)


def _decimal_mark(cells: pl.Series, reading: Reading) -> str:
    for mark, other in (".,", ",."):
        marked = cells.filter(cells.str.contains(mark, literal=True))
        if marked.str.contains(rf"[{mark}].*[.,]").any():
            return other
    for mark in ".,":
        marked = cells.filter(cells.str.contains(mark, literal=True))
        if marked.is_empty():
            continue
        # If every number has three digits after the mark, both readings give the same shares.
        could_group = marked.str.contains(r"^[1-9]\d{0,2}[.,]\d{3}$").all()
        if not could_group or len(marked) == len(cells) or cells.str.contains(r"^\d{4}").any():
            return mark
        if mark == ".":
            why = f"{shown(marked[0])} could be a decimal, or a number in the thousands."
            reading.ask(why, "decimal_mark", "'.' for a decimal, or ',' for thousands")
        reading.guess(f"Took the comma in {shown(marked[0])} to mark thousands.", "decimal_mark")
    return "."
