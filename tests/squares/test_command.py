import json
import re
import signal
import subprocess
from itertools import combinations, product

import pytest
import wordfreq
from typer.testing import CliRunner

from fills import fills_of, runs_of
from lexigrid import load_dictionary
from lexigrid.cli import app
from lexigrid.errors import InputError
from project import BIN, SMALL_LIST
from twins import columns_of, grids_of

WORDS = [*SMALL_LIST, "at", "to", "he", "on", "no", "we", "so", "an", "as", "or", "ha", "ho"]
CORNERS = "#../.../..#"


@pytest.fixture
def squares(project, monkeypatch):
    """Runs the command on a list of words, or on a named dictionary."""
    monkeypatch.chdir(project.folder)

    def run(*arguments, words=WORDS, status=0):
        name = words if isinstance(words, str) else project.write("words.txt", words).name
        line = ["squares", *map(str, arguments), "--dictionary", name]
        done = CliRunner().invoke(app, line, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run


def grids_in(done):
    return [tuple(line.split("/")) for line in done.stdout.split()]


def test_a_pipe_gets_one_grid_a_line(squares):
    expected = grids_of(WORDS, 3, 3)
    assert sorted(grids_in(squares(3))) == expected
    assert squares(3, "--count").stdout == f"{len(expected)}\n"
    assert len(set(grids_in(squares(3, "--limit", 4))) & set(expected)) == 4


def test_a_person_gets_letter_grids_with_each_rows_index(squares):
    fours = sorted(word for word in WORDS if len(word) == 4)
    lines = squares(4, "--template", "SÚRF", "--grids").stdout.strip().splitlines()
    rows = ["surf", "opal", "bone", "ante"]
    assert [line.split() for line in lines] == [[*w.upper(), str(fours.index(w))] for w in rows]


@pytest.mark.parametrize("mode", ["double", "any", "symmetric"])
@pytest.mark.parametrize("template", [CORNERS, "w../.#./..e"])
def test_blocks_are_listed_counted_and_shuffled(squares, template, mode):
    expected = fills_of(WORDS, template.split("/"), mode)
    options = ["--template", template, "--mode", mode]
    assert sorted(grids_in(squares(3, *options))) == expected != []
    assert sorted(grids_in(squares(*options, "--shuffle", 1))) == expected
    assert squares(3, *options, "--count").stdout == f"{len(expected)}\n"


def test_every_required_word_is_in_the_grid_even_if_not_in_the_dictionary(squares):
    expected = fills_of(WORDS, ["c..", ".#.", "..e"], "any", ["tze", "cat"])
    done = squares(
        3, "--template", "c../.#./..e", "--mode", "any", "--word", "TZE", "--word", "cat"
    )
    assert sorted(grids_in(done)) == expected != []
    assert "Not in the dictionary, but used as you asked: tze." in done.stderr
    assert len(grids_in(squares(3, "--word", "ate", "--word", "tea", "--best", 9, status=1))) > 1
    typed = squares(3, "--template", "tzt/.#.", "--best", 1)
    assert (grids_in(typed)[0][0], "as you asked: tzt." in typed.stderr) == ("tzt", True)


@pytest.mark.parametrize("word", ["none", "null"])
def test_none_and_null_are_words(squares, word):
    others = [letter + "x" for letter in word] + ["xxxx", "nnnn"]
    for option in ("--word", "--template"):
        done = squares("2x4", "--mode", "any", option, word, words=[word, *others])
        assert grids_in(done) == [(word, "xxxx")]
    done = squares("2x4", "--mode", "any", "--ban", word, words=[word, *others])
    assert grids_in(done) == [("nnnn", "xxxx")]


def test_null_in_a_configs_list_is_a_word_and_a_boolean_is_refused(squares, project):
    project.write("config/config.yaml", "squares: {sizes: [4], ban: [null, none]}")
    words = ["null", "none", "nuns", "pals"]
    done = squares("--template", "..../####/....", words=words)
    assert sorted(done.stdout.split()) == ["nuns/####/pals", "pals/####/nuns"]
    project.write("config/config.yaml", "squares: {ban: [no]}")
    with pytest.raises(InputError, match="in quotes"):
        squares(2)


def test_a_word_may_have_vowel_marks(squares, project):
    project.write("hindi.txt", ["किस", "कम", "िन", "सर", "मनर"])
    project.configure(dictionaries={"hindi": {"path": "hindi.txt", "language": "hi"}})
    for option in ("--word", "--template"):
        assert grids_in(squares("2x3", option, "किस", words="hindi")) == [("किस", "मनर")]


def test_words_are_banned_by_name_or_from_a_file(squares, project):
    project.write("used.txt", ["TEA", "ate"])
    expected = grids_of(set(WORDS) - {"tea", "ate", "ore", "pen"}, 3, 3)
    assert expected != grids_of(set(WORDS) - {"ore", "pen"}, 3, 3)
    done = squares(3, "--ban", "used.txt", "--ban", "ore,pen,zzz")
    assert sorted(grids_in(done)) == expected
    assert "not in the dictionary anyway: zzz" in done.stderr
    done = squares(4, "--word", "opal", "--ban", "tone,flee", "--count")
    assert (done.stdout, "No 4x4 grids" in done.stderr) == ("0\n", True)


def test_the_config_gives_the_command_and_the_api_their_defaults(squares, project):
    project.write("used.txt", ["tea"])
    project.configure(squares={"mode": "symmetric", "ban": "used.txt"})
    expected = len(grids_of(set(WORDS) - {"tea"}, 3, 3, "symmetric"))
    done = squares(3, "--count")
    assert (done.stdout, "squares.mode" in done.stderr) == (f"{expected}\n", True)
    assert load_dictionary("words.txt").count_squares(3) == expected
    overruled = squares(3, "--count", "--mode", "any", "--ban", "")
    assert overruled.stdout == f"{len(grids_of(WORDS, 3, 3, 'any'))}\n"


def puz_file(solution):
    import puz

    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 3
    puzzle.solution, puzzle.fill = solution, "".join(x if x == "." else "-" for x in solution)
    return puzzle.tobytes()


NUMBERED = [["#", 1, {"cell": 2}], ["3", 0, 0], [4, 0, None]]
FILES = {
    "lines.txt": ("#a.\n...\n..#\n", "#a./.../..#"),
    "spaced.txt": (b"\xef\xbb\xbf# A _\r\n_ _ _\r\n\r\n_ _ #\r\n", "#a./.../..#"),
    "sheet.csv": ("#,A,\n,,\n,,#\n", "#a./.../..#"),
    "sheet.txt": ("#\tA\t\n\t\t\n\t\t#\n", "#a./.../..#"),
    "lite.txt": ("<ACROSS PUZZLE>\n<GRID>\n.A-\n---\n--.\n<ACROSS>\n", "#a./.../..#"),
    "begun.puz": (puz_file(".A------."), "#a./.../..#"),
    "done.puz": (puz_file(".ABCDEFG."), CORNERS),
    "empty.ipuz": (json.dumps({"puzzle": NUMBERED}), CORNERS),
    "begun.ipuz": (
        json.dumps({"puzzle": NUMBERED, "solution": [["#", "A", 0], [0, None, ""], [0, 0, "#"]]}),
        "#a./.../..#",
    ),
    "done.ipuz": (
        json.dumps({"puzzle": NUMBERED, "solution": [[*"#AB"], [*"CDE"], [*"FG#"]]}),
        CORNERS,
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_template_is_read_from_a_file(squares, project, name):
    content, template = FILES[name]
    project.write(name, content)
    done = squares("--template", name, "--mode", "any")
    assert sorted(grids_in(done)) == fills_of(WORDS, template.split("/"), "any") != []
    assert ("solution is complete" in done.stderr) == name.startswith("done")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "...\n..\n", "row 2 has 2 cells"),
        ("a.txt", "..*\n...\n", "row 1 has '*'"),
        ("a.txt", "", "holds no grid"),
        ("a.puz", puz_file(".ABCDEFG.")[:55], "not a whole .puz"),
        ("a.ipuz", '{"puzzle": 3}', "not an .ipuz"),
        ("a.ipuz", '{"puzzle": [[{"style": {"barred": "L"}}]]}', "bars between cells"),
    ],
    ids=["ragged", "mark", "empty", "cut", "json", "bars"],
)
def test_a_bad_template_file_is_refused_by_name(squares, project, name, content, message):
    project.write(name, content)
    with pytest.raises(InputError, match=f"{name}: .*{re.escape(message)}"):
        squares(3, "--template", name)


