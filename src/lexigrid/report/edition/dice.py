"""The section of a Boggle page about the board, its letters and its points."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

import polars as pl

from lexigrid.boggle.game.dice import Edition, write_dice
from lexigrid.boggle.game.drawn_letters import cell_shares
from lexigrid.report.parts import Column, Section, Table
from lexigrid.report.wording import listed, mean, percent, portion

DESIGN_AND_RIVAL = ("designed", "frequency")


def the_dice(rules: Edition, design: pl.DataFrame | None) -> Section:
    return [] if design is None else [_design_finding(design)], {
        "dice": [] if rules.weights else write_dice(rules.dice).split(),
        "weights": _weights(rules) if rules.weights else None,
        "scoring": _scoring(rules) if rules.word_points or rules.letter_points else None,
        "design": None if design is None else _design(design),
    }


def notices_of(editions: Iterable[Edition]) -> list[str]:
    """What a page that shows several editions must say about where their letters come from."""
    titles = defaultdict(list)
    for edition in dict.fromkeys(editions):
        titles[edition.note].append(edition.title)
    return [f"{listed(named)}: {note}" for note, named in titles.items() if note]


def _design_finding(design: pl.DataFrame) -> str:
    ours, drawn = (design.filter(letters=kind).row(0, named=True) for kind in DESIGN_AND_RIVAL)
    return (
        "With these dice, nine boards in ten hold "
        f"{ours['tenth_percentile']:,} words or more, against {drawn['tenth_percentile']:,} for "
        "letters drawn by how common they are."
    )


def _design(design: pl.DataFrame) -> Table:
    rollable = f"Words of up to {design['longest'][0]} letters that can be rolled"
    columns = [
        Column("title", "Letters from", prose=True),
        Column("mean", "Mean words", mean),
        Column("median", "Median"),
        Column("tenth_percentile", "Nine boards in ten hold at least"),
        Column("rollable", rollable, portion),
    ]
    caption = f"The designed dice against other letters, on {design['boards'][0]:,} boards each"
    return Table("designed-dice", caption, design, columns)


def _weights(rules: Edition) -> Table:
    shares = pl.DataFrame(list(cell_shares(rules).items()), ["face", "share"], orient="row")
    shares = shares.with_columns(pl.col("face").str.to_titlecase())
    columns = [
        Column("face", "Letter"),
        Column("share", "Cells", percent, csv_heading="Share of cells"),
    ]
    ranked = shares.sort("share", "face", descending=[True, False])
    return Table("letters", "How often each letter shows", ranked, columns)


def _scoring(rules: Edition) -> str:
    """Such as `1 for 3 to 4 letters, 2 for 5, 3 for 6 or more`."""
    last = max(
        start for start, _ in [(rules.shortest, 0), *rules.word_points, *rules.letter_points]
    )
    runs = [
        (points, list(lengths))
        for points, lengths in groupby(range(rules.shortest, last + 1), rules.points)
    ]
    spans = [
        f"{points:,} for {lengths[0]}" + (f" to {lengths[-1]}" if len(lengths) > 1 else "")
        for points, lengths in runs
    ]
    spans[0] += " letters"
    further = rules.points(last + 1) - rules.points(last)
    ending = f", and {further:,} more for each further letter" if further else " or more"
    return ", ".join(spans) + ending
