"""The kernel that follows every path of some boards through a trie.

A board is a row of face numbers, cell by cell. A path on it is two integers: its *tip* (the trie
node that it spells, above the cell that it ends on) and the set of cells that it has used.

A depth-first search spends most of its time on branches that the processor cannot predict. This
one has none in its inner loops. A cell has at most eight neighbours, so one vector tests them all,
and one addition gives their tips (see `double_array.py`). The paths that go on are packed to the
front of the vector and appended to the next level's list. A *batch* of boards shares the lists,
which keeps them long. The search goes down a level after every CHUNK paths, to bound memory.

Take the board TE/AX and the words `tea` and `ta`. Level 0 has one path, T on cell 0. Its node goes
on with A and E, so of the neighbours E, A and X two are kept: level 1 is TE and TA. Reading that
level notes TA as a word, and extends TE to A. Level 2 is TEA, which is a word and goes no further.

Each list stays in the order of the boards. So a word is new to a board unless the last board that
held it is this one, which a *stamp* tells: no two boards ever have the same. With a tile such as
`th`, a word can end on several levels. A stamp is then the batch's, plus the set of its boards that
have held the word.

Tables that the inner loops use together are planes of one array, so that they take one register.
The loops over paths use `get` and `put`, which skip the test for a negative index.
The plain twin is `words_on` in tests/twins.py.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.rolls import Boards
from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import inline, kernel, section
from lexigrid.compiled.simd import LANES, clear, load, nonzero, pack, positions, prefetch, store

Bits = NDArray[np.unsignedinteger[Any]]
"""32 bits wide where the cells, the faces and the trie allow, and 64 otherwise."""
Integers = NDArray[np.int64]

BARRED, LINK, SEEN, COUNT = range(4)
"""A node's fields: the faces that cannot follow it; its base, above its word's length or 0; the
stamp of the last board that held the word; and how many have. If another spelling of the word does
the counting for both, SEEN is ALIAS and COUNT is that node."""
NODE_BITS = 2
ALIAS = 0xFFFFFFFF
SHIFT = 8
LOW = (1 << SHIFT) - 1
"""The bits that hold a tip's cell, and a link's length."""
NODE_SHIFT = SHIFT + 1
"""Where a tip's node starts, and a link's base. The spare bit doubles the number above SHIFT, so
that x86 can scale it to an address at no cost."""
BATCH_CELLS = LOW + 1
"""The most cells in a batch. They are numbered through, board after board."""
CHUNK = 4096
AHEAD = 40
"""A path's node is fetched into the cache this many paths before it is tested. Past the end of a
list, that reads some other number in `paths`, which does no harm."""

FACE_BITS, CELL_BITS, STEPS, NEIGHBOURS, AROUND_SIZE = (
    plane * BATCH_CELLS * LANES for plane in range(5)
)
"""The planes of `around`. Each has a vector for each cell of a batch, with a lane a neighbour:

    FACE_BITS   its face as a bit.
    CELL_BITS   its bit in a set of cells.
    STEPS       what to add to a base to get its tip.
    NEIGHBOURS  its number in the batch. A missing neighbour is the cell itself, which is used.
"""
OPEN, BASES, FOUND, NOTES_SIZE = (plane * (CHUNK + LANES) for plane in range(4))
"""The planes of `notes`: for each path in hand, the lanes that it can step to and its node's base;
and the tips that spell a word."""
USED = (CHUNK + 2) * LANES
"""From a path's tip to its set of cells, in `paths`."""
LEVEL = 2 * USED

DEPTH, FIRST, NEXT, STAMP, CREDIT, LISTED = range(6)
"""The entries of `progress`: the level in hand, or IDLE; the first board of this batch and of the
next; the batch's first stamp; the paths that may yet be followed; the length of `listed`."""
IDLE = -1
START, STOP = range(2)
"""The columns of `unread`."""
ROW_SHIFT = 32
"""In `listed`, the start of a board's counts stands above a node."""


