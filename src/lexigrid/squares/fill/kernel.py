"""Fill any pattern of blocks, a cell at a time. layout.py describes the arrays.

Each level of a depth-first search makes one choice, and propagation.py draws its consequences.
Level 0 applies the template. The next levels each choose an entry for a required word, and the
rest each choose a letter for a cell. The plain twin is `fills_of` in tests/fills.py.

With the words `at`, `to`, `cat`, `cot` and `dog`, take the template `.../#.#`, which has an across
entry of three cells and a down entry of two. Both start with every word of their length. Down is
the smaller, and is narrowed first: its top cell can only be `a` or `t`. That leaves `cat` for
across, so the cell can only be `a`, which leaves `at` for down. The grid is full without a choice.
Were `or` a word too, level 1 would try `a` and then `o` in that cell.

The speed comes from the choice of cell. It is the one with the fewest letters and candidates, but
an entry counts as far more urgent the more undecided crossings it has, and the more often it has
failed. So the search works on the open heart of a grid, and leaves short entries, which nearly
always can be filled, to the end. A corner that cannot be filled soon comes first.
"""

import math

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, kernel, routine, section
from lexigrid.compiled.rng import below, draw
from lexigrid.compiled.simd import LANES, load, store
from lexigrid.lexicon.alphabet import MOST_LETTERS
from lexigrid.squares.fill.layout import (
    DRAWS,
    FOUND,
    LEVEL,
    MOST_LISTED,
    NODES,
    SPOTS,
    UNCROSSED,
    WORK,
    FillState,
    Layout,
)
from lexigrid.squares.fill.propagation import enqueue, list_bitset, narrow_all, only_word

UNORDERED = -1.0
"""As `noise`, saves the work of weighing letters."""
FULL = -1
CHOICE_COST = 25
"""The work of a choice, for each entry of the grid."""
LAST_OF_ALL = 1e60
"""Stands for the missing entry at a cell that only one entry holds."""
FINEST = 1 << 24
"""Random fractions are multiples of one over this."""


@kernel
def fill(layout: Layout, state: FillState, stop_at: int, most: int, noise: float) -> None:
    """Search on until the work reaches `stop_at`, or `state.grids` holds `most` grids.

    With `noise` 0, the most promising option is tried first. With 1, options are drawn in
    proportion to their promise.
    """
    counters = state.counters
    level = counters[LEVEL]
    while level >= 0 and counters[WORK] < stop_at and counters[FOUND] < most:
        if state.left[level] == 0:
            level -= 1
            continue
        counters[NODES] += 1
        counters[WORK] += CHOICE_COST * len(layout.length)
        _copy_level(layout, state, level)
        _apply(layout, state, level, _take_option(state, level))
        if not narrow_all(layout, state, level + 1):
            continue
        if level < len(layout.required):
            _offer_entries(layout, state, level + 1)
        else:
            spot = _most_urgent_spot(layout, state, level + 1)
            if spot == FULL:
                _record(layout, state, level + 1)
                continue
            _offer_letters(layout, state, level + 1, spot)
        level += 1
        if noise != UNORDERED:
            _weigh_options(layout, state, level, noise)
    counters[LEVEL] = level


@section
def _copy_level(layout: Layout, state: FillState, level: int) -> None:
    entries = len(layout.length)
    for here in range(level * entries, (level + 1) * entries):
        put(state.size, here + entries, get(state.size, here))
        put(state.start, here + entries, get(state.start, here))
    for here in range(level * entries * SPOTS, (level + 1) * entries * SPOTS, LANES):
        store(state.allowed, here + entries * SPOTS, load(state.allowed, here))
        store(state.applied, here + entries * SPOTS, load(state.applied, here))
    state.top[level + 1] = state.top[level]


@section
def _take_option(state: FillState, level: int) -> int:
    """Remove the most promising of a level's options, and return it."""
    last = state.left[level] - 1
    best = last
    for other in range(last):
        if state.promise[level, other] > state.promise[level, best]:
            best = other
    option: int = state.options[level, best]
    state.options[level, best] = state.options[level, last]
    state.promise[level, best] = state.promise[level, last]
    state.left[level] = last
    return option


