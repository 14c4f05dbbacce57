import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrid.boggle.design.named_editions import make_edition
from lexigrid.boggle.game.dice import EDITIONS, Edition, read_dice, write_dice
from lexigrid.boggle.game.editions import BUILT_IN, MOST_SIDES
from lexigrid.boggle.game.letters import lacking_letters
from lexigrid.boggle.game.notation import parse_board, write_board
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.game.stored import rules_table
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.solver.one_board import edition_for, find_path, solve
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from project import words_table

NEW, FRENCH, SUPER_BIG = (EDITIONS[name] for name in ("new", "french", "super_big"))
QUIT = [["qu", "i", "t"], ["a", "e", "s"], ["r", "n", "o"]]


def own(name="mine", words=(), language="en", **keys):
    size = {} if "shape" in keys else {"rows": 2, "columns": 2}
    given = size | ({} if "letters" in keys else {"dice": "AB CD EF GQu"}) | keys
    recipe = BoggleSettings.parse({"dice": [name], "editions": {name: given}}).recipe()
    return make_edition(recipe, pl.Series(words, dtype=pl.String), Letters.usual(language))


def weights_of(edition):
    return dict(zip(edition.faces, edition.weights, strict=True))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_built_in_edition_has_a_six_sided_die_for_each_cell(edition):
    assert [len(die) for die in edition.dice] == [6] * edition.cells
    assert read_dice(write_dice(edition.dice)) == edition.dice


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("classic", [0, 1, 1, 2, 3, 5, 11, 11, 11]),
        ("master", [0, 0, 1, 2, 3, 5, 11, 11, 11]),
        ("super_big", [0, 0, 1, 2, 3, 5, 11, 18, 20]),
    ],
)
def test_each_size_has_its_own_scoring(name, points):
    assert [EDITIONS[name].points(letters) for letters in range(2, 11)] == points


def test_an_edition_of_ones_own_takes_its_settings_as_strings_too():
    edition = own(rows="1", columns="4", shortest="2", word_points={"2": "7"}, letter_points={4: 3})
    assert edition.dice == (("a", "b"), ("c", "d"), ("e", "f"), ("g", "qu"))
    assert [edition.points(letters) for letters in range(1, 6)] == [0, 7, 7, 12, 15]
    assert own(language="es", dice=["дя", "אב", ["th"], "#Ñ"]).dice == (
        ("д", "я"),
        ("א", "ב"),
        ("th",),
        ("#", "ñ"),
    )
    assert own(rows=2, columns=8, dice="classic").dice == EDITIONS["classic"].dice


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"dice": "AB CD EF"}, "a 2×2 board needs 4 dice, not 3"),
        ({"dice": "AB CD EF G3"}, "the die 'G3' has the face '3'"),
        ({"dice": "AB CD EF GQU"}, "'GQU' has 3 faces, and others have 2"),
        ({"dice": ["AB", "CD", "EF", []]}, "a die has no faces"),
        ({"dice": ["AB", "CD", "EF", ["a", False]]}, "False is not letters"),
        ({"dice": ["AB", "CD", "EF", ["a", "tion"]]}, "the face 'tion'"),
        ({"rows": 5, "columns": 13}, "65 cells, and the most is 64"),
        ({"word_points": {5: 1}}, "what a word of 3 letters scores"),
        ({"name": "../up"}, "cannot be a name"),
        ({"name": "New"}, "is taken"),
        ({"shape": "#./..", "dice": "AB CD"}, r"the shape #\./\.\. needs 3 dice, not 2"),
        ({"shape": "#./..."}, "not equally long"),
        ({"shape": "##/##"}, "has no cells"),
        ({"shape": "x./.."}, "the shape has 'x'"),
        ({"shape": None}, "a shape in quotes"),
        ({"shape": "../..", "rows": 3}, "the shape is 2×2"),
        ({"letters": {"a": 1}, "dice": "A B C D"}, "either dice or letters"),
        ({"letters": {"a": 0, "#": 1}}, "no letter has a weight"),
        ({"letters": {"a": -1}}, "greater than or equal to 0"),
        ({"letters": {False: 1}}, "Put the face in quotes"),
        ({"letters": "nowhere.txt"}, "file of boards 'nowhere.txt' not found"),
        ({"letter_values": {"qu": 10}}, "not one letter"),
        ({"letter_values": {"q": 10, "Q": 5}}, "two values"),
    ],
)
def test_a_faulty_edition_gets_a_clear_message(keys, message):
    with pytest.raises(InputError, match=message):
        own(**keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"epsilon": 1e-6}, "1,997,155 jobs.*raise boggle.epsilon"),
        ({"boards_per_shard": 1}, "1,497,867 jobs.*boards_per_shard to 150 or more"),
        ({"alpha": 1e-320}, "alpha: must be at least 1e-200"),
        ({"best_effort": 10**15}, "best_effort: must be less than or equal"),
    ],
)
def test_work_that_would_run_away_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        BoggleSettings.parse(keys)
    assert len(BoggleSettings(boards_per_shard=150).shards()) == 9986