class Arrays(NamedTuple):
    nodes: Bits
    has_aliases: bool
    stamps_a_batch: int
    around: Bits
    row_of: Bits
    """For each cell of a batch, where its board's counts start among those of the batch."""
    board_bit: Bits
    """For each cell of a batch, its board's bit in a set of boards. Only aliases need it."""
    own_bit: Bits
    """For each cell of a batch, its bit in a set of cells."""
    paths: Bits
    unread: Integers
    """For each level, where the paths that are still to be read start and stop in `paths`."""
    notes: Bits
    alive: NDArray[np.uint32]
    """Which of the paths in hand can take a step."""
    progress: Integers


@kernel
def walk(
    arrays: Arrays,
    boards: Boards,
    by_length: NDArray[np.int32],
    listed: Integers,
    most_paths: int,
    credit_a_board: int,
) -> None:
    """Go on from `progress`, until all is done, `most_paths` are followed or `listed` is full.

    `listed` gets an entry for each word on each board, unless it is empty.
    """
    progress, unread, cells = arrays.progress, arrays.unread, boards.shape[1]
    depth, batch = progress[DEPTH], len(arrays.row_of) // cells
    while most_paths > 0 and not 0 < len(listed) < progress[LISTED] + CHUNK:
        if depth == IDLE:
            first = progress[NEXT]
            size = min(batch, len(boards) - first)
            if not size:
                break
            progress[FIRST] = first
            progress[NEXT] = first + size
            progress[STAMP] += arrays.stamps_a_batch
            progress[CREDIT] += size * credit_a_board
            unread[0, START] = 0
            unread[0, STOP] = _start_paths(arrays, boards, first * cells, size * cells)
            depth = 0
        start, stop = unread[depth, START], unread[depth, STOP]
        if start == stop:
            depth -= 1
            continue
        taken = min(CHUNK, stop - start)
        unread[depth, START] = start + taken
        depth += 1
        alive, found = _test(arrays, start, taken)
        unread[depth, START] = depth * LEVEL
        unread[depth, STOP] = _extend(arrays, start, alive, depth * LEVEL)
        if arrays.has_aliases:
            _replace_aliases(arrays, found)
        if len(listed):  # Two copies of the loop, so that the usual one pays nothing for lists.
            _tally(arrays, found, by_length, listed, True)
        else:
            _tally(arrays, found, by_length, listed, False)
        progress[CREDIT] -= taken
        most_paths -= taken
    progress[DEPTH] = depth


@section
def _start_paths(arrays: Arrays, boards: Boards, offset: int, cells: int) -> int:
    """Note the faces around each cell of a batch, and start a path on each that begins a word."""
    around, barred, base = arrays.around, get(arrays.nodes, BARRED), get(arrays.nodes, LINK) & ~LOW
    paths = 0
    for cell in range(cells):
        face = get(boards, offset + cell)
        put(arrays.paths, paths, base + (face << NODE_SHIFT | cell))
        put(arrays.paths, paths + USED, get(arrays.own_bit, cell))
        paths += ~barred >> face & 1
        for lane in range(LANES):
            neighbour = get(around, NEIGHBOURS + cell * LANES + lane)
            put(around, STEPS + cell * LANES + lane, get(boards, offset + neighbour))
    for cell in range(0, cells * LANES, LANES):
        faces = load(around, STEPS + cell)
        store(around, FACE_BITS + cell, (faces & 0 | 1) << faces)
        store(around, STEPS + cell, faces << NODE_SHIFT | load(around, NEIGHBOURS + cell))
    return paths


@inline
def _node(tip: int) -> int:
    """Where a tip's node starts in `nodes`."""
    return tip >> SHIFT << NODE_BITS - 1


