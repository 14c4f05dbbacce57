"""Read a table of words and their texts, as people type it.

A CSV reader will not do, because clues hold quotes and commas that nobody escaped:

    WRAP,"Cut!" follower, at last,1999

So each row is cut at every separator outside a well-quoted cell, and the pieces are kept as typed.
The text then takes back the pieces that are its own, and the columns after it move left.
"""

import re
from dataclasses import dataclass

import polars as pl

from lexigrid.lexicon.formats import columns
from lexigrid.lexicon.formats.columns import plain_name, share_of
from lexigrid.lexicon.formats.lines import MOST_TITLE_LINES, sample_of
from lexigrid.lexicon.formats.reading import MOST_COLUMNS, Reading, shown

WORD_NAMES = columns.WORD_NAMES | {"answers", "solution", "lemma", "lösung", "réponse", "respuesta"}
TEXT_NAMES = columns.DEFINITION_NAMES | {
    *("meanings", "clues", "cluetext", "hint", "hints", "question", "explanation", "translation"),
    *("bedeutung", "erklärung", "frage", "hinweis", "définition", "indice"),
    *("definición", "significado", "pista"),
}
QUOTED = r' *"(?:[^"]|"")*" *'
IN_QUOTES = f"^{QUOTED}$"

cells = pl.col("cells")


@dataclass(frozen=True)
class TableLayout:
    width: int
    """The cells in a row whose text is in one piece."""
    word: int
    text: int


def read_table(lines: pl.DataFrame, mark: str, reading: Reading, wanted: str) -> pl.DataFrame:
    """word, text and the other named columns. It is empty if no column holds words or texts.

    `wanted` is `clue` or `meaning`: the column to take from a table that has both.
    """
    quoting = mark != "\t" or _tabs_have_quoting(lines["text"])
    header, rows = _split_header(_rows(lines["text"], mark, quoting), reading)
    if rows.is_empty():
        return pl.DataFrame()
    if len(header) > MOST_COLUMNS or len(rows["cells"][0]) > MOST_COLUMNS:
        reading.refuse(f"it has more than {MOST_COLUMNS} columns. Put one word on a line.")
    names = [plain_name(cell) for cell in header]
    layout = _layout(rows, names, mark, reading, wanted)
    if layout is None:
        return pl.DataFrame()
    rows = rows.with_columns(spill=pl.lit(0) if mark == "\t" else _spill(rows, layout, header))

    def column(place: int) -> pl.Expr:
        if place == layout.text:
            typed = cells.list.slice(place, pl.col("spill") + 1).list.join(mark)
            typed = typed.str.strip_chars_end(f" {mark}")
        else:
            typed = _cell(place + pl.col("spill") * (place > layout.text))
        return (_unquoted(typed) if quoting else typed).str.strip_chars().replace("", None)

    if quoting:
        _refuse_open_quotes(rows, mark, reading)
    places = {name: names.index(name) for name in names if name}
    places |= {"word": layout.word, "text": layout.text}
    return rows.select(column(place).alias(name) for name, place in places.items())


def _tabs_have_quoting(lines: pl.Series) -> bool:
    """Whether a program put quotes round cells. If not, `"Hello!"` is a clue with its quotes."""
    typed = lines.filter(lines.str.contains('"', literal=True)).str.split("\t").explode()
    whole = typed.str.contains(IN_QUOTES)
    if (typed.str.contains('^ *[^" ].*".*"|^ *"[^"]+" *[^" ]') & ~whole).any():
        return False
    needless = whole & ~typed.str.contains('[,;]|""')
    return not needless.any() or share_of(lines, f"^{QUOTED}\t") > 0.9


def _rows(lines: pl.Series, mark: str, quoting: bool) -> pl.DataFrame:
    """cells: a row's pieces as typed. A quoted cell may run over several lines."""
    if not quoting or not lines.str.contains('"', literal=True).any():
        return lines.str.split(mark).to_frame("cells")
    whole = lines.str.join("\n") + "\n"
    pieces = whole.str.extract_all(f"(?:{QUOTED}|[^{mark}\n]*)[{mark}\n]").explode()
    row = cells.str.ends_with("\n").shift(fill_value=False).cum_sum().alias("row")
    grouped = pieces.to_frame("cells").group_by(row, maintain_order=True)
    found = grouped.agg(cells.str.head(-1)).drop("row")
    return found.filter(cells.list.join("").str.contains(r'[^\s"]'))


