"""The short English words that a child knows, for sheets that a class can solve."""

from functools import cache
from pathlib import Path

DATA_FILES = ("data/childrens_words.txt",)


@cache
def childrens_words() -> frozenset[str]:
    """Words of 3 to 5 letters that a ten-year-old knows. The list is model-labelled."""
    lines = (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
