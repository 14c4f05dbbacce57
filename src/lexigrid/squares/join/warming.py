"""A tiny search, which makes the row join compile. It can run as a program."""

import gc

import polars as pl

from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.query.query import Query


def warm_join() -> None:
    """One kernel serves every size, mode and route."""
    JoinSearch(Query.parse(2), pl.Series(["at", "to"])).estimate()


if __name__ == "__main__":
    gc.disable()  # This process is brief, and collecting would be a quarter of its time.
    warm_join()
