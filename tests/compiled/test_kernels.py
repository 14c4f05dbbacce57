"""What the cache of kernels promises."""

import logging
import multiprocessing
import re
import runpy
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest

from lexigrid.compiled import rng
from lexigrid.compiled.cores import thread_pool
from lexigrid.compiled.kernels import kernel
from lexigrid.storage.fingerprint import PACKAGE

SOURCE = """
from typing import NamedTuple
import numpy as np
from lexigrid.compiled.kernels import kernel, routine
from lexigrid.compiled.references import by_reference
from lexigrid.compiled.units import call, link, unit

@routine
def factorial(n):
    product = 1
    for factor in range(2, n + 1):
        product = product * factor
    return product

@kernel
def factorials(count):
    found = np.empty(count, np.int64)
    for n in range(count):
        found[n] = factorial(n)
    return found

@kernel
def triple(number):
    return 3 * number

class Table(NamedTuple):
    numbers: np.ndarray

class Units(NamedTuple):
    change: object

@unit
def shifted(table, place, by):
    return table.numbers[place] + by

@unit
def scaled(table, place, by):
    return table.numbers[place] * factorial(by)

@kernel
def total(units, table):
    return call(units.change, table, 0, 3) + call(units.change, table, 1, 4)

def total_by(change):
    table = by_reference(Table(np.array([10, 100])))
    return total(link(Units(change), table), table)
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
    edited = load(SOURCE.replace("product * factor", "product + factor"), "edited")
    assert edited["factorials"](4).tolist() == [1, 1, 3, 6]


@pytest.mark.parametrize("ending", ["nbc", "nbi"])
def test_a_damaged_kernel_is_compiled_again(load, caplog, tmp_path, ending):
    assert load()["triple"](5) == 15
    (file,) = tmp_path.glob(f"cache/kernels/*/*.{ending}")
    whole = file.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 1
    for damaged in (b"", whole[:-1], flipped):
        file.write_bytes(damaged)
        assert load()["triple"](5) == 15
        assert len(compiled(caplog)) == 1


def test_a_kernel_is_kept_for_each_type_of_argument(load, caplog, tmp_path):
    written = []
    for compilings in (1, 0):
        triple = load()["triple"]
        assert (triple(2), triple(0.5)) == (6, 1.5)
        assert len(compiled(caplog)) == compilings
        written.append({file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")})
    assert written[0] == written[1] != set()


def test_only_the_chosen_unit_is_compiled_and_it_is_kept_until_it_changes(load, caplog, tmp_path):
    module = load()
    assert module["total_by"](module["shifted"]) == 13 + 104
    assert len(compiled(caplog)) == 2
    module = load()
    assert module["total_by"](module["scaled"]) == 60 + 2400
    assert module["total_by"](module["shifted"]) == 13 + 104
    assert len(compiled(caplog)) == 1
    next(tmp_path.glob("cache/kernels/scaled-*/*.nbc")).write_bytes(b"damaged")
    module = load()
    assert module["total_by"](module["scaled"]) == 60 + 2400
    module = load(SOURCE.replace("product * factor", "product + factor"), "edited")
    assert module["total_by"](module["scaled"]) == 60 + 1000


def test_a_forked_process_can_compile_and_load(load):
    kernels = load()
    triple, factorials = kernels["triple"], kernels["factorials"]
    assert triple(1) == 3
    forking = multiprocessing.get_context("fork")
    answers = forking.SimpleQueue()
    child = forking.Process(target=lambda: answers.put((triple(5), factorials(4).tolist())))
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert answers.get() == (15, [1, 1, 2, 6])


def test_random_numbers_are_those_of_splitmix64():
    @kernel
    def first_draw(seed):
        return rng.draw(seed, 0)

    assert first_draw(0) % 2**64 == 0xE220A8397B1DCDAF


def test_other_users_of_numba_are_left_alone(load):
    load()["factorials"](1)
    assert not numba.config.CACHE_LOCATOR_CLASSES


def test_only_the_public_parts_of_numba_are_imported():
    importing = re.compile(r"^\s*(?:from|import) (numba[\w.]*)(?: import (\w+))?", re.MULTILINE)
    used = {one for path in PACKAGE.rglob("*.py") for one in importing.findall(path.read_text())}
    assert {one for one in used if one[0] not in ("numba", "numba.extending")} == {
        ("numba.core", "cgutils"),  # The manual's examples of intrinsics use it.
        ("numba.core.typing.templates", "AttributeTemplate"),  # `infer_getattr` takes one.
    }


def test_a_pool_can_start_off_the_main_thread():
    def inner():
        with thread_pool(1) as pool:
            return pool.submit(sum, [1, 2]).result()

    with ThreadPoolExecutor(1) as outer:
        assert outer.submit(inner).result() == 3
