"""What `compiled/internals.py` relies on in Numba, and what the cache promises."""

import logging
import multiprocessing
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numba
import numpy as np
import pytest
from filelock import FileLock

from lexigrid.compiled import cache
from lexigrid.compiled.cores import thread_pool
from lexigrid.compiled.kernels import processor
from lexigrid.compiled.rng import draw
from lexigrid.storage.fingerprint import PACKAGE

SOURCE = """
import numpy as np
from lexigrid.compiled.kernels import bare_kernel, inline, kernel, routine

@routine
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)

@kernel
def factorials(count):
    found = np.empty(count, np.int64)
    for n in range(count):
        found[n] = factorial(n)
    return found

def multiplier(factor):
    @inline
    def times(number):
        return number * factor

    @bare_kernel
    def multiply(number):
        return times(number)

    return multiply
"""


@pytest.fixture
def load(tmp_path, monkeypatch, caplog):
    """Run some source from a folder, with a cache that starts empty."""
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path / "cache"))
    caplog.set_level(logging.DEBUG, "lexigrid.compiled")

    def run(source=SOURCE, folder="here"):
        path = tmp_path / folder / "sums.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
        caplog.clear()
        return runpy.run_path(str(path), run_name="__main__")

    return run


def compiled(caplog):
    return [record for record in caplog.records if record.levelno == logging.DEBUG]


def test_a_kernel_outlives_a_move_and_a_comment_but_not_a_change_to_its_helper(load, caplog):
    assert load()["factorials"](5).tolist() == [1, 1, 2, 6, 24]
    assert len(compiled(caplog)) == 1
    assert load(f"# A remark.\n\n{SOURCE}", "there")["factorials"](5).tolist() == [1, 1, 2, 6, 24]
    assert not compiled(caplog)
    edited = load(SOURCE.replace("n * fact", "n + fact"), "edited")
    assert edited["factorials"](4).tolist() == [1, 1, 3, 6]


def test_a_damaged_kernel_is_compiled_again(load, caplog, tmp_path):
    assert load()["multiplier"](3)(5) == 15
    (file,) = tmp_path.glob("cache/kernels/*/*.kernel")
    whole = file.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 1
    for damaged in (b"", whole[:20], whole[:-1], flipped):
        file.write_bytes(damaged)
        assert load()["multiplier"](3)(5) == 15
        assert len(compiled(caplog)) == 1


def test_the_kernels_of_one_factory_stay_apart(load, caplog):
    for compilings in (2, 0):
        multiplier = load()["multiplier"]
        assert (multiplier(2)(10), multiplier(3)(10)) == (20, 30)
        assert len(compiled(caplog)) == compilings


def test_a_forked_process_can_compile_and_load(load):
    multiplier = load()["multiplier"]
    assert multiplier(2)(1) == 2
    forking = multiprocessing.get_context("fork")
    answers = forking.SimpleQueue()
    child = forking.Process(target=lambda: answers.put((multiplier(2)(5), multiplier(7)(5))))
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert answers.get() == (10, 35)


def test_python_can_call_a_helper():
    assert draw(0, 0) % 2**64 == 0xE220A8397B1DCDAF  # SplitMix64's first number from seed 0.


def test_other_users_of_numba_are_left_alone(load):
    load()["factorials"](1)
    assert numba.njit(lambda count: len(np.empty(count, np.int64)))(3) == 3


def test_only_the_compiled_package_imports_numba():
    importing = re.compile(r"^\s*(from|import) (numba|llvmlite)\b", re.MULTILINE)
    users = [path for path in PACKAGE.rglob("*.py") if importing.search(path.read_text())]
    assert {path.parent.name for path in users} == {"compiled"}


def test_the_processor_is_the_one_that_numba_compiles_for():
    target = numba.core.registry.cpu_target.target_context.codegen().magic_tuple()
    assert processor()[0] == target[1]


def test_a_process_says_that_it_waits_only_while_another_holds_the_lock(tmp_path, monkeypatch):
    other, waits = FileLock(tmp_path / "one.lock"), []

    @contextmanager
    def waiting():
        waits.append(other.is_locked)
        other.release()
        yield

    monkeypatch.setattr(cache, "while_waiting", waiting)
    with cache.locked(tmp_path / "one.kernel"):
        assert waits == []
    other.acquire()
    with cache.locked(tmp_path / "one.kernel"):
        assert waits == [True]


def test_a_pool_can_start_off_the_main_thread():
    def inner():
        with thread_pool(1) as pool:
            return pool.submit(sum, [1, 2]).result()

    with ThreadPoolExecutor(1) as outer:
        assert outer.submit(inner).result() == 3
