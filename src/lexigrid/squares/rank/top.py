"""Pick the best grids: by their worst word, then by all their words, with few words repeated.

A word's *grade* is the editor's score, or in a list without scores its familiarity. Grades are
whole numbers, so that sums are exact and ties are true ties. A grid's *merit* packs, from the top:
whether it is free of two forms of one word, its least grade, and the sum of its words' *points*.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexigrid.squares.query.grids import Grids, Likeness, number_rows, spell_rows
from lexigrid.squares.query.query import Query

Ints = NDArray[np.int64]

POOL = 100_000
"""The best are picked from this many of the top grids."""
FIRST_ROUND, GROWTH = 50, 1.25
"""The words in the first of the widening searches, and the factor between one and the next."""
REPEAT_PENALTY = 30
"""What a grid loses, in hundredths of Zipf, for each word that a better grid has used."""

TOP_GRADE = (1 << 15) - 1
"""The grade of the user's own words, which therefore never hold a grid back."""
GRADE_SHIFT = 18
"""A word's points are its grade, above its familiarity, which breaks ties between scores."""
LEAST_SHIFT = 42
NO_TWINS = 1 << 58


class GridRanking:
    """Ranks the grids of a query. Its arrays have an item for each word of the vocabulary."""

    def __init__(self, query: Query, vocabulary: pl.Series, zipf: pl.DataFrame) -> None:
        """`zipf` has word and zipf. It may have the other columns of `merit.rate_words`, and
        `hidden`, which keeps the grids that hold a word out of the best."""
        self.query, self.vocabulary = query, vocabulary
        self._words = words = _facts(query, vocabulary, zipf)
        self.scored: bool = words["score"].is_not_null().any()
        familiarity = (words["familiarity"].fill_null(0) * 100).round().cast(pl.Int64).to_numpy()
        grade = _whole_scores(words["score"]) if self.scored else familiarity
        self.grade: Ints = np.where(words["chosen"], TOP_GRADE, grade)
        self.points: Ints = (self.grade << GRADE_SHIFT) + familiarity
        self.family: Ints = words["family"].to_numpy(writable=True)
        """The forms of one word have the same number."""
        self.hidden: NDArray[np.bool_] = words["hidden"].to_numpy()
        self._likeness = Likeness(query, vocabulary)

    def best_of(self, batches: Iterable[Grids], count: int) -> pl.DataFrame:
        """The `table` of the best `count` of these grids."""
        return self.table(self.varied(self.top(batches), count)[0])

    def rounds(self, search: Callable[[pl.Series], Iterable[Grids]], count: int) -> Iterator[Grids]:
        """The top grids of ever more words, until they are sure to hold the best `count`.

        `search` finds the grids of a smaller vocabulary. A grid that it has not seen has a word
        that was left out, so we can stop once the grids in hand beat all such words.
        """
        for numbers, best_left_out in self._widening():
            top = self.top(numbers[grids] for grids in search(self.vocabulary.gather(numbers)))
            yield top
            if top.shape[1] >= count:
                unbeaten = NO_TWINS | (best_left_out + 1) << LEAST_SHIFT
                if top.shape[1] == POOL and self.merit(top[:, -1:])[0] >= unbeaten:
                    return
                chosen, last_merit = self.varied(top, count)
                if chosen.shape[1] == count and last_merit >= unbeaten:
                    return

    def numbered(self, stored: pl.DataFrame) -> Grids:
        """Stored grids, which spell out only their rows, as numbers of words."""
        return number_rows(self.query, stored, self.vocabulary)

    def best_words(self, count: int) -> Grids:
        """The numbers, in order, of the best `count` words that are not hidden, with any ties."""
        shown = np.flatnonzero(~self.hidden).astype(np.uint32)
        points = self.points[shown]
        bar = np.partition(points, -count)[-count] if count < len(shown) else 0
        return shown.compress(points >= bar)

    def top(self, batches: Iterable[Grids]) -> Grids:
        """The POOL grids of most merit that hold no hidden word, best first."""
        held, merits = [np.zeros((len(self.query.entries), 0), np.uint32)], [np.zeros(0, np.int64)]
        size, bar, usable = 0, 0, ~self.hidden
        for grids in batches:
            passing = np.flatnonzero(usable.take(grids[0]))
            for words in grids[1:]:  # Most grids fall at their first word or two.
                passing = passing[usable.take(words.take(passing))]
            if len(passing):
                merit = self.merit(grids[:, passing])
                held.append(grids[:, passing[merit >= bar]])
                merits.append(merit[merit >= bar])
                size += len(merits[-1])
            if size > 2 * POOL:
                pool, merit = _first(np.hstack(held), np.hstack(merits))
                held, merits, size, bar = [pool], [merit], POOL, int(merit[-1])
                if bar >= NO_TWINS:
                    usable = usable & (self.grade >= (bar - NO_TWINS) >> LEAST_SHIFT)
        return _first(np.hstack(held), np.hstack(merits))[0]

    def merit(self, grids: Grids) -> Ints:
        words = np.sort((self.family[grids] << 32 | grids).T, axis=1)
        # Two numbers that differ only in their low halves are different words of one family.
        difference = words[:, 1:] ^ words[:, :-1]
        twins = ((difference > 0) & (difference < 1 << 32)).any(axis=1)
        least = self.grade[grids].min(axis=0)
        merit: Ints = ~twins * NO_TWINS + (least << LEAST_SHIFT) + self.points[grids].sum(axis=0)
        return merit

    def varied(self, grids: Grids, count: int) -> tuple[Grids, int]:
        """Choose from grids that are sorted best first. Also gives the last one's reduced merit.

        A grid that is like a chosen one is passed over, and one that repeats its words loses
        merit. With scores, it loses only against grids whose worst word scores the same.
        """
        letters, merit = self._likeness.letters(grids), self.merit(grids)
        # Half a grade outweighs any sum of points, and never a whole grade.
        penalty = 1 << LEAST_SHIFT - 1 if self.scored else REPEAT_PENALTY << LEAST_SHIFT
        most_repeats = 1 if self.scored else len(grids)
        free = np.ones(grids.shape[1], bool)
        repeats = np.zeros(grids.shape[1], np.int64)
        used = self.grade == TOP_GRADE
        chosen: list[int] = []
        last_merit = 0
        while free.any() and len(chosen) < count:
            reduced = merit - penalty * np.minimum(repeats, most_repeats)
            chosen.append(int(np.where(free, reduced, reduced.min() - 1).argmax()))
            last_merit = int(reduced[chosen[-1]])
            free &= ~self._likeness.alike(letters, grids[:, chosen[-1:]])
            fresh = np.zeros(len(used), bool)
            fresh[grids[:, chosen[-1]]] = True
            repeats += (fresh & ~used)[grids].sum(axis=0, dtype=np.uint8)
            used = used | fresh
        return grids[:, chosen], last_merit

    def table(self, grids: Grids) -> pl.DataFrame:
        """rank, row_1…, words, zipf, rarest, min_zipf, mean_zipf, min_score and mean_score.

        `words` and `zipf` are in the order of the entries. The rest leave out the user's own words,
        unless the grid has no others.
        """
        counted = ~pl.col("chosen") | pl.col("chosen").all()
        word, zipf, score = (pl.col(name).filter(counted) for name in ("word", "zipf", "score"))
        facts = (
            self._words[grids.T.ravel()]
            .with_columns(rank=pl.int_range(pl.len()) // len(grids) + 1)
            .group_by("rank", maintain_order=True)
            .agg(
                words="word",
                zipf="zipf",
                rarest=word.sort_by(zipf, nulls_last=True, maintain_order=True).first(),
                min_zipf=zipf.min(),
                mean_zipf=zipf.mean(),
                min_score=score.min(),
                mean_score=score.mean(),
            )
        )
        rows = spell_rows(self.query, grids, self.vocabulary)
        return facts.select("rank").hstack(rows).hstack(facts.drop("rank"))

    def _widening(self) -> Iterator[tuple[Grids, int]]:
        """Ever more of the best words, each time with the best grade among the others."""
        everything, size = int((~self.hidden).sum()), FIRST_ROUND
        while everything:
            # The last rounds would cost nearly as much as the whole search.
            numbers = self.best_words(everything if size * GROWTH**2 >= everything else size)
            others = ~self.hidden
            others[numbers] = False
            yield numbers, int(self.grade[others].max(initial=-1))
            if len(numbers) == everything:
                return
            size = int(len(numbers) * GROWTH) + 1


def _first(grids: Grids, merit: Ints) -> tuple[Grids, Ints]:
    """The first POOL grids, by merit and then in word order, and their merits."""
    table = pl.DataFrame([pl.Series(f"{n}", key) for n, key in enumerate([-merit, *grids])])
    order = table.select(pl.arg_sort_by(table.columns).head(POOL)).to_series().to_numpy()
    return grids[:, order], merit[order]


def _facts(query: Query, vocabulary: pl.Series, known: pl.DataFrame) -> pl.DataFrame:
    """A row for each word: word, zipf, familiarity, score, chosen, hidden and family."""
    word, chosen = pl.col("word"), pl.col("word").is_in(query.chosen_words)
    absent = {
        "familiarity": pl.col("zipf"),
        "score": pl.lit(None, pl.Float64),
        "stem": word,
        "hidden": pl.lit(False),
    }
    known = known.with_columns(**{name: absent[name] for name in absent if name not in known})
    stem = pl.col("stem")
    # Two forms that the user asked for are no fault of the grid's.
    stem = pl.when(chosen & (chosen.sum().over(stem) > 1)).then(word + "!").otherwise(stem)
    return (
        vocabulary.to_frame("word")
        .join(known, on="word", how="left", maintain_order="left")
        .with_columns(stem=pl.coalesce("stem", word))
        .select(
            "word",
            pl.col("zipf", "familiarity", "score").cast(pl.Float64),
            chosen=chosen,
            hidden=pl.col("hidden").fill_null(False) & ~chosen,
            family=stem.rank("dense").cast(pl.Int64),
        )
    )


def _whole_scores(scores: pl.Series) -> Ints:
    """Hundredths above the lowest score, or coarser steps if those would not fit a grade."""
    above = (scores - scores.min()).fill_null(0).to_numpy()
    whole: Ints = np.rint(above * min(100, TOP_GRADE // 2 / max(above.max(), 1e-9))).astype(
        np.int64
    )
    return whole