def _split_header(rows: pl.DataFrame, reading: Reading) -> tuple[list[str], pl.DataFrame]:
    """The header's cells, if there is one, and the rows below it or below any title."""
    opening: list[list[str]] = rows["cells"].head(MOST_TITLE_LINES + 1).to_list()
    for index, row in enumerate(opening):
        names = {plain_name(cell) for cell in row} - {""}
        if (names & WORD_NAMES and names & TEXT_NAMES) and all(map(_is_preamble, opening[:index])):
            return row, rows[index + 1 :]
    start = next((index for index, row in enumerate(opening) if not _is_title(row)), 0)
    if start:
        reading.guess(f"Skipped {shown(opening[0][0])} as a title.")
    if opening and _is_header(opening[start], rows[start + 1 :]):
        reading.guess(f"Took {shown(', '.join(opening[start]))} as the header.")
        return opening[start], rows[start + 1 :]
    if opening and plain_name(opening[start][0]) == "word":
        reading.guess("Took the first row as the word 'word'. A header would be `word,meaning`.")
    return [], rows[start:]


def _is_preamble(row: list[str]) -> bool:
    return _is_title(row) or sum(bool(cell.strip(' "')) for cell in row) == 1


def _is_title(row: list[str]) -> bool:
    filled = [cell for cell in row if cell.strip(' "')]
    return (len(filled) == 1 and " " in filled[0].strip()) or bool(re.search("[:=]", row[0]))


def _is_header(row: list[str], rest: pl.DataFrame) -> bool:
    """For a row with only one of the two names. `word,Promise` is a word and its clue."""
    names = [name for cell in row if (name := plain_name(cell))]
    below = _columns(sample_of(rest), len(row))
    known = [name for name in names if name in WORD_NAMES | columns.KNOWN_NAMES - TEXT_NAMES]
    named_texts = [name for name in names if name in TEXT_NAMES]
    if len(named_texts) == 1 and names[0] not in TEXT_NAMES:
        return not any(share_of(cells, r"^\p{Lu}+$") > 0.9 for cells in below) or bool(known)
    if not known and not named_texts:
        return False
    unlike_its_column = (
        (columns.is_numeric(cells) and cell.strip(' "').isalpha())
        or (share_of(cells, r"^\p{Lu}+$") > 0.9 and not cell.isupper())
        or (share_of(cells, r"^\p{Ll}+$") > 0.9 and cell.istitle())
        for cell, cells in zip(row, below, strict=True)
    )
    return len(known) > 1 or any(unlike_its_column)


def _layout(
    rows: pl.DataFrame, names: list[str], mark: str, reading: Reading, wanted: str
) -> TableLayout | None:
    sample = sample_of(rows).with_columns(width=_filled_width())
    widths = sample.filter(pl.col("width") > 1)["width"]
    if names:
        width = max(place for place, name in enumerate(names) if name) + 1
    elif widths.is_empty():
        return None
    else:
        width = min(widths.mode().to_list())
    found = _columns(sample if names else sample.filter(width=width), width)
    textual = [place for place, cells in enumerate(found) if _is_textual(cells)]

    named = [place for place, name in enumerate(names) if name in WORD_NAMES]
    unnamed = [place for place in textual if not names or names[place] not in TEXT_NAMES]
    if not named and not unnamed:
        return None
    word = named[0] if named else _likeliest({p: _like_answers(found[p]) for p in unnamed})

    if named := [place for place, name in enumerate(names) if name in TEXT_NAMES]:
        asked = [place for place in named if names[place].startswith(wanted)]
        return TableLayout(width, word, (asked or named)[0])
    others = [place for place in textual if place != word]
    if not others and width == 2:  # A clue need have no letter: `2+2`.
        others = [1 - word]
    if not others:
        return None
    if names and len(others) > 1:
        reading.refuse("several columns could hold the text. Name one `meaning` or `clue`.")
    text = _likeliest({place: share_of(found[place], r"\S \S") for place in others})
    # Neighbouring columns of text are one text with commas in it, unless every row has them all.
    regular = len(widths) > 2 and widths.n_unique() == 1
    spaced = share_of(sample["cells"].list.join(mark), f"[{mark}] ") == 1
    if mark != "\t" and (spaced or not regular):
        while text - 1 in others:
            text -= 1
        pieces = next(count for count in range(1, width + 1) if text + count not in others)
        others = [place for place in others if not text < place < text + pieces]
        width, word = width - pieces + 1, word - (pieces - 1) * (word > text)
    if names or len(others) > 1 or text < word:
        reading.guess(f"Took the words from column {word + 1}, and the text from {text + 1}.")
    return TableLayout(width, word, text)


