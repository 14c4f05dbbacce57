"""Commands about the dictionary itself."""

import sys
from typing import Annotated

import typer

from lexigrid.commands.options import Dictionary, Json, Language, open_words, say

app = typer.Typer()

Rejected = Annotated[
    bool, typer.Option("--rejected", help="Print the dropped entries, each with its reason.")
]


@app.command()
def words(
    dictionary: Dictionary = None,
    language: Language = None,
    rejected: Rejected = False,
    json: Json = False,
) -> None:
    """Print the cleaned words, sorted, one a line.

    A terminal shows their real spellings. A pipe or a file gets them folded, as tiles spell them.
    """
    _, word_list = open_words(dictionary, language)
    table = word_list.rejected if rejected else word_list.words
    if table.is_empty():
        return
    if json:
        say(table.write_ndjson().removesuffix("\n"))
        return
    if rejected:
        # A tab, a line break or an escape in an entry would spoil the columns or the terminal.
        lines = table["entry"].str.replace_all(r"\p{Cc}", " ") + "\t" + table["reason"]
    else:
        lines = table["spelling" if sys.stdout.isatty() else "word"]
    say(lines.str.join("\n").item())
