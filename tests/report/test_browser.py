"""Open the reports in a browser, over file://: the frame, the tables and the charts."""

import csv
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from lexigrid.report.wording import roughly
from report import browsers
from report.sites import ATTACK, AWKWARD_NAME, LONG_MEANING, SITES

PHONE = {"width": 390, "height": 800}
CLIPPED = """() => [...document.querySelectorAll(".scroll")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel)"""
CUT_OFF = """() => [...document.querySelectorAll(".drawing text:not([opacity='0'])")]
.filter((text) => {
    const [own, all] = [text, text.closest("svg")].map((one) => one.getBoundingClientRect());
    const room = [own.left - all.left, all.right - own.right, own.top - all.top];
    const shortened = text.closest(".role-axis") && text.textContent.endsWith("…");
    return own.width && (Math.min(...room) < -1 || shortened);
}).map((text) => text.textContent)"""
CROWDED = """() => [...document.querySelectorAll(".role-axis-label")].flatMap((axis) => {
    const labels = [...axis.children].filter((label) => label.getAttribute("opacity") !== "0");
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const touch = (a, b) => a.top === b.top && b.left < a.right + 2 && a.left < b.right + 2;
    return labels.filter((_, n) => n && touch(boxes[n - 1], boxes[n])).map((l) => l.textContent);
})"""


def framed_pages(project):
    reports = project.folder / "reports"
    return [reports / "index.html", *sorted(reports.glob("*/*.html"))]


@pytest.mark.parametrize(
    "name", ["built", *(pytest.param(name, marks=pytest.mark.slow) for name in SITES)]
)
def test_every_page_loads_draws_links_and_fits_a_phone(visit, site, request, name):
    project = request.getfixturevalue(name) if name == "built" else site(name)
    pages, linked, charts = framed_pages(project), set(), 0
    page = visit(pages[0])
    page.set_viewport_size(PHONE)
    for path in pages:
        if path.parent.name == "other" and path.stem != "dictionary":
            continue  # These are made just as the main dictionary's are.
        page.goto(path.as_uri())
        expect(page.locator("#word-search")).to_be_visible()
        expect(page.locator("figure.chart:not([data-drawn])")).to_have_count(0, timeout=30_000)
        for chart in page.locator("figure.chart").all():
            assert chart.locator("svg .role-mark > *").count()
            assert chart.locator("svg .role-axis-title").count() >= 1
            assert '"tooltip"' in chart.locator("script").text_content()
            charts += 1
        for link in page.eval_on_selector_all("a", "links => links.map(link => link.href)"):
            target = urlsplit(link)
            linked.add(Path(unquote(target.path)))
            if target.fragment and unquote(target.path) == str(path):
                assert page.locator(f"#{target.fragment}").count() == 1
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate(CLIPPED) == page.evaluate(CUT_OFF) == page.evaluate(CROWDED) == []
        assert page.evaluate("window.attacked") is None
        text = page.inner_text("main")
        assert not re.search(r"\b(None|nan|NaN|undefined)\b(?! of|\n)|\de-\d", text)
        assert not re.search("Hoeffding|planted", text.rpartition("\nMethods\n")[0])
    assert linked >= set((project.folder / "reports").rglob("*.html"))
    assert all(link.is_file() for link in linked)
    assert charts


@pytest.mark.slow
@pytest.mark.parametrize("engine", [browsers.firefox, browsers.webkit])
def test_each_kind_of_page_works_in_other_browsers(engine, site, tmp_path):
    look_up_teen = """async () => {
        const pause = () => new Promise((go) => setTimeout(go, 20));
        const until = async (done) => { while (!done()) await pause(); };
        const all = (selector) => [...document.querySelectorAll(selector)];
        all("#word-search")[0].value = "Teen!";
        all("#search")[0].requestSubmit();
        await until(() => !all("#answers")[0].hidden);
        await until(() => all("figure.chart").every((chart) => chart.dataset.drawn));
        await until(() => !all("#deal:disabled").length);
        return {
            answer: all("#answers")[0].textContent,
            empty: all("figure.chart:not(:has(.role-mark > *))").length,
            unready: all(".table td:not([data-label])").length,
            fits: document.documentElement.scrollWidth <= innerWidth,
        };
    }"""
    kinds = ["dictionary", "boggle-new", "practise-new", "editions", "squares", "compare-other"]
    with engine(tmp_path) as run:
        for file in ["index", *(f"small/{kind}" for kind in kinds)]:
            found = run(site("rich").folder / f"reports/{file}.html", look_up_teen)
            assert "On 6.50% of boards" in found.pop("answer")
            assert found == {"empty": 0, "unready": 0, "fits": True}


