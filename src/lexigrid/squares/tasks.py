"""The front door to word squares and grids with blocks, for the command, the API and the workflow.

Notes for the user go through the WordList. Kernels are imported only by the tasks that run them.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.offensive import family_filter, offensive_filter, text_filter
from lexigrid.lexicon.tasks import WordList, open_dictionary
from lexigrid.plurals import counted
from lexigrid.squares.query.grids import Grids, postponing, spell_rows
from lexigrid.squares.query.placements import check_for_near_misses
from lexigrid.squares.query.query import LONGEST_SIDE, Query
from lexigrid.squares.query.request import Constraints as Constraints
from lexigrid.squares.query.request import (
    Request,
    make_request,
)
from lexigrid.squares.query.vocabulary import vocabulary_for, why_nothing
from lexigrid.squares.rank.givens import with_puzzles
from lexigrid.squares.rank.merit import rate_words
from lexigrid.squares.rank.top import GridRanking
from lexigrid.squares.settings import MOST_NEAR_MISSES, SquaresSettings
from lexigrid.squares.shards.grid_folder import FEW

Size = int | str | None
"""`5` or `"5x6"`. None is the size of the template."""

MANY_ENTRIES = 40
"""A grid with so many entries has no fill or far too many, so only the first ones will be read."""


def each_grid(
    words: WordList,
    config: SquaresSettings,
    size: Size,
    *,
    limit: int | None = None,
    shuffle: int | None = None,
    threads: int = 1,
    watch: bool = False,
    **constraints: Unpack[Constraints],
) -> Generator[pl.DataFrame, None, None]:
    """Tables of row_1, row_2, …, as the search finds grids. The first is empty.

    `shuffle` is a seed, and puts grids that differ from each other first. `watch` shows progress.
    With a `limit`, grids that hold a hidden word come only if there are too few others.
    """
    request = make_request(words, config, size, constraints)
    query, vocabulary = request.query, request.vocabulary
    hidden = vocabulary.is_in(_hidden(words).implode()).to_numpy()
    yield spell_rows(query, np.zeros((len(query.entries), 0), np.uint32), vocabulary)
    is_large = len(query.entries) >= MANY_ENTRIES
    unwanted = hidden & ~vocabulary.is_in(query.chosen_words).to_numpy()
    batches = _search(
        request, limit, threads, watch, only_some=is_large, shuffle=shuffle, unwanted=unwanted
    )
    with closing(batches):
        for grids in batches:
            if hidden[grids].any():
                _warn_of_hidden_words(request)
            yield spell_rows(query, grids, vocabulary)


def list_grids(
    words: WordList,
    config: SquaresSettings,
    size: Size,
    *,
    limit: int | None = None,
    shuffle: int | None = None,
    threads: int = 1,
    **constraints: Unpack[Constraints],
) -> pl.DataFrame:
    """`each_grid`, as one table."""
    return pl.concat(
        each_grid(words, config, size, limit=limit, shuffle=shuffle, threads=threads, **constraints)
    )


def count_grids(
    words: WordList,
    config: SquaresSettings,
    size: Size,
    *,
    limit: int | None = None,
    threads: int = 1,
    watch: bool = False,
    **constraints: Unpack[Constraints],
) -> int:
    """The number of grids, or `limit` if there are more."""
    request = make_request(words, config, size, constraints)
    if limit is not None or why_nothing(request.query, request.vocabulary):
        count = sum(grids.shape[1] for grids in _search(request, limit, threads, watch))
    else:
        from lexigrid.squares.shards.whole_search import count_all

        count = count_all(request.query, request.vocabulary, threads=threads, watch=watch)
        if not count:
            _say_why_nothing(request)
    hidden = request.vocabulary.filter(request.vocabulary.is_in(_hidden(words).implode()))
    if count and (others := len(set(hidden) - set(request.query.chosen_words))):
        words.note(
            f"The count is complete: its word list includes {counted(others, 'word')} that the "
            "offensive filter hides. --family leaves such words out."
        )
    return count


def best_grids(
    words: WordList,
    config: SquaresSettings,
    size: Size,
    count: int = 10,
    *,
    effort: float | None = None,
    threads: int = 1,
    watch: bool = False,
    **constraints: Unpack[Constraints],
) -> pl.DataFrame:
    """The columns of `GridRanking.table`, and proved. `effort` is by default the config's.

    No grid holds a word that the offensive filter hides, unless the user asked for that word.
    """
    from lexigrid.squares.rank.best import find_best
    from lexigrid.squares.shards.whole_search import find_steps

    given = constraints if effort is None else {**constraints, "effort": effort}
    request = make_request(words, config, size, given)
    query = request.query
    rated = _with_hidden(merits(words, query.lengths[0]), _hidden(words))
    watch &= query.one_entry_a_line  # Else the bar may never reach its end.
    steps_of = partial(find_steps, query, threads=threads, watch=watch)
    ranking = GridRanking(query, request.vocabulary, rated)
    table, proved = find_best(ranking, steps_of, count, request.settings.effort)
    if not proved:
        found = "These are the best that were found" if len(table) else "No grid was found"
        words.note(f"{found} with an effort of {request.settings.effort:g}. More may do better.")
    elif reason := why_nothing(query, request.vocabulary):
        words.note(f"No {query.shape} grids: {reason}.")
    elif len(table) < count:
        other = "is much like one of these, or " if len(table) else ""
        hidden = "holds a word that the offensive filter hides"
        if ranking.hidden.any():
            words.note(f"Found {len(table)} of {count}: any other grid {other}{hidden}.")
        elif len(table):
            words.note(f"Found {len(table)} of {count}: any other grid is much like one of these.")
        else:
            _say_why_nothing(request)
    return table.with_columns(proved=proved)


def near_misses(
    words: WordList,
    config: SquaresSettings,
    size: Size,
    count: int = 10,
    *,
    compared: Sequence[WordList] | None = None,
    threads: int = 1,
    watch: bool = False,
    **constraints: Unpack[Constraints],
) -> pl.DataFrame:
    """The best `count` words that the dictionary lacks, and that would each complete a grid.

    The columns are those of NEAR_MISSES. Words that the frequency list or a `compared` dictionary
    has come first. Those are by default the config's. No missing word, and no grid that is shown,
    is hidden by the offensive filter.
    """
    from lexigrid.squares.near.search import find_near_misses

    if not 1 <= count <= MOST_NEAR_MISSES:
        raise InputError(
            f"the number of near misses is {count}, and must be 1 to {MOST_NEAR_MISSES:,}."
        )
    request = make_request(words, config, size, constraints)
    query, hidden = request.query, _unfit_for_hunters(request)
    check_for_near_misses(query)
    if compared is None:
        compared = [open_dictionary(name, words.settings) for name in words.settings.compare]
    rated = _with_hidden(merits(words, query.lengths[0]), hidden)
    ranking = GridRanking(query, request.vocabulary, rated)
    table = find_near_misses(
        request, ranking, hidden, compared, count, threads=threads, watch=watch
    )
    if len(table) < count:
        words.note(
            f"Found {len(table):,} of {count:,}: no other word would complete a {query.shape} grid"
            f"{' that passes the offensive filter' if len(hidden) else ''}."
        )
    return table


def merits(words: WordList, longest: int = LONGEST_SIDE) -> pl.DataFrame:
    """How good each word is as fill: word, zipf, familiarity, score, merit and stem."""
    is_english = words.letters.language == ENGLISH
    return rate_words(words.lexicon, words.zipf if is_english else words.frequencies, longest)


def good_fills(
    query: Query, words: pl.DataFrame, *, seed: int, effort: float = 1.0
) -> Iterator[tuple[str, ...]]:
    """The rows of different grids, each from a new random start that leans to words of merit.

    `words` has word and merit. If it has stem too, no grid has two forms of one word. This ends
    when `effort`, which is about seconds, is spent, or when it finds nothing new.
    """
    from lexigrid.squares.rank.random_starts import good_grids

    vocabulary = vocabulary_for(query, words["word"])
    ranking = GridRanking(
        query, vocabulary, words.select("word", "^stem$", zipf=pl.col("merit").clip(0, 9))
    )
    for grid in good_grids(ranking, ranking.best_words(len(vocabulary)), seed, effort):
        yield spell_rows(query, grid, vocabulary).row(0)


class RankedTables(NamedTuple):
    best: pl.DataFrame
    by_word: pl.DataFrame
    by_vocabulary: pl.DataFrame


def rank_grids(
    query: Query,
    vocabulary: pl.Series,
    lexicon: Lexicon,
    frequencies: pl.DataFrame,
    hidden: pl.Series,
    *,
    shards: Sequence[Path],
    counts: Iterable[pl.DataFrame],
    tallies: Iterable[pl.DataFrame],
    keep_all: bool,
    count: int,
    effort: float,
    min_zipf: float | None = None,
) -> RankedTables:
    """The tables of a sharded search, from one pass over its grids. The best hold no `hidden` word.

    `shards`, `counts` and `tallies` are what its jobs wrote, with this `keep_all` and `min_zipf`.
    """
    from lexigrid.squares.rank.finished_search import SecondSearch, rank_finished
    from lexigrid.squares.shards.floors import FloorCounts
    from lexigrid.squares.shards.stored import read_grids
    from lexigrid.squares.shards.whole_search import find_steps

    rated = _with_hidden(rate_words(lexicon, frequencies, query.lengths[0]), hidden)
    ranking, floors = (
        GridRanking(query, vocabulary, rated),
        FloorCounts(query, vocabulary, frequencies),
    )
    totals = pl.concat(counts)
    has_floors = "by_floor" in totals and not totals["by_floor"].has_nulls()
    again = SecondSearch(partial(find_steps, query), needed_whole=not has_floors)
    all_stored = keep_all or totals["count"].sum() <= FEW
    grids = read_grids(query, vocabulary, shards) if all_stored else again.grids(vocabulary)
    if has_floors:
        floors.grids += np.sum(totals["by_floor"].to_list(), axis=0)
    else:
        grids = map(floors.add, grids)
    best, by_word = rank_finished(ranking, grids, again, tallies, count, effort)
    best = with_puzzles(best, lexicon.words, query.shape)
    return RankedTables(best, by_word, floors.table(min_zipf))


def _search(
    request: Request,
    limit: int | None,
    threads: int,
    watch: bool,
    *,
    only_some: bool = False,
    shuffle: int | None = None,
    unwanted: NDArray[np.bool_] | None = None,
) -> Generator[Grids, None, None]:
    """Every grid or the first `limit`, in batches. If there is none, a note says why.

    With a limit, the grids that hold an `unwanted` word come last.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit is {limit}, and must be at least 1.")
    if shuffle is not None and shuffle < 0:
        raise InputError(f"the seed of the shuffle is {shuffle}, and must be at least 0.")
    found = 0
    if not why_nothing(request.query, request.vocabulary):
        from lexigrid.squares.shards.whole_search import in_order

        search = in_order(
            request.query,
            request.vocabulary,
            only_some=only_some or limit is not None,
            shuffle=shuffle,
            threads=threads,
            watch=watch,
        )
        with closing(search):
            for grids in postponing(search, unwanted) if limit and unwanted is not None else search:
                if grids.size:
                    yield grids if limit is None else grids[:, : limit - found]
                    found += grids.shape[1]
                if limit is not None and found >= limit:
                    break
    if not found:
        _say_why_nothing(request)


def _say_why_nothing(request: Request) -> None:
    reason = why_nothing(request.query, request.vocabulary) or "the whole search found none"
    request.words.note(f"No {request.query.shape} grids: {reason}.")


def _hidden(words: WordList) -> pl.Series:
    return offensive_filter(words.settings.offensive, words.letters, "family")


def _unfit_for_hunters(request: Request) -> pl.Series:
    """A large square is too rare to drop for `disease`, so by default such words are shown."""
    settings, letters = request.words.settings.offensive, request.words.letters
    if request.settings.family:
        return family_filter(settings, letters)
    if settings.level:
        return offensive_filter(settings, letters)
    return text_filter(settings.model_copy(update={"level": "family"}), letters)


def _with_hidden(rated: pl.DataFrame, hidden: pl.Series) -> pl.DataFrame:
    return rated.with_columns(hidden=pl.col("word").is_in(hidden.implode()))


def _warn_of_hidden_words(request: Request) -> None:
    advice = "You asked for it." if request.settings.family else "--family leaves such words out."
    request.words.note(f"Warning: a grid holds a word that the offensive filter hides. {advice}")
