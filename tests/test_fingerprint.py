"""Each test edits a made-up package, and sees whether the hash of a script that uses it changes."""

import pytest

from lexigrid.storage.fingerprint import FingerprintError, Package

FILES = {
    "toy/__init__.py": "",
    "toy/data/list.txt": "one",
    "toy/deep/__init__.py": "from toy.deep.inner import exported as handed_on",
    "toy/deep/inner.py": "from ..leaf import LEAF\ndef exported():\n    return LEAF + 10",
    "toy/leaf.py": "LEAF, OTHER = 1, 2\nUNUSED = 3\nTABLE = {}\nTABLE['key'] = 4",
    "toy/late.py": "def late():\n    return 20",
    "toy/plain.py": "def dotted():\n    return 30\ndef spare():\n    return 31",
    "toy/whole.py": "def any_of_it():\n    return 40",
    "toy/reader.py": "DATA_FILES: tuple[str, ...] = ('data/*',)\ndef read():\n    return 50",
    "toy/tasks.py": '''
"""A front door."""
import toy.plain
from math import floor as rounded
from . import whole
from .reader import read
from toy.deep import handed_on

def wanted():
    """Its manual."""
    from toy.late import late  # A remark.
    return rounded(handed_on() + late() + read() + toy.plain.dotted()), vars(whole)

def unwanted():
    return 60
''',
    "script.py": "from toy.tasks import wanted\nwanted()",
}


@pytest.fixture
def hash_after(project):
    def edit(file, old, new):
        assert old in FILES[file]
        for name, text in FILES.items():
            project.write(name, text.replace(old, new) if name == file else text)
        return Package(project.folder / "toy").hash_of(project.folder / "script.py")

    return edit


@pytest.mark.parametrize(
    ("file", "old", "new", "changes"),
    [
        ("toy/deep/inner.py", "10", "11", True),  # Handed on by an __init__, under another name.
        ("toy/leaf.py", "1, 2", "5, 2", True),  # By a relative import.
        ("toy/leaf.py", "= 4", "= 5", True),  # A statement that defines no name.
        ("toy/late.py", "20", "21", True),
        ("toy/plain.py", "30", "32", True),
        ("toy/whole.py", "40", "41", True),
        ("toy/data/list.txt", "one", "two", True),
        ("toy/tasks.py", "floor", "ceil", True),
        ("toy/leaf.py", "= 3", "= 4", False),
        ("toy/plain.py", "31", "32", False),
        ("toy/tasks.py", "60", "61", False),
        ("toy/tasks.py", "A remark.", "Another,\n    # and longer.", False),
        ("toy/tasks.py", "Its manual.", "A better one.", False),
        ("toy/tasks.py", "A front door.", "A door.", False),
    ],
)
def test_the_hash_changes_exactly_when_code_that_is_used_does(hash_after, file, old, new, changes):
    assert (hash_after(file, old, new) != hash_after(file, old, old)) == changes


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("toy/tasks.py", "import read", "import *", "hides which names"),
        ("toy/tasks.py", "toy.late", "toy.gone", "cannot find where toy.gone.late"),
        ("toy/late.py", "20", "__import__('toy.leaf')", "computed name"),
        ("toy/reader.py", "('data/*',)", "tuple('a')", "plain strings"),
        ("toy/reader.py", "data/*", "lost/*", "matches no file"),
    ],
)
def test_what_cannot_be_followed_fails_loudly(hash_after, file, old, new, message):
    with pytest.raises(FingerprintError, match=message):
        hash_after(file, old, new)
