"""What the pages say, read from their HTML."""

import json
import math
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import altair as alt
import polars as pl
import pytest

from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.lexicon.meanings.notices import GLOSSARY, WORDNET
from lexigrid.lexicon.settings import OffensiveSettings
from lexigrid.report import assets, credits, wording
from lexigrid.report.columns import definition_column
from lexigrid.report.edition.boards import best_board, vowel_curve
from lexigrid.report.edition.dice import the_dice
from lexigrid.report.edition.odds import likeliest
from lexigrid.report.index_page import main_findings, write_index
from lexigrid.report.parts import Table
from lexigrid.report.results import Meanings, Words, gallery_filter
from lexigrid.report.site import summary_of
from lexigrid.report.store import Store
from lexigrid.report.word_list.lengths import long_words
from lexigrid.storage.schemas.boards import DICE_COMPARISON
from lexigrid.storage.schemas.lexicon import WORDS
from project import words_table
from report.sites import ATTACK, build_site, run_printed
from twins import all_grids, columns_of


def html_of(project, name):
    return (project.folder / "reports" / name).read_text(encoding="utf-8")


def findings_of(project, name):
    return summary_of(project.folder / "reports" / name)["findings"]


def rows_of(html, table):
    """A table's rows, each a dict by heading."""
    head, body = re.search(
        rf'data-name="{table}".*?<thead>(.*?)<tbody>(.*?)</tbody>', html, re.S
    ).groups()
    headings = re.findall(r"<button[^>]*>(.*?)</button>", head)
    rows = (re.findall(r"<td[^>]*>(.*?)</td>", row) for row in body.split("</tr>")[:-1])
    return [dict(zip(headings, map(unescape, row), strict=True)) for row in rows]


def commands_in(html):
    return list(map(unescape, re.findall(r'<code class="command">(.*?)</code>', html)))


def charts_in(html):
    return list(
        map(json.loads, re.findall(r'<script type="application/json">(.*?)</script>', html))
    )


@pytest.fixture(scope="module")
def rich(site):
    return site("rich")


def test_words_with_equal_odds_share_a_rank(rich):
    rows = rows_of(html_of(rich, "small/boggle-new.html"), "likeliest")
    ranks = {row["Word"]: (int(row["Rank"]), row["Tied with"]) for row in rows}
    rank = [row["Word"] for row in rows].index("ante") + 1
    assert ranks["teen"] == (1, "")
    assert (ranks["ante"], ranks["etna"]) == ((rank, "etna"), (rank, "ante"))


def test_an_editions_page_has_families_impossible_words_and_hooks(rich):
    html = html_of(rich, "small/boggle-new.html")
    assert "neat, ante, etna" in [row["Words"] for row in rows_of(html, "families")]
    assert ("baby", "both Bs are on one die") in [
        (row["Word"], row["Why not"]) for row in rows_of(html, "impossible")
    ]
    assert {row["Word"]: row["Hooks"] for row in rows_of(html, "study-4-letters")}[
        "tent"
    ] == "tents"
    assert "leave out 1 offensive word." in html


def test_no_page_holds_a_hidden_word_and_the_gallery_holds_no_adult_one(rich):
    for page in (rich.folder / "reports").rglob("*.html"):
        assert "shit" not in page.read_text(encoding="utf-8"), page
    assert not re.search(r"\bass\b", html_of(rich, "small/squares.html"))
    assert "shit" in rich.table("small/compare/other/differences.parquet")["word"]


@pytest.mark.parametrize("dice", ["new", "word_hunt_donut", "mine"])
def test_each_best_boards_command_gives_its_score(rich, dice):
    html = html_of(rich, f"small/boggle-{dice}.html")
    scores = re.findall(r"<h3>The best board found.* scores ([\d,]+)</h3>", html)
    commands = [command for command in commands_in(html) if command.startswith("lexigrid solve")]
    assert scores
    for score, command in zip(scores, commands, strict=True):
        assert f" {score} point" in run_printed(rich, command).splitlines()[-1]


