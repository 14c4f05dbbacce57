"""Search one shard, and stream its grids to Parquet."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.grids import Grids, regrouped, row_names, spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import BLOCK
from lexigrid.squares.shards.grid_folder import FEW
from lexigrid.squares.shards.plans import task_keys
from lexigrid.squares.shards.progress import start_notes, tracked
from lexigrid.storage.tables import METADATA, read_table, sealed

ROW_GROUP = 1 << 22
"""About how many words go in one of Parquet's row groups. It bounds memory."""
COUNTED_AT_ONCE = 1 << 17
"""Words. Smaller batches would cost more in calls than in counting."""
OPTIONS = {
    "compression": "zstd",
    "store_schema": False,  # So that readers see plain strings.
    "write_statistics": False,
    "dictionary_pagesize_limit": 1 << 30,
}


def search_shard(
    search: GridSearch,
    plan: Path,
    shard: int,
    path: Path,
    *,
    logs: Path,
    keep_all: bool,
    counters: Iterable[Callable[[Grids], object]],
) -> pl.DataFrame:
    """Write a shard's grids to `path`, and return one row: count, nodes, seconds.

    Without `keep_all` only the first FEW are written. If that is all of them, the best can be
    picked without searching again. Every grid goes to `counters`. Progress is noted in `logs`.
    """
    tasks, notes = read_table(plan).filter(shard=shard), start_notes(plan, logs, shard)
    done = notes.progress

    def kept() -> Iterator[Grids]:
        steps = tracked(search.steps(task_keys(tasks)), tasks, done, notes.show)
        for grids in regrouped((step.grids for step in steps), COUNTED_AT_ONCE):
            for count in counters:
                count(grids)
            if keep_all or done.squares <= FEW:
                yield grids

    write_grids(kept(), search.query, search.vocabulary, path)
    notes.close()
    logging.getLogger(__name__).info("%d tasks gave %d grids", done.tasks, done.squares)
    return pl.DataFrame([{"count": done.squares, "nodes": done.nodes, "seconds": done.seconds}])


def write_grids(blocks: Iterable[Grids], query: Query, vocabulary: pl.Series, path: Path) -> None:
    """Write batches of grids as columns `row_1`… of strings.

    Parquet stores a column of few strings as numbers and a list. Where each row is one word, that
    is what we have, so the words go in as a dictionary array and are never spelled out.
    """
    rows = query.shape.rows
    if query.one_entry_a_line:
        kind = pa.dictionary(pa.int32(), pa.string())
        columns_of = _numbered_rows(vocabulary, query.template)
        blocks = (batch[:rows] for batch in blocks)
    else:
        kind, columns_of = pa.large_string(), _spelled_rows(vocabulary, query)
    schema = pa.schema(dict.fromkeys(row_names(rows), kind))
    with sealed(path) as partial, pq.ParquetWriter(partial, schema, **OPTIONS) as writer:
        for group in regrouped(blocks, ROW_GROUP):
            batch = pa.record_batch(columns_of(group), schema=schema)
            writer.write_batch(batch, row_group_size=len(batch))
        writer.add_key_value_metadata(METADATA)


def _numbered_rows(
    vocabulary: pl.Series, template: Iterable[str]
) -> Callable[[Grids], list[pa.Array]]:
    """Each row's list is the vocabulary, between the blocks that the row has."""
    lists = []
    for row in template:
        before, after = (
            BLOCK * (len(row) - len(cut(row, BLOCK))) for cut in (str.lstrip, str.rstrip)
        )
        lists.append(pa.array((before + vocabulary + after).to_list(), pa.string()))
    return lambda grids: [
        pa.DictionaryArray.from_arrays(numbers, words, safe=False)
        for numbers, words in zip(grids.view(np.int32), lists, strict=True)
    ]


def _spelled_rows(vocabulary: pl.Series, query: Query) -> Callable[[Grids], list[pa.Array]]:
    return lambda grids: [
        row.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
        for row in spell_rows(query, grids, vocabulary)
    ]
