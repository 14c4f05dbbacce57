"""Fixtures for outside word lists, and for running lexigrid in a folder of its own."""

import gc
import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from lexigrid.pipeline.garbage import collect_rarely
from project import ROOT, SMALL_CONFIG, SMALL_LIST, Project

# Tests never write to the user's cache, and never download.
os.environ["LEXIGRID_CACHE"] = os.environ.get("LEXIGRID_TEST_CACHE", str(ROOT / ".test_cache"))
os.environ["LEXIGRID_OFFLINE"] = "1"

collect_rarely()  # As the commands do. Numba compiles a fifth sooner.

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()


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


@pytest.fixture(scope="session")
def run_once(tmp_path_factory):
    """Builds a named project for tests to read, once however many processes run them."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def build(name, files, config):
        project, record = Project(shared / name), shared / f"{name}.json"
        with FileLock(shared / f"{name}.lock"):
            if not record.exists():
                for file, content in files.items():
                    project.write(file, content)
                project.configure(**config)
                record.write_text(json.dumps([project.run(), project.output]))
        project.first_jobs, project.first_output = json.loads(record.read_text())
        return project

    return build


@pytest.fixture(scope="session")
def built(run_once):
    return run_once("built", {"small.txt": SMALL_LIST}, SMALL_CONFIG)


@pytest.fixture
def copy(built, tmp_path):
    """The small finished project, moved to an awkward path with its files' times."""
    return Project(shutil.copytree(built.folder, tmp_path / 'it\'s a "copy" [é]'))
