"""Each test changes one thing in a finished project, and checks the exact jobs that follow."""

import os
import re
import shutil

import pytest

from project import ROOT, SMALL_LIST
from twins import grids_of

pytestmark = pytest.mark.slow


def once(*rules):
    return dict.fromkeys(" ".join(rules).split(), 1)


def tables(jobs):
    """Without the pages, which follow nearly every change."""
    return {rule: count for rule, count in jobs.items() if not rule.startswith("report_")}


SEARCH = "build_square_tries search_squares rank_squares"
AFTER_SAMPLING = "merge_samples combine_odds score_words rank_study sample_families"
EDITION = f"build_boggle_trie plant_words prove_ranks find_best_board {AFTER_SAMPLING}"
DICTIONARY = "clean_dictionary weigh_words mark_offensive find_meanings"
TABLES = ("dictionary", "boggle", "squares", "data/processed/small/puzzles/batch.parquet")


def test_swapping_keeps_old_results_and_new_content_reruns_only_its_dictionary(copy):
    other = copy.write('l\'été "2"<i>.txt', SMALL_LIST[::2])
    theirs = f"reports/{other.stem.replace('<', '_')}/dictionary.html", "--dictionary", other.name
    assert copy.run(*theirs) == once(DICTIONARY, "report_dictionary")
    assert copy.run() == once("report_index")
    index = (copy.folder / "reports/index.html").read_text()
    assert "small/squares.html" in index
    assert "l%27%C3%A9t%C3%A9%20%222%22_i%3E/dictionary.html" in index

    os.utime(copy.write("small.txt", SMALL_LIST[1:-1]), (0, 0))
    current = {stage for stage, (state, _) in copy.states().items() if state == "current"}
    assert current == {"count patterns", "write assets"}
    assert copy.run(*theirs) == {}


def test_a_frequency_list_reruns_no_sampling_and_no_search_unless_it_filters(copy):
    copy.write("counts.txt", [f"{word} {count**2}" for count, word in enumerate(SMALL_LIST, 3)])
    copy.change(frequencies="counts.txt")
    ranking = "weigh_words rank_study score_words rank_squares make_puzzles"
    assert copy.run(*TABLES) == once(ranking)

    copy.change(squares={"commonest": 60})
    assert copy.run("squares") == once(SEARCH)
    copy.write("counts.txt", [f"{word} {9999 - 7 * at}" for at, word in enumerate(SMALL_LIST)])
    assert copy.run("squares") == once("weigh_words", SEARCH)
    expected = grids_of(SMALL_LIST[:60], 3, 3)
    assert sorted(copy.table("small/squares/3x3/grids/*.parquet").rows()) == expected


def test_meanings_known_words_and_the_filter_rerun_no_sampling_and_no_search(copy):
    copy.write("mine.tsv", ["word\tdefinition", "teen\ta youth of my own"])
    copy.write("known.txt", ["etna"])
    copy.change(meanings=["mine.tsv"], study={"known_files": ["known.txt"]})
    copy.change(offensive={"add": ["ape"]})
    rules = "find_meanings rank_study mark_offensive rank_squares make_puzzles"
    assert copy.run(*TABLES) == once(rules)
    assert copy.table("small/meanings.parquet")["meaning"].to_list() == ["a youth of my own"]
    assert "etna" not in copy.table("small/boggle/new/study.parquet")["word"]


def test_more_boards_keep_the_full_shards_and_fewer_leave_none_behind(built, copy):
    copy.change(boggle={"boards": 2500})
    assert copy.run("boggle") == {**once(AFTER_SAMPLING), "sample_boards": 2}
    assert set(copy.table("small/boggle/new/summary.parquet")["boards"]) == {2500}
    copy.change(boggle={"boards": "15e2", "boards_per_shard": 400})
    odds = "small/boggle/new/odds.parquet"
    copy.run(f"data/processed/{odds}")
    assert copy.table(odds).equals(built.table(odds))


def test_one_more_size_or_edition_runs_only_its_jobs_and_the_reports(copy):
    unused = {"unused": {"rows": 1, "columns": 2, "dice": "AB CD"}}
    copy.change(squares={"sizes": [3, 4]}, boggle={"dice": ["new", "classic"], "editions": unused})
    jobs = copy.run()
    assert tables(jobs) == {**once(SEARCH, EDITION), "sample_boards": 2}
    assert {"report_squares", "report_editions", "report_index"} <= set(jobs)


def test_changing_shards_or_store_leaves_no_grid_to_be_counted_twice(built, copy):
    grids = "small/squares/3x3/grids/*.parquet"
    expected = sorted(built.table(grids).rows())
    copy.change(squares={"shard_seconds": 0.001})
    assert copy.run("squares")["search_squares"] > 1
    assert sorted(copy.table(grids).rows()) == expected
    copy.change(squares={"shard_seconds": 15})
    assert copy.run("squares")["search_squares"] == 1
    assert sorted(copy.table(grids).rows()) == expected

    copy.change(squares={"max_gigabytes": 1e-9})
    assert "`store: best`" in copy.lexigrid("run", "squares", status=1).stderr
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

    def edit(name, old, new):
        text = (source / name).read_text()
        assert old in text
        (source / name).write_text(text.replace(old, new))

    edit("pipeline/garbage.py", "import gc", "import gc  # A remark.")
    edit("bundled/workflow/scripts/sample_boards.py", "import job", "import job  # A remark.")
    edit("report/templates/base.html", "Skip to the content", "Skip it")
    edit("boggle/study/scores.py", "(1 + pl.col", "(2 + pl.col")
    assert tables(copy.run(**edited)) == once("score_words")
    assert "Skip it" in (copy.folder / "reports/index.html").read_text()

    # Numba's own cache would miss this: the kernel that rolls dice is in another file.
    tallies = "small/boggle/new/distributions.parquet"
    edit("compiled/rng.py", "(number + 1)", "(number + 2)")
    jobs = copy.run(f"data/processed/{tallies}", **edited)
    assert jobs == {"sample_boards": 2, "merge_samples": 1}
    assert not copy.table(tallies).equals(built.table(tallies))


@pytest.mark.parametrize(
    ("target", "needed", "not_needed"),
    [
        ("dictionary", "clean dictionary", "sample|search|report"),
        ("boggle", "score words new", "search|report"),
        ("squares", "rank squares 3x3", "sample|report"),
    ],
)
def test_a_target_asks_for_just_its_part(copy, target, needed, not_needed):
    stages = copy.states(target)
    assert needed in stages
    assert [stage for stage in stages if re.match(f"({not_needed}) ", stage)] == []