def test_word_hunt_has_its_boards_and_points_and_admits_its_assumption():
    editions = [BUILT_IN[f"word_hunt{board}"] for board in ("", "_5x5", "_donut", "_cross")]
    assert [edition.cells for edition in editions] == [16, 25, 20, 21]
    for edition in editions:
        points = [edition.points(letters) for letters in range(2, 12)]
        assert points == [0, 100, 400, 800, 1400, 1800, 2200, 2600, 3000, 3400]
        assert "".join(edition.faces) == "abcdefghijklmnopqrstuvwxyz"
        assert ("our assumption" in edition.note) == (edition.name != "word_hunt")
    assert "our assumption" in own(dice="word_hunt").note


@pytest.mark.parametrize("name", ["word_hunt", "word_hunt_cross", "designed"])
def test_ones_own_edition_wins_over_a_newer_built_in_name(name):
    edition = own(name)
    assert (write_dice(edition.dice), edition.note) == ("AB CD EF GQu", "")


def test_cells_are_numbered_round_the_holes():
    edition = own(shape="#../.#./...", letters={"a": 1})
    assert [edition.neighbours(cell) for cell in (0, 2, 6)] == [[1, 2, 3], [0, 4, 5], [3, 5]]
    assert parse_board("abcdefg", edition) == parse_board("#ab/c#d/efg", edition)


def test_a_board_with_holes_gets_the_listed_edition_that_has_them():
    settings = BoggleSettings(dice=["word_hunt_5x5", "word_hunt_cross", "word_hunt_donut"])
    assert edition_for("#abc#/abcde/ab#de/abcde/#abc#", settings).name == "word_hunt_donut"
    assert edition_for("#abc#/abcde/abcde/abcde/#abc#", settings).name == "word_hunt_5x5"


def test_weights_keep_their_proportions():
    given = {"a": 8.167, "B": "1.5", "b": 0.5, "Qu": 0.095, "z": 0}
    assert weights_of(own(letters=given)) == {"a": 8167, "b": 2000, "qu": 95}
    lopsided = own(letters={"a": 1e300, "b": 1e-300}).weights
    assert lopsided[1] == 1
    assert 0.99 * MOST_SIDES < sum(lopsided) <= MOST_SIDES
    counted = own(letters="dictionary", words=["banana", "cab"])
    assert weights_of(counted) == {"a": 4, "b": 2, "c": 1, "n": 2}


@pytest.mark.parametrize(
    "text",
    [
        "aab/aca/aa#\nAAA BBB [qu]AA\n",
        "# from my phone\r\na a b\r\na c a\r\na a #\r\n\r\nA A A\r\nB B B\r\nQu A A\r\n",
        "\ufeffaab\naca\naa#\naaa\nbbb\nquaa",
        "aabacaaa#\na,a,a,b,b,b,qu,a,a",
    ],
)
def test_weights_are_counted_from_a_file_of_boards(project, text):
    edition = own(shape=".../.../...", letters=str(project.write("games.txt", text)))
    assert weights_of(edition) == {"a": 11, "b": 4, "c": 1, "qu": 1}
    assert "2 boards in games.txt" in edition.note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board\nabc/def/ghi", "line 1: .*not a whole board"),
        ("abc/def/ghi\n\nabc/de/ghi", "line 3: .*not equally long"),
        ("\n", "holds no boards"),
    ],
)
def test_a_faulty_file_of_boards_is_refused_with_its_line(project, text, message):
    with pytest.raises(InputError, match=message):
        own(shape=".../.../...", letters=str(project.write("games.txt", text)))


def test_ones_own_faces_are_folded_like_the_dictionary():
    assert weights_of(own(letters={"ς": 1, "Σ": 2, "ώ": 1}, language="el")) == {"\u03c3": 3, "ω": 1}
    assert own(dice="I İ A B", language="tr").dice[:2] == (("\u0131",), ("i",))


def test_each_use_of_a_letter_adds_its_value():
    edition = own(letter_values={"Q": 10, "e": 2000}, word_points={3: 5000})
    words = ["queen", "cat", "qe"]
    assert [edition.score(word) for word in words] == [9010, 5000, 0]
    assert points_of_words(pl.Series(words), edition).to_list() == [9010, 5000, 0]


