"""Play the Practise page in headless Chromium."""

from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.notation import parse_board
from lexigrid.boggle.game.rollable import crowded_faces
from lexigrid.boggle.solver.many_boards import Solver
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.report import assets, site, tasks, word_data
from lexigrid.report.practise.page import practise_page
from project import SMALL_LIST
from twins import words_on

pytestmark = pytest.mark.slow

OWN = Edition(
    "own", 3, 4, (), 2, letter_points=((6, 3),), holes=(0, 5), letter_values=(("e", 2), ("h", 7))
).with_letters({"e": 6, "t": 3, "h": 3, "th": 3, "er": 3, "r": 2, "a": 4, "é": 2, "#": 2})
EDITIONS = {
    **BUILT_IN,
    "own": OWN,
    "valued": replace(BUILT_IN["big"], name="valued", letter_values=(("u", 5),)),
}
MARKUP = "<img src=x onerror='window.attacked=1'>"
STUDY = ["etna", "seat", "eta", "quiet", "tenet", "ante"]
BOARD = "seat/tnox/xxxx/xxxx"


def write_site(folder, words, editions):
    """Practise pages whose study list starts with STUDY, and on which `seat` is hidden."""
    path = folder / "words.txt"
    path.write_text("\n".join(words))
    config = Config.parse({"dictionaries": {"words": {"path": str(path), "fold_accents": False}}})
    lexicon = open_dictionary("words", config).lexicon
    about, words, hidden = lexicon.about.row(0, named=True), lexicon.words, pl.Series(["seat"])
    rest = words.filter(~pl.col("word").is_in(STUDY))["word"].to_list()
    study = pl.DataFrame({"word": STUDY + rest}).with_columns(
        length=pl.col("word").str.len_chars(), value=1 / (1 + pl.int_range(pl.len()))
    )
    meanings = pl.DataFrame({"word": ["etna"], "meaning": [MARKUP], "source": ["dictionary"]})
    parts = {
        "words": word_data.words_part(words, {}, hidden, hidden),
        "meanings": word_data.meanings_part(words["word"], meanings),
    }
    for edition in editions:
        page = practise_page(edition, words["word"], study, hidden)
        file = folder / f"words/practise-{edition.name}.html"
        site.publish(
            replace(page, data={**page.data, **parts}),
            file,
            about,
            [],
            {"settings": {}, "menu": {}},
        )
        parts = {}
    assets.write_assets(folder / "_assets")
    tasks.write_front(folder, "words", lambda page: True)
    return folder / "words", words


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    english = open_dictionary("en_us", Config()).words.filter(pl.col("length") < 10)["word"]
    words = [*english.gather_every(4), *SMALL_LIST, "été", "thé", "rhythm", "ether"]
    return write_site(tmp_path_factory.mktemp("large"), words, EDITIONS.values())


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    editions = [BUILT_IN["new"], BUILT_IN["word_hunt_donut"]]
    return write_site(tmp_path_factory.mktemp("small"), [*SMALL_LIST, "seat", "seta"], editions)[0]


@pytest.fixture
def page(visit, small):
    return visit(small / "practise-new.html")


def ask(page, expression, argument=None):
    """`game` is the page's Practise object, and `it` is the argument. Chance is seeded."""
    page.evaluate(
        "{ let seed = 1; Math.random = () => (seed = seed * 48271 % 2147483647) / 2 ** 31 }; 0"
    )
    return page.evaluate(f"(it) => practise.then((game) => {expression})", argument)


def play_typed(page, board):
    expect(page.locator("#deal")).to_be_enabled()
    page.select_option("#mode", "typed")
    page.fill("#typed", board)
    page.click("#deal")


def enter(page, text):
    page.fill("#word", text)
    page.press("#word", "Enter")
    return page.inner_text("#verdict")


def centres(page, places):
    page.locator("#board").scroll_into_view_if_needed()
    boxes = (page.locator("#board > *").nth(place).bounding_box() for place in places)
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