def test_a_shuffle_gives_grids_that_differ_and_each_seed_its_own(squares):
    grids = grids_in(squares(4, "--limit", 8, "--shuffle", 1, words="en_us"))
    assert len(grids) == 8
    for one, other in combinations(grids, 2):
        for view in (other, columns_of(other)):
            assert sum(map(str.__eq__, "".join(one), "".join(view))) < 8
    assert not set(grids) & set(grids_in(squares(4, "--limit", 8, "--shuffle", 2, words="en_us")))


def test_the_best_are_of_familiar_words_with_few_repeats(squares):
    grids = [runs_of(grid) for grid in grids_in(squares(4, "--best", 20, words="en_us"))]
    words = [word for grid in grids for word in grid]
    assert len(grids) == 20
    assert min(wordfreq.zipf_frequency(word, "en") for word in words) > 3.3
    assert not {"tony", "anna", "eric"} & set(words)
    assert len(set(words)) > 0.9 * len(words)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("tony oath kelp", {"oath", "kelp"}),
        ("erica ariel abbot ladle", {"abbot", "ladle"}),
        ("mark park kelp", {"mark", "park"}),
        ("eat ate yak", {"eat", "yak"}),
        ("uses used kelp use", {"used", "kelp"}),
    ],
)
def test_names_and_two_forms_of_one_word_rank_below_rarer_words(squares, words, expected):
    """The grid is two rows that do not cross. Its inflections show that `mark` is a word too."""
    words = [*words.split(), "marked", "parked"]
    width = len(min(expected))
    template = "/".join(mark * width for mark in ".#.")
    ((top, _, bottom),) = grids_in(squares("--template", template, "--best", 1, words=words))
    assert {top, bottom} == expected


