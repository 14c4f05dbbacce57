"""Follow a run's jobs, and estimate the time that it has left."""

import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from lexigrid.pipeline.steps import State, Step
from lexigrid.squares.shards.forecasts import read_forecast
from lexigrid.squares.shards.progress import read_outlook
from lexigrid.storage.schemas.shards import PLAN

PLANNING, SEARCHING = "build_square_tries", "search_squares"
"""The rules whose results say how long the searches for squares will take."""
PLAN_FILE = f"data/processed/{PLAN.file}"
SEARCH_LOGS = f"logs/{{dictionary}}/{SEARCHING}/{{size}}"
MOST_FORECASTS, LONG_SEARCH = 6, 60
"""After so many forecasts, only those of searches of so many seconds are printed."""
FEWEST_ENDED = 5
"""The jobs that must have ended before their times stand for those of others."""


class JobTally:
    def __init__(self, judged: dict[str, Step], cores: int) -> None:
        """`judged` has each of our jobs by its first output, and grows as checkpoints end."""
        self.judged, self._cores = judged, cores
        self._started: dict[int, Step] = {}
        """By Snakemake's number for the job. The user's own jobs are here too."""
        self._began: dict[str, float] = {}
        self._announced: set[Path] = set()
        self._forecast = cache(read_forecast)

    @property
    def started(self) -> list[Step]:
        return list(self._started.values())

    def start(self, number: int, step: Step) -> str | None:
        """Returns the forecast of a search, if this job is the first of it to start."""
        if ours := self.judged.get(_key(step)):  # A module may have renamed its rule.
            step = replace(ours, state="running")
        self._started[number], self._began[_key(step)] = step, time.monotonic()
        if step.rule != SEARCHING or _plan(step) in self._announced:
            return None
        self._announced.add(_plan(step))
        forecast = self._forecast(_plan(step))
        if len(self._announced) > MOST_FORECASTS and forecast.seconds < LONG_SEARCH:
            return None
        return forecast.sentence("Squares of {dictionary}, {size}".format(**step.wildcards))

    def end(self, number: int, state: State, why: str = "") -> None:
        if step := self._started.get(number):
            seconds = time.monotonic() - self._began[_key(step)]
            self._started[number] = replace(step, state=state, why=why, seconds=seconds)

    def stages(self) -> list[str]:
        """Those that are running."""
        return list(dict.fromkeys(step.stage for step in self.started if step.state == "running"))

    def seconds_left(self) -> float | None:
        """None until there is evidence: every search is planned, and some jobs have ended.

        A search goes by its plan's forecast until it can tell from its own pace. Any other job is
        expected to take as long as those of its stage did, or else as the mean job.
        """
        steps = list({**self.judged, **{_key(step): step for step in self.started}}.values())
        unfinished = [step for step in steps if step.state not in ("current", "done")]
        done = [step for step in steps if step.state == "done" and step.rule != SEARCHING]
        if len(done) < FEWEST_ENDED and not self._announced:
            return None
        if any(step.rule == PLANNING for step in unfinished):
            return None
        times = defaultdict(list)
        for step in done:
            times[step.stage].append(step.seconds)
        usual, now = fmean([step.seconds for step in done] or [0]), time.monotonic()
        left, searches = [], defaultdict(list)
        for step in unfinished:
            spent = now - self._began.get(_key(step), now)
            if step.rule == SEARCHING:
                searches[_plan(step)].append(step)
            else:  # A job that has overrun may go on for a while.
                left.append(max(fmean(times[step.stage] or [usual]) - spent, spent / 2))
        for plan, shards in searches.items():
            left += [self._search_left(plan, shards) / len(shards)] * len(shards)
        # On a cluster, more jobs run at once than this machine has cores.
        at_once = max(self._cores, sum(step.state == "running" for step in unfinished))
        return max([sum(left) / at_once, *left])

    def _search_left(self, plan: Path, shards: list[Step]) -> float:
        """The seconds of one core that a search's unfinished shards need."""
        running = sum(shard.state == "running" for shard in shards)
        logs = Path(SEARCH_LOGS.format(**shards[0].wildcards))
        if running and (seconds := read_outlook(plan, logs).seconds_left) is not None:
            return seconds * running
        judged = list(self.judged.values())
        every = sum(step.rule == SEARCHING and _plan(step) == plan for step in judged)
        return self._forecast(plan).seconds * len(shards) / every


def _key(step: Step) -> str:
    return step.outputs[0] if step.outputs else step.rule


def _plan(shard: Step) -> Path:
    return Path(PLAN_FILE.format(**shard.wildcards))
