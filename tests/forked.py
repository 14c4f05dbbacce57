"""Run `lexigrid` in a copy of a process that has done its imports, which take most of a short run.

The workflow always starts as a user starts it, and so does each command in test_commands_start.py.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(
    [
        "pytest",
        "lexigrid.cli",
        "lexigrid.api",
        "lexigrid.boggle.odds.planted",
        "lexigrid.puzzles.pdf.batch",
    ]
)


def run_lexigrid(arguments, folder):
    """What `subprocess.run` would return for the command."""
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdout", "stderr")]
        command = _SERVER.Process(target=_main, args=(arguments, folder, dict(os.environ), streams))
        command.start()
        command.join()
        printed = map(Path.read_text, streams)
        return subprocess.CompletedProcess(arguments, command.exitcode, *printed)


def _main(arguments, folder, environment, streams):
    from lexigrid.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.argv = ["lexigrid", *arguments]
    main()
