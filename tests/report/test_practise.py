"""Play the Practise page in headless Chromium."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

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
from lexigrid.lexicon.meanings.notices import GLOSSARY
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.report import assets, index_page, site, word_data
from lexigrid.report.menu import Frame, menu_of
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
MENU = menu_of([], {name: one.title for name, one in BUILT_IN.items()}, squares=True, puzzles=True)
MARKUP = "<img src=x onerror='window.attacked=1'>"
STUDY = ["etna", "seat", "eta", "quiet", "tenet", "ante"]
BOARD = "seat/tnox/xxxx/xxxx"
HIDDEN = ["seat", "oes"]
"""The offensive filter. Its second word is not in the small dictionary."""
STORED_BY_A7281A5 = Path(__file__).parent / "stored/practise-a7281a5.json"
"""What that commit's page left in local storage after 15 boards of the small dictionary."""
DAY = 24 * 60 * 60 * 1000
PLAY = """(() => {
    const seen = {};
    return Array.from({length: it.boards}, () => {
        const {targets, paths} = game.game;
        const found = [...paths.keys()].filter((word) => seen[word] >= it.sightings);
        game.page.word.value = found.join(" ");
        game.page.finish.click();
        const shown = game.page["lesson-words"].querySelectorAll("b");
        for (const {textContent: word} of shown) seen[word] = (seen[word] ?? 0) + 1;
        game.page.next.click();
        return {targets, found, learning: game.memory.learning.size};
    });
})()"""
"""A player who knows no word, and finds one after the lessons have shown it so many times."""


def write_site(folder, words, editions):
    """Practise pages whose study list starts with STUDY, and whose filter is HIDDEN."""
    path = folder / "words.txt"
    path.write_text("\n".join(words))
    config = Config.parse({"dictionaries": {"words": {"path": str(path), "fold_accents": False}}})
    lexicon = open_dictionary("words", config).lexicon
    about, words, hidden = lexicon.about.row(0, named=True), lexicon.words, pl.Series(["seat"])
    rest = words.filter(~pl.col("word").is_in(STUDY))["word"].to_list()
    study = pl.DataFrame({"word": STUDY + rest}).with_columns(
        length=pl.col("word").str.len_chars(), value=1 / (1 + pl.int_range(pl.len()))
    )
    rows = [("etna", MARKUP, "dictionary"), ("eta", "Eta, a Greek letter", GLOSSARY)]
    meanings = pl.DataFrame(rows, ["word", "meaning", "source"], orient="row")
    parts = {
        "words": word_data.words_part(words, {}, hidden, hidden, "family filter"),
        "meanings": word_data.meanings_part(words["word"], meanings),
    }
    for edition in editions:
        page = practise_page(edition, words["word"], study, pl.Series(HIDDEN))
        file = folder / f"words/practise-{edition.name}.html"
        page = replace(page, data={**page.data, **parts})
        site.write_page(page, file, about, Frame("words", MENU))
        parts = {}
    assets.write_assets(folder / "_assets")
    index_page.write_index(folder / "index.html", "words", lambda page: True)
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


def reload(page):
    page.wait_for_load_state("networkidle")  # Reloading sooner would break off a request.
    page.reload()
    expect(page.locator("#deal")).to_be_enabled()


def standing(page, word):
    return page.locator(f"[data-word={word}] .standing").first


def centres(page, places):
    page.locator("#board").scroll_into_view_if_needed()
    boxes = (page.locator("#board > *").nth(place).bounding_box() for place in places)
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


