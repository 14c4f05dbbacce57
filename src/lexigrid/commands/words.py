"""Commands about the dictionary itself."""

import typer

from lexigrid.commands.options import Dictionary, open_dictionary, say

app = typer.Typer()


@app.command()
def words(dictionary: Dictionary = None) -> None:
    """Print the cleaned words, sorted, one a line."""
    *_, lexicon = open_dictionary(dictionary)
    say(lexicon.words["word"].str.join("\n").item())
