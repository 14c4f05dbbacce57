"""Other ways to rank an edition's words: by rarity, by points, and in anagram families."""

import polars as pl

from lexigrid.report.columns import CHANCE, INTERVAL, POINTS, WORD, ZIPF, definition_column
from lexigrid.report.parts import Column, Section, Table
from lexigrid.report.wording import points

SCORE = Column(
    "score",
    "Score",
    "{:,.0f}".format,
    note="The score (tf-idf) is high for a word on many boards whose stem is seldom used.",
)
EXPECTED = Column(
    "expected_points",
    "A board",
    points,
    csv_heading="Points on an average board",
    note="“A board” is the word’s points times its odds: what it adds to an average board.",
)


def other_rankings(ranked: pl.DataFrame, rows: int) -> Section:
    def table(name: str, caption: str, order: Column, other: Column) -> Table:
        ordered = _by(ranked, order.key)
        columns = [WORD, CHANCE, other, order, *definition_column(ordered.head(rows))]
        return Table.ranking(name, caption, ordered, columns, rows)

    return [], {
        "scores": table("scores", "Likely on a board, but rare in print", SCORE, ZIPF),
        "points": table("points", "The most points a board, on average", EXPECTED, POINTS),
    }


def _by(words: pl.DataFrame, column: str) -> pl.DataFrame:
    return words.sort(column, "word", descending=[True, False])


def anagrams(families: pl.DataFrame, hidden: pl.Series, rows: int) -> Section:
    """A family's chance counts all its words, so one with a hidden word is left out whole."""
    clean = pl.col("words").list.eval(~pl.element().is_in(hidden.implode())).list.all()
    shown = families.filter(clean).with_columns(pl.col("words").list.join(", "))
    columns = [
        Column("words", "Words", prose=True),
        CHANCE._replace(heading="Boards with one", csv_heading="Share of boards with one or more"),
        *INTERVAL,
    ]
    caption = "The likeliest anagram families"
    return [], {"families": Table.ranking("families", caption, shown, columns, rows)}
