"""Count grids without visiting each one.

Where words may repeat, every bit that a last row's test leaves is a grid. Double squares need more
care, which is worth while at 4×4.

Once three rows are placed, seven lines have their first three letters. If those all differ, no two
of the seven can be one word, and the grid is found only one way round. Under `surf`, `opal` and
`bone` they are sur, opa, bon, sob, upo, ran and fle. A last row such as `ante` then makes a double
square, unless it is one of the rows or starts as a column does. So the grids that it extends are
just counted, by their bits. Those in any doubt are left for `finish`.

A word's four letters are the bytes of one number here, the first lowest.
"""

from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import inline, section
from lexigrid.compiled.simd import LANES, clear, load, nonzero, popcounts, store
from lexigrid.compiled.units import unit
from lexigrid.squares.join.layout import SLOTS, UNLISTED, JoinState, JoinWords
from lexigrid.squares.join.slots import SIGN_BIT, add_work, extended_slots

SIDE = 4
ONE_LETTER, TWO_LETTERS, THREE_LETTERS = 0xFF, 0xFFFF, 0xFFFFFF
EACH_COLUMN = 0x0001_0001_0001_0001
SLOT_COST, HIT_COST = 2, 4


@unit
def count_any_grids(words: JoinWords, state: JoinState, level: int, hits: int) -> int:
    """Stands in for `list_items` on the last row, and lists nothing."""
    grids = 0
    for lane in range(hits * LANES):
        grids += popcount(get(state.bits, lane))
    state.counters[UNLISTED] += grids
    add_work(state, HIT_COST * hits)
    return 0


@unit
def count_double_grids(words: JoinWords, state: JoinState, taken: int, hits: int) -> int:
    """Count as unlisted the grids that the hits finish, if they can repeat no word.

    The others stay in `hits` and go in `bits`. Returns how many hits are left.
    """
    thirds = state.third_rows
    first, second = get(state.spelled, state.word[0, 0]), get(state.spelled, state.word[1, 0])
    for slot in range(taken):
        word = get(state.word, 2 * SLOTS + slot)
        put(thirds, slot, get(state.spelled, word))
        put(state.slot_of, get(words.numbers, word), slot)
    _note_doubtful(state, first, second, taken)
    tops = 0
    for column in range(SIDE):
        tops |= _top(first, second, column) << 16 * column
    doubtful = load(state.doubtful, 0)
    counts, left = doubtful & 0, 0
    for hit in range(hits):
        word = get(state.hits, hit)
        last, slot = get(state.spelled, word), get(state.slot_of, get(words.numbers, word))
        slots = extended_slots(words, state, word)
        repeats_third = get(thirds, slot) == last
        slots = slots & load(state.without_slot, (slot + 1) * repeats_third * LANES)
        may_repeat = (last == first) | (last == second) | _starts_a_column(last, tops)
        unsure = slots & (doubtful | -int(may_repeat))
        counts = counts + popcounts(slots ^ unsure)
        store(state.bits, left * LANES, unsure)
        put(state.hits, left, word)
        left += nonzero(unsure) != 0
    store(state.bits, left * LANES, counts)
    for lane in range(LANES):
        state.counters[UNLISTED] += get(state.bits, left * LANES + lane)
    add_work(state, SLOT_COST * taken + HIT_COST * hits)
    return left


@section
def _starts_a_column(last: int, tops: int) -> bool:
    """Whether a last row may be a column's word. `tops` has 16 bits for each column's start."""
    differences = (last & TWO_LETTERS) * EACH_COLUMN ^ tops
    return (differences - EACH_COLUMN) & ~differences & EACH_COLUMN << 15 != 0


@section
def _note_doubtful(state: JoinState, first: int, second: int, taken: int) -> None:
    """Find the slots in which two lines start alike. Only equals give a negative `(a ^ b) - 1`."""
    halves = state.doubtful_halves
    clear(halves, 0)
    clear(halves, LANES)
    for vector in range((taken + LANES - 1) >> 3):
        third = load(state.third_rows, vector * LANES)
        starts = (
            third & 0 | first & THREE_LETTERS,
            third & 0 | second & THREE_LETTERS,
            third & THREE_LETTERS,
            _letter(third, 0) << 16 | _top(first, second, 0),
            _letter(third, 1) << 16 | _top(first, second, 1),
            _letter(third, 2) << 16 | _top(first, second, 2),
            _letter(third, 3) << 16 | _top(first, second, 3),
        )
        alike = third & 0
        for one in range(1, len(starts)):
            for other in range(one):
                alike = alike | (starts[one] ^ starts[other]) - 1
        half = (vector >> 5) * LANES
        store(halves, half, load(halves, half) | alike >> SIGN_BIT << (vector & 31))
    for lane in range(LANES):
        put(state.doubtful, lane, get(halves, lane) | get(halves, LANES + lane) << 32)


@inline
def _letter(word: int, place: int) -> int:
    return word >> 8 * place & ONE_LETTER


@inline
def _top(first: int, second: int, column: int) -> int:
    """A column's first two letters."""
    return _letter(first, column) | _letter(second, column) << 8
