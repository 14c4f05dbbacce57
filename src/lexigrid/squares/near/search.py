"""Find a query's best near misses: grids in which one line is not a word, and all the others are.

Searching every open gap finds them all, but a small grid has far too many. There, nearly any
string completes some grid, so it is enough to try the most promising strings, and then more.
"""

import sys
from collections.abc import Sequence
from contextlib import closing
from string import ascii_lowercase

import polars as pl

from lexigrid.lexicon.alphabet import MOST_LETTERS, alphabet_of
from lexigrid.lexicon.frequencies import familiarity
from lexigrid.lexicon.tasks import WordList
from lexigrid.progress import QUIET_SECONDS
from lexigrid.squares.near.gaps import Gap, listed_gaps, open_gaps
from lexigrid.squares.near.prospects import Prospects
from lexigrid.squares.near.shortlist import Shortlist
from lexigrid.squares.query.grid_search import WORK_A_SECOND
from lexigrid.squares.query.grids import regrouped
from lexigrid.squares.query.request import Request
from lexigrid.squares.rank.top import GridRanking
from lexigrid.squares.shards.forecasts import time_on_one_core
from lexigrid.squares.shards.plans import list_tasks, task_keys
from lexigrid.squares.shards.progress import SearchMeter

LITTLE_WORK = 2e8
"""If the open gaps take no more, nothing else is tried."""
ROUND_SHARE = 0.1
"""A round of listed strings is tried only if it takes at most this share of their work."""
SPARE_STRINGS, LEAST_GROWTH, MOST_STRINGS = 5, 3, 50_000
BATCH = 1 << 19
"""About how many words of grids are examined at once."""


def find_near_misses(
    request: Request,
    ranking: GridRanking,
    hidden: pl.Series,
    compared: Sequence[WordList],
    count: int,
    *,
    threads: int,
    watch: bool,
) -> pl.DataFrame:
    """The table of NEAR_MISSES. No missing word is `hidden`, banned, or in the dictionary."""
    query, vocabulary = request.query, request.vocabulary
    prospects = _prospects(request, hidden, compared)

    def search(gaps: list[Gap], label: str) -> Shortlist:
        shortlist = Shortlist(ranking, count)
        _search(gaps, shortlist, f"{query.shape} near misses{label}", threads, watch)
        return shortlist

    every_gap = open_gaps(query, vocabulary, prospects, tuned=False)
    whole, strings = _work(every_gap), count + count // 2 + SPARE_STRINGS
    while whole > LITTLE_WORK and strings <= MOST_STRINGS:
        hoped = prospects.best(strings)
        gaps = listed_gaps(query, vocabulary, hoped)
        if _work(gaps) > ROUND_SHARE * whole:
            break
        shortlist = search(gaps, f", trying {len(hoped):,} strings")
        found = len(shortlist.best())
        if found == count:
            return _described(shortlist.table(), request.words, compared)
        strings *= max(LEAST_GROWTH, 2 * count // (found + 1))
    if whole > LITTLE_WORK and query.mode != "symmetric":
        every_gap = open_gaps(query, vocabulary, prospects, tuned=True)
    return _described(search(every_gap, "").table(), request.words, compared)


def _work(gaps: list[Gap]) -> float:
    return sum(gap.work for gap in gaps)


def _search(gaps: list[Gap], shortlist: Shortlist, label: str, threads: int, watch: bool) -> None:
    work, plans = _work(gaps), [list_tasks(gap.search) for gap in gaps]
    if watch and work >= QUIET_SECONDS * WORK_A_SECOND:
        print(f"{label}: {time_on_one_core(work / WORK_A_SECOND)}.", file=sys.stderr, flush=True)
    with closing(SearchMeter(label, sum(map(len, plans)), watch=watch, noun="grids seen")) as meter:
        for gap, plan in zip(gaps, plans, strict=True):
            tasks = plan.with_columns(pl.col("share") * gap.work / max(work, 1))
            with closing(gap.search.steps(task_keys(tasks), threads)) as steps:
                for grids in regrouped((step.grids for step in meter.follow(steps, tasks)), BATCH):
                    for found in gap.completions(grids, shortlist.bar):
                        shortlist.add(gap, found)


def _prospects(request: Request, hidden: pl.Series, compared: Sequence[WordList]) -> Prospects:
    words, lengths = request.words, request.query.lengths
    own = pl.concat([words.words["word"], request.vocabulary]).unique()
    alphabet = alphabet_of(own)
    latin = "".join(sorted({*alphabet, *ascii_lowercase}))
    # A short list may lack the letter on a symmetric square's diagonal.
    if set(alphabet) & set(ascii_lowercase) and len(latin) <= MOST_LETTERS:
        alphabet = latin

    def usable(*lists: pl.Series) -> pl.Series:
        strings = pl.concat(lists).rename("word")
        strings = strings.filter(strings.str.len_chars().is_in(lengths))
        return strings.filter(strings.str.strip_chars(alphabet) == "").unique().sort()

    attested = usable(words.corpus.tokens["word"], *(other.words["word"] for other in compared))
    barred = usable(own, hidden, pl.Series(request.settings.ban, dtype=pl.String))
    return Prospects(own, alphabet, lengths, familiarity(attested, words.corpus), barred)


def _described(table: pl.DataFrame, words: WordList, compared: Sequence[WordList]) -> pl.DataFrame:
    missing = table["missing"]
    has = {one.source.name: missing.is_in(one.words["word"].implode()) for one in compared}
    listed_in = [[name for name in has if has[name][row]] for row in range(len(table))]
    return table.select(
        pl.int_range(1, len(table) + 1).alias("rank"),
        "missing",
        familiarity(missing, words.corpus)["zipf"],
        pl.Series("listed_in", listed_in, pl.List(pl.String)),
        pl.exclude("missing"),
    )
