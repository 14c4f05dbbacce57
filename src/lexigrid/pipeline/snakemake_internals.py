"""Every place where lexigrid reaches into Snakemake. pyproject.toml bounds its version for this.

Snakemake judges results by their dates and by notes in `.snakemake/`, reruns all that follows a
rerun, and starts a new Python for each job. `adapt` changes those three things, so that plain
`snakemake --cores all` judges by `storage.provenance`, passes over a job whose inputs came out the
same, and runs scripts through `workers`. tests/workflow exercises each of them.
"""

import logging
import shlex
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import CalledProcessError
from types import FrameType
from typing import Any, Protocol

from snakemake.dag import DAG
from snakemake.exceptions import WorkflowError
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.script import PythonScript
from snakemake.workflow import Workflow

from lexigrid.pipeline.steps import State, Step
from lexigrid.pipeline.workers import Workers
from lexigrid.storage import provenance
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import write_mark
from lexigrid.storage.provenance import Recipe, Staleness

LOCKS = ".snakemake/locks"
MOST_LENDERS = 5
"""Snakemake has threads for only this many more jobs than cores."""
MISLEADING = ("provenance", "not present when the DAG was created", "Select jobs", "Execute ")
"""These mark messages about checks that `adapt` replaces, and the scheduler's small talk."""


class Watcher(Protocol):
    """Follows a run."""

    def planned(self, steps: list[Step]) -> None:
        """Called with every job before any runs, and again whenever a checkpoint adds some."""

    def changed(self, step: Step) -> None:
        """Called when a job starts, ends or is passed over."""

    def ended(self, succeeded: bool) -> None: ...


def has_locks(folder: Path) -> bool:
    return any((folder / LOCKS).glob("*"))


def remove_locks(folder: Path) -> None:
    shutil.rmtree(folder / LOCKS)


def quote_python() -> None:
    """Snakemake puts this path in shell commands as it is, which fails under "My files"."""
    sys.executable = shlex.quote(sys.executable)


def is_talkative(workflow: Workflow) -> bool:
    """Whether the user asked for Snakemake's own account of a run."""
    settings = workflow.output_settings
    return bool(settings.dryrun or settings.verbose or settings.printshellcmds)


def is_dry(workflow: Workflow) -> bool:
    return bool(workflow.output_settings.dryrun)


def show_only_problems() -> None:
    """Keep Snakemake's bookkeeping off the terminal. Its log file still gets it all."""
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.setLevel(logging.WARNING)
            # A job that fails has given its own reason. This would add only where it was started.
            handler.addFilter(lambda said: "CalledProcessError in file" not in str(said.msg))


def adapt(workflow: Workflow, watcher: Watcher, workers: Workers) -> None:
    """Call this once, in Snakemake's main process."""
    provenance.recall_hashes()
    run = _Run(watcher, workers)
    Job.output_mintime = property(_no_date)
    Workflow.rerun_triggers = frozenset()
    _wrap(DAG, "update_needrun", run.find_stale_jobs)
    _wrap(Workflow, "_build_dag", run.build_dag)
    _wrap(Workflow, "execute", run.execute)
    _wrap(JobScheduler, "run", run.start_jobs)
    _wrap(Job, "postprocess", run.end_job)
    _wrap(PythonScript, "execute_script", _Launcher(workflow, workers).execute_script)
    _wrap(JobScheduler, "job_selector", _select_unless_in_debt)
    _wrap(JobScheduler, "_schedule_reevalutation", _wake_later)
    logger.addFilter(
        lambda said: (
            said.levelno > logging.WARNING or not any(m in str(said.msg) for m in MISLEADING)
        )
    )


def _wrap(owner: type, name: str, around: Callable[..., Any]) -> None:
    """Replace a method by `around`, which gets the object, then the method, then its arguments."""
    method = getattr(owner, name)
    setattr(owner, name, lambda self, *given, **named: around(self, method, *given, **named))


async def _no_date(job: Job) -> None:
    return None


@dataclass
class _Started:
    recipe: Recipe
    marks: dict[str, object]
    """The `write_mark` of each of the user's files."""
    time: float = field(default_factory=time.monotonic)


