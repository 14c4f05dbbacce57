"""The Dictionary page and the comparison."""

from dataclasses import asdict

import polars as pl
import pytest

from lexigrid.lexicon.comparing import differences, overlap_by_length
from lexigrid.lexicon.letters import Letters
from lexigrid.report.compare import Side, compare_page

PAGES = ("reports/mine/dictionary.html", "reports/mine/compare-other.html")
SCRIPT = "</script><script>alert(1)</script>"


def page(project, name):
    return (project.folder / "reports" / name).read_text()


@pytest.mark.slow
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
    assert project.lexigrid("run", "--cores", "2", *PAGES).stderr.count("with definitions") == 1
    html = page(project, "mine/dictionary.html")
    assert "Read it as a list of words with definitions" in html
    assert "20.0% of the words are cheap" in html
    assert "&lt;/script&gt;" in html
    for name in ("mine/dictionary.html", "mine/compare-other.html"):
        assert SCRIPT not in page(project, name)
        assert "zounds" in page(project, name)

    config["offensive"] = {"add": ["zounds"]}
    project.configure(**config)
    rules = {rule for rule in project.run(*PAGES) if not rule.startswith("report_")}
    assert rules == {"mark_offensive"}
    for name in ("mine/dictionary.html", "mine/compare-other.html"):
        assert "zounds" not in page(project, name).lower()
        assert "1 offensive word" in page(project, name)
    assert "zounds" in project.table("mine/compare/other/differences.parquet")["word"]

    project.write("counts.txt", ["cat 5", "oath 9"])
    plan = project.lexigrid("run", "--cores", "1", "--dry-run", "dictionary")
    assert "weigh_words" in plan.stdout + plan.stderr
    assert "clean_dictionary" not in plan.stdout + plan.stderr


def side(name, odds, squares):
    """A dictionary whose words are the keys of `odds`."""
    about = {"name": name, "credit": None, **asdict(Letters())}
    table = pl.DataFrame({"word": list(odds), "probability": list(odds.values())})
    table = table.with_columns(low=0.0, high=1.0, method=pl.lit("sampled"))
    words = table.select("word", definition=pl.lit(None, pl.String))
    nothing = pl.Series([], dtype=pl.String)
    return Side(about, {"credit": None}, words, nothing, nothing, {"new": table}, squares)


def compared(main, other):
    lists = [one.words.select("word", zipf=1.0) for one in (main, other)]
    found = differences(*lists, (main.name, other.name))
    return compare_page(main, other, found, overlap_by_length(*lists))


def test_the_comparison_sets_odds_and_squares_side_by_side():
    made = compared(
        side("a", {"tee": 0.5, "eat": 0.25}, {"3x3": 4, "4x4": 0}),
        side("b", {"tee": 0.5, "tae": 0.375, "oes": 0.125, "zzz": 0.0}, {"3x3": 6, "4x4": 9}),
    )
    assert made.findings[0] == "a and b share 1 word. a has 1 of its own, and b has 3."
    assert made.findings[2].endswith("at 4×4: 0 in a against 9 in b.")
    assert made.content["boggle"].frame.rows() == [("new", 0.75, 1.0, 0.25, 0.5)]
    assert made.content["likeliest"][0].frame["word"].to_list() == ["tae", "eat", "oes"]
    assert made.content["squares"].frame["ratio"].to_list() == [1.5, None]


def test_two_equal_lists_have_nothing_to_chart():
    made = compared(side("a", {"tee": 0.5}, {"3x3": 0}), side("b", {"tee": 0.5}, {"3x3": 0}))
    assert made.content["length_chart"] is None
    assert not any("differ" in finding for finding in made.findings)