def _spill(rows: pl.DataFrame, layout: TableLayout, header: list[str]) -> pl.Expr:
    """How many of the cells after a row's text are really pieces of it."""
    surplus = (_filled_width() - layout.width).clip(0)
    if header:
        # Empty cells count too, unless most rows have them: `a,b, c,` under `word,clue,note`.
        usual = min(sample_of(rows)["cells"].list.len().mode().to_list())
        ragged = (cells.list.len().cast(pl.Int64) - max(usual, len(header))).clip(0)
        # What a spreadsheet has under an empty heading is a column of its own.
        surplus = ragged if len(header) > layout.width else pl.max_horizontal(surplus, ragged)
    if layout.word > layout.text:
        return surplus
    # A comma in a sentence has a space after it, which tells it from the row's other commas.
    following = cells.list.slice(layout.text + 1).list.eval(pl.element().str.contains(r"^ +\S"))
    with_spaces = pl.concat_list(following, False).list.arg_min().cast(pl.Int64)
    bare = _cell(layout.text).str.contains(r'^[^ "]').fill_null(False)
    return pl.max_horizontal(surplus, with_spaces * bare)


def _refuse_open_quotes(rows: pl.DataFrame, mark: str, reading: Reading) -> None:
    typed = rows["cells"].list.join(mark)
    for row in typed.filter(typed.str.contains(f'^([^"]*[{mark}])? *"[^"]*$')).head(1):
        reading.refuse(f"a quote is not closed in the row {shown(row)}. Close it, or remove it.")


def _like_answers(cells: pl.Series) -> float:
    return 2 * share_of(cells, r"^\p{Lu}[\p{Lu} '’-]+$") + share_of(cells, r"^[\p{L}\p{M}'’-]+$")


def _likeliest(scores: dict[int, float]) -> int:
    """The first column that no other clearly beats."""
    return next(place for place, score in scores.items() if score >= max(scores.values()) - 0.25)


def _is_textual(cells: pl.Series) -> bool:
    return share_of(cells, r"\p{L}") > 0.5 and share_of(cells, columns.PARTS_OF_SPEECH) <= 0.6


def _columns(rows: pl.DataFrame, width: int) -> list[pl.Series]:
    tidy = (_unquoted(_cell(place)).str.strip_chars().alias(str(place)) for place in range(width))
    return rows.select(tidy).get_columns()


def _filled_width() -> pl.Expr:
    """A row's cells, without the empty ones at its end."""
    filled = cells.list.reverse().list.eval(pl.element().str.contains(r'[^\s"]'))
    return (cells.list.len() - filled.list.arg_max()).cast(pl.Int64)


def _cell(place: int | pl.Expr) -> pl.Expr:
    return cells.list.get(place, null_on_oob=True)


def _unquoted(cell: pl.Expr) -> pl.Expr:
    inner = cell.str.strip_chars(" ").str.slice(1).str.head(-1).str.replace_all('""', '"')
    return pl.when(cell.str.contains(IN_QUOTES)).then(inner).otherwise(cell)
