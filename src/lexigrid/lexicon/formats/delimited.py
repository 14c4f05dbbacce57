"""Cut lines into cells: CSV, TSV and their kin, and words with numbers beside them."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import polars as pl

from lexigrid.lexicon.formats.columns import (
    KNOWN_NAMES,
    NUMBER,
    WORD_NAMES,
    plain_name,
    with_header,
)
from lexigrid.lexicon.formats.lines import MOST_TITLE_LINES, share, text
from lexigrid.lexicon.formats.reading import MOST_COLUMNS, Reading, shown

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
COUNT_LAST = rf"^[^\t;|]*[^\s,;|:] +{NUMBER}$"
COUNT_FIRST = rf"^{NUMBER}[):]? +[^\s,;|][^\t;|]*$"


def find_separator(lines: pl.DataFrame) -> str | None:
    """The mark that cuts most lines into the same number of cells."""
    if declared := re.fullmatch("sep=([\t;|,])", lines["text"][0]):
        return declared[1]
    scores, opening = {}, [line.strip() + "\n" for line in _opening(lines)]
    for mark in "\t;|,":
        widths = [len(row) for row in _loose_rows(opening, mark)]
        widths = widths[1:] if len(widths) > 1 and widths[0] == 1 else widths
        cut = [width for width in widths if width > 1]
        if len(cut) > 0.5 * len(widths):
            scores[mark] = Counter(cut).most_common(1)[0][1] / len(widths)
    if set(scores) <= {","} and max(share(lines, COUNT_LAST), share(lines, COUNT_FIRST)) >= 0.8:
        commas_in_numbers = share(lines, r"\D,|,\D") < 0.5
        if share(lines, rf"^\S+( +\S+){{0,3}}$|^{NUMBER} ") >= 0.8 and commas_in_numbers:
            return " "
    best = max(scores, key=lambda mark: round(scores[mark], 1), default=None)
    return best or _mark_in_header(opening[0]) or _mark_in_few_lines(lines)


def _mark_in_few_lines(lines: pl.DataFrame) -> str | None:
    """Only some words may have a second cell: after a tab, or a number after another mark."""
    texts = lines["text"]
    if texts.str.contains(r"^[^\t]*\S *\t\s*\S").any():
        return "\t"
    numbered = texts.filter(texts.str.contains("[0-9]"))
    for mark in ";|," if len(numbered) else ():
        counted = rf'^[^;|,]*[^\s\d;|,]( *[{mark}] *"?{NUMBER}"?)+\s*$'
        if numbered.str.contains(counted).sum() > texts.str.contains(rf'[{mark}] *"?\w').sum() / 2:
            return mark
    return None


def with_tabs_before_counts(lines: pl.DataFrame) -> pl.DataFrame:
    """For `berry: 191` and `berry=191`, as programs print their counts."""
    counted = rf"^(\p{{L}}[^\t,;|:=]*?) *[:=] *({NUMBER})$"
    if share(lines, counted) <= max(share(lines, r"\d") / 2, 1 / len(lines)):
        return lines
    return lines.with_columns(text.str.replace(counted, "${1}\t${2}"))


def without_optional_counts(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """For `apple` beside `berry 191` or `191 berry`. One `catch 22` among words is a phrase."""
    texts = lines["text"].str.strip_chars()
    spaced = texts.filter(texts.str.contains(r"\s"))
    if len(spaced) > 0.8 * len(texts):
        return lines
    word = r"(\p{L}[^\s,;|:]*)"
    for counted in (rf"^{word}:? +\(?{NUMBER}\)?$", rf"^{NUMBER}\s+{word}$"):
        if spaced.str.contains(counted).sum() > max(len(spaced) / 2, 1):
            reading.guess("Passed over the counts that some of its words have.", "format")
            return lines.with_columns(texts.str.replace(counted, "${1}"))
    return lines


def _mark_in_header(line: str) -> str | None:
    """A header such as `word,definition` shows the mark, even if few rows fill a second cell."""
    for mark in "\t;|,":
        names = {plain_name(cell) for cell in line.split(mark)}
        if names & WORD_NAMES and len(names & KNOWN_NAMES) > 1:
            return mark
    return None


def read_cells(lines: pl.DataFrame, mark: str, reading: Reading, suffix: str) -> pl.DataFrame:
    """A table of text, without its title and its empty columns."""
    reading.form = f"a table with {SEPARATORS[mark]} between its columns"
    if mark == " ":
        lines, mark = lines.with_columns(_spaces_to_tabs(lines)), "\t"
    lines = _with_empty_counts(_below_title(lines, mark, reading), mark)
    width = max(2, *(len(row) for row in _loose_rows(_opening(lines), mark)))
    if width > MOST_COLUMNS:
        reading.refuse(f"it has more than {MOST_COLUMNS} columns. Put one word on a line.")
    names = [str(number + 1) for number in range(width)]
    if _uses_quotes(lines, mark, width):
        table = _quoted_cells(lines, mark, names, reading)
    else:
        cells = text.str.splitn(mark, width).struct.rename_fields(names)
        table = lines.select(cells).unnest("text")
    table = table.select(pl.all().str.strip_chars().replace("", None))
    filled = [cells.name for cells in table if cells.null_count() < len(table)] or names[:1]
    if len(filled) == 1:
        reading.form = "a list with one entry a line"
    return _without_total(with_header(table.select(filled), reading, suffix), reading)


def words_in_one_line(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame | None:
    """A list that is typed as one line, such as `cat, dog, emu`."""
    if len(lines) != 1 or reading.options.header:
        return None
    line = lines["text"][0].strip()
    mark = next((mark for mark in SEPARATORS if mark in line), None)
    fewest = 5 if mark == " " else 2
    if mark is None or line.count(mark) < fewest or re.search(r"\d|\[", line[:200]):
        return None
    reading.check_count(line.count(mark))
    if sum(plain_name(cell) in KNOWN_NAMES for cell in line.split(mark, 3)[:3]) > 1:
        return None
    reading.form = f"one line with {SEPARATORS[mark]} between its words"
    entries = pl.Series("entry", [line]).str.split(mark).explode().str.strip_chars()
    return entries.filter(entries != "").to_frame()


def _without_total(table: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A spreadsheet's last row: `total` is a word, unless its number is the sum of the others."""
    if len(table) > 2 and any(
        re.match(r"(?i)(grand )?(total|sum)\b", c or "") for c in table.row(-1)
    ):
        for numbers in table.select(
            pl.all().str.replace_all(",", "").cast(pl.Float64, strict=False)
        ):
            if numbers[-1] and math.isclose(numbers[-1], numbers[:-1].sum(), rel_tol=1e-6):
                reading.guess("Skipped the last row, which is a total.")
                return table[:-1]
    return table


