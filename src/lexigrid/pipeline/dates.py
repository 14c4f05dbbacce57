"""Keep the dates of our results from misleading Snakemake, whose own checks still apply."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lexigrid.pipeline.steps import THIS_RUN
from lexigrid.storage.files import write_text
from lexigrid.storage.provenance import recorded_results

SECOND = 10**9


def mark_start() -> None:
    """Write THIS_RUN. Its content is new too, since Snakemake compares that of small files."""
    write_text(str(time.time_ns()), THIS_RUN)


def mend_dates(script_for: Callable[[str], Path | None]) -> None:
    """Date each result between its script and this run, as a touch or a copy may have left it not.

    One that is older than its script would be made again. One from the future never would be.
    """
    start = THIS_RUN.stat().st_mtime_ns
    for result in recorded_results():
        script = script_for(result)
        written = script.stat().st_mtime_ns if script else 0
        # Snakemake takes a folder's date from a hidden file in it.
        for path in [Path(result), *Path(result).glob(".snakemake_timestamp")]:
            with suppress(OSError):
                date = path.stat().st_mtime_ns
                if date >= start or date <= written < start:
                    os.utime(path, ns=(start, max(start - SECOND, min(written + 1, start - 1))))
