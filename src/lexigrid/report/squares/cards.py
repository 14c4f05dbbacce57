"""The grids that the page draws: the best of each size, and the near misses."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from lexigrid.report.results import SizeResults, Words
from lexigrid.report.site import Row
from lexigrid.report.wording import counted, listed, roughly
from lexigrid.squares.query.templates import Cell, blocks_of, entries_of, words_in


class Card(NamedTuple):
    rows: list[str]
    words: list[str]
    word: str
    """Its weakest word as people spell it, or the line that it lacks."""
    marked: list[Cell]
    """The cells of that word."""
    remark: str
    proved: bool = True
    """False if the search for the best gave up, so that there may be a better one."""


def best_cards(size: SizeResults, words: Words, unseen: Set[str]) -> Iterator[Card]:
    for row in size.best.to_dicts():
        if unseen.isdisjoint(row["words"]):
            rows, rarest = _rows(row), row["rarest"]
            score, zipf = row["min_score"], row["zipf"][row["words"].index(rarest)]
            yield Card(
                rows,
                row["words"],
                words.spellings.get(rarest, rarest),
                next(_places(rarest, rows)),
                f"scored {score:g}" if score is not None else _usage(zipf) or "too rare to count",
                row["proved"] is not False,
            )


def near_miss_cards(size: SizeResults, unseen: Set[str]) -> Iterator[Card]:
    for row in [] if size.near_misses is None else size.near_misses.to_dicts():
        rows, missing = _rows(row), row["missing"]
        if unseen.isdisjoint(words_in(rows)):
            known = [f"listed in {listed(row['listed_in'])}"] if row["listed_in"] else []
            known += [f"used {_usage(row['zipf'])}"] if row["zipf"] else []
            completes = f"would complete {counted(row['grids'], 'grid')}"
            remark = "; ".join([*(known or ["not known to be a word"]), completes])
            marked = [cell for cells in _places(missing, rows) for cell in cells]
            yield Card(rows, list(words_in(rows)), missing, marked, remark)


def _rows(row: Row) -> list[str]:
    return [letters for name, letters in row.items() if name.startswith("row_")]


def _places(word: str, rows: list[str]) -> Iterator[list[Cell]]:
    return (one.cells for one in entries_of(blocks_of(rows)) if one.read(rows) == word)


def _usage(zipf: float | None) -> str:
    return f"once in {roughly(float(f'{10 ** (9 - zipf):.2g}'))} words" if zipf else ""
