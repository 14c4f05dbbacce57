import json
import random
import re
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fills import fills_of, first_view, runs_of
from lexigrid.squares.join import cursor, layout
from lexigrid.squares.join import search as join_search
from lexigrid.squares.join.courses import Course
from lexigrid.squares.join.routes import plain_route
from lexigrid.squares.join.search import JoinSearch
from lexigrid.squares.query.grids import number_rows, spell_rows
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.vocabulary import choose_words, vocabulary_for
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.plans import list_tasks, task_keys
from lexigrid.squares.shards.whole_search import count_all, find_grids
from project import words_table
from twins import columns_of, fits, grids_of

ASK = "##ask##/#.....#/......./......./......./#.....#/##...##"
THREES = ["aab", "aba", "abb", "baa", "bab", "bba"]


def batches_of(words, size, mode="double", template=None, word=None, **options):
    query = Query.parse(size, mode, template, word)
    vocabulary = choose_words(words_table(words), query, SquaresSettings())
    return query, vocabulary, find_grids(query, vocabulary, **options)


def found(*arguments, **options):
    """The grids in the order found, after checking that their columns are named rightly."""
    query, vocabulary, batches = batches_of(*arguments, **options)
    spelled, rows = vocabulary.to_numpy(), query.shape.rows
    lines = [tuple(grid) for batch in batches for grid in spelled[batch.T]]
    assert all(grid[rows:] == columns_of(grid[:rows]) for grid in lines)
    return [grid[:rows] for grid in lines]


def count(*arguments):
    return count_all(*batches_of(*arguments)[:2], threads=2)


@pytest.mark.kernel
@pytest.mark.parametrize("mode", ["double", "any"])
@pytest.mark.parametrize("template", [None, "a...", ".a../a...", "abca/b.../c.../a..."])
def test_a_count_of_4x4s_skips_many_grids_and_is_that_of_the_twin(mode, template):
    words = {"abca", *planted(random.Random(4), "abcd", 75, 4)}
    query, vocabulary, _ = batches_of(words, 4, mode, template)
    steps = counted(search_for(query, vocabulary))
    expected = grids_of(words, 4, 4, mode, template.split("/") if template else ())
    assert sum(step.found for step in steps) == len(expected)
    assert template or any(step.unlisted for step in steps)