def test_each_study_lists_command_gives_its_words(rich):
    html = html_of(rich, "small/boggle-mine.html")
    names = re.findall(r'data-name="(study-.*?)"', html)
    commands = [command for command in commands_in(html) if command.startswith("lexigrid study")]
    assert len(names) > 1
    for name, command in zip(names, commands, strict=True):
        lines = run_printed(rich, f"{command} --json").splitlines()
        printed = [json.loads(line)["word"] for line in lines if line.startswith("{")]
        assert printed == [row["Word"] for row in rows_of(html, name)]


def test_the_dictionarys_command_lists_its_drops(rich):
    (command,) = commands_in(html_of(rich, "small/dictionary.html"))
    assert re.search(r"Paris\s+proper noun", run_printed(rich, command))


@pytest.mark.parametrize("name", ["rich", "filtered", "blocks"])
def test_the_squares_command_gives_the_count_with_no_config(site, name, tmp_path):
    project = type(site(name))(shutil.copytree(site(name).folder, tmp_path / "copy"))
    project.configure()
    html = html_of(project, "small/squares.html")
    count = rows_of(html, "search")[0]["Grids"].replace(",", "")
    first, *_, every = commands_in(html)
    assert run_printed(project, every).splitlines()[-1] == count != "0"
    assert run_printed(project, first).splitlines()[-1] == rows_of(html, "first-grids")[-1]["Grids"]


def test_every_count_of_squares_names_the_filters_in_force(site, rich):
    project, zipf = site("filtered"), "Zipf 3.5 or more"
    count, squares = (
        findings_of(project, "small/squares.html")[0],
        html_of(project, "small/squares.html"),
    )
    assert zipf in count
    assert "ban" in count
    assert count in unescape(html_of(project, "index.html"))
    assert "complete" not in count
    assert zipf in charts_in(squares)[0]["title"]
    assert zipf in findings_of(project, "small/compare-other.html")[-1]
    assert findings_of(rich, "small/squares.html")[0].startswith("A complete search found")


def test_editions_are_compared_on_the_words_that_all_of_them_allow(rich):
    html = html_of(rich, "small/editions.html")
    rows = {row["Edition"]: row for row in rows_of(html, "overview")}
    assert list(rows)[:2] == ["Boggle (4×4, 1987)", "Big Boggle (5×5, 2012)"]
    means, shares = (next(iter(chart["datasets"].values())) for chart in charts_in(html))
    for point in means:
        assert rows[point["title"]]["Mean words of 4 letters or more"] == point["text"]
    long = rich.table("small/boggle/new/odds.parquet").filter(pl.col("length") >= 4)
    rollable = {point["title"]: point["rollable"] for point in shares}
    assert rollable["Boggle (4×4, 1987)"] == (long["probability"] > 0).mean()
    # Of 16 rolls, only T E A N spells neat, and every order of a 2×2 board does.
    assert {row["Word"]: row["mine (2×2)"] for row in rows_of(html, "likeliest")}["neat"] == "6.25%"


def test_the_changes_between_editions_go_both_ways(rich):
    html = html_of(rich, "small/editions.html")
    new, mine = (
        dict(rich.table(f"small/boggle/{d}/odds.parquet")["word", "probability"].rows())
        for d in ("new", "mine")
    )
    change = {word: mine[word] - new[word] for word in new if len(word) >= 4 and word != "shit"}
    shown = {
        kind: [row["Word"] for row in rows_of(html, f"{kind}-new-to-mine")]
        for kind in ("gains", "losses", "impossible")
    }
    assert shown["gains"][0] == max(sorted(change), key=change.get)
    assert shown["losses"][0] == min(sorted(change), key=change.get)
    assert len(shown["impossible"]) == sum(new[word] > 0 == mine[word] for word in change)
    for kind in ("gains", "losses"):
        first = rows_of(html, f"{kind}-new-to-mine")[0]
        points = float(first["Change"].replace("−", "-"))
        assert points == pytest.approx(100 * change[first["Word"]], rel=0.005)
    assert "jazzy" not in shown["impossible"]


