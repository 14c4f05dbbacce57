"""Write a study list as a deck of Anki cards, which can be imported over an earlier one.

- A note's id comes from its dictionary, edition and word, so Anki knows the notes that it has.
- Anki replaces a note only by a newer one. So ours are dated thirty years back: newer than those of
  an earlier deck, and older than any edit by the player.
- Anki keeps the position of a card that it has. So a position comes from the word's value, and not
  from its rank in one deck, and the cards of several decks fall into one order.
"""

import html
import math
import re
import time
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from lexigrid.boggle.game.dice import BLOCK
from lexigrid.boggle.game.notation import Board
from lexigrid.boggle.game.theme_words import hide
from lexigrid.boggle.solver.hidden_words import HiddenWords, inside
from lexigrid.boggle.study.study_list import WordsToStudy
from lexigrid.lexicon.meanings.notices import credit_for, notice_for
from lexigrid.storage.hashes import value_hash

DATA_FILES = ("card.css",)

NOTE_TYPE_ID = 1_724_905_311
"""Anki updates a deck in place only if this and FIELDS stay as they are."""
FIELDS = ("Word", "Question", "Board", "Path", "Meaning", "Hooks", "Odds", "Credit")
FRONT = '<p class="question">{{Question}}</p>{{Board}}'
BACK = (
    '<p class="word" dir="auto">{{Word}}</p>{{Path}}'
    '{{#Meaning}}<p class="tex2jax_ignore mathjax_ignore" dir="auto">{{Meaning}}</p>{{/Meaning}}'
    '<p>{{Hooks}}</p><p class="aside">{{Odds}}</p><div class="aside credit">{{Credit}}</div>'
)
THIRTY_YEARS = 30 * 365 * 24 * 3600
TOP_VALUE, POSITIONS_A_DECADE, LAST_POSITION = 1e8, 30_000, 999_999
"""A word of TOP_VALUE has position 0. Anki renumbers cards that are past the last."""
MOST_LAYOUTS = 100
"""Tried for one card, in search of a board that spells no hidden word."""


def write_deck(study: WordsToStudy, path: Path) -> None:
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
    sources = study.words["source"]
    about = [study.edition.note, credit_for(sources), *(notice_for(sources) or "").split("\n\n")]
    description = "".join(f"<p>{_text(text)}</p>" for text in about if text)
    deck = genanki.Deck(deck_id, "lexigrid: {}, {}".format(*names), description)
    avoided = HiddenWords(study.hidden, study.edition)
    for row in study.words.iter_rows(named=True):
        fields = _fields(row, study, *_card_board(row["word"], study, avoided))
        guid = genanki.guid_for("lexigrid", *names, row["word"])
        deck.add_note(genanki.Note(note_type, fields, guid=guid, due=_position(row["value"])))
    genanki.Package(deck).write_to_file(path, timestamp=time.time() - THIRTY_YEARS)


def _position(value: float) -> int:
    """Where a new card waits its turn. The more a word is worth, the sooner."""
    decades = math.log10(TOP_VALUE / value) if value > 0 else math.inf
    return round(min(max(0, POSITIONS_A_DECADE * decades), LAST_POSITION))


def _card_board(
    word: str, study: WordsToStudy, avoided: HiddenWords
) -> tuple[Board, list[tuple[int, int]]]:
    """A board that holds the word, and the row and column of each of the word's cells."""
    edition, random = study.edition, Random(f"{study.seed} {word}")
    forced = (inside([word], study.hidden).str.len_chars() >= edition.shortest).sum()
    tried = []
    for _ in range(MOST_LAYOUTS):
        laid = hide([word], edition, random)
        (flaws,) = avoided.on(np.array([list(map(edition.faces.index, laid.faces))], np.uint8))
        tried.append((flaws, laid))
        if flaws <= forced:
            break
    _, laid = min(tried, key=itemgetter(0))
    path = [divmod(edition.places[cell], edition.columns) for cell in laid.paths[0]]
    return edition.laid_out(laid.faces), path


def _fields(
    row: dict[str, Any], study: WordsToStudy, board: Board, path: list[tuple[int, int]]
) -> list[str]:
    return [
        _text(row["spelling"]),
        f"Find the word of {row['length']} letters from the filled tile to the dashed one.",
        _drawn(board, {path[-1]: ("last", ""), path[0]: ("first", "")}),
        _drawn(board, {cell: ("on", str(step)) for step, cell in enumerate(path, 1)}),
        _text(row["meaning"] or ""),
        f"Hooks: {_text(', '.join(row['hooked']))}" if row["hooked"] else "No hooks",
        f"On {100 * row['probability']:.3g}% of boards. Points: {row['points']:,}. "
        f"Known to about {row['known']:.0%} of people.",
        _credit(row["source"], study.edition.note),
    ]


def _credit(source: str | None, note: str) -> str:
    """A card has its own copy of the notice, since the next import replaces the deck's."""
    credit = _text(" ".join([credit_for([source]) or "", note]).strip())
    if notice := notice_for([source]):
        credit += f"<details><summary>Licence</summary>{_text(notice)}</details>"
    return credit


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
