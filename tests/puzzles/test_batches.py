"""The grids of a batch, and the editor's round trip."""

import csv
import json
import random
import re
from itertools import product
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner
from wordfreq import zipf_frequency

from lexigrid.cli import app
from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.puzzles.appeal import families
from lexigrid.puzzles.edits import edits_in, remove_batch
from lexigrid.puzzles.large_patterns import PatternDesign, RunCosts
from lexigrid.puzzles.patterns import every_pattern
from lexigrid.puzzles.tasks import publish_for_site, publish_puzzles
from lexigrid.puzzles.theme_layout import lay_out_theme
from lexigrid.puzzles.word_pool import WordPool
from lexigrid.squares.query.query import Shape
from lexigrid.storage.own_files import write_own
from lexigrid.storage.schemas.puzzles import PUZZLE_BATCH
from project import SMALL_LIST


def runs(grid):
    lines = [*grid, *map("".join, zip(*grid, strict=True))]
    return [run for line in lines for run in line.split("#") if run]


def grids(batch):
    return [puzzle.grid for puzzle in batch.puzzles]


def is_lawful(grid):
    cells = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark != "#"}
    reached = {min(cells)}
    for _ in cells:
        reached |= {
            (r + a, c + b) for r, c in reached for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        }
        reached &= cells
    turned = {(len(grid) - 1 - r, len(grid[0]) - 1 - c) for r, c in cells}
    spans = len({r for r, _ in cells}) == len(grid) and len({c for _, c in cells}) == len(grid[0])
    return spans and reached == cells == turned and min(map(len, runs(grid))) >= 3


