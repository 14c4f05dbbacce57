"""Read words and their senses from JSON or JSON Lines, however deeply the senses are nested.

{"tern": "a seabird"}                                        keyed by word
{"tern": {"meanings": [{"def": "a seabird"}]}}               keyed by word, and nested
{"word": "tern", "senses": [{"glosses": ["a seabird"]}]}     a record, as Wiktionary's extracts
{"version": 2, "entries": [...]}                             any of those, in a wrapper
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from lexigrid.lexicon.formats.columns import PARTS_OF_SPEECH, plain_name
from lexigrid.lexicon.formats.groups import LIST_NAMES
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.meanings.table_files import TEXT_NAMES, WORD_NAMES

SENSE_KEYS = TEXT_NAMES | {"sense", "senses", "glosses", "defs", "shortdef"}
HOLDERS = re.compile(r"\d+|en|text|value|entries|etymologies|homographs|results|lexicalentries")
"""Keys that may lead to senses in an object that has none of `SENSE_KEYS`."""
WRAPPERS = LIST_NAMES | {"glossary", "terms", "clues", "definitions", "meanings", "across", "down"}
MOST_FIELDS = 40
"""An object with more keys than this is keyed by word, even if one of the words is `meaning`."""
NOT_WORDS = ("name", "proper noun", "abbrev", "prefix", "suffix", "symbol", "character")
"""Parts of speech whose senses serve only if the word has no other."""


class JsonSense(NamedTuple):
    word: str
    text: str
    is_last_resort: bool = False


def read_json_senses(text: str, reading: Reading) -> pl.DataFrame:
    """word and text, with a row for each sense. Senses in another language come last."""
    try:
        senses = [
            one for document in _documents(text) for one in _within(document, reading.language)
        ]
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        reading.refuse(f"not valid JSON: {cause} at column {error.colno}. Mend it.", error.lineno)
    except RecursionError:
        reading.refuse("the JSON is nested too deeply. Give an object keyed by word.")
    if not senses:
        reading.refuse(
            'no word in the JSON has a text. Give {"tern": "a seabird"}, or objects with '
            "`word` and one of `meaning`, `definition`, `clue` and `senses`."
        )
    senses.sort(key=lambda sense: sense.is_last_resort)
    # JSON can escape half of a surrogate pair, which no table can hold.
    rows = [[cell.encode(errors="replace").decode() for cell in sense[:2]] for sense in senses]
    return pl.DataFrame(rows, ["word", "text"], orient="row")


def _documents(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(parse_int=float), 0
    while start := re.compile(r"\S").search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield document


def _within(node: Any, language: str | None) -> Iterator[JsonSense]:
    if isinstance(node, list):
        if node and isinstance(node[0], str):
            if not (plain_name(node[0]) in WORD_NAMES and TEXT_NAMES & {*_texts(node[1:])}):
                yield from (JsonSense(node[0], text) for text in _texts(node[1:]))
        else:
            for item in node:
                yield from _within(item, language)
    elif isinstance(node, dict):
        if word := _headword(node):
            foreign = language and node.get("lang_code", language) != language.split("_")[0]
            last = bool(foreign) or node.get("pos") in NOT_WORDS
            yield from (JsonSense(word, text, last) for text in _texts(node))
        elif "redirect" not in node or len(node) > MOST_FIELDS:
            yield from _by_key(node, language)


def _by_key(node: dict[str, Any], language: str | None) -> Iterator[JsonSense]:
    wrapped = [value for key, value in node.items() if _is_wrapper(key, value)]
    if wrapped and len(node) <= MOST_FIELDS:
        yield from _within(wrapped, language)
        return
    for key, value in node.items():
        first = value[0] if isinstance(value, list) and value else value
        texts = [] if _headword(first) else list(_texts(value))
        if texts:
            yield from (JsonSense(key, text) for text in texts)
        else:
            yield from _within(value, language)


def _is_wrapper(key: str, value: Any) -> bool:
    """Such as `"data": [...]` round the records, as against the entry for the word `data`."""
    if plain_name(key) not in WRAPPERS or not value or not isinstance(value, list | dict):
        return False
    if isinstance(value, list):
        return isinstance(value[0], list) or bool(_headword(value[0]))
    return not _headword(value) and not any(_texts(value))


def _headword(node: Any) -> str | None:
    """The word, if this is one word's record."""
    if not isinstance(node, dict) or len(node) > MOST_FIELDS:
        return None
    fields = {plain_name(key): value for key, value in node.items()}
    words = [value for key, value in fields.items() if key in WORD_NAMES and isinstance(value, str)]
    # In {"word": "a unit of speech", "tern": "a seabird"}, `word` is one of the words.
    flat = all(isinstance(value, str) for value in fields.values())
    if flat and SENSE_KEYS.isdisjoint(fields) and "pos" not in fields:
        return None
    return words[0] if words else None


def _texts(node: Any) -> Iterator[str]:
    """The senses in what is said of one word, without its examples, labels and the like."""
    if isinstance(node, str):
        if node.strip() and not re.match(PARTS_OF_SPEECH, node):
            yield node
    elif isinstance(node, list):
        for item in node:
            yield from _texts(item)
    elif isinstance(node, dict) and len(node) <= MOST_FIELDS:
        keys = [key for key in node if plain_name(key) in SENSE_KEYS] or [
            key for key in node if HOLDERS.fullmatch(key.lower()) or re.match(PARTS_OF_SPEECH, key)
        ]
        for key in keys:
            yield from _texts(node[key])
