"""Time the first fill of six 15×15 crossword patterns, in CPU seconds on one core."""

import argparse
import sys
from functools import partial
from statistics import median

import polars as pl
from kernels import timed

from lexigrid.commands.options import open_words
from lexigrid.errors import InputError
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import vocabulary_for
from lexigrid.squares.shards.whole_search import in_order

TOP_HALVES = [
    "....#.....#.... ....#.....#.... ....#.....#.... .......#....... "
    "###....#....### ......#........ .....#.....#... ....#.....#....",
    "...#....#...... ...#....#...... ........#...... ......#.....### "
    "###...#........ .......#...#... ....#....#..... .....#...#.....",
    "....#....#..... ....#....#..... ....#....#..... ............... "
    "###...#....#... ......#...##... .....#....#.... ....#.....#....",
    "....#.....#.... ....#.....#.... ............... ...#....#...... "
    ".......#....### .....#......... ###...#....#... ....#.....#....",
    ".....#....#.... .....#....#.... ..........#.... ...#....#...... "
    "......#.....### ###....#....... ....#....#..... .....#...#.....",
    "......#........ ......#........ ......#........ ...#....#...... "
    "....#.....#.... .....#.....#... .......#....... ###....#....###",
]
"""Of 15×15 patterns, down to the middle row. The rest is the top turned half round."""
SEEDS = range(5)


def query_of(template: str, mode: str) -> Query:
    rows = template.split("/")
    return Query.parse(f"{len(rows)}x{len(rows[0])}", mode, template)


def first_fill(query: Query, words: pl.Series, seed: int | None) -> bool:
    vocabulary = vocabulary_for(query, words)
    batches = in_order(query, vocabulary, only_some=True, shuffle=seed, threads=1, watch=False)
    return any(grids.size for grids in batches)


def time_first_fills(words: pl.Series) -> None:
    for half in TOP_HALVES:
        rows = half.split()
        query = query_of("/".join(rows + [row[::-1] for row in rows[-2::-1]]), "double")
        found, plain = timed(partial(first_fill, query, words, None))
        shuffled = [timed(partial(first_fill, query, words, seed))[1] for seed in SEEDS]
        print(
            f"15x15, {len(query.entries)} entries of up to {query.lengths[0]} letters: "
            f"{'first fill' if found else 'no fill'} in {plain:.2f} s; with --shuffle, "
            f"median {median(shuffled):.2f} s and at most {max(shuffled):.2f} s",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dictionary", default="enable")
    words = open_words(parser.parse_args().dictionary)[1].words["word"]
    first_fill(query_of("q.#../.....", "any"), words, None)  # Compile or load the kernel.
    time_first_fills(words)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