@pytest.mark.parametrize("name", EDITIONS)
def test_the_page_solves_and_scores_as_the_kernel_does(visit, large, name):
    (folder, words), edition = large, EDITIONS[name]
    laid_word = "ether" if name == "own" else "quite"
    games = ask(
        visit(folder / f"practise-{name}.html"),
        """Array.from({length: 24}, (_, n) => n % 4 ? [] : [it, 'tree', 'heat'])
            .map((words) => words.length ? game.dealer.rollWith(words) : game.dealer.roll())
            .map((board) => [board.faces, [...game.rules.solve(board)]
                .map(([word, path]) => [word, path, game.rules.score(word)])])""",
        laid_word,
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
        assert number % 4 or laid_word in expected
        for word, path, score in found:
            assert ("".join(faces[place] for place in path), score) == (word, edition.score(word))


def test_letters_are_drawn_by_their_weights(visit, large):
    page = visit(large[0] / "practise-own.html")
    boards = ask(page, "Array.from({length: 5000}, () => game.dealer.fillIn(new Map()).faces)")
    drawn = Counter(faces[place] for faces in boards for place in OWN.places)
    for face, weight in zip(OWN.faces, OWN.weights, strict=True):
        assert drawn[face] / drawn.total() == pytest.approx(weight / sum(OWN.weights), abs=0.012)


@pytest.mark.parametrize("laid", [[], [(0, "a")]])
def test_a_capped_board_is_as_likely_as_if_rolled_again_until_it_keeps_to_the_cap(page, laid):
    weights = {"a": 6, "b": 3, "c": 1}
    chances = {
        "".join(cells): prod(map(weights.get, cells))
        for cells in product(weights, repeat=4)
        if max(Counter(cells).values()) <= 2 and all(cells[at] == face for at, face in laid)
    }
    edition = {"rows": 2, "columns": 2, "places": [0, 1, 2, 3], "mostOfALetter": 2}
    edition |= {"faces": list(weights), "sides": [list(weights.values())] * 4, "shortest": 3}
    roll = """{ const dealer = new Dealer(new Rules(it.edition, []), []);
        const rolled = () => dealer.roll(new Map(it.laid)).faces.join("");
        return Array.from({length: 8000}, rolled).join() }"""
    rolled = Counter(ask(page, roll, {"edition": edition, "laid": laid}).split(","))
    assert rolled.keys() == chances.keys()
    for board, chance in chances.items():
        expected = rolled.total() * chance / sum(chances.values())
        assert abs(rolled[board] - expected) < 4 * expected**0.5, board


@pytest.mark.parametrize("mode", ["study", "random"])
def test_no_dealt_board_spells_a_word_of_the_filter_even_one_that_the_dictionary_lacks(page, mode):
    page.select_option("#mode", mode)
    boards = ask(
        page,
        """[() => game.choose().board, () => game.dealer.fillIn(new Map())]
            .map((roll) => Array.from({length: 80}, () => roll().faces))""",
    )
    dealt, unfiltered = (
        set().union(*(words_on(BUILT_IN["new"].laid_out(faces), HIDDEN) for faces in some))
        for some in boards
    )
    assert (dealt, unfiltered) == (set(), set(HIDDEN))


def test_a_board_is_mended_when_hardly_any_roll_passes_the_filter(page):
    hidden = [a + "e" + b for a, b in product("atnosirhld", repeat=2)]
    edition = {"rows": 8, "columns": 8, "places": list(range(64))}
    mended = """new Dealer(new Rules({...game.rules, ...it.edition,
        sides: Array(4).fill(game.rules.sides).flat()}, []), it.hidden).rollWith(["quit"]).faces"""
    faces = ask(page, mended, {"edition": edition, "hidden": hidden})
    rows = [faces[start : start + 8] for start in range(0, 64, 8)]
    assert words_on(rows, [*hidden, "quit"]) == {"quit"}


def test_a_word_is_not_taught_if_no_board_may_hold_it(page):
    words = ["seta", "seats", "taes", "zzz"]
    assert ask(page, "it.filter((word) => game.dealer.canHold(word))", words) == ["seta"]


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
    assert "not in the dictionary" in enter(page, "x<img>x")
    page.click("#finish")

    on_board = words_on(parse_board(BOARD), [*SMALL_LIST, "seat", "seta"])
    most = sum(map(BUILT_IN["new"].score, on_board))
    expect(page.locator("#score")).to_have_text(f"You scored 1 of {most} points")
    missed = page.locator("#missed b").all_inner_texts()
    assert missed[:2] == ["etna", "ante"]
    assert sorted(missed) == sorted(on_board - {"ten", "seat"})
    assert "seat" not in page.inner_text("main")
    expect(page.locator("#missed-title")).to_contain_text("(1 hidden as offensive)")
    assert page.locator("#wrong li").all_inner_texts()[-2:] == [
        "cat not on the board",
        "at too short: a word needs 3 letters",
    ]
    first = page.locator("#missed li").first
    expect(first.locator(".meaning")).to_have_text(MARKUP)
    assert first.locator(".on").all_text_contents() == ["e", "a", "t", "n"]
    assert page.evaluate("window.attacked") is None
    expect(page.locator("main img")).to_have_count(0)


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


@pytest.mark.parametrize("name", ["new", "word_hunt_donut"])
def test_the_board_and_the_box_fit_on_a_phones_screen(browser, small, name):
    size = {"width": 390, "height": 720}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto((small / f"practise-{name}.html").as_uri())
        for part in "#board", "#word", "#finish", "#verdict":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.locator("#board .tile").first.bounding_box()["width"] >= 44


def test_a_long_pasted_list_counts_whole_even_if_it_is_left_in_the_box(page):
    play_typed(page, BOARD)
    words = words_on(parse_board(BOARD), SMALL_LIST)
    pasted = "".join(f"{number}.\t“{word.upper()}”,\r\n" for number, word in enumerate(words))
    page.focus("#word")
    page.keyboard.insert_text("cat\n" * 60 + pasted)
    page.click("#finish")
    points = sum(map(BUILT_IN["new"].score, words))
    expect(page.locator("#score")).to_contain_text(f"You scored {points} of")
    expect(page.locator("#wrong li")).to_have_text(["cat not on the board"])


def test_the_clock_ends_the_game_and_takes_the_words_in_the_box(page):
    page.clock.install()
    play_typed(page, BOARD)
    page.select_option("#clock", "80")
    page.fill("#word", "ten tone")
    page.clock.fast_forward(40_000)
    expect(page.locator("#result")).to_be_hidden()
    page.clock.fast_forward(41_000)
    expect(page.locator("#score")).to_contain_text("You scored 2 of")
    expect(page.locator("#entry")).to_be_hidden()


def test_a_game_goes_on_through_a_new_clock_a_new_length_a_reload_and_a_new_tab(visit, small, page):
    page.clock.install()
    enter(page, "etna zzz")
    page.fill("#word", "et")
    board = page.inner_text("#board")
    page.select_option("#clock", "180")
    page.select_option("#length", "5")
    page.clock.fast_forward(60_000)
    reload(page)
    other = visit(small / "practise-new.html")
    for tab in page, other:
        expect(tab.locator("#found li")).to_have_text(["etna +1"])
        expect(tab.locator("#wrong li")).to_have_text(["zzz not in the dictionary"])
        expect(tab.locator("#word")).to_have_value("et")
        assert tab.inner_text("#board") == board
        assert "1:00" < tab.inner_text("#time") <= "2:00"
    page.click("#finish")
    expect(other.locator("#result")).to_be_visible()
    reload(page)
    expect(page.locator("#score")).to_contain_text("You scored 1 of")
    expect(page.locator("#remembered")).to_contain_text("After 1 board, you know 1 word.")


def test_the_last_game_waits_while_a_board_is_typed_in_and_next_asks_for_another(page):
    page.clock.install()
    enter(page, "etna")
    page.select_option("#clock", "80")
    page.select_option("#mode", "typed")
    page.clock.fast_forward(100_000)
    expect(page.locator("#game")).to_be_hidden()
    expect(page.locator("#remembered")).to_contain_text("After 0 boards")
    play_typed(page, BOARD)
    assert page.inner_text("#time") > "1:00"
    expect(page.locator("#remembered")).to_contain_text("you know 1 word")
    page.click("#finish")
    page.click("#next")
    expect(page.locator("#game")).to_be_hidden()
    expect(page.locator("#typed")).to_be_focused()
    expect(page.locator("#typed")).to_have_value("")


def test_study_boards_follow_the_list_and_the_length_and_skip_hidden_words(page):
    assert ask(page, "game.game.targets") == ["etna", "eta"]
    page.select_option("#length", "5")
    assert ask(page, "game.game.targets") == ["quiet", "tenet"]
    assert "a word to learn" in enter(page, "quiet")
    expect(page.locator(".slot")).to_have_text(["quiet", "•••••"])


def test_a_new_word_is_known_at_once_unless_it_was_found_with_a_hint(page):
    expect(page.locator(".slot")).to_have_text(["••••", "•••"])
    page.locator(".slot").last.click()
    expect(page.locator("#verdict")).to_have_text("•••, a Greek letter (model-written)")
    enter(page, "etna eta")
    page.click("#finish")
    expect(standing(page, "etna")).to_have_text("Known")
    expect(standing(page, "eta")).to_contain_text("1 of 2 finds")
    expect(page.locator("#learning .meaning")).to_have_text("Eta, a Greek letter (model-written)")


def test_a_player_who_finds_a_word_after_seeing_it_twice_learns_ten_in_twenty_boards(page):
    boards = ask(page, PLAY, {"boards": 20, "sightings": 2})
    learnt = page.locator("#learnt bdi").all_text_contents()
    assert len(learnt) >= 10
    finds = Counter(word for board in boards for word in board["found"])
    assert set(learnt) == {word for word in finds if finds[word] >= 2}
    assert max(board["learning"] for board in boards) <= 8


def test_a_player_who_finds_nothing_gets_the_same_eight_words_every_few_boards(page):
    boards = [set(board["targets"]) for board in ask(page, PLAY, {"boards": 12, "sightings": 99})]
    met = set().union(*boards)
    assert len(met) == 8
    assert set(page.locator("#learning b").all_inner_texts()) == met
    for start in range(3, 9):
        assert set().union(*boards[start : start + 4]) == met


def test_a_miss_takes_away_no_find_and_a_learnt_word_returns_after_more_and_more_days(page):
    page.clock.install()
    ask(page, "game.dictionary.words.forEach((w) => w == 'eta' || game.memory.toggleKnown(w))")

    def play(word):
        steps = "game.deal(), game.page.word.value = it, game.finish(), game.game.targets"
        laid = ask(page, f"({steps})", word)
        return laid, standing(page, "eta").inner_text() if laid else None

    assert play("") == (["eta"], "○○0 of 2 finds · back in 2 boards")
    assert play("eta") == (["eta"], "●○1 of 2 finds · back in 3 boards")
    assert play("") == (["eta"], "●○1 of 2 finds · back in 2 boards")
    assert play("eta") == (["eta"], "●●Learnt · back in 1 day")
    page.clock.fast_forward(DAY)
    assert play("eta") == (["eta"], "●●Learnt · back in 3 days")
    page.clock.fast_forward(2 * DAY)
    assert play("") == ([], None)
    page.clock.fast_forward(DAY)
    assert play("eta") == (["eta"], "●●Learnt · back in 7 days")
    page.clock.fast_forward(7 * DAY)
    assert play("") == (["eta"], "●○1 of 2 finds · back in 2 boards")
    assert play("eta") == (["eta"], "●●Learnt · back in 3 days")


def test_a_missed_word_is_learnt_only_if_asked_for_and_is_then_exported(page):
    play_typed(page, "te/ne")
    enter(page, "net ten")
    page.click("#finish")
    expect(page.locator("#learning li")).to_have_count(0)
    page.click("[data-word=teen] .learn")
    page.click("[data-word=tee] .know")
    for _ in range(2):
        reload(page)
        expect(page.locator("#learning b")).to_have_text(["teen"])
        page.select_option("#mode", "missed")
        assert ask(page, "game.game.targets") == ["teen"]
        enter(page, "teen")
        page.click("#finish")
    expect(page.locator("#learning li")).to_have_count(0)
    with page.expect_download() as download:
        page.click("#export")
    assert download.value.path().read_text().split() == ["net", "tee", "teen", "ten"]


def test_progress_stored_by_the_last_release_opens_whole(page):
    text = STORED_BY_A7281A5.read_text()
    old = json.loads(text)
    finds = {word: card["finds"] for word, card in old["missed"]}
    page.evaluate("(text) => localStorage.setItem('lexigrid-practise:words', text)", text)
    for _ in "as it was stored", "as this page stores it":
        reload(page)
        expect(page.locator("#remembered")).to_have_text("After 15 boards, you know 10 words.")
        learning = page.locator("#learning b").all_inner_texts()
        assert learning == [word for word in old["taught"] if word in finds]
        waiting = page.locator("#waiting bdi").all_text_contents()
        assert sorted(learning + waiting) == sorted(finds)
        once = page.locator("#waiting li", has_text="1 find").locator("bdi").all_text_contents()
        assert once == [word for word in finds if finds[word]]
        assert ask(page, "(game.memory.change(() => {}), [...game.memory.known])") == old["known"]
    play_typed(page, "ear/xxx")
    enter(page, "ear")
    page.click("#finish")
    expect(page.locator("#remembered")).to_have_text("After 16 boards, you know 11 words.")


@pytest.mark.parametrize(
    "fault",
    [
        "localStorage.setItem('lexigrid-practise:words', '{\"missed\": [1')",
        "sessionStorage.setItem('lexigrid-game:words:practise-new', '{\"game\": {}}')",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_the_game_goes_on_when_storage_is_damaged_or_full(page, fault):
    page.add_init_script(fault)
    reload(page)
    play_typed(page, "te/ne")
    enter(page, "teen")
    page.click("#finish")
    expect(page.locator("#remembered")).to_contain_text("you know 1 word")
