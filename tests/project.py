"""Run the command and the workflow as a user does."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import polars as pl
import yaml

from forked import run_lexigrid

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
RULES = {script.stem for script in (ROOT / "workflow/scripts").glob("*.py")}

SMALL_LIST = """
    ace act age ago ale ant ape apt are arm art ash ate awe bar bat bet cab cat cot ear eat eel era
    eta gas get hat hen her hoe hot ice ire its let lie net new nit nor not oar oat ode one ore owe
    pat pea pen pet rat red roe rot sat sea see set she sit son tar tea tee ten the tie tin toe ton
    too tot two wet who woe ante bone etna flee neat nest note opal quit rant sent soba surf teen
    tent toes tone upon eaten quiet quite stone tenet
""".split()  # noqa: SIM905
SMALL_CONFIG = {
    "dictionary": "small.txt",
    "boggle": {"boards": 1500, "boards_per_shard": 1000, "best_effort": 2000},
    "study": {"companion_boards": 1500},
    "squares": {"sizes": [3]},
    "puzzles": {"size": 3, "count": 2, "min_zipf": 0},
}


def words_table(words):
    """What words.parquet holds for these words."""
    table = pl.DataFrame({"word": sorted(set(words))}, schema={"word": pl.String})
    return table.with_columns(length=pl.col("word").str.len_chars().cast(pl.Int32))


class Project:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        """Write text, bytes, or a list with one item a line."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = "".join(f"{line}\n" for line in content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, **config):
        self.write("config/config.yaml", yaml.safe_dump(config))

    def change(self, **keys):
        config = yaml.safe_load((self.folder / "config/config.yaml").read_text())
        for key, value in keys.items():
            config[key] = config.get(key, {}) | value if isinstance(value, dict) else value
        self.configure(**config)

    def lexigrid(self, *arguments, status=0, afresh=False, **options):
        """The command starts in a new Python if asked, or given `subprocess.run`'s options."""
        arguments = list(map(str, arguments))
        if afresh or options or arguments[0] in ("run", "status", "clean"):
            options |= {"cwd": self.folder, "capture_output": True, "text": True}
            done = subprocess.run([BIN / "lexigrid", *arguments], **options)
        else:
            done = run_lexigrid(arguments, self.folder)
        assert done.returncode == status, done.stdout[-3000:] + done.stderr[-6000:]
        return done

    def run(self, *arguments, **options):
        """Run the workflow, and count its finished jobs by rule."""
        before = self._logs()
        self.output = self.lexigrid("run", "--cores", "2", *arguments, **options).stderr
        ran = [log.relative_to(self.folder) for log, _ in self._logs() - before]
        return dict(
            Counter(next(filter(RULES.__contains__, log.with_suffix("").parts)) for log in ran)
        )

    def states(self, *arguments):
        """What `lexigrid status` says of each stage, and why."""
        lines = self.lexigrid("status", "--json", *arguments).stdout.splitlines()
        return {row["stage"]: (row["state"], row["why"]) for row in map(json.loads, lines)}

    def _logs(self):
        return {(log, log.stat().st_ctime_ns) for log in self.folder.glob("logs/**/*.log")}

    def table(self, path):
        """One table, or all that a pattern such as `grids/*.parquet` matches."""
        files = sorted((self.folder / "data/processed").glob(path))
        return pl.concat(pl.read_parquet(file, glob=False) for file in files)

    def tables(self):
        """Every stored table by its path, without the times that it records."""
        processed = self.folder / "data/processed"
        return {
            str(path.relative_to(processed)): pl.read_parquet(path, glob=False).drop(
                "seconds", strict=False
            )
            for path in processed.rglob("*.parquet")
        }


def assert_same_tables(one, other):
    ours, theirs = one.tables(), other.tables()
    assert sorted(ours) == sorted(theirs) != []
    assert [path for path in ours if not ours[path].equals(theirs[path])] == []
