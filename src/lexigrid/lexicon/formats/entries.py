"""Recognise a dictionary file's form, and read its entries as they are written."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from lexigrid.lexicon.formats import apple, columns, crosswords, delimited, lines, structured
from lexigrid.lexicon.formats.anki import read_anki
from lexigrid.lexicon.formats.archives import unpack
from lexigrid.lexicon.formats.hunspell import HUNSPELL, looks_like_hunspell, read_hunspell
from lexigrid.lexicon.formats.ngrams import read_ngrams
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.source_code import looks_like_source, read_source
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.formats.variants import split_variants
from lexigrid.lexicon.formats.zyzzyva import read_zyzzyva
from lexigrid.lexicon.settings import Format
from lexigrid.lexicon.sources import existing_file

SCHEMA = {"entry": pl.String, "definition": pl.String, "score": pl.Float64, "mark": pl.String}
CROSSWORD = "a crossword list"
LONGEST_TEXT = 1000
USUAL_TOP_SCORE, HIGHEST_CROSSWORD_SCORE = 100, 1000
QUOTED = "^(?:\"(.*)\"|'(.*)'|[“„«](.*)[”“»]|\u2018(.*)’),?$"
MARKED = r"^(.*[\p{L}\p{M}.])(?:[%!:;&#$^~+=<>@§†‡°¢£]{1,3}|\*)$"
"""An entry with the signs that 12dicts and Scrabble lists put after it."""
TWO_WORDS = r"^[^#\s]+\s+[^#/\s]"
THREE_WORDS = r"^[^#\s]+\s+[^#/\s]+\s+[^#\s]"

entry = pl.col("entry")


@dataclass(frozen=True)
class Entries:
    table: pl.DataFrame
    """entry, definition, score, and mark: a reason that the file itself gives for dropping it."""
    is_crossword: bool = False
    has_counts: bool = False
    """Whether it is a frequency list."""


def read_entries(reading: Reading, form: Format | None = None) -> Entries:
    try:
        table = _read(reading, form)
    except MemoryError:
        reading.refuse("there is not enough memory to read it. Save the words as plain text.")
    reading.check_count(len(table))
    has_counts = "counted" in table
    absent = [pl.lit(None, kind).alias(name) for name, kind in SCHEMA.items() if name not in table]
    table = table.with_columns(absent).select(*SCHEMA)
    return Entries(_tidied(table, reading), reading.form == CROSSWORD, has_counts)


def listed_words(
    words: Iterable[str],
    files: Iterable[str],
    language: str | None = None,
    guesses: list[str] | None = None,
) -> pl.Series:
    """Words from the config, and those of the files that it names. `guesses` is added to."""
    lists = [pl.Series("entry", list(words), pl.String).str.strip_chars()]
    for file in files:
        reading = Reading(existing_file(file), language=language)
        lists.append(read_entries(reading).table["entry"])
        if guesses is not None:
            guesses += [f"In {reading.path.name}: {guess}" for guess in reading.guesses]
    return pl.concat(lists)


def _read(reading: Reading, form: Format | None) -> pl.DataFrame:
    file = unpack(reading)
    if form in (None, "hunspell") and file.affixes is not None:
        reading.refuse_settings("a Hunspell dictionary", "column", "header")
        return read_hunspell(file.data, file.affixes, reading)
    if file.data.startswith(b"PAR1"):
        reading.refuse_settings("Parquet", "encoding", "header", "most_affixes")
        return _from_table(structured.read_parquet(file.data, reading), reading)
    if form is None and crosswords.is_crossword(file.data, file.suffix):
        return _answers(file.data, file.suffix, reading)
    data, suffix = to_utf8(file.data, reading, apple.declared_encoding(file.data)), file.suffix
    del file
    if form == "hunspell" or (form is None and looks_like_hunspell(data, suffix)):
        return _stems_alone(data, reading)
    reading.refuse_settings("a list that is no Hunspell dictionary", "most_affixes")
    if form == "apple" or (form is None and apple.looks_like_xml(data)):
        reading.refuse_settings("XML", "column", "header")
        return apple.read_apple(data, reading)
    if form == "source" or (form is None and looks_like_source(data, suffix)):
        return _from_table(read_source(data, reading), reading)
    if form == "json" or (form in (None, "words") and structured.looks_like_json(data, suffix)):
        return _from_table(structured.read_json(data, reading), reading)
    free = form is None and reading.options.column is None
    table = read_anki(data, reading) if form is None else None
    if table is None and (not free or (table := read_zyzzyva(data, reading)) is None):
        text = lines.split_lines(data, reading)
        del data
        if text.is_empty():
            return pl.DataFrame(schema=SCHEMA)
        table = _from_text(lines.without_title(text, reading), reading, form, suffix)
    if form is None and not reading.form.endswith("one entry a line"):
        reading.guess(f"Read it as {reading.form}.", "format")
    return table


def _answers(data: bytes, suffix: str, reading: Reading) -> pl.DataFrame:
    reading.refuse_settings("a crossword", "column", "header", "most_affixes")
    answers = crosswords.read_crossword(data, suffix, reading).answers(reading)
    reading.form = "the answers of a crossword"
    reading.guess(f"Read it as {reading.form}.")
    return pl.DataFrame({"entry": list(answers.values())}, {"entry": pl.String})


def _stems_alone(dic: bytes, reading: Reading) -> pl.DataFrame:
    if reading.dictionary_options.most_affixes != 0:
        stem = reading.path.name.partition(".")[0]
        why = (
            f"it is a Hunspell dictionary, which needs {stem}.aff beside it and the name "
            f"{stem}.dic. Put it there, or for the stems alone:"
        )
        reading.ask(
            why, "most_affixes", f"0. Set {reading.section}.format to lines if it is a plain list"
        )
    encoding, options = reading.encoding, reading.options
    reading.options = options.model_copy(update={"encoding": None})
    table = read_hunspell(dic, b"SET UTF-8", reading)
    reading.encoding, reading.options = encoding, options
    return table


def _from_text(
    text: pl.DataFrame, reading: Reading, form: Format | None, suffix: str
) -> pl.DataFrame:
    free = form is None and reading.options.column is None
    if free:
        text = delimited.with_tabs_before_counts(lines.without_bullets(text, reading))
        text = delimited.without_optional_counts(text, reading)
    header = columns.plain_name(text["text"][0][:100].split("\t")[0]) in columns.WORD_NAMES
    if form in ("words", "definitions"):
        reading.refuse_settings(f"the format {form}", "column")
    if form == "words":
        return lines.read_words(text, reading)
    if form == "definitions" or (free and not header and lines.has_definitions(text)):
        return lines.read_definitions(text, reading)
    if free and (words := delimited.words_in_one_line(text, reading)) is not None:
        return words
    if free and (ngrams := read_ngrams(text, reading)) is not None:
        return _from_table(ngrams, reading, "word")
    if reading.is_typed and _is_words_alone(text):
        return lines.read_words(text, reading)
    mark = None if form == "lines" else delimited.find_separator(text)
    if form == "crossword" and (mark is None or lines.share(text, ";") > 0.5):
        mark = ";"
    if mark is not None:
        table = delimited.read_cells(text, mark, reading, suffix)
        scored = form == "crossword" or (form is None and _is_crossword(table, mark))
        if scored and not columns.named(table, columns.SCORE_NAMES):
            reading.form = CROSSWORD
            table = table.rename(dict(zip(table.columns, ["word", "score"], strict=False)))
            return _from_table(table, reading, "word")
        return _from_table(table, reading)
    if form is None and "phrases" not in reading.dictionary_options.keep:
        _refuse_several_words(text, reading)
    table = _unquoted(lines.read_plain(text, reading)["entry"]).to_frame("1")
    return _from_table(columns.with_header(table, reading, suffix), reading)


def _refuse_several_words(text: pl.DataFrame, reading: Reading) -> None:
    # A file without settings, such as one of words to hide, may well be a list of short phrases.
    several = TWO_WORDS if reading.section else THREE_WORDS
    if (reading.section or len(text) > 2) and lines.share(text, several) > 0.6:
        example = text.filter(lines.text.str.strip_chars().str.contains(several))["text"][-1]
        reading.ask(
            f"most lines hold several words, such as {shown(example)}.",
            "format",
            "words if each is a word, or to definitions if only the first is. "
            f"If they are phrases, set {reading.section}.keep to [phrases]",
        )


def _is_words_alone(text: pl.DataFrame) -> bool:
    """Whether the lines are words with spaces or commas between them, and nothing else."""
    first = text["text"][0][:200].replace(",", " ").split()
    if len(first) > 1 and all(columns.plain_name(name) in columns.KNOWN_NAMES for name in first):
        return False
    cells = r"^[\p{L}\p{M}'’-]+(?:(?: +[\p{L}\p{M}'’-]+)*|(?:, *[\p{L}\p{M}'’-]+)*,?)$"
    several = lines.share(text, " ") >= 0.5 or lines.share(text, r",\s*\S") > 0
    return several and lines.share(text, cells) >= 0.9


def _is_crossword(table: pl.DataFrame, mark: str) -> bool:
    """`ETUI;25`, with no header to say that the numbers are scores.

    A spreadsheet saves that as `ETUI,25`. It then differs from a frequency list in its capitals,
    and in numbers that go up to 100 in fives.
    """
    if table.width < 2 or columns.has_header(table) or columns.is_numeric(table.to_series(0)):
        return False
    words, cells = table.get_columns()[:2]
    if not columns.is_numeric(cells) or columns.is_rank(cells):
        return False
    scores = cells.cast(pl.Float64, strict=False).drop_nulls()
    if mark == ";":
        return (scores > HIGHEST_CROSSWORD_SCORE).sum() <= len(table) // 1000
    in_scale = ((scores <= USUAL_TOP_SCORE) & (scores % 5 == 0)).sum() > 0.8 * len(table)
    in_capitals = columns.share_of(words, r"\p{Ll}") == 0
    return mark != " " and table.width == 2 and in_capitals and in_scale


def _from_table(table: pl.DataFrame, reading: Reading, words: str | None = None) -> pl.DataFrame:
    if table.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    if words is None or reading.options.column:
        words = columns.word_column(table, reading)
    picked = {"entry": table[words].fill_null("")}
    if definitions := columns.definition_column(table, words):
        picked["definition"] = table[definitions]
    options = reading.dictionary_options
    numeric = table.select(cells.name for cells in table.drop(words) if columns.is_numeric(cells))
    if columns.named(numeric, columns.SCORE_NAMES) and options.format != "table":
        reading.form = CROSSWORD
        reading.guess(f"Read it as {CROSSWORD}.", "format")
    counts = None if reading.form == CROSSWORD else _count_column(table, words)
    if counts is not None:
        # Where only some words have a count, it is a plain list with remarks.
        if table[counts].null_count() < len(table) / 5:
            return pl.DataFrame(picked).with_columns(counted=True)
        return pl.DataFrame(picked)
    # Scores rank grids, so an id or a year must not pass for one unless the user asks for scores.
    scores = columns.named(table.drop(words), columns.SCORE_NAMES)
    scores = scores or columns.named(numeric, columns.RATING_NAMES)
    if not scores and (options.min_score is not None or reading.form == CROSSWORD):
        scores = numeric.columns
    if len(scores) == 1:
        picked["score"] = _scores(table[scores[0]], reading)
    elif numeric.width == 1 and reading.section and columns.has_header(table):
        reading.guess(f"Took column {shown(numeric.columns[0])} not to hold scores.", "min_score")
    return pl.DataFrame(picked)


def _scores(cells: pl.Series, reading: Reading) -> pl.Series:
    decimals = cells.str.normalize("NFKC").str.replace(r"^(\d+),(\d\d?)$", "${1}.${2}")
    scores = decimals.cast(pl.Float64, strict=False)
    if len(unread := cells.filter(scores.is_null() & (cells != ""))):
        what = f"Passed over scores that are not numbers, such as {shown(unread[0])}"
        reading.guess(f"{what}: {len(unread):,}.")
    return scores


def _count_column(table: pl.DataFrame, words: str) -> str | None:
    """A column that is named like counts, or one without a name whose numbers vary."""
    names = set().union(*columns.COUNT_NAMES)
    for name in columns.count_columns(table, words):
        plain, cells = columns.plain_name(name), table[name]
        if plain in names or columns.LOGARITHM.search(plain):
            return name
        lengths = table[words].str.len_chars().cast(pl.String)
        if (
            (name.isdigit() or name == "value")
            and cells.n_unique() > 1
            and (cells != lengths).any()
        ):
            return name
    return None


def _unquoted(texts: pl.Series) -> pl.Series:
    texts = texts.str.strip_chars()
    if not texts.str.contains(QUOTED).any():
        return texts
    inner = texts.str.strip_suffix(",").str.slice(1).str.head(-1).str.strip_chars()
    return inner.zip_with(texts.str.contains(QUOTED), texts)


def _tidied(table: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Without quotes, invisible characters and the markers of 12dicts and Scrabble lists."""
    table = table.with_columns(pl.col("entry", "definition").str.head(LONGEST_TEXT))
    if not table["entry"].str.contains(r"\P{L}").any():
        return table
    table = table.with_columns(_unquoted(table["entry"].str.replace_all(r"\p{Cf}", "")))
    if HUNSPELL in reading.form:
        return table
    marked = entry.str.contains(MARKED)
    if count := table.select(marked.sum()).item():
        example = shown(table.filter(marked)["entry"][0])
        more = f", and likewise in {count - 1:,} more" if count > 1 else ""
        colons = " A colon marks an abbreviation." * table["entry"].str.ends_with(":").any()
        reading.guess(f"Took the sign that ends {example} as a marker{more}.{colons}")
        colon = marked & entry.str.contains(r":\W*$")
        table = table.with_columns(
            entry.str.replace(MARKED, "${1}"),
            mark=pl.when(colon).then(pl.lit("abbreviation")).otherwise("mark"),
        )
    return split_variants(table, reading)
