"""A job of the workflow, as the display and `lexigrid status` see it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

THIS_RUN = Path(".snakemake/lexigrid-this-run")
"""It is written as each run starts. `stages.py` says why."""

State = Literal["current", "stale", "waiting", "running", "done", "failed"]
"""A `waiting` job is in order itself, but follows a stale one."""


@dataclass(frozen=True)
class Step:
    rule: str
    wildcards: dict[str, str]
    outputs: list[str]
    state: State
    why: str = ""
    """Why it is stale; or, if it failed, the path of its log."""
    seconds: float = 0
    """How long it took, once it is done."""

    @property
    def stage(self) -> str:
        """Such as `search squares 5x5`."""
        part = self.wildcards.get("size") or self.wildcards.get("dice") or ""
        return f"{self.rule.replace('_', ' ')} {part}".strip()
