"""Ask the workflow which of its results are current, without running it."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from lexigrid.errors import InputError
from lexigrid.pipeline.command_line import snakemake_command
from lexigrid.pipeline.steps import State, Step

SURVEY_FILE = "LEXIGRID_SURVEY"
"""If this variable names a file, a dry run writes its jobs there."""
WORST_FIRST: list[State] = ["stale", "waiting", "current"]


class StageStatus(NamedTuple):
    dictionary: str
    """Empty for what all dictionaries share."""
    stage: str
    state: State
    why: str
    jobs: int


def answer_survey(steps: Iterable[Step]) -> None:
    """Called in the dry run that `survey` starts, as it ends."""
    if SURVEY_FILE in os.environ:
        Path(os.environ[SURVEY_FILE]).write_text(json.dumps([asdict(step) for step in steps]))


def survey(
    arguments: Sequence[str] = (), dictionary: str | None = None, language: str | None = None
) -> list[Step]:
    """The jobs of `lexigrid run` with these arguments, in the order of their rules."""
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "steps.json")
        done = subprocess.run(
            snakemake_command([*arguments, "--dry-run"], dictionary, language),
            env={**os.environ, SURVEY_FILE: str(answer)},
            capture_output=True,
            text=True,
        )
        if done.returncode or not answer.exists():
            said = (done.stdout + done.stderr).strip()
            raise InputError(said.rpartition("lexigrid: ")[2])
        return [Step(**step) for step in json.loads(answer.read_text())]


def by_stage(steps: Sequence[Step]) -> list[StageStatus]:
    """A stage of several jobs, such as a search's shards, is in the state of its worst."""
    stages: dict[tuple[str, str], list[Step]] = {}
    for step in steps:
        stages.setdefault((step.wildcards.get("dictionary", ""), step.stage), []).append(step)
    found = []
    for (dictionary, stage), jobs in stages.items():
        worst = min(jobs, key=lambda job: WORST_FIRST.index(job.state))
        found.append(StageStatus(dictionary, stage, worst.state, worst.why, len(jobs)))
    return found
