"""The `lexigrid` command."""

import atexit
import gc
import sys

import typer

from lexigrid.commands import boggle, project, squares, words
from lexigrid.errors import InputError

app = typer.Typer(
    help="Boggle odds and word squares from any dictionary.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (words, boggle, squares, project):
    app.add_typer(commands.app)


def main() -> None:
    """Run a command. Bad input exits with 2."""
    # Importing Numba and Polars makes many objects that never die. Searching them for cycles, as
    # they load and again on exit, would be a quarter of a quick command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app()
    except (InputError, OSError) as error:
        print(f"lexigrid: {error}", file=sys.stderr)
        sys.exit(2)
