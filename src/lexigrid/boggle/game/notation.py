"""Boards as people type them: `pers/latg/sine/ters`, `PERS LATG SINE TERS`, `[th]e#/qit/ans`.

Also the other things that they type about a board: words, and a range for their number.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from lexigrid.boggle.game.dice import BLOCK, EDITIONS, LONGEST_FACE, MOST_CELLS, Edition, is_letter
from lexigrid.boggle.game.dice import Fold as Fold
from lexigrid.errors import InputError

Board = list[list[str]]
"""Rows of faces, in lower case."""
Typed = str | Sequence[str | Sequence[str]]
"""A board as one text, or as a list of rows, each a text or a list of faces."""
Piece = list[list[str]]
"""The runs of faces that some typed letters may stand for: `qu` is [qu] or [q, u]."""
WordRange = str | int | tuple[int | None, int | None]
"""`80-120`, `80-`, `-120`, one number, or a pair in which None is no limit."""

NO_LIMIT = 10**9
MOST_DOUBTS = 10
"""With more pieces than this that have two readings, they are all read the same way."""
LONGEST_TEXT = 2000
HELP = "Write it like pers/latg/sine/ters, with [th] for a two-letter face and # for a block."


def parse_board(text: Typed, edition: Edition = EDITIONS["new"], fold: Fold = str.lower) -> Board:
    """The faces of a typed board.

    Rows are split by `/` or new lines, or else by spaces or commas, or run together. With dice
    that have `Qu` and no plain Q, `q` is that face. `qu`, or a face of the dice written like `Th`,
    is one cell or two, whichever makes a board.
    """
    text = text if isinstance(text, str) else "/".join(map(_row_as_text, text)) + "/"
    typed = unicodedata.normalize("NFC", text).strip()
    if len(typed) > LONGEST_TEXT:
        raise InputError(f"board '{typed[:20]}…': a board has at most {MOST_CELLS} cells.")
    divider = r"[/\n]" if re.search(r"[/\n]", typed) else r"[\s,]+"
    rows = [row for row in re.split(divider, typed) if row.strip()]
    try:
        pieces = [list(_pieces(row, edition, fold)) for row in rows]
        _refuse_gaps(typed, rows, edition, fold)
    except InputError as error:
        raise InputError(f"board '{text}': {error} {HELP}") from None
    readings = list(_readings(pieces))
    if "/" not in typed and (len(rows) == 1 or all(len(row) == 1 for row in pieces)):
        readings = [_squared([f for row in board for f in row], edition) for board in readings]
    boards = [board for board in readings if len(set(map(len, board))) == 1 and board[0]]
    fitting = [b for b in boards if (len(b), len(b[0])) == (edition.rows, edition.columns)]
    boards = fitting or [b for b in boards if len(b) == len(b[0])] or boards
    if not boards:
        fault = "its rows are not equally long" if len(rows) > 1 else "it does not fill a square"
        raise InputError(f"board '{text}': {fault}. {HELP}")
    if other := next((board for board in boards if board != boards[0]), None):
        one, another = write_board(boards[0], edition), write_board(other, edition)
        raise InputError(f"board '{text}' could be {one} or {another}. Write one of those.")
    if len(boards[0]) * len(boards[0][0]) > MOST_CELLS:
        raise InputError(f"board '{text}': a board has at most {MOST_CELLS} cells.")
    return boards[0]


def write_board(board: Board, edition: Edition) -> str:
    """A board as `parse_board` reads it."""

    def write(face: str, before: str, after: str) -> str:
        if face == "qu" and edition.q_means_qu and after != "u":
            return "q"
        doubtful = face == "u" and before == "q" and "qu" in edition.faces
        return f"[{face}]" if len(face) > 1 or doubtful else face

    rows = ["".join(map(write, row, ["", *row], [*row[1:], ""])) for row in board]
    return "/".join(rows) + "/" * (1 in (len(rows), len(board[0])))


def typed_letters(text: str, edition: Edition, fold: Fold) -> str:
    """Letters as the dictionary writes them, except those such as Ñ that the dice show."""
    own = {letter for face in edition.faces for letter in face if not letter.isascii()}
    letters = unicodedata.normalize("NFC", text)
    return "".join(one.lower() if one.lower() in own else fold(one) for one in letters)


def read_range(given: WordRange | None) -> tuple[int, int]:
    """The fewest and the most words."""
    if given is None:
        return 0, NO_LIMIT
    ends = given if isinstance(given, tuple | list) else [given]
    text = "-".join("" if end is None else str(end) for end in ends)
    match = re.fullmatch(r"(?=.*\d)(\d{0,9})(?:[-\u2013](\d{0,9}))?", text.replace(" ", ""))
    if not match:
        raise InputError(f"'{text}' is not a range of words. Write 80-120, 80-, -120 or 100.")
    fewest = int(match[1] or 0)
    most = fewest if match[2] is None else int(match[2] or NO_LIMIT)
    if fewest > most:
        raise InputError(f"the range {text} is backwards. Write {most}-{fewest}.")
    return fewest, most


def _row_as_text(row: str | Sequence[str]) -> str:
    if not isinstance(row, Iterable) or not all(isinstance(face, str) for face in row):
        raise InputError(f"a board's row must be text or a list of faces, not {row!r}.")
    return row if isinstance(row, str) else "".join(f"[{face}]" for face in row)


def _refuse_gaps(typed: str, rows: Sequence[str], edition: Edition, fold: Fold) -> None:
    """Spaces or commas may part every cell of a row. Any other gap may be meant as a hole."""
    if re.search(r"/\s*/|,\s*,", typed):
        raise InputError(f"it has an empty row or cell. Put {BLOCK} where there is no letter.")
    for row in rows:
        runs = re.findall(r"(?:\[[^][]*\]|[^\s,])+", row)
        if len(runs) > 1 and any(len(list(_pieces(run, edition, fold))) > 1 for run in runs):
            raise InputError(
                f"the row '{row.strip()}' has a gap. Close it, or put {BLOCK} in it for a hole."
            )


def _pieces(row: str, edition: Edition, fold: Fold) -> Iterator[Piece]:
    wide = [re.escape(face.capitalize()) for face in edition.faces if len(face) > 1]
    wide += ["[qQ][uU]"] * ("qu" in edition.faces)
    for piece in re.findall("|".join([r"\[[^][]*\]", *wide, r"[^\s,]"]), row):
        bracketed = piece[0] == "[" and len(piece) > 1
        letters = piece[1:-1] if bracketed else piece
        folded = [typed_letters(letter, edition, fold) for letter in letters]
        if letters == BLOCK:
            yield [[BLOCK]]
        elif unicodedata.category(piece[0]) == "Mn" and not any(folded):
            continue  # A mark that the dictionary leaves out, such as a Hebrew vowel point.
        elif not (any(folded) and len(letters) <= LONGEST_FACE and all(map(is_letter, letters))):
            raise InputError(f"'{piece}' is not a face.")
        elif bracketed:
            yield [["".join(folded)]]
        else:
            apart = ["qu" if f == "q" and edition.q_means_qu else f for f in folded]
            yield [apart] if len(letters) == 1 else [["".join(folded)], apart]


def _readings(pieces: list[list[Piece]]) -> Iterator[Board]:
    doubts = sum(len(piece) > 1 for row in pieces for piece in row)
    together = [(choice,) * doubts for choice in (0, 1)]
    for choices in product((0, 1), repeat=doubts) if doubts <= MOST_DOUBTS else together:
        chosen = iter(choices)
        yield [[f for p in row for f in p[next(chosen) if len(p) > 1 else 0]] for row in pieces]


def _squared(faces: list[str], edition: Edition) -> Board:
    """Faces with no rows marked, in the edition's shape or a square. Empty if they fill neither."""
    places = edition.rows * edition.columns
    if len(faces) == edition.cells:
        return edition.laid_out(faces)
    columns = edition.columns if len(faces) == places else math.isqrt(len(faces))
    if not faces or len(faces) not in (places, columns**2):
        return []
    return [faces[start : start + columns] for start in range(0, len(faces), columns)]
