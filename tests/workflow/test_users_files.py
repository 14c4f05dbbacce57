"""A run replaces only what it wrote."""

import os
import shutil
from pathlib import Path

import polars as pl
import pytest

import lexigrid
from lexigrid.pipeline import guard
from lexigrid.storage.files import cache_folder
from lexigrid.storage.tables import cached_tables
from project import SMALL_LIST

GRIDS = "data/processed/small/squares/3x3/grids"


@pytest.mark.parametrize(
    ("theirs", "output"),
    [
        ("reports/other/squares.html", "reports/other/squares.html"),
        ("data/processed/other/words.parquet", "data/processed/other/words.parquet"),
        (f"{GRIDS}/notes.txt", GRIDS),
    ],
)
def test_a_file_that_we_did_not_write_is_refused(copy, monkeypatch, theirs, output):
    monkeypatch.chdir(copy.folder)
    guard.spare_users_files([output], is_dry=False)
    copy.write(theirs, "mine")
    with pytest.raises(lexigrid.InputError, match=f"{theirs} was not written by lexigrid"):
        guard.spare_users_files([output], is_dry=False)


def test_our_own_files_are_known_even_without_their_records(copy, monkeypatch):
    monkeypatch.chdir(copy.folder)
    shutil.rmtree("data/processed/_shared/records")
    ours = [*Path("reports").rglob("*.*"), *Path("data").rglob("*.parquet"), GRIDS]
    guard.spare_users_files(map(str, ours), is_dry=False)
    assert not guard.ALTERED.exists()


@pytest.mark.slow
def test_a_dictionary_that_lies_where_a_result_goes_stops_the_run(copy):
    inside = copy.write(f"{GRIDS}/small.txt", SMALL_LIST)
    said = copy.lexigrid("run", "--dictionary", inside, status=2).stderr
    assert f"lies where the run writes {GRIDS}" in said
    assert inside.exists()


@pytest.mark.slow
def test_another_file_of_the_same_name_is_refused_with_advice_that_works(copy):
    copy.write("b/small.txt", SMALL_LIST[::2])
    said = copy.lexigrid("run", "--dictionary", "b/small.txt", status=2).stderr
    assert "came from small.txt" in said
    assert "dictionaries: {small2: {path: b/small.txt}} and dictionary: small2" in said
    copy.change(dictionaries={"small2": {"path": "b/small.txt"}}, dictionary="small2")
    copy.run("data/processed/small2/words.parquet")
    kept = [len(copy.table(f"{name}/words.parquet")) for name in ("small", "small2")]
    assert kept == [len(SMALL_LIST), len(SMALL_LIST[::2])]


def test_clean_removes_only_our_own_old_files_from_a_shared_cache(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("LEXIGRID_CACHE", str(project.folder / "cache"))
    for key in ("old", "new"):
        cached_tables("lexicons", key, [key], lambda: [pl.DataFrame({"word": ["a"]})])
    (old,), (new,) = (cache_folder("lexicons").glob(f"*-{key}.parquet") for key in ("old", "new"))
    names = """theirs/a fonts/Theirs.ttf kernels/python3/kernel.json kernels/a-0123456789abcdef/b
        lexicons/0123456789abcdef-mine.parquet fingerprints/0123456789abcdef wordnet/wordnet.zip"""
    theirs = [project.write(f"cache/{name}", "theirs") for name in names.split()]
    for path in set((project.folder / "cache").rglob("*")) - {new}:
        os.utime(path, (0, 0))
    assert [leftover.path for leftover in lexigrid.clean()] == [old]
    assert [path for path in [old, new, *theirs] if not path.exists()] == [old]
