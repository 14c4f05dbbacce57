import re
import shutil

import polars as pl
import pytest

import lexigrid
from lexigrid.results import TABLES, every_schema
from lexigrid.storage.schema import ROWS, Schema, SchemaError


def test_every_table_of_a_run_has_exactly_one_schema_and_matches_it(built):
    processed = built.folder / "data/processed"
    for file in processed.rglob("*.parquet"):
        name = str(file.relative_to(processed))
        (schema,) = [one for one in every_schema().values() if one.labels_of(name) is not None]
        schema.check(pl.read_parquet_schema(file))


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ({"row_1": ["a"]}, "n is missing"),
        ({"row_1": ["a"], "n": [1.5]}, "n is Float64, and should be Int64"),
        ({"row_1": ["a"], "n": [1], "spare": [1]}, "spare is Int64, and should be left out"),
        ({"row_2": ["a"], "n": [1]}, "row_1 is missing"),
    ],
)
def test_a_table_that_breaks_its_schema_is_not_written(tmp_path, columns, fault):
    with pytest.raises(SchemaError, match=fault):
        Schema("x", {ROWS: pl.String, "n": pl.Int64}).write(pl.DataFrame(columns), tmp_path / "x")
    assert list(tmp_path.iterdir()) == []


def test_only_the_documented_tables_are_listed_each_with_what_it_holds(built):
    results = lexigrid.load_results(built.folder)
    assert set(TABLES) <= set(every_schema())
    assert {"words", "boggle/odds", "squares/best"} <= set(results.names)
    assert not [name for name in results.names if re.search("/trie|shards|plan$|patterns", name)]
    assert re.search(r"rejected +Each dropped entry", repr(results))
    assert list(results.contents) == results.names


def test_tables_stack_with_their_dictionary_dice_and_size(copy):
    processed = copy.folder / "data/processed"
    shutil.copytree(processed / "small", processed / "twin [2]")
    shutil.copytree(processed / "small/boggle/new", processed / "small/boggle/mine")
    results = lexigrid.load_results(copy.folder)
    odds = copy.table("small/boggle/new/odds.parquet")
    assert dict(results.table("odds").group_by("dictionary").len().rows()) == {
        "small": 2 * len(odds),
        "twin [2]": len(odds),
    }
    assert results.table("boggle/odds", dice="mine").drop("dictionary", "dice").equals(odds)
    assert set(results.table("edition")["dice"]) == {"new", "mine"}
    assert "AAEEGN" in results.table("edition")["dice_faces"][0]
    grids = results.table("grids", dictionary="twin [2]", size=3)
    assert grids.columns == ["dictionary", "size", "row_1", "row_2", "row_3"]
    assert len(grids) == results.table("squares/summary")["count"][0]


@pytest.mark.parametrize(
    ("name", "narrowing", "message"),
    [
        ("best", {}, "boggle/best, squares/best"),
        ("ods", {}, "boggle/odds"),
        ("odds", {"dice": "big"}, "stored for: small/new"),
        ("odds", {"size": 3}, "does not depend on the size"),
    ],
)
def test_a_table_that_is_not_there_is_refused_with_those_that_are(built, name, narrowing, message):
    with pytest.raises(lexigrid.InputError, match=message):
        lexigrid.load_results(built.folder).table(name, **narrowing)
