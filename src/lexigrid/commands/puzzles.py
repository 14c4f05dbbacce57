"""The command that makes a batch of puzzles to publish."""

from typing import Annotated

import typer

from lexigrid.commands.options import (
    Dictionary,
    Json,
    Language,
    Seed,
    note,
    open_words,
    say,
    say_json,
)
from lexigrid.plurals import counted

app = typer.Typer()


def _option(metavar: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text)
    return option


@app.command()
def puzzles(
    out: Annotated[str, _option("FOLDER", "Where the files go.")],
    size: Annotated[str | None, typer.Argument(help="5, or 5x6 for 5 rows and 6 columns.")] = None,
    count: Annotated[int | None, _option("N", "How many puzzles.")] = None,
    blocks: Annotated[int | None, _option("N", "Blocks in each grid. 0 for word squares.")] = None,
    template: Annotated[
        str | None, _option("ROWS_OR_FILE", "One pattern for all, such as '#..../...../....#'.")
    ] = None,
    word: Annotated[list[str] | None, _option("TEXT", "A theme word. May be repeated.")] = None,
    clues: Annotated[
        list[str] | None, _option("FILE", "Your clues, such as an edited clues.csv.")
    ] = None,
    clue_level: Annotated[str | None, _option("LEVEL", "easy or harder clues.")] = None,
    used: Annotated[
        list[str] | None, _option("FILE", "Words to keep out: a list, or an earlier batch.")
    ] = None,
    earlier: Annotated[
        list[str] | None, _option("FOLDER", "A batch whose words may return, with other clues.")
    ] = None,
    min_zipf: Annotated[float | None, _option("X", "The least familiarity. Usually 3.")] = None,
    difficulty: Annotated[
        str | None, _option("LEVEL", "easy, medium or hard: give letters in place of clues.")
    ] = None,
    seed: Seed = None,
    effort: Annotated[float | None, _option("X", "Search X times as long for each grid.")] = None,
    title: Annotated[str | None, _option("TEXT", "Each puzzle's, before its number.")] = None,
    author: Annotated[str | None, _option("TEXT", "The author's name.")] = None,
    paper: Annotated[str | None, _option("SIZE", "a4 or letter.")] = None,
    dictionary: Dictionary = None,
    language: Language = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace files that you changed, but never clues.csv.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make crosswords with no word twice, as .ipuz, .puz, a PDF and a page to solve them on.

    To change a clue or a grid, edit clues.csv and run the command again. What is not given comes
    from the config's `puzzles`. If anything that you asked for is missing, it exits with 1.
    """
    from lexigrid.puzzles.tasks import publish_puzzles

    config, words = open_words(dictionary, language)
    published = publish_puzzles(
        words,
        config.puzzles,
        size,
        out,
        count=count,
        blocks=blocks,
        template=template,
        word=word,
        clues=clues,
        clue_level=clue_level,
        used=used,
        earlier=earlier,
        min_zipf=min_zipf,
        difficulty=difficulty,
        seed=seed,
        effort=effort,
        title=title,
        author=author,
        paper=paper,
        force=force,
    )
    for number, puzzle in enumerate(published.batch.puzzles, 1):
        grid = "/".join(puzzle.grid)
        if as_json:
            say_json({"puzzle": number, "grid": grid, "words": [e.answer for e in puzzle.entries]})
        else:
            say(f"{number:02} {grid}")
    batch, wrote = published.batch, f"Wrote {counted(len(published.files), 'file')} in {out}"
    if drafts := int(batch.table["draft"].sum()):
        note(f"{published.sheet} marks {counted(drafts, 'draft clue')} to read before you print.")
    if batch.missing:
        needed = dict.fromkeys(answer for puzzle in batch.puzzles for answer in puzzle.unclued)
        why = f"it needs a clue for {', '.join(needed)}" if needed else "see above"
        note(f"{wrote}, but the batch is not finished: {why}.")
        raise typer.Exit(1)
    note(f"{wrote}.")
