import random
from itertools import islice, product

import numpy as np
import polars as pl
import pytest

from fills import fills_of, first_view, random_query, runs_of
from lexigrid.squares.fill.search import FillSearch
from lexigrid.squares.query.grids import number_rows, spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import vocabulary_for
from lexigrid.squares.shards.plans import task_keys
from lexigrid.squares.tasks import good_fills
from twins import fits

ASK = "ask#.../......./......./#.....#/......./......./...#yew"
TOP_HALF = (
    "....#.....#..../....#.....#..../....#.....#..../.......#......./"
    "###....#....###/......#......../.....#.....#..."
)
DAILY = f"{TOP_HALF}/....#.....#..../{TOP_HALF[::-1]}"


def query_of(template, mode="double", required=()):
    rows = template.split("/") if isinstance(template, str) else template
    return Query.parse(f"{len(rows)}x{len(rows[0])}", mode, "/".join(rows), required)


def fill_of(words, *arguments):
    query = query_of(*arguments)
    return FillSearch(query, vocabulary_for(query, pl.Series(list(words), dtype=pl.String)))


def every_step(search, threads=1):
    return search.steps(task_keys(search.weigh_tasks()), threads)


def spelled(search, steps):
    nothing = np.zeros((len(search.query.entries), 0), np.uint32)
    grids = np.hstack([nothing, *(step.grids for step in steps)])
    rows = spell_rows(search.query, grids, search.vocabulary)
    assert np.array_equal(number_rows(search.query, rows, search.vocabulary), grids)
    return rows.rows()


def count(search):
    return sum(step.grids.shape[1] for step in every_step(search))


@pytest.mark.kernel
@pytest.mark.parametrize(
    "seeds", [range(start, start + 30) for start in range(0, 120, 30)], ids=str
)
def test_the_fill_finds_what_its_twin_finds_on_random_patterns(seeds):
    results = 0
    for seed in seeds:
        words, template, mode, required = random_query(seed)
        expected = fills_of(words, template, mode, required)
        search = fill_of(words, template, mode, required)
        grids = spelled(search, every_step(search))
        assert sorted(spelled(search, search.soonest_first(seed))) == sorted(grids), seed
        assert set(spelled(search, islice(search.random_starts(seed), 5))) <= set(grids), seed
        if mode == "double" and required:  # A required word decides which way round it is shown.
            grids = [first_view(grid, template) for grid in grids]
        assert sorted(grids) == expected, seed
        results += len(expected)
    assert results > len(seeds)


def test_every_grid_is_counted_when_every_string_is_a_word():
    """The 2,048 words of eleven letters are too many for a list, and start as a bitset."""
    words = ["".join(word) for length in (2, 11) for word in product("ab", repeat=length)]
    assert count(fill_of(words, ".........../.#########.", "any")) == 2**13


@pytest.mark.parametrize("alphabet", [32, pytest.param(64, marks=pytest.mark.slow)])
def test_a_planted_grid_of_16_a_side_is_found_among_other_words(alphabet):
    rng = random.Random(1)
    letters = ([chr(0x430 + i) for i in range(32)] + [chr(0x561 + i) for i in range(32)])[:alphabet]
    template = [
        "".join("#" if (r * 3 + c) % 37 == 9 else "." for c in range(16)) for r in range(16)
    ]
    grid = tuple("".join(x if x == "#" else rng.choice(letters) for x in row) for row in template)
    others = ["".join(rng.choices(letters, k=n)) for n in range(8, 17) for _ in range(1100)]
    search = fill_of({*runs_of(grid), *others}, template, "any")
    assert spelled(search, every_step(search)) == [grid]


@pytest.mark.parametrize(
    ("template", "mode", "expected"),
    [
        ("q..../.#.#./...../.#.#./....z", "any", 25_247),
        ("q..../.#.#./...../.#.#./....z", "double", 15_866 // 2),  # Every transpose fits too.
        ("###wave/##...../#....../...#.../......#/.....##/jump###", "any", 1524),
        ("###wave/##...../#....../...#.../......#/.....##/jump###", "double", 1461),
        pytest.param(
            "##y.../#y..../....../....../.....#/....##", "any", 54_261, marks=pytest.mark.slow
        ),
        pytest.param(ASK, "any", 79_550, marks=pytest.mark.slow),
        pytest.param(ASK, "double", 10_650, marks=pytest.mark.slow),
    ],
)
def test_enables_counts_are_the_reference_counts(enable, template, mode, expected):
    assert count(fill_of(enable, template, mode)) == expected


def test_threads_keep_the_order_and_the_estimate_is_within_a_factor_of_three(enable):
    search = fill_of(enable, "q..../.#.#./...../.#.#./....z", "any")
    steps = list(every_step(search))
    assert spelled(search, every_step(search, 2)) == spelled(search, steps)
    assert 1 / 3 < search.estimate().grids / 25_247 < 3
    assert 1 / 3 < search.estimate().work / sum(step.work for step in steps) < 3


@pytest.mark.slow
def test_a_daily_crossword_is_filled_round_its_theme_words(enable):
    theme = ["santa", "reindeer", "sleigh", "elf"]
    search = fill_of(enable, DAILY, "double", theme)
    steps = islice(search.soonest_first(0), 100)
    (grid,) = spelled(search, [next(step for step in steps if step.grids.size)])
    entries = runs_of(grid)
    assert fits(grid, DAILY.split("/"))
    assert len(set(entries)) == len(entries) == 76
    assert set(theme) <= set(entries) <= {*enable, "santa"}


@pytest.mark.slow
def test_an_open_crossword_is_forecast_to_have_too_many_fills_to_store(enable):
    assert fill_of(enable, DAILY).estimate().grids > 1e12


def test_good_fills_lean_to_merit_and_never_hold_two_forms_of_a_word():
    strings = ["".join(word) for length in (2, 3) for word in product("abcd", repeat=length)]
    words = pl.DataFrame({"word": strings}).with_columns(
        merit=pl.when(pl.col("word").str.contains("d")).then(1.0).otherwise(4.0),
        stem=pl.col("word").str.slice(0, 2),
    )
    query = query_of("#../.../..#")
    fills = list(islice(good_fills(query, words, seed=1), 20))
    assert len(set(fills)) == 20
    assert all(len({word[:2] for word in runs_of(grid)}) == 6 for grid in fills)
    assert "".join(map("".join, fills)).count("d") < 20 * 7 / 4 / 3
    assert list(islice(good_fills(query, words, seed=1), 20)) == fills
    assert list(islice(good_fills(query, words, seed=2), 20)) != fills
