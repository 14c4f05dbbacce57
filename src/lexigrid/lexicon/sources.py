"""Turn the name or path of a dictionary into a file and its options."""

import importlib.util
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.lexicon.languages import ENGLISH, language_of_file
from lexigrid.lexicon.settings import DictionarySettings, LexiconSettings
from lexigrid.storage.files import user_path
from lexigrid.storage.hashes import file_hash, unchanging

BUILT_IN = ("en_us", "enable")
ENABLE_FILE = Path("data/raw/enable1.txt")
ENABLE_URL = (
    "https://raw.githubusercontent.com/dolph/dictionary/"
    "c65f04b0b5b27a981f437b940cf62fe71320d5ec/enable1.txt"
)
ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
NOT_FOR_CLEANING = {"path", "stemmer", "wordfreq_language", "add_files", "exclude_files"}
UNFIT = r"[/\\{}\x00-\x1f]|<(?=[a-z][a-z0-9_]*>)"
"""For the name of a folder of results. To Snakemake, {a} is a wildcard and <a> a variable."""
UNORDERED = ("keep", "add", "exclude")


@dataclass(frozen=True)
class Source:
    """A dictionary's file, and the name that its results are stored under."""

    name: str
    path: Path
    options: DictionarySettings
    built_in: bool = False
    key: str | None = None
    """Its key under `dictionaries` in the config, if that is not its name."""

    @property
    def section(self) -> str:
        """Where its options go in the config, for messages to name."""
        key = self.key or self.name
        return f'dictionaries."{key}"' if "." in key else f"dictionaries.{key}"

    @property
    def files(self) -> list[Path]:
        """Every file that cleaning reads."""
        lists = [*self.options.add_files, *self.options.exclude_files]
        affixes = affix_file(self.path)
        return [self.path, *([affixes] if affixes else []), *map(existing_file, lists)]

    @cached_property
    def sha256(self) -> str:
        return file_hash(self.path)

    @property
    def credit(self) -> str | None:
        """Who made the list, where we know."""
        if self.sha256 == ENABLE_SHA256:
            return "ENABLE, by Alan Beale and M. Cooper"
        return "SCOWL, by Kevin Atkinson" if self.built_in else None

    @property
    def language(self) -> str | None:
        """As far as it is known before the file is read."""
        return self.options.language or (ENGLISH if self.built_in else language_of_file(self.path))

    def identity(self) -> dict[str, object]:
        """All that the cleaned words depend on. The file's place is no part of it."""
        affixes = affix_file(self.path)
        options = self.options.model_dump(
            mode="json", exclude=NOT_FOR_CLEANING, exclude_defaults=True
        )
        options |= {key: sorted(set(options[key])) for key in UNORDERED if key in options}
        return {
            "name": self.name,
            "section": self.section,
            "file": self.path.name,
            "sha256": self.sha256,
            "built_in": self.built_in,
            "language": self.language,
            "affixes": affixes and file_hash(affixes),
            "add": hash_files(self.options.add_files),
            "exclude": hash_files(self.options.exclude_files),
            "options": options,
        }


def find_source(choice: str, settings: LexiconSettings) -> Source:
    """The dictionary that a built-in name, a name from `dictionaries` or a path stands for."""
    source = _locate(choice, settings)
    language = settings.language
    if language is None or not _has_main_language(choice, source, settings):
        return source
    if source.built_in and language != ENGLISH:
        raise InputError(
            f"the language is '{language}', but the dictionary {choice} is English. "
            "Choose a list in that language with --dictionary, or `dictionary:` in the config."
        )
    return replace(source, options=source.options.model_copy(update={"language": language}))


def _has_main_language(choice: str, source: Source, settings: LexiconSettings) -> bool:
    """`language` is about `dictionary`. If that is built in, it can only mean the user's file."""
    if choice == settings.dictionary:
        return True
    if source.built_in or source.options.language or choice in settings.compare:
        return False
    main = settings.dictionaries.get(settings.dictionary, DictionarySettings()).path
    if main is None and settings.dictionary in BUILT_IN:
        return True
    return source.path.resolve() == user_path(main or settings.dictionary).resolve()


