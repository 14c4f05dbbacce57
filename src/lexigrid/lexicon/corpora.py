"""Choose the corpus that says how common a dictionary's words are, and load its tokens."""

import importlib.util
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.lexicon.languages import ENGLISH, STEMMERS, language_name
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import FrequencySettings, LexiconSettings
from lexigrid.lexicon.sources import Source, as_hashed, existing_file
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import file_hash
from lexigrid.storage.tables import cached_tables

WORDFREQ_CREDIT = "wordfreq, by Robyn Speer"
WORDFREQ_CODES = {"sr": "sh", "hr": "sh", "bs": "sh", "nn": "nb", "tl": "fil"}
"""Languages whose list wordfreq files under another code."""


@dataclass(frozen=True)
class Corpus:
    """A frequency list, and how its tokens are matched with a dictionary's words."""

    letters: Letters = field(default_factory=Letters)
    stemmer: str = "english"
    """A Snowball stemmer, or `none`."""
    language: str = ENGLISH
    """Of the wordfreq list, which is used unless there is a `path`."""
    path: Path | None = None
    options: FrequencySettings = field(default_factory=FrequencySettings)

    @cached_property
    def identity(self) -> dict[str, object]:
        """All that its shares and stems depend on. The file's place is no part of it."""
        return {
            "letters": asdict(self.letters),
            "stemmer": [self.stemmer, version("nltk")],
            "list": file_hash(self.path) if self.path else [self.language, version("wordfreq")],
            "options": self.options.model_dump(mode="json") if self.path else None,
        }

    @property
    def tokens(self) -> pl.DataFrame:
        """word, share, and spelling: the commonest of the tokens that fold to the word."""
        return self._tables[0]

    @property
    def spellings(self) -> pl.DataFrame:
        """spelling and share of every token, with its accents."""
        return self._tables[1]

    @property
    def guesses(self) -> list[str]:
        """What was guessed in reading the list, and what it cannot tell, as lines for the user."""
        if self.path is not None:
            return [f"{self.path.name}: {guess}" for guess in self._tables[2]["guess"]]
        lines = []
        if self.language not in _wordfreq_languages("large"):
            lines.append(
                f"wordfreq has only its small list for {language_name(self.language)}, which stops "
                "at Zipf 3: every rarer word gets 0. To rank those, set frequencies to a file."
            )
        if self.options != FrequencySettings():
            lines.append("frequency_options has no effect, since frequencies is wordfreq.")
        return lines

    def lookup_forms(self, words: pl.Series) -> pl.Series:
        """Folded words as wordfreq files them: ß as ss, Serbian in Latin letters, and so on."""
        wide = words.filter(words.str.len_bytes() != words.str.len_chars())
        if wide.is_empty():
            return words
        from wordfreq.preprocess import preprocess_text

        letters = set(wide.str.replace_all(r"[\x00-\x7f]+", "").unique().str.join("").item())
        filed = {one: self.letters.fold(preprocess_text(one, self.language)) for one in letters}
        changes = {letter: form for letter, form in filed.items() if form != letter}
        return words.str.replace_many(changes) if changes else words

    def about(self) -> pl.DataFrame:
        """One row, for pages to cite: name, credit, stemmer, guesses."""
        wordfreq = f"wordfreq ({language_name(self.language)})"
        row = {
            "name": self.path.name if self.path else wordfreq,
            "credit": f"frequencies from {self.path.name}" if self.path else WORDFREQ_CREDIT,
            "stemmer": self.stemmer,
            "guesses": self.guesses,
        }
        return pl.DataFrame([row], schema_overrides={"guesses": pl.List(pl.String)})

    @cached_property
    def _tables(self) -> list[pl.DataFrame]:
        key = [self.identity, code_hash(Path(__file__))]
        return cached_tables("corpora", key, ["tokens", "spellings", "guesses"], self._read)

    def _read(self) -> list[pl.DataFrame]:
        guesses: list[str] = []
        raw = self._count(self.path, guesses) if self.path else _wordfreq_shares(self.language)
        words = self.letters.fold_all(raw["token"])
        raw = raw.with_columns(
            word=self.lookup_forms(words) if self.path else lookup_form(words),
            spelling=self.letters.lower_all(raw["token"]),
        ).sort("share", "token", descending=[True, False])
        return [
            raw.group_by("word", maintain_order=True).agg(pl.sum("share"), pl.first("spelling")),
            raw.select("spelling", "share"),
            pl.DataFrame({"guess": guesses}, {"guess": pl.String}),
        ]

    def _count(self, path: Path, guesses: list[str]) -> pl.DataFrame:
        from lexigrid.lexicon.formats.counts import read_counts
        from lexigrid.lexicon.formats.reading import Reading

        reading = Reading(
            path, self.options, "frequency_options", guesses=guesses, language=self.letters.language
        )
        with as_hashed([path], lambda: replace(self).identity == self.identity):
            counts = read_counts(reading, self.options)
        return counts.select("token", share=pl.col("count") / pl.col("count").sum())


def _wordfreq_shares(language: str) -> pl.DataFrame:
    import wordfreq

    shares = wordfreq.get_frequency_dict(language)
    return pl.DataFrame({"token": list(shares), "share": list(shares.values())})


def lookup_form(words: pl.Series) -> pl.Series:
    """wordfreq spells ß as ss, even for a dictionary that keeps it."""
    return words.str.replace_all("ß", "ss", literal=True)


def corpus_of(source: Source, settings: LexiconSettings, letters: Letters | None = None) -> Corpus:
    """The corpus for a dictionary: the config's file, or wordfreq in the dictionary's language."""
    letters, options = letters or load_lexicon(source).letters, source.options
    stemmer = (
        STEMMERS.get(letters.language, "none") if options.stemmer == "auto" else options.stemmer
    )
    language = options.wordfreq_language or letters.language
    if settings.frequencies != "wordfreq":
        advice = " Set frequencies to wordfreq, or to the path of a list of words with counts."
        path = existing_file(settings.frequencies, "frequency list", advice)
        return Corpus(letters, stemmer, language, path, settings.frequency_options)
    language = WORDFREQ_CODES.get(language, language)
    if language not in (known := _wordfreq_languages("small")):
        raise InputError(
            f"config: wordfreq has no list for '{language}'. Set frequencies to a file, or "
            f"{source.section}.wordfreq_language to one of: {', '.join(known)}."
        )
    return Corpus(letters, stemmer, language, options=settings.frequency_options)


def _wordfreq_languages(size: str) -> list[str]:
    """Those that have a small or a large list. From its data files, since importing it is slow."""
    spec = importlib.util.find_spec("wordfreq")
    if spec is None or spec.origin is None:
        raise InputError("the wordfreq package is not installed. Set frequencies to a file.")
    files = Path(spec.origin).parent.glob(f"data/{size}_*.msgpack.gz")
    return sorted(file.name.removeprefix(f"{size}_").partition(".")[0] for file in files)
