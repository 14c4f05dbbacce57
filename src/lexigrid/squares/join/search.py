"""A query's search by the join, cut into tasks: one for each placement and first row.

A task names its first row by that word's place in the vocabulary. A heavy first row is cut into
PARTS tasks by its second rows, and part p adds `(p + 1) × len(vocabulary)` to the name.
"""

import threading
from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from lexigrid.lexicon.alphabet import alphabet_of
from lexigrid.lexicon.trie import Trie
from lexigrid.squares.join.counting import SIDE
from lexigrid.squares.join.courses import Course, plain_course
from lexigrid.squares.join.cursor import JoinCursor
from lexigrid.squares.join.layout import MOST_ROW_WORDS, Counting
from lexigrid.squares.join.lines import Lines, Tries
from lexigrid.squares.join.routes import Route
from lexigrid.squares.query.grid_search import Estimate, GridSearch, SearchStep, Task
from lexigrid.squares.query.grids import Duplicates, Grids, transpose
from lexigrid.squares.query.placements import Placement, placements_of
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import BLOCK, FREE

SAMPLED_SHARE, MOST_SAMPLED_WORK = 0.01, 1e9
"""An estimate takes this share of the search's work, up to this much."""
PARTS = 32
HEAVY_GRIDS, HEAVY_SHARE = 1e7, 0.0005
"""A first row is heavy if it is expected to have more partial grids, and more of all, than this."""


class JoinSearch(GridSearch):
    def __init__(
        self,
        query: Query,
        vocabulary: pl.Series,
        tries: pl.DataFrame | None = None,
        choose: Callable[[Lines], Course] = plain_course,
        placements: dict[int, Placement] | None = None,
    ) -> None:
        """`tries` is a table from `tries_table`. Without one, `choose` sets each course.

        `placements` replace the query's own. The mode is `double` or `any`.
        """
        self.query, self.vocabulary = query, vocabulary
        self._halved = query.reads_both_ways and not query.words and placements is None
        self._placements = placements or placements_of(query, vocabulary)
        self.courses: dict[int, Course] = {}
        """By placement."""
        letters = len(alphabet_of(vocabulary))
        for number, placement in self._placements.items():
            lines = Lines(placement, letters, query.mode == "double", self._halved)
            if tries is None:
                self.courses[number] = choose(lines)
            else:
                self.courses[number] = Course(lines, *_stored(tries, number, len(vocabulary)))
        self._duplicates = Duplicates(query, vocabulary)
        self._local = threading.local()

    def tries_table(self) -> pl.DataFrame:
        """Placement p's trie of columns is under p, and its trie of rows under -1 - p."""
        tables = [
            trie.to_table().with_columns(placement=label, route=pl.lit(course.route.to_text()))
            for number, course in self.courses.items()
            for label, trie in zip((-1 - number, number), course.tries, strict=True)
        ]
        return pl.concat([super().tries_table(), *tables])

    def weigh_tasks(self) -> pl.DataFrame:
        """First rows that no columns fit are left out: they are no work."""
        tables = [pl.DataFrame(schema={"placement": int, "first_row": int, "share": float})]
        whole = sum(course.weights.sum() for course in self.courses.values())
        for number, course in self.courses.items():
            rows = np.flatnonzero(course.weights)
            names, weights = course.words.numbers[rows], course.weights[rows]
            heavy = weights > max(HEAVY_GRIDS, HEAVY_SHARE * whole)
            parts = names[heavy, None] + len(self.vocabulary) * np.arange(1, PARTS + 1)
            names = np.append(names[~heavy], parts)
            weights = np.append(weights[~heavy], weights[heavy].repeat(PARTS) / PARTS)
            columns = np.full(len(names), number), names, weights
            tables.append(pl.DataFrame(dict(zip(tables[0].columns, columns, strict=True))))
        return pl.concat(tables)

    def estimate(self) -> Estimate:
        work = grids = 0.0
        for course in self.courses.values():
            most = MOST_SAMPLED_WORK / len(self.courses)
            estimate = course.estimate(min(SAMPLED_SHARE * course.first_guess.work, most))
            work, grids = work + estimate.work, grids + estimate.grids
        return Estimate(work, 2 * grids if self._adds_transposes else grids)

    def run(self, task: Task) -> Iterator[SearchStep]:
        placement, name = task
        part, word = divmod(name, len(self.vocabulary))
        cursor, first_row = self._cursor(placement), self.courses[placement].first_rows.get(word)
        if first_row is None:  # The word does not fit the template.
            yield SearchStep(np.zeros((len(self.query.entries), 0), np.uint32), 0, 0, True)
            return
        nodes, work, unlisted = cursor.nodes, cursor.work, cursor.unlisted
        for found in cursor.grids(first_row, (part - 1, PARTS) if part else None):
            grids = self._each_once(found, placement) if found.size else found
            counted = (cursor.unlisted - unlisted) * (2 if self._adds_transposes else 1)
            spent = cursor.nodes - nodes, cursor.work - work
            yield SearchStep(grids, *spent, cursor.finished, counted)
            nodes, work, unlisted = cursor.nodes, cursor.work, cursor.unlisted

    @property
    def _adds_transposes(self) -> bool:
        return self._halved and self.query.mode == "any"

    def _cursor(self, placement: int) -> JoinCursor:
        """This thread's cursor in a placement. It keeps only the last, which bounds memory."""
        if getattr(self._local, "placement", None) != placement:
            self._local.placement = placement
            self._local.cursor = self.courses[placement].new_cursor(self._counting(placement))
        cursor: JoinCursor = self._local.cursor
        return cursor

    def _counting(self, placement: int) -> Counting:
        """A double square must be a 4×4, with no block and no word spelled out."""
        if not self.only_counts or self.query.words:
            return "none"
        if self.query.mode == "any":
            return "any"
        template = self._placements[placement].template
        is_open = all(FREE in row and BLOCK not in row for row in template)
        return "double" if self._halved and is_open and len(template) == SIDE else "none"

    def _each_once(self, grids: Grids, placement: int) -> Grids:
        """Put back the transposes that count, and drop the grids that are also found elsewhere."""
        if self._adds_transposes:
            turned, across = transpose(self.query, grids), self.query.across
            lopsided = (grids[:across] != turned[:across]).any(axis=0)
            return np.hstack([grids, turned if lopsided.all() else turned[:, lopsided]])
        if self.query.mode == "double":
            return self._duplicates.without_transposes(grids)
        return self._duplicates.first_placed(grids, self._placements[placement].places)


def _stored(tries: pl.DataFrame, placement: int, words: int) -> tuple[Route, Tries]:
    across, down = (tries.filter(placement=label) for label in (-1 - placement, placement))
    made = Tries(Trie.from_table(across, MOST_ROW_WORDS), Trie.from_table(down, words))
    return Route.from_text(down["route"][0]), made
