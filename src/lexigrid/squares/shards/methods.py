"""Choose how to search for a query's grids. The rarer searches are imported only when needed."""

import polars as pl

from lexigrid.squares.join.courses import plain_course, quick_course
from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.placements import has_few_lists
from lexigrid.squares.query.query import Query


def search_for(
    query: Query,
    vocabulary: pl.Series,
    tries: pl.DataFrame | None = None,
    *,
    only_some: bool = False,
) -> GridSearch:
    """The quickest search that applies. `tries` is what its `tries_table` gave before.

    A reader who wants `only_some` of the grids is not kept waiting while routes are tried.
    """
    if not has_few_lists(query):
        from lexigrid.squares.fill.search import FillSearch

        return FillSearch(query, vocabulary)
    if query.mode == "symmetric":
        from lexigrid.squares.symmetric.search import SymmetricSearch

        return SymmetricSearch(query, vocabulary, tries)
    return JoinSearch(query, vocabulary, tries, plain_course if only_some else quick_course)