def test_every_page_that_shows_word_hunt_calls_its_weights_our_assumption(rich):
    pages = ["boggle-word_hunt_donut", "practise-word_hunt_donut", "editions", "compare-other"]
    for name in [*(f"small/{page}" for page in pages), "index"]:
        assert re.search('class="notice">.*our assumption', html_of(rich, f"{name}.html")), name
    assert "our assumption" not in html_of(rich, "small/boggle-new.html")


def test_a_best_board_that_cannot_be_rolled_says_so_beside_one_that_can():
    best = {"words": ["a", "b"], "score": 9, "rollable": False}
    rollable = {"words": ["a"], "score": 4, "rollable": True}
    (finding,), parts = best_board(
        best, rollable, Words({}, {}, spelled("a", "b"), pl.Series(["b"]))
    )
    assert re.search(
        "9 points, but the game cannot roll it.*can roll holds 1 word, worth 4", finding
    )
    assert [board["shown"] for board in parts["best_boards"]] == [False, True]


def test_a_board_that_cannot_be_rolled_is_not_shown_if_one_that_can_scores_as_much():
    best = {"words": ["a"], "score": 4, "rollable": False}
    words = Words({}, {}, spelled("a"), pl.Series([], dtype=pl.String))
    findings, _ = best_board(best, {**best, "rollable": True}, words)
    assert findings == ["The best board found holds 1 word, worth 4 points."]


def test_the_likeliest_word_is_named_with_what_could_beat_it():
    share = pl.col("probability")
    odds = pl.DataFrame(
        {"word": ["teen", "tees", "tent", "note"], "probability": [0.07, 0.065, 0.064, 0.05]}
    ).with_columns(
        length=4,
        low=share - 0.001,
        high=share + 0.001,
        fraction=pl.lit(None, pl.String),
        method=pl.lit("sampled"),
        proved=False,
    )
    assert likeliest(odds, 4, 10, odds.clear())[0] == [
        "The likeliest word of 4 letters or more is “teen”, on 7.00% of boards."
    ]
    assert likeliest(odds[1:], 4, 10, odds[:1])[0] == [
        "Apart from hidden words, the likeliest word of 4 letters or more is “tees”, on 6.50% of "
        "boards. Some odds are estimates, so “tent” may be as likely."
    ]


def test_a_tiny_change_in_odds_keeps_its_sign_and_its_digits():
    assert wording.rise(-2.1e-7) == "−0.0000210"


@pytest.fixture(scope="module")
def three_lists(tmp_path_factory):
    """The symmetric square die / ice / eel lacks only `die`."""
    files = {
        "mine.txt": ["ice", "eel", "area"],
        "accents.txt": ["área", "café"],
        "third.txt": ["area"],
    }
    config = {
        "dictionary": "mine.txt",
        "language": "en",
        "compare": ["accents.txt", "third.txt"],
        "dictionaries": {"accents": {"language": "en"}},
        "boggle": {"dice": []},
        "squares": {"sizes": [3, 4], "mode": "symmetric", "near_misses": 200},
        "meanings": [],
    }
    return build_site(tmp_path_factory.mktemp("three_lists"), files, config)


def test_a_near_miss_is_hidden_if_the_family_filter_hides_its_missing_word(three_lists):
    html = html_of(three_lists, "mine/squares.html")
    assert "die" in three_lists.table("mine/squares/3x3/near_misses.parquet")["missing"]
    assert "<b>die</b>" not in html
    assert re.search("<h3>3×3.*The family filter hides.*<h3>4×4.*There are none", html, re.S)


@pytest.mark.parametrize(
    ("language", "level", "is_family"),
    [("en", None, True), ("en", "slurs", False), ("fr", None, False), ("fr", "family", False)],
)
def test_grids_are_said_to_pass_the_family_filter_only_where_it_applies(language, level, is_family):
    name = gallery_filter({"language": language}, OffensiveSettings(level=level))
    assert ("family" in name) == is_family


def test_commands_name_the_language_that_the_run_was_given(three_lists):
    for command in commands_in(html_of(three_lists, "mine/squares.html")):
        assert command.endswith("--dictionary mine.txt --language en")
    assert "--language" not in html_of(three_lists, "third/squares.html")


