"""Time the kernels beside the baseline, outside programs and another checkout of lexigrid.

Every program runs in turn, round after round, on one core. Times are CPU seconds, without
compiling or loading. A ratio is printed only if the answers agree. A job is one of:

    boggle      sample boards
    5v          the 5×5 double squares whose top-left letter is v
    5x5         the whole search, estimated from a sample of its first rows (see checkout.py)
"""

import argparse
import json
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

import baseline
import numpy as np
import polars as pl

from lexigrid.boggle.game.dice import find_edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.odds.samples import sample_boards
from lexigrid.boggle.odds.statistics import summarise
from lexigrid.commands.options import open_words
from lexigrid.errors import InputError
from lexigrid.squares.query.query import Query
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.plans import list_tasks, task_keys

JOBS = ["boggle", "4b", "5v", "6y", "7y", "8y"]

Run = Callable[[], tuple[Any, float]]
"""Does a job, and returns its answer and its CPU seconds."""


class Rival(NamedTuple):
    name: str
    run: Run
    agrees: Callable[[Any, Any], bool] = np.array_equal
    """Given our answer and the rival's."""


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def outside(command: str, key: str, **values: object) -> tuple[Any, float]:
    parts = [part for piece in shlex.split(command) if (part := piece.format(**values))]
    printed = json.loads(subprocess.run(parts, check=True, stdout=subprocess.PIPE).stdout)
    return printed[key], printed["cpu_seconds"]


def in_checkout(checkout: Path | None, *arguments: object) -> tuple[Any, float]:
    """Run checkout.py on a checkout's code, with its own Python if it has one. None is this one."""
    python, environment = Path(sys.executable), dict(os.environ)
    if checkout:
        own = checkout / ".venv/bin/python"
        python, environment["PYTHONPATH"] = own if own.exists() else python, str(checkout / "src")
    command = [python, Path(__file__).with_name("checkout.py"), *map(str, arguments)]
    printed = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout
    answer, seconds = json.loads(printed)
    return answer, seconds


def race(job: str, ours: Run, rivals: list[Rival], rounds: int) -> None:
    seconds: list[list[float]] = []
    for _ in range(rounds):
        answer, *times = ours()
        for rival in rivals:
            theirs, taken = rival.run()
            if not rival.agrees(answer, theirs):
                sys.exit(f"{job}: {rival.name} gives another answer, so there is no ratio.")
            times.append(taken)
        seconds.append(times)
    print(f"{job}: {median(times[0] for times in seconds):.3f} s")
    for index, rival in enumerate(rivals, 1):
        ratios = [times[index] / times[0] for times in seconds]
        print(
            f"    {rival.name}: {median(times[index] for times in seconds):.3f} s, "
            f"ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def race_boggle(words: pl.DataFrame, path: Path, options: argparse.Namespace) -> None:
    edition, boards = find_edition("new"), range(options.boards)
    trie = face_trie(words["word"], edition)
    ours = partial(sample_boards, trie, words, edition, 1)

    def textbook(numbers: range) -> np.ndarray:
        return baseline.boards_with_word(trie, len(words), edition, roll(edition, 1, numbers))

    def same_counts(sample: Any, counts: np.ndarray) -> bool:
        seen = np.flatnonzero(counts)
        return np.array_equal(sample.counts.to_numpy().T, [seen, counts[seen]])

    def same_mean(sample: Any, mean: float) -> bool:
        """An outside program rolls its own boards, so it agrees to within sampling error."""
        row = summarise(sample.tallies).filter(measure="words").row(0, named=True)
        return abs(mean - row["mean"]) <= 2.5 * math.sqrt(2) * (row["high"] - row["mean"])

    def same_total(sample: Any, total: int) -> bool:
        return bool(sample.counts.to_numpy()[:, 1].sum() == total)

    ours(range(9))
    rivals = [
        Rival(str(one), partial(in_checkout, one, path, "boggle", len(boards)), same_total)
        for one in options.against
    ]
    if not options.no_baseline:
        textbook(range(9))
        rivals.append(Rival("baseline", partial(timed, partial(textbook, boards)), same_counts))
    for command in options.boggle_command:
        run = partial(outside, command, "mean_words", words=path, boards=len(boards))
        rivals.append(Rival(command, run, same_mean))
    race(
        f"Boggle, {len(boards):,} boards",
        partial(timed, partial(ours, boards)),
        rivals,
        options.rounds,
    )


def race_whole_size(path: Path, job: str, options: argparse.Namespace) -> None:
    arguments = path, job, options.sample, options.seed
    rivals = [Rival(str(one), partial(in_checkout, one, *arguments)) for one in options.against]
    name = f"All {job} double squares, from {options.sample:.1%} of the first rows"
    race(name, partial(in_checkout, None, *arguments), rivals, options.rounds)


def race_corner(words: pl.DataFrame, path: Path, job: str, options: argparse.Namespace) -> None:
    size, corner = int(job.rstrip(ascii_lowercase)), job.lstrip(digits)
    vocabulary = words.filter(length=size)["word"]
    nodes, _, allowed = baseline.square_tables(vocabulary, corner)
    rivals = []
    if not options.no_baseline:
        baseline.double_squares(nodes, size, 0)
        textbook = partial(baseline.double_squares, nodes, size, allowed)
        rivals.append(Rival("baseline", partial(timed, textbook)))
    for command in options.squares_command:
        run = partial(outside, command, "double", words=path, size=size, corner=corner)
        rivals.append(Rival(command, run))
    finder = search_for(Query.parse(size, template=corner.ljust(size, ".")), vocabulary)
    tasks = task_keys(list_tasks(finder))

    def ours() -> int:
        return sum(step.grids.shape[1] for step in finder.steps(tasks))

    search_for(Query.parse(2), pl.Series(["at", "to"])).estimate()
    name = f"{size}x{size} double squares" + (f", top-left {corner}" if corner else "")
    race(name, partial(timed, ours), rivals, options.rounds)


def parse_options() -> argparse.Namespace:
    style = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style)
    parser.add_argument("jobs", nargs="*", default=JOBS)
    parser.add_argument("--dictionary", default="enable")
    parser.add_argument("--boards", type=int, default=500_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sample", type=float, default=0.02, help="the share of first rows")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--no-baseline", action="store_true", help="for long searches")
    rival = partial(parser.add_argument, action="append", default=[])
    rival("--against", type=Path, help="another checkout, to race at boggle and at whole sizes")
    prints = "; prints JSON with cpu_seconds and "
    rival("--boggle-command", help=f"takes {{words}} and {{boards}}{prints}mean_words")
    rival("--squares-command", help=f"takes {{words}}, {{size}} and {{corner}}{prints}double")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    words = open_words(options.dictionary)[1].words
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        words.select("word").write_csv(path, include_header=False)
        for job in options.jobs:
            if job == "boggle":
                race_boggle(words, path, options)
            elif re.fullmatch(r"(\d+)x\1", job):
                race_whole_size(path, job, options)
            elif re.fullmatch(r"\d+[a-z]?", job):
                race_corner(words, path, job, options)
            else:
                raise InputError(f"'{job}' is not a job. See --help.")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
