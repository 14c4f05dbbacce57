"""The grids of a batch, and the editor's round trip."""

import csv
import json
import re
from itertools import product
from pathlib import Path

import pytest
from typer.testing import CliRunner
from wordfreq import zipf_frequency

from lexigrid.cli import app
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.offensive import family_filter
from lexigrid.puzzles.edits import edits_in
from lexigrid.puzzles.patterns import every_pattern
from lexigrid.puzzles.tasks import publish_puzzles
from lexigrid.squares.query.query import Shape
from lexigrid.storage.schemas.puzzles import PUZZLE_BATCH
from project import SMALL_LIST


def runs(grid):
    lines = [*grid, *map("".join, zip(*grid, strict=True))]
    return [run for line in lines for run in line.split("#") if run]


def grids(batch):
    return [puzzle.grid for puzzle in batch.puzzles]


def is_lawful(grid):
    cells = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark != "#"}
    reached = {min(cells)}
    for _ in cells:
        reached |= {
            (r + a, c + b) for r, c in reached for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        }
        reached &= cells
    turned = {(len(grid) - 1 - r, len(grid[0]) - 1 - c) for r, c in cells}
    spans = len({r for r, _ in cells}) == len(grid) and len({c for _, c in cells}) == len(grid[0])
    return spans and reached == cells == turned and min(map(len, runs(grid))) >= 3


def sheet(path="out/clues.csv"):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def save(rows, path="out/clues.csv", encoding="utf-8", **dialect):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (5, 5), (4, 6), (3, 5)])
def test_the_listed_patterns_are_those_that_brute_force_finds_lawful(rows, columns):
    cells, lawful = rows * columns, set()
    for half in product(".#", repeat=(cells + 1) // 2):
        marks = "".join([*half, *reversed(half[: cells // 2])])
        grid = tuple(re.findall("." * columns, marks))
        if "." in marks and min(map(len, runs(grid))) >= 3 and is_lawful(grid):
            lawful.add(grid)
    assert sorted(every_pattern(Shape(rows, columns))) == sorted(lawful)


@pytest.mark.slow
def test_a_month_of_minis_has_familiar_words_once_each_and_spreads_its_theme(en_us, tmp_path):
    theme = ["santa", "snow", "elf"]
    options = {"count": 30, "blocks": 4, "word": theme}
    batch = publish_puzzles(en_us, Config().puzzles, 5, tmp_path, **options).batch
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert len(words) == len(set(words)) == 300
    assert all(map(is_lawful, grids(batch)))
    assert set(words) - set(en_us.words["word"]) == {"santa"}
    assert min(zipf_frequency(word, "en") for word in words) >= 3
    assert set(words).isdisjoint(family_filter(en_us.settings.offensive, en_us.letters))
    assert [words.index(word) // 10 for word in theme] == [0, 10, 20]
    names = [f"{n:02}.{kind}" for n in range(1, 31) for kind in ("ipuz", "puz")]
    assert {path.name for path in tmp_path.glob("[!.]*")} >= {
        *names,
        *("puzzles.pdf", "puzzles.html", "clues.csv"),
    }


@pytest.mark.slow
def test_scarce_word_squares_share_no_word_and_the_shortfall_is_explained(en_us, tmp_path):
    batch = publish_puzzles(en_us, Config().puzzles, 5, tmp_path, count=100, blocks=0).batch
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert 50 <= len(words) == len(set(words)) == 10 * len(batch.puzzles)
    assert batch.shortfall.startswith(f"Made only {len(batch.puzzles)} of 100 puzzles")


def test_it_writes_those_that_can_be_had_and_says_why(publish):
    batch, notes = publish(count=20)
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert 12 <= len(words) == len(set(words) & set(SMALL_LIST))
    assert f"Made only {len(batch.puzzles)} of 20 puzzles" in notes
    assert len(list(Path("out").glob("*.ipuz"))) == len(batch.puzzles)
    Path("out/09.ipuz").write_text("the editor's own")
    publish(count=1)
    assert sorted(path.name for path in Path("out").glob("*puz")) == [
        "01.ipuz",
        "01.puz",
        "09.ipuz",
    ]


@pytest.mark.parametrize("used", ["first", "first/clues.csv", "list.txt"])
def test_the_words_of_an_earlier_batch_are_kept_out(publish, project, used):
    (earlier,) = grids(publish("first", count=1)[0])
    project.write("list.txt", runs(earlier))
    (later,) = grids(publish(count=1, used=used)[0])
    assert set(runs(earlier)).isdisjoint(runs(later))


def test_a_theme_word_is_placed_once_and_one_that_cannot_be_is_named(publish):
    batch, notes = publish(word=["TEN", "zzq"])
    assert sum("ten" in runs(grid) for grid in grids(batch)) == 1
    assert len(batch.puzzles) == 2
    assert "No grid was found for these theme words: zzq." in notes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 5, "blocks": 3}, "no symmetric, connected 5x5 pattern with 3"),
        ({"blocks": 0, "template": "a.."}, "blocks or a template, not both"),
        ({"word": "christmas"}, "fits no entry"),
        ({"count": 0}, "at least 1"),
        ({"difficulty": "fiendish"}, "difficulty: must be 'easy'"),
        ({"out": "small.txt"}, "is a file"),
        ({"clues": "absent.csv"}, "not found"),
        ({"size": 6}, "Made no puzzle"),
    ],
)
def test_what_cannot_be_done_is_refused_and_nothing_is_written(publish, options, message):
    with pytest.raises(InputError, match=message):
        publish(**options)
    assert not Path("out").exists()


@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";", "encoding": "cp1252"}])
@pytest.mark.parametrize("passed_back", [True, False])
def test_edited_clues_reach_the_same_grids_and_are_never_overwritten(publish, dialect, passed_back):
    first, _ = publish()
    assert edits_in(Path("out")) == []
    rows = sheet()
    rows[0]["clue"], rows[1]["draft"] = 'Café, "au lait"; hot', ""
    save(rows, **dialect)
    edited = Path("out/clues.csv").read_bytes()
    second, _ = publish(clues="out/clues.csv" if passed_back else None)
    assert grids(second) == grids(first)
    assert Path("out/clues.csv").read_bytes() == edited
    assert len(edits_in(Path("out"))) == 1
    assert second.table["draft"].to_list() == [False, False] + [True] * 10
    written = json.loads(Path("out/01.ipuz").read_bytes())
    assert written["clues"]["Across"][0] == [1, 'Café, "au lait"; hot']


