"""Decorators that compile functions with Numba.

A *kernel* is called from Python, and is kept in the user's cache (`cache.py`). A *helper* is called
only from kernels, and is compiled as a part of each kernel that uses it. The three kinds of helper
give the same results, and differ in the time that compiling takes. So do the parts in `units.py`.
"""

import functools
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.extending import register_jitable

from lexigrid.compiled.cache import Function, KernelFolder

F = TypeVar("F", bound=Function)

NOTICE = "Compiling for this processor. It takes some seconds, and is kept for next time."

log = logging.getLogger(__name__)
_choosing_folder = threading.Lock()


def kernel(function: F) -> F:
    """Compile a function that Python calls, on its first call. It releases the GIL."""
    folder = KernelFolder(function)  # Now, since the source may be edited later.
    with in_our_cache():
        compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    sealed = 0
    """How many of its signatures the folder's checksum covers."""

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if sealed:
            return call_and_seal(*arguments, **named)
        with checked(folder):
            return call_and_seal(*arguments, **named)

    def call_and_seal(*arguments: Any, **named: Any) -> Any:
        nonlocal sealed
        result = compiled(*arguments, **named)
        if sealed != (signatures := len(compiled.signatures)):
            folder.seal()
            sealed = signatures
        return result

    return cast(F, call)


def inline(function: F) -> F:
    """Compile a small helper into each of its callers."""
    return cast(F, register_jitable(error_model="numpy", forceinline=True)(function))


def section(function: F) -> F:
    """For a helper with one caller. Numba pastes it in, and so does not compile it twice."""
    return cast(F, numba.njit(error_model="numpy", inline="always")(function))


def routine(function: F) -> F:
    """Compile a large helper, which LLVM may leave as a function of its own."""
    return cast(F, register_jitable(error_model="numpy")(function))


@contextmanager
def checked(folder: KernelFolder) -> Iterator[None]:
    """Empty a damaged folder. Processes that start together take turns, and so compile once."""
    folder.ensure_cache_path()
    with FileLock(folder.path / "lock"):
        if not folder.is_whole():
            folder.empty()
            _announce()
            log.debug("Compiling %s", folder.path.name)
        yield


@contextmanager
def in_our_cache() -> Iterator[None]:
    """The setting holds only for a while, since the process may have other uses for Numba."""
    with _choosing_folder:
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{KernelFolder.__module__}.{KernelFolder.__name__}"
        try:
            yield
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual


@functools.cache
def _announce() -> None:
    log.info(NOTICE)
