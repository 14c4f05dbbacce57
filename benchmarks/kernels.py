"""Race the kernels against textbook C, and print every ratio that docs/performance.md claims.

Each program runs in turn, round after round, on one core. Times are CPU seconds, without compiling
or reading the list. A ratio is printed only if the answers agree. It needs a C compiler, `cc`.
A job is one of:

    boggle            sample boards
    5v                the 5×5 double squares whose top-left letter is v
    symmetric-7       all 7×7 symmetric squares
    '#q.../.....'     the fills of a template
"""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from operator import eq
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import polars as pl

from lexigrid.boggle.game.dice import find_edition
from lexigrid.boggle.odds.samples import sample_boards
from lexigrid.boggle.odds.statistics import summarise
from lexigrid.boggle.solver.directions import two_way_trie
from lexigrid.commands.options import open_words
from lexigrid.errors import InputError
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import vocabulary_for
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.plans import list_tasks, task_keys

YARDSTICKS = Path(__file__).with_name("yardstick")
MINIS = ["##joy/#..../...../....#/...##", "##y.../#y..../....../....../.....#/....##"]
JOBS = ["boggle", "4b", "5v", "6y", "7y", "8y", "symmetric-7", "symmetric-8", *MINIS]
BOARDS = 500_000


class Race(NamedTuple):
    title: str
    ours: Callable[[], Any]
    yardstick: str
    arguments: list[object]
    """Of the yardstick, after the word list."""
    answer: str
    """Its key in what the yardstick prints."""
    agree: Callable[[Any, Any], bool] = eq


def boggle_race(words: pl.DataFrame) -> Race:
    edition = find_edition("new")
    trie = two_way_trie(words["word"], edition)

    def same_mean(sample: Any, mean: float) -> bool:
        """The yardstick rolls its own boards, so it agrees to within sampling error."""
        row = summarise(sample.tallies).filter(measure="words").row(0, named=True)
        return abs(mean - row["mean"]) <= 2.5 * math.sqrt(2) * (row["high"] - row["mean"])

    def ours() -> Any:
        return sample_boards(trie, words, edition, 1, range(BOARDS))

    return Race(f"Boggle, {BOARDS:,} boards", ours, "boggle", [BOARDS], "mean_words", same_mean)


def counter(query: Query, words: pl.Series, listing: bool) -> Callable[[], int]:
    """Like the yardsticks, it builds its tries before the clock starts."""
    search = search_for(query, vocabulary_for(query, words))
    search.only_counts = not listing
    tasks = task_keys(list_tasks(search))
    return lambda: sum(step.found for step in search.steps(tasks))


def race_of(job: str, words: pl.DataFrame, listing: bool) -> Race:
    if job == "boggle":
        return boggle_race(words)
    if match := re.fullmatch(r"(\d+)([a-z])", job):
        size, corner = int(match[1]), match[2]
        ours = counter(Query.parse(size, template=corner.ljust(size, ".")), words["word"], listing)
        title = f"{size}x{size} double squares, top-left {corner}"
        return Race(title, ours, "squares", [size, corner], "double")
    if match := re.fullmatch(r"symmetric-(\d+)", job):
        size = int(match[1])
        ours = counter(Query.parse(size, "symmetric"), words["word"], listing)
        return Race(f"{size}x{size} symmetric squares", ours, "symmetric", [size], "symmetric")
    if "/" in job:
        rows = job.split("/")
        query = Query.parse(f"{len(rows)}x{len(rows[0])}", "any", job)
        ours = counter(query, words["word"], listing)
        return Race(f"Fill {job}", ours, "fill", [job], "any")
    raise InputError(f"'{job}' is not a job. See --help.")


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def run(race: Race, word_file: Path, rounds: int) -> None:
    program, source = word_file.with_name(race.yardstick), YARDSTICKS / f"{race.yardstick}.c"
    if not program.exists():
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    command = [program, word_file, *map(str, race.arguments)]
    race.ours()  # It may have to compile.
    ours, theirs = [], []
    for _ in range(rounds):
        answer, seconds = timed(race.ours)
        printed = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        if not race.agree(answer, printed[race.answer]):
            sys.exit(f"{race.title}: the yardstick gives another answer, so there is no ratio.")
        ours.append(seconds)
        theirs.append(printed["cpu_seconds"])
    ratios = [other / one for one, other in zip(ours, theirs, strict=True)]
    print(
        f"{race.title}: {median(ours):.2f} s against {median(theirs):.2f} s, "
        f"{median(ratios):.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f})",
        flush=True,
    )


def main() -> None:
    style = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style)
    parser.add_argument("jobs", nargs="*", default=JOBS)
    parser.add_argument("--dictionary", default="enable", help="a list of words in a to z")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--list", action="store_true", help="visit every grid, as a listing must")
    options = parser.parse_args()
    words = open_words(options.dictionary)[1].words
    with tempfile.TemporaryDirectory() as folder:
        word_file = Path(folder, "words.txt")
        words.select("word").write_csv(word_file, include_header=False)
        for job in options.jobs:
            run(race_of(job, words, options.list), word_file, options.rounds)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
