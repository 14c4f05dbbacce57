"""Where compiled kernels are kept.

Numba's own cache misses changes to the helpers that a kernel imports, is lost when the source moves
or gains a comment, and fails on a damaged file. In this one, each module's folder is named for its
code hash, the compiler and the processor, and each file starts with a checksum.
"""

import hashlib
import importlib.metadata
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from llvmlite import binding

from lexigrid.storage.files import cache_folder, mark_used, replacing
from lexigrid.storage.hashes import value_hash

CHECKSUM_BYTES = hashlib.sha256().digest_size
NOTICE = "Compiling for this processor. It takes some seconds, and is kept for next time."

while_waiting: Callable[[], AbstractContextManager[object]] = nullcontext
"""Entered while another process compiles a kernel that this one needs. A job lends its core."""


def processor() -> tuple[str, str]:
    """The name and the features of the processor that Numba compiles for."""
    name = os.environ.get("NUMBA_CPU_NAME")
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else None)
    if features is None:
        features = ""
        with suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = binding.get_host_cpu_features().flatten()
    return name or binding.get_host_cpu_name(), features


def folder_of(source: Path, code: str) -> Path:
    """The folder for the kernels of a Python file whose code hash is `code`."""
    return cache_folder("kernels", f"{source.stem}-{value_hash([code, compiler_hash()])}")


def read(path: Path) -> bytes | None:
    """What `write` stored, or None if the file is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    if hashlib.sha256(content).digest() != checksum:
        return None
    mark_used(path)
    return content


def write(content: bytes, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(hashlib.sha256(content).digest() + content)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the right to write a kernel, so that processes that start together compile it once."""
    lock = FileLock(path.with_suffix(".lock"))  # A new one each time: it must not cross a fork.
    try:
        lock.acquire(blocking=False)
    except Timeout:
        with while_waiting():
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


@cache
def compiler_hash() -> str:
    """A hash of all that shapes machine code, other than the source."""
    versions = [importlib.metadata.version(name) for name in ("numba", "llvmlite")]
    switches = [os.environ.get(f"NUMBA_{name}") for name in ("OPT", "BOUNDSCHECK", "ENABLE_AVX")]
    return value_hash([versions, sys.implementation.cache_tag, sys.platform, processor(), switches])
