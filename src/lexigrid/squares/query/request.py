"""From what a user asks for, in the config and in options, to a query and its vocabulary."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypedDict

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.offensive import family_filter
from lexigrid.lexicon.tasks import WordList
from lexigrid.squares.query.query import Mode, Query, Shape
from lexigrid.squares.query.template_files import read_template_file
from lexigrid.squares.query.templates import is_letter, names_a_file
from lexigrid.squares.query.vocabulary import choose_words
from lexigrid.squares.settings import CONSTRAINTS, SquaresSettings

MOST_NAMED = 5
"""A note names this many words, and counts the rest."""


class Constraints(TypedDict, total=False):
    """What a search takes. Each replaces the `squares` config key of the same name."""

    mode: Mode
    template: str | PathLike[str] | None
    word: str | Sequence[str] | None
    ban: str | PathLike[str] | Sequence[str | PathLike[str]]
    min_zipf: float | None
    commonest: int | None
    cheap: bool
    family: bool


@dataclass(frozen=True)
class Request:
    """A search that is ready to run."""

    query: Query
    vocabulary: pl.Series
    words: WordList
    settings: SquaresSettings


def make_request(
    words: WordList, config: SquaresSettings, size: int | str | None, given: Mapping[str, Any]
) -> Request:
    """The constraints that are `given` replace the config's. Without a size, the template's."""
    if stray := sorted(
        given.keys() & SquaresSettings.model_fields.keys() - {*CONSTRAINTS, "effort"}
    ):
        raise InputError(f"'{stray[0]}' is a setting of the workflow, and not of one search.")
    inherited = _inherited(words, config, size, given)
    keys = {key: _without_paths(value) for key, value in given.items()}
    settings = SquaresSettings.parse(
        {"effort": config.effort, **inherited, **keys, "sizes": []}, ""
    )
    template = read_template(words, settings.template or "")
    size = _size_of(template) if size is None else size
    settings = resolve(words, settings.model_copy(update={"template": template, "sizes": [size]}))
    query = settings.query(size)
    zipf = words.zipf if settings.filters_by_frequency else None
    return Request(query, choose_words(words.words, query, settings, zipf), words, settings)


def resolve(words: WordList, settings: SquaresSettings) -> SquaresSettings:
    """Settings that stand alone: files read, letters folded, and `family` spelled out as bans."""
    plain = {
        "template": read_template(words, settings.template or "") or None,
        "ban": _banned(words, settings.ban),
    }
    settings = settings.model_copy(update=plain).folded(words.fold)
    chosen = [word for size in settings.sizes for word in settings.query(size).chosen_words]
    if absent := _not_in(words, chosen):
        words.note(f"Not in the dictionary, but used as you asked: {_named(absent)}.")
    if not settings.family:
        return settings
    hidden = family_filter(words.settings.offensive, words.letters)
    hidden = hidden.filter(hidden.is_in(words.words["word"].implode()) & ~hidden.is_in(chosen))
    return settings.model_copy(update={"ban": sorted({*settings.ban, *hidden})})


def read_template(words: WordList, template: str | PathLike[str]) -> str:
    """Rows joined by `/`, in the dictionary's letters, from such rows or from a file."""
    text = fspath(template)
    if not isinstance(template, str) or names_a_file(text):
        text, notes = read_template_file(text, words.letters.language)
        words.note(*notes)
    return words.fold(text)


def _inherited(
    words: WordList, config: SquaresSettings, size: int | str | None, given: Mapping[str, Any]
) -> dict[str, Any]:
    """The config's constraints that apply. A note names them, since they are out of sight."""
    keys = config.model_dump(include=set(CONSTRAINTS) - set(given), exclude_defaults=True)
    if "template" in keys and size is not None and str(Shape.parse(size)) not in config.shapes:
        try:
            Query.parse(size, template=read_template(words, keys["template"]))
        except InputError:
            words.note(f"The config's squares.template is for another size than {size}: not used.")
            del keys["template"]
    if keys:
        listed = ", ".join(f"squares.{key}" for key in keys)
        words.note(f"From the config: {listed}.")
    return keys


def _without_paths(value: Any) -> Any:
    if isinstance(value, list | tuple | set | pl.Series):
        return list(map(_without_paths, value))
    return str(Path(value).absolute()) if isinstance(value, PathLike) else value


def _size_of(template: str) -> str:
    rows = template.rstrip("/").split("/")
    if len(rows) < 2:
        raise InputError("give a size, such as 5 or 5x6, or a template with all its rows.")
    return f"{len(rows)}x{max(len(row.strip()) for row in rows)}"


def _banned(words: WordList, items: Sequence[str]) -> list[str]:
    """Each item is a file, or else words joined by commas."""
    banned, typed = [], []
    for item in items:
        parts = [item] if names_a_file(item) else map(str.strip, item.split(","))
        for part in filter(None, parts):
            if names_a_file(part) or "." in part or "/" in part:
                listed = words.read_words(part)
                words.note(f"Banned the {len(listed):,} words of the file {part}.")
                banned += listed
            elif all(map(is_letter, words.fold(part))):
                typed.append(words.fold(part))
                if os.path.isdir(part):  # noqa: PTH112 (Path's raises on a very long word.)
                    words.note(
                        f"Warning: took '{part}' as a word to ban, and not as the folder. To ban "
                        f"a batch's words, name its sheet: {part}/clues.csv"
                    )
            else:
                raise InputError(f"cannot ban '{part}': it is neither a word nor a file.")
    if absent := _not_in(words, typed):
        words.note(f"Banned, but not in the dictionary anyway: {_named(absent)}.")
    return banned + typed


def _not_in(words: WordList, wanted: Sequence[str]) -> list[str]:
    known = set(words.words.filter(pl.col("word").is_in(wanted))["word"]) if wanted else set()
    return [word for word in dict.fromkeys(wanted) if word not in known]


def _named(words: Sequence[str]) -> str:
    more = f" and {len(words) - MOST_NAMED:,} more" if len(words) > MOST_NAMED else ""
    return ", ".join(words[:MOST_NAMED]) + more
