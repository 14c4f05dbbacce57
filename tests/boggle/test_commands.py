import json
import re
import subprocess
import sys

import pytest
import yaml
from pypdf import PdfReader
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.errors import InputError
from project import SMALL_LIST
from twins import words_on


@pytest.fixture
def small(project, monkeypatch):
    project.write("small.txt", SMALL_LIST)
    project.write("counts.txt", ["the 900000", "tea 90000", "toes 9000", "eta 1"])
    mine = {"rows": 2, "columns": 2, "dice": "TT EE AA NX", "shortest": 4, "word_points": {4: 9}}
    boggle = {"editions": {"mine": mine}}
    project.configure(dictionary="small.txt", frequencies="counts.txt", boggle=boggle)
    monkeypatch.chdir(project.folder)
    return project


def lexigrid(line):
    done = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def objects(line):
    return [json.loads(row) for row in lexigrid(f"{line} --json").stdout.splitlines()]


def test_solve_takes_loose_rows_and_shows_a_path(small):
    lines = lexigrid("solve QuI TE --path Quiet").stdout.splitlines()
    assert lines[0].startswith("5 letters, 2 each")
    assert [line.split() for line in lines[-2:]] == [["Qu1", "I2"], ["T4", "E3"]]
    with pytest.raises(InputError, match="'cat' is not a word on this board"):
        lexigrid("solve qi/te --path cat")


