"""What a run does and says last. It avoids `report.tasks`, which takes half a second to import."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lexigrid.pipeline.steps import Step
from lexigrid.report.index_page import main_findings, write_index
from lexigrid.storage.provenance import holds

REPORTS = Path("reports")
INDEX = REPORTS / "index.html"
MOST_FINDINGS = 6


def finish(steps: Sequence[Step], main: str, succeeded: bool, seconds: float) -> Iterator[str]:
    """The closing lines: what was done, the main findings, and where to read on."""
    ran = sum(step.state == "done" for step in steps)
    is_whole = succeeded and any(str(INDEX) in step.outputs for step in steps)
    if ran and not is_whole and INDEX.exists():
        with suppress(OSError):  # The disk may be full, which the failed job has said.
            write_index(INDEX, main, holds)  # It now marks the pages that this run has outdated.
    if not succeeded:
        yield from (f"Failed: {s.stage}. Its log is {s.why}" for s in steps if s.state == "failed")
        if ran:
            yield "The run stopped early. The same command goes on from here."
        return
    jobs = f"{ran:,} job{'s' * (ran != 1)}"
    yield f"Ran {jobs} in {seconds:,.0f} s." if ran else "Nothing to be done: all is current."
    if is_whole:
        yield from _findings(main)
        yield f"Open {INDEX}"
    else:
        yield f"The tables are in data/processed. A full run also writes {INDEX}."


def _findings(main: str) -> list[str]:
    """Each page's first finding, and as many more as there is room for, in the pages' order."""
    found = [
        (depth, place, f"  {title}: {finding}")
        for place, (title, findings) in enumerate(main_findings(REPORTS, main, holds))
        for depth, finding in enumerate(findings[: 3 if "Boggle" in title else 1])
    ]
    return [line for *_, line in sorted(sorted(found)[:MOST_FINDINGS], key=lambda one: one[1])]
