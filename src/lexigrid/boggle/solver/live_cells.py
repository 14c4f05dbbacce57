"""Which cells of a board some word uses. The others are *dead*.

The solver forgets its paths, so this kernel walks the trie depth first and keeps them. On the board
`cat/xyz`, the path c, ca, cat ends on a word and makes its three cells live. No other path does, so
three cells are dead. A board is left as soon as every cell is live, which for most is early.

The plain twin is `dead_cells` in tests/boggle/test_ordering.py.
"""

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import BLOCK, Edition
from lexigrid.boggle.game.rolls import Boards
from lexigrid.compiled.bits import get, lowest, popcount, put
from lexigrid.compiled.kernels import kernel
from lexigrid.lexicon.trie import NO_WORD, Trie

MOST_STEPS = 200_000
"""On one board. Cells that no word has used by then count as dead."""
BOARDS_A_CALL = 128


class LiveCells:
    def __init__(self, trie: Trie, counted: NDArray[np.bool_], edition: Edition) -> None:
        """`trie` is a `face_trie`, and `counted` says which of its words make a cell live."""
        self.mask, self.first = trie.mask.view(np.int64), trie.first
        self.ends = ((trie.word != NO_WORD) & counted[trie.word]).view(np.uint8)
        sets = [sum(1 << near for near in edition.neighbours(c)) for c in range(edition.cells)]
        self.around = np.array(sets, np.uint64).view(np.int64)
        self.block = edition.faces.index(BLOCK) if BLOCK in edition.faces else -1

    def dead(self, boards: Boards) -> NDArray[np.int64]:
        """The dead cells of each board, counted. A block is not one."""
        dead = np.zeros(len(boards), np.int64)
        stack = np.zeros((3, len(self.around) + 1), np.int64)
        for start in range(0, len(boards), BOARDS_A_CALL):
            some = slice(start, start + BOARDS_A_CALL)
            trie = self.mask, self.first, self.ends
            _count_dead(trie, self.around, self.block, boards[some], stack, dead[some])
        return dead


@kernel
def _count_dead(
    trie: tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.uint8]],
    around: NDArray[np.int64],
    block: int,
    boards: Boards,
    stack: NDArray[np.int64],
    dead: NDArray[np.int64],
) -> None:
    """For each depth, `stack` has the path's node, its cells, and the next cells not yet tried."""
    mask, first, ends = trie
    nodes, used, untried, cells = stack[0], stack[1], stack[2], len(around)
    for board in range(len(boards)):
        unused = 0
        for cell in range(cells):
            unused |= (boards[board, cell] != block) << cell
        untried[0] = unused
        depth = steps = 0
        while depth >= 0 and unused and steps < MOST_STEPS:
            options, node = get(untried, depth), get(nodes, depth)
            if not options:
                depth -= 1
                continue
            put(untried, depth, options & (options - 1))
            cell = lowest(options)
            face = 1 << get(boards, board * cells + cell)
            if get(mask, node) & face:
                child = get(first, node) + popcount(get(mask, node) & (face - 1))
                path = get(used, depth) | 1 << cell
                if get(ends, child):
                    unused &= ~path
                depth, steps = depth + 1, steps + 1
                put(nodes, depth, child)
                put(used, depth, path)
                put(untried, depth, get(around, cell) & ~path)
        dead[board] = popcount(unused)
