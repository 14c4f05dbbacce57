"""A PDF with our fonts and margins, and the parts that its pages share. Lengths are millimetres."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from fpdf import FPDF

from lexigrid.puzzles.pdf.fonts import BOLD, REGULAR, packaged_font, system_fonts_for
from lexigrid.puzzles.settings import Paper
from lexigrid.squares.query.templates import Cell
from lexigrid.storage.files import replacing

MARGIN = 18.0
MM_PER_POINT = 25.4 / 72
LINE_SPACING = 1.3
GREY, PALE = 95, 228
FIRST_SHAPED = "\u0590"
"""Scripts from Hebrew on may join their letters or run leftwards, which needs a shaping pass."""
FIXED_DATE = datetime(2000, 1, 1, tzinfo=UTC)
"""In place of the clock, so that the same input gives the same bytes."""

Cells = Sequence[Sequence[str | None]]
"""Rows of what each cell shows: "" is an empty cell, and None a block or a hole."""


class Document(FPDF):
    """`texts` is all that will be printed, so that the fonts can be chosen first."""

    def __init__(self, title: str, texts: Iterable[str], paper: Paper, credit: str = "") -> None:
        super().__init__(format=paper)
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self._credit = credit
        self.set_title(title)
        self.set_creator("lexigrid")
        self.set_creation_date(FIXED_DATE)
        self.alias_nb_pages("")  # Or a user's "{nb}" would turn into the number of pages.
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(False, MARGIN)
        self.c_margin = 0
        characters = set("".join([title, credit, *texts]))
        shaped = any(symbol >= FIRST_SHAPED and symbol.isalpha() for symbol in characters)
        self.add_font("main", "", packaged_font(REGULAR, shaped=shaped))
        self.add_font("main", "B", packaged_font(BOLD, shaped=shaped))
        self.style(10)
        held = self.fonts["main"].cmap  # type: ignore[union-attr]
        extras = system_fonts_for({symbol for symbol in characters if ord(symbol) not in held})
        for number, path in enumerate(extras):
            self.add_font(f"extra{number}", "", path)
        self.set_fallback_fonts([f"extra{number}" for number in range(len(extras))], False)
        if shaped:
            self.set_text_shaping(True)

    @property
    def bottom(self) -> float:
        return self.h - MARGIN

    @property
    def line_height(self) -> float:
        return self.font_size_pt * MM_PER_POINT * LINE_SPACING

    def style(self, points: float, *, bold: bool = False, grey: bool = False) -> None:
        self.set_font("main", "B" if bold else "", points)
        self.set_text_color(GREY if grey else 0)

    def footer(self) -> None:
        self.style(7.5, grey=True)
        self.label(self._credit, MARGIN, self.bottom + 4, self.epw - 10)
        self.label(str(self.page_no()), self.w - MARGIN - 10, self.bottom + 4, 10, align="R")

    def label(
        self, text: str, x: float, y: float, width: float, height: float = 0, align: str = "L"
    ) -> None:
        """One line in a box, in smaller type if it would not fit."""
        points = self.font_size_pt
        if (needed := self.get_string_width(text)) > width:
            self.set_font_size(points * width / needed)
        self.set_xy(x, y)
        self.cell(width, height or points * MM_PER_POINT * LINE_SPACING, text, align=align)
        self.set_font_size(points)

    def wrap(self, text: str, width: float) -> list[str]:
        lines = self.multi_cell(width, text=text, align="L", dry_run=True, output="LINES")
        return list(lines)  # type: ignore[arg-type]

    def start_page(self, heading: str, remark: str = "", *, name_line: bool = False) -> float:
        """Begin a page, and give the height at which its body starts."""
        self.add_page()
        self.style(19, bold=True)
        self.label(heading, MARGIN, MARGIN, self.epw - 78 * name_line)
        if name_line:
            self.style(10, grey=True)
            self.label("Name", self.w - MARGIN - 72, MARGIN + 3, 11)
            self.set_line_width(0.2)
            self.line(self.w - MARGIN - 60, MARGIN + 7, self.w - MARGIN, MARGIN + 7)
        self.style(10, grey=True)
        top = MARGIN + 10
        for line in self.wrap(remark, self.epw) if remark else []:
            self.label(line, MARGIN, top, self.epw)
            top += self.line_height
        return top + 6

    def crossword(
        self,
        cells: Cells,
        corner: tuple[float, float],
        side: float,
        numbers: Mapping[Cell, int] | None = None,
        shaded: Iterable[Cell] = (),
    ) -> None:
        """A ruled grid with black blocks. `side` is a cell's."""
        pale = set(shaded)
        self.set_line_width(min(0.3, side / 30))
        for row, letters in enumerate(cells):
            for column, letter in enumerate(letters):
                x, y = corner[0] + column * side, corner[1] + row * side
                self.set_fill_color(0 if letter is None else PALE if (row, column) in pale else 255)
                self.rect(x, y, side, side, "DF")
                if numbers and (row, column) in numbers:
                    self.style(min(10, side * 0.78))
                    self.label(str(numbers[row, column]), x + side / 18, y + side / 40, side)
                if letter:
                    self.style(side * 1.6)
                    self.label(letter, x + side / 10, y + side / 30, side * 0.8, side, "C")
        self.set_line_width(min(0.7, side / 14))
        self.rect(*corner, len(cells[0]) * side, len(cells) * side)

    def save(self, path: Path | str) -> None:
        with replacing(path) as partial:
            partial.write_bytes(self.output())
