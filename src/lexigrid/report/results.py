"""The results that each page is made from, and how they are read from stored tables.

The columns of each table are declared in storage/schemas.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.notices import GLOSSARY
from lexigrid.lexicon.offensive import offensive_filter, offensive_texts, text_filter
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.report.site import Row
from lexigrid.report.store import Store
from lexigrid.report.wording import size_label
from lexigrid.storage.schemas import boards, lexicon, meanings, odds, squares, study

WORD = pl.col("word")
MODEL_WRITTEN = " (model-written)"
"""Ends a meaning from our glossary, in a table."""


@dataclass(frozen=True)
class Words:
    """A dictionary's words, and which of them may be shown. Every page has these."""

    about: Row
    corpus: Row
    table: pl.DataFrame
    hidden: pl.Series

    @classmethod
    def read(cls, store: Store) -> Self:
        return cls(
            store.row(lexicon.ABOUT),
            store.row(lexicon.CORPUS),
            store.table(lexicon.WORDS),
            store.table(meanings.HIDDEN)["word"],
        )

    @property
    def name(self) -> str:
        return str(self.about["name"])

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The real spelling of each word that folding changed: citta is città."""
        return dict(self.table.select("word", "spelling").filter(pl.col("spelling") != WORD).rows())

    def spell(self, words: pl.Expr) -> pl.Expr:
        return words.replace(self.spellings) if self.spellings else words

    def may_show(self, board: Row) -> bool:
        """Whether a best board spells no hidden word."""
        return set(self.hidden).isdisjoint(board["words"])

    def visible(self, table: pl.DataFrame) -> pl.DataFrame:
        """Without the rows of hidden words."""
        return table.filter(~WORD.is_in(self.hidden.implode()))

    def for_people(self, table: pl.DataFrame, defined: "Meanings | None" = None) -> pl.DataFrame:
        """The visible rows, with real spellings, and with a `definition` if `defined` is given."""
        if defined:
            mark = pl.when(source=GLOSSARY).then(pl.lit(MODEL_WRITTEN)).otherwise(pl.lit(""))
            marked = pl.col("meaning") + mark
            texts = self.visible(defined.shown).select("word", definition=marked)
            table = table.join(texts, on="word", how="left", maintain_order="left")
        return self.visible(table).with_columns(self.spell(WORD))


@dataclass(frozen=True)
class Meanings:
    table: pl.DataFrame
    hidden_texts: pl.Series
    """The meanings and the dropped entries that hold a hidden word."""

    @classmethod
    def read(cls, store: Store, hide: OffensiveSettings) -> Self:
        table, letters = store.table(meanings.MEANINGS), Letters.of(store.row(lexicon.ABOUT))
        caught = offensive_texts(table["meaning"], text_filter(hide, letters), letters)
        return cls(table, pl.concat([store.table(meanings.HIDDEN_TEXTS), caught])["text"])

    @property
    def shown(self) -> pl.DataFrame:
        return self.table.filter(~pl.col("meaning").is_in(self.hidden_texts.implode()))

    @property
    def sources(self) -> list[str]:
        return self.table["source"].unique().sort().to_list()


def gallery_filter(about: Row, hide: OffensiveSettings) -> str:
    """What to call the filter that grids pass. The family level knows only English."""
    is_family = about["language"] == ENGLISH and hide.level != "slurs"
    return "family filter" if is_family else "filter of offensive words"


@dataclass(frozen=True)
class DictionaryResults:
    words: Words
    meanings: Meanings
    adult: pl.Series
    """The words that the family filter hides."""
    filter_name: str
    frequencies: pl.DataFrame
    rejected: pl.DataFrame
    overlaps: Mapping[str, pl.DataFrame]
    """By the name of each dictionary that this one is compared with."""
    membership: pl.DataFrame | None
    """None if it is compared with no other."""
    others: Mapping[str, Words]
    """The words of each dictionary that this one is compared with."""

    @classmethod
    def read(cls, store: Store, others: Sequence[str], hide: OffensiveSettings) -> Self:
        words = Words.read(store)
        return cls(
            words,
            Meanings.read(store, hide),
            store.table(meanings.HIDDEN_FAMILY)["word"],
            gallery_filter(words.about, hide),
            store.table(lexicon.FREQUENCIES),
            store.table(lexicon.REJECTED),
            {other: store.table(lexicon.OVERLAP, other=other) for other in others},
            store.table(lexicon.MEMBERSHIP) if others else None,
            {other: Words.read(store.of(other)) for other in others},
        )


def mean_words(word_odds: pl.DataFrame) -> float:
    """How many of these words a sampled board held. Every page uses the sample, so they agree."""
    return float(word_odds["sampled"].sum())


@dataclass(frozen=True)
class EditionOdds:
    """What sets one edition beside another."""

    rules: Edition
    odds: pl.DataFrame
    summary: pl.DataFrame
    best: Row
    best_rollable: Row

    def mean_words(self, shortest: int = 0) -> float:
        return mean_words(self.odds.filter(pl.col("length") >= shortest))

    @classmethod
    def read(cls, store: Store, dice: str) -> Self:
        return cls(
            Edition.from_dict(store.row(boards.RULES, dice=dice)),
            store.table(odds.ODDS, dice=dice),
            store.table(boards.SUMMARY, dice=dice),
            store.row(boards.BEST_BOARD, dice=dice),
            store.row(boards.BEST_ROLLABLE, dice=dice),
        )


@dataclass(frozen=True)
class StudyResults:
    study: pl.DataFrame
    companions: pl.DataFrame

    @classmethod
    def read(cls, store: Store, dice: str) -> Self:
        return cls(
            store.table(study.STUDY, dice=dice),
            store.table(study.COMPANIONS, dice=dice),
        )


@dataclass(frozen=True)
class EditionResults:
    words: Words
    meanings: Meanings
    edition: EditionOdds
    accuracy: Row
    """The row of edition.parquet: the size of the sample, and how closely the odds are known."""
    distributions: pl.DataFrame
    vowels: pl.DataFrame
    scores: pl.DataFrame
    families: pl.DataFrame
    study: StudyResults
    design: pl.DataFrame | None
    """How the dice compare with others, if they were designed for the dictionary."""

    @classmethod
    def read(cls, store: Store, dice: str, hide: OffensiveSettings) -> Self:
        designed = store.has(boards.DICE_COMPARISON, dice=dice)
        return cls(
            Words.read(store),
            Meanings.read(store, hide),
            EditionOdds.read(store, dice),
            store.row(odds.EDITION, dice=dice),
            store.table(boards.DISTRIBUTIONS, dice=dice),
            store.table(boards.VOWELS, dice=dice),
            store.table(study.SCORES, dice=dice),
            store.table(study.FAMILIES, dice=dice),
            StudyResults.read(store, dice),
            store.table(boards.DICE_COMPARISON, dice=dice) if designed else None,
        )


@dataclass(frozen=True)
class SizeResults:
    """The grids of one size."""

    summary: Row
    best: pl.DataFrame
    by_word: pl.DataFrame
    by_vocabulary: pl.DataFrame
    near_misses: pl.DataFrame | None
    """None if the settings ask for none."""

    @classmethod
    def read(cls, store: Store, size: str) -> Self:
        has_misses = store.has(squares.NEAR_MISSES, size=size)
        return cls(
            store.row(squares.SUMMARY, size=size),
            store.table(squares.BEST, size=size),
            store.table(squares.BY_WORD, size=size),
            store.table(squares.BY_VOCABULARY, size=size),
            store.table(squares.NEAR_MISSES, size=size) if has_misses else None,
        )

    @property
    def label(self) -> str:
        return size_label(self.summary["size"])


@dataclass(frozen=True)
class SquaresResults:
    words: Words
    adult: pl.Series
    """The words that the gallery hides."""
    family_filter: pl.Series
    """The same with those that the dictionary lacks, since a near miss's word is one of them."""
    filter_name: str
    frequencies: pl.DataFrame
    sizes: Sequence[SizeResults]

    @classmethod
    def read(cls, store: Store, searched: Sequence[str], hide: OffensiveSettings) -> Self:
        words = Words.read(store)
        return cls(
            words,
            store.table(meanings.HIDDEN_FAMILY)["word"],
            offensive_filter(hide, Letters.of(words.about), "family"),
            gallery_filter(words.about, hide),
            store.table(lexicon.FREQUENCIES),
            [SizeResults.read(store, size) for size in searched],
        )


