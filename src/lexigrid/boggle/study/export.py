"""Write a study list as a spreadsheet, or as a deck of Anki cards."""

import html
import re
from pathlib import Path
from typing import Any

import polars as pl

from lexigrid.boggle.game.dice import BLOCK
from lexigrid.boggle.game.notation import Board
from lexigrid.boggle.game.theme_words import board_with
from lexigrid.boggle.study.study_list import WordsToStudy
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.notices import credit_for
from lexigrid.storage.files import replacing, user_path, write_text
from lexigrid.storage.hashes import value_hash

DATA_FILES = ("card.css",)

NOTE_TYPE_ID = 1_724_905_311
"""Anki updates a deck in place only if this and FIELDS stay as they are."""
FIELDS = ("Word", "Question", "Board", "Path", "Meaning", "Hooks", "Odds", "Credit")
FRONT = '<p class="question">{{Question}}</p>{{Board}}'
BACK = (
    '<p class="word" dir="auto">{{Word}}</p>{{Path}}'
    '{{#Meaning}}<p class="tex2jax_ignore mathjax_ignore" dir="auto">{{Meaning}}</p>{{/Meaning}}'
    '<p>{{Hooks}}</p><p class="aside">{{Odds}}</p><p class="aside credit">{{Credit}}</p>'
)


def check_file(out: Path | str) -> None:
    """Refuse what `write_file` cannot write, before the work starts."""
    if Path(out).suffix.lower() not in (".csv", ".apkg"):
        raise InputError(f"cannot tell what to write to '{out}'. End its name in .csv or .apkg.")
    if user_path(out).is_dir():
        raise InputError(f"'{out}' is a folder. Give the name of a file to write.")


def write_file(study: WordsToStudy, out: Path | str) -> None:
    write = write_csv if Path(out).suffix.lower() == ".csv" else write_deck
    write(study, user_path(out))


def write_csv(study: WordsToStudy, path: Path) -> None:
    """The byte order mark tells Excel that the file is UTF-8."""
    # With a column called `spelling`, the file could not be given back as a list of known words.
    words = study.words.rename({"spelling": "written_as"})
    table = words.with_row_index("rank", offset=1).with_columns(
        pl.col("front_hooks", "back_hooks", "hooked").list.join(" "),
        credit=pl.Series(
            [credit_for([source]) for source in study.words["source"]], dtype=pl.String
        ),
        note=pl.lit(study.edition.note or None, pl.String),
    )
    # A spreadsheet would run a cell that starts with one of these as a formula.
    plain = table.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    write_text("\ufeff" + plain.write_csv(), path)


def write_deck(study: WordsToStudy, path: Path) -> None:
    """A note's id comes from its dictionary, edition and word, so a new deck updates the old."""
    import genanki

    note_type = genanki.Model(
        NOTE_TYPE_ID,
        "lexigrid: find the word",
        fields=[{"name": name} for name in FIELDS],
        templates=[{"name": "Find the word", "qfmt": FRONT, "afmt": BACK}],
        css=(Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8"),
    )
    names = [study.dictionary, study.edition.name]
    deck_id = 2**30 + int(value_hash(names), 16) % 2**30
    deck = genanki.Deck(deck_id, "lexigrid: {}, {}".format(*names), _text(study.edition.note))
    for rank, row in enumerate(study.words.iter_rows(named=True)):
        guid = genanki.guid_for("lexigrid", *names, row["word"])
        deck.add_note(genanki.Note(note_type, _fields(row, study), guid=guid, due=rank))
    with replacing(path) as partial:
        genanki.Package(deck).write_to_file(partial)


def _fields(row: dict[str, Any], study: WordsToStudy) -> list[str]:
    board, path = board_with(row["word"], study.edition, study.seed)
    return [
        _text(row["spelling"]),
        f"Find the word of {row['length']} letters from the filled tile to the dashed one.",
        _drawn(board, {path[-1]: ("last", ""), path[0]: ("first", "")}),
        _drawn(board, {cell: ("on", str(step)) for step, cell in enumerate(path, 1)}),
        _text(row["meaning"] or ""),
        f"Hooks: {_text(', '.join(row['hooked']))}" if row["hooked"] else "No hooks",
        f"On {100 * row['probability']:.3g}% of boards. Points: {row['points']:,}. "
        f"Known to about {row['known']:.0%} of people.",
        _text(" ".join([credit_for([row["source"]]) or "", study.edition.note]).strip()),
    ]


def _drawn(board: Board, marks: dict[tuple[int, int], tuple[str, str]]) -> str:
    """A board as a table. `marks` gives a row and column its class, and its number on the path."""

    def tile(face: str, place: tuple[int, int]) -> str:
        if face == BLOCK:
            return '<td class="block"></td>'
        kind, step = marks.get(place, ("off", ""))
        return f'<td class="{kind}">{_text(face.capitalize())}{step and f"<sup>{step}</sup>"}</td>'

    rows = ("".join(tile(f, (r, c)) for c, f in enumerate(row)) for r, row in enumerate(board))
    return f'<table class="board" dir="ltr">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _text(text: str) -> str:
    """Fields are HTML, in which Anki also acts on `[sound:…]`, `[latex]` and `{{…}}`."""
    escaped = html.escape(re.sub(r"[\x00-\x1f]", " ", text))
    return re.sub(r"[\[{]", lambda mark: f"&#{ord(mark[0])};", escaped)
