"""A whole search in one process, for the command line and for notebooks."""

from collections.abc import Generator

import polars as pl

from lexigrid.squares.finder import Finder
from lexigrid.squares.progress import Bar, tracked
from lexigrid.squares.puzzle import Puzzle
from lexigrid.squares.shards import list_tasks, task_keys
from lexigrid.squares.vocabulary import Grids


def find_grids(
    puzzle: Puzzle, vocabulary: pl.Series, *, seed: int = 0, threads: int = 1, watch: bool = False
) -> Generator[Grids, None, None]:
    """Every grid, in blocks, in an order that `seed` decides. `watch` shows a progress bar."""
    finder = Finder(puzzle, vocabulary)
    tasks = list_tasks(finder, seed)
    bar = Bar(f"{puzzle.shape}, {len(vocabulary):,} words", len(tasks))
    steps = finder.steps(task_keys(tasks), threads)
    try:
        for step in tracked(steps, tasks, bar.progress, bar.show if watch else lambda: None):
            if step.grids.size:
                bar.wipe()
                yield step.grids
    finally:
        steps.close()
        bar.close()
