"""Run `lexigrid` in a copy of a process that has done its imports, which take most of a short run.

All else is as in a new process. Tests of starting up, signals, limits and installs start real ones.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

IMPORTED = """
    snakemake.cli snakemake.report.html_reporter smart_open pyarrow.compute pytest
    lexigrid.cli lexigrid.pipeline.launch lexigrid.pipeline.startup lexigrid.pipeline.display
    lexigrid.puzzles.printing.batch lexigrid.pipeline.preload
""".split()  # noqa: SIM905
_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(IMPORTED)


def run_lexigrid(arguments, folder):
    """What `subprocess.run` would return for the command."""
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdout", "stderr")]
        process = _SERVER.Process(target=_main, args=(arguments, folder, dict(os.environ), streams))
        process.start()
        process.join()
        return subprocess.CompletedProcess(
            arguments, process.exitcode, *(stream.read_text() for stream in streams)
        )


def _main(arguments, folder, environment, streams):
    assert set(IMPORTED) <= set(sys.modules)  # The server passes over a failed import.
    from lexigrid.cli import main, terminal

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.argv, os.execv = ["lexigrid", *arguments], _become_module
    if arguments[0] == "run":  # The real `execv` would undo these two.
        terminal.end_soon_after_ctrl_c = terminal.say_when_compiling = lambda: None
    main()


def _become_module(python, command):
    """Stands in for `os.execv`, by which `lexigrid run` becomes Snakemake."""
    assert command[:2] == [sys.executable, "-m"]
    sys.argv = command[2:]
    runpy.run_module(command[2], run_name="__main__", alter_sys=True)
    sys.exit()
