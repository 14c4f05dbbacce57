"""The sections of a Boggle page about whole boards: averages, vowels, and the best one."""

import math

import altair as alt
import polars as pl

from lexigrid.report.parts import Chart, Section
from lexigrid.report.results import Words
from lexigrid.report.site import Row
from lexigrid.report.wording import counted, mean, portion

MOST_BARS = 50
CHARTED_SHARE = 0.999
"""The boards that a histogram shows. The rest lie in a tail that would squeeze it flat."""
FEWEST_BOARDS = 30
"""A group of boards that is smaller has too loose a mean to chart."""
SAYING, CLOSE = 0.4, 0.05
"""The share of vowels that is said to be best, and how far from it is still close."""
LONG_WORD = 4
LONGEST_SHOWN = 12


def averages(summary: pl.DataFrame, distributions: pl.DataFrame) -> Section:
    rows = {row["measure"]: row for row in summary.to_dicts()}
    words, points = rows["words"]["mean"], rows["points"]["mean"]
    finding = (
        f"Over {counted(rows['words']['boards'], 'board')}, a board held "
        f"{mean(words)} words on average, worth {mean(points)} points."
    )
    return [finding], {
        f"{noun}s_chart": _histogram(
            distributions.filter(measure=f"{noun}s"), rows[f"{noun}s"], noun
        )
        for noun in ("word", "point")
    }


def _histogram(counts: pl.DataFrame, summary: Row, noun: str) -> Chart | None:
    if not summary["maximum"]:
        return None
    value, boards = pl.col("value"), pl.col("boards")
    counts = counts.sort("value").filter(boards.cum_sum() - boards < CHARTED_SHARE * boards.sum())
    least = (counts["value"][-1] + 1) / MOST_BARS
    width = next(n * 10**p for p in range(18) for n in (1, 2, 5) if n * 10**p >= least)
    bars = (
        counts.group_by(start=value // width * width)
        .agg(share=boards.sum() / summary["boards"])
        .with_columns(end=pl.col("start") + width, last=pl.col("start") + width - 1)
        .sort("start")
    )
    drawing = (
        alt.Chart(bars)
        .mark_bar()
        .encode(
            alt.X(
                "start:Q",
                bin="binned",
                title=f"{noun.capitalize()}s on the board",
                axis=alt.Axis(format=",d", tickMinStep=1),
            ),
            alt.X2("end:Q"),
            alt.Y("share:Q", title="Share of boards", axis=alt.Axis(format="~p", tickCount=6)),
            tooltip=[
                alt.Tooltip("start", title="From"),
                alt.Tooltip("last", title="To"),
                alt.Tooltip("share", title="Boards", format=".3p"),
            ],
        )
    )
    title = (
        f"Sampled boards held {summary['minimum']:,} to {counted(summary['maximum'], noun)}: "
        f"{mean(summary['mean'])} on average, and a median of {summary['median']:,}"
    )
    return Chart(title, drawing)


def vowel_curve(vowels: pl.DataFrame, cells: int, shortest: int) -> Section:
    groups = vowels.filter(pl.col("boards") >= FEWEST_BOARDS, measure="long_words")
    if len(groups) < 2 or not groups["mean"].sum():
        return [], {"vowel_chart": None, "verdict": None}
    groups = groups.sort("vowels")["vowels", "mean", "low", "high", "boards"]
    # The lower end of the interval keeps a small, lucky group from passing for the peak.
    peak = groups.sort("low", "vowels").row(-1, named=True)
    long = f"words of {max(LONG_WORD, shortest)} letters or more"
    is_top = peak["mean"] == groups["mean"].max()
    opening = "Boards" if is_top else "By the low ends of the intervals, boards"
    title = f"{opening} with {counted(peak['vowels'], 'vowel')} hold the most {long}"
    finding = (
        f"{title}: {mean(peak['mean'])} on average. "
        f"Vowels are then {portion(peak['vowels'] / cells, 0)} of the cells."
    )
    return [finding], {
        "vowel_chart": Chart(title, _vowel_drawing(groups, cells)),
        "verdict": _verdict(groups, peak, cells),
    }


def _vowel_drawing(groups: pl.DataFrame, cells: int) -> alt.TopLevelMixin:
    across = alt.X(
        "vowels:Q",
        title=f"Vowels among the {cells} cells",
        scale=alt.Scale(zero=False, nice=False, padding=12),
        axis=alt.Axis(format="d", tickMinStep=1, grid=False),
    )
    worded = {f"{one}_text": pl.Series(map(mean, groups[one])) for one in ("mean", "low", "high")}
    base = alt.Chart(groups.with_columns(**worded)).encode(
        across,
        tooltip=[
            alt.Tooltip("vowels", title="Vowels"),
            alt.Tooltip("mean_text", title="Mean words"),
            *(alt.Tooltip(f"{end}_text", title=end.title()) for end in ("low", "high")),
            alt.Tooltip("boards", title="Boards", format=","),
        ],
    )
    saying = alt.Chart(pl.DataFrame({"vowels": SAYING * cells})).encode(across)
    drawing: alt.TopLevelMixin = alt.layer(
        saying.mark_rule(strokeDash=[4, 4]),
        saying.mark_text(text=f"{SAYING:.0%} vowels", baseline="bottom", y=-3),
        base.mark_line(point=True).encode(alt.Y("mean:Q", title="Mean words")),
        base.mark_rule().encode(y="low:Q", y2="high:Q"),
    )
    return drawing


def _verdict(groups: pl.DataFrame, peak: Row, cells: int) -> str:
    """The saying holds if a count next to 40% of the cells clearly beats all that are not."""
    near = pl.col("vowels").is_in([math.floor(SAYING * cells), math.ceil(SAYING * cells)])
    inside, outside = groups.filter(near), groups.filter(~near)
    saying = (
        f"A rule of thumb says that the best boards are {SAYING:.0%} vowels, "
        f"which is {SAYING * cells:.3g} of these {cells} cells."
    )
    if len(inside) and all(high < max(inside["low"]) for high in outside["high"]):
        return f"{saying} Here it holds."
    if len(inside) and max(inside["high"]) < peak["low"]:
        close = round(abs(peak["vowels"] / cells - SAYING), 6) <= CLOSE
        side = "fewer" if peak["vowels"] < SAYING * cells else "more"
        return f"{saying} Here it {'is close' if close else 'does not hold'}: {side} are better."
    return f"{saying} This sample cannot settle that."


def best_board(best: Row, rollable: Row, words: Words) -> Section:
    """`rollable` is the best board that the dice can roll. It is shown if `best` is not one."""
    if not best["rollable"] and rollable["score"] >= best["score"]:
        best = rollable
    boards = [best, rollable] if rollable["words"] and not best["rollable"] else [best]
    finding = f"The best board found holds {_holding(best)}"
    if not best["rollable"]:
        finding += ", but the game cannot roll it"
    if len(boards) > 1:
        finding += f". The best found that it can roll holds {_holding(boards[1])}"
    return [f"{finding}."] * bool(best["words"]), {
        "best": best,
        "best_boards": [
            {**board, "shown": words.may_show(board), "longest": _longest(board, words)}
            for board in boards
        ],
    }


def _longest(board: Row, words: Words) -> list[str]:
    ordered = sorted(board["words"], key=lambda word: (-len(word), word))
    return [words.spellings.get(word, word) for word in ordered[:LONGEST_SHOWN]]


def _holding(board: Row) -> str:
    return f"{counted(len(board['words']), 'word')}, worth {counted(board['score'], 'point')}"
