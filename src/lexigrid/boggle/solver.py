"""Find the words on many boards.

A board is a row of face numbers, cell by cell. A path on it is two integers: its *place* (the trie
node that it spells, above the cell that it ends on) and the set of cells that it has used.

A depth-first search spends most of its time on branches that the processor cannot predict. This
one has none in its inner loop. A cell has at most eight neighbours, so one step tests them all in
a vector, packs the paths that go on to the front, and appends them to the next level's list.
Several boards share the lists, which keeps them long. The search goes down a level after every
CHUNK paths, so memory is bounded however many paths a board has.

The plain twin is `words_on` in tests/twins.py.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.dice import Edition
from lexigrid.compiled.bits import get, popcount, put
from lexigrid.compiled.kernels import inline, kernel
from lexigrid.compiled.lanes import LANES, load, nonzero, pack, popcounts, store
from lexigrid.lexicon.trie import NO_WORD, Trie

Boards = NDArray[np.uint8]
Bits = NDArray[np.unsignedinteger[Any]]
"""32 bits wide where the cells, the faces and the trie allow, and 64 otherwise."""

NODE_SHIFT = 8
LOW = (1 << NODE_SHIFT) - 1
"""Under the node, a place holds its cell, and a link holds the length of its node's word or 0."""
MOST_BOARDS = 16
"""In a batch. Its cells are numbered through, board after board, and must fit in LOW."""
CHUNK = 256
LEVEL = (CHUNK + 1) * LANES
"""The room for one level's paths."""


class _Tables(NamedTuple):
    nodes: Bits
    """A mask and a link (its first child, above its word's length) for each node."""
    word_at: NDArray[np.int32]
    neighbours: Bits
    """For each cell of a batch, eight neighbours. One that is missing is the cell itself."""
    neighbour_bits: Bits
    """The same as bits in a set of used cells, where a cell's own bit is always set."""
    board_of: NDArray[np.uint8]


class _Scratch(NamedTuple):
    face_bits: Bits
    faces_around: Bits
    places: Bits
    used: Bits
    waiting: NDArray[np.int64]
    """The number of paths on each level."""
    found: Bits
    seen: NDArray[np.int64]
    """For each word: the last batch that held it, above the set of that batch's boards that did."""
    batches: NDArray[np.int64]
    """One number: the batches so far."""


