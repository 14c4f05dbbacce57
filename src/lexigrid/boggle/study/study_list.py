"""The words most worth learning, with their hooks and meanings, for one request."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.study.hooks import find_hooks, hooked_words, without_hidden
from lexigrid.boggle.study.ranking import rated_words
from lexigrid.boggle.study.shortlist import most_valued
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.notices import credit_for
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.offensive import offensive_filter, offensive_texts, text_filter
from lexigrid.lexicon.tasks import WordList
from lexigrid.plurals import counted


@dataclass(frozen=True)
class WordsToStudy:
    """The words that are most worth learning, without those that are hidden or known already."""

    words: pl.DataFrame
    """word, spelling, length, probability, points, known, value, front_hooks, back_hooks, hooked
    (the words that they make, as people write them), meaning and its source; best first."""
    dictionary: str
    edition: Edition
    seed: int
    """With the word, it decides the board on a card."""
    hidden: pl.Series
    """The words that a card's board must not spell."""

    @property
    def credit(self) -> str | None:
        """The line to show with the meanings, if one is owed."""
        return credit_for(self.words["source"])


def choose_words(
    word_list: WordList,
    edition: Edition,
    settings: BoggleSettings,
    *,
    top: int,
    length: int | None,
    min_length: int | None,
    learnt: Iterable[str],
    untaught: pl.Series,
    threads: int,
) -> WordsToStudy:
    """The `top` words of one `length` or from a `min_length`, but none `learnt` or `untaught`."""
    _check_request(edition, top, length, min_length)
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters)
    size = pl.col("length")
    words = rated_words(word_list).filter(
        size == length if length else size >= max(edition.shortest, min_length or 0),
        ~pl.col("word").is_in([*learnt, *untaught]),
    )
    best = most_valued(words, min(top, len(words)), edition, settings, threads)
    if best.is_empty():
        raise InputError(
            f"there is nothing to study: no word that is asked for can be rolled with "
            f"{edition.name}, apart from those that are known already or hidden."
        )
    if len(best) < top:
        word_list.note(f"the whole list has only {counted(len(best), 'word')}.")
    table = _explained(best, word_list, untaught)
    return WordsToStudy(table, word_list.source.name, edition, settings.seed, hidden)


def _explained(words: pl.DataFrame, word_list: WordList, untaught: pl.Series) -> pl.DataFrame:
    """Ranked words with their hooks and meanings, apart from those that show a hidden word."""
    hooks = without_hidden(find_hooks(words["word"], word_list.words["word"]), untaught)
    hooked = [hooked_words(*row) for row in hooks.rows()]
    spelled = iter(word_list.spell([word for row in hooked for word in row]))
    meanings = define(words["word"], word_list)
    hidden = text_filter(word_list.settings.offensive, word_list.letters)
    unfit = offensive_texts(meanings["meaning"], hidden, word_list.letters)["text"].implode()
    return words.select(
        *("word", "spelling", "length", "probability", "points", "known", "value"),
        *hooks.drop("word"),
        pl.Series("hooked", [[next(spelled) for _ in row] for row in hooked], pl.List(pl.String)),
        *meanings.select(
            pl.when(~pl.col("meaning").is_in(unfit)).then(pl.col("meaning", "source"))
        ),
    )


def _check_request(edition: Edition, top: int, length: int | None, min_length: int | None) -> None:
    if top < 1:
        raise InputError(f"top is {top}. Ask for 1 word or more.")
    if length is not None and min_length is not None:
        raise InputError("give a length or a least length, not both.")
    if length is not None and length < edition.shortest:
        raise InputError(
            f"the length is {length}, and a word in {edition.name} has at least "
            f"{edition.shortest} letters."
        )
