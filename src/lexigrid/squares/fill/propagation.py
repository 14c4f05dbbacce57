"""Drop the words and letters that a choice has ruled out.

Narrowing an entry keeps the candidates whose every letter is allowed. The letters that none of
them has are then no longer allowed, so the entries that cross there are narrowed in turn. The
entry with the fewest candidates goes first, since it is the cheapest and the likeliest to fail.

A listed word is tested against eight cells by one vector instruction. An entry that is still a
bitset passes on no losses of its own: so many words leave few letters unused.
"""

from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import inline, routine, section
from lexigrid.compiled.simd import LANES, load, nonzero, pack, store
from lexigrid.squares.fill.layout import (
    MOST_LISTED,
    QUEUED,
    SPOTS,
    UNCROSSED,
    WORK,
    FillState,
    Layout,
)

FAILURE_WEIGHT = 1 / 32
"""An entry that has failed 32 times is twice as urgent."""
ENTRY_COST = 150
"""The work of narrowing an entry, apart from 1 for each listed word or part of a bitset."""


@inline
def enqueue(state: FillState, entry: int) -> None:
    if not get(state.in_queue, entry):
        queued = state.counters[QUEUED]
        put(state.in_queue, entry, 1)
        put(state.queue, queued, entry)
        state.counters[QUEUED] = queued + 1


@section
def narrow_all(layout: Layout, state: FillState, level: int) -> bool:
    """Narrow entries until the queue is empty. False if one is left with no word."""
    sizes = level * len(layout.length)
    possible = True
    while state.counters[QUEUED]:
        last = state.counters[QUEUED] - 1
        smallest, fewest = 0, 1 << 62
        for place in range(last + 1):
            size = get(state.size, sizes + get(state.queue, place))
            if size < fewest:
                smallest, fewest = place, size
        entry = get(state.queue, smallest)
        put(state.queue, smallest, get(state.queue, last))
        state.counters[QUEUED] = last
        put(state.in_queue, entry, 0)
        if possible and not _narrow(layout, state, level, entry):
            state.failures[entry] += FAILURE_WEIGHT
            possible = False
    return possible


@inline
def list_bitset(layout: Layout, state: FillState, entry: int, start: int) -> None:
    """Write the words of an entry's bitset to `state.spare_list`."""
    first, count = layout.first_part[entry], 0
    for part in range(layout.parts[entry]):
        bits = get(state.bitsets, start + part)
        while bits:
            put(state.spare_list, count, (first + part) * 64 + lowest(bits))
            count += 1
            bits &= bits - 1


@section
def _narrow(layout: Layout, state: FillState, level: int, entry: int) -> bool:
    entries, length = len(layout.length), get(layout.length, entry)
    here = level * entries + entry
    before, source = get(state.size, here), get(state.start, here)
    size, target = before, source
    if source < state.top[level - 1]:  # An earlier level will need these candidates again.
        target = state.top[level]
        room = max(layout.parts[entry], MOST_LISTED // 2)
        state.top[level] = target + (room if size > MOST_LISTED else (size + 1) >> 1)
        put(state.start, here, target)

    listed, first = state.lists, 2 * source
    if size > MOST_LISTED:
        size = _narrow_bitset(layout, state, entry, here * SPOTS, source, target)
        if size <= MOST_LISTED:
            list_bitset(layout, state, entry, target)
            listed, first = state.spare_list, 0
    work = ENTRY_COST
    if size <= MOST_LISTED:
        for half in range((length + LANES - 1) // LANES):
            barred = load(state.allowed, here * SPOTS + half * LANES) ^ -1
            words, kept = half * len(layout.family), 2 * target
            rest = first + size // LANES * LANES
            for place in range(first, rest, LANES):  # Eight tests, and then one store for them all.
                fits = 0
                for lane in range(LANES):
                    spelled = load(layout.spelling, (words + get(listed, place + lane)) * LANES)
                    fits |= (nonzero(spelled & barred) == 0) << lane
                store(state.lists, kept, pack(load(listed, place), fits))
                kept += popcount(fits)
            for place in range(rest, first + size):
                word = get(listed, place)
                put(state.lists, kept, word)
                kept += nonzero(load(layout.spelling, (words + word) * LANES) & barred) == 0
            work += size
            listed, first, size = state.lists, 2 * target, kept - 2 * target
        for half in range((length + LANES - 1) // LANES):
            used = load(state.allowed, here * SPOTS) & 0
            words = half * len(layout.family)
            for place in range(first, first + size):
                used = used | load(layout.spelling, (words + get(listed, place)) * LANES)
            store(state.allowed, here * SPOTS + half * LANES, used)
    put(state.size, here, size)
    state.counters[WORK] += work
    if size == 0 or (size == 1 and before > 1 and _repeats(layout, state, level, entry)):
        return False

    for position in range(length):
        letters = get(state.allowed, here * SPOTS + position)
        put(state.applied, here * SPOTS + position, letters)
        other = get(layout.crossing, entry * SPOTS + position)
        if other != UNCROSSED:
            theirs = get(state.allowed, level * entries * SPOTS + other)
            if theirs & ~letters:
                put(state.allowed, level * entries * SPOTS + other, theirs & letters)
                enqueue(state, other // SPOTS)
    return True


@routine
def _narrow_bitset(
    layout: Layout, state: FillState, entry: int, spots: int, source: int, target: int
) -> int:
    """Put the bitset at `source`, narrowed, at `target`. Returns its size."""
    _, letters, all_parts = layout.with_letter.shape
    first, parts = layout.first_part[entry], layout.parts[entry]
    bitsets, union = state.bitsets, state.spare_bits
    for part in range(parts if source != target else 0):
        put(bitsets, target + part, get(bitsets, source + part))
    passes = 2
    for position in range(layout.length[entry]):
        kept = get(state.allowed, spots + position)
        lost = get(state.applied, spots + position) & ~kept
        if lost:
            # Gather the words of the lost letters or of the kept ones, whichever are fewer.
            gathered, flip = (lost, -1) if popcount(lost) < popcount(kept) else (kept, 0)
            passes += 2 + popcount(gathered)
            for part in range(parts):
                put(union, part, 0)
            while gathered:
                words = (position * letters + lowest(gathered)) * all_parts + first
                for part in range(parts):
                    put(union, part, get(union, part) | get(layout.with_letter, words + part))
                gathered &= gathered - 1
            for part in range(parts):
                put(bitsets, target + part, get(bitsets, target + part) & (get(union, part) ^ flip))
    size = 0
    for part in range(parts):
        size += popcount(get(bitsets, target + part))
    state.counters[WORK] += passes * parts // 4
    return size


@inline
def only_word(layout: Layout, state: FillState, level: int, entry: int) -> int:
    """The word of an entry that has one candidate."""
    word: int = get(state.lists, 2 * state.start[level, entry])
    return word


@section
def _repeats(layout: Layout, state: FillState, level: int, entry: int) -> bool:
    """Whether an entry's last candidate is of the same family as another entry's."""
    entries = len(layout.length)
    family = layout.family[only_word(layout, state, level, entry)]
    for other in range(entries if family >= 0 else 0):
        settled = other != entry and get(state.size, level * entries + other) == 1
        if settled and layout.family[only_word(layout, state, level, other)] == family:
            return True
    return False
