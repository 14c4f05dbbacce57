"""The kernel: a depth-first search over levels, which takes hundreds of partial grids a step.

A step takes the last items of the deepest level that has any, and lists the next level from them:
by `join` if they are many, or by `walk` if they are few. Both list the same grids. With the words
`at`, `no`, `on` and `to`, the task of the first row `at` in a 2×2 grid goes:

    level 0   takes `at`. Its columns can go on with {t} and {o}, so it lists `to`.
    level 1   takes `to`. It is the last row, so `finish` gives at/to, whose columns are at, to.

The plain twin is `grids_of` in tests/twins.py.
"""

from lexigrid.compiled.bits import get
from lexigrid.compiled.kernels import kernel, section
from lexigrid.compiled.simd import LANES, load, store
from lexigrid.compiled.units import call
from lexigrid.squares.join.candidates import list_marked, mark_candidates
from lexigrid.squares.join.counting import count_any_grids, count_double_grids
from lexigrid.squares.join.layout import (
    DEPTH,
    FOUND,
    GRIDS_A_BATCH,
    NODES,
    PACKED_LETTERS,
    SLOT,
    SLOT_BITS,
    SLOTS,
    WORK,
    Counting,
    Ints,
    JoinState,
    JoinUnits,
    JoinWords,
)
from lexigrid.squares.join.row_join import (
    TOO_MANY,
    join,
    list_items,
    mark_extended,
    note_wanted,
    sift,
    test_candidates,
    third_rows,
)
from lexigrid.squares.join.slots import add_work, finish, take_by_masks, take_by_nodes
from lexigrid.squares.join.walk import walk

STEP_COST, GRID_COST = 100, 3
"""The work of any step, and of each partial grid in it besides 1 for each column."""


def units_for(words: JoinWords, counting: Counting) -> JoinUnits:
    """Those that this search needs. See `compiled/units.py`."""
    is_packed = words.with_letter.shape[1] <= PACKED_LETTERS
    return JoinUnits(
        take_by_nodes=take_by_nodes,
        take_deeper=take_by_masks if is_packed else take_by_nodes,
        finish=finish,
        walk=walk,
        note_wanted=note_wanted,
        mark_candidates=mark_candidates,
        list_marked=list_marked,
        sift=sift if len(words.roots) > 5 else None,
        test_candidates=test_candidates,
        mark_extended=count_double_grids if counting == "double" else mark_extended,
        list_items=list_items,
        list_last_items=count_any_grids if counting == "any" else list_items,
    )


@kernel
def advance(
    units: JoinUnits, words: JoinWords, state: JoinState, stop_at: int, fewest_to_join: Ints
) -> None:
    """Search until the work reaches `stop_at`, a batch of grids is full, or nothing waits.

    A level is joined if it has `fewest_to_join[level]` items or more.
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
        _give_slots(state, level, taken)
        call(units.take_deeper if level > 1 else units.take_by_nodes, words, state, level, taken)
        add_work(state, STEP_COST + taken * (GRID_COST + columns))
        if last:
            counters[FOUND] = call(units.finish, words, state, taken)
        else:
            if not joins:
                longer = call(units.walk, words, state, level, taken)
            elif level == 1:
                longer = third_rows(units, words, state)
            else:
                longer = join(units, words, state, level, taken)
            if longer == TOO_MANY:
                waiting[level] = left
                most = safe
                continue
            level += 1
            waiting[level] = longer
            state.listed[level] = longer
        counters[NODES] += taken
    counters[DEPTH] = level


@section
def _give_slots(state: JoinState, level: int, taken: int) -> None:
    """To the items just past those that wait."""
    start = level * state.items.shape[1] + get(state.waiting, level)
    for slot in range(0, taken, LANES):
        items = load(state.items, start + slot)
        store(state.word, level * SLOTS + slot, items >> SLOT_BITS)
        store(state.parent, level * SLOTS + slot, items & SLOT)
