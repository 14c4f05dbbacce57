"""puzzles.pdf: a page for each puzzle, and then the answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lexigrid.puzzles.pdf.document import MARGIN, Cells, Document
from lexigrid.puzzles.puzzle import DIRECTIONS, Batch, Numbered, Puzzle
from lexigrid.puzzles.settings import Paper
from lexigrid.squares.query.templates import Cell

LARGEST_CELL, TALLEST_GRID = 22.0, 125.0
ANSWER_CELL, SMALLEST_ANSWER_CELL = 7.5, 5.2
GUTTER, NUMBER_WIDTH = 5.0, 7.0
MOST_IN_TWO_COLUMNS = 24
"""A puzzle with more entries has its clues in four columns."""
CLUE_POINTS = (12, 10, 9, 8.2, 7.5)


def pdf_bytes(batch: Batch, paper: Paper) -> bytes:
    texts = [
        batch.author,
        batch.notice,
        *(batch.capitals("".join(puzzle.grid)) for puzzle in batch.puzzles),
    ]
    texts += [one.prompt for puzzle in batch.puzzles for one in puzzle.entries]
    document = Document(batch.title, texts, paper, batch.credit)
    document.set_author(batch.author)
    for puzzle in batch.puzzles:
        _puzzle_page(document, puzzle, batch)
    below_answers = _answer_pages(document, batch)
    if batch.notice:
        _small_print(document, batch.notice, below_answers)
    return bytes(document.output())


def _puzzle_page(document: Document, puzzle: Puzzle, batch: Batch) -> None:
    remark = " ".join(filter(None, [batch.author and f"By {batch.author}.", puzzle.instructions]))
    top = document.start_page(puzzle.title, remark, name_line=True)
    rows, columns = len(puzzle.grid), len(puzzle.grid[0])
    widest = (document.epw - GUTTER) * 3 / 4 if _is_large(puzzle) else document.epw
    side = min(LARGEST_CELL, TALLEST_GRID / rows, widest / columns)
    shown = [
        [letter and letter * ((row, column) in puzzle.given) for column, letter in enumerate(line)]
        for row, line in enumerate(batch.solution(puzzle))
    ]
    numbers = {_drawn_at(cell, puzzle): number for cell, number in puzzle.numbers.items()}
    shaded = [_drawn_at(cell, puzzle) for cell in puzzle.given]
    room = document.epw - columns * side
    corner = MARGIN + (room if _is_large(puzzle) else room / 2), top
    document.crossword(_drawn(shown, puzzle), corner, side, numbers, shaded)
    if puzzle.clues:
        _list_clues(document, puzzle, top, top + rows * side + 7)


def _is_large(puzzle: Puzzle) -> bool:
    return len(puzzle.entries) > MOST_IN_TWO_COLUMNS


@dataclass
class _Columns:
    """Hands out places for text, down each column in turn and then on a new page."""

    document: Document
    heading: str
    count: int
    top: float
    column: int = 0
    used: float = 0

    @property
    def width(self) -> float:
        return float(self.document.epw + GUTTER) / self.count - GUTTER

    def place(self, height: float, keep_free: float = 0) -> tuple[float, float]:
        if self.used > 0 and self.top + self.used + height + keep_free > self.document.bottom:
            self.next_column()
        self.used += height
        return MARGIN + self.column * (self.width + GUTTER), self.top + self.used - height

    def next_column(self) -> None:
        self.column, self.used = (self.column + 1) % self.count, 0
        if self.column == 0:
            self.top = self.document.start_page(f"{self.heading}, continued")


def _list_clues(document: Document, puzzle: Puzzle, top: float, below_grid: float) -> None:
    few = not _is_large(puzzle)
    columns = _Columns(document, puzzle.title, 2 if few else 4, below_grid)
    if not few:
        columns.used = top - below_grid  # The first column runs down beside the grid.
    points = _largest_type(document, puzzle, columns)
    for direction in DIRECTIONS:
        if few and columns.used and columns.column == 0:
            columns.next_column()
        x, y = columns.place(points * 0.7, keep_free=points)
        document.style(points + 1, bold=True)
        align = "R" if puzzle.reads_leftwards else "L"
        document.label(direction, x, y + 1, columns.width, align=align)
        for one in puzzle.going(direction):
            _print_clue(document, one, columns, points, puzzle.reads_leftwards)


def _largest_type(document: Document, puzzle: Puzzle, columns: _Columns) -> float:
    """In points: the largest in which the clues stay on the puzzle's page, or else the smallest."""
    depth = document.bottom - columns.top
    for points in CLUE_POINTS[_is_large(puzzle) :]:
        document.style(points)
        width = columns.width - NUMBER_WIDTH * points / 11
        needed = [
            points
            + sum(
                len(document.wrap(one.prompt, width)) * document.line_height + points / 9
                for one in puzzle.going(direction)
            )
            for direction in DIRECTIONS
        ]
        # A column may end early, since a clue is not split.
        room = columns.count * (depth - 2 * document.line_height) - columns.used
        if sum(needed) <= room if _is_large(puzzle) else max(needed) <= depth:
            return points
    return CLUE_POINTS[-1]


