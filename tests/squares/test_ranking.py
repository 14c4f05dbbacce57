import random
from collections import Counter
from functools import partial
from itertools import product

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fills import fills_of, runs_of
from lexigrid.squares.query.grids import number_rows, row_names
from lexigrid.squares.query.query import Query, Shape
from lexigrid.squares.query.vocabulary import choose_words, vocabulary_for, why_nothing
from lexigrid.squares.rank import finished_search, top
from lexigrid.squares.rank.best import find_best
from lexigrid.squares.rank.givens import ClueMaker, with_puzzles
from lexigrid.squares.rank.top import GridRanking
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.stored import read_grids
from lexigrid.squares.shards.whole_search import find_grids, find_steps
from lexigrid.squares.shards.word_counts import Tally
from lexigrid.storage.tables import write_table
from project import SMALL_LIST, words_table
from twins import all_grids, columns_of, fits, grids_of

TEMPLATES = [".../.../...", ".../.../.../...", "#.../..../...#", "a.../.#../..b."]


def plain_merit(words, facts, without=None):
    """Whether no two words are forms of one, the least grade, and the sums that break ties."""
    grades = [facts[w]["score"] or facts[w]["hundredths"] for w in words]
    others = grades.copy()
    if without:
        del others[words.index(without)]
    no_twins = len({facts[w]["stem"] for w in words}) == len(set(words))
    return no_twins, min(others), sum(grades), sum(facts[w]["hundredths"] for w in words)


def plain_best(case, count):
    facts, template = case.facts, case.query.template
    cells = [(r, c) for r, row in enumerate(template) for c, mark in enumerate(row) if mark == "."]

    def alike(one, other):
        views = [other, columns_of(other)] if len(one) == len(one[0]) else [other]
        return any(2 * sum(one[r][c] == v[r][c] for r, c in cells) >= len(cells) for v in views)

    def reduced(grid):
        no_twins, least, *sums = plain_merit(runs_of(grid), facts)
        repeats = sum(word in used for word in runs_of(grid))
        scored = facts[runs_of(grid)[0]]["score"]
        return no_twins, least - (min(repeats, 0.5) if scored else 30 * repeats), *sums

    grids = [g for g in case.grids if not any(facts[word]["hidden"] for word in runs_of(g))]
    grids.sort(key=lambda grid: [(-len(word), word) for word in runs_of(grid)])
    grids.sort(key=lambda grid: plain_merit(runs_of(grid), facts), reverse=True)
    chosen, used = [], set()
    while grids and len(chosen) < count:
        chosen.append(max(grids, key=reduced))
        used.update(runs_of(chosen[-1]))
        grids = [grid for grid in grids if not alike(grid, chosen[-1])]
    return chosen


def random_words(rng, count):
    strings = ["".join(word) for length in (3, 4) for word in product("abcde", repeat=length)]
    return rng.sample(strings[:125], count) + rng.sample(strings[125:], 2 * count)


class Case:
    """Random words with random facts, and all the grids that a template has of them."""

    def __init__(self, seed, template, mode, scored=False, words=30):
        rng, rows = random.Random(seed), template.split("/")
        words = [*random_words(rng, words), "ab", "ca", "de"]
        self.facts = {
            word: {
                "word": word,
                "hundredths": rng.choice([0, *range(100, 600, 37)]),
                "score": rng.choice([5.0, 30.0, 50.0, 51.0]) if scored else None,
                "stem": rng.choice([word, word, "x", "y"]),
                "hidden": rng.random() < 0.05,
            }
            for word in words
        }
        self.table = pl.DataFrame(list(self.facts.values()), schema_overrides={"score": pl.Float64})
        self.table = self.table.with_columns(zipf=pl.col("hundredths") / 100)
        self.query = Query.parse(f"{len(rows)}x{len(rows[0])}", mode, template)
        self.vocabulary = vocabulary_for(self.query, self.table["word"])
        self.ranking = GridRanking(self.query, self.vocabulary, self.table)
        blockless = "#" not in template and grids_of(words, len(rows), len(rows[0]), mode)
        self.grids = blockless or fills_of(words, rows, mode)
        names = dict.fromkeys(row_names(len(rows)), pl.String)
        self.stored = pl.DataFrame(self.grids, schema=names, orient="row")


