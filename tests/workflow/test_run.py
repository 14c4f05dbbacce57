import json
import re
import subprocess
from itertools import combinations

import polars as pl
import pytest

from project import BIN, ROOT, RULES, SMALL_LIST
from twins import grids_of


def test_a_run_leaves_the_documented_tables_and_a_second_does_nothing(built, copy):
    columns = {
        "words": "word length",
        "rejected": "entry reason",
        "boggle/new/odds": "word boards_with_word probability low high method",
        "boggle/new/scores": "word stem frequency score",
        "squares/3x3/summary": "count words letter_space word_space nodes seconds",
        "squares/3x3/best": "row_1 row_2 row_3 words zipf puzzle",
    }
    for name, expected in columns.items():
        assert set(built.table(f"small/{name}.parquet").columns) >= set(expected.split())
    grids = grids_of(SMALL_LIST, 3, 3)
    assert sorted(built.table("small/squares/3x3/grids/*.parquet").rows()) == grids
    summary = built.table("small/squares/3x3/summary.parquet").row(0, named=True)
    threes = sum(len(word) == 3 for word in SMALL_LIST)
    assert (summary["count"], summary["words"]) == (len(grids), threes)
    assert (int(summary["letter_space"]), int(summary["word_space"])) == (26**9, threes**3)
    assert copy.run() == {}


@pytest.mark.slow
def test_sizes_with_no_words_share_one_job_and_have_empty_tables(copy):
    copy.change(squares={"sizes": [3, 7, "7x8"]})
    assert copy.run("squares") == {"skip_empty_sizes": 1}
    for size in ("7x7", "7x8"):
        assert copy.table(f"small/squares/{size}/summary.parquet")["count"].item() == 0
        assert copy.table(f"small/squares/{size}/grids/*.parquet").is_empty()

    copy.change(dictionaries={"small": {"add": ["stonier"]}}, squares={"sizes": [7]})
    assert copy.run("squares")["search_squares"] == 1
    assert copy.table("small/squares/7x7/summary.parquet")["words"].item() == 1


@pytest.mark.slow
def test_near_misses_give_back_a_word_that_was_taken_out_and_reach_the_page(copy):
    assert ("surf", "opal", "bone", "ante") in {*grids_of(SMALL_LIST, 4, 4, "any")}
    copy.change(
        dictionaries={"small": {"exclude": ["opal"]}},
        boggle={"dice": []},
        puzzles={"count": 0},
        squares={"sizes": [4, 7], "near_misses": 5},
    )
    assert copy.run()["find_near_misses"] == 2
    found = copy.table("small/squares/4x4/near_misses.parquet")
    assert found.filter(missing="opal")["grids"].item() == 1
    assert copy.table("small/squares/7x7/near_misses.parquet").is_empty()
    assert "opal" in (copy.folder / "reports/small/squares.html").read_text()


def test_every_job_leaves_a_log_of_what_it_did_and_a_benchmark(built):
    logs = list((built.folder / "logs").rglob("*.log"))
    assert len(logs) == sum(built.first_jobs.values()) > 20
    assert [log for log in logs if not re.search(r"wrote .*done in", log.read_text(), re.S)] == []
    for log in logs:
        used = pl.read_csv(log.with_suffix(".tsv"), separator="\t").row(0, named=True)
        assert used["s"] > 0


def test_a_run_says_little_and_ends_with_its_findings(built):
    lines = built.first_output.splitlines()
    assert len(lines) <= 30
    assert "Finished jobid" not in built.first_output
    assert f"{len(grids_of(SMALL_LIST, 3, 3))} grids at 3×3" in built.first_output
    assert lines[-1].endswith("reports/index.html")


RULES_AS_JSON = """
import json, pathlib, sys
from snakemake.api import SnakemakeApi
from snakemake.settings.types import OutputSettings, ResourceSettings

with SnakemakeApi(OutputSettings(dryrun=True)) as api:
    loaded = api.workflow(ResourceSettings(cores=2), snakefile=pathlib.Path(sys.argv[1]))
    print(json.dumps({
        it.name: [it.script, bool(it.docstring and it.log and it.benchmark), [*it.resources.keys()]]
        for it in loaded._workflow.rules if not it.norun
    }))
"""


def test_every_rule_has_its_script_a_log_a_benchmark_and_its_resources(copy):
    copy.change(squares={"sizes": [3, 8]}, compare=["small.txt"])
    command = [BIN / "python", "-c", RULES_AS_JSON, ROOT / "Snakefile"]
    rules = json.loads(subprocess.run(command, cwd=copy.folder, stdout=subprocess.PIPE).stdout)
    assert set(rules) == RULES
    for name, (script, is_documented, resources) in rules.items():
        assert script == f"../scripts/{name}.py"
        assert is_documented, name
        assert {"_cores", "mem_mb", "runtime"} <= set(resources), name


def test_the_linter_finds_only_what_the_docs_explain(copy):
    command = [BIN / "lexigrid", "run", "--lint"]
    done = subprocess.run(command, cwd=copy.folder, capture_output=True, text=True)
    findings = set(re.findall(r"^ +\* (.*?)(?: in line \d+)?:$", done.stderr + done.stdout, re.M))
    manual = " ".join((ROOT / "docs/workflow.md").read_text().split())
    assert done.returncode == bool(findings), done.stderr
    assert [finding for finding in findings if finding not in manual] == []


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("dictionary=missing.txt", "'missing.txt' not found"),
        ("dictionary=empty.txt", "empty"),
        ("bogle=1", "unknown key 'bogle'"),
        ("boggle={boards: none of them}", "boggle.boards"),
        ("dictionaries={../up: {path: empty.txt}} dictionary=../up", "cannot name a folder"),
    ],
)
def test_bad_input_stops_the_run_before_any_job(project, setting, cause):
    project.write("empty.txt", "\n")
    settings = re.split(r" (?=\w+=)", setting)
    lines = project.lexigrid("run", "--config", *settings, status=2).stderr.splitlines()
    assert len(lines) <= 3
    assert cause in lines[-1]
    assert [path.name for path in project.folder.iterdir() if path.name != ".snakemake"] == [
        "empty.txt"
    ]


@pytest.mark.slow
def test_every_grid_of_the_default_run_is_a_different_double_square(project):
    command = [BIN / "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "all"]
    done = subprocess.run(command, cwd=project.folder, check=True, capture_output=True)
    assert len((done.stdout + done.stderr).splitlines()) <= 30
    words = project.table("en_us/words.parquet")["word"].implode()
    counts = []
    for size in range(3, 9):
        folder = f"en_us/squares/{size}x{size}"
        grids = project.table(f"{folder}/grids/*.parquet")
        rows = list(map(pl.col, grids.columns))
        columns = [pl.concat_str(row.str.slice(at, 1) for row in rows) for at in range(size)]
        lines = grids.select(line.alias(str(at)) for at, line in enumerate(rows + columns))
        assert lines.width == 2 * size
        for one in lines:
            assert one.is_in(words).all()
            assert (one.str.len_chars() == size).all()
        assert not any((one == other).any() for one, other in combinations(lines, 2))
        key = pl.min_horizontal(pl.concat_str(rows), pl.concat_str(columns))
        assert grids.select(key).n_unique() == len(grids)
        counts.append(len(grids))
        assert project.table(f"{folder}/summary.parquet")["count"].item() == len(grids)
    assert all(counts[:4])
    sampled = project.table("en_us/boggle/new/summary.parquet")
    assert sampled.select(pl.col("boards").unique()).item() == 1_497_867
    assert (project.folder / "reports/index.html").exists()
