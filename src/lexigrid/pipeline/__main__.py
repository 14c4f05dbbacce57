"""The `snakemake` command, with the garbage collector tuned first: it starts a third sooner."""

import signal
import sys
import threading

from lexigrid.pipeline.garbage import collect_rarely

if __name__ == "__main__":
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Until the run starts, Ctrl-C just ends it.
    from snakemake.cli import main

    sys.argv[0] = "snakemake"
    try:
        main()
    finally:  # Python would wait up to a second for the timer of Snakemake's rate limit.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()
