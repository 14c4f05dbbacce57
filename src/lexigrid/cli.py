"""The `lexigrid` command."""

import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from lexigrid import commands
from lexigrid.commands import terminal
from lexigrid.commands.arguments import check_arguments
from lexigrid.commands.options import say, tell
from lexigrid.errors import InputError
from lexigrid.pipeline.garbage import collect_rarely

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for found in pkgutil.iter_modules(commands.__path__):
    if group := getattr(import_module(f"{commands.__name__}.{found.name}"), "app", None):
        app.add_typer(group)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"lexigrid {version('lexigrid')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Boggle odds and word squares from any dictionary."""


def main() -> None:
    """Run a command. Bad input exits with 2."""
    collect_rarely()
    terminal.escape_what_cannot_be_shown()
    terminal.say_when_compiling()
    terminal.end_soon_after_ctrl_c()
    try:
        command = typer.main.get_command(app)
        check_arguments(command, sys.argv[1:])
        command()
    except (InputError, OSError) as error:
        tell(str(error))
        sys.exit(2)
    except MemoryError:
        tell("there is not enough memory for this. Ask for less, or use a shorter list.")
        sys.exit(2)
