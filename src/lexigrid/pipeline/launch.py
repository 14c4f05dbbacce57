"""All that the Snakefile does before it declares its rules."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from snakemake.workflow import Workflow

from lexigrid.pipeline import garbage, recovery, snakemake_internals
from lexigrid.pipeline.workers import Workers, is_safe_to_copy

if TYPE_CHECKING:
    from lexigrid.config import Config
    from lexigrid.lexicon.sources import Source


def launch(workflow: Workflow, config: dict[str, object]) -> tuple["Config", dict[str, "Source"]]:
    """The checked settings, and the dictionaries by name with the main one first.

    `config` is Snakemake's, from the command line. The config file's keys are added to it.
    """
    garbage.collect_rarely()
    for threads in ("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")  # Most jobs declare one thread.
    by_copying = is_safe_to_copy()

    from lexigrid.config import overridden, read_config
    from lexigrid.pipeline import startup

    # After those imports, which the jobs then share, and before Polars is put to work.
    workers = Workers(by_copying=by_copying) if workflow.is_main_process else None
    if workers and not snakemake_internals.is_dry(workflow) and not Path("logs").exists():
        workers.warm_up()  # A first run is sure to have jobs.

    with startup.stopping_on_bad_input():
        config.update(overridden(read_config(), config))
        settings, sources = startup.check(config, read_files=workers is not None)
        if workers:
            watcher = _watcher(workflow, main=next(iter(sources)))
            snakemake_internals.adapt(workflow, watcher, workers)
    snakemake_internals.quote_python()
    return settings, sources


def _watcher(workflow: Workflow, main: str) -> snakemake_internals.Watcher:
    from lexigrid.pipeline.display import Display
    from lexigrid.pipeline.status import SURVEY_FILE, Survey

    if SURVEY_FILE in os.environ:
        return Survey(Path(os.environ[SURVEY_FILE]))
    recovery.take_over(Path())
    if not snakemake_internals.is_talkative(workflow):
        snakemake_internals.show_only_problems()
    return Display(
        main,
        cores=workflow.resource_settings.cores or 1,
        is_dry=snakemake_internals.is_dry(workflow),
    )
