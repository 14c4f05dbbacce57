"""Make a dictionary of words that a program holds in memory."""

import json
from collections.abc import Iterable, Set
from typing import TypeVar

from lexigrid.errors import InputError
from lexigrid.lexicon.settings import DictionarySettings, LexiconSettings
from lexigrid.storage.files import cache_folder, mark_used, write_text
from lexigrid.storage.hashes import value_hash

S = TypeVar("S", bound=LexiconSettings)


def listed(words: Iterable[str | None]) -> list[str]:
    """The words of any iterable, without the nulls of a column."""
    if isinstance(words, bytes) or not isinstance(words, Iterable) or hasattr(words, "columns"):
        raise InputError(
            f"this {type(words).__name__} is not a dictionary. Give a name, a path, a list of "
            'words, or one column of a table, as in table["word"].'
        )
    if hasattr(words, "to_pylist"):  # An Arrow column, whose items are not Python's strings.
        words = words.to_pylist()
    found = [word for word in words if word is not None]
    for place, word in enumerate(found, 1):
        if not isinstance(word, str):
            raise InputError(f"word {place} is {word!r:.50}, which is not text. Give only strings.")
    if not found:
        raise InputError("the list of words is empty. Give at least one word.")
    return sorted(found) if isinstance(words, Set) else found


def with_words(settings: S, words: list[str], name: str | None) -> tuple[S, str]:
    """Settings that have these words as a dictionary, and its name. Its file is in the cache."""
    digest = value_hash(words)
    name = name or f"words-{digest[:6]}"
    path = cache_folder("lexicons", digest) / "words.json"
    if not path.exists():
        write_text(json.dumps(words), path)
    options = settings.dictionaries.get(name, DictionarySettings())
    own = {name: options.model_copy(update={"path": str(mark_used(path))})}
    return settings.model_copy(update={"dictionaries": settings.dictionaries | own}), name