@settings(max_examples=12)
@given(
    st.integers(0, 999),
    st.sampled_from(TEMPLATES),
    st.sampled_from(["double", "any"]),
    st.booleans(),
)
def test_the_best_are_those_of_a_plain_sort_however_they_are_found(seed, template, mode, scored):
    case = Case(seed, template, mode, scored)
    expected = plain_best(case, 6)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(top, "FIRST_ROUND", 20)
        searched, proved = find_best(case.ranking, partial(find_steps, case.query), 6, 1e6)
    assert proved
    assert searched.select("^row_.*$").rows() == expected
    for row, grid in zip(searched.to_dicts(), expected, strict=True):
        facts = [case.facts[word] for word in runs_of(grid)]
        assert row["words"] == runs_of(grid)
        assert row["zipf"] == pytest.approx([word["hundredths"] / 100 for word in facts])
        assert case.facts[row["rarest"]]["hundredths"] == min(w["hundredths"] for w in facts)
        assert row["min_score"] == (min(word["score"] for word in facts) if scored else None)
    assert case.ranking.best_of([case.ranking.numbered(case.stored)], 6).equals(searched)


def test_a_full_pool_keeps_the_top_grids(monkeypatch):
    monkeypatch.setattr(top, "POOL", 5)
    case = Case(1, TEMPLATES[0], "double", words=45)
    best = case.ranking.best_of(find_grids(case.query, case.vocabulary), 1)
    assert best.select("^row_.*$").rows() == plain_best(case, 1) != []


@pytest.mark.slow
def test_the_best_say_when_the_effort_ran_out_before_a_proof(enable):
    words = pl.DataFrame(
        {"word": enable, "zipf": random.Random(0).choices(range(7), k=len(enable))}
    )
    query = Query.parse(7, template="...#.../...#.../......./##...##/......./...#.../...#...")
    vocabulary = vocabulary_for(query, words["word"])
    table, proved = find_best(
        GridRanking(query, vocabulary, words), partial(find_steps, query), 3, effort=0.1
    )
    assert (len(table), proved) == (3, False)
    assert table["min_zipf"][0] >= 3
    assert {word for grid in table.select("^row_.*$").rows() for word in runs_of(grid)} <= {*enable}


def ranked_shards(case, folder, stored):
    """Rank the twin's grids, cut into two shards."""
    halves, shards, tallies = (case.stored[::2], case.stored[1::2]), [], []
    for number, half in enumerate(halves):
        shards.append(folder / f"{number}.parquet")
        write_table(half, shards[-1])
        tally = Tally(case.query, case.vocabulary)
        tally.add(number_rows(case.query, half, case.vocabulary))
        tallies.append(tally.table())
    again = finished_search.SecondSearch(partial(find_steps, case.query), needed_whole=False)
    grids = read_grids(case.query, case.vocabulary, shards)
    grids = grids if stored else again.grids(case.vocabulary)
    return finished_search.rank_finished(case.ranking, grids, again, tallies, 4, 1)


@pytest.mark.kernel
@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize(
    ("template", "mode"),
    [(TEMPLATES[0], "double"), (TEMPLATES[0], "symmetric"), (TEMPLATES[3], "any")],
)
def test_each_word_has_its_count_and_its_best_grid(tmp_path, template, mode, stored):
    case = Case(4, template, mode, words=40)
    best, by_word = ranked_shards(case, tmp_path, stored)
    assert best.select("^row_.*$").rows() == plain_best(case, 4) != []
    entries = {grid: runs_of(grid) for grid in case.grids}
    counts = Counter(word for words in entries.values() for word in set(words))
    assert dict(by_word["word", "grids"].rows()) == {w: counts[w] for w in case.vocabulary}
    for word, _, text, safe, proved in by_word.filter(pl.col("grids") > 0).rows():

        def merit(grid, word=word):
            words = entries[grid]
            hidden = sum(case.facts[other]["hidden"] for other in words)
            return hidden == case.facts[word]["hidden"], *plain_merit(words, case.facts, word)

        grid, holders = tuple(text.split("/")), [g for g in case.grids if word in entries[g]]
        assert grid in holders
        assert (merit(grid), proved) == (max(map(merit, holders)), True)
        assert safe == (not any(case.facts[other]["hidden"] for other in runs_of(grid)))
    assert by_word.filter(grids=0)["best"].is_null().all()


def test_a_search_too_long_to_repeat_still_gives_every_word_a_grid(tmp_path, monkeypatch):
    monkeypatch.setattr(finished_search, "MOST_WORK", 0)
    case = Case(4, TEMPLATES[0], "double", words=40)
    best, by_word = ranked_shards(case, tmp_path, stored=False)
    assert best.select("^row_.*$").rows() == plain_best(case, 4)
    held = by_word.filter(pl.col("grids") > 0)
    assert set(held["word"]) == {word for grid in case.grids for word in runs_of(grid)}
    assert all(word in runs_of(text.split("/")) for word, text in held["word", "best"].rows())
    assert not by_word["proved"].any()