class _Run:
    def __init__(self, watcher: Watcher, workers: Workers) -> None:
        self.watcher, self.workers = watcher, workers
        self.stale: dict[Job, Staleness] = {}
        self.started: dict[Job, _Started] = {}
        self.seconds: dict[Job, float] = {}
        """Of the jobs that have ended."""
        self.passed_over: set[Job] = set()
        self.is_built = False

    def execute(self, workflow: Workflow, execute: Callable[..., None], **options: Any) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        succeeded = False
        try:
            execute(workflow, **options)
            succeeded = True
        finally:
            provenance.keep_hashes()
            self.watcher.ended(succeeded)

    def build_dag(self, workflow: Workflow, build: Callable[..., None]) -> None:
        build(workflow)
        self.is_built = True
        self._tell_plan(workflow.dag)

    async def find_stale_jobs(self, dag: DAG, update: Any, *arguments: Any, **named: Any) -> None:
        for job in dag.jobs:
            reason = dag.reason(job)
            if reason or dag.finished(job) or not job.is_script or _awaits_plan(job):
                continue
            if stale := provenance.why_stale(_recipe(job), _outputs(job)):
                self.stale[job] = stale
                if stale.cause == "code":
                    reason.code_changed = True
                elif stale.cause in ("settings", "inputs"):
                    reason.params_changed = str(stale)
                else:
                    reason.missing_output.update(job.output)
        await update(dag, *arguments, **named)
        if self.is_built:
            self._tell_plan(dag)

    def start_jobs(self, scheduler: JobScheduler, run: Any, jobs: list[Job], **named: Any) -> None:
        if scheduler.dryrun:
            run(scheduler, jobs, **named)
            return
        dag = scheduler.workflow.dag
        for job in (job for job in jobs if job.is_script):
            recipe = _recipe(job)
            if dag.reason(job).forced or provenance.why_stale(recipe, _outputs(job)):
                marks: dict[str, object] = {p: write_mark(Path(p)) for p in recipe.user_files}
                self.started[job] = _Started(recipe, marks)
            else:
                self.passed_over.add(job)
                scheduler._proceed(job)
            self.watcher.changed(self._step(job, dag))
        if to_run := [job for job in jobs if job not in self.passed_over]:
            run(scheduler, to_run, **named)

    async def end_job(self, job: Job, postprocess: Any, **options: Any) -> None:
        if job in self.passed_over:
            return
        await postprocess(job, **{**options, "check_output_mtime": False})
        started = self.started.pop(job, None)
        if options.get("error") and job.is_script:
            log = ", ".join(job.log)
            self.watcher.changed(replace(self._step(job, job.dag), state="failed", why=log))
        elif started:
            for path, mark in started.marks.items():
                if write_mark(Path(path)) != mark:
                    raise WorkflowError(f"{path} changed while it was being read. Run again.")
            self.seconds[job] = time.monotonic() - started.time
            try:
                provenance.write_record(started.recipe, _outputs(job), self.seconds[job])
            except OSError as error:
                raise WorkflowError(str(error)) from None
            self.watcher.changed(self._step(job, job.dag))

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self.workers.interrupt()
        raise KeyboardInterrupt

    def _tell_plan(self, dag: DAG) -> None:
        rules = list(dag.workflow.rules)
        jobs = sorted(dag.jobs, key=lambda job: (rules.index(job.rule), _outputs(job)))
        self.watcher.planned([self._step(job, dag) for job in jobs if job.is_script])

    def _step(self, job: Job, dag: DAG) -> Step:
        state: State = "stale" if job in self.stale or dag.reason(job).forced else "waiting"
        if job in self.started:
            state = "running"
        elif job in self.seconds:
            state = "done"
        elif job in self.passed_over or not dag.needrun(job):
            state = "current"
        why, seconds = str(self.stale.get(job, "")), self.seconds.get(job, 0)
        return Step(job.name, dict(job.wildcards_dict), _outputs(job), state, why, seconds)


def _recipe(job: Job) -> Recipe:
    script = Path(job.rule.basedir.get_path_or_uri(secret_free=True), job.rule.script).resolve()
    settings = dict(job.params.items())
    if len(job.params) > len(settings):
        raise WorkflowError(f"rule {job.name}: give every param a name, so that it is recorded.")
    return Recipe.of(code_hash(script), settings, map(str, job.input))


def _outputs(job: Job) -> list[str]:
    return list(map(str, job.output))


def _awaits_plan(job: Job) -> bool:
    """Whether a checkpoint has yet to say what the job's inputs are. It is judged once it has."""
    return any(file.flags.get("checkpoint_target") for file in job.input)


class _Launcher:
    """Runs scripts, and lends a job's core to others while it waits for a kernel's lock."""

    def __init__(self, workflow: Workflow, workers: Workers) -> None:
        self.workflow, self.workers = workflow, workers
        self.lenders: set[PythonScript] = set()

    def execute_script(self, script: PythonScript, _: Any, path: str, edit: bool = False) -> None:
        start = time.monotonic()
        outcome = self.workers.run_script(path, lambda waiting: self._lend(script, waiting))
        if outcome.exit_code:
            raise CalledProcessError(outcome.exit_code, f"python {path}")
        if record := script.bench_record:
            record.running_time = time.monotonic() - start
            record.cpu_time, record.max_rss = outcome.cpu_seconds, outcome.most_megabytes
            record.cpu_usage, record.data_collected = 100 * outcome.cpu_seconds, True

    def _lend(self, script: PythonScript, waiting: bool) -> None:
        scheduler = self.workflow.scheduler
        with scheduler._lock:
            if waiting and len(self.lenders) < MOST_LENDERS:
                self.lenders.add(script)
                scheduler.resources["_cores"] += script.threads
                scheduler._open_jobs.release()
            elif not waiting and script in self.lenders:
                self.lenders.remove(script)
                scheduler.resources["_cores"] -= script.threads


def _select_unless_in_debt(scheduler: JobScheduler, select: Any, jobs: Any) -> Any:
    """Lenders take their cores back at once, which can leave fewer than none."""
    return select(scheduler, jobs) if scheduler.resources["_cores"] > 0 else []


def _wake_later(scheduler: JobScheduler, _: Any, delay: float) -> None:
    """Snakemake's own timer would keep the process alive for a second after the run."""
    timer = threading.Timer(delay, scheduler._open_jobs.release)
    timer.daemon = True
    timer.start()
