"""Break a run, give the same command again, and expect the tables of an unbroken run."""

import os
import resource
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from project import BIN, assert_same_tables

pytestmark = pytest.mark.slow


def wait_for(run, find):
    while not (found := find()):
        assert run.poll() is None, "the run ended first"
        time.sleep(0.02)
    return found


def job_of(run, rule):
    for child in psutil.Process(run.pid).children(recursive=True):
        try:
            if "python" in child.name() and child.cmdline()[-1].endswith(f".{rule}.py"):
                return child
        except (psutil.Error, IndexError):
            continue
    return None


@pytest.mark.parametrize("blow", ["kill a job", "kill the run", "ctrl-c"])
def test_the_same_command_finishes_a_broken_run_and_keeps_finished_shards(built, copy, blow):
    boggle = copy.folder / "data/processed/small/boggle/new"
    shutil.rmtree(boggle)
    command = [BIN / "lexigrid", "run", "--cores", "1"]
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=copy.folder, start_new_session=True, **quiet) as run:
        first = wait_for(run, lambda: job_of(run, "sample_boards"))
        second = wait_for(run, lambda: (job := job_of(run, "sample_boards")) != first and job)
        if blow == "kill a job":
            second.kill()
        else:
            os.killpg(run.pid, signal.SIGKILL if blow == "kill the run" else signal.SIGINT)
    assert run.returncode != 0
    if blow == "kill the run":
        (boggle / "shards/.half.parquet.1.partial").write_text("PAR1")

    assert copy.run()["sample_boards"] == 1
    assert_same_tables(copy, built)
    assert list(copy.folder.rglob("*.partial")) == []


def test_a_live_run_keeps_its_lock(copy):
    (copy.folder / "reports/index.html").unlink()
    command = [BIN / "lexigrid", "run", "--forcerun", "report_boggle"]
    with subprocess.Popen(command, cwd=copy.folder, stderr=subprocess.DEVNULL) as run:
        job = wait_for(run, lambda: job_of(run, "report_boggle"))
        job.suspend()
        try:
            assert "--unlock" in copy.lexigrid("run", status=1).stderr
        finally:
            job.resume()
    assert run.returncode == 0


def test_a_write_that_runs_out_of_room_leaves_no_result(built, copy):
    """A limit on the size of files stands in for a full disk, which only root could arrange."""
    odds = copy.folder / "data/processed/small/boggle/new/scores.parquet"
    room = odds.stat().st_size - 1
    (copy.folder / "reports/small/boggle-new.html").unlink()
    odds.unlink()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert copy.lexigrid("run", status=1, preexec_fn=limit).stderr
    assert not odds.exists()
    copy.run()
    assert_same_tables(copy, built)


@pytest.mark.parametrize(
    "damaged",
    ["boggle/new/trie.parquet", "squares/3x3/tries.parquet", "squares/3x3/shards/grids/0.parquet"],
)
def test_a_damaged_file_is_named_and_its_cure_works(built, copy, damaged):
    path = copy.folder / "data/processed/small" / damaged
    content = bytearray(path.read_bytes())
    content[60] ^= 1
    path.write_bytes(content)
    assert f"{damaged} is damaged" in copy.lexigrid("run", status=1).stderr
    path.unlink()
    copy.run()
    assert_same_tables(copy, built)


@pytest.mark.parametrize(
    ("change", "rule"),
    [({"boggle": {"seed": 2}}, "sample_boards"), ({"squares": {"mode": "any"}}, "search_squares")],
)
def test_a_change_that_was_cut_short_is_not_forgotten(built, copy, change, rule):
    copy.change(**change)
    command = [BIN / "lexigrid", "run"]
    with subprocess.Popen(
        command, cwd=copy.folder, start_new_session=True, stderr=subprocess.DEVNULL
    ) as run:
        wait_for(run, lambda: job_of(run, rule))
        os.killpg(run.pid, signal.SIGINT)
    assert rule in copy.run()
    table = "boggle/new/odds" if "boggle" in change else "squares/3x3/best"
    assert not copy.table(f"small/{table}.parquet").equals(built.table(f"small/{table}.parquet"))
