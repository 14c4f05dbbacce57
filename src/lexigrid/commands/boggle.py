"""The Boggle commands."""

import json
import textwrap
from typing import Annotated

import typer

from lexigrid.commands.options import Cores, Dictionary, Json, open_dictionary, say, threads

app = typer.Typer()

Dice = Annotated[str, typer.Option(metavar="NAME", help="The edition.")]


@app.command()
def sample(
    boards: Annotated[int, typer.Option(min=1, help="How many boards to roll.")] = 100_000,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1)] = None,
    dictionary: Dictionary = None,
    dice: Dice = "new",
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Roll boards, and count the words on them."""
    from lexigrid.boggle.dice import find_edition
    from lexigrid.boggle.sampling import LONG_WORD, sample_in_threads
    from lexigrid.boggle.spelling import face_trie
    from lexigrid.boggle.statistics import sampled_odds, summarise

    edition = find_edition(dice)
    config, _, lexicon = open_dictionary(dictionary)
    trie = face_trie(lexicon.words["word"], edition)
    seed = config.boggle.seed if seed is None else seed
    found = sample_in_threads(trie, lexicon.words, edition, seed, boards, threads(cores))
    words = summarise(found.tallies).filter(measure="words").row(0, named=True)
    if as_json:
        say(json.dumps({"boards": boards, "mean_words": words["mean"]}))
        return
    say(f"{boards:,} boards with the {dice} dice")
    say("Words a board: mean {mean:.2f}, median {median}, {minimum} to {maximum}".format(**words))
    say(f"Likeliest words of {LONG_WORD} letters and more:")
    for row in sampled_odds(lexicon.words, found.counts, boards, LONG_WORD).head(10).to_dicts():
        if row["probability"]:
            say("  {word:<12} {probability:7.2%}  ({low:.2%} to {high:.2%})".format(**row))


@app.command()
def solve(
    board: Annotated[str, typer.Argument(help="Rows joined by /, such as pers/latg/sine/ters.")],
    dictionary: Dictionary = None,
    dice: Dice = "new",
    as_json: Json = False,
) -> None:
    """List the words on a board, with their points."""
    from lexigrid.boggle import boards
    from lexigrid.boggle.dice import find_edition

    faces, edition = boards.parse_board(board), find_edition(dice)
    *_, lexicon = open_dictionary(dictionary)
    found = boards.solve(faces, lexicon.words, edition)
    score = found["points"].sum()
    if as_json:
        say(json.dumps({"words": found["word"].to_list(), "score": score}, ensure_ascii=False))
        return
    groups = found.group_by("length", "points").agg("word").sort("length", descending=True)
    for length, points, words in groups.rows():
        say(f"{length} letters, {points} each ({len(words)})")
        say(textwrap.indent(textwrap.fill(" ".join(words), 78), "  "))
    say(f"{len(found):,} words, {score:,} points")
