"""What the Snakefile does before any job: check the config and the dictionaries.

An error inside a job is buried in Snakemake's output, so whatever can be checked is checked here.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexigrid.boggle.design.named_editions import note_editions
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.tasks import prepare_meanings
from lexigrid.lexicon.sources import Source, chosen_sources
from lexigrid.lexicon.tasks import open_source
from lexigrid.puzzles.destination import check_order
from lexigrid.storage.provenance import read_record


@contextmanager
def stopping_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        print(f"lexigrid: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would catch SystemExit, and print a traceback.


def check(config: Mapping[str, Any], *, read_files: bool) -> tuple[Config, dict[str, Source]]:
    """The settings, and the dictionaries by name with the main one first.

    `read_files` also reads each dictionary and list, and prints what was guessed about them. The
    results are cached, so that the jobs do not repeat the work.
    """
    settings = Config.parse(config)
    sources = chosen_sources(settings)
    if read_files:
        for line in dict.fromkeys(_notes(settings, sources)):
            print(f"lexigrid: {line}", file=sys.stderr)
    return settings, sources


def _notes(settings: Config, sources: Mapping[str, Source]) -> Iterator[str]:
    for source in sources.values():
        _check_name_is_free(source)
        words = open_source(source, settings)
        words.note(*words.corpus.guesses)
        for path in [*settings.offensive.add_files, *settings.study.known_files]:
            words.read_words(path)
        prepare_meanings(words)
        note_editions(words, settings.boggle)
        if settings.puzzles.count and source.name == next(iter(sources)):
            check_order(words, settings.puzzles)
        yield from words.notes


def _check_name_is_free(source: Source) -> None:
    """Refuse a file that would take the results of another, only because their stems are alike."""
    words = f"data/processed/{source.name}/words.parquet"
    record = read_record(words) if Path(words).exists() and not source.options.path else None
    if record is None or not record.recipe.user_files:
        return
    earlier, sha256 = next(iter(record.recipe.user_files.items()))
    if sha256 == source.sha256 or not Path(earlier).exists() or source.path.samefile(earlier):
        return  # It is the same list, perhaps edited or moved.
    name = f"{source.name}2"
    raise InputError(
        f"the results in data/processed/{source.name} came from {earlier}, and those of "
        f"{source.path} would replace them. To keep both, put this in the config: "
        f"dictionaries: {{{name}: {{path: {source.path}}}}} and dictionary: {name}. "
        "To replace them, delete that folder first."
    )