def _locate(choice: str, settings: LexiconSettings) -> Source:
    options = settings.dictionaries.get(choice, DictionarySettings())
    if options.path is not None:
        return Source(_checked_name(choice), existing_file(options.path, "dictionary"), options)
    if choice in BUILT_IN:
        return Source(
            choice, en_us_file() if choice == "en_us" else _enable(), options, built_in=True
        )
    if choice in settings.dictionaries and not Path(choice).is_file():
        raise InputError(f"config: dictionaries.{choice} needs a path.")
    names = ", ".join(dict.fromkeys([*BUILT_IN, *settings.dictionaries]))
    path = existing_file(
        choice, "dictionary", f" Give the path of a word list, or one of: {names}."
    )
    # A file's options are under its stem. If that stands for another list, `_file` is added.
    key = _name_of(path)
    while _is_taken(key, path, settings):
        key += "_file"
    return Source(_name_of(path), path, settings.dictionaries.get(key, options), key=key)


def _is_taken(key: str, path: Path, settings: LexiconSettings) -> bool:
    other = settings.dictionaries.get(key, DictionarySettings()).path
    if other is None:
        return key in BUILT_IN
    try:
        return not path.samefile(user_path(other))
    except (OSError, ValueError):
        return True


def chosen_sources(settings: LexiconSettings) -> dict[str, Source]:
    """The dictionaries of a run by name: the main one, then those to compare it with."""
    sources: dict[str, Source] = {}
    for choice in [settings.dictionary, *settings.compare]:
        source = find_source(choice, settings)
        first = sources.setdefault(source.name, source)
        if not first.path.samefile(source.path):
            raise InputError(
                f"config: compare: {first.path} and {source.path} would share the name "
                f"'{source.name}'. Give one of them another name under `dictionaries`."
            )
    return sources


def existing_file(given: str, kind: str = "word list", advice: str = "") -> Path:
    path = user_path(given)
    if os.path.isdir(path):  # noqa: PTH112  (Path's raises for a name that is too long.)
        raise InputError(f"{kind} '{given}' is a folder, not a file.{advice}")
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(f"{kind} '{given}' not found.{advice}")
    return path


def hash_files(paths: Iterable[str]) -> list[str]:
    return [file_hash(existing_file(path)) for path in paths]


@contextmanager
def as_hashed(files: list[Path], still_the_same: Callable[[], bool]) -> Iterator[None]:
    """Refuse the block's work unless the files that it read are the ones that were hashed before.

    Otherwise a cache would hold one content's words under another's hash, for good.
    """
    with unchanging(files):
        yield
        if not still_the_same():
            raise InputError(f"{' or '.join(map(str, files))} has just changed. Run again.")


def affix_file(path: Path) -> Path | None:
    """The `.aff` beside a Hunspell `.dic`."""
    name = Path(path.name.removesuffix(".gz"))
    if name.suffix.lower() != ".dic":
        return None
    beside = (path.with_name(name.stem + suffix) for suffix in (".aff", ".AFF", ".aff.gz"))
    return next(filter(Path.is_file, beside), None)


def _name_of(path: Path) -> str:
    """The file's stem, with `_` for what a folder's name or a Snakemake pattern cannot hold."""
    return re.sub(rf"^[._]+|{UNFIT}", "_", path.stem).lstrip("_") or "dictionary"


def _checked_name(name: str) -> str:
    if not 1 <= len(name) <= 100 or re.search(rf"^[._]|{UNFIT}", name):
        raise InputError(
            f"config: dictionaries: {name!r} cannot name a folder of results. A name has at most "
            "100 characters, no slashes, braces or <tags>, and does not start with '.' or '_'."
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
    advice = f"Save {ENABLE_URL} as {ENABLE_FILE} and run again."
    if os.environ.get("LEXIGRID_OFFLINE", "0") not in ("", "0"):
        raise InputError(f"ENABLE is not here, and LEXIGRID_OFFLINE forbids a download. {advice}")
    import pooch

    pooch.get_logger().setLevel("WARNING")
    name = ENABLE_FILE.name
    files = pooch.create(
        ENABLE_FILE.parent,
        ENABLE_URL.removesuffix(name),
        registry={name: ENABLE_SHA256},
        retry_if_failed=2,
    )
    try:
        files.fetch(name)
    except (OSError, ValueError) as error:
        raise InputError(f"could not download ENABLE ({type(error).__name__}). {advice}") from None
