"""Time grids with blocks, beside outside programs. See docs/performance.md.

Times are CPU seconds on one core. Ours include choosing the words and setting the search up, and
leave out only compiling and reading the dictionary. A ratio is printed only if the counts agree.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import polars as pl
from kernels import Rival, outside, race, timed

from lexigrid.commands.options import open_words
from lexigrid.errors import InputError
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import vocabulary_for
from lexigrid.squares.shards.whole_search import find_grids, in_order

ONE_ENTRY_A_LINE = {
    "v": "#v.../...../...../...../....#",
    "joy": "##joy/#..../...../....#/...##",
    "y": "##y.../#y..../....../....../.....#/....##",
    "diamond": "##ask##/#.....#/......./......./......./#.....#/##...##",
}
SEVERAL_ENTRIES_A_LINE = {
    "wave": "###wave/##...../#....../...#.../......#/.....##/jump###",
    "ask": "ask#.../......./......./#.....#/......./......./...#yew",
}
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


def count(template: str, words: pl.Series) -> int:
    query = query_of(template, "any")
    return sum(grids.shape[1] for grids in find_grids(query, vocabulary_for(query, words)))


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
    templates = ONE_ENTRY_A_LINE | SEVERAL_ENTRIES_A_LINE
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = [*templates, "15x15"]
    parser.add_argument("jobs", nargs="*", default=jobs, help=f"{', '.join(jobs)}, or a template")
    parser.add_argument("--dictionary", default="enable")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--fill-command",
        action="append",
        default=[],
        help="takes {words} and {template}; prints JSON with any and cpu_seconds. A textbook "
        "program takes too long on `ask`, so give it only the other jobs",
    )
    options = parser.parse_args()
    words = open_words(options.dictionary)[1].words["word"]
    count("q./..", words), count("q.#../.....", words)  # Compile or load both kernels.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        words.to_frame().write_csv(path, include_header=False)
        for job in options.jobs:
            if job == "15x15":
                time_first_fills(words)
                continue
            template = templates.get(job, job)
            rivals = [
                Rival(command, partial(outside, command, "any", words=path, template=template))
                for command in options.fill_command
            ]
            race(template, partial(timed, partial(count, template, words)), rivals, options.rounds)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