def sheet(path="out/clues.csv"):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def save(rows, path="out/clues.csv", encoding="utf-8", **dialect):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (5, 5), (4, 6), (3, 5)])
def test_the_listed_patterns_are_those_that_brute_force_finds_lawful(rows, columns):
    cells, lawful = rows * columns, set()
    for half in product(".#", repeat=(cells + 1) // 2):
        marks = "".join([*half, *reversed(half[: cells // 2])])
        grid = tuple(re.findall("." * columns, marks))
        if "." in marks and min(map(len, runs(grid))) >= 3 and is_lawful(grid):
            lawful.add(grid)
    assert sorted(every_pattern(Shape(rows, columns))) == sorted(lawful)


def forms_of(word):
    """By rules that owe nothing to the code under test."""
    return {word + end for end in ("s", "es", "ed", "ing")} | {word.removesuffix("e") + "ed"} - {
        word
    }


@pytest.mark.slow
def test_a_month_of_minis_needs_no_options_and_has_no_two_forms_of_a_word(en_us, tmp_path, no_pdf):
    theme = ["santa", "snow", "elf"]
    batch = publish_puzzles(en_us, Config().puzzles, 5, tmp_path, count=31, word=theme).batch
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert len(words) == len(set(words)) == 310
    assert [word for word in words if forms_of(word) & set(words)] == []
    assert all(map(is_lawful, grids(batch)))
    assert len({re.sub("[a-z]", ".", "/".join(grid)) for grid in grids(batch)}) >= 6
    assert set(words) - set(en_us.words["word"]) == {"santa"}
    assert min(zipf_frequency(word, "en") for word in words) >= 3
    assert set(words).isdisjoint(
        offensive_filter(en_us.settings.offensive, en_us.letters, "family")
    )
    assert [words.index(word) // 10 for word in theme] == [0, 10, 20]
    assert sum(bool(re.search("[^su]s$", word)) for word in words) < 31
    ours = [row for row in sheet(tmp_path / "clues.csv") if row["answer"] != "SANTA"]
    assert {(row["draft"], row["source"]) for row in ours} == {("", "model-written")}
    assert "model-written" in json.loads((tmp_path / "31.ipuz").read_bytes())["notes"]


@pytest.mark.slow
def test_a_full_size_crossword_is_built_around_its_theme(en_us, tmp_path, no_pdf):
    theme = ["lighthouse", "sandcastle", "seashell", "starfish"]
    batch = publish_puzzles(en_us, Config().puzzles, 15, tmp_path, count=1, word=theme).batch
    ((grid,), (puzzle,)) = grids(batch), batch.puzzles
    assert is_lawful(grid)
    assert len(runs(grid)) == len(set(runs(grid))) <= 80
    assert set(theme) <= set(runs(grid)) <= {*theme, *en_us.words["word"]}
    assert {"sand", "castle", "star", "fish"}.isdisjoint(runs(grid))
    turned = runs(tuple(row[::-1] for row in reversed(grid)))
    opposite = {word: turned[runs(grid).index(word)][::-1] for word in theme}
    assert (opposite["lighthouse"], opposite["seashell"]) == ("sandcastle", "starfish")
    assert (puzzle.unclued, batch.missing) == ([], [])
    drafts = [row for row in sheet(tmp_path / "clues.csv") if row["draft"]]
    has_wordnet = any("wordnet" in row["source"] for row in drafts)
    assert (tmp_path / "wordnet-licence.txt").exists() == has_wordnet


@pytest.mark.parametrize(("size", "blocks"), [("7", 9), ("9", None), ("6x10", 10)])
def test_a_designed_pattern_is_lawful_and_holds_its_theme(size, blocks):
    shape, chance = Shape.parse(size), random.Random(1)
    spellings = (map("".join, product("ab", repeat=length)) for length in range(3, 11))
    costs = RunCosts(pl.Series([word for words in spellings for word in words]))
    layout = lay_out_theme(shape, ["abba", "baab"], chance, keep_pairs=True)
    design = PatternDesign(layout, costs, blocks, 1.0, chance)
    assert design.is_lawful
    assert is_lawful(design.template)
    assert {"abba", "baab"} <= set(runs(design.template))
    assert blocks in (None, "".join(design.template).count("#"))


def test_a_layout_places_each_theme_word_or_leaves_it_to_the_filler():
    theme = ["jukebox", "puzzle", "quartz", "jazz"]
    for seed in range(8):
        layout = lay_out_theme(Shape(15, 15), theme, random.Random(seed), keep_pairs=True)
        placed = [word for word in theme if word in runs(layout.template)]
        assert sorted([*placed, *layout.loose]) == sorted(theme)


def test_forms_of_one_word_share_a_family_and_other_words_do_not():
    groups = ["one ones", "ate eat eating", "city cities", "hop hopped", "old older", "on", "cite"]
    groups += ["rise rose", "leave left"]
    words = " ".join(groups).split()
    table = pl.DataFrame({"word": words, "stem": [{"ate": "eat"}.get(w, w) for w in words]})
    numbers = families(table, english=True)
    found = {" ".join(w for w, n in zip(words, numbers, strict=True) if n == m) for m in numbers}
    assert found == set(groups)


@pytest.mark.slow
def test_scarce_word_squares_share_no_word_and_the_shortfall_is_explained(en_us, tmp_path, no_pdf):
    batch = publish_puzzles(en_us, Config().puzzles, 5, tmp_path, count=100, blocks=0).batch
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert 50 <= len(words) == len(set(words)) == 10 * len(batch.puzzles)
    assert batch.shortfall.startswith(f"Made only {len(batch.puzzles)} of 100 puzzles")


def test_it_writes_those_that_can_be_had_and_says_why(publish):
    batch, notes = publish(count=20)
    words = [word for grid in grids(batch) for word in runs(grid)]
    assert 12 <= len(words) == len(set(words) & set(SMALL_LIST))
    assert f"Made only {len(batch.puzzles)} of 20 puzzles" in notes
    assert len(list(Path("out").glob("*.ipuz"))) == len(batch.puzzles)
    Path("out/09.ipuz").write_text("the editor's own")
    publish(count=1)
    assert sorted(path.name for path in Path("out").glob("*puz")) == [
        "01.ipuz",
        "01.puz",
        "09.ipuz",
    ]


@pytest.mark.parametrize("used", ["first", "first/clues.csv", "list.txt"])
def test_the_words_of_an_earlier_batch_are_kept_out(publish, project, used):
    (earlier,) = grids(publish("first", count=1)[0])
    project.write("list.txt", runs(earlier))
    (later,) = grids(publish(count=1, used=used)[0])
    assert set(runs(earlier)).isdisjoint(runs(later))


def test_a_theme_word_is_placed_once_and_one_that_cannot_be_is_named(publish):
    batch, notes = publish(word=["TEN", "zzq"])
    assert sum("ten" in runs(grid) for grid in grids(batch)) == 1
    assert len(batch.puzzles) == 2
    assert "No grid was found for these theme words: zzq." in notes


def test_of_several_theme_words_for_one_grid_only_the_one_in_the_way_is_left_out(publish):
    batch, _ = publish(count=1, word=["aaa", "ten"])
    assert "ten" in runs(*grids(batch))
    assert batch.missing[0].startswith("No grid was found for these theme words: aaa. It is in")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 5, "blocks": 3}, "no symmetric, connected 5x5 pattern with 3"),
        ({"blocks": 0, "template": "a.."}, "blocks or a template, not both"),
        ({"word": "christmas"}, "fits no entry"),
        ({"count": 0}, "at least 1"),
        ({"difficulty": "fiendish"}, "difficulty: must be 'easy'"),
        ({"out": "small.txt"}, "is a file"),
        ({"clues": "absent.csv"}, "not found"),
        ({"size": 6}, "Made no puzzle"),
    ],
)
def test_what_cannot_be_done_is_refused_and_nothing_is_written(publish, options, message):
    with pytest.raises(InputError, match=message):
        publish(**options)
    assert not Path("out").exists()


@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";", "encoding": "cp1252"}])
@pytest.mark.parametrize("passed_back", [True, False])
def test_edited_clues_reach_the_same_grids_and_are_never_overwritten(publish, dialect, passed_back):
    first, _ = publish()
    assert edits_in(Path("out")) == []
    rows = sheet()
    rows[0]["clue"], rows[1]["draft"] = 'Café, "au lait"; hot', ""
    save(rows, **dialect)
    edited = Path("out/clues.csv").read_bytes()
    second, _ = publish(clues="out/clues.csv" if passed_back else None)
    assert grids(second) == grids(first)
    assert Path("out/clues.csv").read_bytes() == edited
    assert len(edits_in(Path("out"))) == 1
    assert second.table["draft"].to_list() == [False, False] + [True] * 10
    written = json.loads(Path("out/01.ipuz").read_bytes())
    assert written["clues"]["Across"][0] == [1, 'Café, "au lait"; hot']


