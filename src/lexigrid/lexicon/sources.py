"""Turn the name or path of a dictionary into a file and its options."""

import importlib.util
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.fingerprint import file_hash
from lexigrid.lexicon.settings import DictionarySettings, LexiconSettings

BUILT_IN = ("en_us", "enable")
ENABLE_FILE = Path("data/raw/enable1.txt")
ENABLE_URL = (
    "https://raw.githubusercontent.com/dolph/dictionary/"
    "c65f04b0b5b27a981f437b940cf62fe71320d5ec/enable1.txt"
)
ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"


@dataclass(frozen=True)
class Source:
    """A dictionary's file, and the name that its results are stored under."""

    name: str
    path: Path
    options: DictionarySettings
    built_in: bool = False

    @cached_property
    def sha256(self) -> str:
        return file_hash(self.path)

    @property
    def credit(self) -> str | None:
        """Who made the list, where we know."""
        if self.sha256 == ENABLE_SHA256:
            return "ENABLE, by Alan Beale and M. Cooper"
        return "SCOWL, by Kevin Atkinson" if self.built_in else None

    def identity(self) -> dict[str, object]:
        """All that the cleaned words depend on. The file's place is no part of it."""
        return {
            "name": self.name,
            "file": self.path.name,
            "sha256": self.sha256,
            "built_in": self.built_in,
            "options": self.options.model_dump(mode="json", exclude={"path"}),
        }


def find_source(choice: str, settings: LexiconSettings) -> Source:
    """The dictionary that a built-in name, a name from `dictionaries` or a path stands for."""
    options = settings.dictionaries.get(choice, DictionarySettings())
    if options.path is not None:
        return Source(_checked_name(choice), _existing(options.path), options)
    if choice in BUILT_IN:
        return Source(
            choice, en_us_file() if choice == "en_us" else _enable(), options, built_in=True
        )
    if choice in settings.dictionaries:
        raise InputError(f"config: dictionaries.{choice} needs a path.")
    names = ", ".join(dict.fromkeys([*BUILT_IN, *settings.dictionaries]))
    path = _existing(choice, f" Give the path of a word list, or one of: {names}.")
    return Source(_name_of(path), path, options)


def chosen_sources(settings: LexiconSettings) -> dict[str, Source]:
    """The dictionaries of a run by name, the main one first."""
    source = find_source(settings.dictionary, settings)
    return {source.name: source}


def _existing(given: str, advice: str = "") -> Path:
    path = Path(given).expanduser()
    if path.is_dir():
        raise InputError(f"dictionary '{given}' is a folder, not a file.{advice}")
    if not path.is_file():
        raise InputError(f"dictionary '{given}' not found.{advice}")
    return path


def _name_of(path: Path) -> str:
    """The file's stem, with `_` for what a folder's name or a Snakemake pattern cannot hold."""
    return re.sub(r"^[._]+|[{}\\\x00-\x1f]", "_", path.stem).lstrip("_") or "dictionary"


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"[^._/\\{}\x00-\x1f][^/\\{}\x00-\x1f]{0,99}", name):
        raise InputError(
            f"config: dictionaries: {name!r} cannot name a folder of results. A name has at most "
            "100 characters, no slashes or braces, and does not start with '.' or '_'."
        )
    return name


def en_us_file() -> Path:
    spylls = importlib.util.find_spec("spylls")
    if spylls is None or spylls.origin is None:
        raise InputError("en_us comes with the spylls package, which is not installed.")
    return Path(spylls.origin).parent / "hunspell/data/en/en_US.dic"


def _enable() -> Path:
    if not ENABLE_FILE.exists():
        _download_enable()
    if file_hash(ENABLE_FILE) != ENABLE_SHA256:
        raise InputError(
            f"{ENABLE_FILE} is not the ENABLE list that 'enable' stands for (its SHA-256 differs). "
            f"Delete it to download the right one, or use it as it is: dictionary={ENABLE_FILE}"
        )
    return ENABLE_FILE


def _download_enable() -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(ENABLE_URL, ENABLE_SHA256, ENABLE_FILE.name, ENABLE_FILE.parent)
    except (OSError, ValueError) as error:
        raise InputError(
            f"could not download ENABLE ({type(error).__name__}). "
            f"Save {ENABLE_URL} as {ENABLE_FILE} and run again."
        ) from None
