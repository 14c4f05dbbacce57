"""What every reader shares: the limits, and a record of how a file was read."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from lexigrid.errors import InputError
from lexigrid.lexicon.settings import DictionarySettings, FileSettings

MOST_BYTES = 256 * 2**20
MOST_ENTRIES = 10_000_000
MOST_COLUMNS = 200
MOST_BYTES_A_LINE = 2**26


@dataclass
class Reading:
    """One file being read, and what has been found out about it."""

    path: Path
    options: FileSettings = field(default_factory=FileSettings)
    section: str | None = None
    """Where this file's settings are in the config, if it has any."""
    form: str = ""
    encoding: str | None = None
    guesses: list[str] = field(default_factory=list)
    is_typed: bool = False
    """Whether a person may have typed it with several words a line, as a list of words found."""
    language: str | None = None
    """Of its words, if known. It decides the code page of a file that is not Unicode."""

    @cached_property
    def dictionary_options(self) -> DictionarySettings:
        """The options that only a dictionary has. Any other file is read with their defaults."""
        return (
            self.options if isinstance(self.options, DictionarySettings) else DictionarySettings()
        )

    def guess(self, what: str, setting: str | None = None) -> None:
        """Record a guess, with the setting that overrules it."""
        change = f" To change that, set {self.section}.{setting}." if self.section else ""
        if (line := what + (change if setting else "")) not in self.guesses:
            self.guesses.append(line)

    def refuse(self, why: str, line: int | None = None) -> NoReturn:
        raise InputError(f"{self.path}{f', line {line}' if line else ''}: {why}") from None

    def ask(self, why: str, setting: str, to: str, line: int | None = None) -> NoReturn:
        """Stop where a guess would be unsafe, and name the setting that decides it."""
        if self.section is None:
            self.refuse(f"{why} Save it as UTF-8 text with one word a line.", line)
        self.refuse(f"{why} Set {self.section}.{setting} to {to}.", line)

    def refuse_settings(self, kind: str, *settings: str) -> None:
        """Stop if one of these is set, since it would do nothing for this kind of file."""
        for setting in settings:
            if getattr(self.options, setting, None) is not None:
                self.ask(f"{setting} does not apply to {kind}.", setting, "null")

    def check_lines(self, data: bytes) -> None:
        """Refuse a huge line before anything makes a copy of it."""
        start = 0
        while (stop := start + MOST_BYTES_A_LINE) < len(data):
            end = max(data.rfind(b"\n", start, stop), data.rfind(b"\r", start, stop))
            if end < 0:
                why = f"it is longer than {MOST_BYTES_A_LINE >> 20} MB. Put one word on a line."
                self.refuse(why, data.count(b"\n", 0, start) + 1)
            start = end + 1

    def check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            self.refuse(
                f"it holds more than the limit of {MOST_BYTES >> 20} MB unpacked. "
                "Cut it down to the words."
            )

    def check_count(self, count: int, things: str = "entries") -> None:
        if count > MOST_ENTRIES:
            self.refuse(
                f"it holds more than the limit of {MOST_ENTRIES // 10**6} million {things}. "
                "Use a shorter list."
            )


def shown(text: str) -> str:
    """Text from a file, short and safe for a terminal."""
    return repr(text if len(text) <= 50 else text[:50] + "…")
