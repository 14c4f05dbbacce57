"""The command line that starts Snakemake on lexigrid's workflow."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from lexigrid import SNAKEFILE
from lexigrid.errors import InputError

SETS_CORES = ("-c", "--cores", "-j", "--jobs", "--profile")


def snakemake_command(
    given: Sequence[str], dictionary: str | None = None, language: str | None = None
) -> list[str]:
    """`given` are Snakemake's own arguments. It uses every core unless they say otherwise."""
    folder = Path(SNAKEFILE).parent
    arguments, settings = _without_config(given)
    if dictionary is not None:
        settings.append(f"dictionary={dictionary}")
    if language is not None:
        settings.append(f"language={language}")
    for index, (option, value) in enumerate(pairwise(list(arguments)), 1):
        shipped = folder / "profiles" / Path(value).name
        if option == "--profile" and not Path(value).exists() and shipped.is_dir():
            arguments[index] = str(shipped)
    if len({setting for setting in settings if setting.startswith("dictionary=")}) > 1:
        raise InputError("two dictionaries are given. Give one, and the other under `compare`.")
    if not any(argument.startswith(SETS_CORES) for argument in arguments):
        arguments = ["--cores", "all", *arguments]
    if settings:
        at = arguments.index("--") if "--" in arguments else len(arguments)
        arguments[at:at] = ["--config", *settings]
    snakemake = [sys.executable, "-m", "lexigrid.pipeline"]
    return [*snakemake, "--snakefile", SNAKEFILE, *arguments]


def _without_config(given: Sequence[str]) -> tuple[list[str], list[str]]:
    """The other arguments, and the settings of every --config: Snakemake keeps only the last."""
    others: list[str] = []
    settings: list[str] = []
    in_config = False
    for argument in given:
        if argument.startswith("--config="):
            settings.append(argument.removeprefix("--config="))
        elif argument in ("--config", "-C"):
            in_config = True
        else:
            in_config &= not argument.startswith("-")
            (settings if in_config else others).append(argument)
    return others, settings
