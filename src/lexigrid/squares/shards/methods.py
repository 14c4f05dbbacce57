"""Choose how to search for a query's grids."""

from itertools import islice

import polars as pl

from lexigrid.squares.fill.search import FillSearch
from lexigrid.squares.join.courses import plain_course, quick_course
from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.query.grid_search import GridSearch
from lexigrid.squares.query.query import Query

MOST_PLACEMENTS = 40
"""The join needs tries for each placement of the required words, and the fill does not."""


def suits_the_join(query: Query) -> bool:
    return query.one_entry_a_line and not any(islice(query.each_placement(), MOST_PLACEMENTS, None))


def search_for(query: Query, vocabulary: pl.Series, *, only_some: bool = False) -> GridSearch:
    """The join where it applies, and the fill elsewhere.

    A reader who wants `only_some` of the grids is not kept waiting while routes are tried.
    """
    if not suits_the_join(query):
        return FillSearch(query, vocabulary)
    return JoinSearch(query, vocabulary, choose=plain_course if only_some else quick_course)
