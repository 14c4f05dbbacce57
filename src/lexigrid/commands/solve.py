"""The command that solves one board."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexigrid.commands.board_text import drawn, printable, spelled, worth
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
from lexigrid.commands.study import print_review, review_fields

if TYPE_CHECKING:
    from lexigrid.boggle.tasks import Solution

app = typer.Typer()

MinZipf = Annotated[
    float | None,
    typer.Option(
        metavar="ZIPF",
        help="Count only words at least this common: 3 is once in a million words, and 4 is ten "
        "times that.",
    ),
]


@app.command()
def solve(
    board: Annotated[
        list[str],
        typer.Argument(
            help="Such as pers/latg/sine/ters. Rows may also be split by spaces or commas, or run "
            "together. Write q or qu for Qu, [th] for a two-letter face, and # for a block."
        ),
    ],
    path: Annotated[str | None, typer.Option(metavar="WORD", help="Show where a word is.")] = None,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    as_json: Json = False,
    shortest: Annotated[
        int | None, typer.Option(help="The fewest letters in a word. By default, the edition's.")
    ] = None,
    min_zipf: MinZipf = None,
    found: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Review a game, from a file of the words that you found."
        ),
    ] = None,
    meanings: Annotated[bool, typer.Option("--meanings", help="Say what the words mean.")] = False,
) -> None:
    """List the words on a board, with their points."""
    from lexigrid.boggle import tasks
    from lexigrid.lexicon.meanings.notices import credit_for

    config, words = open_words(dictionary, language)
    solution = tasks.solve(
        words,
        config.boggle,
        " ".join(board),
        dice,
        shortest=shortest,
        min_zipf=min_zipf,
        path=path,
        meanings=meanings,
        found=found,
        study=config.study,
    )
    meaning_of = dict(solution.words["word", "meaning"].rows()) if meanings else None
    if as_json:
        say_json(_as_json(solution, meaning_of))
    elif solution.review:
        print_review(solution.review, words, meaning_of)
    else:
        _print_by_length(solution, meaning_of)
    if solution.path and not as_json:
        say(f"\n{solution.word}:\n{drawn(solution.board, solution.path)}")
    if meanings and (credit := credit_for(solution.words["source"])):
        tell(credit)


def _as_json(solution: "Solution", meaning_of: dict[str, str | None] | None) -> dict[str, Any]:
    words, spellings = (solution.words[column].to_list() for column in ("word", "spelling"))
    result: dict[str, Any] = {"words": words, "score": solution.score}
    if spellings != words:
        result["spellings"] = spellings
    if solution.path:
        result["path"] = solution.path
    if meaning_of is not None:
        result["meanings"] = meaning_of
    return result | (review_fields(solution.review) if solution.review else {})


def _print_by_length(solution: "Solution", meaning_of: dict[str, str | None] | None) -> None:
    groups = solution.words.group_by("length", "points").agg("word", "spelling")
    for length, points, words, spellings in groups.sort("length", "points", descending=True).rows():
        say(f"{length} letters, {points} each ({len(words)})")
        shown = list(map(spelled, words, spellings))
        if meaning_of is None:
            say(textwrap.indent(textwrap.fill(" ".join(shown), 78), "  "))
            continue
        for word, spelling in zip(words, shown, strict=True):
            say(f"  {spelling}  {printable(meaning_of[word] or '')}".rstrip())
    say(worth(len(solution.words), solution.score))
