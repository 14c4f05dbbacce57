"""Say how far a search has come: on a terminal, or across the shards of a workflow."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import polars as pl
import rich.progress
from rich.console import Console

from lexigrid.squares.query.grid_search import SearchStep
from lexigrid.storage.files import write_text

QUIET_SECONDS = 1.0
"""A search that ends sooner shows nothing."""
LINE_SECONDS = 4.0
"""Between lines, where a bar cannot be redrawn in place. Later lines are further apart."""
RECENT_SECONDS = 30.0
"""How far back to look, to see how many shards run at once."""
EVIDENCE = (300, 0.0), (30, 0.02), (1, 0.2)
"""The time left is shown once one of these numbers of tasks, and its share, is done."""
BAR_WIDTH = 24


@dataclass
class Progress:
    """Of the tasks that one process runs."""

    share: float = 0.0
    """Of the whole search's expected work. A pruned branch counts as covered."""
    tasks: int = 0
    squares: int = 0
    nodes: int = 0
    seconds: float = 0.0
    updated: float = field(default_factory=time.time)


class Outlook(NamedTuple):
    """Of a whole search."""

    share: float
    found: int
    seconds_left: float | None
    """By the clock, if as many shards go on running at once. None without evidence."""

    def __str__(self) -> str:
        text = f"{self.share:6.1%}  {self.found:,} found"
        if self.seconds_left is None:
            return text
        return f"{text}, {timedelta(seconds=round(min(self.seconds_left, 1e13)))} left"


def tracked(
    steps: Iterable[SearchStep], tasks: pl.DataFrame, progress: Progress, show: Callable[[], None]
) -> Iterator[SearchStep]:
    """Pass on the steps of these tasks, keeping `progress` up to date and calling `show`.

    The clock starts after the first step, which may have had to compile the kernel.
    """
    shares, start = tasks["share"].to_list(), 0.0
    for step in steps:
        start = start or time.monotonic()
        progress.squares += step.grids.shape[1]
        progress.nodes += step.nodes
        if step.ends_task:
            progress.share += shares[progress.tasks]
            progress.tasks += 1
        progress.seconds, progress.updated = time.monotonic() - start, time.time()
        yield step
        show()


def outlook_of(parts: list[Progress], tasks: int | None = None) -> Outlook:
    """For a search whose `tasks` are spread over these parts, some perhaps yet to start."""
    done, share = sum(part.tasks for part in parts), sum(part.share for part in parts)
    found, seconds = sum(part.squares for part in parts), sum(part.seconds for part in parts)
    if share > 1 - 1e-9 if tasks is None else done >= tasks:
        return Outlook(1.0, found, None)
    share = min(share, 0.999)
    if not any(done >= count and share > least for count, least in EVIDENCE):
        return Outlook(share, found, None)
    return Outlook(share, found, seconds * (1 - share) / share / _side_by_side(parts))


def describe(label: str, parts: list[Progress], tasks: int) -> str:
    """`outlook_of`, as a line of plain text."""
    outlook = outlook_of(parts, tasks)
    return f"{label} [{'#' * int(outlook.share * BAR_WIDTH):-<{BAR_WIDTH}}] {outlook}"


def _side_by_side(parts: list[Progress]) -> float:
    """How many parts have lately been running at once, on average."""
    now = max(part.updated for part in parts)
    spans = [(max(p.updated - p.seconds, now - RECENT_SECONDS), p.updated) for p in parts]
    busy = sum(max(end - start, 0) for start, end in spans)
    return max(1, busy / max(now - min(start for start, _ in spans), QUIET_SECONDS))


class Bar:
    """Shows one process's search on standard error: in place on a terminal, or else in lines."""

    def __init__(self, label: str, tasks: int) -> None:
        self.progress = Progress()
        self._label, self._tasks = label, tasks
        self._console = Console(stderr=True)
        self._in_place = self._console.is_interactive and sys.stderr.isatty()
        self._due = QUIET_SECONDS if self._in_place else LINE_SECONDS
        self._drawn: rich.progress.Progress | None = None
        self._shown = False

    def show(self) -> None:
        seconds = self.progress.seconds
        if seconds < self._due:
            return
        self._shown = True
        self._due = seconds + (0.1 if self._in_place else max(LINE_SECONDS, seconds / 10))
        if not self._in_place:
            self._print()
            return
        bar = self._drawn = self._drawn or self._start()
        outlook = outlook_of([self.progress], self._tasks)
        bar.update(bar.task_ids[0], completed=outlook.share, outlook=outlook, refresh=True)

    def wipe(self) -> None:
        """Make way for a result on the same terminal."""
        if self._drawn:
            self._drawn.stop()
            self._drawn = None

    def close(self) -> None:
        self.wipe()
        if self._shown and not self._in_place:
            self._print()

    def _print(self) -> None:
        print(describe(self._label, [self.progress], self._tasks), file=sys.stderr, flush=True)

    def _start(self) -> rich.progress.Progress:
        bar = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(BAR_WIDTH),
            rich.progress.TextColumn("{task.fields[outlook]}", markup=False),
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(self._label, total=1, outlook="")
        bar.start()
        self._console.show_cursor()  # A killed process could not bring it back.
        return bar


class Notes:
    """One shard's progress, kept in a folder that all the shards of a plan share."""

    def __init__(self, folder: Path, shard: int) -> None:
        self.progress = Progress()
        self._note, self._due = folder / f"{shard}.json", 0.0

    def show(self) -> None:
        if self.progress.seconds >= self._due:
            self._due = self.progress.seconds + QUIET_SECONDS
            self._write()

    def close(self) -> None:
        self._write()

    def _write(self) -> None:
        write_text(json.dumps(asdict(self.progress)), self._note)


def start_notes(plan: Path, logs: Path, shard: int) -> Notes:
    """A shard's notes under `logs`. Those of earlier plans are removed."""
    folder = _folder_of(plan, logs)
    for old in set(logs.glob("progress-*")) - {folder}:
        shutil.rmtree(old, ignore_errors=True)
    return Notes(folder, shard)


def read_outlook(plan: Path, logs: Path) -> Outlook:
    """How far the shards of a plan have come, from their notes under `logs`."""
    return outlook_of(_read_notes(_folder_of(plan, logs)))


def _folder_of(plan: Path, logs: Path) -> Path:
    return logs / f"progress-{plan.stat().st_mtime_ns}"


def _read_notes(folder: Path) -> list[Progress]:
    parts = []
    for note in folder.glob("*.json"):
        with suppress(OSError, ValueError, TypeError):  # A lost note must not stop a search.
            parts.append(Progress(**json.loads(note.read_text())))
    return parts