def test_an_edition_survives_json_and_a_table():
    for edition in [*BUILT_IN.values(), own(letter_values={"q": 10})]:
        for row in (json.loads(json.dumps(edition.as_dict())), rules_table(edition).to_dicts()[0]):
            back = Edition.from_dict(row)
            assert (back, back.title, back.note) == (edition, edition.title, edition.note)


def test_dice_that_lack_common_letters_point_to_the_designer():
    assert lacking_letters(pl.Series(["quiz", "jaw"]), NEW) is None
    warning = lacking_letters(pl.Series(["här", "där", "två", "tre"]), NEW)
    assert "never show ä, å, which 75.0% of" in warning
    assert "lexigrid dice" in warning


def test_unknown_dice_get_the_known_ones():
    with pytest.raises(InputError, match=r"no dice called '\.\./new'.*super_big"):
        BoggleSettings.parse({"dice": "../new"})


@pytest.mark.parametrize(
    "text",
    [
        "qit/aes/rno",
        "QuIT/AES/RNO",
        "quit aes rno",
        "QIT, AES, RNO",
        "quitaesrno",
        "qitaesrno",
        "[Qu]it\naes\nrno\n",
        "Qu I T / A E S / R N O",
        "qu i t a e s r n o",
        ["quit", "aes", "rno"],
        [["Qu", "i", "t"], ["a", "e", "s"], ("r", "n", "o")],
    ],
)
def test_a_board_can_be_typed_in_many_ways(text):
    assert parse_board(text) == QUIT


def test_qu_is_one_cell_or_two_as_the_shape_demands():
    assert parse_board("qu/it") == [["qu", "u"], ["i", "t"]]
    assert parse_board("qu/it", FRENCH) == [["q", "u"], ["i", "t"]]
    assert parse_board("quua/qub/cde") == [["qu", "u", "a"], ["qu", "u", "b"], ["c", "d", "e"]]
    with pytest.raises(InputError, match="could be"):
        parse_board("quab/qucd")


def test_two_letter_faces_and_blocks_have_a_written_form():
    expected = [["th", "e"], ["#", "n"]]
    assert parse_board("[th]e/#n") == parse_board("ThE/#N", SUPER_BIG) == expected


def test_typed_accents_fold_unless_the_dice_show_them():
    assert parse_board("ÉÑ/ab", NEW, Letters().fold)[0] == ["e", "n"]
    assert parse_board("ÉÑ/ab", EDITIONS["spanish"], Letters().fold)[0] == ["e", "ñ"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("abc/de", "not equally long"),
        ("abcde", "does not fill a square"),
        ("", "does not fill a square"),
        ("a1/cd", "'1' is not a face"),
        ("[th/ab", r"'\[' is not a face"),
        ("[]a/bc", r"'\[\]' is not a face"),
        ("c at/x xx/x xx", "the row 'c at' has a gap"),
        ("cat\nx,xx\nxxx", "the row 'x,xx' has a gap"),
        ("c,,a/x,,x", "an empty row or cell"),
        ("ca//tx", "an empty row or cell"),
        (["ca", 7], "not 7"),
        ("a" * 81, "at most 64 cells"),
    ],
)
def test_a_faulty_board_gets_a_clear_message(text, message):
    with pytest.raises(InputError, match=message):
        parse_board(text)


@given(st.data(), st.sampled_from([NEW, FRENCH, SUPER_BIG]), st.integers(1, 4), st.integers(1, 4))
def test_a_written_board_reads_back(data, edition, rows, columns):
    faces = st.sampled_from([f for f in edition.faces if f in ("q", "qu", "u", "th", "t", "#")])
    row = st.lists(faces, min_size=columns, max_size=columns)
    board = data.draw(st.lists(row, min_size=rows, max_size=rows))
    assert parse_board(write_board(board, edition), edition) == board


def test_a_block_stops_a_path_and_a_word_with_two_spellings_is_listed_once():
    words = words_table(["then", "hens", "nest"])
    assert solve(parse_board("[th]en#s/the##", SUPER_BIG), words, SUPER_BIG).rows() == [
        ("then", 4, 1)
    ]


def test_the_best_known_big_board_scores_as_published(enable):
    found = solve(
        parse_board("ligdr/manes/ietil/dsrac/sepes"), words_table(enable), EDITIONS["big"]
    )
    assert (len(found), found["points"].sum()) == (2189, 10_248)


def test_a_path_spells_its_word():
    assert find_path(QUIT, "quiet") == [(0, 0), (0, 1), (1, 1), (0, 2)]
    assert find_path(QUIT, "tit") is None
