"""The command that gives the odds of words."""

from typing import Annotated, Any

import typer

from lexigrid.commands.board_text import printable, spelled
from lexigrid.commands.options import (
    Cores,
    Dice,
    Dictionary,
    Json,
    Language,
    Seed,
    note,
    open_words,
    say,
    say_json,
)

app = typer.Typer()


@app.command()
def odds(
    words: Annotated[list[str], typer.Argument(help="Any letters, in the dictionary or not.")],
    tolerance: Annotated[
        float | None,
        typer.Option(
            min=0.001,
            max=0.5,
            help="The 95% interval of an estimate, as a share of it. By default 0.01, or the "
            "config's if that is less.",
        ),
    ] = None,
    seed: Seed = None,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    cores: Cores = None,
    as_json: Json = False,
    exact: Annotated[
        bool,
        typer.Option(
            "--exact",
            help="Give a fraction for words of up to 6 faces, or say why not. The first word of "
            "each pattern can take some seconds.",
        ),
    ] = False,
    meanings: Annotated[
        bool, typer.Option("--meanings", help="Show what each word means.")
    ] = False,
) -> None:
    """Give the chance that a board holds each word."""
    from lexigrid.boggle import tasks
    from lexigrid.lexicon.meanings.notices import credit_for

    config, word_list = open_words(dictionary, language)
    found = tasks.odds(
        word_list,
        config.boggle,
        words,
        dice,
        tolerance=tolerance,
        seed=seed,
        exact=exact,
        meanings=meanings,
        cores=cores,
    )
    shown = list(map(spelled, found["word"], word_list.spell(found["word"].to_list())))
    width = max(map(len, shown))
    for row, word in zip(found.to_dicts(), shown, strict=True):
        if as_json:
            say_json({key: v for key, v in row.items() if v is not None or key == "meaning"})
            continue
        fraction = f": {row['fraction']}" if exact and row["fraction"] else ""
        say(f"{word:<{width}}  {_odds_in_words(row)}{fraction}")
        if meanings:
            say(f"{'':<{width}}  {printable(row['meaning'] or '(no meaning found)')}")
    if meanings and (credit := credit_for(found["source"])):
        note(credit)


def _odds_in_words(row: dict[str, Any]) -> str:
    if row["method"] == "impossible":
        return f"{0:<17}  never, impossible: {row['reason']}"
    boards = 1 / row["probability"]
    one_in = f"{float(f'{boards:.3g}'):,.0f}" if 100 <= boards < 1e15 else f"{boards:.3g}"
    if row["method"] == "exact":
        return f"{row['probability']:<#17.12g}  one board in {one_in}, exact"
    interval = "95% from {low:.3g} to {high:.3g}".format(**row)
    return f"{row['probability']:<17.3g}  one board in {one_in}, planted ({interval})"
