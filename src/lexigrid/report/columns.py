"""The columns and axes that several pages share, so that each is explained in one way."""

import textwrap

import altair as alt
import polars as pl

from lexigrid.report.parts import Column
from lexigrid.report.results import MODEL_WRITTEN
from lexigrid.report.wording import chance

LONGEST_MEANING = 160
LINE_HEIGHT = 14
ZIPF_NOTE = (
    "Zipf says how common a word is: 3 is once in a million words, each step up is ten times as "
    "often, and 0 is never seen."
)
GLOSSARY_NOTE = "† marks a model-written meaning, from lexigrid’s own glossary."

WORD = Column("word", "Word")
LENGTH = Column("length", "Letters")
POINTS = Column("points", "Points")
CHANCE = Column("probability", "Boards", chance, csv_heading="Share of boards")
INTERVAL = [
    Column(
        end,
        heading,
        chance,
        csv_heading=f"95% interval, {end} end",
        note="An estimate’s true value lies from its low to its high end 19 times in 20.",
    )
    for end, heading in {"low": "Low", "high": "High"}.items()
]
ZIPF = Column("zipf", "Zipf", note=ZIPF_NOTE, borrowed=True)

WORD_TIP = alt.Tooltip("word", title="Word")
LENGTH_AXIS = alt.X("length:O", title="Letters in the word", axis=alt.Axis(labelAngle=0))


def definition_column(words: pl.DataFrame) -> list[Column]:
    """None if no word has a meaning."""
    note = GLOSSARY_NOTE if words["definition"].str.ends_with(MODEL_WRITTEN).any() else ""
    column = Column("definition", "Meaning", _shortened, note=note, prose=True, borrowed=True)
    return [column] if words["definition"].is_not_null().any() else []


def _shortened(meaning: str) -> str:
    text = meaning.removesuffix(MODEL_WRITTEN)
    short = textwrap.shorten(text, LONGEST_MEANING, placeholder="…")
    if short == "…":  # A script without spaces has no word to stop after.
        short = text[:LONGEST_MEANING] + short
    return short if text == meaning else f"{short}\N{NO-BREAK SPACE}†"


def count_axis(most: int) -> alt.Axis:
    """Ticks at whole numbers only, however few things there are."""
    form = ",d" if most < 5000 else "~s"
    return alt.Axis(labelExpr=f"format(datum.value, '{form}')", tickCount=min(most, 5))


def lines_axis() -> alt.Axis:
    """For the names of bars. A line break in a name starts a new line, to leave the bars room."""
    lines = r"split(datum.value, '\n')"
    centred = alt.ExprRef(f"(1 - length({lines})) * {LINE_HEIGHT / 2}")
    return alt.Axis(labelExpr=lines, labelLineHeight=LINE_HEIGHT, labelOffset=centred)
