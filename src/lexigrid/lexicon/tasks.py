"""The front door to dictionaries. The commands, the API and the workflow's scripts all call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon, load_lexicon
from lexigrid.lexicon.comparison import differences, membership, overlap_by_length, with_drops
from lexigrid.lexicon.corpora import Corpus, corpus_of
from lexigrid.lexicon.frequencies import cached_weights, familiarity
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.slices import count_by_length, slice_by_length, totals
from lexigrid.lexicon.sources import Source, chosen_sources, find_source
from lexigrid.storage.files import user_path


@dataclass(frozen=True)
class WordList:
    """An open dictionary. Whatever costs time, such as frequencies, is loaded on first use."""

    source: Source
    lexicon: Lexicon
    settings: LexiconSettings
    tell: Callable[[str], None] | None = None
    """Called with each note as it arises."""
    notes: list[str] = field(default_factory=list)
    """Lines for the user, each once: what was guessed, kept and dropped in each file so far."""

    @property
    def words(self) -> pl.DataFrame:
        """word, length, cheap, definition, spelling, score, affix, base; sorted by word."""
        return self.lexicon.words

    @property
    def rejected(self) -> pl.DataFrame:
        """entry and reason, for all that cleaning dropped, in the file's order."""
        return self.lexicon.rejected

    @property
    def letters(self) -> Letters:
        return self.lexicon.letters

    @property
    def names(self) -> pl.Series:
        """The words that the list also has as capitalised names, such as ted and anna."""
        return self.lexicon.names

    @property
    def files_read(self) -> list[Path]:
        """The files behind this dictionary and its settings, which no output may replace."""
        return [*self.source.files, *map(user_path, self.settings.named_files())]

    @cached_property
    def corpus(self) -> Corpus:
        """The frequency list that goes with this dictionary."""
        corpus = corpus_of(self.source, self.settings, self.letters)
        self.note(*corpus.guesses)
        return corpus

    @cached_property
    def zipf(self) -> pl.DataFrame:
        """word and zipf, in the order of `words`."""
        return familiarity(self.words["word"], self.corpus)

    @cached_property
    def frequencies(self) -> pl.DataFrame:
        """word, zipf, stem and frequency, in the order of `words`. Slower than `zipf`."""
        return cached_weights(self.words, self.corpus)

    def fold(self, text: str) -> str:
        """Typed text as this dictionary would spell it. What is not a letter stays."""
        return self.letters.fold(text)

    def spell(self, words: list[str]) -> list[str]:
        """Folded words as people write them: città for citta. Other text stays as it is."""
        found = self.words.filter(pl.col("word").is_in(words)).select("word", "spelling")
        spellings = dict(found.iter_rows())
        return [spellings.get(word, word) for word in words]

    def read_words(self, path: Path | str) -> list[str]:
        """The words in a file of the user's, folded, each once, whether or not they are ours."""
        words, notes = read_word_file(path, self.letters)
        self.note(*notes)
        return words

    def note(self, *lines: str) -> None:
        for line in lines:
            if line not in self.notes:
                self.notes.append(line)
                if self.tell:
                    self.tell(line)


def open_dictionary(
    choice: str | None, settings: LexiconSettings, tell: Callable[[str], None] | None = None
) -> WordList:
    """The dictionary that a name or a path stands for. By default, the one in `settings`."""
    source = find_source(settings.dictionary if choice is None else choice, settings)
    return open_source(source, settings, tell)


def open_source(
    source: Source, settings: LexiconSettings, tell: Callable[[str], None] | None = None
) -> WordList:
    """A dictionary that has been found already, such as one of `chosen_sources`."""
    opened = WordList(source, load_lexicon(source), settings, tell)
    opened.note(*opened.lexicon.notes)
    return opened


def open_all(settings: LexiconSettings) -> dict[str, WordList]:
    """A run's dictionaries by name, with the main one first."""
    return {name: open_source(one, settings) for name, one in chosen_sources(settings).items()}


def clean(name: str, settings: LexiconSettings) -> Lexicon:
    """The cleaned words of one of a run's dictionaries, by the name of its folder of results."""
    return load_lexicon(chosen_sources(settings)[name])


def weigh(
    words: pl.DataFrame, name: str, settings: LexiconSettings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The frequencies of that dictionary's words, and one row about the corpus that gave them."""
    corpus = corpus_of(chosen_sources(settings)[name], settings)
    return cached_weights(words, corpus), corpus.about()


def count_lengths(words: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The words in order of length, how many there are of each length, and the totals."""
    return slice_by_length(words), count_by_length(words), totals(words)


@dataclass(frozen=True)
class ListComparison:
    """Two dictionaries side by side."""

    differences: pl.DataFrame
    """word, length, only_in, zipf, dropped, dropped_entry; commonest first."""
    overlap: pl.DataFrame
    """length, both, only_main, only_other."""


def compare(main: WordList, other: WordList) -> ListComparison:
    """The words that only one of two dictionaries has, and why the other lacks each."""
    return compare_lexicons(main.lexicon, other.lexicon, main.zipf, other.zipf)


def compare_lexicons(
    main: Lexicon, other: Lexicon, main_zipf: pl.DataFrame, other_zipf: pl.DataFrame
) -> ListComparison:
    """`compare`, for stored tables."""
    names = main.about["name"].item(), other.about["name"].item()
    _check_names(names)
    only = differences(main_zipf, other_zipf, names)
    explained = with_drops(only, {names[0]: other, names[1]: main})
    return ListComparison(explained, overlap_by_length(main_zipf, other_zipf))


def membership_of(lists: Sequence[WordList]) -> pl.DataFrame:
    """word, and a Boolean column for each dictionary."""
    _check_names([one.source.name for one in lists])
    return membership({one.source.name: one.words["word"] for one in lists})


def _check_names(names: Sequence[str]) -> None:
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(
            f"two dictionaries are named '{name}'. Choose different ones, and if their files have "
            "one name, give one of them another under `dictionaries`."
        )


def read_word_file(path: Path | str, letters: Letters) -> tuple[list[str], list[str]]:
    """The folded words of a file in any of a dictionary's forms, and notes on reading it."""
    from lexigrid.lexicon.word_files import folded_words

    return folded_words(path, letters)
