"""Sheets of Boggle boards: each board with lines to write on, and then the answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from lexigrid.boggle.design.custom_boards import Rolled
from lexigrid.errors import InputError
from lexigrid.plurals import counted
from lexigrid.puzzles.pdf.document import MARGIN, Document
from lexigrid.puzzles.settings import Paper
from lexigrid.squares.query.templates import BLOCK
from lexigrid.storage.files import user_path
from lexigrid.storage.own_files import check_replaceable, writing_own

MOST_BOARDS = 500
LEFT_OUT = "Words that do not suit a family are left out."
LARGEST_TILE, LARGEST_BOARD = 24.0, 112.0
RULING, RULED_COLUMNS = 9.0, 4


@dataclass(frozen=True)
class SheetBoard:
    rows: Sequence[Sequence[str]]
    """The faces as they are to be shown, with `#` for a hole or a blocked face."""
    answers: Sequence[tuple[str, int]]
    """Each word, as it is to be shown, with its points."""
    remark: str = ""
    """A line above the board."""
    complete: bool = True
    """False if the family filter has left some of its words out of the answers."""


def check_sheet(path: Path | str, count: int, inputs: Iterable[Path], force: bool) -> None:
    """Refuse what `print_boards` must not write, before any board is rolled."""
    if Path(path).suffix.lower() != ".pdf":
        raise InputError(f"{path}: a sheet of boards is a PDF, so its name must end in .pdf.")
    if count > MOST_BOARDS:
        raise InputError(f"a PDF holds at most {MOST_BOARDS} boards, not {count:,}.")
    check_replaceable([user_path(path)], inputs=inputs, force=force)


def print_boards(rolled: Rolled, path: Path | str, paper: Paper = "a4") -> None:
    edition = rolled.edition
    rule = (
        f"Join touching letters to spell words of {edition.shortest} letters or more. "
        "A word may use each tile once."
    )
    boards = []
    for faces, words in rolled.boards["faces", "words"].rows():
        answers = rolled.answers(faces).select("spelling", "points").rows()
        rows = [[face.capitalize() for face in row] for row in faces]
        boards.append(SheetBoard(rows, answers, rule, complete=len(answers) >= words))
    write_board_sheets(boards, path, edition.title, edition.note, paper)


def write_board_sheets(
    boards: Sequence[SheetBoard],
    path: Path | str,
    title: str,
    note: str = "",
    paper: Paper = "a4",
) -> None:
    """A page for each board, and the answers on pages of their own. `note` is at every foot."""
    texts = [board.remark for board in boards]
    texts += [face for board in boards for row in board.rows for face in row]
    texts += [word for board in boards for word, _ in board.answers]
    document = Document(title, texts, paper, note)
    for number, board in enumerate(boards, 1):
        heading = f"{title}: board {number}" if len(boards) > 1 else title
        top = document.start_page(heading, board.remark, name_line=True)
        _rule_lines(document, _draw_tiles(document, board.rows, top) + 8)
    top = document.start_page("Answers", "" if all(one.complete for one in boards) else LEFT_OUT)
    for number, board in enumerate(boards, 1):
        top = _list_answers(document, number, board, top) + 6
    with writing_own(user_path(path)) as partial:
        partial.write_bytes(document.output())


def _draw_tiles(document: Document, rows: Sequence[Sequence[str]], top: float) -> float:
    """Give the height at which the board ends."""
    side = min(LARGEST_TILE, LARGEST_BOARD / len(rows), document.epw / len(rows[0]))
    left, gap = (document.w - side * len(rows[0])) / 2, side / 20
    tile = side - 2 * gap
    document.set_line_width(0.5)
    document.style(side * 1.5, bold=True)
    for row, faces in enumerate(rows):
        for column, face in enumerate(faces):
            x, y = left + column * side + gap, top + row * side + gap
            if face != BLOCK:
                document.rect(x, y, tile, tile, round_corners=True, corner_radius=side / 8)
                document.label(face, x + gap, y, tile - 2 * gap, tile, "C")
    return top + side * len(rows)


def _rule_lines(document: Document, top: float) -> None:
    width = (document.epw + 6) / RULED_COLUMNS
    with document.local_context(draw_color=160, line_width=0.2):
        for line in range(1, int((document.bottom - top) / RULING) + 1):
            for column in range(RULED_COLUMNS):
                x, y = MARGIN + column * width, top + line * RULING
                document.line(x, y, x + width - 6, y)


def _list_answers(document: Document, number: int, board: SheetBoard, top: float) -> float:
    """The words by their points, most first. Give the height at which they end."""
    if top + 25 > document.bottom:
        top = document.start_page("Answers")
    total = sum(points for _, points in board.answers)
    counts = f"{counted(len(board.answers), 'word')}, {counted(total, 'point')}"
    document.style(12, bold=True)
    document.label(f"Board {number}: {counts}", MARGIN, top, document.epw)
    top += 7
    ordered = sorted(board.answers, key=lambda answer: (-answer[1], answer[0]))
    for points, answers in groupby(ordered, key=lambda answer: answer[1]):
        document.style(10)
        lines = document.wrap(", ".join(word for word, _ in answers), document.epw - 24)
        for index, line in enumerate(lines):
            if top + document.line_height > document.bottom:
                top = document.start_page("Answers", f"Board {number}, continued")
            if index == 0:
                document.style(10, grey=True)
                document.label(counted(points, "point"), MARGIN, top, 22)
            document.style(10)
            document.label(line, MARGIN + 24, top, document.epw - 24)
            top += document.line_height
        top += 1
    return top
