"""The command that rolls boards, and makes them to order."""

from pathlib import Path
from typing import Annotated

import typer

from lexigrid.commands.board_text import drawn, worth
from lexigrid.commands.options import (
    Dice,
    Dictionary,
    Json,
    Language,
    Seed,
    open_words,
    say,
    say_json,
    tell,
)
from lexigrid.commands.solve import MinZipf

app = typer.Typer()


@app.command()
def roll(
    count: Annotated[int, typer.Option(help="How many boards.")] = 1,
    seed: Seed = None,
    words: Annotated[
        str | None,
        typer.Option(metavar="RANGE", help="The number of words: 80-120, 80-, -120 or 100."),
    ] = None,
    with_words: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="WORD", help="A word that it must hold. May be repeated."),
    ] = None,
    no_dead_cells: Annotated[
        bool, typer.Option("--no-dead-cells", help="Every cell must be used by some word.")
    ] = False,
    min_zipf: MinZipf = None,
    any_letters: Annotated[
        bool,
        typer.Option("--any-letters", help="Allow boards that the edition's dice cannot roll."),
    ] = False,
    effort: Annotated[
        int | None,
        typer.Option(help="Boards to try for each one, before giving up. On 4×4, 200,000."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.pdf", help="Also write sheets to print, with the answers apart."
        ),
    ] = None,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    as_json: Json = False,
) -> None:
    """Roll boards, or make them to order. The same seed gives the same boards."""
    from lexigrid.boggle import tasks

    if out is not None:
        from lexigrid.puzzles import tasks as puzzles

        puzzles.check_sheet(out, count)
    config, word_list = open_words(dictionary, language)
    rolled = tasks.roll(
        word_list,
        config.boggle,
        dice,
        count=count,
        seed=seed,
        words=words,
        with_words=with_words or (),
        no_dead_cells=no_dead_cells,
        min_zipf=min_zipf,
        any_letters=any_letters,
        effort=effort,
    )
    if out is not None:
        puzzles.print_boards(rolled, out, config.puzzles.paper)
        tell(f"wrote {out}.")
    for number, row in enumerate(rolled.boards.iter_rows(named=True)):
        if as_json:
            say_json({key: row[key] for key in ("board", "words", "score")})
        else:
            say("\n" * (number > 0) + drawn(row["faces"]))
            say(f"{row['board']}: {worth(row['words'], row['score'])}")
