"""Time the reading and cleaning of long lists, each in a new process with an empty cache.

python benchmarks/cleaning.py [--words 500000 1000000 2000000] [--forms plain csv]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

FORMS = {
    "plain": ("txt", "", lambda word, n: f"{word}\n", ""),
    "accents": ("txt", "", lambda word, n: f"{word.replace('e', 'é')}\n", ""),
    "scrabble": ("txt", "", lambda word, n: f"{word.upper()} a made-up word [n -S]\n", ""),
    "counts": ("txt", "", lambda word, n: f"{word} {10**10 // (n + 1)}\n", ""),
    "csv": ("csv", "word,count\n", lambda word, n: f'"{word}",{n}\n', ""),
    "json": ("json", "[", lambda word, n: "," * (n > 0) + json.dumps({"word": word}), "]"),
}


def made_up_words(count: int) -> Iterator[str]:
    chance = random.Random(1)
    for _ in range(count):
        yield "".join(chance.choices(ascii_lowercase, k=chance.randint(5, 14)))


def measure(path: Path) -> tuple[float, float, float]:
    """Seconds on the clock, CPU seconds and peak megabytes of `lexigrid words`."""
    command = [Path(sys.executable).with_name("lexigrid"), "words", "--dictionary", path]
    command += ["--language", "en"]  # Made-up words with accents do not look like English.
    environment = {**os.environ, "LEXIGRID_CACHE": str(path.parent / "cache")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=path.parent, env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"lexigrid failed on {path.name}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[500_000, 1_000_000, 2_000_000])
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=["plain"])
    arguments = parser.parse_args()
    print("| Form | Words | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    for form in arguments.forms:
        suffix, opening, line, closing = FORMS[form]
        for count in arguments.words:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"list.{suffix}")
                with path.open("w", encoding="utf-8") as file:
                    file.write(opening)
                    file.writelines(line(word, n) for n, word in enumerate(made_up_words(count)))
                    file.write(closing)
                seconds, cpu, megabytes = measure(path)
            print(f"| {form} | {count:,} | {seconds:.1f} | {cpu:.1f} | {megabytes:,.0f} |")


if __name__ == "__main__":
    main()