@pytest.mark.parametrize("name", EDITIONS)
def test_the_page_solves_and_scores_as_the_kernel_does(visit, large, name):
    (folder, words), edition = large, EDITIONS[name]
    hidden_word = "ether" if name == "own" else "quite"
    games = ask(
        visit(folder / f"practise-{name}.html"),
        """Array.from({length: 24}, (_, n) => n % 4 ? game.rules.roll() : game.rules.rollWith(it))
            .map((board) => [board.faces, [...game.rules.solve(board)]
                .map(([word, path]) => [word, path, game.rules.score(word)])])""",
        hidden_word,
    )
    solver = Solver(face_trie(words["word"], edition), words["length"].to_numpy(), edition)
    for number, (faces, found) in enumerate(games):
        cells = [faces[place] for place in edition.places]
        assert [face for row in edition.laid_out(cells) for face in row] == faces
        board = np.array([[edition.faces.index(face) for face in cells]], np.uint8)
        assert not crowded_faces(board, edition).any()
        before = solver.boards_with_word
        solver.search(board)
        expected = words.filter(solver.boards_with_word > before)["word"].to_list()
        assert sorted(word for word, _, _ in found) == expected
        assert number % 4 or hidden_word in expected
        for word, path, score in found:
            assert ("".join(faces[place] for place in path), score) == (word, edition.score(word))


def test_letters_are_drawn_by_their_weights(visit, large):
    page = visit(large[0] / "practise-own.html")
    boards = ask(page, "Array.from({length: 5000}, () => game.rules.roll().faces)")
    drawn = Counter(faces[place] for faces in boards for place in OWN.places)
    for face, weight in zip(OWN.faces, OWN.weights, strict=True):
        assert drawn[face] / drawn.total() == pytest.approx(weight / sum(OWN.weights), abs=0.012)


@pytest.mark.parametrize(
    ("name", "boards"),
    [
        (
            "new",
            [
                "QAIC DRNE ETAS NNIL",
                "quit/abcd/efgh/ijkl",
                "quite/abcd/efgh/ijkl",
                "[th]e#/qit/ans",
            ],
        ),
        ("new", ["abcdefghi", "a b c d", "ab,cd", "abc/de", "abc", "a1/cd", "", "ab/" * 33]),
        ("big", ["Thenab/cdefg/hijkl/mnopr/stuvw", "th/en"]),
        ("word_hunt_donut", ["abcdefghijklmnopqrst", "#abc#/defgh/ij#kl/mnopq/#rst#"]),
    ],
)
def test_a_typed_board_is_read_as_solve_reads_it(visit, large, name, boards):
    page = visit(large[0] / f"practise-{name}.html")
    read = (
        "{try { return game.rules.read(it, (text) => text.toLowerCase()) } catch { return null }}"
    )
    for text in boards:
        try:
            rows = parse_board(text, EDITIONS[name])
            expected = {"columns": len(rows[0]), "faces": [face for row in rows for face in row]}
        except InputError:
            expected = None
        assert ask(page, read, text) == expected, text


def test_a_typed_game_is_marked_and_reviewed(page):
    play_typed(page, "sea/tn")
    expect(page.locator("#problem")).to_contain_text("not equally long")
    play_typed(page, BOARD)
    assert enter(page, "TEN") == "ten +1"
    assert "found already" in enter(page, "ten")
    assert "too short" in enter(page, "at")
    assert "not on the board" in enter(page, "cat")
    assert "not in the dictionary" in enter(page, MARKUP)
    page.click("#finish")

    on_board = words_on(parse_board(BOARD), [*SMALL_LIST, "seat", "seta"])
    most = sum(map(BUILT_IN["new"].score, on_board))
    expect(page.locator("#score")).to_have_text(f"You scored 1 of {most} points")
    missed = page.locator("#missed b").all_inner_texts()
    assert missed[:2] == ["etna", "ante"]
    assert sorted(missed) == sorted(on_board - {"ten", "seat"})
    assert "seat" not in page.inner_text("main")
    first = page.locator("#missed li").first
    expect(first.locator(".meaning")).to_have_text(MARKUP)
    assert first.locator(".on").all_text_contents() == ["e", "a", "t", "n"]
    assert page.evaluate("window.attacked") is None


