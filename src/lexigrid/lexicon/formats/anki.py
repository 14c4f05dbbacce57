"""Read the notes or cards that Anki exports as plain text.

Opening lines such as `#separator:tab` and `#deck column:2` say how to read the rest. The other
columns are a note's fields, which may hold HTML.
"""

import csv
import html
import io
import re
from collections import defaultdict

import polars as pl

from lexigrid.lexicon.formats.reading import Reading

HEADING = re.compile(
    rb"(?i)(?:\s*\"?#(?:separator|html|tags|columns|notetype|deck|if matches|\w+ column):.*\n)+"
)
HTML_IN_FRONT = re.compile(rb"(?m)^[^\t\n]{0,200}(</\w+>|<br>|\w&nbsp;|\[sound:)[^\t\n]{0,200}\t")
"""All that shows an export to be Anki's, if it is too old to have the opening lines."""
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
UNSEEN = re.compile(r"(?is)\[sound:[^\]]*\]|<(style|script)\b.*?</\1>")
LINE_BREAK = re.compile(r"(?i)</?(br|div|p|hr|li|tr|table|h\d)\b[^<>]*>")
CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
WORD = re.compile(r"[^\s\d.,;:?!/]+( \(.*\))?")

Note = dict[int, list[str]]
"""The lines of text in each field, by the field's column from 1."""


def read_anki(data: bytes, reading: Reading) -> pl.DataFrame | None:
    """entry and definition, or None if the text is not Anki's."""
    heading = found[0] if (found := HEADING.match(data)) else b""
    is_old = reading.is_typed and HTML_IN_FRONT.search(data, 0, 2**16)
    if not is_old and not re.search(rb"(?i)#(separator|html|\w+ column):", heading):
        return None
    reading.form = "an export from Anki"
    reading.check_count(data.count(b"\n"), "lines")
    rows: list[tuple[str, str | None]] = []
    for notes in _notes_by_type(heading.decode(), data[len(heading) :].decode(), reading):
        column = _word_column(notes, reading)
        are_alphagrams = all(_is_alphagram(note.get(column, [""])[0]) for note in notes)
        for note in notes:
            others = [" ".join(lines) for number, lines in note.items() if number != column]
            front = note.get(column, [""])
            words = CLOZE.findall(" ".join(front)) or [front[0].partition(" (")[0]]
            answers = _anagrams(front[0], " ".join(others)) if are_alphagrams else []
            meaning = others[0] if len(others) == 1 and not answers else None
            rows += [(word, meaning) for word in answers or words]
    return pl.DataFrame(rows, {"entry": pl.String, "definition": pl.String}, orient="row")


def _notes_by_type(heading: str, body: str, reading: Reading) -> list[list[Note]]:
    """Each type of note has fields of its own."""
    keys = {key.lower(): value for key, value in re.findall(r"#([^:\n]+):(.*)", heading)}
    named = keys.get("separator", "tab")
    mark = SEPARATORS.get(re.sub(r"\W", "", named).lower(), named[:1] or "\t")
    if mark not in body and any(key.endswith(" column") for key in keys):
        mark = max(",;\t", key=body.count)  # A spreadsheet has saved it with its own separator.
    columns = {
        key.removesuffix(" column"): int(number[0])
        for key, value in keys.items()
        if key.endswith(" column") and (number := re.search("[0-9]{1,4}", value))
    }
    is_html = "false" not in keys.get("html", "").lower()
    reader, notes = csv.reader(io.StringIO(body), delimiter=mark, strict=True), defaultdict(list)
    try:
        for row in reader:
            cells = dict(enumerate(row, 1))
            fields = {
                n: _lines(cell, is_html) for n, cell in cells.items() if n not in columns.values()
            }
            if note := {number: lines for number, lines in fields.items() if lines}:
                notes[cells.get(columns.get("notetype", 0))].append(note)
    except csv.Error as error:
        line = heading.count("\n") + reader.line_num
        reading.refuse(f"it is not as Anki writes it ({error}). Export the notes again.", line)
    return list(notes.values())


def _lines(field: str, is_html: bool) -> list[str]:
    text = UNSEEN.sub("", field)
    if is_html:
        text = html.unescape(re.sub("<[^<>]*>", "", LINE_BREAK.sub("\n", text)))
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _word_column(notes: list[Note], reading: Reading) -> int:
    """The first field that mostly holds one word. A deck may ask for the word on its back."""
    numbers = sorted({number for note in notes for number in note})
    if wanted := reading.options.column:
        if wanted not in map(str, numbers):
            reading.ask(f"it has no field in column {wanted}.", "column", f"one of {numbers}")
        return int(wanted)
    for number in numbers:
        fields = [note[number] for note in notes if number in note]
        words = [one for one in fields if WORD.fullmatch(one[0]) or CLOZE.search(" ".join(one))]
        if len(words) >= len(notes) / 2:
            reading.guess(f"Took the words from column {number}.", "column")
            return number
    reading.refuse(
        "no field of these notes holds single words. "
        "In Anki, export the deck of words alone, as Notes in Plain Text."
    )


def _is_alphagram(text: str) -> bool:
    """Word-game decks show a word's letters in order, and have its anagrams on the back."""
    return list(text) == sorted(text)


def _anagrams(letters: str, text: str) -> list[str]:
    wanted = sorted(letters.lower())
    return [word for word in re.findall(r"\w+", text) if sorted(word.lower()) == wanted]