def _spaces_to_tabs(lines: pl.DataFrame) -> pl.Expr:
    """With one number on a line, the rest is one cell, so that a phrase stays whole."""
    line = text.str.strip_chars()
    first, last = share(lines, COUNT_FIRST) >= 0.8, share(lines, COUNT_LAST) >= 0.8
    if share(lines, r"^\S+( +\S+){2,}$") >= 0.8 and last:
        return line.str.replace_all(" +", "\t")
    if first and share(lines, r"^\S+ +\p{Lu}{2,} .*\p{Ll}") >= 0.5:
        return line.str.replace(" +", "\t").str.replace(" +", "\t")
    cut = line.str.replace(" +", "\t") if first else line.str.replace(r" +(\S+)$", "\t$1")
    may_be_header = pl.int_range(pl.len()) == 0
    return pl.when(may_be_header | line.str.contains(r"\d")).then(cut).otherwise(line)


def _with_empty_counts(lines: pl.DataFrame, mark: str) -> pl.DataFrame:
    """Where counts come first, a word that stands alone belongs in the second column."""
    if share(lines, rf'^{NUMBER} *[{mark}][^{mark}"]*$') < 0.6:
        return lines
    alone = text.str.contains(rf'^\p{{L}}[^{mark}"]*$')
    return lines.with_columns(pl.when(alone).then(mark + text).otherwise(text).alias("text"))


def _opening(lines: pl.DataFrame) -> list[str]:
    return [line[:10_000] + "\n" for line in lines["text"].head(300)]


def _loose_rows(lines: Iterable[str], mark: str) -> list[list[str]]:
    """Rows for guessing from. A stray quote must not swallow the rest."""
    lines = list(lines)
    try:
        return list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]


def _below_title(lines: pl.DataFrame, mark: str, reading: Reading) -> pl.DataFrame:
    """Skip opening lines that have one cell where the table has more, or lie above its header."""
    rows = [_loose_rows([line], mark)[0] for line in _opening(lines)]
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    usual = Counter(map(len, reversed(filled))).most_common(1)[0][0]
    skip = 0
    for index, cells in enumerate(filled[: min(MOST_TITLE_LINES, len(rows) - 1)]):
        numeric = any(re.fullmatch(NUMBER, cell) for cell in cells)
        if len(cells) >= max(usual, 2) and not numeric and WORD_NAMES & {*map(plain_name, cells)}:
            skip = index
            break
        prose = len(cells) == 1 < usual and re.search(r"\s|^sep=", cells[0])
        if prose and skip == index:
            skip += 1
        elif index == 0 and sum(plain_name(cell) in KNOWN_NAMES for cell in filled[1]) > 1:
            continue  # A row of group names, above the header.
        elif len(cells) >= usual and not re.search(r"[\s:]", "".join(cells[:1])):
            break
    if skip == 0 or reading.options.header is False:
        return lines
    reading.guess(f"Skipped {shown(lines['text'][0])} as a title.", "header")
    return lines.slice(skip)


def _uses_quotes(lines: pl.DataFrame, mark: str, width: int) -> bool:
    """In a corpus's TSV a quote is a token like any other: it opens a cell and never closes it."""
    quoted = lines.filter(text.str.contains(rf'(^|[{mark}]) *"'))["text"]
    if quoted.is_empty() or mark != "\t":
        return not quoted.is_empty()
    stray = quoted.str.contains(r'(^|\t) *"([^"\t]*\t|[^"\t]*"[^"\s])')
    return not (stray & (quoted.str.count_matches("\t", literal=True) == width - 1)).any()


def _quoted_cells(
    lines: pl.DataFrame, mark: str, names: list[str], reading: Reading
) -> pl.DataFrame:
    tidy = lines["text"].str.replace_all(rf'" +([{mark}])', '"$1') + "\n"
    reader = csv.reader(tidy, delimiter=mark, skipinitialspace=True, strict=True)
    done = 0

    def rows() -> Iterator[list[str]]:
        nonlocal done
        for row in reader:
            done = reader.line_num
            yield (row + [""] * len(names))[: len(names)]

    batches, remaining = [], rows()
    try:
        while batch := list(islice(remaining, 100_000)):
            batches.append(pl.DataFrame(dict(zip(names, zip(*batch, strict=True), strict=True))))
    except csv.Error:
        why = 'a quote is not closed where its cell ends. Close it, and write a " in a cell as "".'
        reading.refuse(why, lines["line"][done])
    return pl.concat(batches)