def test_the_workflows_tables_agree_with_its_stored_grids(built):
    grids = built.table("small/squares/3x3/grids/*.parquet").rows()
    by_word = built.table("small/squares/3x3/by_word.parquet").filter(pl.col("grids") > 0)
    assert dict(by_word["word", "grids"].rows()) == Counter(w for g in grids for w in runs_of(g))
    for word, text in by_word["word", "best"].rows():
        assert tuple(text.split("/")) in [grid for grid in grids if word in runs_of(grid)]
    summary = built.table("small/squares/3x3/summary.parquet")
    assert summary["count", "template", "required", "family"].row(0) == (
        len(grids),
        None,
        [],
        False,
    )


def test_a_puzzle_with_blocks_has_one_solution_and_shows_a_word_that_is_not_listed():
    words = [*random_words(random.Random(2), 30), "ab", "ca", "de"]
    grids = fills_of(words, TEMPLATES[2].split("/"), "any")
    maker = ClueMaker(words_table(words), Shape(3, 4))
    for answer in grids[:10]:
        puzzle = maker.puzzle(answer, given=0.2)
        assert [grid for grid in grids if fits(grid, puzzle.split("/"))] == [answer]
    unlisted = ClueMaker(words_table(set(words) - {grids[0][1]}), Shape(3, 4))
    assert unlisted.puzzle(grids[0]).split("/")[1] == grids[0][1]


@pytest.mark.parametrize("size", [(3, 3), (3, 4)])
def test_each_puzzle_has_exactly_one_solution(size):
    words = random_words(random.Random(2), 40)
    grids = all_grids(words, *size)
    some = random.Random(3).sample(grids, 12)
    best = pl.DataFrame(some, schema=["row_1", "row_2", "row_3"], orient="row")
    puzzles = with_puzzles(best, words_table(words), Shape(*size))["puzzle"]
    assert puzzles.str.count_matches(".", literal=True).mean() > 2
    for answer, puzzle in zip(some, puzzles, strict=True):
        assert [grid for grid in grids if fits(grid, puzzle.split("/"))] == [answer]


def test_a_grid_whose_every_cell_could_change_makes_no_puzzle():
    words = words_table(["aa", "ab", "ba", "bb"])
    best = pl.DataFrame({"row_1": ["ab"], "row_2": ["bb"]})
    assert with_puzzles(best, words, Shape(2, 2))["puzzle"].to_list() == [None]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"ban": ["CAT"]}, "cats oryx tree ant dog"),
        ({"min_zipf": 4}, "cats tree cat dog"),
        ({"commonest": 1}, "tree dog"),
        ({"cheap": False}, "oryx tree ant cat dog"),
        ({"commonest": 1, "word": "oryx"}, "oryx tree dog"),
    ],
)
def test_filters_shrink_the_vocabulary(options, expected):
    known = {"ant": 3.9, "cat": 4.8, "dog": 5.1, "cats": 4.0, "oryx": 2.2, "tree": 4.9, "ox": 7.0}
    words = words_table(known).with_columns(cheap=pl.col("word") == "cats")
    zipf = pl.DataFrame({"word": list(known), "zipf": list(known.values())})
    settings = SquaresSettings(sizes=[], **options)
    chosen = choose_words(words, settings.query("3x4"), settings, zipf)
    assert chosen.to_list() == expected.split()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["4x6"], "no words of 6 letters"),
        ([3, "double", "/zz."], "row 2 ('zz.')"),
        ([3, "double", "c../c.."], "column 1 ('cc.')"),
        ([3, "double", "#.."], "no words of 2 letters"),
        ([3, "double", None, ["cat", "qqq"]], "'qqq' is not among the words"),
        ([3, "double", None, "stone"], "'stone' has 5 letters"),
        ([3, "double", None, "zzz"], "'zzz' is not among the words"),
        ([3, "symmetric", ".a./e.."], "mirror image"),
    ],
)
def test_a_hopeless_search_says_why(arguments, reason):
    query = Query.parse(*arguments)
    vocabulary = choose_words(words_table(SMALL_LIST), query, SquaresSettings(ban=["qqq", "zzz"]))
    assert reason in why_nothing(query, vocabulary)
    assert list(find_grids(query, vocabulary)) == []
