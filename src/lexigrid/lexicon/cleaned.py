"""From a dictionary's file to its cleaned words, cached so that commands start at once."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import ACRONYM
from lexigrid.lexicon.sources import Source, as_hashed
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.tables import cached_tables


@dataclass(frozen=True)
class Lexicon:
    """A cleaned dictionary."""

    words: pl.DataFrame
    """word, length, cheap, definition, spelling, score, affix, base; sorted by word."""
    rejected: pl.DataFrame
    """entry, reason."""
    about: pl.DataFrame
    """One row: name, file, sha256, credit, language, fold_accents, keep_letters, alphabet, entries,
    added, format, encoding, capitals_mark_names, guesses."""

    @cached_property
    def letters(self) -> Letters:
        return Letters.of(self.about.row(0, named=True))

    @property
    def guesses(self) -> list[str]:
        """What was guessed in reading the file, as lines for the user."""
        about = self.about.row(0, named=True)
        return [f"{about['file']}: {guess}" for guess in about["guesses"]]

    @property
    def notes(self) -> list[str]:
        """The guesses, then how many entries were kept and dropped, as lines for the user."""
        about = self.about.row(0, named=True)
        counts = (
            self.rejected["reason"].value_counts().sort("count", "reason", descending=[True, False])
        )
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in counts.rows())
        dropped = f"Dropped {len(self.rejected):,}: {reasons}." if reasons else "Dropped none."
        kept = f"Kept {len(self.words):,} of {about['entries']:,} entries."
        return [*self.guesses, f"{about['file']}: {kept} {dropped}"]

    @cached_property
    def capitalised(self) -> pl.Series:
        """The entries that were dropped for a capital, folded: Ted and Sat, but not NATO."""
        entry, reason = pl.col("entry"), pl.col("reason")
        like_a_name = entry.str.contains(r"^\p{L}*\p{Lu}\p{L}*$") & ~entry.str.contains(ACRONYM)
        short = reason.is_in(["abbreviation", "acronym"]) & like_a_name
        return self.letters.fold_all(
            self.rejected.filter((reason == "proper noun") | short)["entry"]
        )

    @cached_property
    def names(self) -> pl.Series:
        """The words that the list also has as capitalised names, such as ted and anna."""
        return self.words.filter(pl.col("word").is_in(self.capitalised.implode()))["word"]

    def fold(self, text: str) -> str:
        """Typed text as this dictionary would spell it. What is not a letter stays."""
        return self.letters.fold(text)


def load_lexicon(source: Source) -> Lexicon:
    identity = source.identity()

    def make() -> list[pl.DataFrame]:
        from lexigrid.lexicon.build import build_lexicon

        # A copy of the source has not hashed its file yet.
        with as_hashed(source.files, lambda: replace(source).identity() == identity):
            return build_lexicon(source)

    key = [identity, code_hash(Path(__file__))]
    return Lexicon(*cached_tables("lexicons", key, ["words", "rejected", "about"], make))
