"""Files from Anki, crossword software and spreadsheets, as word lists and as templates."""

import json
from pathlib import Path

import puz
import pytest

from lexigrid.config import load_config
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.lexicon.tasks import read_word_file
from lexigrid.squares.query.template_files import read_template_file

CASES = Path(__file__).parent / "cases"
XD = (CASES / "small.xd").read_text()
XD_ANSWERS = "wrap hare opera inks dash who rapid arena perks ash"
ANKI = {
    "plain": (CASES / "anki-export.txt").read_text(),
    "saved with commas": (CASES / "anki-export.txt").read_text().replace("\t", ","),
    "like our deck": "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:6\n"
    + "".join(
        f'"#a{word}"\tlexigrid\t{word}\tFind the word\t"<td class=""on"">\nE</td>"\tverbs\n'
        for word in ("erst", "hoer", "stet")
    ),
    "markup": "#separator:Semicolon\n#html:true\n"
    '"<b>erst</b>&nbsp;[sound:a.mp3]";once\n<div>hoer</div><div>(noun)</div>;weeder\nstet<br>;keep\n',
    "two types": "#separator:comma\n#notetype column:1\n"
    "Basic,erst,once\nBack,one who weeds,hoer\nCloze,Write {{c1::stet::a mark}} here,\n",
    "alphagrams": "#separator:tab\n#html:false\nEHOR\tHOER 7\nESTT\tSTET\nERST\tERST\n",
}


@pytest.mark.parametrize("name", ANKI)
def test_an_anki_export_gives_the_word_of_each_note(project, name):
    known, _ = read_word_file(project.write("deck.txt", ANKI[name]), Letters())
    assert sorted(known) == ["erst", "hoer", "stet"]


def test_an_anki_export_without_a_field_of_words_is_refused(words):
    with pytest.raises(InputError, match="Notes in Plain Text"):
        words("#separator:tab\n#html:false\nFind the word\tIt is erst\n")


@pytest.mark.parametrize("mark", ["\t", " ", ",", ";", " | "])
@pytest.mark.parametrize("bare", [0, 400])
def test_a_word_is_kept_whether_or_not_it_has_a_count(load, mark, bare):
    lines = (CASES / "optional-count.txt").read_text()
    lexicon = load("name\n" * bare + lines.replace("\t", mark))
    expected = {line.split()[0] for line in lines.splitlines()} | ({"name"} if bare else set())
    assert set(lexicon.words["word"]) == expected
    assert len(lexicon.rejected) == max(bare - 1, 0)


@pytest.mark.parametrize("line", ["19 {}", "19\t{}", "{}: 19", "{} (19)", "{}\ta tree", "{}\ttree"])
def test_some_words_may_have_more_beside_them(words, line):
    trees = ["ash", line.format("elm"), "fig", line.format("oak"), "yew"]
    assert words(trees) == ["ash", "elm", "fig", "oak", "yew"]


def test_a_phrase_stays_whole_among_optional_counts(words):
    assert words("ice cream\nberry 19\nfig\nelder 16\nyew\noak\n") == [
        *("berry", "elder", "fig", "oak", "yew")
    ]
    assert words("fig\ncatch 22\nyew\n") == ["fig", "yew"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.csv", "word,score\nice age,60\nyo-yo,45\nParis,50\n"),
        ("a.csv", "Fill,Rating\nword,score\nice age,60\nyo-yo,45\nParis,50\n"),
        ("a.tsv", "Score\tAnswer\n60\tice age\n45\tyo-yo\n50\tParis\n"),
        ("a.txt", "clue;word;score\nCold;ice age;60\nToy;yo-yo;45,0\nCity;Paris;50\n"),
        (
            "a.json",
            json.dumps({"ice age": {"score": 60}, "yo-yo": {"score": 45}, "Paris": {"score": 50}}),
        ),
    ],
    ids=["csv", "two headers", "tsv", "semicolons", "json"],
)
def test_a_column_of_scores_makes_a_crossword_list(load, file, content):
    scored = load(content, file).words["word", "score"]
    assert scored.rows() == [("iceage", 60), ("paris", 50), ("yoyo", 45)]