def downloaded(page, table):
    """The name of a table's CSV file, and its rows."""
    with page.expect_download() as download:
        table.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"  # Without this mark, Excel misreads accents.
        return download.value.suggested_filename, list(csv.reader(file))


def test_a_table_sorts_by_keyboard_and_downloads_as_shown(visit, site):
    page = visit(site("rich").folder / "reports/small/dictionary.html")
    table = page.locator(".table[data-name=lengths]")
    counts = sorted(site("rich").table("small/words.parquet")["length"].value_counts()["count"])
    expect(table).to_contain_text(f"{len(counts)} rows.")
    for expected in (counts[::-1], counts):
        table.get_by_role("button", name=re.compile("^Words")).press("Enter")
        assert list(map(int, table.locator("td:nth-child(2)").all_inner_texts())) == expected
    name, rows = downloaded(page, table)
    assert name == "small-dictionary-lengths.csv"
    assert [int(row[1]) for row in rows[1:]] == counts


def test_a_cut_table_sorts_all_its_rows_and_a_ranking_says_that_it_does_not(visit, site):
    page = visit(site("rich").folder / "reports/small/compare-other.html")
    table = page.locator(".table[data-name=only-in-other]")
    own = site("rich").table("small/compare/other/differences.parquet").filter(only_in="other")
    for descending in (False, True):
        table.get_by_role("button", name=re.compile("^Word")).click()
        first = own["word"].sort(descending=descending).head(100).to_list()
        expect(table.locator("td:first-child")).to_have_text(first)
    ranking = page.locator(".table[data-name=likeliest-new]")
    before = ranking.locator("td:first-child").all_text_contents()
    ranking.get_by_role("button", name=re.compile("^Word")).click()
    expect(ranking.get_by_text("This sorts only the ranking’s top 50")).to_be_visible()
    ranking.get_by_role("button", name="Back to the ranking").click()
    expect(ranking.locator("td:first-child")).to_have_text(before)


@pytest.mark.slow
def test_each_overlap_of_three_lists_downloads_its_words_but_for_hidden_ones(visit, site):
    project = site("filtered")
    small, other, third = (
        set(project.table(f"{name}/words.parquet")["word"]) for name in ("small", "other", "third")
    )
    page = visit(project.folder / "reports/small/dictionary.html")
    groups = {
        f"in every list ({len(small & other & third)})": small & other & third,
        "only in small and third (20)": small & third - other,
        "only in third (3)": {"zebra", "café"},
    }
    for label, words in groups.items():
        page.select_option("#overlap", label)
        with page.expect_download() as download:
            page.click("#save-overlap")
        heading, *saved = download.value.path().read_text("utf-8-sig").splitlines()
        assert (heading, set(saved)) == ("Word", words)
    expect(page.locator("#overlap-status")).to_contain_text("leaving out 1 offensive word")


def test_the_vowel_chart_marks_40_percent_and_the_keyboard_reads_its_values(visit, site):
    page = visit(site("rich").folder / "reports/small/boggle-new.html")
    chart = page.locator("figure.chart", has_text="40% vowels")
    groups = site("rich").table("small/boggle/new/vowels.parquet").filter(measure="long_words")
    charted = [row for row in groups.sort("vowels").to_dicts() if row["boards"] >= 30]
    for key, row in zip(
        ["ArrowRight", "ArrowRight", "End"], [*charted[:2], charted[-1]], strict=True
    ):
        chart.locator(".drawing").press(key)
        said = f"^Vowels: {row['vowels']} .* Boards: {row['boards']}$"
        expect(chart.locator(".reading")).to_have_text(re.compile(said))


def test_a_csv_has_rounded_numbers_whole_meanings_and_the_credits_for_its_data(visit, site):
    page = visit(site("rich").folder / "reports/small/boggle-new.html")
    table = page.locator(".table[data-name=scores]")
    assert LONG_MEANING not in table.inner_text()
    _, (headings, *rows) = downloaded(page, table)
    words = {row[0]: dict(zip(headings, row, strict=True)) for row in rows}
    assert words["teen"]["Share of boards"] == "0.0650336"  # 0.0650335786653801
    assert words["teen"]["Meaning"] == LONG_MEANING
    assert words["neat"]["Meaning"] == "'=1+1"
    assert "café" in words
    for text in (rows[0][-1], page.inner_text("footer")):
        assert re.search("Robyn Speer.*CC BY-SA 4.0.*freely available SUBTLEX.*Brysbaert", text)


