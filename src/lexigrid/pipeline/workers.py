"""Run each job's script in a copy of a process that has done the slow imports already.

Importing Polars and Numba takes longer than most jobs' work. Every job still has a process of its
own, so that its memory is its own and it can be killed alone. `job_server.py` makes the copies.
Python's own fork server would do, but it starts afresh, and so repeats all of Snakemake's imports.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import NamedTuple

from lexigrid.pipeline import job_server


class Outcome(NamedTuple):
    exit_code: int
    cpu_seconds: float = 0
    most_megabytes: float = 0


def is_safe_to_copy() -> bool:
    """A fork loses every other thread, Polars' too, and macOS's libraries do not allow one."""
    # A process that has imported `preload` exists only to be copied, and has run no query.
    polars_is_idle = "polars" not in sys.modules or "lexigrid.pipeline.preload" in sys.modules
    return sys.platform == "linux" and threading.active_count() == 1 and polars_is_idle


class Workers:
    def __init__(self, *, by_copying: bool) -> None:
        """The server is a copy of this process, or else a new Python. It idles until needed."""
        self._door, theirs = socket.socketpair()
        self._running: set[int] = set()
        self._is_interrupted = False

        def serve() -> None:
            self._door.close()
            job_server.serve(theirs)

        with theirs:
            if by_copying:
                job_server.in_copy(serve)
            else:
                command = [sys.executable, "-P", "-m", job_server.__name__, str(theirs.fileno())]
                self._server = subprocess.Popen(command, pass_fds=[theirs.fileno()])

    def warm_up(self) -> None:
        """Start on the imports now, while the caller does something else."""
        self._door.send(b"w")

    def run_script(self, path: str, on_waiting: Callable[[bool], None]) -> Outcome:
        """`on_waiting` hears when the job starts and stops waiting for another's compiling."""
        link, theirs = Pipe()
        process = 0
        try:
            with theirs:
                socket.send_fds(self._door, [b"j"], [theirs.fileno()])
            link.send((Path.cwd(), path))
            while not isinstance(message := link.recv(), tuple):
                if isinstance(message, bool):
                    on_waiting(message)
                else:
                    self._running.add(process := message)
                    if self._is_interrupted:
                        self.interrupt()
        except (EOFError, ConnectionError):
            _say("the process that starts the jobs has ended. Run again.")
            return Outcome(1)
        finally:
            link.close()
            on_waiting(False)
            self._running.discard(process)
        outcome = Outcome(*message)
        if outcome.exit_code < 0 and outcome.exit_code != -signal.SIGINT:
            cause = signal.strsignal(-outcome.exit_code)
            _say(f"a job was ended by the system: {cause}. It may have run out of memory.")
        return outcome

    def interrupt(self) -> None:
        """Pass Ctrl-C on to every job that is running, or is yet to start."""
        self._is_interrupted = True
        for process in list(self._running):
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGINT)


def _say(message: str) -> None:
    print(f"lexigrid: {message}", file=sys.stderr)
