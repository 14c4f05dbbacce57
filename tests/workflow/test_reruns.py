"""Each test changes one thing in a finished project, and checks the exact jobs that follow."""

import os
import shutil
import time

import pytest

from project import ROOT, SMALL_LIST
from twins import grids_of

pytestmark = pytest.mark.slow


def once(*rules):
    return dict.fromkeys(" ".join(rules).split(), 1)


SEARCH = "build_square_tries plan_squares search_squares gather_squares rank_squares"
PAGES = "report_dictionary report_boggle report_squares report_index"
AFTER_SAMPLING = "merge_samples combine_odds score_words sample_families report_boggle report_index"
EDITION = f"build_boggle_trie count_odds plant_words find_best_board {AFTER_SAMPLING}"
DICTIONARY = "clean_dictionary slice_dictionary weigh_words mark_offensive"
EVERY_STAGE = {**once(DICTIONARY, EDITION, SEARCH, PAGES), "sample_boards": 2}


def test_moving_the_folder_and_touching_every_file_reruns_nothing(copy):
    assert copy.run() == {}
    stages = [path for path in copy.folder.rglob("*") if ".snakemake" not in path.parts]
    start = time.time() - len(stages) / 100
    for place, path in enumerate(sorted(stages, key=os.path.getmtime, reverse=True)):
        os.utime(path, (start + place / 100,) * 2)  # Every input is now newer than its outputs.
    assert copy.run() == {}


def test_swapping_keeps_old_results_and_new_content_reruns_only_its_dictionary(copy):
    other = copy.write('l\'été "2".txt', SMALL_LIST[::2])
    assert copy.run("--dictionary", other.name) == EVERY_STAGE
    assert copy.run() == once("report_index")
    index = (copy.folder / "reports/index.html").read_text()
    assert "small/squares.html" in index
    assert "l%27%C3%A9t%C3%A9%20%222%22/squares.html" in index

    os.utime(copy.write("small.txt", SMALL_LIST[1:]), (0, 0))
    assert copy.run() == EVERY_STAGE
    assert SMALL_LIST[0] not in copy.table("small/words.parquet")["word"]
    assert copy.run("--dictionary", other.name) == once("report_index")


def test_a_frequency_list_reruns_no_sampling_and_no_search_unless_it_filters(copy):
    ranking = f"weigh_words score_words rank_squares {PAGES}"
    copy.write("counts.txt", [f"{word} {count**2}" for count, word in enumerate(SMALL_LIST, 3)])
    copy.change(frequencies="counts.txt")
    assert copy.run() == once(ranking)

    copy.change(squares={"commonest": 60})
    assert copy.run() == once(SEARCH, "report_squares report_index")
    copy.write(
        "counts.txt", [f"{word} {9999 - 7 * count}" for count, word in enumerate(SMALL_LIST)]
    )
    assert copy.run() == once(ranking, SEARCH)
    expected = grids_of(SMALL_LIST[:60], 3, 3)
    assert sorted(copy.table("small/squares/3x3/grids/*.parquet").rows()) == expected


def test_more_boards_keep_the_full_shards_and_fewer_leave_none_behind(built, copy):
    copy.change(boggle={"boards": 2500})
    assert copy.run() == {**once(AFTER_SAMPLING), "sample_boards": 2}
    assert set(copy.table("small/boggle/new/summary.parquet")["boards"]) == {2500}
    copy.change(boggle={"boards": "15e2", "boards_per_shard": 400})
    copy.run()
    odds = "small/boggle/new/odds.parquet"
    assert copy.table(odds).equals(built.table(odds))


def test_one_more_size_or_edition_runs_only_its_jobs_and_the_reports(copy):
    copy.change(squares={"sizes": [3, 4]})
    assert copy.run() == once(SEARCH, "report_squares report_index")
    copy.change(boggle={"dice": ["new", "classic"]})
    jobs = once(EDITION, PAGES, "report_editions")
    assert copy.run() == {**jobs, "sample_boards": 2, "report_boggle": 2}


def test_changing_shards_or_store_leaves_no_grid_to_be_counted_twice(built, copy):
    grids = "small/squares/3x3/grids/*.parquet"
    expected = sorted(built.table(grids).rows())
    copy.change(squares={"shard_seconds": 5e-5})
    assert copy.run("squares")["search_squares"] > 1
    assert sorted(copy.table(grids).rows()) == expected
    copy.change(squares={"shard_seconds": 15})
    assert copy.run("squares")["search_squares"] == 1
    assert sorted(copy.table(grids).rows()) == expected

    copy.change(squares={"store": "best"})
    copy.run("squares")
    assert list((copy.folder / "data/processed").glob(grids)) == []
    assert copy.table("small/squares/3x3/summary.parquet")["count"].item() == len(expected)
    best = "small/squares/3x3/best.parquet"
    assert copy.table(best).equals(built.table(best))


def test_edited_code_reruns_the_stages_that_use_it_on_freshly_compiled_code(built, copy, tmp_path):
    source = shutil.copytree(ROOT / "src", tmp_path / "src") / "lexigrid"
    shutil.copytree(ROOT / "workflow", source / "bundled/workflow")
    shutil.copytree(ROOT / "profiles", source / "bundled/profiles")
    shutil.copy(ROOT / "Snakefile", source / "bundled")
    edited = {"env": {**os.environ, "PYTHONPATH": str(source.parent)}}
    assert copy.run(**edited) == {}

    def edit(name, old, new):
        text = (source / name).read_text()
        assert old in text
        (source / name).write_text(text.replace(old, new))

    edit("report/templates/base.html", "Skip to the content", "Skip it")
    assert copy.run(**edited) == once(PAGES)
    assert "Skip it" in (copy.folder / "reports/index.html").read_text()

    edit("boggle/scores.py", "(1 + pl.col", "(2 + pl.col")
    assert copy.run(**edited) == once("score_words report_boggle report_index")

    # Numba's own cache would miss this: the kernel that rolls dice is in another file.
    tallies = "small/boggle/new/distributions.parquet"
    for target in ("", "edit"):
        if target:
            edit("compiled/chance.py", "(number + 1)", "(number + 2)")
        forced = [] if target else ["--forcerun", "sample_boards"]
        jobs = copy.run(f"data/processed/{tallies}", *forced, **edited)
        assert jobs == {"sample_boards": 2, "merge_samples": 1}
        assert copy.table(tallies).equals(built.table(tallies)) == (not target)


@pytest.mark.parametrize(
    ("target", "needed", "not_needed"),
    [
        ("dictionary", "slice_dictionary", ["sample_boards", "plan_squares"]),
        ("boggle", "score_words", ["plan_squares"]),
        ("squares", "rank_squares", ["sample_boards"]),
    ],
)
def test_a_target_builds_just_its_part(copy, target, needed, not_needed):
    shutil.rmtree(copy.folder / "data/processed/small")
    jobs = copy.run(target)
    assert needed in jobs
    assert set(jobs).isdisjoint(not_needed + PAGES.split())
