"""The commands about many boards."""

from typing import Annotated, Any

import typer

from lexigrid.commands.board_text import drawn, spelled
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
def sample(
    boards: Annotated[int, typer.Option(min=1, help="How many boards to roll.")] = 100_000,
    seed: Seed = None,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    cores: Cores = None,
    as_json: Json = False,
    top: Annotated[int, typer.Option(min=0, help="How many of the likeliest words to list.")] = 10,
) -> None:
    """Roll boards, and count the words on them."""
    from lexigrid.boggle import tasks

    config, words = open_words(dictionary, language)
    found = tasks.sample(words, config.boggle, dice, boards=boards, seed=seed, top=top, cores=cores)
    summary = found.summary.filter(measure="words").row(0, named=True)
    likeliest = found.top.select("word", "spelling", "probability", "low", "high").to_dicts()
    if as_json:
        figures = {f"{figure}_words": summary[figure] for figure in ("mean", "median")}
        say_json({"boards": boards, **figures, "top": likeliest})
        return
    say(f"{boards:,} boards with the {found.edition.name} dice")
    say("Words a board: mean {mean:.2f}, median {median}, {minimum} to {maximum}".format(**summary))
    say("The counts include any words that the offensive filter hides.")
    if likeliest:
        say(f"Likeliest words of {found.shortest} letters and more:")
    for row in likeliest:
        odds = "{probability:7.2%}  ({low:.2%} to {high:.2%})".format(**row)
        say(f"  {spelled(row['word'], row['spelling']):<12} {odds}")


@app.command()
def best(
    rollable: Annotated[
        bool | None,
        typer.Option(
            "--rollable/--any-letters",
            help="Only boards that the dice can roll, or any. By default, as the config says.",
        ),
    ] = None,
    effort: Annotated[
        int | None, typer.Option(min=1, help="Boards to try. By default, as the config says.")
    ] = None,
    seed: Seed = None,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Search for the board with the most points."""
    from lexigrid.boggle import tasks

    config, words = open_words(dictionary, language)
    found = tasks.best(
        words, config.boggle, dice, rollable=rollable, effort=effort, seed=seed, cores=cores
    )
    overall, rolled = (table.row(0, named=True) for table in (found.overall, found.rollable))
    if as_json:
        result = {key: overall[key] for key in ("board", "score", "rollable")}
        say_json(result | {f"rollable_{key}": rolled[key] for key in ("board", "score")})
        return
    say(_best_in_words(overall))
    source = f"The {found.edition.name} {'letters' if found.edition.weights else 'dice'}"
    if overall["rollable"]:
        say(f"{source} can roll it.")
    else:
        say(f"{source} cannot roll it. Of those that they can roll:")
        say(_best_in_words(rolled))


def _best_in_words(row: dict[str, Any]) -> str:
    line = "{board}: {score:,} points, the best of {tried:,} boards tried".format(**row)
    return f"{drawn(row['faces'])}\n{line}"


@app.command()
def dice(
    size: Annotated[str, typer.Option(metavar="ROWSxCOLUMNS", help="The board.")] = "4x4",
    seed: Seed = None,
    dictionary: Dictionary = None,
    language: Language = None,
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Design dice that suit the dictionary, and print them as config to paste."""
    from lexigrid.boggle import tasks

    config, words = open_words(dictionary, language)
    design = tasks.dice(words, config.boggle, size, seed=seed, cores=cores)
    rows = design.comparison.to_dicts()
    if as_json:
        say_json({"dice": design.edition.dice, "comparison": rows})
        return
    say(design.config.rstrip())
    note(
        f"\n{'Words a board':<40}   Mean  9 in 10 reach  Rollable, to {rows[0]['longest']} letters"
    )
    for row in rows:
        note("{title:<40}{mean:7.1f}{tenth_percentile:15,}{rollable:24.1%}".format(**row))
