import io
import random
import re
import shutil
from contextlib import closing
from itertools import product
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from fills import fills_of, runs_of
from lexigrid.errors import InputError
from lexigrid.progress import ProgressLine
from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.query.grid_search import SearchStep
from lexigrid.squares.query.query import Query
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards import shard as storing
from lexigrid.squares.shards.forecasts import Forecast, forecast_of, read_forecast
from lexigrid.squares.shards.grid_folder import count_shards, publish_grids
from lexigrid.squares.shards.plans import list_tasks, plan_shards, task_keys
from lexigrid.squares.shards.progress import (
    Progress,
    SearchMeter,
    outlook_of,
    read_outlook,
    tracked,
)
from lexigrid.squares.shards.tasks import open_search, plan_search, prepare_search, run_shard
from lexigrid.squares.shards.whole_search import find_grids
from lexigrid.storage.schemas.shards import PLAN, SHARD_COUNTS, SHARD_WORDS, TRIES
from lexigrid.storage.schemas.squares import VOCABULARY
from project import SMALL_LIST, words_table
from twins import grids_of


def join_of(words, size, mode="double"):
    vocabulary = pl.Series(sorted(word for word in words if len(word) == size), dtype=pl.String)
    return JoinSearch(Query.parse(size, mode), vocabulary)


def run_search(words, size, folder, seconds, keep_all=True, **constraints):
    """Every step that the workflow takes. Returns the counts, the grids and the tally."""
    settings = SquaresSettings(sizes=[], **constraints)
    stored = folder / "vocabulary.parquet", folder / "tries.parquet"
    vocabulary, tries = prepare_search(settings, str(size), words_table(words), None)
    VOCABULARY.write(vocabulary, stored[0])
    TRIES.write(tries, stored[1])
    search, plan = open_search(settings.query(size), *stored), folder / "plan.parquet"
    options = {"shard_seconds": seconds, "keep_all": keep_all, "max_gigabytes": 1}
    PLAN.write(plan_search(search, folder, **options), plan)
    shards = [folder / f"shards/grids/{shard}.parquet" for shard in range(count_shards(plan))]
    results = [
        run_shard(search, plan, number, shard, logs=folder, keep_all=keep_all)
        for number, shard in enumerate(shards)
    ]
    counts, tallies = map(pl.concat, zip(*results, strict=True))
    SHARD_COUNTS.check(counts.schema)
    SHARD_WORDS.check(tallies.schema)
    publish_grids(shards, folder / "grids", keep_all=keep_all)
    grids = pl.read_parquet(shards if not keep_all else folder / "grids/*.parquet")
    return counts, grids, dict(tallies.group_by("word").agg(pl.sum("grids")).rows())


def test_shards_do_not_change_the_result_and_old_ones_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "ROW_GROUP", 7)
    many, many_grids, many_tallies = run_search(SMALL_LIST, 3, tmp_path, 3e-4)
    one, one_grids, one_tally = run_search(SMALL_LIST, 3, tmp_path, 15)
    assert len(many) > 5
    assert len(one) == len(list((tmp_path / "shards/grids").iterdir())) == 1
    assert sorted(many_grids.rows()) == sorted(one_grids.rows()) == grids_of(SMALL_LIST, 3, 3)
    assert many["count", "nodes"].sum().equals(one["count", "nodes"])
    assert many_tallies == one_tally
    assert one["count"].item() == len(one_grids) > 20
    assert set(one_grids.dtypes) == {pl.String}
    assert len(list(tmp_path.glob("progress-*"))) == 1
    assert read_outlook(tmp_path / "plan.parquet", tmp_path) == (1, len(one_grids), None)


@pytest.mark.parametrize("template", ["#../.../..#", ".../.#./..."], ids=["join", "filler"])
def test_grids_with_blocks_are_sharded_stored_and_tallied(tmp_path, template):
    words = ["ab", "ba", "bb", "aa", "aab", "aba", "abb", "baa", "bab", "bba"]
    counts, grids, tally = run_search(words, 3, tmp_path, 1e-5, template=template, mode="any")
    expected = fills_of(words, template.split("/"), "any")
    assert len(counts) > 1
    assert sorted(grids.rows()) == expected != []
    holders = {word: sum(word in runs_of(grid) for grid in expected) for word in words}
    assert tally == {word: count for word, count in holders.items() if count}


