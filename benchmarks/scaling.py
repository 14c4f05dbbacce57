"""Measure whole commands: more boards, more cores, storing grids, and starting up."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(sys.executable).parent


def measure(label: str, *command: object, folder: str) -> None:
    """Print a command's clock time, and the CPU time and peak memory of its processes."""
    start = time.monotonic()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([BIN / "lexigrid", *map(str, command)], cwd=folder, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed: lexigrid {' '.join(map(str, command))}")
    clock, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    print(f"{label:<42}{clock:7.2f} s {cpu:7.2f} CPU s {usage.ru_maxrss // 1024:5} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="the path of a word list")
    path = parser.parse_args().dictionary.resolve()
    words = ["--dictionary", path]
    with tempfile.TemporaryDirectory() as folder:
        measure("--help", "--help", folder=folder)
        for label in ("perhaps compiling", "compiled"):
            measure(f"solve, {label}", "solve", "pers/latg/sine/ters", *words, folder=folder)
            measure(f"odds, {label}", "odds", "teen", "keyboard", *words, folder=folder)
            measure(f"first 5x5, {label}", "squares", 5, "--limit", 1, *words, folder=folder)
            measure(f"one board, {label}", "sample", "--boards", 1, *words, folder=folder)
        for boards, cores in ((10**6, 1), (10**7, 1), (10**7, 2)):
            command = ["sample", "--boards", boards, "--cores", cores, *words]
            measure(f"{boards:,} boards, cores: {cores}", *command, folder=folder)
        for cores in (1, 2):
            command = ["squares", 5, "--count", "--cores", cores, *words]
            measure(f"count 5x5, cores: {cores}", *command, folder=folder)
        for size in (4, 5):
            target = f"data/processed/{path.stem}/squares/{size}x{size}/summary.parquet"
            command = [
                "run",
                target,
                "--cores",
                2,
                *words,
                "--config",
                f"squares={{sizes: {size}}}",
            ]
            measure(f"store {size}x{size} by workflow, cores: 2", *command, folder=folder)


if __name__ == "__main__":
    main()
