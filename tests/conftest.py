"""Fixtures for outside word lists, and for running lexigrid in a folder of its own."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from project import Project

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LEXIGRID_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"LEXIGRID_NO_SKIPS allows no skips. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def outside():
    """Finds a file in the folder of word lists that are not ours to commit."""

    def find(name):
        folder = os.environ.get("LEXIGRID_TEST_DATA")
        if not folder or not Path(folder, name).exists():
            pytest.skip(f"set LEXIGRID_TEST_DATA to a folder that holds {name}")
        return Path(folder, name).resolve()

    return find


@pytest.fixture(scope="session")
def enable_path(outside):
    return outside("enable1.txt")


@pytest.fixture(scope="session")
def enable(enable_path):
    """ENABLE's words, read without lexigrid."""
    return enable_path.read_text().split()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
