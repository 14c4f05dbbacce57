"""Boggle odds and word squares from any dictionary. Start with `load_dictionary`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lexigrid.errors import InputError
from lexigrid.forks import watch_for_forks

if TYPE_CHECKING:
    from lexigrid.api import (
        Dictionary,
        Results,
        clean,
        init,
        load_dictionary,
        load_results,
        run,
        status,
    )

_PACKAGE = Path(__file__).parent
_BUNDLED = _PACKAGE / "bundled/Snakefile"
SNAKEFILE = str(_BUNDLED if _BUNDLED.exists() else _PACKAGE.parents[1] / "Snakefile")
"""For Snakemake's `module` and `include`: in an installed package, or at the top of a checkout."""

__all__ = [
    "SNAKEFILE",
    "Dictionary",
    "InputError",
    "Results",
    "clean",
    "init",
    "load_dictionary",
    "load_results",
    "run",
    "status",
]

watch_for_forks()


def __getattr__(name: str) -> object:
    """Import the API on first use, so that commands and jobs start quickly."""
    if name in __all__:
        return getattr(import_module("lexigrid.api"), name)
    raise AttributeError(f"module 'lexigrid' has no attribute '{name}'")
