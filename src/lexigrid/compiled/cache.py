"""Where Numba keeps our compiled kernels.

Numba's cache misses an edited helper in another file, and loads a damaged file without a check. So
each kernel has a folder that is named for the hash of all its code, and that holds a checksum.
"""

import importlib.metadata
import inspect
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from llvmlite import binding

from lexigrid.storage.files import cache_folder, mark_used, write_text
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import file_hash, value_hash

Function = Callable[..., Any]

NUMBA_SWITCHES = ("CPU_NAME", "CPU_FEATURES", "OPT", "BOUNDSCHECK", "ENABLE_AVX")
CHECKSUM = "checksum"


class KernelFolder:
    """One kernel's folder. It is a cache locator, as NUMBA_CACHE_LOCATOR_CLASSES takes them."""

    def __init__(self, function: Function) -> None:
        key = value_hash([_code_of(function), _compiler()])
        self.path = cache_folder("kernels") / f"{function.__name__}-{key}"

    def is_whole(self) -> bool:
        """Whether it holds compiled code, as it was when `seal` was last called."""
        with suppress(OSError):
            return mark_used(self.path / CHECKSUM).read_bytes() == self._checksum().encode()
        return False

    def empty(self) -> None:
        for file in self._compiled_files():
            file.unlink(missing_ok=True)

    def seal(self) -> None:
        if not self.is_whole():
            write_text(self._checksum(), self.path / CHECKSUM)

    def _checksum(self) -> str:
        return value_hash(list(map(file_hash, self._compiled_files())))

    def _compiled_files(self) -> list[Path]:
        return sorted(self.path.glob("*.nb[ic]"))

    # Numba calls the rest.

    @classmethod
    def from_function(cls, function: Function, source: str) -> Self:
        return cls(function)

    def ensure_cache_path(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self.path)

    def get_source_stamp(self) -> str:
        return self.path.name

    def get_disambiguator(self) -> str:
        return "kernel"


def host_features() -> str:
    """Such as `+avx2,-avx512f`. LLVM cannot list them on every system."""
    with suppress(RuntimeError):
        return str(binding.get_host_cpu_features().flatten())
    return ""


@cache
def _code_of(function: Function) -> str:
    return value_hash([function.__qualname__, code_hash(Path(inspect.getfile(function)))])


@cache
def _compiler() -> list[object]:
    """All that shapes machine code, other than the source."""
    versions = [importlib.metadata.version(name) for name in ("numba", "llvmlite")]
    switches = [os.environ.get(f"NUMBA_{name}") for name in NUMBA_SWITCHES]
    processor = [binding.get_host_cpu_name(), host_features()]
    return [versions, switches, processor, sys.implementation.cache_tag, sys.platform]
