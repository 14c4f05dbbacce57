"""Spell out the words that a Hunspell `.dic` and its `.aff` describe."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any


def expand(dic: Path, *, only_unsuggested: bool = False) -> list[str]:
    """Each stem, and each form that its prefixes and suffixes make, once a stem."""
    from spylls.hunspell import Dictionary

    dictionary = Dictionary.from_files(str(dic.with_suffix("")))
    return [
        form
        for word in dictionary.dic.words
        if dictionary.aff.ONLYINCOMPOUND not in word.flags
        if not only_unsuggested or dictionary.aff.NOSUGGEST in word.flags
        for form in dict.fromkeys(_forms(word.stem, sorted(word.flags), dictionary.aff))
    ]


def _forms(stem: str, flags: list[str], aff: Any) -> Iterator[str]:
    yield stem
    crossable = []
    for suffix in (rule for flag in flags for rule in aff.SFX.get(flag, ())):
        if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
            form = stem.removesuffix(suffix.strip) + suffix.add
            yield form
            if suffix.crossproduct:
                crossable.append(form)
    for prefix in (rule for flag in flags for rule in aff.PFX.get(flag, ())):
        for base in [stem, *crossable] if prefix.crossproduct else [stem]:
            if base.startswith(prefix.strip) and prefix.cond_regexp.search(base):
                yield prefix.add + base.removeprefix(prefix.strip)
