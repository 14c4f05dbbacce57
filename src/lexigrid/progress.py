"""The progress display, on standard error: a bar on a terminal, and a few lines in a pipe."""

import sys
import time

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

QUIET_SECONDS = 1.0
"""Work that ends sooner shows no bar."""
REDRAW_SECONDS = 0.1
LINE_SECONDS = 4.0
"""The least time before a line in a pipe."""
MOST_LINES = 8


class ProgressLine:
    """Ask `is_due` as often as you like, and call `show` whenever it is."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False)
        self._in_place = self._console.is_interactive and sys.stderr.isatty()
        self._start = time.monotonic()
        self._due = QUIET_SECONDS if self._in_place else LINE_SECONDS
        self._bar: Progress | None = None
        self.lines = 0
        """How many it has printed to a pipe."""

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    def is_due(self) -> bool:
        return self.seconds >= self._due

    def show(self, share: float, text: str, seconds_left: float | None = None) -> None:
        """`share` is of the whole work. Lines in a pipe are spread over `seconds_left`."""
        seconds = self.seconds
        if self._in_place:
            self._due = seconds + REDRAW_SECONDS
            bar = self._bar = self._bar or self._new_bar()
            bar.update(bar.task_ids[0], completed=share, description=text, refresh=True)
            return
        self.say(text)
        self.lines += 1
        gap = seconds  # With no end in sight, or past the last line, each gap doubles.
        if seconds_left is not None and self.lines < MOST_LINES:
            gap = max(seconds_left / (MOST_LINES - self.lines + 1), seconds / 5)
        self._due = seconds + max(gap, LINE_SECONDS)

    def say(self, text: str) -> None:
        """Print a line that stays, above the bar."""
        self._console.print(text, soft_wrap=True)

    def wipe(self) -> None:
        """Take the bar away, at the end or to make way for a result. `show` brings it back."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _new_bar(self) -> Progress:
        bar = Progress(
            BarColumn(24),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=1)
        bar.start()
        self._console.show_cursor()  # A killed process could not bring it back.
        return bar
