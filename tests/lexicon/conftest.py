"""Load a dictionary from the content of its file."""

from pathlib import Path

import pytest

from lexigrid.lexicon.build import build_lexicon
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import find_source
from project import Project


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Takes a path, or text, bytes or lines to write. Checks that the counts add up."""
    project = Project(tmp_path_factory.mktemp("lists"))

    def load(content, file="list.txt", **options):
        path = content if isinstance(content, Path) else project.write(file, content)
        settings = LexiconSettings.parse({"dictionaries": {"mine": {"path": str(path), **options}}})
        lexicon = Lexicon(*build_lexicon(find_source("mine", settings)))
        assert len(lexicon.words) + len(lexicon.rejected) == lexicon.about["entries"][0]
        return lexicon

    return load


@pytest.fixture(scope="session")
def words(load):
    """Like `load`, for the words alone."""
    return lambda *given, **options: load(*given, **options).words["word"].to_list()


@pytest.fixture(scope="session")
def debian():
    def find(name):
        path = Path("/usr/share/dict", name)
        if not path.exists():
            pytest.skip(f"{path} is not installed")
        return path

    return find
