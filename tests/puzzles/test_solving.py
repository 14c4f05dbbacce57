"""Solve puzzles.html in headless Chromium, over file://."""

import pytest
from playwright.sync_api import expect

from lexigrid.lexicon.letters import Letters
from lexigrid.puzzles.export.page import page_bytes
from lexigrid.puzzles.puzzle import Batch, Clue, Puzzle
from report.conftest import browser as browser

pytestmark = pytest.mark.slow

STORED_BY_A7281A5 = {
    "lexigrid puzzle 58fe0cb7e5874d87": (
        '{"letters":["C","O","","","A","X","","","T","E","","","","","",""],"revealed":[9]}'
    ),
    "lexigrid puzzle 9989e7856dacf89f": (
        '{"letters":["W","A","S","","","","E","","","","","","","","",""],"revealed":[]}'
    ),
}
"""What that commit's page left in local storage, for the two grids of `by_hand`."""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a batch, and afterwards checks that nothing went wrong and no other file was read."""
    faults, contexts, path = [], [], tmp_path / "puzzles.html"

    def open_batch(batch, back="", **device):
        path.write_bytes(page_bytes(batch, back))
        contexts.append(context := browser.new_context(offline=True, **device))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_batch
    for context in contexts:
        context.close()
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
    page.keyboard.type("eps")
    assert letters(page) == "CATOBOE...P..S"
    page.get_by_role("button", name="Cry").click()
    page.keyboard.type("weepids")
    expect(page.locator("#status")).to_have_text("Solved!")
    page.reload()
    assert letters(page) == "CATOBOEWEEPIDS"
    assert page.evaluate("window.attacked") is None


def test_arrows_space_tab_and_enter_move_between_entries(visit, by_hand):
    page = visit(by_hand)
    steps = [("Space", "1 Down"), ("ArrowRight", "1 Across"), ("Enter", "4 Across")]
    steps += [("ArrowDown", "1 Down"), ("Shift+Enter", "7 Across"), ("ArrowLeft", "7 Across")]
    steps += [("Tab", "1 Down"), ("Tab", "2 Down"), ("Shift+Tab", "1 Down")]
    for key, entry in steps:
        page.keyboard.press(key)
        expect(page.locator("#current-number")).to_have_text(entry)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_an_answer_is_typed_whole_however_its_entry_is_reached(visit, by_hand):
    page = visit(by_hand)
    page.keyboard.type("cat")
    page.get_by_role("button", name="Moo").click()
    page.keyboard.type("cowabei")  # The second follows by itself.
    press(page, "Tab", "Shift+Tab")
    page.keyboard.type("toed")
    assert letters(page) == "CATOBO.WEE.ID."
    press(page, "End", "Home", "e", "End", "s")
    assert letters(page) == "CATOBOEWEE.IDS"


def test_backspace_goes_back_into_the_entry_before(visit, by_hand):
    page = visit(by_hand)
    page.keyboard.type("cato")
    press(page, "Backspace", "Backspace")
    assert letters(page) == "CA............"
    expect(page.locator("#current-number")).to_have_text("1 Across")
    press(page, *["Backspace"] * 4)
    assert set(letters(page)) == {"."}
    expect(page.locator("#current-number")).to_have_text("1 Across")


def test_backspace_after_an_answer_takes_its_last_letter_and_not_a_crossing_one(visit, by_hand):
    page = visit(by_hand)
    page.keyboard.type("cat")
    page.get_by_role("button", name="Moo").click()
    page.keyboard.type("cox")
    press(page, "Backspace", "w")
    assert letters(page) == "CATO...W......"


def test_the_keyboard_can_leave_the_grid_and_every_tool_gives_it_back(visit, by_hand):
    page = visit(by_hand)
    press(page, "Shift+Tab")
    expect(page.locator("#next-clue")).to_be_focused()
    press(page, "Tab", "c", "Escape")
    expect(page.locator("#check")).to_be_focused()
    press(page, "Enter", "a")
    assert letters(page) == "CA............"
    for tool in "check", "reveal-letter", "reveal-word", "reveal", "clear", "undo", "next":
        page.click(f"#{tool}")
        expect(page.locator("input.cursor")).to_be_focused()


def test_clear_and_reveal_all_can_be_undone_even_after_a_reload(visit, by_hand):
    page = visit(by_hand)
    page.keyboard.type("cax")
    for tool in "#reveal", "#clear", "#clear":
        page.click(tool)
    page.reload()
    page.get_by_role("button", name="Undo Clear").click()
    assert letters(page) == "CATOBOEWEEPIDS"
    press(page, "Control+z")
    assert letters(page) == "CAX..........."
    expect(page.locator("#undo")).to_be_hidden()
    page.keyboard.type("cat")
    assert letters(page) == "CAT..........."


@pytest.mark.parametrize("told", [True, False])
def test_two_tabs_keep_each_others_letters(visit, by_hand, told):
    first = visit(by_hand)
    second = first.context.new_page()
    if not told:
        second.add_init_script("window.addEventListener = () => {}")
    second.goto(first.url)
    first.keyboard.type("cat")
    second.wait_for_function("""Object.values(localStorage).join().includes('"T"')""")
    second.get_by_role("button", name="Cry").click()
    second.keyboard.type("weep")
    expect(first.locator("#grid input").nth(10)).to_have_value("P")
    assert letters(first) == letters(second) == "CAT....WEEP..."


def test_letters_stored_by_the_last_release_open(visit, by_hand):
    page = visit(by_hand)
    page.evaluate("(all) => Object.assign(localStorage, all) && 0", STORED_BY_A7281A5)
    page.reload()
    assert letters(page) == "CO.AX..TE....."
    expect(page.locator("input.revealed")).to_have_value("E")
    page.click("#next")
    expect(page.locator("#title")).to_have_text("Two")
    assert letters(page) == "WAS...E........."


def test_the_puzzle_works_when_storage_is_full(visit, by_hand):
    page = visit(by_hand)
    page.keyboard.type("c")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    page.keyboard.type("at")
    assert letters(page) == "CAT..........."


def test_a_phrase_shows_its_enumeration_and_a_licence_goes_with_the_page(visit):
    clues = {"icecap": Clue("Polar cover", "mine.csv", draft=False)}
    puzzle = Puzzle("P", ("icecap",), clues, enumerations={"icecap": "3,3"})
    page = visit(Batch("P", "", [puzzle], notice="Terms & <conditions>"))
    expect(page.locator("#current-clue")).to_have_text("Polar cover (3,3)")
    expect(page.locator(".notice")).to_have_text("Terms & <conditions>")


def test_a_large_grid_and_its_current_clue_stay_in_sight_together(visit):
    grid = tuple("abc#def#ghi#jkl" if row % 4 < 3 else "#" * 15 for row in range(15))
    page = visit(Batch("Large", "", [Puzzle("One", grid)]), viewport={"width": 1200, "height": 800})
    page.keyboard.press("Shift+Enter")
    expect(page.locator("#Down button").last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)


def test_only_a_page_in_a_site_links_back(visit, by_hand):
    expect(visit(by_hand).get_by_role("link")).to_have_count(0)
    link = visit(by_hand, "../batch.html").get_by_role("link", name="Back to the reports")
    expect(link).to_have_attribute("href", "../batch.html")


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