def test_a_sheet_keeps_its_grids_unless_its_words_count_as_used(publish):
    first, _ = publish(count=1, template="ape/sea/haq")
    again, _ = publish("next", count=1, seed=5, clues="out/clues.csv", meanings=[])
    assert grids(again) == grids(first)
    assert grids(publish("free", count=1, seed=5)[0]) != grids(first)
    fresh, _ = publish("next", count=1, clues="out/clues.csv", used="out")
    assert set(runs(*grids(fresh))).isdisjoint(runs(*grids(first)))


@pytest.mark.parametrize("content", ["answer,clue\nzebra,Mine\n", "my notes"])
def test_a_changed_sheet_that_does_not_cover_the_batch_gets_a_second_beside_it(
    publish, project, content
):
    project.write("out/clues.csv", content)
    _, notes = publish()
    assert Path("out/clues.csv").read_text() == content
    assert len(sheet("out/clues.2.csv")) == 12
    assert "clues.2.csv" in notes


def test_a_sheet_whose_columns_were_moved_keeps_a_grid_that_starts_with_a_block(publish, project):
    project.write("moved.csv", ["grid,clue,answer,puzzle", "#at/ate/te#,Mine,AT,1"])
    (puzzle,) = publish(count=1, clues="moved.csv")[0].puzzles
    assert puzzle.grid == ("#at", "ate", "te#")
    assert puzzle.clues["at"].text == "Mine"


