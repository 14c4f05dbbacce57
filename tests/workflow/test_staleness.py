"""Whatever is done to a project's files, a run ends with the results of a clean build."""

import os
import random
import re
import shutil
import subprocess
import time

import pytest

from project import BIN, SMALL_LIST, Project, assert_same_tables

pytestmark = pytest.mark.slow


def touch_all(folder, when):
    for path in folder.rglob("*"):
        os.utime(path, (when, when))


def test_a_copy_with_no_dates_and_no_hidden_files_redoes_nothing_and_hides_nothing(built, tmp_path):
    hidden = shutil.ignore_patterns(".*", "logs")
    bare = Project(shutil.copytree(built.folder, tmp_path / "bare", ignore=hidden))
    touch_all(bare.folder / "data/processed/small", time.time() + 1000)
    assert bare.run() == {}

    shutil.rmtree(bare.folder / ".snakemake")
    os.utime(bare.write("small.txt", SMALL_LIST[1:]), (0, 0))
    assert "clean_dictionary" in bare.lexigrid("run", "-n").stdout
    found = bare.states()
    assert found["clean dictionary"] == ("stale", "its input changed: small.txt")
    assert found["sample boards new"] == ("waiting", "")
    assert found["write assets"] == ("current", "")

    bare.run("dictionary")
    touch_all(bare.folder / "data", time.time())
    assert bare.run("squares")["search_squares"] == 1
    assert SMALL_LIST[0] not in bare.table("small/squares/3x3/vocabulary.parquet")["word"]


def test_a_change_that_alters_no_word_repeats_no_sampling_and_no_search(copy):
    stored = copy.folder / "data/processed/small"
    shards = {path: path.stat().st_mtime_ns for path in stored.glob("*/*/shards/**/*.parquet")}
    copy.write("small.txt", SMALL_LIST[::-1])
    jobs = copy.run("boggle", "squares")
    assert {"clean_dictionary", "build_boggle_trie", "build_square_tries"} <= set(jobs)
    assert {"sample_boards", "plant_words", "search_squares"}.isdisjoint(jobs)
    assert {path: path.stat().st_mtime_ns for path in shards} == shards != {}


def test_a_dictionary_that_is_overwritten_during_a_run_leaves_no_trace(built, copy):
    (copy.folder / "data/processed/small/words.parquet").unlink()
    command = [BIN / "lexigrid", "run", "dictionary"]
    with subprocess.Popen(command, cwd=copy.folder, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if "Kept" in line)  # The start-up has read the file.
        copy.write("small.txt", ["other", "words", "here"])
        run.stderr.read()
    copy.write("small.txt", SMALL_LIST)
    assert "search_squares" not in copy.run()
    assert_same_tables(copy, built)


def test_lost_and_damaged_files_are_made_again(built, copy):
    stored = copy.folder / "data/processed/small"
    asset = copy.folder / "reports/_assets/site.css"
    for lost in (asset, stored / "squares/3x3/grids/0.parquet"):
        lost.unlink()
    for name in ("boggle/new/trie", "squares/3x3/tries", "squares/3x3/shards/grids/0"):
        content = bytearray((stored / f"{name}.parquet").read_bytes())
        content[60] ^= 1
        (stored / f"{name}.parquet").write_bytes(content)
    page = copy.write("reports/small/squares.html", "edited by hand")
    theirs = [copy.write(f"reports/{path}", "mine") for path in ("small/puzzles/a", "_assets/b")]
    assert "sample_boards" not in copy.run()
    assert [path.read_text() for path in theirs] == ["mine", "mine"]
    (kept,) = copy.folder.glob("data/altered/reports/small/squares.*.html")
    assert kept.read_text() == "edited by hand" != page.read_text()
    assert asset.exists()
    assert_same_tables(copy, built)


SETTINGS = [
    {"boggle": {"seed": 2}},
    {"boggle": {"boards": 1000}},
    {"squares": {"mode": "any"}},
    {"squares": {"ban": ["ape"]}},
    {"dictionaries": {"small": {"exclude": ["tea", "note"]}}},
    {"offensive": {"add": ["ate"]}},
    {"meanings": []},
]


def change_at_random(project, chance, kind):
    results = sorted(project.folder.glob("data/processed/**/*.*"))
    if kind == "edit":
        os.utime(project.write("small.txt", chance.sample(SMALL_LIST, 95)), (0, 0))
    elif kind == "touch":
        for path in results:
            os.utime(path, (when := time.time() + chance.uniform(-1e6, 1e6), when))
    elif kind == "delete":
        shutil.rmtree(project.folder / ".snakemake", ignore_errors=True)
        for path in chance.sample(list(filter(os.path.isfile, results)), 6):
            path.unlink()
    elif kind == "setting":
        project.change(**chance.choice(SETTINGS))
    else:
        project.run(chance.choice(["dictionary", "boggle", "squares"]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEXIGRID_TEST_SEEDS", "1"))))
def test_random_changes_then_a_run_give_the_tables_of_a_clean_build(copy, tmp_path, seed):
    chance = random.Random(seed)
    kinds = ["edit", "touch", "delete", "setting", "part"] * 2
    for kind in chance.sample(kinds, len(kinds)):
        change_at_random(copy, chance, kind)
    copy.run()
    copy.lexigrid("clean", "--yes", "--days", 36_500)

    clean = Project(tmp_path / "clean")
    for name in ("small.txt", "config/config.yaml"):
        clean.write(name, (copy.folder / name).read_text())
    clean.run()
    assert_same_tables(copy, clean)


def test_clean_lists_old_shards_first_and_keeps_those_that_are_used(copy):
    copy.change(boggle={"boards": 1000})
    copy.run("data/processed/small/boggle/new/sampled.parquet")
    shards = copy.folder / "data/processed/small/boggle/new/shards"
    theirs = shutil.copy(shards / "0-1000.counts.parquet", shards / "mine.parquet")

    assert "1000-1500.counts.parquet" in copy.lexigrid("clean", input="n\n").stdout
    assert len(list(shards.iterdir())) == 5
    copy.lexigrid("clean", "--days", 36_500, input="y\n")
    assert {path.name.partition(".")[0] for path in shards.iterdir()} == {"0-1000", theirs.stem}


def test_pages_that_a_run_leaves_behind_are_marked_as_out_of_date(copy):
    def marked():
        index = (copy.folder / "reports/index.html").read_text()
        return set(
            re.findall(r'href="small/([\w-]+)\.html"[^>]*>[^<]*</a>\W*<[^>]*>\W*out of date', index)
        )

    assert marked() == set()
    copy.change(dictionaries={"small": {"exclude": ["ape"]}})
    copy.run("dictionary")
    assert {"dictionary", "boggle-new", "squares"} <= marked()
    copy.change(boggle={"dice": []}, squares={"sizes": []})
    copy.run()
    assert marked() == {"boggle-new", "practise-new", "squares"}