@pytest.mark.parametrize(
    "template", ["#.../..../..../...#", "##.../#..../...../.....", "a.../..../..../..../...#"]
)
def test_a_count_of_any_fills_skips_many_grids_and_is_that_of_the_twin(template, monkeypatch):
    monkeypatch.setattr(cursor, "FEWEST_TO_JOIN", (1, 1, 1))
    rng, rows = random.Random(2), template.split("/")
    words = {"abc", *(word for n in (2, 3, 4, 5) for word in planted(rng, "abc", 3 * n**2 // 2, n))}
    query = Query.parse(f"{len(rows)}x{len(rows[0])}", "any", template)
    plain = JoinSearch(query, vocabulary_for(query, pl.Series(sorted(words))))
    steps = counted(plain)
    assert sum(step.found for step in steps) == len(fills_of(sorted(words), rows, "any", []))
    assert any(step.unlisted for step in steps)


def counted(search):
    search.only_counts = True
    return list(search.steps(task_keys(list_tasks(search))))


def planted(rng, letters, rows, columns):
    return tuple("".join(rng.choices(letters, k=columns)) for _ in range(rows))


@st.composite
def queries(draw):
    """Random words, some of which are sure to form a grid, and constraints taken from that grid."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    mode = rng.choice(["double", "double", "symmetric", "any"])
    rows = rng.randint(2, 6)
    columns = rows if mode == "symmetric" or rng.random() < 0.6 else rng.randint(2, 6)
    letters = "abcdé"[: rng.randint(2, 5)]
    grid = planted(rng, letters, rows, columns)
    if mode == "symmetric":
        grid = tuple("".join(grid[min(r, c)][max(r, c)] for c in range(rows)) for r in range(rows))
    words = {*grid, *columns_of(grid)}
    for length in (rows, columns):
        words.update(planted(rng, letters, rng.randint(0, 2 + 2 * len(letters)), length))
    chance = rng.choice([0, 0, 0.1, 0.3])
    template = ["".join(x if rng.random() < chance else "." for x in row) for row in grid]
    word = rng.choice([None, None, rng.choice(grid + columns_of(grid)), min(words)])
    return words, rows, columns, mode, template[: rng.randint(0, rows)], word


@pytest.mark.kernel
@settings(max_examples=25)
@given(queries())
def test_the_join_and_the_walk_find_what_their_twin_finds(query):
    words, rows, columns, mode, template, word = query
    expected = grids_of(*query)
    for fewest in [(1, 1, 1), (999, 999, 999)]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(cursor, "FEWEST_TO_JOIN", fewest)
            grids = found(words, f"{rows}x{columns}", mode, "/".join(template), word)
        assert all(fits(grid, template) for grid in grids)
        if word and mode == "double" and rows == columns:  # Either way round may be shown.
            grids = [min(g for g in (one, columns_of(one)) if fits(g, template)) for one in grids]
        assert sorted(grids) == expected


def query_with_blocks(rng):
    """Words, a template with blocks in its corners, a mode and required words. A grid fits them."""
    mode = rng.choice(["double", "double", "any", "any", "symmetric"])
    mirror = mode == "symmetric" or rng.random() < 0.5
    rows = rng.randint(2, 5)
    columns = rows if mirror else rng.randint(2, 5 if rows > 3 else 10)
    letters = "abcdé"[: rng.randint(2, 4)]
    while True:
        cells = {(r, c): rng.choice(letters) for r in range(rows) for c in range(columns)}
        for r, c in cells:
            if min(r, rows - 1 - r) + min(c, columns - 1 - c) < 2 and rng.random() < 0.25:
                cells[r, c] = cells[(c, r) if mirror else (r, c)] = "#"
            elif mode == "symmetric":
                cells[c, r] = cells[r, c]
        grid = tuple("".join(cells[r, c] for c in range(columns)) for r in range(rows))
        if all(re.fullmatch("#*[^#]{2,}#*", line) for line in grid + columns_of(grid)):
            break
    words = set(runs_of(grid))
    for length in sorted(set(map(len, words))):
        words.update(planted(rng, letters, rng.randint(0, 6), length))
    chance = rng.choice([0, 0, 0, 0.15, 0.7])
    template = ["".join(x if x == "#" or rng.random() < chance else "." for x in r) for r in grid]
    return sorted(words), template, mode, rng.choices(runs_of(grid), k=rng.choice([0, 0, 0, 1, 2]))


def any_course(rng):
    def choose(lines):
        route = plain_route(lines.placement.template, not lines.halved and rng.random() < 0.5)
        rows, columns = (tuple(rng.sample(one, len(one))) for one in (route.rows, route.columns))
        return Course(lines, route._replace(rows=rows, columns=rows if lines.halved else columns))

    return choose


def every_grid(search):
    query, steps = search.query, search.steps(task_keys(list_tasks(search)))
    grids = np.hstack([np.zeros((len(query.entries), 0), np.uint32), *(s.grids for s in steps)])
    rows = spell_rows(query, grids, search.vocabulary)
    assert np.array_equal(number_rows(query, rows, search.vocabulary), grids)
    return rows.rows()


@pytest.mark.parametrize(
    ("fewest", "seeds"), [((1, 1, 1), range(70)), ((999,) * 3, range(70, 100))]
)
def test_every_route_through_a_grid_with_blocks_finds_what_the_twin_finds(
    fewest, seeds, monkeypatch
):
    monkeypatch.setattr(cursor, "FEWEST_TO_JOIN", fewest)
    results = 0
    for seed in seeds:
        rng = random.Random(seed)
        words, template, mode, required = query_with_blocks(rng)
        query = Query.parse(
            f"{len(template)}x{len(template[0])}", mode, "/".join(template), required
        )
        vocabulary = vocabulary_for(query, pl.Series(words))
        if mode == "symmetric":
            order = json.dumps(rng.sample(range(len(template)), len(template)))
            tries = search_for(query, vocabulary).tries_table().with_columns(route=pl.lit(order))
        else:
            tries = JoinSearch(query, vocabulary, choose=any_course(rng)).tries_table()
        grids = every_grid(search_for(query, vocabulary, tries))
        assert sum(s.found for s in counted(search_for(query, vocabulary, tries))) == len(grids)
        if mode == "double" and required:  # A required word decides which way round it is shown.
            grids = [first_view(grid, template) for grid in grids]
        assert sorted(grids) == fills_of(words, template, mode, required), seed
        results += len(grids)
    assert results > len(seeds)


@pytest.mark.parametrize("mode", ["double", "any"])
def test_a_dense_list_gives_the_same_grids_by_any_route_and_in_parts(mode, monkeypatch):
    """Most of these grids tie at the corner, where the search for one of each transpose is hard."""
    rng, query = random.Random(3), Query.parse(4, mode)
    words = sorted(rng.sample(["".join(word) for word in product("abc", repeat=4)], 26))
    expected = grids_of(words, 4, 4, mode)
    assert len(expected) > 100
    monkeypatch.setattr(join_search, "HEAVY_GRIDS", 0)
    for _ in range(3):
        in_parts = JoinSearch(query, pl.Series(words), choose=any_course(rng))
        assert len(in_parts.weigh_tasks()) > len(words)
        assert sorted(every_grid(in_parts)) == expected


@pytest.mark.parametrize(
    ("template", "mode", "expected"),
    [
        ("#q.../...../...../...../....#", "any", 280_523),
        ("##y.../#y..../....../....../.....#/....##", "any", 54_261),
        ("##joy/#..../...../....#/...##", "double", 19_249_479),
        pytest.param(ASK, "any", 191_838, marks=pytest.mark.slow),
        pytest.param(ASK, "double", 156_858, marks=pytest.mark.slow),
        pytest.param("#v.../...../...../...../....#", "any", 26_842_357, marks=pytest.mark.slow),
    ],
)
def test_enables_counts_with_blocks_are_the_reference_counts(enable, template, mode, expected):
    query = Query.parse(template.count("/") + 1, mode, template)
    batches = find_grids(query, vocabulary_for(query, pl.Series(enable)))
    assert sum(batch.shape[1] for batch in batches) == expected


def test_a_fixed_letter_far_from_the_first_row_gets_a_quicker_route(enable):
    query = Query.parse(5, "any", "...../...../...../..z..")
    vocabulary = vocabulary_for(query, pl.Series(enable))
    plain, chosen = (
        np.sum([(s.work, s.grids.shape[1]) for s in one.steps(task_keys(list_tasks(one)))], axis=0)
        for one in (JoinSearch(query, vocabulary), search_for(query, vocabulary))
    )
    assert chosen[0] < plain[0] / 2
    assert chosen[1] == plain[1] > 0


@pytest.mark.parametrize("size", [(8, 8), (16, 16), (9, 12), (16, 3)])
def test_a_planted_grid_is_found_among_other_words(size):
    rng = random.Random(1)
    letters = [chr(0x430 + i) for i in range(32)] + [chr(0x561 + i) for i in range(32)]
    grid = planted(rng, letters, *size)
    others = [word for side in size for word in planted(rng, letters, 700, side)]
    shown = min(grid, columns_of(grid)) if size[0] == size[1] else grid
    assert found({*grid, *columns_of(grid), *others}, "{}x{}".format(*size)) == [shown]


@pytest.mark.kernel
@pytest.mark.parametrize(("rows", "columns"), [(5, 6), (6, 7), (5, 9)])
def test_wide_grids_whose_deep_rows_are_sifted_are_those_that_the_walk_finds(
    rows, columns, monkeypatch
):
    """The twin is too slow for so many words. The walk is held to it above."""
    rng, query = random.Random(columns), Query.parse(f"{rows}x{columns}", "any")
    grids = [planted(rng, "abcdef", rows, columns) for _ in range(60)]
    words = pl.Series(sorted({word for grid in grids for word in grid + columns_of(grid)}))
    results = []
    for fewest in [(1, 1, 1), (10**9,) * 3]:
        monkeypatch.setattr(cursor, "FEWEST_TO_JOIN", fewest)
        results.append(sorted(every_grid(JoinSearch(query, vocabulary_for(query, words)))))
    assert results[0] == results[1]
    assert set(grids) <= set(results[0])


def test_sixty_four_letters_work_when_grids_are_joined():
    letters = [chr(0x430 + i) for i in range(32)] + [chr(0x561 + i) for i in range(32)]
    words = {"".join(word) for word in product([letters[0], letters[-1]], repeat=4)}
    words |= {letter + letters[1] + letters[2] + letters[3] for letter in letters[1:-1]}
    assert count(words, 4, "any") == 2**16


@pytest.mark.parametrize("room", [layout.LEVEL_ROOM, 64])
def test_every_grid_is_counted_when_every_string_is_a_word(room, monkeypatch):
    monkeypatch.setattr(layout, "LEVEL_ROOM", room)
    words = ["".join(word) for length in (4, 5) for word in product("ab", repeat=length)]
    assert count(words, "5x4", "any") == 2**20
    assert count(words, 5, "symmetric") == 2**15


def test_threads_keep_the_order_and_a_seed_changes_it():
    words = ["".join(word) for word in product("abc", repeat=3)]
    plain = found(words, 3)
    assert found(words, 3, threads=3) == plain
    shuffled = found(words, 3, seed=5)
    assert shuffled != plain
    assert sorted(shuffled) == sorted(plain)


@pytest.mark.parametrize(
    ("size", "mode", "corner", "expected"),
    [
        (2, "any", None, 2035),
        (2, "symmetric", None, 661),
        (2, "double", None, 674),
        (3, "any", None, 1_909_732),
        (3, "symmetric", None, 106_702),
        (3, "double", None, 672_514),
        (4, "symmetric", None, 2_555_155),
        (4, "double", "b...", 3_895_220),
        (4, "any", "b...", 9_983_604),
        pytest.param(5, "symmetric", None, 5_568_942, marks=pytest.mark.slow),
        (5, "any", "v....", 685_471),
        (5, "double", "v....", 197_237),
        (6, "any", "y.....", 8053),
        (6, "double", "y.....", 93),
        (7, "any", "y......", 86),
        ("2x5", "any", None, 75_604),
        ("3x4", "any", None, 11_255_771),
        pytest.param("11x4", "any", None, 2, marks=pytest.mark.slow),
        pytest.param("3x9", "any", None, 81_942, marks=pytest.mark.slow),
        pytest.param(4, "double", None, 55_218_653, marks=pytest.mark.slow),
        pytest.param(4, "any", None, 136_245_247, marks=pytest.mark.slow),
        pytest.param(7, "symmetric", None, 10_501, marks=pytest.mark.slow),
        pytest.param(8, "symmetric", None, 5, marks=pytest.mark.slow),
    ],
)
def test_enables_counts_are_the_reference_counts(enable, size, mode, corner, expected):
    assert count(enable, size, mode, corner) == expected


@pytest.mark.parametrize(
    ("mode", "expected"),
    [pytest.param("any", 1_787_056, marks=pytest.mark.slow), ("symmetric", 541_968)],
)
def test_knuths_list_gives_the_published_counts(outside, mode, expected):
    assert count(outside("sgb-words.txt").read_text().split(), 5, mode) == expected


@pytest.mark.parametrize(
    ("text", "is_double"),
    [
        ("surf/opal/bone/ante", True),
        ("marsh/irate/devil/spell/tanto", True),
        ("saltus/anoint/clammy/radial/agenda/ledger", True),
        ("abed/baba/ebon/dang", False),
        ("abed/bear/ease/trey", False),
    ],
)
def test_a_repeated_word_spoils_a_double_square(text, is_double):
    grid = tuple(text.split("/"))
    words = grid + columns_of(grid)
    assert found(words, len(grid), "any", text) == [grid]
    assert found(words, len(grid), "double", text) == [grid] * is_double