def test_a_sheet_keeps_its_grids_unless_its_words_count_as_used(publish):
    first, _ = publish(count=1)
    again, _ = publish("next", count=1, seed=5, clues="out/clues.csv", meanings=[])
    assert grids(again) == grids(first) != grids(publish("free", count=1, seed=5)[0])
    fresh, _ = publish("next", count=1, clues="out/clues.csv", used="out")
    assert set(runs(*grids(fresh))).isdisjoint(runs(*grids(first)))


@pytest.mark.parametrize("content", ["answer,clue\nzebra,Mine\n", "my notes"])
def test_a_changed_sheet_that_does_not_cover_the_batch_gets_a_second_beside_it(
    publish, project, content
):
    project.write("out/clues.csv", content)
    _, notes = publish()
    assert Path("out/clues.csv").read_text() == content
    assert len(sheet("out/clues.2.csv")) == 12
    assert "clues.2.csv" in notes


def test_a_sheet_whose_columns_were_moved_keeps_a_grid_that_starts_with_a_block(publish, project):
    project.write("moved.csv", ["grid,clue,answer,puzzle", "#at/ate/te#,Mine,AT,1"])
    (puzzle,) = publish(count=1, clues="moved.csv")[0].puzzles
    assert puzzle.grid == ("#at", "ate", "te#")
    assert puzzle.clues["at"].text == "Mine"


def test_a_clue_that_looks_like_a_formula_stays_text_there_and_back(publish, project):
    project.write("bank.csv", [f"{word},=1+1" for word in SMALL_LIST])
    first, _ = publish(clues="bank.csv", meanings=[])
    assert {row["clue"] for row in sheet()} == {"'=1+1"}
    second, _ = publish("next", clues="out/clues.csv", meanings=[])
    assert set(second.table["clue"]) == {"=1+1"}
    assert grids(second) == grids(first)


def test_without_meanings_letters_are_given_by_difficulty_and_leave_one_solution(publish):
    short = [word for word in SMALL_LIST if len(word) == 3]
    shown = []
    for difficulty in "easy", None, "hard":
        (puzzle,) = publish(count=1, meanings=[], difficulty=difficulty)[0].puzzles
        rows = [
            [w for w in short if all(w[c] == row[c] for r, c in puzzle.given if r == index)]
            for index, row in enumerate(puzzle.grid)
        ]
        assert [grid for grid in product(*rows) if {*runs(grid)} <= {*short}] == [puzzle.grid]
        assert not puzzle.clues
        shown.append(len(puzzle.given))
    assert shown[0] > shown[1] >= shown[2]


def test_the_command_fills_a_template_and_prints_its_grids(publish):
    arguments = "puzzles 3 -d small.txt --count 1 --min-zipf 0 --out cli --difficulty easy --json"
    done = CliRunner().invoke(app, [*arguments.split(), "--template", ".../..e/..."])
    printed = json.loads(done.stdout)
    assert re.fullmatch(".../..e/...", printed["grid"])
    assert sorted(printed["words"]) == sorted(runs(printed["grid"].split("/")))


def test_the_workflow_makes_a_batch_and_keeps_its_sheet_apart(built):
    summary = PUZZLE_BATCH.read_row(built.folder / "data/processed/small/puzzles/batch.parquet")
    written = {path.name for path in (built.folder / "reports/small/puzzles").glob("[!.]*")}
    assert summary["made"] == 2
    assert set(summary["files"]) == written >= {"puzzles.html", "puzzles.pdf", "02.puz"}
    assert len(sheet(built.folder / "data/clues/small/clues.csv")) == 12
