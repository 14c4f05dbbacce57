"""The study list of a Boggle page: the words worth learning, for each choice of length."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from lexigrid.boggle.study.hooks import hooked_words, without_hidden
from lexigrid.boggle.study.worth import gains
from lexigrid.report.columns import CHANCE, POINTS, WORD, definition_column
from lexigrid.report.edition.scatter import worth_learning_chart
from lexigrid.report.parts import Column, Section, Table
from lexigrid.report.results import Meanings, StudyResults, Words
from lexigrid.report.wording import counted, of_boards, points, portion

LENGTHS_OFFERED = 6
COMPANIONS_SHOWN = 3
share = pl.col("probability")
PERCENTAGES = [
    (share * 100).round().clip(upper_bound=99 + (share == 1)).cast(pl.Int64),  # 100% is only all.
    *((pl.col(end) * 100).round().cast(pl.Int64) for end in ("low", "high")),
]
COLUMNS = [
    WORD,
    CHANCE,
    POINTS,
    Column(
        "known",
        "Known to",
        lambda share: portion(share, 0),
        csv_heading="Share of people who know it",
        note="“Known to” is an estimate of the share of people who know the word.",
        borrowed=True,
    ),
    Column(
        "value",
        "Worth",
        points,
        csv_heading="Worth, in points a board",
        note="“Worth” is the points a board that it adds, and that a rival would miss.",
    ),
]
NEIGHBOURS = [
    Column("hooks", "Hooks", note="Hooks are the words that one more letter makes, at either end."),
    Column(
        "companions",
        "Companions",
        prose=True,
        note="Companions are most often on the same board: each has its share of those boards, "
        "and that share’s 95% interval.",
    ),
]


class StudyList(NamedTuple):
    label: str
    table: Table
    gains: pl.DataFrame
    """What learning its first words adds."""
    options: list[object]
    """The options that make `lexigrid study` choose its words."""


def words_worth_learning(
    results: StudyResults, words: Words, meanings: Meanings, shortest: int, rows: int
) -> Section:
    """The first list is of `shortest` letters or more, and the others are of one length each."""
    study = words.visible(results.study)
    choices = [choice for choice in _choices(study, shortest) if len(choice[2])]
    tops = pl.concat([study.clear(), *(chosen.head(rows) for _, _, chosen in choices)])
    described = _described(tops.unique("word"), results, words, meanings)
    lists = []
    for label, options, chosen in choices:
        top = (
            chosen.head(rows).select(folded="word").join(described, "folded", maintain_order="left")
        )
        name = f"study-{label.replace(' ', '-')}"
        columns = [*COLUMNS, *definition_column(top), *NEIGHBOURS]
        caption = f"The words most worth learning: {label}"
        table = Table(name, caption, top, columns, out_of=len(chosen))
        lists.append(StudyList(label, table, gains(chosen), options))
    if not lists:
        return [], {"study_lists": [], "familiarity_chart": None}
    first = words.for_people(choices[0][2])
    chart = worth_learning_chart(first, "known", "People who know it", ".0%")
    return [_finding(first, lists[0])], {"study_lists": lists, "familiarity_chart": chart}


def _choices(
    study: pl.DataFrame, shortest: int
) -> Iterator[tuple[str, list[object], pl.DataFrame]]:
    """Each list's label, the command's options for it, and its words."""
    yield (
        f"{counted(shortest, 'letter')} or more",
        ["--min-length", shortest],
        study.filter(pl.col("length") >= shortest),
    )
    for length in study["length"].unique().sort().head(LENGTHS_OFFERED):
        yield counted(length, "letter"), ["--length", length], study.filter(length=length)


def _finding(study: pl.DataFrame, chosen: StudyList) -> str:
    word, share = study["word", "probability"].row(0)
    gain = chosen.gains.head(2).row(-1, named=True)
    first = f"the best {gain['words']:,}" if gain["words"] > 1 else "it"
    return (
        f"The word of {chosen.label} that is most worth learning is “{word}”, on "
        f"{of_boards(share)}. Learning {first} adds "
        f"{points(gain['value'])} points a board that a rival would miss."
    )


def _described(
    study: pl.DataFrame, results: StudyResults, words: Words, meanings: Meanings
) -> pl.DataFrame:
    """Rows of the study list as people read them. `folded` keeps the word as it is stored."""
    hooked = without_hidden(study, words.hidden)["word", "front_hooks", "back_hooks"]
    hooks = [
        ", ".join(words.spellings.get(word, word) for word in hooked_words(*row))
        for row in hooked.iter_rows()
    ]
    text = pl.format("{} {}% ({}–{})", words.spell(pl.col("companion")), *PERCENTAGES)
    companions = (
        likeliest_companions(results.companions.join(study, "word", "semi"), words)
        .group_by("word")
        .agg(companions=text.str.join(", "))
    )
    described = study.with_columns(folded="word", hooks=pl.Series(hooks, dtype=pl.String))
    return words.for_people(described.join(companions, on="word", how="left"), meanings)


def likeliest_companions(companions: pl.DataFrame, words: Words) -> pl.DataFrame:
    """The first few of each word's companions that are not hidden."""
    shown = companions.filter(~pl.col("companion").is_in(words.hidden.implode()))
    ranked = shown.sort("word", "probability", "companion", descending=[False, True, False])
    return ranked.filter(pl.int_range(pl.len()).over("word") < COMPANIONS_SHOWN)