def test_a_clue_that_looks_like_a_formula_stays_text_there_and_back(publish, project):
    project.write("bank.csv", [f"{word},=1+1" for word in SMALL_LIST])
    first, _ = publish(clues="bank.csv", meanings=[])
    assert {row["clue"] for row in sheet()} == {"'=1+1"}
    second, _ = publish("next", clues="out/clues.csv", meanings=[])
    assert set(second.table["clue"]) == {"=1+1"}
    assert grids(second) == grids(first)


def test_without_meanings_letters_are_given_by_difficulty_and_leave_one_solution(publish):
    short = [word for word in SMALL_LIST if len(word) == 3]
    shown = []
    for difficulty in "easy", None, "hard":
        (puzzle,) = publish(count=1, meanings=[], difficulty=difficulty)[0].puzzles
        rows = [
            [w for w in short if all(w[c] == row[c] for r, c in puzzle.given if r == index)]
            for index, row in enumerate(puzzle.grid)
        ]
        assert [grid for grid in product(*rows) if {*runs(grid)} <= {*short}] == [puzzle.grid]
        assert not puzzle.clues
        shown.append(len(puzzle.given))
    assert shown[0] > shown[1] >= shown[2]


def test_the_command_fills_a_template_and_prints_its_grids(publish):
    arguments = "puzzles 3 -d small.txt --count 1 --min-zipf 0 --out cli --difficulty easy --json"
    done = CliRunner().invoke(app, [*arguments.split(), "--template", ".../..e/..."])
    printed = json.loads(done.stdout)
    assert re.fullmatch(".../..e/...", printed["grid"])
    assert sorted(printed["words"]) == sorted(runs(printed["grid"].split("/")))


def test_the_workflow_makes_a_batch_and_keeps_its_sheet_apart(built):
    summary = PUZZLE_BATCH.read_row(built.folder / "data/processed/small/puzzles/batch.parquet")
    written = {path.name for path in (built.folder / "reports/small/puzzles").iterdir()}
    written.remove("written.json")
    assert summary["made"] == 2
    assert set(summary["files"]) == written >= {"puzzles.html", "puzzles.pdf", "02.puz"}
    assert len(sheet(built.folder / "data/clues/small/clues.csv")) == 12


def command(*arguments):
    usual = "puzzles -d small.txt --language ms --min-zipf 0 --out out --clues glossary.csv"
    return CliRunner().invoke(app, [*usual.split(), *arguments])


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("3 --count 2", 0, "Wrote 6 files in out.\n"),
        ("3 --count 20", 1, "Made only"),
        ("3 --count 1 --word zzq", 1, "theme words: zzq"),
    ],
)
def test_the_command_exits_with_1_unless_it_delivers_everything(publish, arguments, status, said):
    done = command(*arguments.split())
    assert (done.exit_code, "not finished" in done.stderr) == (status, bool(status))
    assert said in done.stderr


def test_a_theme_word_with_no_clue_is_asked_for_and_the_answer_finishes_the_batch(publish):
    first, _ = publish(count=1, word="apa")
    rows = sheet()
    (asked,) = [row for row in rows if row["answer"] == "APA"]
    assert (asked["clue"], asked["source"][:11]) == ("", "CLUE NEEDED")
    assert "no clue: apa. Write one for each in out/clues.csv" in first.missing[0]
    asked["clue"] = "Style guide"
    save(rows)
    second, _ = publish(count=1, word="apa")
    assert (second.missing, grids(second)) == ([], grids(first))
    assert b"Style guide" in Path("out/01.puz").read_bytes()


@pytest.mark.parametrize("name", ["01.ipuz", "puzzles.pdf"])
def test_a_file_that_the_editor_changed_or_brought_is_replaced_only_by_force(publish, name):
    publish()
    before = contents()
    publish()
    assert contents() == before
    Path("out", name).write_text("mine")
    before = contents()
    with pytest.raises(InputError, match=f"{name} (has changed|was not written).*--force"):
        publish(seed=1)
    assert contents() == before
    publish(force=True)
    assert (Path("out", name).read_text() == "mine") == (name == "puzzles.pdf")  # None is made.


