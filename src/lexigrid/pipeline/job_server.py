"""The process that does the slow imports once, and copies itself for each job. See `workers.py`.

It listens on a socket, the *door*. A request is one byte, with a connection for the job if there is
one. The connection brings the job's folder and script. It takes back the job's process id, then a
bool whenever the job starts or stops waiting for a kernel, and last an `Outcome` as a tuple.
"""

import os
import runpy
import signal
import socket
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection, wait


def in_copy(work: Callable[[], object]) -> int:
    """Fork, and return the id of the copy. It does `work`, and ends as a Python program would."""
    _flush()
    if process := os.fork():
        return process
    exit_code = 1
    try:
        work()
        exit_code = 0
    except SystemExit as stop:
        exit_code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException:
        traceback.print_exc()
    finally:
        _flush()
        os._exit(exit_code)


def serve(door: socket.socket) -> None:
    """Start jobs until the other end of the door closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: dict[int, tuple[int, Connection]] = {}
    """Each job's process and link, by a pipe that closes when the process ends."""
    while True:
        for ready in wait([door, *jobs]):
            if isinstance(ready, int):
                os.close(ready)
                _report(*jobs.pop(ready))
                continue
            request, handles, *_ = socket.recv_fds(door, 1, 1)
            if not request:
                return
            import_module("lexigrid.pipeline.preload")
            for handle in handles:
                link: Connection = Connection(handle)
                ended, alive = os.pipe()
                others = [other for _, other in jobs.values()]
                jobs[ended] = in_copy(partial(_work, link, [door, *others])), link
                os.close(alive)


def _report(process: int, link: Connection) -> None:
    """Say how a job ended. One that is killed could not."""
    _, status, used = os.wait4(process, 0)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    with link, suppress(ConnectionError):  # Snakemake may have gone.
        link.send((os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, megabytes))


def _work(link: Connection, others: Iterable[socket.socket | Connection]) -> None:
    # Results appear only when whole, so a job can end at once, even inside compiled code.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for other in others:
        other.close()
    folder, script = link.recv()
    link.send(os.getpid())
    from lexigrid.compiled import cache

    @contextmanager
    def waiting() -> Iterator[None]:
        link.send(True)
        yield
        link.send(False)

    cache.while_waiting = waiting
    os.chdir(folder)
    runpy.run_path(script, run_name="__main__")


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
