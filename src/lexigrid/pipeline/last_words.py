"""What a run does and says last."""

from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from lexigrid.report.index_page import main_findings, write_index
from lexigrid.storage.provenance import holds, is_as_recorded, read_record

REPORTS = Path("reports")
INDEX = REPORTS / "index.html"
MOST_FINDINGS = 6
BOGGLE_FINDINGS = 3
"""A Boggle page may give so many, and any other page one."""


class Finding(NamedTuple):
    rank: int
    """Among those of its page."""
    page: int
    line: str


def mark_old_pages(main: str) -> None:
    """After a run that stopped short of the index, have it mark the pages that are now outdated."""
    record = read_record(str(INDEX))
    if record and all(map(is_as_recorded, record.outputs)) and not holds(INDEX):
        with suppress(OSError):  # The disk may be full, which the failed job has said.
            write_index(INDEX, main, holds)
            record.of_rewritten().write()


def findings(main: str) -> Iterator[str]:
    """Each page's first finding, and as many more as there is room for, in the pages' order."""
    found = [
        Finding(rank, page, f"  {title}: {line}")
        for page, (title, lines) in enumerate(main_findings(REPORTS, main, holds))
        for rank, line in enumerate(lines[: BOGGLE_FINDINGS if "Boggle" in title else 1])
    ]
    top = sorted(found)[:MOST_FINDINGS]
    return (finding.line for finding in sorted(top, key=attrgetter("page")))
