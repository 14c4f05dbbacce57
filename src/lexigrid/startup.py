"""What the Snakefile does before any job: check the config and the dictionaries.

An error inside a job is buried in Snakemake's output, so whatever can be checked is checked here.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.loading import load_lexicon
from lexigrid.lexicon.sources import Source, chosen_sources


@contextmanager
def stopping_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        print(f"lexigrid: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would catch SystemExit and print a traceback. It holds no lock yet.


def check(config: Mapping[str, Any], *, read_files: bool) -> tuple[Config, dict[str, Source]]:
    """The settings, and the dictionaries by name with the main one first.

    `read_files` also cleans each dictionary. The result is cached, so its job does not repeat it.
    """
    settings = Config.parse(config)
    sources = chosen_sources(settings)
    if read_files:
        for source in sources.values():
            load_lexicon(source)
    return settings, sources