class Solver:
    """Searches boards of one edition for the words of one dictionary. Use one for each thread."""

    def __init__(self, trie: Trie, lengths: NDArray[np.integer[Any]], edition: Edition) -> None:
        """`trie` is a `face_trie`, and `lengths` gives the letters in each word that it numbers."""
        self.edition = edition
        self.boards_with_word = np.zeros(len(lengths), np.int64)
        """For each word, how many of the boards searched so far held it."""
        cells = edition.cells
        narrow = max(cells, len(edition.faces)) <= 32 and len(trie.mask) < 1 << 32 - NODE_SHIFT
        bits = np.uint32 if narrow else np.uint64
        length_at = np.zeros(len(trie.word), np.int64)
        length_at[trie.word != NO_WORD] = lengths[trie.word[trie.word != NO_WORD]]
        self.longest = int(length_at.max())
        if self.longest > LOW:
            raise ValueError(f"a word has {self.longest} letters, and the most is {LOW}")
        links = trie.first << NODE_SHIFT | length_at
        around = np.array([(edition.neighbours(c) + [c] * LANES)[:LANES] for c in range(cells)])
        batch = min(MOST_BOARDS, (LOW + 1) // cells)
        self._tables = _Tables(
            nodes=np.column_stack([trie.mask.astype(bits), links.astype(bits)]),
            word_at=trie.word.astype(np.int32),
            neighbours=np.concatenate([around + i * cells for i in range(batch)]).astype(bits),
            neighbour_bits=np.tile((1 << around).astype(bits), (batch, 1)),
            board_of=np.arange(batch, dtype=np.uint8).repeat(cells),
        )
        self._scratch = _Scratch(
            face_bits=np.zeros(batch * cells, bits),
            faces_around=np.zeros((batch * cells, LANES), bits),
            places=np.zeros((cells + 1, LEVEL), bits),
            used=np.zeros((cells + 1, LEVEL), bits),
            waiting=np.zeros(cells + 1, np.int64),
            found=np.zeros(CHUNK + 1, bits),
            seen=np.zeros(len(lengths), np.int64),
            batches=np.zeros(1, np.int64),
        )

    def search(self, boards: Boards) -> NDArray[np.int32]:
        """How many words of each length (the column) each board (the row) holds."""
        if boards.ndim != 2 or boards.shape[1] != self.edition.cells:
            raise ValueError(f"each board must be a row of {self.edition.cells} faces")
        if boards.size and not 0 <= boards.min() <= boards.max() < len(self.edition.faces):
            raise ValueError("a board shows a face that the edition does not have")
        by_length = np.zeros((len(boards), self.longest + 1), np.int32)
        boards = np.require(boards, np.uint8, ["C", "W"])
        _search(self._tables, self._scratch, boards, self.boards_with_word, by_length)
        return by_length


@kernel
def _search(
    tables: _Tables,
    scratch: _Scratch,
    boards: Boards,
    boards_with_word: NDArray[np.int64],
    by_length: NDArray[np.int32],
) -> None:
    batch = len(tables.board_of) // boards.shape[1]
    waiting = scratch.waiting
    for first in range(0, len(boards), batch):
        scratch.batches[0] += 1
        waiting[0] = _lay_out(tables, scratch, boards[first : first + batch])
        depth = 0
        while depth >= 0:
            if waiting[depth] == 0:
                depth -= 1
                continue
            taken = min(waiting[depth], CHUNK)
            waiting[depth] -= taken
            start = depth * LEVEL + waiting[depth]
            depth += 1
            waiting[depth], found = _extend(tables, scratch, start, start + taken, depth * LEVEL)
            _tally(tables, scratch, found, boards_with_word, by_length[first:])


@inline
def _lay_out(tables: _Tables, scratch: _Scratch, boards: Boards) -> int:
    """Note the faces around each cell, and start a path on each cell that begins a word."""
    cells = boards.shape[1]
    mask = get(tables.nodes, 0)
    paths = 0
    for board in range(len(boards)):
        for spot in range(cells):
            cell = board * cells + spot
            face = 1 << get(boards, cell)
            put(scratch.face_bits, cell, face)
            put(scratch.places, paths, (1 + popcount(mask & (face - 1))) << NODE_SHIFT | cell)
            put(scratch.used, paths, 1 << spot)
            paths += mask & face != 0
    for cell in range(boards.size):
        for lane in range(LANES):
            neighbour = get(tables.neighbours, cell * LANES + lane)
            put(scratch.faces_around, cell * LANES + lane, get(scratch.face_bits, neighbour))
    return paths


@inline
def _extend(tables: _Tables, scratch: _Scratch, start: int, stop: int, to: int) -> tuple[int, int]:
    """Take every step from some paths. Returns the new paths, and the old ones that are words."""
    tail, found = to, 0
    for path in range(start, stop):
        place, used = get(scratch.places, path), get(scratch.used, path)
        node, around = place >> NODE_SHIFT, (place & LOW) * LANES
        mask, link = get(tables.nodes, 2 * node), get(tables.nodes, 2 * node + 1)
        put(scratch.found, found, place)
        found += link & LOW != 0

        faces, cells = load(scratch.faces_around, around), load(tables.neighbour_bits, around)
        steps = nonzero(faces & mask) & ~nonzero(cells & used)
        children = (popcounts((faces - 1) & mask) << NODE_SHIFT) + (link & ~LOW)
        store(scratch.places, tail, pack(children | load(tables.neighbours, around), steps))
        store(scratch.used, tail, pack(cells | used, steps))
        tail += popcount(steps)
    return tail - to, found


@inline
def _tally(
    tables: _Tables,
    scratch: _Scratch,
    found: int,
    boards_with_word: NDArray[np.int64],
    by_length: NDArray[np.int32],
) -> None:
    """Count each word that was found once a board, however many paths spell it."""
    this_batch = scratch.batches[0] << MOST_BOARDS
    for index in range(found):
        place = get(scratch.found, index)
        node, board = place >> NODE_SHIFT, get(tables.board_of, place & LOW)
        word = get(tables.word_at, node)
        seen = max(get(scratch.seen, word), this_batch)
        new = ~seen >> board & 1
        put(scratch.seen, word, seen | 1 << board)
        put(boards_with_word, word, get(boards_with_word, word) + new)
        slot = board * by_length.shape[1] + (get(tables.nodes, 2 * node + 1) & LOW)
        put(by_length, slot, get(by_length, slot) + new)
