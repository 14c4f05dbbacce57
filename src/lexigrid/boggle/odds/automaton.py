"""An automaton that reads a board cell by cell, and knows at the end whether it holds a pattern.

A *need* is what some path still asks of the cells to come, such as "cell 9 shows C and cell 12
shows D". The past matters only through the set of needs that are still open, and some thousands of
such *states* stand for billions of half-filled boards. A state is a bitset of needs. With each need
it holds every stricter one, so equal futures are equal bitsets.

Take the pattern AB on a row of three cells. At first the needs are the four paths: 0A 1B, 0B 1A,
1A 2B and 1B 2A. If cell 0 shows A, the first leaves 1B and the second is dropped. If cell 1 then
shows B, 1B leaves the empty need, which is met whatever follows.

Needs are numbered by their first cell, and each cell's start on a new machine word. So reading a
cell drops some words from the front of a state, and ORs in what the needs that it met leave behind.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.boggle.odds.vectors import Integers
from lexigrid.compiled.bits import get, lowest, put, shift_right
from lexigrid.compiled.kernels import kernel, section
from lexigrid.compiled.references import by_reference

Moves = NDArray[np.int32]
"""For each state (the row) and face, the next state. The last face stands for all other letters."""

ANY = 0xFF
"""What a need asks of a cell that it does not care about."""
STATES_A_CALL = 1 << 13
EMPTY = -1


class TooLargeError(Exception):
    """A count would take more memory than it is allowed."""


class _Cell(NamedTuple):
    """What reading one cell does. Its arrays have a row for each need that starts there."""

    asking: Integers
    """For each face, the bitset of the needs that want it in this cell."""
    rest: Integers
    """The number, in the next layer, of the need that is left."""
    left: Integers
    """The bitset of that need and of all that are stricter."""


class _Found(NamedTuple):
    states: Integers
    """The next layer's states so far, a row each."""
    slots: Moves
    """A hash table of those rows."""