@pytest.mark.parametrize("options", [{"template": "out/01.ipuz"}, {"used": "out"}])
def test_an_input_is_never_replaced(publish, options):
    publish()
    before = contents()
    with pytest.raises(InputError, match="is read by this command"):
        publish(force=True, **options)
    assert contents() == before


def test_removing_a_batch_leaves_all_but_its_own_unchanged_files(publish):
    publish()
    write_own({"study.csv": b"another command's"}, Path("out"))
    Path("out/02.puz").write_text("mine")
    remove_batch(Path("out"))
    assert set(contents()) == {".lexigrid.json", "02.puz", "clues.csv", "study.csv"}


def site_batch(**settings):
    config = Config.parse({"dictionary": "small.txt", "language": "ms"})
    words = open_dictionary("small.txt", config)
    return publish_for_site(
        words.lexicon,
        words.frequencies,
        config.puzzles.changed({"size": 3, "count": 1, "min_zipf": 0, **settings}),
        meanings=["glossary.csv"],
        offensive=config.offensive,
        folder=Path("site"),
        sheet_folder=Path("out"),
    )


def test_the_workflow_neither_deletes_nor_replaces_a_file_of_the_user(publish):
    site_batch(count=2)
    Path("site/notes.txt").write_text("mine")
    site_batch()
    assert set(contents("site")) - {".lexigrid.json", "01.ipuz", "01.puz"} == {
        "notes.txt",
        "puzzles.html",
    }
    Path("site/01.ipuz").write_text("mine")
    with pytest.raises(InputError, match=r"01\.ipuz is not as lexigrid wrote it"):
        site_batch()
    assert Path("site/01.ipuz").read_text() == "mine"


@pytest.mark.parametrize("workflow", [False, True])
def test_a_grid_edited_in_the_sheet_is_used_and_its_non_words_are_named(publish, workflow):
    site_batch() if workflow else publish(count=1, blocks=0)
    rows = sheet()
    rows[0]["grid"] = "CAT/ARE/TEQ"
    save(rows)
    if workflow:
        entries, summary = site_batch()
        notes = "\n".join(summary["notes"][0])
    else:
        batch, notes = publish(count=1, blocks=0)
        entries = batch.table
    assert set(entries["grid"]) == {"cat/are/teq"}
    assert set(re.findall("'(.*)' is not a word", notes)) == {"teq"}


def test_a_damaged_grid_in_the_sheet_is_refused_and_not_passed_over(publish):
    publish(count=1)
    save([sheet()[0] | {"grid": "cat/ar/ten"}])
    with pytest.raises(InputError, match="row 2 has 2 cells"):
        publish(count=1)


def test_a_new_seed_asks_for_new_grids_though_the_sheet_is_edited(publish):
    publish(count=1)
    save([sheet()[0] | {"grid": "cat/are/teq"}])
    batch, notes = publish(count=1, seed=1)
    assert grids(batch) != [("cat", "are", "teq")]
    assert "are for seed 0" in notes


def test_a_sheet_without_a_seed_keeps_its_grids_and_loses_its_placeholder(publish, project):
    header = "puzzle,number,direction,answer,clue,draft,source,grid"
    rows = [
        "1,1,across,APA,A theme word,yes,draft from lexigrid,apa/sea/hat",
        "1,4,across,SEA,Mine,,,",
    ]
    project.write("out/clues.csv", [header, *rows])
    (puzzle,) = publish(count=1, seed=7, word="apa")[0].puzzles
    assert (puzzle.grid, puzzle.clues["sea"].text) == (("apa", "sea", "hat"), "Mine")
    assert "apa" in puzzle.unclued


@pytest.mark.parametrize("template", ["grid.txt", "a../.../..."])
def test_a_whole_template_sets_the_size_unless_one_is_given(publish, project, template):
    project.write("grid.txt", ["a..", "...", "..."])
    options = {"count": 1, "template": template, "difficulty": "easy"}
    assert len(grids(publish(size=None, **options)[0])[0]) == 3
    with pytest.raises(InputError, match="a row of 5x5 has 5"):
        publish(size=5, **options)


