"""The command that says what words mean."""

from typing import Annotated

import typer

from lexigrid.commands.board_text import printable, spelled
from lexigrid.commands.options import Dictionary, Json, Language, note, open_words, say, say_json

app = typer.Typer()


@app.command()
def define(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    dictionary: Dictionary = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Print what words mean: from the dictionary, your files, our glossary or WordNet."""
    from lexigrid.lexicon.meanings import notices, tasks

    _, word_list = open_words(dictionary, language)
    meanings = tasks.define(words, word_list)
    spellings = word_list.spell(meanings["word"].to_list())
    for row, spelling in zip(meanings.iter_rows(named=True), spellings, strict=True):
        if as_json:
            say_json(row)
        else:
            meaning = row["meaning"] or "(no meaning found)"
            say(printable(f"{spelled(row['word'], spelling)}: {meaning}"))
    if credit := notices.credit_for(meanings["source"]):
        note(credit)