def build_automaton(
    spellings: Sequence[Sequence[int]], shape: BoardShape, most_bytes: int
) -> tuple[list[Moves], NDArray[np.bool_]]:
    """The moves for each cell, and which of the last states hold a path. The first state is 0."""
    faces = 1 + max(map(max, spellings))
    whole = np.concatenate([_paths_spelling(spelling, shape) for spelling in spellings])
    needs, starts = _number_needs(whole)
    # For each cell and face, the needs that ask for it.
    asks = {face: _bitsets(np.equal(needs.T, face)) for face in range(faces + 1)}
    states = np.zeros((1, starts[-1] // 64), np.int64)
    states[0] = _bitsets(np.isin(_keys(needs), _keys(whole)))
    layers = []
    for cell in range(shape.cells):
        step = _step(cell, needs, starts, asks)
        moves, states = _next_layer(states, step, most_bytes)
        layers.append(moves)
    return layers, states[:, 0] != 0


def _paths_spelling(spelling: Sequence[int], shape: BoardShape) -> NDArray[np.uint8]:
    """A need for each path: a row with the face that it asks of each cell."""
    touch = np.zeros((shape.cells, shape.cells), bool)
    for cell, others in enumerate(shape.around):
        touch[cell, others] = True
    needs, onward = np.full((1, shape.cells), ANY, np.uint8), np.ones((1, shape.cells), bool)
    for face in spelling:
        paths, cells = np.nonzero(onward & (needs == ANY))
        needs, onward = needs[paths], touch[cells]
        needs[np.arange(len(needs)), cells] = face
    return needs


def _number_needs(whole: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], list[int]]:
    """Every need, and the number at which each cell's start. The empty need has a word to itself.

    Those of one cell come mildest first. Rows that only fill up a word ask for an unknown face.
    """
    cells = whole.shape[1]
    blocks, rests = [], whole.copy()
    for cell in range(cells):
        block = rests[rests[:, cell] != ANY]
        block = block[np.unique(_keys(block), return_index=True)[1]]
        block = block[np.lexsort([(block != ANY).sum(axis=1), block[:, cell]])]
        blocks.append(block)
        rests[:, cell] = ANY
    blocks.append(np.full((1, cells), ANY, np.uint8))
    padded = [np.pad(b, [(0, -len(b) % 64), (0, 0)], constant_values=ANY - 1) for b in blocks]
    return np.concatenate(padded), np.cumsum([0, *map(len, padded)]).tolist()


def _step(
    cell: int, needs: NDArray[np.uint8], starts: list[int], asks: dict[int, Integers]
) -> _Cell:
    first, later = starts[cell], starts[cell + 1]
    rests = needs[first:later].copy()
    rests[:, cell] = ANY
    keys = _keys(needs[later:])
    order = np.argsort(keys)
    rest = order[np.searchsorted(keys, _keys(rests), sorter=order) % len(order)]
    left = np.full((len(rests), len(keys) // 64), -1)
    for other in range(cell + 1, needs.shape[1]):
        for face, asking in asks.items():
            left[rests[:, other] == face] &= asking[other, later // 64 :]
    here = np.array([asking[cell, first // 64 : later // 64] for asking in asks.values()])
    return _Cell(np.ascontiguousarray(here), rest, left)


def _next_layer(states: Integers, step: _Cell, most_bytes: int) -> tuple[Moves, Integers]:
    faces, words = len(step.asking), step.left.shape[1]
    spare_bytes = max(0, most_bytes - states.nbytes)
    room = min(len(states) * faces, spare_bytes // (8 * words + 16))
    # Only the rows that get written take up memory. The last is for a state that may be new.
    found = np.empty((room + 1, words), np.int64)
    slots = np.full(1 << (2 * room).bit_length(), EMPTY, np.int32)
    table = by_reference(_Found(found, slots))
    moves, count = np.empty((len(states), faces), np.int32), 0
    for start in range(0, len(states), STATES_A_CALL):
        some = slice(start, start + STATES_A_CALL)
        count = _read_cell(states[some], by_reference(step), moves[some], table, count)
        if count > room:
            raise TooLargeError
    return moves, found[:count]


def _keys(needs: NDArray[np.uint8]) -> NDArray[np.uint64]:
    """Each need as one number, with four bits for each cell."""
    shifts = 4 * np.arange(needs.shape[1], dtype=np.uint64)
    keys: NDArray[np.uint64] = ((needs & 0xF).astype(np.uint64) << shifts).sum(axis=1)
    return keys


def _bitsets(flags: NDArray[np.bool_]) -> Integers:
    return np.packbits(np.ascontiguousarray(flags), axis=-1, bitorder="little").view("<i8")


@kernel
def _read_cell(states: Integers, step: _Cell, moves: Moves, table: _Found, count: int) -> int:
    """Fill `moves`, and add new states to the `count` in `table`. Returns how many it then has."""
    found = table.states
    (faces, dropped), words = step.asking.shape, found.shape[1]
    for state in range(len(states)):
        old = state * (dropped + words)
        for face in range(faces):
            new = count * words
            for word in range(words):
                put(found, new + word, get(states, old + dropped + word))
            for front in range(dropped):
                met = get(states, old + front) & get(step.asking, face * dropped + front)
                while met:
                    need = 64 * front + lowest(met)
                    met &= met - 1
                    rest = get(step.rest, need)
                    if not get(found, new + (rest >> 6)) >> (rest & 63) & 1:
                        for word in range(words):
                            more = get(step.left, need * words + word)
                            put(found, new + word, get(found, new + word) | more)
            number = _look_up(table, count)
            moves[state, face] = number
            count += number == count
            if count == len(found):
                return count
    return count


@section
def _look_up(table: _Found, last: int) -> int:
    """The first of the states that equals state `last`."""
    found, slots = table.states, table.slots
    words, slot = found.shape[1], 0
    for word in range(words):
        slot = (slot ^ shift_right(slot, 29) ^ get(found, last * words + word)) * 0x2545F4914F6CDD1D
    slot = shift_right(slot, 32)
    while True:
        slot = (slot + 1) & (len(slots) - 1)
        row: int = get(slots, slot)
        if row == EMPTY:
            slots[slot] = last
            return last
        differences = 0
        for word in range(words):
            differences |= get(found, row * words + word) ^ get(found, last * words + word)
        if not differences:
            return row
