"""The search box, in a browser."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexigrid.report.index_page import write_index
from lexigrid.report.site import write_part
from report.sites import LONG_MEANING, run_printed
from twins import all_grids, columns_of

pytestmark = pytest.mark.slow


@pytest.fixture
def page(visit, site):
    return visit(site("rich").folder / "reports/index.html")


def look_up(page, typed, dictionary=0):
    """Each answer by its question. The opening sentence has none."""
    page.fill("#word-search", typed)
    page.press("#word-search", "Enter")
    expect(page.locator("#answers")).to_have_attribute("data-typed", typed)
    card = page.locator(".answer").nth(dictionary)
    questions, answers = (card.locator(tags).all_text_contents() for tags in ("dt", "p, dd"))
    return dict(zip(["", *questions], answers, strict=True))


def test_a_word_has_its_meaning_and_its_odds_in_each_edition(page):
    found = look_up(page, " “TEEN”, ")
    assert found[""].startswith("teen is in small.")
    assert found["Meaning"].startswith(LONG_MEANING)
    new = found["Boggle (4×4, 1987)"]
    assert "On 6.50% of boards, or one board in 15.4, for 1 point" in new
    assert "The exact probability is 0.0650335786654." in new
    assert "An estimate" in found["Big Boggle (5×5, 2012)"]
    assert "our assumption" in next(text for key, text in found.items() if "Word Hunt" in key)
    assert look_up(page, "tent")["Add a letter"] == "tents"
    assert "both Bs are on one die" in look_up(page, "baby")["Boggle (4×4, 1987)"]
    assert "Too short" in look_up(page, "tea")["Big Boggle (5×5, 2012)"]


def test_every_words_stored_odds_and_companions_are_the_tables(page, site):
    stored = page.evaluate("""async () => {
        const list = await lexigrid.dictionary(), part = await list.part("odds-big");
        const figures = (place) => [part.digits, part.power, part.margin].map((column) =>
            lexigrid.pick(column, place));
        return Object.fromEntries(list.words.map((word, place) => [word, figures(place)]));
    }""")
    for row in site("rich").table("small/boggle/big/odds.parquet").to_dicts():
        (digits, power, margin), share = stored[row["word"]], row["probability"]
        figure = float(f"{digits}e{power}")
        assert (1 / figure if figure > 1 else figure) == pytest.approx(share, rel=0.005, abs=0)
        assert row["high"] <= share * (1 + (margin or 0) / 100 + 1e-6)
    first = site("rich").table("small/boggle/big/companions.parquet").filter(word="teen").row(0)
    said = look_up(page, "teen")["Big Boggle (5×5, 2012)"]
    assert f"“{first[1]}” {first[2]:.0%}" in said


@pytest.mark.parametrize("typed", ["cafe", "CAFÉ", "cafe\u0301", "'café.'", "ｃａｆｅ"])  # noqa: RUF001
def test_any_case_accents_and_punctuation_find_the_real_spelling(page, typed):
    assert look_up(page, typed)[""].startswith("café is in small.")


def test_an_absent_word_has_the_reason_in_each_dictionary(page):
    assert "“Paris”, which was dropped: proper noun" in look_up(page, "paris")[""]
    assert look_up(page, "paris", dictionary=1)[""].startswith("paris is in other.")
    assert "“mph.”, which was dropped: abbreviation" in look_up(page, "MPH")[""]
    assert "Its file does not have it" in look_up(page, "constructor")[""]
    page.fill("#word-search", "?!")
    expect(page.locator("#answers")).to_contain_text("no letters")


@pytest.mark.parametrize(
    ("typed", "answer", "offers"),
    [
        ("can’t", "can't is not in small. Its file has “can't”, which was dropped", ["cant"]),
        ("AIDS", "AIDS is not in small. Its file has “AIDS”, which was dropped", ["aids"]),
        ('"John",', "John is not in small. Its file has “John”, which was dropped", ["john"]),
        ("t33n", "t33n is not in small. Its words have only letters.", []),
        ("teen tent", "teen tent is not in small. Its words have only letters.", ["teen", "tent"]),
        ("h.e.r.", "h.e.r. is not in small. Its words have only letters.", ["her"]),
        ("mph.", "mph is not in small. Its file does not have it. The punctuation around", []),
        ("tyres", "tyres is not in small. Its file does not have it.", []),
        ("john", "john is in small.", []),
    ],
)
def test_the_answer_is_for_what_was_typed_and_other_words_are_only_offered(
    visit, site, typed, answer, offers
):
    page = visit(site("filtered").folder / "reports/index.html")
    found = look_up(page, typed)
    assert found[""].startswith(answer)
    assert page.locator(".answer").first.locator(".other-word").all_inner_texts() == offers
    assert ("Meaning" in found) == (typed in ("mph.", "tyres", "john"))


def test_the_word_is_in_the_address_so_it_survives_back_and_can_be_shared(visit, site):
    page = visit(site("filtered").folder / "reports/small/dictionary.html")
    look_up(page, "can't")
    shared = page.url
    page.locator(".other-word").first.click()
    expect(page.locator("#answers")).to_contain_text("cant is in small")
    page.get_by_role("link", name="Word squares").click()
    page.go_back()
    expect(page.locator("#answers")).to_contain_text("cant is in small")
    page.go_back()
    expect(page.locator("#word-search")).to_have_value("can't")
    page = visit(site("filtered").folder / "reports/index.html")
    page.goto(shared)
    expect(page.locator("#answers")).to_contain_text("can't is not in small")


def test_the_count_of_a_words_squares_is_over_all_grids(page, site):
    words = site("rich").table("small/words.parquet").filter(length=3)["word"].to_list()
    grids = [set(grid + columns_of(grid)) for grid in all_grids(words, 3, 3)]
    for word in ("ate", "woe"):
        count = sum(word in held for held in grids if len(held) == 6) // 2
        assert look_up(page, word)["Word squares"].startswith(f"{count} grids of 3×3 hold it.")
        rows = page.locator(".answer .tiles").first.get_attribute("aria-label").split(", ")
        assert word in {*rows, *columns_of(rows)} in grids
    assert look_up(page, "quit")["Word squares"] == "No 4×4 grid holds it."


def test_hidden_words_keep_their_meanings_and_squares_hidden(page):
    found = look_up(page, "shit")
    assert found["Meaning"].startswith("Not shown")
    assert found["Word squares"].startswith("Not shown")
    assert look_up(page, "ass")["Word squares"].startswith("Not shown")
    assert look_up(page, "tone")["Meaning"].startswith("Not shown")
    stored = json.dumps(page.evaluate("lexigrid.loadPart('small', 'meanings')"))
    assert "oath" not in stored
    assert "shit" not in stored


def test_with_no_answer_it_gives_a_command_that_has_one(page, site):
    def command(word, question, status=0):
        look_up(page, word)
        code = page.locator(f".answer dt:text-is('{question}') + dd code").first.inner_text()
        return run_printed(site("rich"), code, status)

    assert "0.0650335786654" in command("neet", "Boggle (4×4, 1987)")  # It is teen, backwards.
    assert re.match("No size with words of 5 .* --family", look_up(page, "stone")["Word squares"])
    assert "No 5x5 grids" in command("stone", "Word squares", status=1)
    assert "pan" in command("pan", "Word squares")


def test_a_search_with_filters_names_them(visit, site):
    page = visit(site("filtered").folder / "reports/small/squares.html")
    found = look_up(page, "eta")
    assert "Zipf 3.5 or more" in found["Word squares"]
    assert "lexigrid odds eta" in found["Boggle"]
    assert "--min-zipf 3.5 --ban cot" in look_up(page, "stone")["Word squares"]


@pytest.fixture
def reports(site, tmp_path):
    return Path(shutil.copytree(site("rich").folder / "reports", tmp_path / "reports"))


def test_an_old_page_says_so_and_gives_no_answers(visit, reports):
    old = ("boggle-new.html", "squares.html")
    write_index(
        reports / "index.html",
        "small",
        lambda page: page.parent.name == "small" and page.name not in old,
    )
    page = visit(reports / "small/squares.html")
    expect(page.locator(".stale")).to_contain_text("out of date")
    found = look_up(page, "teen")
    assert "out of date" in found["Boggle (4×4, 1987)"]
    assert "out of date" in found["Word squares"]
    assert "of boards" in found["Big Boggle (5×5, 2012)"]
    assert "out of date" in look_up(page, "teen", dictionary=1)[""]
    page.goto((reports / "small/dictionary.html").as_uri())
    look_up(page, "teen")
    expect(page.locator(".stale")).to_have_count(0)


def test_data_made_from_other_words_gives_no_answer(visit, reports):
    write_part({"key": "another"}, reports / "small/data/odds-new.js")
    found = look_up(visit(reports / "index.html"), "teen")
    assert "made from an earlier list of words" in found["Boggle (4×4, 1987)"]
