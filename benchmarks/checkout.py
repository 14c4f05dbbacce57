"""Time one job on whichever lexigrid is imported, for kernels.py. Prints [answer, CPU seconds].

    python benchmarks/checkout.py WORDS boggle BOARDS
    python benchmarks/checkout.py WORDS 5x5 SHARE SEED

It imports by the first release's paths, which every checkout has.

Two checkouts may take different routes through a square, and a first row then covers different
grids. So each estimates its own whole search: it sorts its tasks by weight, runs an even SHARE of
them, scales their time up, and adds all of its set-up. The answers that must agree are the exact
counts of the squares that start with CORNER.
"""

import json
import random
import sys
import time

import polars as pl
from lexigrid.squares.puzzle import Puzzle

from lexigrid.squares.shards import list_tasks, task_keys

try:
    from lexigrid.squares.shards.methods import finder_for
except ImportError:
    from lexigrid.squares.finder import JoinSearch as finder_for

CORNER = "y"


def time_boggle(words: pl.DataFrame, boards: int) -> tuple[int, float]:
    from lexigrid.boggle.dice import find_edition
    from lexigrid.boggle.sampling import sample_boards
    from lexigrid.boggle.spelling import face_trie

    edition = find_edition("new")
    trie = face_trie(words["word"], edition)
    sample_boards(trie, words, edition, 1, range(9))
    start = time.process_time()
    sample = sample_boards(trie, words, edition, 1, range(boards))
    seconds = time.process_time() - start
    return int(sample.counts.to_numpy()[:, 1].sum()), seconds


def time_squares(words: pl.DataFrame, size: int, share: float, seed: int) -> tuple[int, float]:
    def count(finder, tasks: pl.DataFrame) -> int:
        return sum(step.grids.shape[1] for step in finder.steps(task_keys(tasks)))

    vocabulary = words.filter(length=size)["word"]
    corner = finder_for(Puzzle.parse(size, "any", CORNER.ljust(size, ".")), vocabulary)
    answer = count(corner, list_tasks(corner))

    start, step = time.process_time(), round(1 / share)
    finder = finder_for(Puzzle.parse(size), vocabulary)
    tasks = list_tasks(finder).sort("share", "first_row")
    set_up = time.process_time()
    drawn = tasks.gather_every(step, random.Random(seed).randrange(step))
    count(finder, drawn.sample(fraction=1, shuffle=True, seed=seed))
    return answer, set_up - start + (time.process_time() - set_up) * step


def main() -> None:
    path, job, amount, *seed = sys.argv[1:]
    words = pl.read_csv(path, has_header=False, schema={"word": pl.String})
    words = words.with_columns(length=pl.col("word").str.len_chars())
    if job == "boggle":
        print(json.dumps(time_boggle(words, int(amount))))
    else:
        print(json.dumps(time_squares(words, int(job.split("x")[0]), float(amount), int(*seed))))


if __name__ == "__main__":
    main()
