"""Find a table's header, and the columns that hold its words, definitions and numbers.

Every cell is text, so that `null`, `nan` and `true` stay words.
"""

import re
from collections.abc import Collection, Sequence

import polars as pl

from lexigrid.lexicon.formats.reading import Reading, shown

NUMBER = r"[-+]?(?:\d[\d.,'’_\u00a0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)?%?"
WORD_NAMES = {
    *("word", "words", "wordlist", "headword", "entry", "spelling", "token", "term", "answer"),
    "ngram",
    *("wort", "mot", "ortho", "palabra", "parola", "woord", "ord"),
}
MAYBE_WORD_NAMES = {"lemma", "form", "wordform", "text", "name"}
DEFINITION_NAMES = {"definition", "definitions", "def", "meaning", "gloss", "clue", "description"}
COUNT_NAMES = (
    {"count", "counts", "freqcount", "wordcount", "occurrences", "n"},
    {"frequency", "freq", "wordfreq", "anzahl", "häufigkeit", "fréquence", "frecuencia"},
    {"ratio", "share", "probability", "subtlwf", "permillion", "freqpm", "fpmw"},
)
"""Best first. Any of them gives the same shares, but counts are not rounded."""
SCORE_NAMES = {"score", "scores", "wordscore"}
RATING_NAMES = {"rating", "quality"}
"""These rank words as scores do, but do not make the table a crossword list."""
NOT_COUNTS = {"rank", "id", "index", "length", "no"}
LOGARITHM = re.compile("zipf|^lg10wf$|^log10")
OTHER_NAMES = {"id", "pos", "partofspeech", "tag", "type", "category", "note", "notes", "language"}
KNOWN_NAMES = WORD_NAMES | DEFINITION_NAMES | OTHER_NAMES | {"count", "frequency", "score"}
PARTS_OF_SPEECH = r"(?i)^(n|v|noun|verb|adj|adjective|adv|adverb|prep|pron|conj|interj|det)\.?$"


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def share_of(cells: pl.Series, pattern: str) -> float:
    """Among a sample of the cells that are not empty."""
    cells = cells.gather_every(len(cells) // 1000 | 1)
    cells = cells.filter(cells != "")
    return int(cells.str.contains(pattern).sum()) / max(len(cells), 1)


def is_numeric(cells: pl.Series) -> bool:
    return share_of(cells, rf"^(?:{NUMBER}|\d{{1,3}}( \d{{3}})+)$") >= 0.6


def has_header(table: pl.DataFrame) -> bool:
    """Columns without a name go by their number."""
    return not all(name.isdigit() for name in table.columns)


def with_header(table: pl.DataFrame, reading: Reading, suffix: str) -> pl.DataFrame:
    """Name the columns after the first row, if that is a header."""
    first = [cell or "" for cell in table.row(0)]
    header = reading.options.header
    if header is None:
        header = _is_header(first, table.slice(1), reading, suffix)
        if header:
            reading.guess(f"Took {shown(', '.join(first))} as the header.", "header")
    if not header:
        return table
    names = [
        name if name and name not in first[:index] and not name.isdigit() else number
        for index, (name, number) in enumerate(zip(first, table.columns, strict=True))
    ]
    return table.slice(1).rename(dict(zip(table.columns, names, strict=True)))


def _is_header(first: list[str], rest: pl.DataFrame, reading: Reading, suffix: str) -> bool:
    names = list(map(plain_name, first))
    wanted = reading.options.column
    if wanted and not wanted.isdigit():
        return True
    above_numbers = [cell for cell, cells in zip(first, rest, strict=True) if is_numeric(cells)]
    if any(above_numbers):
        return not any(re.fullmatch(rf"(?:{NUMBER} ?)+", cell) for cell in above_numbers)
    known = not {*WORD_NAMES, *MAYBE_WORD_NAMES}.isdisjoint(names)
    if sum(map(bool, first)) > 1:
        return known or not DEFINITION_NAMES.isdisjoint(names)
    if suffix in (".csv", ".tsv"):
        return known
    if names[0] not in ("word", "words") or len(rest) < 3:
        return False
    # In a plain list `word` is a word, unless it is out of the list's order or case.
    words = rest.to_series().head(1000)
    out_of_order = words.str.to_lowercase().is_sorted() and names[0] > words[0].lower()
    return out_of_order or (first[0] != first[0].upper() and share_of(words, r"\p{Ll}") == 0)


def named(table: pl.DataFrame, names: Collection[str]) -> list[str]:
    return [name for name in table.columns if plain_name(name) in names]


def chosen(table: pl.DataFrame, wanted: str, reading: Reading, setting: str) -> str:
    """The column that a setting names or numbers."""
    found = [name for name in table.columns if name == wanted]
    found = found or [name for name in table.columns if name.lower() == wanted.lower()]
    if not found and wanted.isdecimal() and has_header(table) and int(wanted) > 0:
        found = table.columns[int(wanted) - 1 : int(wanted)]
    if not found:
        there = _listing(table, table.columns)
        reading.ask(f"there is no column {shown(wanted)}, only {there}.", setting, "one of them")
    return found[0]


def only(table: pl.DataFrame, found: list[str], what: str, reading: Reading, setting: str) -> str:
    """The one column that could hold `what`."""
    if len(found) > 1:
        many = "two" if len(found) == 2 else len(found)
        why = f"{many} columns could hold the {what}, {_listing(table, found)}."
        could_join = setting == "column" and reading.options is reading.dictionary_options
        joining = f". If they all do, set {reading.section}.format to words" if could_join else ""
        reading.ask(why, setting, f"one of them{joining}")
    if not found:
        why = f"no column seems to hold {what}. There is {_listing(table, table.columns)}."
        reading.ask(why, setting, "the right one")
    if table.width > 1:
        label = found[0] if found[0].isdigit() else shown(found[0])
        reading.guess(f"Took the {what} from column {label}.", setting)
    return found[0]


def word_column(table: pl.DataFrame, reading: Reading) -> str:
    if reading.options.column:
        return chosen(table, reading.options.column, reading, "column")
    textual = table.select(name for name in table.columns if not is_numeric(table[name]))
    if table.width == 1 or textual.width == 1:
        found = textual.columns or table.columns
    elif is_anc(table):
        found = table.columns[:1]
    else:
        found = named(textual, WORD_NAMES) or named(textual, MAYBE_WORD_NAMES)
        found = found or [cells.name for cells in textual if _could_be_words(cells)]
        if len(found) == 2 and (table[found[0]] == table[found[1]]).all():
            found = found[:1]
    return only(table, found, "words", reading, "column")


def definition_column(table: pl.DataFrame, words: str) -> str | None:
    others = table.drop(words)
    found = named(others, DEFINITION_NAMES)
    if not has_header(table):
        found = [cells.name for cells in others if share_of(cells, r"\p{L}\W* \W*\p{L}") > 0.5]
    return found[0] if found else None


def is_rank(cells: pl.Series) -> bool:
    """Numbers that count the rows."""
    numbers = cells.head(1000).str.strip_chars(".):").cast(pl.Int64, strict=False)
    if len(numbers) < 3 or numbers.null_count():
        return False
    steps = numbers.diff().drop_nulls()
    return (steps == 1).all() and numbers[0] in (0, 1)


def count_columns(table: pl.DataFrame, words: str) -> list[str]:
    """The columns that could say how often each word is used, by their names if any tell."""
    numeric = table.select(cells.name for cells in table.drop(words) if is_numeric(cells))
    by_name = [named(numeric, names) for names in COUNT_NAMES]
    by_name.append([name for name in numeric.columns if LOGARITHM.search(plain_name(name))])
    if found := next(filter(None, by_name), []):
        return found
    found = [c.name for c in numeric if plain_name(c.name) not in NOT_COUNTS and not is_rank(c)]
    if len(found) > 1 and found[0] == table.columns[0] == "1" and _rises(table["1"]):
        return found[1:]
    return found


def _rises(cells: pl.Series) -> bool:
    """As ids with gaps do, such as those of the Leipzig corpora."""
    steps = cells.head(1000).cast(pl.Int64, strict=False).diff().slice(1)
    return not steps.null_count() and (steps > 0).all()


def is_anc(table: pl.DataFrame) -> bool:
    """Word, lemma, part of speech and count, as the American National Corpus gives them."""
    if table.width != 4 or has_header(table):
        return False
    *_, tags, counts = table.get_columns()
    return share_of(tags, r"^[A-Z$|]{2,}\d?$") > 0.6 and is_numeric(counts)


def _could_be_words(cells: pl.Series) -> bool:
    if plain_name(cells.name) in DEFINITION_NAMES | OTHER_NAMES:
        return False
    if cells.null_count() > len(cells) / 2:
        return False
    head = cells.head(1000).drop_nulls()
    varied = head.n_unique() > len(head) / 5 and share_of(cells, PARTS_OF_SPEECH) < 0.6
    return varied and share_of(cells, r"^[\p{L}\p{M}'’-]+$") > 0.5


def _listing(table: pl.DataFrame, names: Sequence[str]) -> str:
    def describe(name: str) -> str:
        example = table[name].drop_nulls().head(1).to_list()
        return f"{name} ({shown(example[0])}…)" if name.isdigit() and example else shown(name)

    *others, last = map(describe, names[:12])
    return f"{', '.join(others)} and {last}" if others else last
