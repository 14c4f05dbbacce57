"""What the Practise page needs to know of an edition. The game itself is in static/."""

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.lexicon.known import CREDIT
from lexigrid.report.site import Page
from lexigrid.report.word_data import in_step, key_of

TO_TEACH, TO_TEACH_OF_EACH_LENGTH = 2000, 200
"""The first so many words of the study list can be laid on a board."""
LEVELS_A_HALVING = 4
"""Other words need only a rough order, so their values are stored as small whole levels."""


def practise_page(
    edition: Edition, words: pl.Series, study: pl.DataFrame, hidden: pl.Series
) -> Page:
    """`words` is the whole dictionary, and `study` is study.parquet.

    `hidden` is every word of the offensive filter, in the dictionary or not. The page needs them
    to deal boards that spell none, and holds them only in its packed data.
    """
    shown = study.filter(~pl.col("word").is_in(hidden.implode())).with_row_index("rank", offset=1)
    rank, value = pl.col("rank"), pl.col("value")
    taught = shown.filter(
        (rank <= TO_TEACH) | (rank.rank().over("length") <= TO_TEACH_OF_EACH_LENGTH)
    )
    halvings = (value.max() / value).log(2).fill_nan(0).clip(0, 60)
    levels = shown.select("word", level=(halvings * LEVELS_A_HALVING).cast(pl.Int64))
    part = f"practise-{edition.name}"
    longest = max(words.str.len_chars().unique(), default=0)
    rules = {
        "part": part,
        "rows": edition.rows,
        "columns": edition.columns,
        "places": edition.places,
        "faces": edition.faces,
        "sides": edition.sides,
        "mostOfALetter": edition.most_of_a_letter,
        "shortest": edition.shortest,
        "points": [edition.points(length) for length in range(longest + 1)],
        "letterValues": edition.letter_values,
    }
    return Page(
        "practise.html",
        f"Practise: {edition.title}",
        [f"Find words of {edition.shortest} letters or more, then learn the ones that you missed."],
        {
            "rules": rules,
            "lengths": taught["length"].unique().sort().to_list(),
            "example": edition.shape if edition.holes else None,
        },
        credits=[CREDIT],
        data={
            part: {
                "key": key_of(words),
                "study": taught["word", "rank"].rows(),
                "levels": in_step(words, levels)["level"].to_list(),
                "hidden": hidden.to_list(),
            }
        },
    )