def test_a_word_in_several_lists_is_spelled_as_in_the_first(three_lists):
    groups = rows_of(html_of(three_lists, "mine/dictionary.html"), "overlaps")
    examples = {row["Words that are"]: row["Such as"] for row in groups}
    assert (examples["in every list"], examples["only in accents"]) == ("area", "café")


def spelled(*words):
    return pl.DataFrame({"word": words, "spelling": words})


def test_designed_dice_are_set_against_letters_drawn_by_frequency():
    rows = [
        ("designed", "Ours", 9, 90.0, 54, 80, 8, 0.9),
        ("frequency", "Drawn", 9, 70.0, 29, 60, 8, 1.0),
    ]
    (finding,), parts = the_dice(
        BUILT_IN["new"], pl.DataFrame(rows, DICE_COMPARISON.columns, orient="row")
    )
    assert "nine boards in ten hold 54 words or more, against 29" in finding
    assert [cell.text for cell in parts["design"].rows()[0]] == [
        "Ours",
        "90.0",
        "80",
        "54",
        "90.0%",
    ]


@pytest.mark.parametrize(
    ("dice", "ending"),
    [
        ("new", "1 for 3 to 4 letters, 2 for 5, 3 for 6, 5 for 7, 11 for 8 or more"),
        ("super_big", "11 for 8, 18 for 9, and 2 more for each further letter"),
        ("word_hunt", "1,800 for 7, 2,200 for 8, and 400 more for each further letter"),
    ],
)
def test_the_rules_say_what_each_length_scores(dice, ending):
    assert the_dice(BUILT_IN[dice], None)[1]["scoring"].endswith(ending)


@pytest.mark.parametrize(
    ("means", "margin", "verdict"),
    [
        ([1, 2, 5, 4, 1], 0.1, "holds."),
        ([1, 2, 5, 4, 1], 2, "cannot settle"),
        ([9, 2, 5, 4, 1], 0.1, "does not hold: fewer are better"),
        ([1, 2, 5, 4, 9], 0.1, "does not hold: more are better"),
    ],
)
def test_the_verdict_on_vowels_follows_the_intervals(means, margin, verdict):
    mean = pl.col("mean")
    groups = pl.DataFrame({"vowels": range(4, 9), "mean": means}).with_columns(
        measure=pl.lit("long_words"), boards=100, low=mean - margin, high=mean + margin
    )
    assert verdict in vowel_curve(groups, cells=16, shortest=3)[1]["verdict"]


def test_the_finding_on_long_words_counts_only_those_of_12_to_16_letters():
    affixes = {
        "alphabetically": "-ly",
        "photographers": "-s",
        "underachievers": "-s",
        "ally": "-ly",
    }
    table = words_table(affixes).with_columns(affix=pl.col("word").replace(affixes))
    (finding,), (further,) = long_words(table)
    assert finding.startswith(
        "Of the 3 words of 12 to 16 letters, 66.7% are a shorter word plus -s"
    )
    assert further.endswith("33.3% end in -ally and 33.3% start with under-.")


@pytest.mark.parametrize(
    ("share", "text"),
    [(1, "100.0%"), (1 - 6 / 77_000, "99.99%"), (0.5, "50.0%"), (1 / 12_000, "0.01%"), (0, "0.0%")],
)
def test_only_all_reads_as_100_percent_and_only_none_as_0(share, text):
    assert wording.portion(share) == text
    assert wording.percent(0.9996) == "99.96%"


def test_a_boards_mean_is_the_same_on_every_page(rich):
    editions = rows_of(html_of(rich, "small/editions.html"), "overview")
    compared = rows_of(html_of(rich, "small/compare-other.html"), "boggle")
    for dice, one, other in zip(
        ["new", "big", "word_hunt_donut", "mine"], editions, compared, strict=True
    ):
        held = re.search(r"held (\S+) words", findings_of(rich, f"small/boggle-{dice}.html")[0])[1]
        assert held == one["Mean words, all lengths"] == other["small"]


