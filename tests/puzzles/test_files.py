"""Each format, read back by a reader that did not write it."""

import html
import io
import struct

import ipuz
import pytest
from pypdf import PdfReader

from lexigrid.lexicon.letters import Letters
from lexigrid.puzzles.export.folder import files_of
from lexigrid.puzzles.export.software import ipuz_bytes, puz_bytes
from lexigrid.puzzles.pdf.batch import pdf_bytes
from lexigrid.puzzles.pdf.boards import SheetBoard, write_board_sheets
from lexigrid.puzzles.puzzle import Batch, Clue, Puzzle


def read_puz(data):
    """By the format's description, and not with puzpy, which wrote it."""

    def checksum(region, total=0):
        for byte in region:
            total = ((total >> 1) + (total & 1) * 0x8000 + byte) & 0xFFFF
        return total

    assert data[2:14] == b"ACROSS&DOWN\0"
    encoding = "utf-8" if data[24:25] == b"2" else "latin-1"
    width, height, count = struct.unpack_from("<BBH", data, 44)
    cells = width * height
    solution, state = data[52 : 52 + cells], data[52 + cells : 52 + 2 * cells]
    title, author, rights, *clues, notes, rest = data[52 + 2 * cells :].split(b"\0", count + 4)
    ended = [text and text + b"\0" for text in (title, author, rights, notes)]
    summed = b"".join([solution, state, *ended[:3], *clues, ended[3]])
    assert struct.unpack_from("<H", data)[0] == checksum(summed, checksum(data[44:52]))
    return [text.decode(encoding) for text in (solution, state, title, *clues)], rest


def one_puzzle(rows, language, clue="x"):
    grid = tuple(rows.split())
    puzzle = Puzzle("P", grid, {grid[0]: Clue(clue, "mine", draft=False)})
    return Batch("P", "", [puzzle], Letters.usual(language))


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def test_an_ipuz_has_numbers_blocks_given_letters_and_text_that_stays_text(by_hand):
    crossword, lettered = (ipuz.read(ipuz_bytes(p, by_hand).decode()) for p in by_hand.puzzles)
    assert crossword["puzzle"] == [[1, 2, 3, "#"], [4, 0, 0, 5], [6, 0, 0, 0], ["#", 7, 0, 0]]
    assert list(map("".join, crossword["solution"])) == ["CAT#", "OBOE", "WEEP", "#IDS"]
    assert crossword["clues"]["Down"] == [
        [1, "Moo"],
        [2, "Down two"],
        [3, "Down three"],
        [5, "Records"],
    ]
    (_, first), *_ = crossword["clues"]["Across"]
    assert "<" not in first + crossword["title"]
    assert html.unescape(first) == by_hand.puzzles[0].clues["cat"].text
    assert lettered["puzzle"][1] == [5, 0, {"cell": 0, "value": "E"}, 0]


def test_a_puz_has_its_clues_by_number_with_across_first(by_hand):
    (solution, state, title, *clues), _ = read_puz(puz_bytes(by_hand.puzzles[0], by_hand))
    assert (solution, state, title) == ("CAT.OBOEWEEP.IDS", "---.--------.---", "<i>One</i>")
    assert clues[1:] == [
        "Moo",
        "Down two",
        "Down three",
        'Région "two"',
        "Records",
        "Cry",
        "Papers",
    ]
    (_, state, *_), rest = read_puz(puz_bytes(by_hand.puzzles[1], by_hand))
    assert state == "W-----E---------"
    assert rest[:4] + rest[8:24] == b"GEXT" + bytes(0x40 * (mark != "-") for mark in state)


def test_a_puz_holds_latin_letters_and_any_clue(by_hand):
    swedish, greek_clue = one_puzzle("åß öl", "sv"), one_puzzle("pi on", "en", "π")
    assert read_puz(puz_bytes(swedish.puzzles[0], swedish))[0][0] == "ÅßÖL"
    assert read_puz(puz_bytes(greek_clue.puzzles[0], greek_clue))[0][3] == "π"


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_has_clues_and_a_name_line_and_its_answers_apart(by_hand, paper, size):
    data = pdf_bytes(by_hand, paper)
    box = PdfReader(io.BytesIO(data)).pages[0].mediabox
    crossword, lettered, answers = pages(data)
    assert (round(box.width), round(box.height)) == size
    assert "Name" in crossword
    assert "1 2 3 4 5 6 7 Across" in crossword
    assert "window.attacked=1'> & {nb} **b** 4 Région “two” 6 Cry 7 Papers" in crossword
    assert "1 W 2 3 4 5 E 6 7" in lettered
    assert "C A T O B O E W E E P I D S" in answers


def test_the_same_batch_gives_the_same_pdf(by_hand):
    assert pdf_bytes(by_hand, "a4") == pdf_bytes(by_hand, "a4")


def test_other_alphabets_print_and_the_format_that_cannot_hold_them_says_so():
    notes = []
    batch = one_puzzle("да γη", "ru", "שלום Ձայն")
    files, _ = files_of(batch, "a4", notes.append)
    first, answers = pages(files["puzzles.pdf"])
    assert list(files) == ["01.ipuz", "puzzles.pdf", "puzzles.html"]
    assert notes == ["The .puz format cannot hold Д, so none is written. Use the .ipuz."]
    assert set("שלוםՁայն") <= set(first)
    assert "ДАΓΗ" in answers.replace(" ", "")


def test_a_letter_that_no_font_has_is_named_and_the_other_files_are_written(monkeypatch):
    monkeypatch.setattr("lexigrid.puzzles.pdf.fonts.SYSTEM_FOLDERS", ())
    monkeypatch.delenv("LEXIGRID_FONTS", raising=False)
    files, missing = files_of(one_puzzle("あい うえ", "ja"), "a4", print)
    assert list(files) == ["01.ipuz", "puzzles.html"]
    assert "puzzles.pdf is not written: no font here has あ (Hiragana Letter A)" in missing[0]


def test_a_sheet_of_boards_shows_digraphs_leaves_holes_and_lists_every_answer(tmp_path):
    answers = [(f"word{number}", 1 + number % 3) for number in range(700)]
    board = SheetBoard([["#", "Qu"], ["I", "T"]], answers, "Find them.")
    write_board_sheets([board], tmp_path / "boards.pdf", "Mine", "Weights are assumed.")
    first, *rest = pages((tmp_path / "boards.pdf").read_bytes())
    assert first == "Mine Name Find them. Qu I T Weights are assumed. 1"
    assert "700 words, 1,399 points" in rest[0]
    assert {word for word, _ in answers} <= set(" ".join(rest).replace(",", "").split())
