"""Lists as people type them, and as a spreadsheet saves them again."""

import json
from itertools import product

import pytest

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.word_files import folded_words, game_notes

FRUIT = ["apple", "berry", "cherry", "date", "elder", "grape", "kiwi", "lemon", "mango", "pear"]


@pytest.mark.parametrize("name", ["id", "length", "year"])
def test_other_numbers_beside_the_words_are_not_scores(load, name):
    table = f"word,{name}\ncat,3\ndogs,4\nemu,3\n"
    assert load(table, "a.csv").words["score"].to_list() == [None] * 3
    assert load(table, "a.csv", min_score=4).words["word"].to_list() == ["dogs"]


@pytest.mark.parametrize("mark", [". ", ",", "\t"])
def test_the_numbers_of_a_numbered_list_are_not_scores(load, mark):
    lines = [f"{number}{mark}{word}" for number, word in enumerate(FRUIT, 1)]
    assert load(lines).words["word", "score"].rows() == [(word, None) for word in FRUIT]


@pytest.mark.parametrize(
    "text",
    [
        "ICE AGE,60\nETUI,25\nYO-YO,45\n",
        "ICE AGE\t60\nETUI\t25\nYO-YO\t45\n",
        "word,length,Word Score\nice age,6,60\netui,4,25\nyo-yo,4,45\n",
        "```txt\nICE AGE;\uff16\uff10\nETUI;25\nYO-YO;45\n```\n",
    ],
)
def test_a_crossword_list_keeps_its_phrases_and_scores(load, text):
    assert load(text).words["word", "score"].rows() == [("etui", 25), ("iceage", 60), ("yoyo", 45)]


def test_a_score_that_is_no_number_is_named(load):
    about = load("word,score\ncat,50\ndog,high\nemu,40\n").about
    assert any("'high'" in guess for guess in about["guesses"][0])


@pytest.mark.parametrize("line", ["{w} {n}", "{n} {w}", "{n}\t{w}", "{w}: {n}", "{w}={n}"])
def test_a_few_entries_without_a_count_stay_whole(load, line):
    lines = [line.format(w=word, n=191 - 7 * place) for place, word in enumerate(FRUIT)]
    lexicon = load([*lines, "plum", "ice cream"])
    assert lexicon.words["word"].to_list() == [*FRUIT, "plum"]
    assert lexicon.rejected.rows() == [("ice cream", "phrase")]


def test_a_long_list_of_no_english_words_says_so_even_without_accents(load):
    foreign = ["".join(letters) + "ak" for letters in product("bdgkmnpt", "aeiou", "lrjvwz")]
    assert any("few of its words" in guess for guess in load(foreign).about["guesses"][0])


@pytest.mark.parametrize(
    "text",
    [
        "- erst\n* hoer\n3. stet\ntole\n",
        "erst, hoer\nstet # at last\ntole (tinware)\n",
        "<b>erst</b>\tlong ago\n<div>hoer</div>\tweeder\nstet&nbsp;\tkeep it\ntole\ttinware\n",
        "#separator:tab\nerst (adv.)\tonce\nhoer (n.)\tweeder\nstet (v.)\tkeep\ntole\ttin\n",
    ],
    ids=["bullets", "remarks", "old Anki", "Anki with remarks"],
)
def test_known_words_are_read_without_what_stands_round_them(project, text):
    known, _ = folded_words(project.write("known.txt", text), Letters())
    assert known == ["erst", "hoer", "stet", "tole"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.csv", "word,points\ntea,1\nneat,1\n"),
        ("a.json", json.dumps([{"word": "tea", "by": "me"}, {"word": "neat", "by": "me"}])),
        ("a.txt", "#separator:tab\ntea\ta drink\nneat\ttidy\n"),
    ],
)
def test_a_game_may_be_a_table(project, file, text):
    assert game_notes(project.write(file, text), "en")[0] == ["tea", "neat"]