def test_a_slash_parts_spellings_and_nothing_else(load, words):
    assert len(words(CASES / "slash-variants.csv")) == 7
    spellings = [
        "gray / grey",
        "curb/kerb",
        "ax/axe",
        "check/cheque",
        "inquiry/enquiry",
        "yogurt/yoghurt/yoghourt",
    ]
    others = ["and/or", "km/h", "his/her", "he/she", "on/off", "male/female", "mg/ml", "24/7"]
    lexicon = load(spellings + others)
    assert lexicon.words["word"].to_list() == sorted(" ".join(spellings).replace("/", " ").split())
    assert lexicon.rejected["entry"].to_list() == others


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.xd", XD),
        ("a.txt", XD.replace("\n", "\r\n")),
        ("a.xd", "## Metadata\n\n" + XD.replace("#", ".").replace("WRAP.", "## Grid\n\n  WRaP.")),
        ("a.xd", XD.replace("#DASH", "_DASH").partition("A1")[0]),
        ("a.xd", XD.replace("#", ".").partition("A5")[0]),
    ],
    ids=["plain", "renamed", "sections", "no clues", "one clue"],
)
def test_an_xd_file_gives_its_blocks_and_its_answers(project, file, content):
    path = project.write(file, content)
    assert read_template_file(str(path))[0] == "....#/....#/...../#..../#...."
    assert read_word_file(path, Letters())[0] == XD_ANSWERS.split()


def test_a_crossword_gives_each_answer_its_clue(project):
    lite = puz.Puzzle()
    lite.width, lite.height, lite.solution, lite.fill = 3, 3, "CATA.OBOW", "----.----"
    lite.clues = ["Pet", "Taxi", "Pull", "Bend"]
    ipuz = {
        "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
        "solution": [list(row) for row in ("CAT", "A#O", "BOW")],
        "clues": {
            "Across": [[1, "<i>Pet</i>"], {"number": "3", "clue": "Bend"}],
            "Down:Vertical": [[1, "Taxi"], [2, "Pull"]],
        },
    }
    xd = "CAT\nA#O\nBOW\n\n\nA1. Pet ~ CAT\nA3. Bend ~ BOW\n\nD1. Taxi ~ CAB\nD2. Pull ~ TOW\n"
    for file, content in {"a.puz": lite.tobytes(), "a.ipuz": json.dumps(ipuz), "a.xd": xd}.items():
        clues = read_glossary(project.write(file, content), Letters())["word", "text"]
        assert dict(clues.rows()) == {"cat": "Pet", "cab": "Taxi", "tow": "Pull", "bow": "Bend"}
    with pytest.raises(InputError, match="cannot be matched"):
        read_glossary(project.write("b.xd", xd.replace("A3", "A4")), Letters())


def test_a_player_s_entries_are_no_part_of_a_template():
    assert read_template_file(str(CASES / "solved.puz"))[0] == "..../..../..../...."


def test_a_rebus_is_refused_in_a_template_and_spelled_out_in_answers(project):
    xd = project.write("a.xd", "Rebus: 1=HEART\n\n\n1S\nY.\n")
    lite = project.write("a.txt", "<ACROSS PUZZLE V2>\n<GRID>\n1S\nY-\n<REBUS>\n1:HEART:H\n")
    for path in (CASES / "rebus.puz", xd, lite):
        with pytest.raises(InputError, match="row 1 has 'HEART' in a cell"):
            read_template_file(str(path))
    assert read_word_file(xd, Letters())[0] == ["hearts", "hearty"]


def test_a_locked_puz_gives_no_answers(project):
    puzzle = puz.read(str(CASES / "solved.puz"))
    assert read_word_file(CASES / "solved.puz", Letters())[0][:2] == ["surf", "opal"]
    puzzle.lock_solution(1234)
    with pytest.raises(InputError, match="locked"):
        read_word_file(project.write("a.puz", puzzle.tobytes()), Letters())


@pytest.mark.parametrize(
    "lines",
    [
        "squares:\n  template: #....\n",
        "squares:\n  template: #ab  # a corner\n  sizes: [3]\n",
        "puzzles:\n  template:\n    #...\n    ....\n",
        "puzzles:\n  template: ...#/ #...\n",
        "puzzles:\n  template: .... #... ....\n",
    ],
)
def test_a_template_that_yaml_takes_for_a_comment_is_refused(project, lines):
    with pytest.raises(InputError, match=r"line \d: YAML takes #\S+ for a comment.*quotes"):
        load_config(project.write("config.yaml", lines))


@pytest.mark.parametrize(
    ("value", "expected"),
    [("'#..' #quoted", "#.."), ("a.#  # a note", "a.#"), ("# none", None), ("null #a..", None)],
)
def test_a_real_comment_may_follow_a_template(project, value, expected):
    path = project.write(
        "config.yaml", f"squares:\n  sizes: [3]\n  template: {value}\n  #ban: a.txt\n"
    )
    assert load_config(path).squares.template == expected
