"""The page about one edition of Boggle."""

import altair as alt
import polars as pl

from lexigrid.report.parts import Chart, Column, Table, counted, percent
from lexigrid.report.settings import ReportSettings
from lexigrid.report.site import Page

WORDFREQ = "wordfreq, by Robyn Speer (data under CC BY-SA 4.0)"
CHARTED = 20
FEWEST_BOARDS = 30
"""A group of boards that is smaller has too loose a mean to chart."""


def boggle_page(
    dice: str,
    settings: ReportSettings,
    *,
    odds: pl.DataFrame,
    scores: pl.DataFrame,
    distributions: pl.DataFrame,
    summary: pl.DataFrame,
    vowels: pl.DataFrame,
    hidden: pl.Series,
) -> Page:
    shown = (pl.col("length") >= settings.min_length) & (pl.col("probability") > 0)
    shown &= ~pl.col("word").is_in(hidden.implode())
    likeliest, best = (table.filter(shown).head(settings.top) for table in (odds, scores))
    words = summary.filter(measure="words").row(0, named=True)
    findings = [
        f"Over {counted(words['boards'], 'board')}, a board held {words['mean']:.1f} words on "
        f"average, at least {words['minimum']} and at most {words['maximum']}."
    ]
    if len(likeliest):
        findings += [
            f"The likeliest word of {settings.min_length} letters or more is "
            f"“{likeliest['word'][0]}”, on {percent(likeliest['probability'][0])} of boards.",
            f"The word most worth learning is “{best['word'][0]}”.",
        ]
    word, chance = Column("word", "Word"), Column("probability", "Boards", percent)
    content = {
        "likeliest_chart": _likeliest_chart(likeliest) if len(likeliest) else None,
        "likeliest": Table(
            "likeliest",
            f"The likeliest words of {settings.min_length} letters or more",
            likeliest,
            [word, chance, Column("low", "95% from", percent), Column("high", "to", percent)],
        ),
        "scores": Table(
            "scores",
            "Likely but little known",
            best,
            [word, chance, Column("zipf", "Zipf"), Column("score", "Score", "{:,.0f}".format)],
        ),
        "words_chart": _words_chart(distributions.filter(measure="words"), summary),
        "vowel_chart": _vowel_chart(vowels.filter(measure="long_words")),
    }
    return Page("boggle.html", f"Boggle: {dice}", findings, content, [WORDFREQ])


def _likeliest_chart(likeliest: pl.DataFrame) -> Chart:
    top = likeliest.head(CHARTED)
    base = alt.Chart(top).encode(
        alt.Y("word:N", sort=None, title="Word"),
        tooltip=["word", alt.Tooltip("probability", format=".3%")],
    )
    share = alt.X("probability:Q", title="Share of boards", axis=alt.Axis(format=".1%"))
    drawing = base.mark_bar().encode(share) + base.mark_rule().encode(x="low:Q", x2="high:Q")
    return Chart(f"“{top['word'][0]}” turns up most often", drawing, height=20 * len(top))


def _words_chart(histogram: pl.DataFrame, summary: pl.DataFrame) -> Chart:
    words = summary.filter(measure="words").row(0, named=True)
    bars = (
        alt.Chart(histogram)
        .mark_bar()
        .encode(
            alt.X("value:Q", bin=alt.Bin(maxbins=80, minstep=1), title="Words on the board"),
            alt.Y("sum(boards):Q", title="Boards"),
            tooltip=[alt.Tooltip("sum(boards):Q", title="Boards", format=",")],
        )
    )
    title = "Boards hold {minimum} to {maximum} words, {mean:.1f} on average".format(**words)
    return Chart(title, bars)


def _vowel_chart(vowels: pl.DataFrame) -> Chart | None:
    vowels = vowels.filter(pl.col("boards") >= FEWEST_BOARDS)
    if vowels.is_empty():
        return None
    base = alt.Chart(vowels).encode(
        alt.X("vowels:O", title="Vowels on the board", axis=alt.Axis(labelAngle=0)),
        tooltip=["vowels", alt.Tooltip("mean", format=".1f"), alt.Tooltip("boards", format=",")],
    )
    mean = alt.Y("mean:Q", title="Mean words of 4 letters or more")
    drawing = base.mark_line(point=True).encode(mean)
    drawing += base.mark_rule().encode(y="low:Q", y2="high:Q")
    peak = vowels.sort("mean")["vowels"][-1]
    return Chart(f"Boards with {counted(peak, 'vowel')} hold the most words", drawing)
