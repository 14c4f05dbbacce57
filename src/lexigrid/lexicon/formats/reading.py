"""What every reader shares: the limits, and a record of how a file was read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from lexigrid.errors import InputError
from lexigrid.lexicon.settings import FileSettings

MOST_BYTES = 256 * 2**20
MOST_ENTRIES = 10_000_000
MOST_COLUMNS = 200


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

    def guess(self, what: str, setting: str | None = None) -> None:
        """Record a guess, with the setting that overrules it."""
        change = f" To change that, set {self.section}.{setting}." if self.section else ""
        self.guesses.append(what + (change if setting else ""))

    def refuse(self, why: str, line: int | None = None) -> NoReturn:
        raise InputError(f"{self.path}{f', line {line}' if line else ''}: {why}") from None

    def ask(self, why: str, setting: str, to: str, line: int | None = None) -> NoReturn:
        """Stop where a guess would be unsafe, and name the setting that decides it."""
        if self.section is None:
            self.refuse(f"{why} Save it as UTF-8 text with one word a line.", line)
        self.refuse(f"{why} Set {self.section}.{setting} to {to}.", line)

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
