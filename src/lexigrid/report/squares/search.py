"""The part of the word data about squares. static/answers.js and static/sheet.js read it."""

import shlex
from collections.abc import Set

import polars as pl

from lexigrid.report.results import SizeResults, SquaresResults
from lexigrid.report.site import Part
from lexigrid.report.squares.filters import command_options, filters_in_force
from lexigrid.report.word_data import key_of
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import words_in

MOST_FOR_A_CLASS = 300
"""The grids of each size that a class sheet chooses from."""


def squares_part(
    results: SquaresResults, unseen: Set[str], for_class: dict[str, list[str]], familiar: Set[str]
) -> Part:
    """Each size's words, with their counts and best grids, and the grids for a class sheet."""
    search = results.sizes[0].summary
    # The gallery passes the family filter, so a command that it offers names that too.
    family = search["family"] or len(results.adult) > len(results.words.hidden)

    def options(**changes: object) -> str:
        return shlex.join(map(str, command_options({**search, "family": family, **changes})))

    def showable(best: str | None) -> str | None:
        return best if best and unseen.isdisjoint(words_in(best.split("/"))) else None

    def described(size: SizeResults) -> Part:
        name, held = size.summary["size"], size.by_word.filter(pl.col("grids") > 0).sort("word")
        return {
            "size": name,
            "label": size.label,
            "lengths": sorted(Query.parse(name, template=size.summary["template"]).lengths),
            "options": options(template=size.summary["template"]),
            "words": {
                word: [count, showable(best), proved]
                for word, count, best, proved in held["word", "grids", "best", "proved"].iter_rows()
                if word not in unseen
            },
        }

    return {
        "key": key_of(results.words.table["word"]),
        "filters": filters_in_force(search),
        "options": options(template=None, required=None),
        "sizes": list(map(described, results.sizes)),
        "forClass": for_class,
        "familiar": sorted(familiar),
    }


def grids_within(size: SizeResults, allowed: Set[str], zipf: dict[str, float]) -> list[str]:
    """The stored grids whose words are all `allowed`, those with the commonest words first."""
    best = size.best.select(pl.concat_str("^row_.*$", separator="/")).to_series()
    held = {
        frozenset(words_in(grid.split("/"))): grid  # A grid and its mirror image are one.
        for grid in sorted({*best, *size.by_word["best"].drop_nulls()})
    }
    fit = [words for words in held if words <= allowed]
    fit.sort(key=lambda words: -min(zipf[word] for word in words))
    return [held[words] for words in fit[:MOST_FOR_A_CLASS]]