def test_grids_that_are_not_stored_are_still_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "FEW", 5)
    counts, grids, tally = run_search(SMALL_LIST, 3, tmp_path, 15, keep_all=False)
    assert len(grids) <= 5
    assert counts["count"].item() == sum(tally.values()) / 6 == len(grids_of(SMALL_LIST, 3, 3))


def test_no_squares_is_an_empty_table(tmp_path):
    counts, grids, tally = run_search(SMALL_LIST, 7, tmp_path, 15)
    assert (counts["count"].to_list(), grids.shape, tally) == ([0], (0, 7), {})
    assert read_forecast(tmp_path / "plan.parquet") == (0, 0, 0)


def test_gathering_again_mends_our_files_and_spares_the_users(tmp_path):
    run_search(SMALL_LIST, 3, tmp_path, 3e-4)
    shards, folder = sorted((tmp_path / "shards/grids").iterdir()), tmp_path / "grids"
    (folder / "0.parquet").unlink()
    (folder / "1.parquet").unlink()
    (folder / "1.parquet").write_text("changed")
    (folder / "999.parquet").write_text("of an older plan")
    (folder / "README.txt").write_text("mine")
    publish_grids(shards, folder, keep_all=True)
    held = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert held == {shard.name: shard.read_bytes() for shard in shards} | {"README.txt": b"mine"}


@pytest.fixture(scope="module")
def knuth(outside):
    """A search for Knuth's list, and the steps of each of its tasks."""
    search = join_of(outside("sgb-words.txt").read_text().split(), 5)
    return search, {task: list(search.run(task)) for task in task_keys(list_tasks(search))}


def test_no_shard_has_twice_the_mean_work(knuth):
    search, steps = knuth
    shards = map(task_keys, plan_shards(search, 0.1).partition_by("shard"))
    work = [sum(step.work for task in shard for step in steps[task]) for shard in shards]
    assert len(work) >= 10
    assert max(work) < 2 * sum(work) / len(work)
    assert 0.5e8 < sum(work) / len(work) < 2e8


def test_the_forecast_is_within_a_factor_of_three(knuth, tmp_path):
    search, steps = knuth
    steps = [step for task in steps.values() for step in task]
    storing.write_grids(
        (step.grids for step in steps), search.query, search.vocabulary, tmp_path / "grids"
    )
    true = sum(step.work for step in steps) / 1e9, 323_264, (tmp_path / "grids").stat().st_size
    for forecast, value in zip(forecast_of(plan_shards(search, 15)), true, strict=True):
        assert 1 / 3 < forecast / value < 3


def test_a_search_too_long_to_finish_one_task_is_forecast_rightly():
    """Every string is a word, so each of the 36 cells is free."""
    search = join_of(map("".join, product("abc", repeat=6)), 6, "any")
    assert 1 / 2 < search.estimate().grids / 3**36 < 2


def test_the_forecast_of_a_random_list_matches_its_expected_count():
    """Each of a grid's ten lines is one of the words with chance 2/5."""
    words = random.Random(1).sample(list(map("".join, product("abcde", repeat=5))), 1250)
    assert 1 / 2 < join_of(words, 5, "any").estimate().grids / (5**25 * 0.4**10) < 2


def test_a_search_with_no_room_is_refused_and_the_room_is_no_part_of_the_plan(
    tmp_path, monkeypatch
):
    search = join_of(map("".join, product("abc", repeat=4)), 4, "any")

    def plan(gigabytes, keep_all=True):
        options = {"shard_seconds": 15, "keep_all": keep_all, "max_gigabytes": gigabytes}
        return plan_search(search, tmp_path, **options)

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**12))
    assert plan(1).equals(plan(2))
    ways_out = "`store: best`.*`min_zipf: 3`.*fewer `sizes`"
    with pytest.raises(InputError, match=f"4x4: .* 4. million grids.*which is 0.01.*{ways_out}"):
        plan(0.01)
    assert forecast_of(plan(0.01, keep_all=False)).grids > 4e7
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * 10**6))
    with pytest.raises(InputError, match=f"the 5 MB that is free.*{ways_out}"):
        plan(1)


