"""The vector operations give what NumPy gives, and do it in the processor's vector unit."""

import re

import numba
import numpy as np
import pytest
from llvmlite import binding

from lexigrid.compiled.simd import IS_ARM, LANES, load, nonzero, pack, popcounts, store

pytestmark = [pytest.mark.kernel, pytest.mark.parametrize("bits", [np.uint32, np.uint64])]


def keep_odd(numbers, kept):
    lanes = load(numbers, 0)
    chosen = nonzero(lanes & 1)
    store(kept, 0, pack((popcounts(lanes) << 8) + (lanes >> 1 ^ 5), chosen))
    return chosen


def test_every_choice_of_lanes_is_packed_in_order(bits):
    compiled, random = numba.njit(keep_odd), np.random.default_rng(0)
    for chosen in range(1 << LANES):
        odd = chosen >> np.arange(LANES) & 1 == 1
        numbers = random.integers(np.iinfo(bits).max // 2, size=LANES, dtype=bits) * 2 + odd
        kept, expected = np.zeros(LANES, bits), np.bitwise_count(numbers).astype(bits) << 8
        assert compiled(numbers, kept) == chosen
        assert kept[: odd.sum()].tolist() == (expected + (numbers >> 1 ^ 5))[odd].tolist()


def test_the_lanes_stay_in_vector_registers(bits):
    """Where a processor has no shuffle for them, they would be moved one at a time."""
    compiled = numba.njit(keep_odd)
    compiled(np.zeros(LANES, bits), np.zeros(LANES, bits))
    (assembly,) = compiled.inspect_asm().values()
    body = assembly[: assembly.index(".Lfunc_end0")]
    features = {} if IS_ARM else binding.get_host_cpu_features()
    if IS_ARM:
        assert re.search(r"\btbl\b", body)
        assert not re.search(r"\.[hsd]\[[1-7]\]|\bld1\s+\{.*\}\[", body)
    elif features["avx2"]:
        assert re.search(r"\bvperm", body)
        assert not re.search(r"\bvpinsr", body)
    else:
        assert re.search(r"\b[xy]mm\d", body)
