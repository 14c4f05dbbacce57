"""The front door to the workflow in the current folder, for the commands and the API."""

import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.pipeline import leftovers
from lexigrid.pipeline.command_line import snakemake_command
from lexigrid.pipeline.leftovers import Leftover
from lexigrid.pipeline.recovery import is_running
from lexigrid.pipeline.status import StageStatus, by_stage, survey


def run(
    arguments: Sequence[str] = (), dictionary: str | None = None, language: str | None = None
) -> None:
    """Run the workflow. `arguments` are Snakemake's."""
    if subprocess.run(snakemake_command(arguments, dictionary, language)).returncode:
        raise InputError("the workflow failed. Its messages, on standard error, say why.")


def status(
    arguments: Sequence[str] = (), dictionary: str | None = None, language: str | None = None
) -> list[StageStatus]:
    """What such a run would find: each stage is current, stale, or waiting on a stale one."""
    return by_stage(survey(arguments, dictionary, language))


def clean(days: int | None = None, *, dry_run: bool = False) -> list[Leftover]:
    """Remove old shards and unused caches, and return them. `dry_run` only finds them."""
    found = find_leftovers(days)
    if not dry_run:
        remove_leftovers(found)
    return found


def find_leftovers(days: int | None = None) -> list[Leftover]:
    """Old shards, and caches that nothing has used for so many days."""
    has_shards = any(leftovers.PROCESSED.glob("*/*/*/shards"))
    shards = list(leftovers.old_shards(survey())) if has_shards else []
    return [*shards, *leftovers.unused_caches(leftovers.UNUSED_DAYS if days is None else days)]


def remove_leftovers(found: Iterable[Leftover]) -> None:
    if is_running():
        raise InputError("the workflow is running in this folder. Clean up when it has ended.")
    for leftover in found:
        leftovers.remove(leftover)


def init(dictionary: str | None = None, language: str | None = None) -> Path:
    """Write a commented config with every default, and return its path."""
    from lexigrid.config import CONFIG_FILE, Config
    from lexigrid.config_docs import commented_config
    from lexigrid.storage.files import write_text

    if CONFIG_FILE.exists():
        raise InputError(f"{CONFIG_FILE} exists already. Move it away to get a new one.")
    given = {"dictionary": dictionary, "language": language}
    config = Config.parse({key: value for key, value in given.items() if value is not None})
    write_text(commented_config(config), CONFIG_FILE)
    return CONFIG_FILE
