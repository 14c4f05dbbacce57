import polars as pl
import pytest

from lexigrid.errors import InputError
from lexigrid.storage.files import replacing
from lexigrid.storage.schemas.meanings import MEANINGS
from lexigrid.storage.tables import cached_tables, read_table, write_table

TABLE = pl.DataFrame({"word": ["cat", "lexigrid-crc32:00000000"], "length": [3, 4]})


def test_a_table_is_plain_parquet_with_a_format_version(tmp_path):
    path = tmp_path / "[a] table.parquet"
    write_table(TABLE, path)
    assert read_table(path).equals(TABLE)
    assert pl.read_parquet(path, glob=False).equals(TABLE)
    with path.open("rb") as file:
        assert pl.read_parquet_metadata(file)["lexigrid.format"] == "1"


def test_the_table_of_meanings_carries_wordnets_notice(tmp_path):
    path = tmp_path / "meanings.parquet"
    MEANINGS.write(pl.DataFrame({"word": "cat", "meaning": "feline", "source": "wordnet"}), path)
    assert "Copyright 2006 by Princeton" in pl.read_parquet_metadata(path)["wordnet_notice"]
    assert len(MEANINGS.read(path)) == 1


def test_any_changed_or_missing_byte_names_the_file_and_the_cure(tmp_path):
    path = tmp_path / "table.parquet"
    write_table(TABLE, path)
    whole = path.read_bytes()
    flipped = [whole[:i] + bytes([whole[i] ^ 16]) + whole[i + 1 :] for i in range(len(whole))]
    for damaged in [*flipped, *(whole[:end] for end in range(0, len(whole), 37))]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"table.parquet is damaged.*Delete it"):
            read_table(path)


def test_a_later_format_is_not_called_damage(tmp_path):
    TABLE.write_parquet(tmp_path / "new.parquet", metadata={"lexigrid.format": "2"})
    with pytest.raises(InputError, match="Upgrade lexigrid"):
        read_table(tmp_path / "new.parquet")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def fail_halfway():
        with replacing(path) as partial:
            partial.write_text("half")
            raise OSError(28, "No space left on device")

    path = tmp_path / "result.txt"
    path.write_text("old")
    with pytest.raises(OSError, match=r"result\.txt: No space left"):
        fail_halfway()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("result.txt", "old")]


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path))
    made = []

    def fetch():
        return cached_tables("kind", "key", ["one"], lambda: made.append(1) or [TABLE])[0]

    assert fetch().equals(fetch())
    assert len(made) == 1
    next(tmp_path.rglob("*.parquet")).write_bytes(b"PAR1")
    assert fetch().equals(TABLE)
    assert len(made) == 2
