"""The Boggle rules and pages, by running the workflow."""

import json
import re

import pytest

from project import SMALL_LIST

pytestmark = pytest.mark.slow

QUICK = {"boards": 2000, "boards_per_shard": 2000, "best_effort": 1000}
MINE = {"rows": 2, "columns": 2, "dice": "TTh EH AE NS"}
EDITION_JOBS = {
    "build_boggle_trie",
    "sample_boards",
    "merge_samples",
    "count_odds",
    "plant_words",
    "combine_odds",
    "score_words",
    "sample_families",
    "find_best_board",
}
COUNTS = ["the 100", "teen 5", "note 20"]
SCRIPT = "</script><script>alert(1)</script>"


def page(project, name):
    return (project.folder / "reports" / name).read_text(encoding="utf-8")


def cells(html, table):
    (body,) = re.findall(rf'data-name="{table}".*?<tbody>(.*?)</tbody>', html, re.S)
    return [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in body.split("</tr>")[:-1]]


def searchable(html):
    data = json.loads(re.search(r'id="odds-data">(.*?)</script>', html)[1])
    words = [""]
    for entry in data["words"].split():
        words.append(words[-1][: int(entry[0])] + entry[1:])
    return dict(zip(words[1:], data["figures"].split(), strict=True))


def test_each_change_reruns_only_its_own_jobs(project):
    project.write("small.txt", SMALL_LIST)
    project.write("counts.txt", COUNTS)

    def run(boards, **editions):
        boggle = QUICK | {"dice": ["mine"], "editions": editions, "boards": boards}
        project.configure(dictionary="small.txt", frequencies="counts.txt", boggle=boggle)
        return project.run("boggle")

    run(3000, mine=MINE)
    after_sampling = {"merge_samples": 1, "combine_odds": 1, "score_words": 1, "sample_families": 1}
    assert run(2000, mine=MINE, unused=MINE) == after_sampling
    assert set(project.table("small/boggle/mine/summary.parquet")["boards"]) == {2000}
    assert run(2000, mine=MINE | {"shortest": 4}) == dict.fromkeys(EDITION_JOBS, 1)
    assert project.table("small/boggle/mine/odds.parquet")["length"].min() == 4


def test_pages_show_ties_definitions_and_editions_and_hide_what_they_should(project):
    words = "ante etna neat teen eaten baby shit hits this tone".split()  # noqa: SIM905
    definitions = dict.fromkeys(words, "a plain meaning") | {"teen": SCRIPT, "tone": "oh shit"}
    project.write("ten.csv", ["word,definition", *(f"{w},{d}" for w, d in definitions.items())])
    boggle = QUICK | {"dice": ["new", "mine"], "editions": {"mine": MINE}}
    project.configure(dictionary="ten.csv", squares={"sizes": []}, boggle=boggle)
    project.run()

    html = page(project, "ten/boggle-new.html")
    ranking = [(row[0], row[1], row[-1]) for row in cells(html, "likeliest")]
    assert ranking[:5] == [
        ("1", "teen", ""),
        ("2", "tone", ""),
        ("3", "neat", ""),
        ("4", "ante", "etna"),
        ("4", "etna", "ante"),
    ]
    assert [row[0] for row in cells(html, "families")] == ["neat, ante, etna"]
    assert [row[::2] for row in cells(html, "impossible")] == [["baby", "both Bs are on one die"]]
    assert SCRIPT not in html
    assert "&lt;/script&gt;" in html
    assert "leave out 1 offensive word." in html
    assert "shit" not in html.partition('id="odds-data"')[0]
    assert set(searchable(html)) == set(words)
    assert searchable(html)["teen"] == "e0.0650335786654"

    compared = page(project, "ten/editions.html")
    assert [row[:2] for row in cells(compared, "editions")] == [["new", "4×4"], ["mine", "2×2"]]
    # Of 16 rolls, only T E A N spells neat, and every order of a 2×2 board does.
    assert ["neat", "6.25%"] in [row[::2] for row in cells(compared, "likeliest")]
