"""Open the reports in headless Chromium, over file://."""

import csv
import io
import os
import re
import shutil
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from project import SMALL_CONFIG, SMALL_LIST
from twins import all_grids, columns_of, fits

ATTACK = "</script><script>window.attacked=1</script>"
AWKWARD_NAME = "<img src=x onerror='window.attacked=1'> & co"
TEN_WORDS = ["кот", "дом", "лес", "мир", "сон", "вода", "зима", "поле", "небо", "звезда"]


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("LEXIGRID_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("install Chromium, or set LEXIGRID_CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that nothing went wrong on it or left the disk."""
    context = browser.new_context(offline=True)
    faults = []
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("requestfailed", lambda request: faults.append(request.url))
    context.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def open_page(path):
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def awkward(run_once):
    """Ten Russian words that make no squares, and text that would do harm if it were run."""
    entries = [f"{word}\t{ATTACK}" for word in TEN_WORDS] + [f"{ATTACK}\tx", "=1+1\tx"]
    files = {
        f"{AWKWARD_NAME}.tsv": ["word\tdefinition", *entries],
        "small.tsv": ["word\tdefinition", *(f"{word}\t={ATTACK}" for word in SMALL_LIST)],
    }
    config = {**SMALL_CONFIG, "dictionary": f"{AWKWARD_NAME}.tsv", "compare": ["small.tsv"]}
    return run_once("awkward", files, config)


@pytest.fixture(scope="module")
def no_boggle(run_once):
    config = {**SMALL_CONFIG, "boggle": {"dice": []}, "squares": {"sizes": ["3x4", 9]}}
    return run_once("no_boggle", {"small.txt": SMALL_LIST}, config)


@pytest.fixture(scope="module")
def no_squares(run_once):
    boggle = {**SMALL_CONFIG["boggle"], "dice": ["new", "super_big"]}
    config = {**SMALL_CONFIG, "boggle": boggle, "squares": {"sizes": []}}
    return run_once("no_squares", {"small.txt": SMALL_LIST[-10:]}, config)


@pytest.mark.parametrize(
    "site",
    ["built"]
    + [pytest.param(s, marks=pytest.mark.slow) for s in ("awkward", "no_boggle", "no_squares")],
)
def test_every_page_loads_draws_links_and_fits_a_phone(visit, request, site):
    reports = request.getfixturevalue(site).folder / "reports"
    pages, linked, charts = set(reports.rglob("*.html")), set(), 0
    for path in pages:
        page = visit(path)
        page.set_viewport_size({"width": 390, "height": 800})
        for chart in page.locator("figure.chart").all():
            expect(chart).to_have_attribute("data-drawn", "true")
            assert chart.locator("svg .role-mark > *").count()
            assert chart.locator("svg .role-axis-title").count() >= 1
            assert '"tooltip"' in chart.locator("script").text_content()
            charts += 1
        for link in page.eval_on_selector_all("a", "links => links.map(link => link.href)"):
            target = urlsplit(link)
            linked.add(unquote(target.path))
            if target.fragment and unquote(target.path) == str(path):
                assert page.locator(f"#{target.fragment}").count() == 1
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate("window.attacked") is None
        assert not re.search(r"\b(None|nan|NaN|undefined)\b(?! of)", page.inner_text("main"))
        page.close()
    assert linked == set(map(str, pages))
    assert charts


def downloaded(page, table):
    with page.expect_download() as download:
        table.get_by_role("button", name="Download CSV").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_a_table_sorts_by_keyboard_and_downloads_as_shown(visit, built):
    page = visit(built.folder / "reports/small/dictionary.html")
    table = page.locator(".table[data-name=lengths]")
    counts = sorted(built.table("small/lengths.parquet")["words"])
    for expected in (counts[::-1], counts):
        table.get_by_role("button", name=re.compile("^Words")).press("Enter")
        assert list(map(int, table.locator("td:nth-child(2)").all_inner_texts())) == expected
    assert [int(row[1]) for row in downloaded(page, table)[1:]] == counts


@pytest.mark.slow
def test_the_users_text_stays_text_in_pages_and_in_csv(visit, awkward):
    page = visit(awkward.folder / "reports" / AWKWARD_NAME / "dictionary.html")
    assert ATTACK in page.inner_text("main")
    assert AWKWARD_NAME in page.inner_text("footer")
    cells = []
    for path in (awkward.folder / "reports").glob("*/*.html"):
        page = visit(path)
        for table in page.locator(".table:visible").all():
            cells += [cell for row in downloaded(page, table) for cell in row]
    assert f"'={ATTACK}" in cells
    assert any("=1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []


def test_the_search_box_gives_a_words_odds(visit, built):
    page = visit(built.folder / "reports/small/boggle-new.html")
    page.fill("#odds-search", " TEEN ")
    expect(page.locator("#odds-result")).to_contain_text("6.50")  # 0.0650335786653801
    page.fill("#odds-search", "zzzz")
    expect(page.locator("#odds-result")).not_to_contain_text("%")


def test_the_gallery_filters_by_size_and_by_word(visit, run_once):
    config = {**SMALL_CONFIG, "boggle": {"dice": []}, "squares": {"sizes": [3, 4]}}
    project = run_once("two_sizes", {"small.txt": SMALL_LIST}, config)
    page = visit(project.folder / "reports/small/squares.html")
    cards = page.locator(".gallery li:visible")
    page.select_option("#size-filter", "3×3")
    expect(cards).to_have_count(len(project.table("small/squares/3x3/best.parquet")))
    page.fill("#word-filter", "Opal")
    expect(cards).to_have_count(0)
    page.select_option("#size-filter", "")
    assert cards.get_attribute("data-answer") == "soba/upon/rant/flee"
    assert "".join(cards.locator(".tiles b").all_text_contents()) == "soba"


def test_the_sheet_has_puzzles_with_one_solution_and_answers_on_their_own_page(visit, built):
    page = visit(built.folder / "reports/small/squares.html")
    for box in page.get_by_role("checkbox").all()[:3]:
        box.press("Space")

    def grids(selector):
        for item in page.locator(f"{selector} li").all():
            letters = "".join(text or "." for text in item.locator("span").all_text_contents())
            yield tuple(re.findall("...", letters))

    pairs = list(zip(grids("#sheet-puzzles"), grids("#sheet-answers"), strict=True))
    assert len(pairs) == 3
    for puzzle, answer in pairs:
        assert "." in "".join(puzzle)
        assert set(answer + columns_of(answer)) <= set(SMALL_LIST)
        assert [grid for grid in all_grids(SMALL_LIST, 3, 3) if fits(grid, puzzle)] == [answer]
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 2
