"""The kernel that plants spellings on boards.

Let N be the number of paths that spell a word. Put the word on a random path, with dice drawn in
proportion to their matching faces, and roll the rest. Then P(word) = E[N] × mean(1 / N), which is
Karp and Luby's estimator. N is small however rare the word is, so few boards are enough.

Take `ab` on a row of three cells, each of which shows A or B by the toss of a coin. There are 4
paths of two cells, so E[N] = 4 × 1/4 = 1. Planting AB on the left and rolling the last cell gives
ABA (N = 2) or ABB (N = 1), and the other paths are alike. So P = 1 × mean(1/2, 1) = 3/4, which is
every board but AAA and BBB.

A board is one bitset of places for each face. The dice for the path come from a table, `ways`: its
row d and column s hold the chance that dice d and later show the faces still wanted in *state* s,
summed over which dice those are. A state is a number with one digit for each different face.
Where letters are drawn by weight, all dice are alike, and there is no table. Under a cap, the other
cells are drawn with the room that the spelling leaves. Without one, `cap` is None, and Numba
leaves those branches out.

The plain twin is `exact_by_brute_force` in tests/boggle/brute.py.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.rolls import Cap, count_fillings, draw_under_cap, weighted_face
from lexigrid.boggle.odds.paths import POOL, member, uniform
from lexigrid.compiled.bits import get, lowest, popcount, put, shift_right
from lexigrid.compiled.kernels import inline, kernel, section
from lexigrid.compiled.rng import below, draw
from lexigrid.lexicon.alphabet import Codes

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]

FEWEST_BOARDS = 128
STRIDE = 32
"""Boards between two looks at the interval."""
CHANCE, BOARDS, SUM, SQUARES, STEPS, MEAN, VARIANCE = range(7)
"""The columns of a spelling's tally: the chance that one given path spells it; the boards so far,
the sum of their estimates and of the squares; the steps spent; and the mean with its variance."""
BITS, STATE, WANTING, TAKEN, FREE, DRAWS_SIZE = (plane * STRIDE for plane in range(6))
"""For each of STRIDE boards: its random stream; its state, and the faces that this wants; what the
die in hand takes from the state; and the dice that are off the path."""
MARK, PASSED, ONWARD, ODDS_SIZE = (plane * STRIDE for plane in range(4))
"""For the die in hand on each board: a random point among its ways; the ways of the choices so far;
and those of the later dice, were it to show the face in hand."""


class Dice(NamedTuple):
    faces: NDArray[np.uint8]
    """For each die, the face on each side."""
    sides: Integers
    """For each die, how many sides it has."""
    shares: Reals
    """For each die and face, the chance that the die shows it."""
    scarcest: Integers
    """The faces, those on the fewest dice first."""
    columns: int
    not_left: int
    not_right: int
    """The places outside the first column, and those outside the last."""
    ends: Integers = np.zeros(0, np.int64)
    """If letters are drawn by weight, the running sums of the weights."""


class Job(NamedTuple):
    spellings: Codes
    lengths: Integers
    first: Integers
    """As in `rollable.Spellings`: word w has the rows from first[w] up to first[w + 1]."""
    streams: Integers
    """One for each word, which depends on its letters and the seed alone."""
    tallies: Reals
    """A row for each spelling, with the columns CHANCE to VARIANCE."""
    paths: NDArray[np.uint8]
    weights: Reals
    """By length: this turn's `draw_paths`, with places for cells."""


class Scratch(NamedTuple):
    ways: Reals
    wanting: Integers
    """For each state, the set of faces whose digit is not 0."""
    strides: Integers
    """For each face, the worth of its digit."""
    spare: Integers
    """The copies of each face that the table has no room for. Only huge words have any."""
    options: Integers
    """For each die, the set of its faces that have a digit."""
    draws: Integers
    """The planes BITS to FREE."""
    odds: Reals
    """The planes MARK to ONWARD."""
    showing: Integers
    """The board: for each face, the places that show it."""
    viable: Integers
    """For each face of a spelling, the places from which the rest of it might follow."""
    untried: Integers
    """For each face of a spelling, the places that the search has still to try."""


@kernel
def plant(
    dice: Dice,
    cap: Cap | None,
    job: Job,
    scratch: Scratch,
    words: Integers,
    turn: int,
    goal: float,
    effort: float,
) -> None:
    """Add boards until a word's variance is `goal` times its square, or the paths are used up."""
    tallies = job.tallies
    for word in words:
        earlier = 0.0  # The estimate from the word's other spellings so far.
        for row in range(job.first[word], job.first[word + 1]):
            states = boards = 0
            stream = draw(draw(job.streams[word], row - job.first[word]), turn)
            while boards < POOL and tallies[row, STEPS] < effort:
                mean, variance = tallies[row, MEAN], tallies[row, VARIANCE]
                tight = variance < goal * mean * (mean + earlier)
                if tight and tallies[row, BOARDS] >= FEWEST_BOARDS:
                    break
                if not states:
                    states = 1
                    if cap is not None:
                        _leave_room(cap, job, row)
                    elif len(dice.ends):
                        tallies[row, CHANCE] = 1.0
                        for position in range(job.lengths[row]):
                            tallies[row, CHANCE] *= dice.shares[0, job.spellings[row, position]]
                    else:
                        states = _tabulate(dice, job, scratch, row)
                _add_boards(dice, cap, job, scratch, word, row, states, stream, boards, effort)
                boards += STRIDE
            earlier += tallies[row, MEAN]


