"""What released commits stored and printed for a small project, against what this code does.

Each zip holds the project after that commit's run, and the config that the commit shipped. In that
of a7281a5, an editor has then changed a clue. commands.json holds what 4f36ab1's commands printed.
"""

import json
import re
import shutil
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

import lexigrid
from lexigrid.cli import app
from lexigrid.config import load_config
from lexigrid.results import every_schema
from project import Project

HERE = Path(__file__).parent
MADE_ANEW = r"squares/3x3/(tries|plan|best|shards/words)|/trie|puzzles/|meanings|hidden"
"""Working files, and choices that follow today's glossary, clues and filters."""
PRINTED = json.loads((HERE / "commands.json").read_text())


@pytest.fixture(params=["4f36ab1", "a7281a5"])
def old(project, monkeypatch, request):
    shutil.unpack_archive(HERE / f"{request.param}.zip", project.folder)
    monkeypatch.chdir(project.folder)
    return project


def test_every_stored_table_opens_whole(old):
    processed = old.folder / "data/processed"
    files = list(processed.rglob("*.parquet"))
    assert len(files) > 30
    for file in files:
        name = str(file.relative_to(processed))
        (schema,) = [one for one in every_schema().values() if one.labels_of(name) is not None]
        plain, read = pl.read_parquet(file), schema.read(file)
        assert read.select(plain.columns).equals(plain), name
        schema.check(read.schema)
    assert len(lexigrid.load_results().table("odds", dictionary="small")) == 101


def test_the_released_config_file_loads_with_its_values(old):
    config = load_config(old.folder / "default-config.yaml")
    assert (config.boggle.sample_size, config.squares.sizes) == (1_497_867, [3, 4, 5, 6, 7, 8])
    assert (config.squares.word, config.squares.template, config.squares.ban) == (None, None, [])


@pytest.mark.parametrize("old", ["4f36ab1"], indirect=True)
@pytest.mark.parametrize("command", PRINTED)
def test_a_released_command_line_prints_what_it_did(old, command):
    done = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    lines = done.stdout.splitlines()
    if "--json" not in command:
        assert sorted(lines) == sorted(PRINTED[command])
        return
    for now, then in zip(map(json.loads, lines), map(json.loads, PRINTED[command]), strict=True):
        assert {key: now.get(key) for key in then} == then


@pytest.mark.slow
def test_a_run_over_released_results_gives_the_same_figures(old, tmp_path_factory):
    before = Project(shutil.copytree(old.folder, tmp_path_factory.mktemp("old") / "project"))
    sheet = old.folder / "data/clues/small/clues.csv"
    edited = sheet.read_bytes() if sheet.exists() else None
    if not edited:
        old.change(boggle={"prove": 0})  # 4f36ab1 did not replace estimates by exact odds.
    old.change(compare=[])
    assert "altered" not in old.lexigrid("status").stdout
    old.run()
    if edited:
        assert sheet.read_bytes() == edited
        assert "Drink at four" in (old.folder / "reports/small/puzzles/01.ipuz").read_text()
    after = old.tables()
    results = {
        path: table for path, table in before.tables().items() if not re.search(MADE_ANEW, path)
    }
    assert len(results) > 25
    for path, then in results.items():
        then = then.drop("nodes", strict=False)  # The work of the search, and no result.
        now = after[path].select(then.columns)
        if "/grids/" in path:
            now, then = now.sort(pl.all()), then.sort(pl.all())
        assert now.equals(then), path