@section
def _apply(layout: Layout, state: FillState, level: int, option: int) -> None:
    """Write a level's choice into the next level's masks."""
    spots = (level + 1) * len(layout.length) * SPOTS
    if level == 0:
        for entry in range(len(layout.length)):
            enqueue(state, entry)
    elif level <= len(layout.required):
        state.spot[level] = option
        for position in range(layout.length[option]):
            spot = spots + option * SPOTS + position
            letter = _mask_of(layout, layout.required[level - 1], position)
            put(state.allowed, spot, get(state.allowed, spot) & letter)
        enqueue(state, option)
    else:
        put(state.allowed, spots + state.spot[level], 1 << option)
        enqueue(state, state.spot[level] // SPOTS)


@inline
def _mask_of(layout: Layout, word: int, position: int) -> int:
    words = position // LANES * len(layout.family)
    mask: int = get(layout.spelling, (words + word) * LANES + position % LANES)
    return mask


@section
def _most_urgent_spot(layout: Layout, state: FillState, level: int) -> int:
    """An undecided cell, by its spot in the entry with fewer candidates. FULL if there is none."""
    entries = len(layout.length)
    spots, sizes = level * entries * SPOTS, state.size[level]
    for entry in range(entries):
        crossings = 0
        for spot in range(entry * SPOTS, entry * SPOTS + get(layout.length, entry)):
            undecided = popcount(get(state.allowed, spots + spot)) > 1
            crossings += undecided and get(layout.crossing, spot) != UNCROSSED
        square = float(crossings * crossings)
        reach = square * square * square * square + 1
        state.urgency[entry] = reach * state.failures[entry] / get(sizes, entry)
    chosen, highest = FULL, 0.0
    for entry in range(entries):
        size = get(sizes, entry)
        length = get(layout.length, entry) if size > 1 else 0
        for spot in range(entry * SPOTS, entry * SPOTS + length):
            letters, other = popcount(get(state.allowed, spots + spot)), get(layout.crossing, spot)
            if letters > 1 and (other < 0 or size <= get(sizes, other // SPOTS)):
                theirs = 1 / LAST_OF_ALL if other < 0 else state.urgency[other // SPOTS]
                urgency = state.urgency[entry] * theirs / letters
                if urgency > highest:
                    chosen, highest = spot, urgency
    return chosen


@section
def _offer_entries(layout: Layout, state: FillState, level: int) -> None:
    count = 0
    for entry in range(len(layout.length)):
        state.options[level, count], state.promise[level, count] = entry, 1.0
        count += layout.homes[level - 1, entry]
    state.left[level] = count


@section
def _offer_letters(layout: Layout, state: FillState, level: int, spot: int) -> None:
    letters = get(state.allowed, level * len(layout.length) * SPOTS + spot)
    state.spot[level] = spot
    state.left[level] = popcount(letters)
    for option in range(popcount(letters)):
        state.options[level, option], state.promise[level, option] = lowest(letters), 1.0
        letters &= letters - 1


@routine
def _weigh_options(layout: Layout, state: FillState, level: int, noise: float) -> None:
    """A letter's promise is the weight of the across words that have it, times that of the down."""
    spot = state.spot[level] if level > len(layout.required) else UNCROSSED
    for _ in range(2):
        if spot != UNCROSSED:
            _weigh_letters(layout, state, level, spot)
            for option in range(state.left[level]):
                state.promise[level, option] *= state.usage[state.options[level, option]]
            spot = layout.crossing[spot]
    for option in range(state.left[level]):
        # Of weights that are each divided by an exponential draw, each is largest in proportion.
        fraction = (below(draw(state.counters[DRAWS], option), FINEST) + 0.5) / FINEST
        state.promise[level, option] /= math.pow(-math.log(fraction), noise)
    state.counters[DRAWS] = draw(state.counters[DRAWS], FINEST)


@section
def _weigh_letters(layout: Layout, state: FillState, level: int, spot: int) -> None:
    """Add up, in `state.usage`, the weights of an entry's candidates by their letter at a spot."""
    entry = spot // SPOTS
    size, listed, first = state.size[level, entry], state.lists, 2 * state.start[level, entry]
    if size > MOST_LISTED:
        list_bitset(layout, state, entry, state.start[level, entry])
        listed, first = state.spare_list, 0
    for letter in range(MOST_LETTERS):
        state.usage[letter] = 0.0
    for place in range(first, first + size):
        word = get(listed, place)
        state.usage[lowest(_mask_of(layout, word, spot % SPOTS))] += layout.weight[word]
    state.counters[WORK] += 3 * size


@section
def _record(layout: Layout, state: FillState, level: int) -> None:
    """Keep a full grid. One that repeats a required word is kept when its first use was chosen."""
    found = state.counters[FOUND]
    first_use = True
    for entry in range(len(layout.length)):
        word = only_word(layout, state, level, entry)
        state.grids[entry, found] = word
        for required in range(len(layout.required)):
            if word == layout.required[required] and entry < state.spot[required + 1]:
                first_use = False
    state.counters[FOUND] += first_use
