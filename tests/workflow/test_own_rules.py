"""A user's own rules beside ours, as docs/extending.md shows them."""

import os
import subprocess

import pytest

from project import BIN, SMALL_LIST

pytestmark = pytest.mark.slow

OWN_RULE = """
rule mine:
    input:
        table=rules.{prefix}clean_dictionary.output.words.format(dictionary="small"),
        notes="notes.txt",
    output:
        "mine.txt",
    shell:
        "echo ran >> runs.txt; cat {{input.notes}} {{input.table}} > {{output}}"
"""
AS_MODULE = """
module grids:
    snakefile: lexigrid.SNAKEFILE
    config: {"dictionary": "small.txt"}

use rule * from grids as lexigrid_*
"""
SNAKEFILES = {
    "include": "include: lexigrid.SNAKEFILE\n" + OWN_RULE.format(prefix=""),
    "module": AS_MODULE + OWN_RULE.format(prefix="lexigrid_"),
}


@pytest.mark.parametrize("way", SNAKEFILES)
def test_a_users_rule_reruns_when_its_input_its_command_or_our_table_changes(copy, way):
    def run():
        """How many times the user's rule has run by now."""
        command = [BIN / "snakemake", "--cores", "1", "mine"]
        done = subprocess.run(command, cwd=copy.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        notes = (copy.folder / "notes.txt").read_bytes()
        assert (copy.folder / "mine.txt").read_bytes() == notes + table.read_bytes()
        return len((copy.folder / "runs.txt").read_text().split())

    table = copy.folder / "data/processed/small/words.parquet"
    snakefile = f"import lexigrid\n\n{SNAKEFILES[way]}"
    copy.write("Snakefile", snakefile)
    copy.write("notes.txt", "one")
    assert run() == 1
    copy.write("notes.txt", "two")
    assert run() == 2
    os.utime(copy.write("small.txt", SMALL_LIST[1:]), (0, 0))
    assert run() == 3
    assert len(copy.table("small/words.parquet")) == len(SMALL_LIST) - 1
    if way == "include":
        assert run() == 3
    else:
        copy.write("Snakefile", snakefile.replace("echo ran", "echo again"))
        assert run() == 4