def test_words_are_traced_by_dragging_by_tapping_and_by_keys(page):
    play_typed(page, BOARD)
    for step, centre in enumerate(centres(page, [5, 1, 2, 1, 4])):  # n e a, back to e, and t.
        page.mouse.move(*centre)
        if not step:
            page.mouse.down()
    page.mouse.up()
    expect(page.locator("#verdict")).to_have_text("net +1")
    for centre in centres(page, [3, 6, 5, 1, 1]):
        page.mouse.click(*centre)
    expect(page.locator("#verdict")).to_have_text("tone +1")
    for place in [0, 1, 2, 2]:
        page.locator("#board > *").nth(place).press("Enter")
    expect(page.locator("#verdict")).to_have_text("sea +1")


def test_a_finger_traces_round_a_hole_on_a_phone(browser, small):
    size = {"width": 360, "height": 640}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto((small / "practise-word_hunt_donut.html").as_uri())
        play_typed(page, "#xxx#/xstxx/xx#ox/xenxx/#xxx#")
        touch = phone.new_cdp_session(page)
        for step, (x, y) in enumerate(centres(page, [6, 7, 13, 17, 16])):
            event = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            touch.send("Input.dispatchTouchEvent", event)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator("#verdict")).to_have_text("stone +800")
        page.tap("#finish")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_the_clock_ends_the_game(page):
    page.clock.install()
    play_typed(page, BOARD)
    page.select_option("#clock", "80")
    page.clock.fast_forward(40_000)
    expect(page.locator("#result")).to_be_hidden()
    page.clock.fast_forward(41_000)
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#entry")).to_be_hidden()


def test_study_boards_follow_the_list_and_the_length_and_skip_hidden_words(page):
    assert ask(page, "game.game.target") == "etna"
    page.click("#finish")
    page.click("#next")
    assert ask(page, "game.game.target") == "eta"
    page.select_option("#length", "5")
    assert ask(page, "game.game.target") == "quiet"
    assert "that is the one" in enter(page, "quiet")


def test_a_missed_word_comes_back_after_a_reload_until_it_is_known_and_exported(page):
    play_typed(page, "te/ne")
    enter(page, "tee net ten")
    page.click("#finish")
    for _ in range(2):
        page.wait_for_load_state("networkidle")
        page.reload()
        expect(page.locator("#returning li")).to_have_text(["teen"])
        page.select_option("#mode", "missed")
        assert ask(page, "[game.game.target, game.game.paths.has('teen')]") == ["teen", True]
        play_typed(page, "te/ne")
        enter(page, "teen")
        page.click("#finish")
    expect(page.locator("#returning li")).to_have_count(0)
    page.locator("#missed li", has_text="tee").first.locator(".know").click()
    with page.expect_download() as download:
        page.click("#export")
    exported = open_dictionary("en_us", Config()).read_words(download.value.path())
    assert exported == ["net", "teen", "ten"]


@pytest.mark.parametrize(
    "fault",
    [
        "localStorage.setItem('lexigrid-practise:words', '{\"missed\": [1')",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_the_game_goes_on_when_storage_is_damaged_or_full(page, fault):
    page.add_init_script(fault)
    page.wait_for_load_state("networkidle")  # Reloading sooner would break off a request.
    page.reload()
    play_typed(page, "te/ne")
    enter(page, "teen")
    page.click("#finish")
    expect(page.locator("#remembered")).to_contain_text("you know 1 word")
