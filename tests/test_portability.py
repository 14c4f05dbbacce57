"""A first use on `generic`, the first 64-bit processor of its kind: no AVX2 and no popcount."""

import os
import subprocess
import sys

import pytest

from project import ROOT, SMALL_LIST, Project
from twins import grids_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def first_use(tmp_path_factory):
    """The environment, with a cache of its own, and the first two searches in it."""
    project = Project(tmp_path_factory.mktemp("generic"))
    project.write("small.txt", SMALL_LIST)
    caches = dict.fromkeys(["LEXIGRID_CACHE", "LEXIGRID_TEST_CACHE"], str(project.folder / "cache"))
    own = {**os.environ, **caches, "NUMBA_CPU_NAME": "generic"}
    return own, [
        project.lexigrid("squares", 3, "--count", "-d", "small.txt", env=own) for _ in "12"
    ]


def test_a_first_search_says_that_it_compiles_and_a_second_does_not(first_use):
    _, runs = first_use
    assert ["Compiling" in run.stderr for run in runs] == [True, False]
    assert {int(run.stdout) for run in runs} == {len(grids_of(SMALL_LIST, 3, 3))}


def test_the_kernels_match_their_twins_on_a_processor_with_no_modern_instructions(first_use):
    environment, _ = first_use
    files = ["tests/boggle/test_solver.py", "tests/squares/test_search.py"]
    command = [sys.executable, "-m", "pytest", "-q", *files, "-k", "twin or large or sixty_four"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
