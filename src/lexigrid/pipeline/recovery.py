"""Clear up after a run that was killed, so that the same command finishes its work."""

import atexit
import fcntl
import os
import socket
import subprocess
import sys
from pathlib import Path

MARK = Path(".snakemake/lexigrid-host")
"""It holds the host's name while a run is under way."""
RESULTS = ("data/processed", "reports")
PARTIAL_FILES = ".*.[0-9]*-[0-9]*.partial"


def take_over() -> bool:
    """Mark this process as running here, and unlock after a dead run. False if one is alive.

    Snakemake's locks are files, which outlive a kill. Every run also holds a shared `flock`, which
    does not. If nobody holds that, and a run on this host never ended, its locks are stale.
    """
    MARK.parent.mkdir(exist_ok=True)
    held = os.open(MARK, os.O_RDWR | os.O_CREAT, 0o666)  # It stays open until the process ends.
    try:
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        fcntl.flock(held, fcntl.LOCK_SH)
        return False
    except OSError:
        return True  # This file system has no such locks. Snakemake will ask for --unlock.
    if MARK.read_text() == socket.gethostname():
        print("lexigrid: the last run was cut short. Going on from there.", file=sys.stderr)
        _clear_up()
    MARK.write_text(socket.gethostname())
    atexit.register(os.ftruncate, held, 0)
    fcntl.flock(held, fcntl.LOCK_SH)
    return True


def is_running() -> bool:
    """Whether a run is alive in this folder, as far as this host can tell."""
    try:
        with MARK.open("r+") as mark:
            fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def remove_partial_files() -> None:
    """Remove what a job that was killed had half written."""
    for folder in RESULTS:
        for partial in Path(folder).rglob(PARTIAL_FILES):
            partial.unlink(missing_ok=True)


def _clear_up() -> None:
    no_rules = MARK.with_name("lexigrid-empty.smk")
    no_rules.write_text("rule nothing:\n    input: []\n")
    unlock = ["--snakefile", str(no_rules), "--workflow-profile", "none", "--unlock"]
    subprocess.run([sys.executable, "-m", "lexigrid.pipeline", *unlock], capture_output=True)
    remove_partial_files()
