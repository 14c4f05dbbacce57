"""What the commands share: options, the dictionary, and printing."""

import json
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lexigrid.config import Config
    from lexigrid.lexicon.tasks import WordList

Dictionary = Annotated[
    str | None,
    typer.Option(
        "--dictionary",
        "-d",
        metavar="NAME_OR_PATH",
        help="en_us, enable, a name from the config, or a file. By default, the config's.",
    ),
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The dictionary's language, such as es or de."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Cores = Annotated[
    int | None, typer.Option(min=1, max=4096, help="Threads to use. By default, every core.")
]
Dice = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="new, classic, french, big, master, spanish, super_big, word_hunt (also with _5x5, "
        "_donut or _cross), designed, or an edition from the config. By default, its first.",
    ),
]
Seed = Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="By default, the config's.")]


def open_words(choice: str | None, language: str | None = None) -> tuple["Config", "WordList"]:
    """The config of the current folder, and a dictionary that prints its notes as they arise."""
    from lexigrid.config import load_config
    from lexigrid.lexicon import tasks

    config = load_config().with_language(choice, language, "--language")
    return config, tasks.open_dictionary(choice, config, tell)


def say(text: str) -> None:
    """Print a result. If the reader has gone, as `head` does, end quietly and well."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


def say_json(result: object) -> None:
    """Print a result as one line of JSON."""
    say(json.dumps(result, ensure_ascii=False))


def note(text: str) -> None:
    """Print a message that is not a result."""
    print(text, file=sys.stderr)


def tell(remark: str) -> None:
    """A `note` that names the program, for a guess, a warning or an error."""
    note(f"lexigrid: {remark}")
