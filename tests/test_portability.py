import os
import subprocess
import sys

import pytest

from project import ROOT


@pytest.mark.slow
def test_the_kernels_match_their_twins_on_a_processor_with_no_modern_instructions():
    """`generic` is the first 64-bit processor of its kind: on x86, no AVX2 and no popcount."""
    files = ["tests/boggle/test_solver.py", "tests/squares/test_search.py"]
    command = [sys.executable, "-m", "pytest", "-q", *files, "-k", "twin or large or sixty_four"]
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
