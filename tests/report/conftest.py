"""Headless Chromium, and sites for it to open that are built once by library calls."""

import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from project import Project
from report.sites import SITES, build_site


@pytest.fixture(scope="module")
def browser():
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = os.environ.get("LEXIGRID_CHROMIUM") or installed
    if not chromium:
        pytest.skip("install Chromium, or set LEXIGRID_CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that nothing went wrong on it or left the disk."""
    context = browser.new_context(offline=True)
    faults = []
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("requestfailed", lambda sent: "ABORTED" in sent.failure or faults.append(sent.url))
    context.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))

    def open_page(path):
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Gives one of SITES by its name, built once however many processes run the tests."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def find(name):
        folder = shared / f"site-{name}"
        with FileLock(shared / f"site-{name}.lock"):
            if not (folder / "reports/index.html").exists():
                build_site(folder, *SITES[name])
        return Project(folder)

    return find
