"""Commands that set up and run the workflow in the current folder."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from lexigrid.commands.options import Dictionary, Json, Language, note, say, say_json
from lexigrid.pipeline.command_line import snakemake_command

if TYPE_CHECKING:
    from lexigrid.pipeline.status import StageStatus

app = typer.Typer()

FOR_SNAKEMAKE = {"allow_extra_args": True, "ignore_unknown_options": True}
LongDictionary = Annotated[  # Snakemake has its own use for -d.
    str | None, typer.Option(metavar="NAME_OR_PATH", help="By default, the config's.")
]


@app.command(context_settings=FOR_SNAKEMAKE)
def run(
    context: typer.Context, dictionary: LongDictionary = None, language: Language = None
) -> None:
    """Run the workflow in this folder, on every core. Other arguments go to Snakemake."""
    os.execv(sys.executable, snakemake_command(context.args, dictionary, language))


@app.command(context_settings=FOR_SNAKEMAKE)
def status(
    context: typer.Context,
    dictionary: LongDictionary = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Say which results are current, and which are stale and why. It takes run's arguments."""
    from lexigrid.pipeline import tasks

    stages = tasks.status(context.args, dictionary, language)
    if as_json:
        for stage in stages:
            say_json(stage._asdict())
    else:
        _print_stages(stages)


def _print_stages(stages: "list[StageStatus]") -> None:
    width = max((len(stage.stage) for stage in stages), default=0)
    for dictionary in dict.fromkeys(stage.dictionary for stage in stages):
        say(dictionary or "Shared")
        for stage in (stage for stage in stages if stage.dictionary == dictionary):
            say(f"  {stage.stage:<{width}}  {stage.state:<7}  {stage.why}".rstrip())
    stale, waiting = (sum(s.state == state for s in stages) for state in ("stale", "waiting"))
    if not stale + waiting:
        say("Everything is current.")
    else:
        say(f"Stale: {stale}. Waiting on those: {waiting}. To bring them up to date: lexigrid run")


@app.command()
def clean(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", "-n", help="Only list them.")] = False,
    days: Annotated[
        int | None,
        typer.Option(min=0, max=36_500, help="Remove caches unused for this long. By default 30."),
    ] = None,
) -> None:
    """Remove old shards and unused caches, after listing them."""
    from lexigrid.pipeline import tasks

    found = tasks.find_leftovers(days)
    if not found:
        say("There is nothing to remove.")
        return
    say("To remove:")
    for one in found:
        say(f"  {one.megabytes:9.2f} MB  {one.path}  ({one.why})")
    total = f"{sum(one.megabytes for one in found):,.2f} MB"
    if dry_run or not (yes or _agrees(f"Remove these, {total} in all?")):
        note("Nothing was removed. To remove them: lexigrid clean --yes")
        return
    tasks.remove_leftovers(found)
    say(f"Removed {total}.")


def _agrees(question: str) -> bool:
    try:
        return typer.confirm(question, err=True)
    except typer.Abort:  # There is nobody to ask.
        note("")
        return False


@app.command()
def init(dictionary: Dictionary = None, language: Language = None) -> None:
    """Write a commented config/config.yaml in this folder."""
    from lexigrid.pipeline import tasks

    note(
        f"Wrote {tasks.init(dictionary, language)}. Edit it, then start the workflow: lexigrid run"
    )