def test_an_endless_search_is_refused_even_if_it_stores_nothing(tmp_path):
    search = join_of(map("".join, product("ab", repeat=9)), 9, "any")
    with pytest.raises(InputError, match=r"years on one core.*over 10 years.*--limit"):
        plan_search(search, tmp_path, shard_seconds=15, keep_all=False, max_gigabytes=1e9)


@pytest.mark.parametrize(
    ("forecast", "text"),
    [
        ((0.2, 12, 900), "under 1 s on one core, few grids, under 1 MB"),
        ((3, 0, 0), "about 3 s on one core, no grid in a sample, under 1 MB"),
        ((94, 28_926, 1.14e8), "about 94 s on one core, 29,000 grids, 110 MB"),
        ((9000, 5.52e11, 2.06e12), "about 2.5 hours on one core, 550 billion grids, 2.1 TB"),
    ],
)
def test_a_forecast_is_a_sentence_with_two_figures(forecast, text):
    assert Forecast(*forecast).sentence("5x5") == f"5x5: {text} on disk."


def test_a_watched_search_starts_with_its_forecast_unless_it_has_a_limit(capsys):
    words = pl.Series(list(map("".join, product("ab", repeat=5))))
    next(find_grids(Query.parse(5, "any"), words, watch=True))
    told = re.match(r"5x5: .*, (\d+) million grids, .*B if listed", capsys.readouterr().err)
    assert 1 / 2 < int(told[1]) * 1e6 / 2**25 < 2
    next(find_grids(Query.parse(5, "any"), words, limit=1, watch=True))
    assert capsys.readouterr().err == ""


def test_the_share_covered_predicts_the_work_left(knuth):
    search, steps = knuth
    tasks, progress = list_tasks(search), Progress()
    work, marks = 0, []
    for step in tracked((s for t in task_keys(tasks) for s in steps[t]), tasks, progress, list):
        work += step.work
        if outlook_of([progress]).seconds_left is not None and progress.share < 0.95:
            marks.append((progress.share, work))
    assert marks[0][0] < 0.05
    for share, done in marks:
        assert 0.5 < done * (1 - share) / share / (work - done) < 2
    assert outlook_of([progress], len(tasks)).text() == "100.0%, 323,264 found"


def test_a_bar_adds_up_shards_and_is_not_full_until_every_task_is_done():
    parts = [Progress(share=0.125, tasks=1, squares=600, seconds=30) for _ in range(2)]
    assert outlook_of(parts, 9).text() == "25.0%, 1,200 found, 0:01:30 left"
    assert "99.9%" in outlook_of([Progress(share=1, tasks=8)], 9).text()


def test_no_time_left_is_shown_before_there_is_evidence():
    assert "left" not in outlook_of([Progress(share=1e-4, tasks=2, seconds=5)], 9000).text()
    assert outlook_of([]) == (0, 0, None)


def test_a_terminal_gets_a_bar_in_place_and_a_pipe_gets_lines(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(ProgressLine, "is_due", lambda _: True)
    for is_terminal in (True, False):
        stream = io.StringIO()
        stream.isatty = lambda answer=is_terminal: answer
        monkeypatch.setattr("sys.stderr", stream)
        meter = SearchMeter("5x5 [red]", 10, watch=True)
        meter.progress = Progress(share=0.4, tasks=4, squares=1232, seconds=9)
        step = SearchStep(np.zeros((10, 2), np.uint32), 0, 0, True)
        with closing(meter):
            list(meter.follow([step], pl.DataFrame({"share": [0.1]})))
        assert "5x5 [red]: 50.0%, 1,234 found, 0:00:09 left" in stream.getvalue()
        assert ("\x1b[2K" in stream.getvalue()) == is_terminal
