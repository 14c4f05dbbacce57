"""Read the tables that the workflow has stored in a folder, several at a time."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

import polars as pl

from lexigrid.errors import InputError
from lexigrid.squares.query.query import Shape
from lexigrid.storage import schemas
from lexigrid.storage.schema import Schema

LABELS = ("dictionary", "dice", "size", "other")
"""The parts of a table's path that become columns. `other` is the second list of a comparison."""
TABLES = {
    "words": "The cleaned words, with spellings, definitions, scores and affixes",
    "rejected": "Each dropped entry, and the reason",
    "about": "The dictionary's file, its language, and how it was read",
    "by_length": "The words in order of length",
    "lengths": "The number of words and letters at each length",
    "totals": "The number of words and letters, and the mean length",
    "frequencies": "Each word's Zipf value, its stem, and the stem's frequency",
    "corpus": "The frequency list and the stemmer that were used",
    "known": "The estimated share of people who know each word",
    "meanings": "A short meaning for each word that has one, and its source",
    "hidden": "The words that reports hide as offensive",
    "hidden_family": "The words that puzzles and the gallery hide",
    "hidden_texts": "The dropped entries and definitions that reports hide",
    "compare/differences": "The words that only one of two dictionaries has",
    "compare/overlap": "How many words two dictionaries share, at each length",
    "compare/membership": "Every word, and which of the dictionaries have it",
    "boggle/odds": "Each word's chance of being on a board, by the best method for it",
    "boggle/exact": "The exact odds of short words",
    "boggle/sampled": "How many of the sampled boards held each word",
    "boggle/planted": "The estimated odds of rare words",
    "boggle/proofs": "The estimates that a proof made exact, or bounded more tightly",
    "boggle/edition": "An edition's rules, and the error bounds of its sample",
    "boggle/rules": "An edition as it was played: board, letters and points",
    "boggle/summary": "The words and points on a board, over the whole sample",
    "boggle/distributions": "How many boards have each number of words or points",
    "boggle/vowels": "The words and points on a board, by its number of vowels",
    "boggle/best": "The best board that the search found",
    "boggle/best_rollable": "The best board that the dice can roll",
    "boggle/designed": "The faces of dice that were designed for the dictionary",
    "boggle/dice_comparison": "Designed dice beside their rivals",
    "boggle/study": "The words worth learning, best first",
    "boggle/scores": "Words that are common on boards and rare in text, by tf-idf",
    "boggle/hooks": "The letters that make another word at each end of a word",
    "boggle/families": "Each set of anagrams, and the chance of at least one",
    "boggle/companions": "The words that tend to share a board with a word",
    "squares/summary": "The number of grids of each size, and the constraints",
    "squares/best": "The best grids of each size",
    "squares/grids": "Every grid, where all are stored",
    "squares/by_word": "How many grids hold each word, and the best of them",
    "squares/by_vocabulary": "The words and grids that are left at each floor of familiarity",
    "squares/near_misses": "Missing words that would complete a grid, best first",
    "puzzles/entries": "Each answer of the batch of puzzles, with its clue",
    "puzzles/batch": "The puzzles that were asked for and made, and their files",
}
"""The tables that are meant for users, and what each holds. The others are working files."""


class Results:
    """A project's stored tables, from `load_results`."""

    def __init__(self, processed: Path) -> None:
        self._processed = processed

    def __repr__(self) -> str:
        lines = [f"{name:<24}{holds}" for name, holds in self.contents.items()]
        return "\n".join([f"Results in {self._processed}", *lines])

    @property
    def contents(self) -> dict[str, str]:
        """A line on what each of the `names` holds."""
        return {name: TABLES[name] for name in self.names}

    @property
    def names(self) -> list[str]:
        """The kinds of table that are stored, such as `words`, `boggle/odds` and `squares/best`."""
        return [name for name in TABLES if self._files(every_schema()[name])]

    def table(
        self,
        name: str,
        *,
        dictionary: str | None = None,
        dice: str | None = None,
        size: int | str | None = None,
    ) -> pl.DataFrame:
        """Every stored table of a kind, stacked, with columns for its dictionary, dice and size.

        `odds` will do for `boggle/odds`, where no other kind ends so. The other arguments narrow
        down which tables are read. One that the kind does not have is refused.
        """
        schema = _schema_called(name)
        given = {"dictionary": dictionary, "dice": dice, "size": size and str(Shape.parse(size))}
        wanted = {label: value for label, value in given.items() if value is not None}
        for label in wanted:
            if f"{{{label}}}" not in schema.file:
                raise InputError(f"'{name}' does not depend on the {label}. Leave that out.")
        files = self._files(schema)
        tables = [
            _labelled(schema.read(path), labels)
            for path, labels in files.items()
            if wanted.items() <= labels.items()
        ]
        if not tables:
            stored = dict.fromkeys("/".join(labels.values()) for labels in files.values())
            advice = f"It is stored for: {', '.join(stored)}." if stored else "Run the workflow."
            raise InputError(f"{self._processed} holds no such '{name}'. {advice}")
        return pl.concat(tables, how="diagonal")

    def _files(self, schema: Schema) -> dict[Path, dict[str, str]]:
        found = {}
        for path in sorted(self._processed.glob(re.sub(r"\{\w+\}", "*", schema.file))):
            if (parts := schema.labels_of(str(path.relative_to(self._processed)))) is not None:
                found[path] = {label: parts[label] for label in LABELS if label in parts}
        return found


def load_results(folder: str | PathLike[str] = ".") -> Results:
    """The results of the project in `folder`, or those in a copy of its data/processed."""
    processed = Path(folder, "data/processed")
    processed = processed if processed.is_dir() else Path(folder)
    if not any(processed.glob("*/words.parquet")):
        raise InputError(
            f"{Path(folder).resolve()} holds no results. Run the workflow there first."
        )
    return Results(processed)


@cache
def every_schema() -> dict[str, Schema]:
    """Each kind of stored table, by its path without the parts that vary."""
    found = {}
    for module in pkgutil.iter_modules(schemas.__path__):
        for schema in vars(import_module(f"{schemas.__name__}.{module.name}")).values():
            if isinstance(schema, Schema):
                path = re.sub(r"\{\w+\}[/.]?|_shared/", "", schema.file)
                found[path.removesuffix("parquet").rstrip("./")] = schema
    return dict(sorted(found.items()))


def _schema_called(name: str) -> Schema:
    known = every_schema()
    fitting = [name] if name in known else [key for key in TABLES if key.endswith(f"/{name}")]
    if len(fitting) != 1:
        raise InputError(
            f"'{name}' names no one table. Choose from: {', '.join(fitting or TABLES)}."
        )
    return known[fitting[0]]


def _labelled(table: pl.DataFrame, labels: dict[str, str]) -> pl.DataFrame:
    """A table's own `size` says what its label does, but its own `dice` lists their faces."""
    table = table.rename({"dice": "dice_faces"}, strict=False) if "dice" in labels else table
    if table.schema.get("dictionary") == pl.Boolean:  # The membership of a list of that name.
        table = table.rename({"dictionary": "dictionary (list)"})
    labelled = table.with_columns(**{key: pl.lit(labels[key]) for key in labels})
    return labelled.select(*labels, pl.exclude(labels))
