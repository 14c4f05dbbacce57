import signal
import subprocess
from itertools import product

import pytest
import wordfreq

from project import BIN, SMALL_LIST
from twins import grids_of


@pytest.fixture
def squares(project):
    project.write("small.txt", SMALL_LIST)
    return lambda *arguments, **options: project.lexigrid(
        "squares", *arguments, "--dictionary", "small.txt", **options
    )


def test_a_pipe_gets_one_grid_a_line(squares):
    expected = ["/".join(grid) for grid in grids_of(SMALL_LIST, 3, 3)]
    assert sorted(squares(3).stdout.split()) == expected
    assert squares(3, "--count").stdout == f"{len(expected)}\n"
    assert len(set(squares(3, "--limit", 4, "--shuffle", 9).stdout.split()) & set(expected)) == 4


def test_a_person_gets_letter_grids_with_each_rows_index(squares):
    fours = sorted(word for word in SMALL_LIST if len(word) == 4)
    lines = squares(4, "--template", "SÚRF", "--grids").stdout.strip().splitlines()
    rows = ["surf", "opal", "bone", "ante"]
    assert [line.split() for line in lines] == [[*w.upper(), str(fours.index(w))] for w in rows]


def test_words_can_be_required_and_banned(squares):
    assert squares(4, "--word", "opal").stdout == "surf/opal/bone/ante\n"
    done = squares(4, "--word", "opal", "--ban", "tone,flee", "--count")
    assert (done.stdout, "No 4x4 grids" in done.stderr) == ("0\n", True)


def test_the_best_are_made_of_familiar_words(project):
    grids = project.lexigrid("squares", 4, "--best", 5).stdout.split()
    assert len(grids) == 5
    assert min(wordfreq.zipf_frequency(w, "en") for g in grids for w in g.split("/")) > 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["17"], "2 to 16"),
        (["five"], "not a size"),
        (["3x4", "--mode", "symmetric"], "3x4 is not"),
        (["3", "--mode", "triple"], "double, symmetric, any"),
        (["3", "--template", "a..."], "row 1 has 4 cells"),
        (["3", "--template", "a*."], "'*' is neither"),
        (["3", "--best", "3", "--count"], "--best cannot go with"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(squares, arguments, message):
    done = squares(*arguments, status=2)
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_an_endless_search_stops_quietly(project, ending):
    project.write("all.txt", map("".join, product("ab", repeat=8)))  # 2^64 grids.
    command = [BIN / "lexigrid", "squares", "8", "--mode", "any", "--dictionary", "all.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.folder, **pipes) as search:
        try:
            assert len(search.stdout.readline().split(b"/")) == 8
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