@pytest.mark.parametrize(
    ("row", "word", "told"),
    [
        ("a pe,Mine", None, "1,2"),
        ("ape,Mine", "A-PE", "1-2"),
        ('ape,"Mine (2, 1)"', None, "2,1"),
    ],
)
def test_a_phrase_has_its_lengths_in_every_format_and_after_a_round_trip(
    publish, project, row, word, told
):
    project.write("mine.csv", ["answer,clue", row])
    publish(count=1, template="ape/sea/hat", clues="mine.csv", word=word)
    publish("next", count=1, clues="out/clues.csv")
    for folder in "out", "next":
        first = json.loads(Path(folder, "01.ipuz").read_bytes())["clues"]["Across"][0]
        assert first == {"number": 1, "clue": f"Mine ({told})", "enumeration": told}
        for name in "01.puz", "puzzles.html", "clues.csv":
            assert f"Mine ({told})".encode() in Path(folder, name).read_bytes()


@pytest.mark.parametrize(
    ("clues", "printed"),
    [
        (["See 17-Across", "Mine"], "Mine"),
        (["With 9 Down a film", "Theme of this puzzle", "Mine"], "Mine"),
        (["See 4-Across"], "See 4-Across"),
        (["10 down and 2 to go"], "10 down and 2 to go"),
        (["See 17-Across"], "Quux 6"),
    ],
)
def test_a_clue_that_refers_to_another_puzzle_is_passed_over(publish, project, clues, printed):
    project.write("bank.csv", ["Date,Word,Clue", *(f"1/2/2020,APE,{clue}" for clue in clues)])
    (puzzle,) = publish(count=1, template="ape/sea/hat", clues="bank.csv")[0].puzzles
    assert puzzle.clues["ape"].text == printed


def test_the_answers_of_an_xd_file_are_kept_out(publish, project):
    (first,) = grids(publish("first", count=1)[0])
    project.write("old/one.xd", "Title: One\n\n\n" + "\n".join(first).upper() + "\n\n\nA1. X ~ Y\n")
    for used in "old/one.xd", "old":
        assert set(runs(first)).isdisjoint(runs(*grids(publish(count=1, used=used)[0])))


def test_a_word_that_returns_or_is_asked_for_harder_gets_another_clue(publish):
    def clues(out, **options):
        options |= {"count": 1, "template": "ape/sea/hat", "meanings": [], "language": "en"}
        return publish(out, **options)[0].puzzles[0].clues["hat"].text

    easy = clues("first")
    assert clues("again") == easy
    assert clues("later", earlier="first") != easy
    assert clues("harder", clue_level="harder") != easy


def test_no_grid_of_an_earlier_batch_returns(publish):
    first, later = publish("first")[0], publish("later", earlier="first")[0]
    answers = {frozenset(runs(grid)) for grid in grids(first) + grids(later)}
    assert len(answers) == 4


def test_a_grid_has_no_answer_that_its_theme_words_clue_holds(publish, project):
    (usual,) = grids(publish("first", count=1, word="ten")[0])
    other = next(word for word in runs(usual) if word != "ten")
    project.write("mine.csv", ["word,clue", f"ten,Not {other}"])
    (grid,) = grids(publish(count=1, word="ten", clues="mine.csv")[0])
    assert ("ten" in runs(grid), other in runs(grid)) == (True, False)


def test_answers_that_start_alike_make_a_grid_duller():
    words = pl.DataFrame({"word": ["yoga", "yogi", "taxi"], "appeal": 4.0, "family": [1, 2, 3]})
    pool = WordPool(words.with_columns(usable=True), lambda _: ())
    assert pool.dullness(("yoga", "####", "yogi")) > pool.dullness(("yoga", "####", "taxi"))


def test_a_title_keeps_its_joiners_and_loses_its_line_breaks():
    assert Config().puzzles.changed({"title": "a\u200db\nc"}).title == "a\u200db c"
