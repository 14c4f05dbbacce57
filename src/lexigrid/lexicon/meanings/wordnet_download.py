"""Find an installed WordNet, or download the pinned one."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.storage.files import cache_folder
from lexigrid.storage.hashes import file_hash

DEBIAN_FOLDER = "/usr/share/wordnet"
URL = (
    "https://raw.githubusercontent.com/nltk/nltk_data/"
    "005569f5d91002697c5dfd5bced624209af0b3bb/packages/corpora/wordnet.zip"
)
SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"
PATIENCE = 4.0
"""The seconds without a byte after which a try at the download is given up."""
RETRIES = 1

PARTS = ("noun", "verb", "adj", "adv")
FILES = (
    "cntlist.rev",
    *(name for part in PARTS for name in (f"data.{part}", f"index.{part}", f"{part}.exc")),
)
HOW_TO_GET = (
    "To get it, install Debian's wordnet-base or run `python -m nltk.downloader wordnet`. "
    "It is picked up next time. To do without, set `meanings: [lexigrid]`."
)


@dataclass(frozen=True)
class WordNet:
    """WordNet's database files: a folder of them, or NLTK's zip."""

    path: Path

    def read(self, name: str) -> bytes:
        if self.path.is_dir():
            return (self.path / name).read_bytes()
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.read(f"wordnet/{name}")
        except (zipfile.BadZipFile, zlib.error):
            raise InputError(f"{self.path} is damaged. Delete it and run again.") from None

    @property
    def is_whole(self) -> bool:
        if self.path.is_dir():
            return all((self.path / name).is_file() for name in FILES)
        try:
            with zipfile.ZipFile(self.path) as archive:
                return {f"wordnet/{name}" for name in FILES} <= set(archive.namelist())
        except (OSError, zipfile.BadZipFile):
            return False

    @cached_property
    def sha256(self) -> str:
        files = [self.path / name for name in FILES] if self.path.is_dir() else [self.path]
        return hashlib.sha256("".join(map(file_hash, files)).encode()).hexdigest()


def installed_wordnet() -> WordNet | None:
    """The system's copy, else one that we downloaded, else one in NLTK's data folders.

    WNSEARCHDIR, which WordNet's own programs read, names another folder for the system's copy.
    """
    return next((copy for copy in map(WordNet, _places()) if copy.is_whole), None)


def _places() -> Iterator[Path]:
    yield Path(os.environ.get("WNSEARCHDIR") or DEBIAN_FOLDER)
    yield _downloaded()
    import nltk.data  # It is slow to import, so it comes last.

    for folder in nltk.data.path:
        yield from (Path(folder, "corpora", name) for name in ("wordnet", "wordnet.zip"))


def obtain_wordnet(tell: Callable[[str], None]) -> WordNet | None:
    """An installed WordNet, or a new download. With neither, `tell` hears how to get one."""
    if found := installed_wordnet():
        return found
    if os.environ.get("LEXIGRID_OFFLINE", "0") not in ("", "0"):
        fault: str | None = "LEXIGRID_OFFLINE forbids a download"
    else:
        tell("Downloading WordNet (11 MB), for the meanings that lexigrid's glossary lacks.")
        fault = _download(URL, _downloaded())
    if fault is None:
        return installed_wordnet()
    tell(f"WordNet is not installed, and {fault}, so its meanings are left out. {HOW_TO_GET}")
    return None


def _downloaded() -> Path:
    return cache_folder("wordnet") / "wordnet.zip"


@cache
def _download(url: str, target: Path) -> str | None:
    """Why it failed, or None. The answer is cached, so that a process waits only once."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    store = pooch.create(
        target.parent,
        base_url="",
        registry={target.name: SHA256},
        urls={target.name: url},
        retry_if_failed=RETRIES,
    )
    try:
        store.fetch(target.name, downloader=pooch.HTTPDownloader(timeout=PATIENCE))
    except OSError as error:
        return f"the download failed ({type(error).__name__})"
    except ValueError:
        return "the download did not match its checksum"
    return None
