"""Spell out the words that a Hunspell `.dic` and its `.aff` describe. Compounds are left out."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import polars as pl

from lexigrid.lexicon.formats.decoding import to_utf8
from lexigrid.lexicon.formats.reading import Reading, shown

BATCH = 5000
ENCODING_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}


class _Lines:
    """What spylls reads from, for text that is already decoded."""

    def __init__(self, text: bytes) -> None:
        lines = enumerate((line.decode().strip() for line in io.BytesIO(text)), 1)
        self._lines = ((number, line) for number, line in lines if line)
        self.number = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        self.number, line = next(self._lines)
        return self.number, line

    def reset_encoding(self, encoding: str) -> None:
        """spylls calls this on meeting SET, which has been obeyed already."""


def read_hunspell(dic: bytes, affixes: bytes, reading: Reading) -> pl.DataFrame:
    """entry, mark and unsuggested: each stem, and each form that its affixes make, once a stem."""
    from spylls.hunspell.readers import read_dic

    reading.form = "a Hunspell dictionary, with its affixes expanded"
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+([\w-]+)", affixes)
    declared = found[1].decode().lower() if found else "latin-1"
    declared = ENCODING_NAMES.get(declared, declared)
    aff, context = _read_affixes(affixes, declared, reading)
    dic = to_utf8(dic, reading, declared)
    reading.check_count(dic.count(b"\n"))
    lines = _Lines(re.sub(rb"(?m)^[\t#].*", b"", dic.lstrip()))
    schema = pl.Schema({"entry": pl.String, "mark": pl.String, "unsuggested": pl.Boolean})
    tables, count = [pl.DataFrame(schema=schema)], 0
    while batch := list(islice(lines, BATCH)):
        try:
            stems = read_dic(batch, aff=aff, context=context).words
        except (KeyError, ValueError, re.error) as error:
            reading.refuse(f"its flags do not fit its .aff ({error}). Use a matching pair.")
        rows = []
        for stem in stems:
            mark, forms, unsuggested = _mark(stem.flags, aff), {}, aff.NOSUGGEST in stem.flags
            for form in _forms(stem.stem, stem.flags, aff):
                forms[form] = mark
                count += 1
                reading.check_count(count)
            rows += [(form, why, unsuggested) for form, why in forms.items()]
        tables.append(pl.DataFrame(rows, schema, orient="row"))
    table = pl.concat(tables)
    forbidden = pl.col("entry").is_in(table.filter(mark="forbidden")["entry"].implode())
    return table.with_columns(mark=pl.when(forbidden).then(pl.lit("forbidden")).otherwise("mark"))


def _read_affixes(affixes: bytes, declared: str, reading: Reading) -> tuple[Any, Any]:
    from spylls.hunspell.readers import read_aff

    own = replace(reading, path=reading.path.with_suffix(".aff"), guesses=[])
    if declared == "utf-8" and not reading.options.encoding:
        # Comments in these files are often in an older encoding.
        affixes = re.sub(rb"(?m)^#[^\r\n]*", b"", affixes)
    lines = _Lines(to_utf8(affixes, own, declared))
    try:
        aff, context = read_aff(lines)
    except (ValueError, TypeError, LookupError, re.error) as error:
        own.refuse(f"not a Hunspell rule ({shown(str(error))}). Mend it.", lines.number)
    if aff.COMPLEXPREFIXES:
        own.refuse("COMPLEXPREFIXES is not supported. Give the words as a plain list.")
    return aff, context


def _mark(flags: set[str], aff: Any) -> str | None:
    if aff.FORBIDDENWORD in flags:
        return "forbidden"
    return "only in compounds" if aff.ONLYINCOMPOUND in flags else None


def _forms(stem: str, flags: set[str], aff: Any) -> Iterator[str]:
    """A word has up to two suffixes and one prefix. An affix's own flags allow further ones."""
    if aff.NEEDAFFIX not in flags:
        yield stem
    prefixes = _rules(aff.PFX, flags)
    for form, suffixes in _suffixed(stem, flags, aff):
        if suffixes and _complete(None, suffixes, aff):
            yield form
        if all(suffix.crossproduct for suffix in suffixes):
            for prefix in prefixes + [p for s in suffixes for p in _rules(aff.PFX, s.flags)]:
                if prefix.crossproduct or not suffixes:
                    yield from _prefixed(form, prefix, suffixes, aff)
    for prefix in prefixes:
        if prefix.crossproduct and prefix.flags:
            for form, suffixes in _suffixed(stem, prefix.flags, aff):
                if all(suffix.crossproduct for suffix in suffixes):
                    yield from _prefixed(form, prefix, suffixes, aff)


def _suffixed(
    word: str, flags: set[str], aff: Any, used: tuple[Any, ...] = ()
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    yield word, used
    for suffix in _rules(aff.SFX, flags) if len(used) < 2 else ():
        rest = word.removesuffix(suffix.strip)
        fits = word.endswith(suffix.strip) and (rest or aff.FULLSTRIP)
        if fits and suffix.cond_regexp.search(word):
            yield from _suffixed(rest + suffix.add, suffix.flags, aff, (*used, suffix))


def _prefixed(word: str, prefix: Any, suffixes: tuple[Any, ...], aff: Any) -> Iterator[str]:
    rest = word.removeprefix(prefix.strip)
    fits = word.startswith(prefix.strip) and (rest or aff.FULLSTRIP)
    if fits and prefix.cond_regexp.search(word) and _complete(prefix, suffixes, aff):
        yield prefix.add + rest


def _complete(prefix: Any, suffixes: tuple[Any, ...], aff: Any) -> bool:
    """Whether these affixes make a word that can stand alone."""
    flags = [affix.flags for affix in (prefix, *suffixes) if affix]
    if not any(flags):
        return True
    opens = prefix is not None and aff.CIRCUMFIX in prefix.flags
    closes = any(aff.CIRCUMFIX in suffix.flags for suffix in suffixes)
    return (
        (opens == closes or not suffixes)
        and not all(aff.NEEDAFFIX in own for own in flags)
        and not any(_mark(own, aff) for own in flags)
    )


def _rules(table: dict[str, list[Any]], flags: set[str]) -> list[Any]:
    return [rule for flag in sorted(flags) for rule in table.get(flag, ())]