@dataclass(frozen=True)
class ComparedList:
    """One of the two dictionaries of a comparison."""

    words: Words
    meanings: Meanings
    editions: Sequence[Edition]
    odds: Mapping[str, pl.DataFrame]
    """By the name of each edition."""
    squares: Mapping[str, int]
    """The count of each size."""

    @classmethod
    def read(
        cls, store: Store, dice: Sequence[str], sizes: Sequence[str], hide: OffensiveSettings
    ) -> Self:
        return cls(
            Words.read(store),
            Meanings.read(store, hide),
            [Edition.from_dict(store.row(boards.RULES, dice=one)) for one in dice],
            {one: store.table(odds.ODDS, dice=one) for one in dice},
            {size: store.row(squares.SUMMARY, size=size)["count"] for size in sizes},
        )

    @property
    def name(self) -> str:
        return self.words.name


@dataclass(frozen=True)
class Comparison:
    main: ComparedList
    other: ComparedList
    differences: pl.DataFrame
    overlap: pl.DataFrame
    search: Row | None
    """A summary of a search for squares, which names the filters behind all the counts."""

    @classmethod
    def read(
        cls,
        store: Store,
        other: str,
        dice: Sequence[str],
        sizes: Sequence[str],
        hide: OffensiveSettings,
    ) -> Self:
        return cls(
            ComparedList.read(store, dice, sizes, hide),
            ComparedList.read(store.of(other), dice, sizes, hide),
            store.table(lexicon.DIFFERENCES, other=other),
            store.table(lexicon.OVERLAP, other=other),
            store.row(squares.SUMMARY, size=sizes[0]) if sizes else None,
        )