def test_the_comparison_downloads_every_word_and_says_which_were_dropped(visit, site):
    small, other = (
        set(site("rich").table(f"{n}/words.parquet")["word"]) for n in ("small", "other")
    )
    page = visit(site("rich").folder / "reports/small/compare-other.html")
    table = page.locator(".table[data-name=only-in-other]")
    expect(table).to_contain_text("The first 100 of 121 rows")
    _, (headings, *rows) = downloaded(page, table)
    fates = {row[0]: row[headings.index("In small")] for row in rows}
    assert set(fates) == other - small
    assert (fates["paris"], fates["zoam"]) == ("dropped Paris: proper noun", "absent")
    _, (headings, *rows) = downloaded(page, page.locator(".table[data-name=lengths]"))
    assert len(set(headings)) == len(headings) == 6


@pytest.mark.slow
def test_the_users_text_stays_text_in_pages_answers_and_csv(visit, site):
    reports = site("awkward").folder / "reports"
    page = visit(reports / AWKWARD_NAME / "dictionary.html")
    assert ATTACK in page.inner_text("main")
    assert AWKWARD_NAME in page.inner_text("footer")
    page.fill("#word-search", "КОТ")  # noqa: RUF001
    expect(page.locator("#answers")).to_contain_text(ATTACK)
    assert page.evaluate("window.attacked") is None
    cells = []
    for path in reports.glob("*/*.html"):
        page.goto(path.as_uri())
        for table in page.locator(".table:visible").all():
            _, rows = downloaded(page, table)
            assert len(set(rows[0])) == len(rows[0])
            cells += [cell for row in rows for cell in row]
            page.wait_for_timeout(100)  # Chromium drops downloads past ten a second.
    assert f"'={ATTACK}" in cells
    assert any("=1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []


def test_a_long_table_says_that_it_scrolls_and_unfolds_and_prints_whole(visit, site):
    page = visit(site("rich").folder / "reports/small/boggle-new.html")
    table, cut = (
        page.locator(".table[data-name=points]"),
        "box => box.scrollHeight > box.clientHeight",
    )
    expect(table.get_by_text("Scroll for more")).to_be_visible()
    assert table.locator(".scroll").evaluate(cut)
    page.emulate_media(media="print")
    assert not table.locator(".scroll").evaluate(cut)
    page.emulate_media(media="screen")
    table.get_by_role("button", name="unfold").click()
    assert not table.locator(".scroll").evaluate(cut)
    expect(table.get_by_text("Scroll for more")).to_be_hidden()


def test_a_tap_near_a_point_reads_it_out(browser, site):
    with browser.new_context(has_touch=True, viewport=PHONE, offline=True) as context:
        page = context.new_page()
        page.goto((site("rich").folder / "reports/small/boggle-new.html").as_uri())
        chart = page.locator("figure.chart", has_text="best combines")
        best = (
            site("rich").table("small/boggle/new/study.parquet").filter(length=4).row(0, named=True)
        )
        point = chart.locator(f".mark-symbol.role-mark [aria-label*='Word: {best['word']}']")
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] - 3)
        expect(chart.locator(".reading")).to_contain_text(f"Word: {best['word']}")
        expect(chart.locator(".reading")).to_contain_text(f"who know it: {best['known']:.0%}")


def test_the_study_list_has_a_choice_of_length_that_lasts(visit, site):
    page = visit(site("rich").folder / "reports/small/boggle-new.html")
    page.get_by_label("Length").select_option("5 letters")
    page.reload()
    words = page.locator(".option:visible td:first-child")
    study = site("rich").table("small/boggle/new/study.parquet").filter(length=5)
    expect(words).to_have_text(study["word"].to_list())
    gain = f"first {len(study)} words add {study['probability'].dot(study['points']):.3g} points"
    expect(page.locator(".option:visible .gains")).to_contain_text(gain)


def test_the_browser_words_large_numbers_as_python_does(visit, site):
    worded = {
        15.38: "15.4",
        1000.0: "1,000",
        12345.0: "12,300",
        999_700.0: "1 million",
        1 / 5.39e-7: "1.86 million",
        4.2e10: "42 billion",
        3.07e14: "307 trillion",
        4.2e19: "4.2 × 10¹⁹",
    }
    page = visit(site("rich").folder / "reports/index.html")
    in_browser = page.evaluate("values => values.map(lexigrid.wording.roughly)", list(worded))
    assert in_browser == list(map(roughly, worded)) == list(worded.values())
