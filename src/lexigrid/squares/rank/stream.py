"""Choose how to run a search whose grids are wanted as they come."""

from collections.abc import Generator
from contextlib import closing

import polars as pl

from lexigrid.squares.query.grids import Grids
from lexigrid.squares.query.query import Query
from lexigrid.squares.shards.whole_search import find_grids


def in_order(
    query: Query,
    vocabulary: pl.Series,
    *,
    only_some: bool,
    shuffle: int | None,
    threads: int,
    watch: bool,
) -> Generator[Grids, None, None]:
    """Every grid, in batches that may be empty. `only_some` says that the reader stops early."""
    seed = shuffle or 0
    if not query.one_entry_a_line and only_some:
        from lexigrid.squares.fill.search import FillSearch

        every_grid = (step.grids for step in FillSearch(query, vocabulary).soonest_first(seed))
    else:
        every_grid = find_grids(
            query,
            vocabulary,
            seed=seed,
            threads=threads,
            watch=watch,
            only_some=only_some or shuffle is not None,
        )
    with closing(every_grid):
        if shuffle is None:
            yield from every_grid
        else:
            from lexigrid.squares.rank.random_starts import shuffled

            yield from shuffled(query, vocabulary, seed, every_grid)
