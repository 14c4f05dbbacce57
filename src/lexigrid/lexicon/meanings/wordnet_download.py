"""Find an installed WordNet, or download the pinned one."""

import hashlib
import os
import threading
import time
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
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
PATIENCE = 3.0
"""The seconds without a byte after which a download is given up."""

PARTS = ("noun", "verb", "adj", "adv")
FILES = (
    "cntlist.rev",
    *(name for part in PARTS for name in (f"data.{part}", f"index.{part}", f"{part}.exc")),
)
HOW_TO_GET = (
    "To get it, install Debian's wordnet-base or run `python -m nltk.downloader wordnet`. "
    "It is picked up next time. To do without, set `meanings: []`."
)

_failures: dict[str, str | None] = {}
"""Why a download failed, by address. A process waits for one only once."""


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
    """The system's copy, else one in NLTK's data folders, else one that we downloaded.

    WNSEARCHDIR, which WordNet's own programs read, names another folder for the system's copy.
    """
    system = WordNet(Path(os.environ.get("WNSEARCHDIR") or DEBIAN_FOLDER))
    if system.is_whole:
        return system
    import nltk.data

    places = [
        Path(folder, "corpora", name)
        for folder in nltk.data.path
        for name in ("wordnet", "wordnet.zip")
    ]
    copies = map(WordNet, [*places, _downloaded()])
    return next((copy for copy in copies if copy.is_whole), None)


def obtain_wordnet(tell: Callable[[str], None]) -> WordNet | None:
    """An installed WordNet, or a new download. With neither, `tell` hears how to get one."""
    if found := installed_wordnet():
        return found
    if os.environ.get("LEXIGRID_OFFLINE", "0") not in ("", "0"):
        fault: str | None = "LEXIGRID_OFFLINE forbids a download"
    elif (fault := _failures.get(URL)) is None:
        fault = _failures[URL] = _Download(tell).run()
    if fault is None:
        return WordNet(_downloaded())
    tell(f"WordNet is not installed, and {fault}, so its meanings are left out. {HOW_TO_GET}")
    return None


def _downloaded() -> Path:
    return cache_folder("wordnet") / "wordnet.zip"


class _Download:
    """A download in a thread, since no socket's timeout covers looking up the host's name.

    Pooch takes this object for a progress bar, and so tells it whenever bytes arrive.
    """

    total = 0

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._fault: str | None = "the download got no answer"
        self._begun = False
        self._last_byte = time.monotonic()

    def run(self) -> str | None:
        """Why it failed, or None."""
        thread = threading.Thread(target=self._fetch, daemon=True)
        thread.start()
        while thread.is_alive() and time.monotonic() - self._last_byte < PATIENCE:
            thread.join(0.1)
        return self._fault

    def _fetch(self) -> None:
        import pooch

        pooch.get_logger().setLevel("WARNING")
        target = _downloaded()
        downloader = pooch.HTTPDownloader(progressbar=self, timeout=2 * PATIENCE)
        try:
            pooch.retrieve(URL, SHA256, target.name, target.parent, downloader=downloader)
        except OSError as error:
            self._fault = f"the download failed ({type(error).__name__})"
        except ValueError:
            self._fault = "the download did not match its checksum"
        else:
            self._fault = None

    def update(self, _size: int) -> None:
        self._last_byte = time.monotonic()
        if not self._begun:
            self._begun = True
            self._tell("Downloading WordNet (11 MB), for the meanings of words.")

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass
