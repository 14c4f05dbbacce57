"""The kernel: a depth-first search over levels, which takes hundreds of partial grids a step.

A step takes the last items of the deepest level that has any, and lists the next level from them:
by `join` if they are many, or by `walk` if they are few. Both list the same grids. With the words
`at`, `no`, `on` and `to`, the task of the first row `at` in a 2×2 grid goes:

    level 0   takes `at`. Its columns can go on with {t} and {o}, so it lists `to`.
    level 1   takes `to`. It is the last row, so `finish` gives at/to, whose columns are at, to.

The plain twin is `grids_of` in tests/twins.py.
"""

from lexigrid.compiled.kernels import kernel
from lexigrid.compiled.simd import LANES
from lexigrid.squares.join.layout import (
    DEPTH,
    FOUND,
    GRIDS_A_BATCH,
    NODES,
    SLOTS,
    WORK,
    Ints,
    Items,
    JoinState,
    JoinWords,
)
from lexigrid.squares.join.row_join import TOO_MANY, join, third_rows
from lexigrid.squares.join.slots import add_work, finish, take
from lexigrid.squares.join.walk import walk

STEP_COST, GRID_COST = 100, 3
"""The work of any step, and of each partial grid in it besides 1 for each column."""


@kernel
def advance(
    words: JoinWords, state: JoinState, stop_at: int, fewest_to_join: Ints, grids: Items
) -> None:
    """Search until the work reaches `stop_at`, a batch of grids is full, or nothing waits.

    A level is joined if it has `fewest_to_join[level]` items or more. Finished grids go in `grids`,
    which has the shape of `state.grids`.
    """
    counters, waiting = state.counters, state.waiting
    rows, columns, _ = state.node.shape
    # So few grids cannot overflow a level, even if every word extends every one of them.
    safe = (state.items.shape[1] - LANES) // (state.candidates.shape[0] - LANES)
    most = SLOTS  # The grids that the next step may take.
    level = counters[DEPTH]
    while level >= 0 and counters[FOUND] < GRIDS_A_BATCH:
        left = waiting[level]
        if left == 0:
            level -= 1
            continue
        if counters[WORK] >= stop_at and most == SLOTS:
            break
        last = level + 1 == rows
        joins = left >= fewest_to_join[level]
        if level < 2:  # The grids of a step share their first two rows.
            most = 1
        elif not (joins or last):
            most = safe
        taken = left if left < most else most
        most = SLOTS
        waiting[level] = left - taken
        state.taken[level] = taken
        take(words, state, level, taken)
        add_work(state, STEP_COST + taken * (GRID_COST + columns))
        if last:
            finish(words, state, taken, grids)
        else:
            if not joins:
                longer = walk(words, state, level, taken)
            elif level == 1:
                longer = third_rows(words, state)
            else:
                longer = join(words, state, level, taken)
            if longer == TOO_MANY:
                waiting[level] = left
                most = safe
                continue
            level += 1
            waiting[level] = longer
            state.listed[level] = longer
        counters[NODES] += taken
    counters[DEPTH] = level
