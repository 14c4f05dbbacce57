"""What a run shows on the terminal: one progress display, and then its findings.

This is a Snakemake logger plugin, which profiles/default chooses. With --verbose, --printshellcmds
or --dry-run, or for a workflow that is not ours, it prints Snakemake's own account instead.
"""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from lexigrid.pipeline.steps import Step
from lexigrid.plurals import counted

if TYPE_CHECKING:
    from lexigrid.pipeline.tally import JobTally

NEEDLESS = ("CalledProcessError in file", "At least one job did not complete")
"""A job that fails has given its own reason. These would add only where it was started."""

_display: "Display | None" = None


def follow(steps: dict[str, Step], main: str, cores: int) -> None:
    """Give the plugin our jobs, by first output, as `stages.py` goes on judging them."""
    global _display
    from lexigrid.pipeline.tally import JobTally

    _display = Display(JobTally(steps, cores), main)


class Display:
    def __init__(self, tally: "JobTally", main: str) -> None:
        from lexigrid.progress import ProgressLine

        self._tally, self._main, self._folder = tally, main, Path.cwd()
        self._line, self._lock = ProgressLine(), threading.Lock()
        self._over = threading.Event()
        self._drawer = threading.Thread(target=self._draw, daemon=True)
        self._ended, self._total = 0, 0
        self._has_plan = self._has_failed = False

    def hear(self, record: Any, text: str) -> None:
        """`text` is how Snakemake would print the record."""
        with self._lock:
            match getattr(record, "event", None):
                case LogEvent.RUN_INFO if hasattr(record, "stats"):
                    self._has_plan, self._total = True, record.stats.get("total", 0)
                case LogEvent.PROGRESS:
                    self._ended, self._total = record.done, record.total
                case LogEvent.JOB_INFO:
                    self._start(record)
                case LogEvent.JOB_FINISHED:
                    self._tally.end(record.job_id, "done")
                case LogEvent.JOB_ERROR:
                    self._has_failed = True
                    self._tally.end(record.jobid, "failed", ", ".join(record.log))
                case _ if record.levelno >= logging.WARNING:
                    self._has_failed |= record.levelno >= logging.ERROR
                    if not any(part in text for part in NEEDLESS):
                        self._line.say(text)
                case _:
                    self._has_plan |= text.startswith("Nothing to be done")

    def close(self) -> None:
        self._over.set()
        if self._drawer.ident is not None:
            self._drawer.join()
        self._line.wipe()
        if self._has_plan:
            os.chdir(self._folder)  # Snakemake has left it, if it was given --directory.
            for line in self._closing_lines():
                self._line.say(line)

    def _start(self, record: Any) -> None:
        outputs = list(map(str, record.output))
        step = Step(record.rule_name, dict(record.wildcards), outputs, "running")
        if forecast := self._tally.start(record.jobid, step):
            self._line.say(forecast)
        if self._drawer.ident is None:
            self._drawer.start()

    def _draw(self) -> None:
        while not self._over.wait(0.5):
            with self._lock:
                if self._line.is_due():
                    self._show()

    def _show(self) -> None:
        left, seconds = self._tally.seconds_left(), self._line.seconds
        text = f"{self._ended} of {self._total} jobs"
        if left is not None:
            text += f", about {timedelta(seconds=round(left + 0.5))} left"
        if stages := ", ".join(self._tally.stages()[:3]):
            text += f": {stages}"
        share = self._ended / max(self._total, 1) if left is None else seconds / (seconds + left)
        self._line.show(share, text, left)

    def _closing_lines(self) -> Iterator[str]:
        from lexigrid.pipeline.last_words import INDEX, findings
        from lexigrid.pipeline.puzzle_batch import table_of, what_is_missing

        started = self._tally.started
        for step in started:
            if step.state == "failed":
                yield f"Failed: {step.stage}." + (f" Its log is {step.why}" if step.why else "")
        if self._has_failed or any(step.state == "running" for step in started):
            if any(step.state == "done" for step in started):
                yield "The run stopped early. The same command goes on from here."
            return
        if ran := sum(bool(step.outputs) for step in started):
            yield f"Ran {counted(ran, 'job')} in {self._line.seconds:,.0f} s."
        else:
            yield "Nothing to be done: all is current."
        is_whole = str(INDEX) in self._tally.judged
        if is_whole:
            yield from findings(self._main)
        if table_of(self._main) in self._tally.judged:
            for sentence in what_is_missing(self._main):
                yield f"The puzzles are not finished. {sentence}"
        if is_whole:
            yield f"Open {INDEX}"
        else:
            yield f"The tables are in data/processed. A full run also writes {INDEX}."


class LogHandler(LogHandlerBase):
    writes_to_stream = has_filter = True
    writes_to_file = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        logging.Handler.__init__(self)  # Version 1 of the plugin interface leaves this to us.

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record)
        if _display and not self._is_talkative():
            _display.hear(record, text)
        elif self._is_wanted(record) and text not in ("", "None"):
            stream = sys.stdout if self.common_settings.stdout else sys.stderr
            print(text, file=stream, flush=True)

    def close(self) -> None:
        global _display
        if _display and not self._is_talkative():
            _display.close()
        _display = None
        super().close()

    def _is_talkative(self) -> bool:
        settings = self.common_settings
        return bool(settings.dryrun or settings.verbose or settings.printshellcmds)

    def _is_wanted(self, record: logging.LogRecord) -> bool:
        event, settings = getattr(record, "event", None), self.common_settings
        if record.levelno >= logging.WARNING:
            return True
        if event == LogEvent.SHELLCMD:
            return bool(settings.printshellcmds)
        if event == LogEvent.JOB_INFO and settings.quiet:
            return False
        return event not in (LogEvent.WORKFLOW_STARTED, LogEvent.DEBUG_DAG)