def test_the_vocabulary_at_which_a_size_first_has_a_grid_is_that_of_brute_force(rich):
    zipf = dict(rich.table("small/frequencies.parquet")["word", "zipf"].rows())
    grids = [
        {*rows, *columns_of(rows)} for rows in all_grids([w for w in zipf if len(w) == 3], 3, 3)
    ]
    weakest = [min(map(zipf.get, words)) for words in grids if len(words) == 6]
    floor = math.floor(max(weakest) * 10 + 1e-9) / 10
    enough = sum(value >= floor for value in zipf.values())
    html = html_of(rich, "small/squares.html")
    row = rows_of(html, "first-grids")[0]
    assert (row["Commonest words"], row["Down to Zipf"]) == (f"{enough}", f"{floor}")
    assert int(row["Grids"]) == sum(value >= floor for value in weakest) // 2
    assert (
        f"{enough} commonest words are enough for a 3×3"
        in findings_of(rich, "small/squares.html")[-1]
    )


def test_a_meaning_from_the_glossary_is_marked_as_model_written_in_a_table():
    words = Words({}, {}, spelled("hoer", "hoe"), pl.Series([], dtype=pl.String))
    texts = {"word": ["hoer", "hoe"], "meaning": ["one who hoes", "a tool"]}
    meanings = Meanings(pl.DataFrame({**texts, "source": [GLOSSARY, WORDNET]}), words.hidden)
    rows = words.for_people(words.table, meanings)
    table = Table("words", "Words", rows, definition_column(rows))
    assert table.rows() == [
        [("one who hoes\N{NO-BREAK SPACE}†", "one who hoes (model-written)")],
        [("a tool", None)],
    ]
    assert "model-written" in table.notes[0]


def test_the_dictionary_page_shows_guesses_affixes_and_repeats_and_hides_what_it_is_told(tmp_path):
    entries = ["CAT a pet", "CATS pets", f"DOG {ATTACK}", "ZOUNDS an oath", "OATH such as zounds"]
    files = {"mine.txt": [*entries, "Zounds's", "CAT"], "other.txt": ["кот", "дом", "cat"]}
    config = {
        "dictionary": "mine.txt",
        "compare": ["other.txt"],
        "boggle": {"dice": []},
        "squares": {"sizes": []},
        "meanings": [],
        "offensive": {"add": ["zounds"]},
    }
    project = build_site(tmp_path, files, config)
    html = html_of(project, "mine/dictionary.html")
    assert "Read it as a list of words with definitions" in html
    assert "20.0% of the words are cheap" in html
    assert "Of those, 1 only repeated the letters of a word that was kept" in html
    assert [list(row.values()) for row in rows_of(html, "affixes")] == [
        ["4", "-s", "1", "50.0%", "cats"]
    ]
    assert "&lt;/script&gt;" in html
    for page in (html, html_of(project, "mine/compare-other.html")):
        assert ATTACK not in page
        assert "zounds" not in page.lower()
        assert "1 offensive word" in page


@pytest.mark.slow
def test_dice_that_lack_the_dictionarys_letters_are_pointed_out(site):
    (page,) = (site("awkward").folder / "reports").glob("<*/boggle-new.html")
    assert re.search("never show .*<code>lexigrid dice</code>", page.read_text(encoding="utf-8"))


@pytest.mark.slow
def test_wordnet_is_credited_on_the_pages_that_show_its_meanings(site):
    for name in ("dictionary", "boggle-new", "practise-new"):
        html = html_of(site("no_squares"), f"small/{name}.html")
        assert "WordNet 3.0, © 2006 Princeton" in html
        assert "MAKES NO REPRESENTATIONS" in html
    assert "MAKES NO REPRESENTATIONS" in html_of(site("no_squares"), "small/data/meanings.js")
    assert re.search("prevalence norms.*CC BY-NC-SA 4.0", html)
    assert "WordNet" not in html_of(site("rich"), "small/boggle-new.html")


@pytest.mark.slow
def test_every_chart_is_valid_vega_lite(rich, site):
    pages = ["dictionary", "boggle-new", "editions", "squares", "compare-other"]
    charts = [chart for page in pages for chart in charts_in(html_of(rich, f"small/{page}.html"))]
    charts += charts_in(html_of(site("filtered"), "small/dictionary.html"))
    assert len(charts) > 12
    for chart in charts:
        (alt.LayerChart if "layer" in chart else alt.Chart).validate(chart)