@section
def _leave_room(cap: Cap, job: Job, row: int) -> None:
    """Count the fillings of the cells that a spelling leaves, and note its CHANCE."""
    cells, length = len(cap.drawn), job.lengths[row]
    for face in range(len(cap.room)):
        cap.room[face] = cap.most
    count_fillings(cap)
    chance = 1 / cap.ways[0, cells]
    for position in range(length):
        cap.room[job.spellings[row, position]] -= 1
        chance *= cap.weights[job.spellings[row, position]] / (cells - position)
    count_fillings(cap)
    job.tallies[row, CHANCE] = chance * cap.ways[0, cells - length]


@section
def _tabulate(dice: Dice, job: Job, scratch: Scratch, row: int) -> int:
    """Fill `ways` for a spelling, and note its CHANCE. Returns the number of states."""
    ways, wanting, cells = scratch.ways, scratch.wanting, len(dice.sides)
    for face in dice.scarcest:
        scratch.spare[face] = 0
    for position in range(job.lengths[row]):
        scratch.spare[job.spellings[row, position]] += 1
    states, factor, wanting[0] = 1, 1.0, 0
    for face in dice.scarcest:
        copies = scratch.spare[face] if states * (scratch.spare[face] + 1) <= len(wanting) else 0
        scratch.spare[face] -= copies
        scratch.strides[face] = states
        for state in range(states * copies):
            wanting[states + state] = wanting[state] | 1 << face
        for copy in range(copies):
            factor *= copy + 1
        states *= copies + 1

    for state in range(states):
        ways[cells * states + state] = state == 0
    for die in range(cells - 1, -1, -1):
        here, after = np.uint64(die * states), np.uint64((die + 1) * states)
        for index in range(np.uint64(states)):
            ways[here + index] = ways[after + index]
        scratch.options[die] = 0
        for face in dice.scarcest:
            share, stride = dice.shares[die, face], np.uint64(scratch.strides[face])
            if share and wanting[states - 1] >> face & 1:
                scratch.options[die] |= 1 << face
                for index in range(stride, np.uint64(states)):
                    wanted = wanting[index] >> face & 1
                    ways[here + index] += (share if wanted else 0.0) * ways[after + index - stride]
    for position in range(job.lengths[row]):
        factor /= cells - position
    job.tallies[row, CHANCE] = ways[states - 1] * factor
    return states


@section
def _add_boards(
    dice: Dice,
    cap: Cap | None,
    job: Job,
    scratch: Scratch,
    word: int,
    row: int,
    states: int,
    stream: int,
    start: int,
    effort: float,
) -> None:
    """Plant a spelling on STRIDE more boards, and bring its tally up to date."""
    tally, length = job.tallies[row], job.lengths[row]
    spare = 0
    for face in dice.scarcest:
        spare += scratch.spare[face]
    if not len(dice.ends):
        _draw_dice(dice, scratch, states, stream, start)
    for board in range(start, start + STRIDE):
        path = (stream + board) & (POOL - 1)
        bits, weight = draw(stream, board), job.weights[length, path]
        tally[STEPS] += len(dice.sides)
        if weight:
            free = -1 if len(dice.ends) else scratch.draws[FREE + board - start]
            if spare:
                free, correction = _draw_spare_dice(dice, scratch, free, draw(bits, -2))
                weight *= correction
        if weight:
            _lay_out(
                dice, cap, job, scratch, row, (length * POOL + path) * len(dice.sides), free, bits
            )
            paths = 0
            for other in range(job.first[word], job.first[word + 1]):
                found, steps = _count_paths(dice, job, scratch, other, effort - tally[STEPS])
                paths += found
                tally[STEPS] += steps
            if tally[STEPS] >= effort:
                break
            weight *= tally[CHANCE] / paths
        tally[BOARDS] += 1
        tally[SUM] += weight
        tally[SQUARES] += weight * weight
    boards = tally[BOARDS]
    mean = tally[MEAN] = tally[SUM] / boards
    # One imagined board of weight 0 keeps a run of equal boards from claiming certainty.
    tally[VARIANCE] = (tally[SQUARES] - (boards - 1) * mean * mean) / (boards * (boards - 1))


