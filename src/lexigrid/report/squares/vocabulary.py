"""The section about how many words a square needs."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from lexigrid.report.columns import ZIPF_NOTE
from lexigrid.report.parts import Chart, Column, Section, Table
from lexigrid.report.results import SizeResults
from lexigrid.report.wording import counted, listed

SIZE = Column("size", "Size")
COLUMNS = [
    Column("vocabulary", "Commonest words"),
    Column("min_zipf", "Down to Zipf", "{:.1f}".format, note=ZIPF_NOTE, borrowed=True),
    Column("words", "Words that fit"),
    Column("grids", "Grids"),
]


def words_needed(sizes: Sequence[SizeResults], zipf: pl.Series, only: str) -> Section:
    """`zipf` has every word of the list, so that all sizes share one measure of vocabulary."""
    tables = [size.by_vocabulary.reverse().with_columns(size=pl.lit(size.label)) for size in sizes]
    floors = pl.concat(tables).filter(pl.col("grids") > 0)
    if floors.is_empty() or not zipf.max():
        return [], {"first_grids": None}
    reached = {floor: (zipf >= floor).sum() for floor in floors["min_zipf"].unique()}
    floors = floors.with_columns(vocabulary=pl.col("min_zipf").replace_strict(reached))
    first = floors.filter(pl.col("min_zipf") == pl.col("min_zipf").max().over("size"))
    finding = _finding(first, len(zipf), only)
    caption = f"The smallest vocabulary that has a grid{only}"
    return [finding], {
        "first_grids": Table("first-grids", caption, first, [SIZE, *COLUMNS]),
        "all_floors": Table(
            "by-vocabulary", f"Grids by vocabulary{only}", floors, [SIZE, *COLUMNS]
        ),
        "never": [size.label for size in sizes if not size.summary["count"]],
        "vocabulary_chart": _chart(floors, first),
    }


def _finding(first: pl.DataFrame, total: int, only: str) -> str:
    (size, words), *rest = first["size", "vocabulary"].rows()
    noun = "commonest word" if words < total else "word"
    enough = f"{counted(words, noun)} are" if words > 1 else f"{noun} is"
    article = "an" if size.startswith(("8", "11")) else "a"
    others = [f"{count:,} for {label}" for label, count in rest]
    return listed([f"The list’s {enough} enough for {article} {size} grid", *others]) + f"{only}."


def _chart(floors: pl.DataFrame, first: pl.DataFrame) -> Chart | None:
    points = floors.unique(["size", "vocabulary"], keep="first", maintain_order=True)
    if len(points) == len(first):
        return None
    sizes = alt.Scale(domain=first["size"].to_list())
    most = len(str(points["grids"].max()))
    base = alt.Chart().encode(
        alt.X(
            "vocabulary:Q",
            title="Commonest words of the list",
            scale=alt.Scale(type="log", nice=False, padding=34),
            axis=alt.Axis(format="~s", values=[n * 10**p for p in range(8) for n in (1, 3)]),
        ),
        alt.Y(
            "grids:Q",
            title="Grids (×10 each step)",
            scale=alt.Scale(type="log", domain=[1, 10**most]),
            axis=alt.Axis(format="~s", values=[10**power for power in range(most + 1)]),
        ),
        alt.Color("size:N", title=None, scale=sizes, legend=alt.Legend(columns=4)),
    )
    tips = [
        alt.Tooltip("size", title="Size"),
        alt.Tooltip("vocabulary", title="Commonest words", format=","),
        alt.Tooltip("min_zipf", title="Down to Zipf", format=".1f"),
        alt.Tooltip("grids", title="Grids", format=","),
    ]
    is_first = alt.FieldEqualPredicate(field="first", equal=True)
    rarer = pl.col("vocabulary") == pl.col("vocabulary").min().over("size")
    drawing = alt.layer(
        base.mark_line(),
        base.mark_circle(size=16, opacity=1).encode(tooltip=tips),
        base.mark_circle(size=90, opacity=1).transform_filter(is_first),
        base.mark_text(align="right", dx=-7, dy=-8, fontWeight=600)
        .encode(text="size:N")
        .transform_filter(is_first),
        data=points.with_columns(first=rarer).sort("size", "vocabulary"),
    )
    size, words = first.sort("vocabulary", maintain_order=True)["size", "vocabulary"].row(0)
    title = (
        f"{size} has a grid within the {counted(words, 'commonest word')}. "
        "A large dot marks each size’s first"
    )
    return Chart(title, drawing, height=340)