def test_solve_needs_no_kernel(small):
    code = "import sys; from lexigrid.cli import app; app(standalone_mode=False); "
    command = [sys.executable, "-c", code + "print('numba' in sys.modules)", "solve", "te/ax"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[-2:] == ["4 words, 4 points", "False"]


def test_a_big_board_is_solved_by_big_rules_unless_the_dice_are_named(small):
    board = "stone/xxxxx/xxxxx/xxxxx/xxxxx"
    done = lexigrid(f"solve {board} --json")
    assert json.loads(done.stdout) == {"words": ["stone", "tone"], "score": 3}
    assert "rules of big" in done.stderr
    assert "ton" in objects(f"solve {board} --dice new")[0]["words"]


def test_solve_can_keep_to_long_or_familiar_words(small):
    assert objects("solve te/an --shortest 4") == [{"words": ["ante", "etna", "neat"], "score": 3}]
    assert objects("solve te/an --min-zipf 5")[0]["words"] == ["tea"]
    small.write("game.txt", ["eta", "tee"])
    (review,) = objects("solve te/an --min-zipf 5 --found game.txt")
    assert (review["found"], review["missed"], review["wrong"]) == (["eta"], ["tea"], ["tee"])


def test_solve_shows_meanings_on_request(small):
    small.write("meanings.tsv", ["tea\ta hot drink", "zoo\ta park of animals"])
    small.change(meanings=["meanings.tsv"])
    assert "  tea  a hot drink" in lexigrid("solve te/ax --meanings").stdout.splitlines()
    meanings = objects("solve te/ax --meanings")[0]["meanings"]
    assert (meanings["tea"], meanings["eta"]) == ("a hot drink", None)


@pytest.mark.parametrize(
    ("language", "words", "board"),
    [
        ("it", "città", "citt/xxxa/xxxx/xxxx"),
        ("el", "γάτα νερό φως", "ΓΑΤΑ/ΝΕΡΟ/ΦΩΣΞ/ΞΞΞΞ"),  # noqa: RUF001
        ("he", "מים ספר", "מימ/ספר/ששש"),
        ("he", "מים ספר", "מַיִם/ספר/ששש"),
    ],
)
def test_solve_finds_folded_words_and_shows_their_spellings(small, language, words, board):
    small.write("words.txt", words.split())
    small.configure(
        dictionary="own", dictionaries={"own": {"path": "words.txt", "language": language}}
    )
    (result,) = objects(f"solve {board}")
    assert result["spellings"] == words.split() != result["words"]
    printed = lexigrid(f"solve {board}").stdout
    assert all(word in printed for word in result["words"] + result["spellings"])


def test_odds_answers_for_any_letters(small):
    teen, baby, keyboard = objects("odds TEEN baby keyboard")
    assert teen["probability"] == teen["low"] == 405793049161361 / 6239746566144000
    assert (baby["method"], baby["reason"]) == ("impossible", "both Bs are on one die")
    assert keyboard["probability"] == pytest.approx(1.17e-6, rel=0.03)
    plain = lexigrid("odds neat --dice mine").stdout
    assert plain.split() == ["neat", "0.500000000000", "one", "board", "in", "2,", "exact"]


def test_sample_lists_its_likeliest_words(small):
    (result,) = objects("sample --dice mine --boards 4000 --top 2")
    assert [row["word"] for row in result["top"]] == ["ante", "etna"]
    assert result["top"][0]["probability"] == pytest.approx(0.5, abs=0.03)
    assert result["mean_words"] == pytest.approx(3 * result["top"][0]["probability"])


def test_best_plays_by_the_configs_own_edition(small):
    (best,) = objects("best --dice mine --rollable")
    assert words_on(best["board"].split("/"), SMALL_LIST, 4) == {"ante", "etna", "neat"}
    assert best["score"] == 27
    with pytest.raises(InputError, match="effort must be from 1 to 1,000,000,000"):
        lexigrid("best --effort 1000000000000000")


def test_a_best_board_that_cannot_be_rolled_comes_with_the_best_that_can(small):
    small.write("small.txt", ["note", "tone", "neat"])
    (best,) = objects("best --dice mine")
    assert (sorted(best["board"]), best["score"], best["rollable"]) == ([*"/enot"], 18, False)
    assert (sorted(best["rollable_board"]), best["rollable_score"]) == ([*"/aent"], 9)


def test_roll_counts_only_familiar_words_on_request(small):
    for row in objects("roll --seed 1 --count 3 --words 2 --min-zipf 5 --dice word_hunt_cross"):
        held = words_on(row["board"].split("/"), ["the", "tea", "toes"])
        assert (len(held), row["words"]) == (2, 2)
        assert row["score"] == (500 if "toes" in held else 200)


def test_a_sheet_has_the_same_boards_with_clean_answers_apart(small):
    small.write("small.txt", ["hits", "this", "shit", "tit", "title"])
    order = "roll --dice word_hunt --with hits --with title --count 2 --seed 1"
    boards = objects(f"{order} --out sheet.pdf")
    assert boards == objects(order)
    pages = [page.extract_text().lower() for page in PdfReader("sheet.pdf").pages]
    assert ["hits" in page for page in pages] == [False, False, True]
    assert all("does not publish" in " ".join(page.split()) for page in pages)
    assert "tit" not in re.findall(r"\w+", pages[2])
    assert "are left out" in pages[2]


def test_roll_draws_a_seed_and_prints_it(small):
    first, second = (lexigrid("roll --count 2") for _ in range(2))
    assert first.stdout != second.stdout
    assert (
        lexigrid(f"roll --count 2 {re.search('--seed [0-9]+', first.stderr)[0]}").stdout
        == first.stdout
    )


def test_roll_prints_the_boards_that_it_found_and_exits_with_1_if_they_are_too_few(small):
    line = "roll --dice mine --words 1- --count 5 --effort 900 --seed 1 --out few.pdf --json"
    done = CliRunner().invoke(app, line.split())
    assert (done.exit_code, len(done.stdout.splitlines())) == (1, 3)
    assert "only 3 of 5 different boards" in done.stderr
    assert len(PdfReader("few.pdf").pages) == 4


@pytest.mark.parametrize(
    "line", ["roll --out my.pdf", "study --top 1 --out my.csv", "study --top 1 --out my.apkg"]
)
def test_out_replaces_only_our_own_unchanged_file_unless_forced(small, line):
    path = small.write(line.split()[-1], ["mine"])
    with pytest.raises(InputError, match="was not written by lexigrid"):
        lexigrid(line)
    assert path.read_text().split() == ["mine"]
    lexigrid(f"{line} --force")
    lexigrid(line)
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(InputError, match="has changed since"):
        lexigrid(line)


@pytest.mark.parametrize("option", ["--dictionary", "--known"])
def test_out_never_replaces_an_input(small, option):
    path = small.write("my.csv", ["word", "tea"])
    with pytest.raises(InputError, match="is read by this command"):
        lexigrid(f"study {option} my.csv --out ./my.csv --force")
    assert path.read_text().split() == ["word", "tea"]


@pytest.mark.slow
def test_the_printed_config_plays_with_the_dice_that_designed_stands_for(small):
    small.write("small.txt", ["tea", "eat", "ate", "tee", "see", "set", "sat", "sea"])
    pasted = yaml.safe_load(lexigrid("dice --size 2x3").stdout)["boggle"]
    assert pasted["editions"]["my_dice"]["dice"] == objects("dice --size 2x3")[0]["dice"]
    pasted["editions"]["same"] = {"shape": ".../...", "dice": "designed"}
    small.change(boggle=pasted)
    assert objects("roll --count 5 --seed 1") == objects("roll --count 5 --seed 1 --dice same")


def test_unknown_dice_exit_with_2(small):
    assert "spanish, mine" in small.lexigrid("sample", "--dice", "old", status=2).stderr