@section
def _draw_dice(dice: Dice, scratch: Scratch, states: int, stream: int, start: int) -> None:
    """Choose the dice of the path on each of STRIDE boards, and note the others in FREE.

    A die shows the last wanted face whose odds its MARK has passed, or none. Each short loop takes
    one step on every board, so that LLVM can make vectors of it.
    """
    ways, draws, odds = scratch.ways, scratch.draws, scratch.odds
    for board in range(STRIDE):
        draws[BITS + board] = draw(stream, start + board)
        draws[STATE + board], draws[FREE + board] = states - 1, 0
    for die in range(len(dice.sides)):
        after = (die + 1) * states
        for board in range(STRIDE):
            odds[MARK + board] = uniform(draw(draws[BITS + board], die))
        for board in range(STRIDE):
            state = draws[STATE + board]
            odds[MARK + board] *= ways[np.uint64(die * states + state)]
            odds[PASSED + board] = ways[np.uint64(after + state)]
            draws[WANTING + board], draws[TAKEN + board] = get(scratch.wanting, state), 0
        options = get(scratch.options, die)
        while options:
            face = lowest(options)
            options &= options - 1
            stride, share = get(scratch.strides, face), dice.shares[die, face]
            for board in range(STRIDE):
                step = stride & -(draws[WANTING + board] >> face & 1)
                odds[ONWARD + board] = ways[np.uint64(after + draws[STATE + board] - step)]
            for board in range(STRIDE):
                wanted, step = draws[WANTING + board] >> face & 1, draws[TAKEN + board]
                shows = wanted & (odds[MARK + board] >= odds[PASSED + board])
                draws[TAKEN + board] = stride if shows else step
                odds[PASSED + board] += (share if wanted else 0.0) * odds[ONWARD + board]
        for board in range(STRIDE):
            draws[STATE + board] -= draws[TAKEN + board]
            draws[FREE + board] |= (draws[TAKEN + board] == 0) << die


@section
def _draw_spare_dice(dice: Dice, scratch: Scratch, free: int, bits: int) -> tuple[int, float]:
    """Take any free die for each spare face. Returns the dice left, and the weight that is due."""
    weight = 1.0
    for face in dice.scarcest:
        for copy in range(scratch.spare[face]):
            able = 0
            for die in range(len(dice.sides)):
                able |= (dice.shares[die, face] > 0) << die & free
            if not able:
                return free, 0.0
            die = member(able, below(draw(draw(bits, face), copy), popcount(able)))
            weight *= dice.shares[die, face] * popcount(able)
            free ^= 1 << die
    return free, weight


@section
def _lay_out(
    dice: Dice, cap: Cap | None, job: Job, scratch: Scratch, row: int, at: int, free: int, bits: int
) -> None:
    """Spell the word on the path that starts at `at`, and roll the free dice on the other cells."""
    showing, length = scratch.showing, job.lengths[row]
    for face in range(len(showing)):
        showing[face] = 0
    for position in range(length):
        face = get(job.spellings, row * job.spellings.shape[1] + position)
        put(showing, face, get(showing, face) | 1 << get(job.paths, at + position))
    if cap is not None:  # The cells after a path are in random order, so that is the shuffle.
        draw_under_cap(cap, len(dice.sides) - length, bits)
    for position in range(length, len(dice.sides)):
        die = lowest(free)
        free &= free - 1
        if cap is not None:
            face = get(cap.drawn, die)
        elif len(dice.ends):
            face = weighted_face(draw(bits, die), dice.ends)
        else:
            side = below(draw(bits, die), get(dice.sides, die))
            face = get(dice.faces, die * dice.faces.shape[1] + side)
        put(showing, face, get(showing, face) | 1 << get(job.paths, at + position))


@inline
def _around(dice: Dice, cells: int) -> int:
    """Some cells, and those that touch them."""
    wide = cells | cells << 1 & dice.not_left | shift_right(cells, 1) & dice.not_right
    grown: int = wide | wide << dice.columns | shift_right(wide, dice.columns)
    return grown


@section
def _count_paths(dice: Dice, job: Job, scratch: Scratch, row: int, limit: float) -> tuple[int, int]:
    """The paths that show a spelling, and the steps taken to find them."""
    viable, untried, last = scratch.viable, scratch.untried, job.lengths[row] - 1
    onward = -1
    for position in range(last, -1, -1):
        face = get(job.spellings, row * job.spellings.shape[1] + position)
        put(viable, position, get(scratch.showing, face) & onward)
        onward = _around(dice, get(viable, position))
    # `untried` keeps the cells that are left for each position. The lowest is on the path.
    paths = steps = position = used = 0
    cells = get(viable, 0)
    while steps < limit:
        if position == last or not cells:
            paths += popcount(cells)
            position -= 1
            if position < 0:
                break
            cells = get(untried, position)
            used ^= cells & -cells
            cells &= cells - 1
        else:
            steps += 1
            put(untried, position, cells)
            used |= cells & -cells
            position += 1
            cells = _around(dice, cells & -cells) & get(viable, position) & ~used
    return paths, steps
