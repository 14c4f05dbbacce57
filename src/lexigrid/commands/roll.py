"""The command that rolls boards, and makes them to order."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from lexigrid.commands.board_text import drawn, worth
from lexigrid.commands.options import (
    Dice,
    Dictionary,
    Json,
    Language,
    open_words,
    say,
    say_json,
    tell,
)
from lexigrid.commands.solve import MinZipf
from lexigrid.commands.study import Force

SEEDS = 10**9

app = typer.Typer()


@app.command()
def roll(
    count: Annotated[int, typer.Option(help="How many boards.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, help="By default, a new one is drawn and printed."),
    ] = None,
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
    force: Force = False,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    as_json: Json = False,
) -> None:
    """Roll boards, or make them to order. The same seed gives the same boards."""
    from lexigrid.boggle import tasks
    from lexigrid.boggle.design.custom_boards import GaveUpError

    config, word_list = open_words(dictionary, language)
    if out is not None:
        from lexigrid.puzzles.pdf import boards as sheets

        sheets.check_sheet(out, count, word_list.files_read, force)
    if seed is None:
        seed = secrets.randbelow(SEEDS)
        tell(f"seed {seed}. Add --seed {seed} to get the same again.")
    shortfall = None
    try:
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
    except GaveUpError as error:
        if error.made is None:
            raise
        rolled, shortfall = error.made, str(error)
    if out is not None:
        sheets.print_boards(rolled, out, config.puzzles.paper)
        tell(f"wrote {out}.")
    for number, row in enumerate(rolled.boards.iter_rows(named=True)):
        if as_json:
            say_json({key: row[key] for key in ("board", "words", "score")})
        else:
            say("\n" * (number > 0) + drawn(row["faces"]))
            say(f"{row['board']}: {worth(row['words'], row['score'])}")
    if shortfall:
        tell(shortfall)
        raise typer.Exit(1)
