"""The job server as a new process, which is how it starts on macOS. Runs on Linux copy it."""

import signal
import subprocess
import sys

import pytest

from lexigrid.pipeline.workers import Workers


@pytest.fixture(scope="module")
def workers():
    return Workers(by_copying=False)


@pytest.fixture
def run(workers, project, monkeypatch):
    monkeypatch.chdir(project.folder)

    return lambda text: workers.run_script(str(project.write("job.py", text)), lambda waits: None)


@pytest.mark.parametrize(
    ("script", "exit_code"),
    [("pass", 0), ("raise SystemExit(2)", 2), ("raise SystemExit", 0), ("1 / 0", 1)],
)
def test_a_job_ends_as_a_python_program_would(run, script, exit_code):
    assert run(script).exit_code == exit_code


def test_a_job_works_in_the_callers_folder_and_its_memory_is_measured(run, project):
    small = run("open('out', 'w').write('done')").most_megabytes
    assert (project.folder / "out").read_text() == "done"
    assert 280 < run("held = b'x' * (300 << 20)").most_megabytes - small < 320


def test_a_killed_job_is_explained_and_the_next_one_runs(run, capsys):
    assert run("import os; os.kill(os.getpid(), 9)").exit_code == -signal.SIGKILL
    assert "ended by the system: Killed" in capsys.readouterr().err
    assert run("pass").exit_code == 0


def test_ctrl_c_reaches_a_job_that_waits_for_a_kernel_and_one_that_starts_late(project):
    script = "import time, lexigrid.compiled.cache as c\nwith c.while_waiting(): time.sleep(120)"
    script, workers, heard = str(project.write("job.py", script)), Workers(by_copying=False), []

    def interrupt(waiting):
        heard.append(waiting)
        workers.interrupt()

    assert workers.run_script(script, interrupt).exit_code == -signal.SIGINT
    assert heard == [True, False]
    assert workers.run_script(script, heard.append).exit_code == -signal.SIGINT


def test_a_process_with_threads_or_with_polars_at_work_is_not_copied():
    ask = "from lexigrid.pipeline.workers import is_safe_to_copy as safe; print(safe())"
    thread = "import signal, threading; threading.Thread(target=signal.pause, daemon=True).start()"
    answers = [
        subprocess.check_output([sys.executable, "-c", f"{before}; {ask}"], text=True).strip()
        for before in ("pass", thread, "import polars")
    ]
    assert answers == [str(sys.platform == "linux"), "False", "False"]
