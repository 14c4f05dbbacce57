"""Break a run, give the same command again, and expect the tables of an unbroken run."""

import os
import resource
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

import lexigrid
from project import BIN, assert_same_tables

pytestmark = pytest.mark.slow

SAMPLED = "data/processed/small/boggle/new/sampled.parquet"
LONG_SHARDS = {"boards": 200_000, "boards_per_shard": 100_000}


def start(project, target):
    command = [BIN / "lexigrid", "run", "--cores", "1", target]
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    return subprocess.Popen(command, cwd=project.folder, start_new_session=True, **quiet)


def job_of(run, rule, other_than=None):
    """Waits for a process that has the log of one of the rule's jobs open."""
    while run.poll() is None:
        for child in psutil.Process(run.pid).children(recursive=True):
            with suppress(psutil.Error):
                logs = [file.path for file in child.open_files() if file.path.endswith(".log")]
                if child != other_than and any(f"/{rule}/" in log for log in logs):
                    return child
        time.sleep(0.01)
    raise AssertionError("the run ended first")


@pytest.mark.parametrize("blow", ["kill a job", "kill the run", "ctrl-c"])
def test_the_same_command_finishes_a_broken_run_and_keeps_finished_shards(copy, monkeypatch, blow):
    copy.change(boggle=LONG_SHARDS)
    with start(copy, SAMPLED) as run:
        second = job_of(run, "sample_boards", other_than=job_of(run, "sample_boards"))
        if blow == "kill a job":
            second.kill()
        elif blow == "kill the run":
            os.killpg(run.pid, signal.SIGKILL)
        else:
            os.killpg(run.pid, signal.SIGINT)
    assert run.returncode != 0
    copy.write("data/processed/small/boggle/new/shards/.half.parquet.1-1.partial", "PAR1")

    assert copy.run(SAMPLED) == {"sample_boards": 1, "merge_samples": 1}
    assert list(copy.folder.rglob("*.partial")) == []
    monkeypatch.chdir(copy.folder)
    unbroken = lexigrid.load_dictionary().sample(LONG_SHARDS["boards"]).odds
    assert copy.table("small/boggle/new/sampled.parquet").equals(unbroken)


def test_a_live_run_keeps_its_lock(copy):
    copy.change(boggle=LONG_SHARDS)
    with start(copy, SAMPLED) as run:
        job = job_of(run, "sample_boards")
        job.suspend()
        try:
            assert "--unlock" in copy.lexigrid("run", status=1).stderr
        finally:
            job.resume()
    assert run.returncode == 0


def test_a_write_that_runs_out_of_room_is_named_and_leaves_no_result(built, copy):
    """A limit on the size of files stands in for a full disk, which only root could arrange."""
    lost = "reports/_assets"
    shutil.rmtree(copy.folder / lost)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    said = copy.lexigrid("run", status=1, preexec_fn=limit).stderr
    assert f"lexigrid: cannot write {lost}/vega.js: File too large" in said
    assert "Failed: write assets. Its log is logs/write_assets.log" in said
    assert "Traceback" not in said
    assert not (copy.folder / lost / "vega.js").exists()
    assert "write_assets" in copy.run()
    assert_same_tables(copy, built)


def test_a_change_that_was_cut_short_is_not_forgotten(built, copy):
    copy.change(squares={"mode": "any"})
    with start(copy, "squares") as run:
        job_of(run, "search_squares")
        os.killpg(run.pid, signal.SIGINT)
    assert "rank_squares" in copy.run("squares")
    best = "small/squares/3x3/best.parquet"
    assert not copy.table(best).equals(built.table(best))
