"""Keep the dates of our results from misleading Snakemake, whose own checks still apply."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from lexigrid.pipeline.recovery import RESULTS
from lexigrid.pipeline.stages import Stages, script_of
from lexigrid.pipeline.steps import THIS_RUN
from lexigrid.storage.files import write_text
from lexigrid.storage.provenance import RECORDS, read_record

MARGIN = 10**7
"""Nanoseconds by which one date is to differ from another, where equal dates will not do."""


def mark_start() -> None:
    """Write THIS_RUN. Its content is new too, since Snakemake compares that of small files."""
    write_text(str(time.time_ns()), THIS_RUN)


def mend_dates(stages: Stages) -> None:
    """Date each result after its script and its inputs, and before this run.

    A touch or a copy may have left it otherwise. One that is too old would be made again for
    nothing, and one from the future never would be.
    """
    latest = THIS_RUN.stat().st_mtime_ns - MARGIN

    @cache
    def mended(result: str) -> int:
        job, record = stages.maker_of(result), read_record(result)
        # Snakemake takes a folder's date from a hidden file in it.
        file = next(Path(result).glob(".snakemake_timestamp"), Path(result))
        if not (job and file.exists()):
            return 0
        inputs = set(record.recipe.inputs) if record else set()
        dates = [date := file.stat().st_mtime_ns, script_of(job[0]).stat().st_mtime_ns + MARGIN]
        dates += map(mended, inputs - stages.undated(inputs))
        if (right := min(max(dates), latest)) != date:
            with suppress(OSError):
                os.utime(file, ns=(right, right))
        return right

    for folder in RESULTS:
        for result in Path(folder).rglob("*"):
            if not result.is_relative_to(RECORDS):
                mended(str(result))
