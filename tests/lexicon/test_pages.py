"""The Dictionary page and the comparison, through the workflow."""

import pytest

from project import SMALL_LIST

pytestmark = pytest.mark.slow

SCRIPT = "</script><script>alert(1)</script>"


def page(project, name):
    return (project.folder / "reports" / name).read_text()


def test_pages_show_guesses_hide_words_and_rerun_no_more_than_they_must(project):
    entries = ["CAT a pet", "CATS pets", f"DOG {SCRIPT}", "ZOUNDS an oath", "OATH such as zounds"]
    project.write("mine.txt", [*entries, "Zounds's"])
    project.write("other.txt", ["кот", "дом", "cat"])
    config = {
        "dictionary": "mine.txt",
        "compare": ["other.txt"],
        "frequencies": project.write("counts.txt", ["cat 5", "dog 3"]).name,
        "boggle": {"dice": []},
        "squares": {"sizes": []},
    }
    project.configure(**config)
    assert project.lexigrid("run", "--cores", "2").stderr.count("with definitions") == 1
    html = page(project, "mine/dictionary.html")
    assert "Read it as a list of words with definitions" in html
    assert "20.0% of the words are cheap" in html
    assert "&lt;/script&gt;" in html
    for name in ("mine/dictionary.html", "mine/compare-other.html"):
        assert SCRIPT not in page(project, name)
        assert "zounds" in page(project, name)

    config["offensive"] = {"add": ["zounds"]}
    project.configure(**config)
    rules = {rule for rule in project.run() if not rule.startswith("report_")}
    assert rules == {"mark_offensive"}
    for name in ("mine/dictionary.html", "mine/compare-other.html"):
        assert "zounds" not in page(project, name).lower()
        assert "1 offensive word" in page(project, name)
    assert "zounds" in project.table("mine/compare/other/differences.parquet")["word"]

    project.write("counts.txt", ["cat 5", "oath 9"])
    rules = {rule for rule in project.run() if not rule.startswith("report_")}
    assert rules == {"weigh_words", "compare_words"}
    assert project.table("mine/compare/other/differences.parquet")["word"][0] == "oath"


def test_the_comparison_sets_odds_and_squares_side_by_side(project):
    project.write("all.txt", SMALL_LIST)
    project.write("some.txt", [word for word in SMALL_LIST if word != "tee"])
    project.configure(
        dictionary="all.txt", compare=["some.txt"], boggle={"boards": 500}, squares={"sizes": [3]}
    )
    project.run("reports/all/compare-some.html")
    html = page(project, "all/compare-some.html")
    assert f"share {len(SMALL_LIST) - 1} words" in html
    odds = project.table("all/boggle/new/odds.parquet").filter(word="tee")
    assert f'data-value="{odds["probability"].item()}"' in html
    counts = [
        project.table(f"{n}/squares/3x3/summary.parquet")["count"][0] for n in ("all", "some")
    ]
    assert counts[0] > counts[1]
    assert f"{counts[0]} in all against {counts[1]} in some" in html
