"""Run `lexigrid` in a copy of a process that has done its imports, which take most of a short run.

All else is as in a new process. Tests of starting up, Ctrl-C, limits and installs start real ones.
"""

import multiprocessing.forkserver
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from lexigrid.pipeline.job_server import in_copy

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(["warm"])


class Forked:
    """A command in a session of its own, with what the tests use of `subprocess.Popen`."""

    def __init__(self, arguments, folder, streams=(os.devnull, os.devnull)):
        paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(paths)):
            multiprocessing.forkserver.ensure_running()
        given = arguments, folder, dict(os.environ), streams
        self._process = _SERVER.Process(target=_main, args=given)
        self._process.start()
        self.pid, self.returncode = self._process.pid, None

    def poll(self):
        return self._process.exitcode

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.join()
        self.returncode = self.poll()


def run_lexigrid(arguments, folder):
    """What `subprocess.run` would return for the command."""

    def run(streams):
        with Forked(arguments, folder, streams) as command:
            pass
        return command.returncode

    return _captured(arguments, run)


def _captured(arguments, run):
    """`run` takes the files for standard output and error, and returns an exit code."""
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdout", "stderr")]
        return subprocess.CompletedProcess(arguments, run(streams), *map(Path.read_text, streams))


def _take_on(environment, streams):
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)


def _main(arguments, folder, environment, streams):
    os.setsid()
    os.chdir(folder)
    _take_on(environment, streams)
    assert "warm" in sys.modules  # The server passes over a failed import.
    from lexigrid.cli import main, terminal
    from lexigrid.pipeline import status

    if arguments[0] in ("run", "status", "clean"):  # A new process would lack these two.
        terminal.end_soon_after_ctrl_c = terminal.say_when_compiling = lambda: None
    sys.argv, os.execv = ["lexigrid", *arguments], _become_module
    status.subprocess = SimpleNamespace(run=_run_module)
    main()


def _become_module(python, command):
    """Stands in for `os.execv`, by which `lexigrid run` becomes Snakemake."""
    assert command[:2] == [sys.executable, "-m"]
    sys.argv = command[2:]
    runpy.run_module(command[2], run_name="__main__", alter_sys=True)
    sys.exit()


def _run_module(command, env, **captures):
    """Stands in for `subprocess.run`, by which `lexigrid status` asks Snakemake."""

    def run(streams):
        copy = in_copy(lambda: (_take_on(env, streams), _become_module(command[0], command)))
        return os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])

    return _captured(command, run)