@section
def _test(arrays: Arrays, start: int, taken: int) -> tuple[int, int]:
    """List, and count, the paths that can take a step and those that spell a word."""
    nodes, around, paths, notes = arrays.nodes, arrays.around, arrays.paths, arrays.notes
    for path in range(AHEAD if taken > AHEAD else taken):
        prefetch(nodes, _node(get(paths, start + path)))
    for path in range(taken):
        tip, used = get(paths, start + path), get(paths, start + path + USED)
        node, cell = _node(tip), (tip & LOW) * LANES
        prefetch(nodes, _node(get(paths, start + path + AHEAD)))
        barred = load(around, cell + FACE_BITS) & get(nodes, node + BARRED)
        put(notes, OPEN + path, nonzero(barred | load(around, cell + CELL_BITS) & used) ^ 0xFF)
        put(notes, BASES + path, get(nodes, node + LINK))
    clear(notes, OPEN + taken)
    clear(notes, BASES + taken)
    alive = found = 0
    for path in range(0, taken, LANES):
        chosen = nonzero(load(notes, OPEN + path))
        store(arrays.alive, alive, positions(chosen) + path)
        alive += popcount(chosen)
        links = load(notes, BASES + path)
        store(notes, BASES + path, links & ~LOW)
        chosen = nonzero(links & LOW)
        store(notes, FOUND + found, pack(load(paths, start + path), chosen))
        found += popcount(chosen)
    return alive, found


@section
def _extend(arrays: Arrays, start: int, alive: int, tail: int) -> int:
    """Append at `tail` the steps that `_test` found. Returns the new tail."""
    around, paths, notes = arrays.around, arrays.paths, arrays.notes
    for index in range(alive):
        path = get(arrays.alive, index)
        cell, steps = (get(paths, start + path) & LOW) * LANES, get(notes, OPEN + path)
        used = pack(load(around, cell + CELL_BITS), steps) | get(paths, start + path + USED)
        store(paths, tail, pack(load(around, cell + STEPS), steps) + get(notes, BASES + path))
        store(paths, tail + USED, used)
        tail += popcount(steps)
    return tail


@section
def _replace_aliases(arrays: Arrays, found: int) -> None:
    nodes, notes = arrays.nodes, arrays.notes
    for index in range(found):
        tip = get(notes, FOUND + index)
        if get(nodes, _node(tip) + SEEN) == ALIAS:
            put(notes, FOUND + index, get(nodes, _node(tip) + COUNT) << NODE_SHIFT | tip & LOW)


@inline
def _tally(
    arrays: Arrays, found: int, by_length: NDArray[np.int32], listed: Integers, listing: bool
) -> None:
    """Count each word that was found once a board, however many paths spell it."""
    nodes, progress = arrays.nodes, arrays.progress
    first, length = progress[FIRST] * by_length.shape[1], progress[LISTED]
    first_stamp = progress[STAMP]
    for index in range(found):
        tip = get(arrays.notes, FOUND + index)
        node, row = _node(tip), get(arrays.row_of, tip & LOW)
        slot = first + row + (get(nodes, node + LINK) & LOW)
        seen, stamp = get(nodes, node + SEEN), first_stamp + row
        if arrays.has_aliases:
            earlier = seen if seen > first_stamp else first_stamp
            stamp = earlier | get(arrays.board_bit, tip & LOW)
        new = seen != stamp
        put(nodes, node + SEEN, stamp)
        put(nodes, node + COUNT, get(nodes, node + COUNT) + new)
        put(by_length, slot, get(by_length, slot) + new)
        if listing:
            put(listed, length, first + row << ROW_SHIFT | tip >> NODE_SHIFT)
            length += new
    progress[LISTED] = length


@kernel
def deal(
    listed: Integers, word_at: NDArray[np.int32], places: Integers, words: NDArray[np.int32]
) -> None:
    """Put each listed word in its board's next place. `places` has the layout of the counts."""
    for entry in listed:
        row = entry >> ROW_SHIFT
        put(words, get(places, row), get(word_at, entry & (1 << ROW_SHIFT) - 1))
        put(places, row, get(places, row) + 1)
