"""Bring a search's shards together: the folder of grids that users read."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from lexigrid.storage.tables import check_table, read_table

FEW = 500_000
"""Up to this many grids are ranked by reading them. More are quicker to search for again."""
NOT_STORED = "No grids are stored, because squares.store is best.\n"


def needs_frequencies(plan: Path | str, *, keep_all: bool) -> bool:
    """Whether shards must count their grids by familiarity, since too few will be stored for that.

    Otherwise they know nothing of frequencies, and a new frequency list repeats no search.
    """
    return not keep_all and read_table(plan, ["grids"])["grids"].sum() > FEW / 4


def count_shards(plan: Path | str) -> int:
    """A search with no tasks still has one shard, which gives its empty tables."""
    return max(1, read_table(plan, ["shard"])["shard"].n_unique())


def publish_grids(shards: Sequence[Path], folder: Path, *, keep_all: bool) -> None:
    """Fill a folder with links to exactly these shards, and delete those of older plans."""
    for shard in shards:
        check_table(shard)
    folder.mkdir(parents=True, exist_ok=True)
    for old in {*folder.iterdir(), *shards[0].parent.iterdir()} - set(shards):
        if re.fullmatch(r"\d+\.parquet", old.name) or _is_our_note(old):
            old.unlink()
    if not keep_all:
        (folder / "README.txt").write_text(NOT_STORED)
        return
    for shard in shards:
        try:
            os.link(shard, folder / shard.name)
        except OSError:  # Not every file system has hard links.
            shutil.copyfile(shard, folder / shard.name)


def _is_our_note(path: Path) -> bool:
    return path.name == "README.txt" and path.read_bytes() == NOT_STORED.encode()