def _print_clue(
    document: Document, one: Numbered, columns: _Columns, points: float, leftwards: bool
) -> None:
    indent = NUMBER_WIDTH * points / 11
    width = columns.width - indent
    document.style(points)
    lines, height = document.wrap(one.prompt, width), document.line_height
    for index, line in enumerate(lines):
        # A clue stays in one column, unless it is very long.
        x, y = columns.place(height, keep_free=min(len(lines) - index - 1, 3) * height)
        align, number_x, text_x = ("R", x + width, x) if leftwards else ("L", x, x + indent)
        if index == 0:
            document.style(points, bold=True)
            document.label(str(one.number), number_x, y, indent, align=align)
        document.style(points)
        document.label(line, text_x, y, width + 0.01, align=align)
    columns.used += points / 9


def _answer_pages(document: Document, batch: Batch) -> float:
    """Gives the height at which the last row of grids ends."""
    rows, columns = len(batch.puzzles[0].grid), len(batch.puzzles[0].grid[0])
    side = max(SMALLEST_ANSWER_CELL, min(ANSWER_CELL, (document.epw - 3 * GUTTER) / 4 / columns))
    width, height = max(columns * side, 30), rows * side + 12
    abreast = int((document.epw + GUTTER) // (width + GUTTER - 0.01))
    top = document.start_page("Answers") - height
    for index, puzzle in enumerate(batch.puzzles):
        if index % abreast == 0:
            top += height
            if top + height - 6 > document.bottom:
                top = document.start_page("Answers")
        left = MARGIN + index % abreast * (width + GUTTER)
        document.style(10, bold=True)
        document.label(puzzle.title, left, top, width)
        document.crossword(_drawn(batch.solution(puzzle), puzzle), (left, top + 6), side)
    return top + height


def _small_print(document: Document, text: str, below: float) -> None:
    """At the foot of the last page, or of one more if there is no room."""
    document.style(6, grey=True)
    lines = document.wrap(" ".join(text.split()), document.epw)
    top = document.bottom - len(lines) * document.line_height
    if top < below:
        document.add_page()
    for number, line in enumerate(lines):
        document.label(line, MARGIN, top + number * document.line_height, document.epw + 0.01)


def _drawn(cells: Iterable[Sequence[str | None]], puzzle: Puzzle) -> Cells:
    return [row[::-1] if puzzle.reads_leftwards else row for row in cells]


def _drawn_at(cell: Cell, puzzle: Puzzle) -> Cell:
    return (cell[0], len(puzzle.grid[0]) - 1 - cell[1]) if puzzle.reads_leftwards else cell
