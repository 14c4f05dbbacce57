"""The command that lists the words worth learning, and how a game's review is printed."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexigrid.commands.board_text import printable
from lexigrid.commands.options import (
    Cores,
    Dice,
    Dictionary,
    Json,
    Language,
    open_words,
    say,
    say_json,
    tell,
)
from lexigrid.plurals import counted

if TYPE_CHECKING:
    from lexigrid.boggle.study.review import Review
    from lexigrid.boggle.study.study_list import WordsToStudy
    from lexigrid.lexicon.tasks import WordList

WIDTH = 100
MISSED_IN_FULL = 15

app = typer.Typer()

Force = Annotated[
    bool, typer.Option("--force", help="Let --out replace a file that is not our unchanged output.")
]


@app.command()
def study(
    top: Annotated[int, typer.Option(min=1, help="How many words.")] = 100,
    length: Annotated[int | None, typer.Option(min=1, help="Only words of this length.")] = None,
    min_length: Annotated[
        int | None, typer.Option(min=1, help="Only words of this length or more.")
    ] = None,
    known: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Words that you know already, besides the config's study.known_files. "
            "May be repeated.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .csv file, or an .apkg deck for Anki."),
    ] = None,
    force: Force = False,
    dictionary: Dictionary = None,
    language: Language = None,
    dice: Dice = None,
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """List the words most worth learning: likely on a board, and known to few."""
    from lexigrid.boggle import tasks

    config, word_list = open_words(dictionary, language)
    found = tasks.study_list(
        word_list,
        config.boggle,
        config.study,
        dice=dice,
        top=top,
        length=length,
        min_length=min_length,
        known_files=known or (),
        out=out,
        force=force,
        cores=cores,
    )
    if as_json:
        for row in found.words.iter_rows(named=True):
            say_json(row)
    elif out is None:
        _print_list(found)
    if out is not None:
        tell(f"wrote {counted(len(found.words), 'word')} to {out}.")
    if found.credit:
        tell(found.credit)


def _print_list(found: "WordsToStudy") -> None:
    from lexigrid.boggle.study.worth import STEPS, gains

    width = max(4, *map(len, found.words["spelling"]))
    say(f"      {'word':<{width}}  {_FIGURES}  meaning and hooks")
    for rank, row in enumerate(found.words.iter_rows(named=True), 1):
        start = f"{rank:>4}  {row['spelling']:<{width}}  {_figures(row)}  "
        texts = [row["meaning"] or "", "+ " + " ".join(row["hooked"]) if row["hooked"] else ""]
        room = max(WIDTH - len(start), 30)
        lines = [line for text in texts for line in textwrap.wrap(printable(text), room)]
        say((start + f"\n{' ' * len(start)}".join(lines)).rstrip())
    say("")
    for words, points, value in gains(found.words, [*STEPS, len(found.words)]).rows():
        say(
            f"Learning the first {words:,} adds {_amount(points)} points to an average board, "
            f"of which a rival would leave you {_amount(value)}."
        )


def review_fields(review: "Review") -> dict[str, Any]:
    """What a review adds to the JSON of `solve`."""
    return {
        "found": review.found["word"].to_list(),
        "found_score": review.score,
        "missed": review.missed["word"].to_list(),
        "wrong": review.wrong["word"].to_list(),
        "reasons": dict(review.wrong.rows()),
    }


def print_review(
    review: "Review", word_list: "WordList", meanings: dict[str, str | None] | None = None
) -> None:
    """The score, the wrong words and the missed ones. With `meanings`, each gets a line."""
    say(
        f"You scored {review.score:,} of {review.best_score:,} points, with "
        f"{len(review.found):,} of {len(review.found) + len(review.missed):,} words."
    )
    if len(review.wrong):
        say(f"\nWrong ({len(review.wrong):,})")
        for word, reason in review.wrong.rows():
            say(f"  {printable(word)}: {reason}")
    if review.missed.is_empty():
        return
    spellings = word_list.spell(review.missed["word"].to_list())
    in_full = spellings[:MISSED_IN_FULL] if meanings is None else spellings
    width = max(4, *map(len, in_full))
    say(f"\nMissed ({len(spellings):,}), best to learn first\n  {'word':<{width}}  {_FIGURES}")
    for spelling, row in zip(in_full, review.missed.iter_rows(named=True), strict=False):
        meaning = printable((meanings or {}).get(row["word"]) or "")
        say(f"  {spelling:<{width}}  {_figures(row)}  {meaning}".rstrip())
    if rest := spellings[len(in_full) :]:
        say(textwrap.indent(textwrap.fill("then " + " ".join(rest), 78), "  "))


_FIGURES = f"{'boards':>8}  {'points':>6}  known  {'value':>8}"


def _figures(row: dict[str, Any]) -> str:
    share = f"{100 * row['probability']:.3g}%"
    return f"{share:>8}  {row['points']:>6,}  {row['known']:>5.0%}  {_amount(row['value']):>8}"


def _amount(points: float) -> str:
    return f"{points:,.0f}" if points >= 100 else f"{points:#.3g}"
