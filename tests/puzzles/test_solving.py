"""Solve puzzles.html in headless Chromium, over file://."""

import pytest
from playwright.sync_api import expect

from lexigrid.lexicon.letters import Letters
from lexigrid.puzzles.export.page import page_bytes
from lexigrid.puzzles.puzzle import Batch, Puzzle
from report.conftest import browser as browser

pytestmark = pytest.mark.slow


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a batch, and afterwards checks that nothing went wrong and no other file was read."""
    faults, pages, path = [], [], tmp_path / "puzzles.html"

    def open_batch(batch, **device):
        path.write_bytes(page_bytes(batch))
        pages.append(page := browser.new_page(offline=True, **device))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_batch
    for page in pages:
        page.close()
    assert faults == []


def letters(page):
    return "".join(page.eval_on_selector_all("#grid input", "all => all.map(i => i.value || '.')"))


def test_a_reader_solves_by_keyboard_with_check_and_finds_it_again_later(visit, by_hand):
    page = visit(by_hand)
    expect(page.locator("#current-clue")).to_have_text(by_hand.puzzles[0].clues["cat"].text)
    page.keyboard.type("ca7tobox")
    assert letters(page) == "CATOBOX......."
    page.click("#check")
    expect(page.locator("#status")).to_have_text("1 letter is wrong.")
    expect(page.locator("input[aria-invalid=true]")).to_have_value("X")
    page.get_by_role("button", name="Records").click()
    for key in "Backspace", "e", "p", "s":
        page.keyboard.press(key)
    assert letters(page) == "CATOBOE...P..S"
    page.get_by_role("button", name="Cry").click()
    page.keyboard.type("weepid")
    expect(page.locator("#status")).to_have_text("Solved!")
    page.reload()
    assert letters(page) == "CATOBOEWEEPIDS"
    assert page.evaluate("window.attacked") is None


def test_arrows_space_and_enter_move_between_entries(visit, by_hand):
    page = visit(by_hand)
    steps = [("Space", "1 Down"), ("ArrowRight", "1 Across"), ("Enter", "4 Across")]
    steps += [("ArrowDown", "1 Down"), ("Shift+Enter", "7 Across"), ("ArrowLeft", "7 Across")]
    for key, entry in steps:
        page.keyboard.press(key)
        expect(page.locator("#current-number")).to_have_text(entry)


def test_a_reader_on_a_phone_taps_types_and_reveals(visit, by_hand):
    page = visit(by_hand, viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    cell = page.locator("#grid input").nth(4)
    cell.tap()
    expect(page.locator("#current-number")).to_have_text("4 Across")
    cell.tap()
    expect(page.locator("#current-number")).to_have_text("2 Down")
    page.keyboard.insert_text("b")
    page.tap("#reveal-letter")
    assert letters(page) == "....B...E....."
    page.tap("#reveal-word")
    assert letters(page) == ".A..B...E..I.."
    page.tap("#reveal")
    expect(page.locator("#status")).to_have_text("Finished, with help.")
    page.tap("#clear")
    assert set(letters(page)) == {"."}
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_keyboard_that_composes_its_words_types_each_letter_once(visit, by_hand):
    page = visit(by_hand)
    device = page.context.new_cdp_session(page)
    for text in "cat":
        device.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )
    assert letters(page) == "CAT..........."


def test_given_letters_cannot_be_changed(visit, by_hand):
    page = visit(by_hand)
    page.click("#next")
    expect(page.locator("#title")).to_have_text("Two")
    page.locator("#grid input").first.click()
    page.keyboard.type("xas")
    assert letters(page) == "WAS...E........."


def test_typing_follows_the_dictionarys_letters(visit):
    page = visit(Batch("P", "", [Puzzle("P", ("ασ", "ση"))], Letters.usual("el")))  # noqa: RUF001
    page.keyboard.insert_text("άς")
    assert letters(page) == "ΑΣ.."
