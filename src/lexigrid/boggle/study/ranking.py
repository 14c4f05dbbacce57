"""Which words a player has still to learn, and their order after a whole run."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from lexigrid.boggle.study.hooks import find_hooks, without_hidden
from lexigrid.boggle.study.scraps import scraps_in
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.boggle.study.worth import by_value
from lexigrid.lexicon.known import has_english_model, known_by_frequency, known_in_english
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.tasks import WordList, read_word_file


def rate_words(frequencies: pl.DataFrame, english: bool) -> pl.DataFrame:
    """word and known: the share of people who know each word. See `has_english_model`."""
    return known_in_english(frequencies["word"]) if english else known_by_frequency(frequencies)


def rank_study(
    odds: pl.DataFrame,
    known: pl.DataFrame,
    letters: Letters,
    known_files: Sequence[Path | str],
    keep_scraps: bool = False,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The study list, without scraps or the words in `known_files`; and every word's hooks."""
    learnt = [word for file in known_files for word in read_word_file(file, letters)[0]]
    hooks = find_hooks(odds["word"].sort(), odds["word"])
    scraps = scraps_in(known["word"].clear() if keep_scraps else known["word"])
    wanted = odds.filter(pl.col("probability") > 0, ~pl.col("word").is_in([*learnt, *scraps]))
    study = by_value(wanted["word", "length", "probability", "points"].join(known, "word"))
    return without_hidden(study.join(hooks, "word", maintain_order="left"), scraps), hooks


def rated_words(word_list: WordList) -> pl.DataFrame:
    """word, spelling, length and known."""
    words = word_list.words["word", "spelling", "length"]
    english = has_english_model(word_list.corpus)
    if not english:
        word_list.note(
            "How well known a word is comes from its frequency alone, since the full model is "
            "only for English with wordfreq."
        )
    # The English model needs no stems, which are slow to make.
    return words.hstack(rate_words(words if english else word_list.frequencies, english)[["known"]])


def untaught_words(word_list: WordList, settings: StudySettings) -> pl.Series:
    """The hidden words, and the scraps unless they are to be kept."""
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters)
    if settings.keep_scraps:
        return hidden
    return pl.concat([hidden, scraps_in(word_list.words["word"])]).unique(maintain_order=True)


def learnt_words(word_list: WordList, files: Iterable[Path | str]) -> list[str]:
    """The words in the player's files. A note counts those that are not in the dictionary."""
    learnt: list[str] = []
    for file in files:
        words = pl.Series(word_list.read_words(file), dtype=pl.String)
        if len(strays := words.filter(~words.is_in(word_list.words["word"].implode()))):
            word_list.note(
                f"{Path(file).name}: {len(strays):,} of its {len(words):,} words are not in the "
                f"dictionary, such as {strays[0][:50]!r}."
            )
        learnt += words.to_list()
    return learnt
