"""Count the faces in a file of boards that the user has played.

A board is one line, written as `solve` takes it, or one line for each row.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from lexigrid.boggle.game.dice import BLOCK, MOST_CELLS, Edition
from lexigrid.boggle.game.notation import parse_board
from lexigrid.errors import InputError
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.sources import existing_file

MOST_BYTES = 2**20
COMMENT = re.compile(r"#\s.*[^\s/]{4}")
"""A row may start with a hole and a space too, but then all its faces stand apart."""
FACE = re.compile(r"\[[^][]*\]|qu|[^\s,]", re.IGNORECASE)


def count_faces(file: str, edition: Edition, letters: Letters) -> tuple[Counter[str], int]:
    """How often each face shows, and on how many boards. Holes and blocks are not counted."""
    advice = " An edition's letters are weights, `dictionary`, or a file of boards."
    reading = Reading(existing_file(file, "file of boards", advice), language=letters.language)
    if reading.path.stat().st_size > MOST_BYTES:
        reading.refuse(f"a file of boards has at most {MOST_BYTES >> 20} MB. Keep fewer boards.")
    lines = to_utf8(reading.path.read_bytes(), reading).decode().splitlines()
    # With both of these faces, `q` is plain, and `qu` is one cell or two as the shape demands.
    notation = edition.with_letters({"q": 1, "qu": 1})
    faces: Counter[str] = Counter()
    boards = 0
    for number, text in _boards(lines, edition):
        try:
            board = parse_board(text, notation, letters.fold)
        except InputError as error:
            reading.refuse(str(error), number)
        if len(board) == 1 < edition.rows:
            reading.refuse(f"'{text}' is not a whole board. Write one board a line.", number)
        faces.update(face for row in board for face in row if face != BLOCK)
        boards += 1
    if not faces:
        reading.refuse("it holds no boards. Write one a line, such as pers/latg/sine/ters.")
    return faces, boards


def _boards(lines: list[str], edition: Edition) -> Iterator[tuple[int, str]]:
    """The number of each board's first line, and its text."""
    widest_row = max(edition.columns, MOST_CELLS**0.5)

    def is_row(line: str) -> bool:
        faces = len(FACE.findall(line))
        return "/" not in line and 0 < faces <= widest_row and faces != edition.cells

    kept = [(n, "" if COMMENT.match(line) else line.strip()) for n, line in enumerate(lines, 1)]
    for are_rows, group in groupby(kept, key=lambda numbered: is_row(numbered[1])):
        numbers, texts = zip(*group, strict=True)
        if are_rows:  # With no blank line between boards, each has the edition's height.
            height = len(texts) if len(texts) % edition.rows else edition.rows
            for start in range(0, len(texts), height):
                yield numbers[start], "/".join(texts[start : start + height]) + "/"
        else:
            yield from ((n, text) for n, text in zip(numbers, texts, strict=True) if text)
