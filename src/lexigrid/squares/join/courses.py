"""A placement laid out along one route, and how to find a quick route for it."""

import math
from functools import cached_property

from lexigrid.squares.join.cursor import JoinCursor
from lexigrid.squares.join.estimate import Floats, row_words, sample_search, weigh_first_rows
from lexigrid.squares.join.layout import Counting
from lexigrid.squares.join.lines import Lines, Tries
from lexigrid.squares.join.routes import Route, other_routes, plain_route
from lexigrid.squares.query.grid_search import WORK_A_SECOND, Estimate

FIRST_ROWS, SECOND_ROWS = 24, 8
"""In the smallest sample: so many first rows, and so many second rows under each."""
CHOOSING_SECONDS, MOST_CHOOSING_SECONDS = 0.08, 4
"""What a search of one second may spend on trying routes. It grows with the square root."""
SAMPLES_A_CHOICE = 6
"""One route's sample takes this part of that time."""
CLEAR_GAIN = 0.8
"""Samples are noisy, so a route replaces the best so far only if it needs under this share."""
LAYOUT_COST, GRID_COST = 500, 60
"""The work of laying out one word of one list, and roughly of one partial grid that is expected."""


class Course:
    """All that the kernel needs to search one placement."""

    def __init__(self, lines: Lines, route: Route, tries: Tries | None = None) -> None:
        self.route = route
        self.tries = tries or lines.tries(route)
        self.words = lines.lay_out(route, self.tries)
        self._samples: dict[int, tuple[Estimate, int]] = {}

    def new_cursor(self, counting: Counting = "none") -> JoinCursor:
        return JoinCursor(self.words, len(self.route.rows), counting)

    @cached_property
    def weights(self) -> Floats:
        """[first row]: the partial grids expected under it."""
        return weigh_first_rows(self.words, len(self.route.rows))

    @cached_property
    def first_rows(self) -> dict[int, int]:
        """The kernel's number for each first row, by its place in the vocabulary."""
        rows = row_words(self.words, 0)
        return dict(zip(self.words.numbers[rows].tolist(), rows.tolist(), strict=True))

    @property
    def first_guess(self) -> Estimate:
        """It takes a few milliseconds, and is seldom out by more than a factor of two."""
        return self._sample(1)[0]

    def estimate(self, work: float) -> Estimate:
        """From a sample of about so much work, or from a larger one that has been taken."""
        scale = int(math.sqrt(work / max(self._sample(1)[1], 1)))
        return self._sample(max(scale, *self._samples))[0]

    @property
    def sampled_work(self) -> int:
        """What estimates have cost so far."""
        return sum(work for _, work in self._samples.values())

    def _sample(self, scale: int) -> tuple[Estimate, int]:
        """With `scale` times the first sample's first rows and second rows. Also what it cost."""
        if scale not in self._samples:
            cursor = self.new_cursor()
            estimate = sample_search(cursor, self.weights, scale * FIRST_ROWS, scale * SECOND_ROWS)
            self._samples[scale] = estimate, cursor.work
        return self._samples[scale]


def plain_course(lines: Lines) -> Course:
    return Course(lines, plain_route(lines.placement.template))


def quick_course(lines: Lines) -> Course:
    """Try routes, the likeliest first, for as long as the quickest so far makes it worth while."""
    best = plain_course(lines)
    layout = LAYOUT_COST * sum(
        map(len, [*set(lines.placement.rows), *set(lines.placement.columns)])
    )
    if _allowance(GRID_COST * best.weights.sum()) < 2 * layout:
        return best
    least = best.estimate(_allowance(best.first_guess.work) / SAMPLES_A_CHOICE).work
    spent = best.sampled_work
    for route in _likeliest_first(lines):
        spent += layout
        if spent > _allowance(least):
            break
        course = Course(lines, route)
        work = course.first_guess.work
        if work < 2 * least:
            work = course.estimate(_allowance(least) / SAMPLES_A_CHOICE).work
        spent += course.sampled_work
        if work < CLEAR_GAIN * least:
            best, least = course, work
    return best


def _allowance(work: float) -> float:
    seconds = CHOOSING_SECONDS * math.sqrt(work / WORK_A_SECOND)
    return min(seconds, MOST_CHOOSING_SECONDS) * WORK_A_SECOND


def _likeliest_first(lines: Lines) -> list[Route]:
    """A route is likely to be quick if its first three rows have few words to choose from."""

    def ways_to_start(route: Route) -> float:
        rows, _ = lines.facing(route)
        return float(math.prod(len(rows[row]) for row in route.rows[:3]))

    return sorted(other_routes(lines.placement.template, mirrors=lines.halved), key=ways_to_start)