def test_a_scored_list_is_ranked_by_its_scores(squares, project):
    scores = {"the": 5, "and": 5, "oka": 60, "zax": 90, "cat": 50}
    project.write("fill.dict", [f"{word.upper()};{score}" for word, score in scores.items()])
    done = squares("--template", ".../###/...", "--best", 1, words="fill.dict")
    assert grids_in(done) == [("oka", "###", "zax")]


def test_hidden_words_bring_a_warning_and_family_leaves_them_out(squares):
    words = [*WORDS, "ass"]
    assert grids_of(words, 3, 3, "any") != grids_of(WORDS, 3, 3, "any")
    done = squares(3, "--mode", "any", words=words)
    assert (sorted(grids_in(done)), done.stderr.count("--family")) == (
        grids_of(words, 3, 3, "any"),
        1,
    )
    done = squares(3, "--mode", "any", "--family", words=words)
    assert not any("ass" in runs_of(grid) for grid in grids_in(done))
    assert (len(grids_in(done)) > 20, "Warning" in done.stderr) == (True, False)


def test_a_limit_gives_grids_with_a_hidden_word_only_after_all_the_others(squares):
    words = [*WORDS, "ass"]
    every, clean = grids_of(words, 3, 3, "any"), grids_of(WORDS, 3, 3, "any")
    for limit, expected in [(len(clean), clean), (len(every) + 1, every)]:
        done = squares(3, "--mode", "any", "--limit", limit, words=words)
        assert sorted(grids_in(done)) == expected


def test_the_best_hold_no_hidden_word_unless_it_is_asked_for(squares, project):
    options = {"words": ["ass", "sea", "sad"]}
    line = [3, "--mode", "symmetric", "--template", "a../.e./..d"]
    assert squares(*line, "--count", **options).stdout == "1\n"
    done = squares(*line, "--best", 1, status=1, **options)
    assert (done.stdout, "offensive filter hides" in done.stderr) == ("", True)
    assert squares(*line, "--best", 1, "--word", "ass", **options).stdout == "ass/sea/sad\n"
    project.configure(offensive={"hide": False})
    done = squares(*line, "--best", 1, "--json", **options)
    assert json.loads(done.stdout)["rows"] == ["ass", "sea", "sad"]


def test_a_count_says_that_it_includes_hidden_words(squares):
    assert "1 word that the offensive" in squares(3, "--count", words=[*WORDS, "ass"]).stderr
    assert "offensive" not in squares(3, "--count", "--family", words=[*WORDS, "ass"]).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["17"], "2 to 16"),
        (["five"], "not a size"),
        ([], "give a size"),
        (["3x4", "--mode", "symmetric"], "3x4 is not"),
        (["3", "--mode", "triple"], "double, symmetric, any"),
        (["3", "--template", "a..."], "row 1 has 4 cells"),
        (["3", "--template", "a*."], "'*' is neither"),
        (["3", "--template", ".#./#.."], "row 1, column 1 is in no entry"),
        (["3", "--template", "..#", "--mode", "symmetric"], "blocks of column i"),
        (["3", "--template", "grid.puz"], "'grid.puz' not found"),
        (["3", "--ban", "used.txt"], "'used.txt' not found"),
        (["3", "--ban", "a+b"], "neither a word nor a file"),
        (["3", "--word", "r2d2"], "must be made of letters"),
        (["3", "--best", "3", "--count"], "--best cannot go with"),
        (["3", "--near-misses", "3", "--count"], "--near-misses cannot go with"),
        (["3", "--effort", "3"], "only with --best"),
        (["3", "--best", "3", "--effort", "nan"], "effort"),
    ],
)
def test_bad_input_is_refused_with_its_cause(squares, arguments, message):
    with pytest.raises(InputError, match=re.escape(message)):
        squares(*arguments)


def test_a_number_of_41_digits_is_refused_by_the_command_and_the_api(squares):
    assert CliRunner().invoke(app, ["squares", "3", "--commonest", "9" * 41]).exit_code == 2
    with pytest.raises(InputError, match="commonest"):
        load_dictionary().count_squares(3, commonest=10**41)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_an_endless_search_stops_quietly(project, ending):
    project.write("all.txt", map("".join, product("abcd", repeat=4)))  # 86 GB of grids.
    command = [BIN / "lexigrid", "squares", "4", "--mode", "any", "--dictionary", "all.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.folder, **pipes) as search:
        try:
            assert len(search.stdout.readline().split(b"/")) == 4
            if ending == "interrupt":
                search.send_signal(signal.SIGINT)
                _, messages = search.communicate(timeout=120)
            else:
                search.stdout.close()
                search.wait(timeout=120)
                messages = search.stderr.read()
        finally:
            search.kill()
    assert search.returncode == (130 if ending == "interrupt" else 0)
    assert b"Traceback" not in messages
    assert b"Error" not in messages
