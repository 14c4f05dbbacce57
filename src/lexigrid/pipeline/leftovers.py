"""Find what no run needs any more: old shards, and caches that have gone unused."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexigrid.pipeline.steps import Step
from lexigrid.storage.files import cache_folder
from lexigrid.storage.provenance import is_as_recorded, read_record, record_file
from lexigrid.storage.tables import CHECKSUM_MARK

PROCESSED = Path("data/processed")
UNUSED_DAYS = 30
HASH = "[0-9a-f]{16}"
TABLES = ("lexicons", "corpora", "patterns", "wordnet", "known", "dice")
KERNEL_FILES = re.compile(r"lock|checksum|.+\.(nbi|nbc|kernel|lock)")


class Leftover(NamedTuple):
    path: Path
    megabytes: float
    why: str


def old_shards(steps: Iterable[Step]) -> Iterator[Leftover]:
    """Shards that neither the present config asks for nor any stored result was made from."""
    wanted = {output for step in steps for output in step.outputs}
    for folder in sorted(PROCESSED.glob("*/*/*/shards")):
        records = [read_record(str(table)) for table in folder.parent.glob("*.parquet")]
        used = {path for record in records if record for path in record.recipe.inputs}
        needed = used | wanted
        # With no result made from any of them, a run was cut short, and can still use them.
        if any(path.startswith(f"{folder}/") for path in used):
            for shard in sorted(folder.rglob("*.parquet")):
                if str(shard) not in needed and is_as_recorded(str(shard)):
                    yield _leftover(shard, "a shard that no result uses")


def unused_caches(days: int) -> Iterator[Leftover]:
    for entry in sorted(filter(_is_our_cache, cache_folder().glob("*/*"))):
        used = max(path.stat().st_mtime for path in [entry, *entry.rglob("*")])
        if (unused := (time.time() - used) / 86_400) >= days:
            yield _leftover(entry, f"a cache, unused for {unused:.0f} days")


def _is_our_cache(entry: Path) -> bool:
    """By its name and its content, since $LEXIGRID_CACHE may hold other programs' files too.

    WordNet's download is not among them: it cannot be made again without a network.
    """
    kind = entry.parent.name
    if entry.is_dir():
        is_named = kind == "kernels" and re.fullmatch(rf"\w+-{HASH}", entry.name)
        return bool(is_named) and all(KERNEL_FILES.fullmatch(file.name) for file in entry.iterdir())
    if kind == "fingerprints" and re.fullmatch(HASH, entry.name):
        return bool(re.fullmatch(HASH.encode(), entry.read_bytes()))
    if kind in TABLES and re.fullmatch(rf"{HASH}-\w+\.parquet", entry.name):
        return CHECKSUM_MARK in entry.read_bytes()
    return kind == "vega" and entry.name.endswith(".js.z")


def remove(leftover: Leftover) -> None:
    if leftover.path.is_dir():
        shutil.rmtree(leftover.path)
    else:
        leftover.path.unlink(missing_ok=True)
    if leftover.path.is_relative_to(PROCESSED):
        record_file(str(leftover.path)).unlink(missing_ok=True)


def _leftover(path: Path, why: str) -> Leftover:
    files = filter(Path.is_file, [path, *path.rglob("*")])
    return Leftover(path, sum(file.stat().st_size for file in files) / 1e6, why)