def test_the_index_marks_old_pages_and_leaves_out_their_findings(rich, tmp_path):
    reports = Path(shutil.copytree(rich.folder / "reports", tmp_path / "reports"))

    def holds(page):
        return page.name != "squares.html"

    write_index(reports / "index.html", "small", holds)
    html = (reports / "index.html").read_text(encoding="utf-8")
    links = re.findall(
        r'<a href="\w+/([\w-]+)\.html">[^<]*</a>( <b class="old">out of date)?', html
    )
    assert {(page == "squares", bool(mark)) for page, mark in links} == {
        (True, True),
        (False, False),
    }
    assert "search found" not in html
    titles = [title for title, _ in main_findings(reports, "small", holds)]
    assert (titles[0], titles[-2]) == ("Boggle (4×4, 1987)", "Dictionary")
    assert "Word squares" not in titles


def marked_old(reports):
    write_index(reports / "index.html", "small", lambda page: True)
    html = (reports / "index.html").read_text(encoding="utf-8")
    return re.findall(r'<a href="([^"]+)">[^<]*</a> <b class="old">', html)


def test_a_batch_that_the_settings_no_longer_ask_for_is_out_of_date(rich, tmp_path):
    reports = Path(shutil.copytree(rich.folder / "reports", tmp_path / "reports"))
    shutil.copy(reports / "small/editions.html", reports / "small/batch.html")
    assert marked_old(reports) == ["small/batch.html"]


def test_pages_made_before_a_word_was_hidden_are_out_of_date(tmp_path):
    files = {"small.txt": ["cat", "dog"], "earlier.txt": ["cat", "zounds"]}
    config = {"boggle": {"dice": []}, "squares": {"sizes": []}, "meanings": []}
    build_site(tmp_path, files, {**config, "dictionary": "earlier.txt"})
    build_site(tmp_path, {}, {**config, "dictionary": "small.txt", "offensive": {"add": "zounds"}})
    assert marked_old(tmp_path / "reports") == ["earlier/dictionary.html"]


def test_a_job_cannot_read_a_table_that_it_did_not_declare(rich):
    root = rich.folder / "data/processed"
    assert len(Store("small", root, [str(root / "small/words.parquet")]).table(WORDS))
    with pytest.raises(LookupError, match="not among the job's inputs"):
        Store("other", root, [str(root / "small/words.parquet")]).table(WORDS)


def test_vega_opens_with_its_licences_and_survives_a_damaged_cache(rich, tmp_path, monkeypatch):
    notice, _, bundle = html_of(rich, "_assets/vega.js").partition("*/")
    assert "University of Washington Interactive Data Lab" in notice
    for terms in (
        "Redistribution and use",
        "Permission to use, copy",
        "Permission is hereby granted",
    ):
        assert terms in notice
    assert len(re.findall("^Copyright", credits.vega_licences(), re.M)) == 0
    assert "vegaEmbed" in bundle
    assert (
        sorted(f.name for f in (rich.folder / "reports/_assets").iterdir()) == assets.asset_names()
    )
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path))
    for version in ("first", "second"):
        monkeypatch.setattr("vl_convert.javascript_bundle", lambda _, made=version: made)
        assets.write_assets(tmp_path / "assets")
        assert (tmp_path / "assets/vega.js").read_text().endswith(version)
        (kept,) = (tmp_path / "vega").iterdir()
        kept.write_bytes(kept.read_bytes()[:-1])


@pytest.mark.slow
def test_the_assets_are_written_in_2_gb_of_address_space_without_altair(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path))
    program = (
        "import pathlib, resource, sys\n"
        "if sys.platform == 'linux': resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))\n"
        "from lexigrid.report import assets, index_page\n"
        "assets.write_assets(pathlib.Path('assets'))\n"
        "assert not {'altair', 'polars'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    bundle = (tmp_path / "assets/vega.js").read_text(encoding="utf-8")
    major, minor, _ = map(int, alt.VEGALITE_VERSION.split("."))
    assert max(map(int, re.findall(rf'"{major}\.(\d+)\.\d+"', bundle))) >= minor
