"""Batches for the tests to read."""

from pathlib import Path

import pytest

from lexigrid.config import Config
from lexigrid.lexicon.meanings.wordnet_download import DEBIAN_FOLDER
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.puzzles.puzzle import Batch, Clue, Puzzle
from lexigrid.puzzles.tasks import publish_puzzles
from project import SMALL_LIST

MARKUP = "</script><img src=x onerror='window.attacked=1'> & {nb} **b**"


@pytest.fixture(scope="session")
def en_us():
    if not Path(DEBIAN_FOLDER).is_dir():
        pytest.skip("install Debian's wordnet-base")
    return open_dictionary("en_us", Config())


@pytest.fixture
def no_pdf(monkeypatch):
    """A PDF takes a second to make."""
    monkeypatch.setattr("lexigrid.puzzles.export.folder._pdf", lambda *_: ({}, []))


@pytest.fixture
def publish(project, monkeypatch, no_pdf):
    """Makes 3×3 puzzles from a small list, each word of which has a meaning in a file.

    The list is called Malay, so that none of the shipped English clues apply.
    Gives the batch, and the notes as one text.
    """
    monkeypatch.chdir(project.folder)
    project.write("small.txt", SMALL_LIST)
    project.write("glossary.csv", [f"{word},quux {n}" for n, word in enumerate(SMALL_LIST)])

    def make(out="out", meanings=("glossary.csv",), language="ms", **options):
        config = Config.parse(
            {
                "dictionary": "small.txt",
                "language": language,
                "meanings": list(meanings),
                "puzzles": {"count": 2, "min_zipf": 0},
            }
        )
        words = open_dictionary("small.txt", config)
        published = publish_puzzles(words, config.puzzles, options.pop("size", 3), out, **options)
        return published.batch, "\n".join(words.notes)

    return make


@pytest.fixture(scope="session")
def by_hand():
    """A crossword whose texts would do harm if they were run, and a puzzle of given letters."""
    texts = {
        "cat": MARKUP,
        "oboe": "Région “two”",
        "weep": "Cry",
        "ids": "Papers",
        "cow": "Moo",
        "abei": "Down two",
        "toed": "Down three",
        "eps": "Records",
    }
    clues = {answer: Clue(text, "mine.csv", draft=False) for answer, text in texts.items()}
    crossword = Puzzle("<i>One</i>", ("cat#", "oboe", "weep", "#ids"), clues)
    lettered = Puzzle("Two", ("wasp", "idea", "nose", "grit"), given=frozenset({(0, 0), (1, 2)}))
    return Batch("<i>Pair</i>", "A & B", [crossword, lettered], credit="Thanks to all.")
