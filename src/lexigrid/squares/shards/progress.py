"""Say how far a search has come: on a terminal, or across the shards of a workflow."""

import json
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexigrid.progress import QUIET_SECONDS, ProgressLine
from lexigrid.squares.query.grid_search import SearchStep
from lexigrid.storage.files import write_text

RECENT_SECONDS = 30.0
"""How far back to look, to see how many shards run at once."""
EVIDENCE = (300, 0.0), (30, 0.02), (1, 0.2)
"""The time left is shown once one of these numbers of tasks, and its share, is done."""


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

    def text(self, noun: str = "found") -> str:
        text = f"{self.share:.1%}, {self.found:,} {noun}"
        if self.seconds_left is None:
            return text
        return f"{text}, {timedelta(seconds=round(min(self.seconds_left, 1e13)))} left"


def tracked(
    steps: Iterable[SearchStep], tasks: pl.DataFrame, progress: Progress, show: Callable[[], None]
) -> Iterator[SearchStep]:
    """Pass on the steps of these tasks, keeping `progress` up to date and calling `show`.

    The clock starts after the first step, which may have had to compile the kernel.
    """
    shares, start = iter(tasks["share"]), 0.0
    for step in steps:
        start = start or time.monotonic() - progress.seconds
        progress.squares += step.found
        progress.nodes += step.nodes
        if step.ends_task:
            progress.share += next(shares)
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


def _side_by_side(parts: list[Progress]) -> float:
    """How many parts have lately been running at once, on average."""
    now = max(part.updated for part in parts)
    spans = [(max(p.updated - p.seconds, now - RECENT_SECONDS), p.updated) for p in parts]
    busy = sum(max(end - start, 0) for start, end in spans)
    return max(1, busy / max(now - min(start for start, _ in spans), QUIET_SECONDS))


class SearchMeter:
    """Runs the searches of one process, and if `watch` is set shows how far they have come."""

    def __init__(self, label: str, tasks: int, *, watch: bool, noun: str = "found") -> None:
        self.progress = Progress()
        self._label, self._tasks, self._noun = label, tasks, noun
        self._line = ProgressLine() if watch else None

    def follow(self, steps: Iterable[SearchStep], tasks: pl.DataFrame) -> Iterator[SearchStep]:
        return tracked(steps, tasks, self.progress, self._show_if_due)

    def wipe(self) -> None:
        """Make way for a result on the same terminal."""
        if self._line:
            self._line.wipe()

    def close(self) -> None:
        self.wipe()
        if self._line and self._line.lines:
            self._line.say(self._text(outlook_of([self.progress], self._tasks)))

    def _show_if_due(self) -> None:
        if self._line and self._line.is_due() and self.progress.seconds >= QUIET_SECONDS:
            outlook = outlook_of([self.progress], self._tasks)
            self._line.show(outlook.share, self._text(outlook), outlook.seconds_left)

    def _text(self, outlook: Outlook) -> str:
        return f"{self._label}: {outlook.text(self._noun)}"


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
