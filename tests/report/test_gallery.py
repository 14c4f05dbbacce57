"""The gallery of squares in a browser, and its sheet of puzzles."""

import io

import polars as pl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from lexigrid.lexicon.childrens_words import childrens_words
from twins import all_grids, columns_of, fits

pytestmark = pytest.mark.slow


@pytest.fixture
def page(visit, site):
    return visit(site("rich").folder / "reports/small/squares.html")


def test_the_gallery_filters_by_size_and_by_whole_word(page, site):
    cards = page.locator(".gallery li:visible")
    page.select_option("#size-filter", "3×3")
    expect(cards).to_have_count(len(site("rich").table("small/squares/3x3/best.parquet")))
    page.fill("#word-filter", "Opal")
    expect(cards).to_have_count(0)
    page.select_option("#size-filter", "")
    expect(cards).to_have_attribute("data-answer", "soba/upon/rant/flee")
    assert "".join(cards.locator(".tiles b").all_text_contents()) == "soba"
    expect(page.locator("#word-answer")).to_contain_text("1 grid of 4×4 holds it")
    page.fill("#word-filter", "opa")
    expect(cards).to_have_count(0)


def on_sheet(page, part):
    """The grids of the sheet's puzzles or answers, with . for a blank."""
    labels = (
        one.get_attribute("aria-label") for one in page.locator(f"#sheet-{part} .tiles").all()
    )
    return [tuple(label.replace(" blank ", ".").split(", ")) for label in labels]


def test_every_puzzle_has_one_solution_and_harder_ones_have_more_blanks(page, site):
    for box in page.locator(".gallery[data-size='3×3'] .pick:visible").all():
        box.press("Space")
    words = site("rich").table("small/words.parquet").filter(pl.col("length") == 3)["word"]
    every, blanks = list(all_grids(words.to_list(), 3, 3)), []
    for difficulty, most_in_a_word in {"easy": 1, "medium": 2, "hard": 2}.items():
        page.select_option("#difficulty", difficulty)
        expect(page.locator("#sheet-puzzles li")).to_have_count(
            page.locator(".pick:checked").count()
        )
        puzzles = on_sheet(page, "puzzles")
        offered = page.locator("#sheet .letters").all_text_contents()
        for puzzle, answer, letters in zip(
            puzzles, on_sheet(page, "answers"), offered, strict=True
        ):
            assert [grid for grid in every if fits(grid, puzzle)] == [answer]
            assert (
                0 < max(line.count(".") for line in puzzle + columns_of(puzzle)) <= most_in_a_word
            )
            missing = [a for p, a in zip("".join(puzzle), "".join(answer), strict=True) if p == "."]
            assert letters.split() == ([] if difficulty == "hard" else sorted(missing))
        blanks.append(sum("".join(puzzle).count(".") for puzzle in puzzles))
    assert blanks[0] < blanks[1] < blanks[2]


def test_a_grid_in_which_any_letter_could_be_another_is_settled_by_the_letters_offered(page):
    made = page.evaluate("""() => {
        const words = [..."abcde"].flatMap((a) => [..."abcde"].map((b) => a + b));
        return lexigrid.blanks.puzzleOf("ab/cd", { words, has: () => true }, "hard");
    }""")
    assert made["letters"] == [a for p, a in zip(made["puzzle"], "ab/cd", strict=True) if p == "."]
    assert len(made["letters"]) == 1


def test_a_class_sheet_has_childrens_words_a_line_for_a_name_and_a_key_on_its_own_page(page):
    page.select_option("#class-size", "3×3")
    page.get_by_role("button", name="Add six").click()
    expect(page.locator("#sheet")).to_be_visible()
    for answer in on_sheet(page, "answers"):
        assert {*answer, *columns_of(answer)} <= childrens_words()
    puzzles, key = (one.extract_text() for one in PdfReader(io.BytesIO(page.pdf())).pages)
    assert puzzles.startswith("Name")
    assert "Remove" not in puzzles
    assert key.startswith("Answer key")


def test_a_grid_found_by_a_word_can_be_printed_from_any_page(page, site):
    page.fill("#word-filter", "woe")
    page.locator("#word-answer").get_by_role("checkbox").check()
    expect(page.locator("#sheet-answers li")).to_have_count(1)
    page.get_by_role("link", name="Dictionary").click()
    page.fill("#word-search", "opal")
    page.get_by_role("link", name="Print it as a puzzle").first.click()
    expect(page.locator("#sheet-answers li")).to_have_count(2)
    by_word, searched = ({*rows, *columns_of(rows)} for rows in on_sheet(page, "answers"))
    assert ("woe" in by_word, "opal" in searched) == (True, True)
    expect(page.locator("#sheet-puzzles li").last).to_contain_text("may not know soba")


def test_picks_and_the_size_survive_back_and_a_reload_until_cleared(page):
    page.select_option("#size-filter", "3×3")
    for box in page.get_by_role("checkbox").all()[:2]:
        box.check()
    page.get_by_role("link", name="Dictionary").click()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".gallery :checked")).to_have_count(2)
        expect(page.get_by_role("button", name="Print puzzles (2)")).to_be_in_viewport()
        expect(page.locator("#size-filter")).to_have_value("3×3")
        expect(page.locator(".gallery:visible h3")).to_have_text(["3×3"])
    page.get_by_role("button", name="Clear").click()
    page.reload()
    expect(page.locator(".gallery :checked")).to_have_count(0)
    expect(page.locator("#print-sheet")).to_be_hidden()


def test_blocks_are_drawn_and_the_weakest_word_is_outlined_around_them(visit, site):
    page = visit(site("blocks").folder / "reports/small/squares.html")
    best = site("blocks").table("small/squares/3x3/best.parquet")
    cards = page.locator(".gallery li").all()
    assert len(cards) == len(best) > 0
    for card, rarest in zip(cards[:12], best["rarest"], strict=False):
        assert card.locator(".block").count() == 2
        assert "".join(card.locator(".tiles b").all_text_contents()) == rarest


def test_a_near_miss_has_its_missing_line_outlined_and_given_whole_in_a_puzzle(visit, site):
    page = visit(site("no_grids").folder / "reports/small/squares.html")
    misses = site("no_grids").table("small/squares/3x4/near_misses.parquet")
    cards = page.locator(".near-misses li").all()
    outlined = ["".join(card.locator(".tiles b").all_text_contents()) for card in cards]
    assert outlined == [word for word in misses["missing"] if word != "riot"] != []
    cards[0].get_by_role("checkbox").check()
    expect(page.locator("#sheet")).to_be_visible()
    (puzzle,) = on_sheet(page, "puzzles")
    assert outlined[0] in puzzle + columns_of(puzzle)
