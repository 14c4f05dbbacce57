"""Find the words on many boards. `kernel.py` has the kernel, and this prepares its arrays."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.rolls import Boards
from lexigrid.boggle.solver import kernel
from lexigrid.boggle.solver.double_array import Integers, place_nodes
from lexigrid.boggle.solver.kernel import (
    ALIAS,
    BARRED,
    BATCH_CELLS,
    COUNT,
    CREDIT,
    DEPTH,
    IDLE,
    LINK,
    LISTED,
    LOW,
    NEXT,
    NODE_SHIFT,
    SEEN,
    STAMP,
    Bits,
)
from lexigrid.compiled.references import by_reference
from lexigrid.compiled.simd import LANES, aligned
from lexigrid.errors import InputError
from lexigrid.lexicon.trie import NO_WORD, Trie

PATHS_A_CALL = 1 << 24
"""The kernel returns after so many, in under a tenth of a second, so that Ctrl-C gets through."""
MOST_CREDIT = 1 << 29
"""The paths, a second or two of work, by which boards may overrun their allowance."""
MOST_COUNTED = 1 << 31
"""The stamp after which the kernel's 32-bit counters are emptied."""
BOARDS_IN_A_SET = 10
"""The most in a batch, if stamps must hold sets of them."""
MOST_LISTED = 1 << 18
"""The words that the kernel lists in one call."""


def paths_allowed(cells: int) -> int:
    """For an average board. On 4×4 it is 131,072, where a rolled board has 500 with ENABLE."""
    return 32 * cells**3


class Solver:
    """Searches boards of one edition for the words of one dictionary. Use one for each thread.

    Boards that have far more paths than `paths_allowed` raise an InputError within seconds.
    """

    def __init__(self, trie: Trie, lengths: NDArray[np.integer[Any]], edition: Edition) -> None:
        """`trie` is a `face_trie`, and `lengths` gives the letters in each word that it numbers.

        Any other number up to 255 will do for a length. Words with 0 are not counted.
        """
        self.edition = edition
        ends = np.flatnonzero(trie.word != NO_WORD)
        words = trie.word[ends]
        self.longest = int(lengths[words].max(initial=0))
        if self.longest > LOW:
            raise ValueError(f"a word has {self.longest} letters, and the most is {LOW}")
        slots, bases = place_nodes(trie)
        size, ends = int(slots.max()) + 1, slots[ends]
        narrow = max(edition.cells, len(edition.faces)) <= 32 and size < 1 << 32 - NODE_SHIFT
        bits = np.uint32 if narrow else np.uint64
        self._totals = np.zeros(len(lengths), np.int64)
        self._node_of = np.zeros(len(lengths), np.int64)  # The root, for words with no spelling.
        self._node_of[words] = ends
        nodes = aligned((size, 1 << kernel.NODE_BITS), bits)
        nodes[slots, BARRED], nodes[slots, LINK] = ~trie.mask, bases << NODE_SHIFT
        nodes[ends, LINK] |= lengths[words].astype(bits)
        is_alias = self._node_of[words] != ends
        aliases = ends[is_alias]
        nodes[aliases, SEEN], nodes[aliases, COUNT] = ALIAS, self._node_of[words[is_alias]]

        batch = min(BATCH_CELLS // edition.cells, BOARDS_IN_A_SET if len(aliases) else BATCH_CELLS)
        self._arrays = kernel.Arrays(
            nodes=nodes,
            has_aliases=len(aliases) > 0,
            stamps_a_batch=1 << batch if len(aliases) else batch * (self.longest + 1),
            around=_around(edition, batch, bits),
            row_of=(np.arange(batch) * (self.longest + 1)).repeat(edition.cells).astype(bits),
            board_bit=(1 << np.arange(batch) % BOARDS_IN_A_SET).repeat(edition.cells).astype(bits),
            own_bit=np.tile(1 << np.arange(edition.cells), batch).astype(bits),
            paths=np.zeros((edition.cells + 1, kernel.LEVEL), bits),
            unread=np.zeros((edition.cells + 1, 2), np.int64),
            notes=aligned((kernel.NOTES_SIZE,), bits),
            alive=np.zeros(kernel.CHUNK + LANES, np.uint32),
            progress=np.zeros(LISTED + 1, np.int64),
        )
        self._arrays.progress[CREDIT] = MOST_CREDIT
        self._reference = by_reference(self._arrays)

    @property
    def boards_with_word(self) -> Integers:
        """For each word, how many of the boards searched so far held it."""
        recent: Integers = self._arrays.nodes[self._node_of, COUNT].astype(np.int64)
        return self._totals + recent

    def search(self, boards: Boards) -> NDArray[np.int32]:
        """How many words of each length (the column) each board (the row) holds."""
        return self._search(boards, room=0)[0]

    def words_by_board(self, boards: Boards) -> tuple[Integers, NDArray[np.int32]]:
        """`starts` and `words`: board b holds the words from words[starts[b]] up to the next's."""
        by_length, listed = self._search(boards, MOST_LISTED)
        starts = np.append(0, by_length.sum(axis=1).cumsum())
        words = np.empty(len(listed), np.int32)
        kernel.deal(listed, self._word_at, starts[:-1].repeat(by_length.shape[1]), words)
        return starts, words

    @cached_property
    def _word_at(self) -> NDArray[np.int32]:
        word_at = np.zeros(len(self._arrays.nodes), np.int32)
        word_at[self._node_of] = np.arange(len(self._node_of))
        return word_at

    def _search(self, boards: Boards, room: int) -> tuple[NDArray[np.int32], Integers]:
        """The counts by length, and all that the kernel lists in an array of `room` entries."""
        if boards.ndim != 2 or boards.shape[1] != self.edition.cells:
            raise ValueError(f"each board must be a row of {self.edition.cells} faces")
        if boards.size and not 0 <= boards.min() <= boards.max() < len(self.edition.faces):
            raise ValueError("a board shows a face that the edition does not have")
        batches = 2 + boards.size // len(self._arrays.row_of)
        if batches * self._arrays.stamps_a_batch >= ALIAS - MOST_COUNTED:
            raise ValueError("too many boards for one search: split them")
        boards, progress = np.require(boards, np.uint8, ["C", "W"]), self._arrays.progress
        by_length = np.zeros((len(boards), self.longest + 1), np.int32)
        listed, parts = np.empty(room, np.int64), [np.zeros(0, np.int64)]
        allowed = paths_allowed(self.edition.cells)
        self._begin()
        while progress[DEPTH] != IDLE or progress[NEXT] < len(boards):
            progress[CREDIT], progress[LISTED] = min(progress[CREDIT], MOST_CREDIT), 0
            kernel.walk(self._reference, boards, by_length, listed, PATHS_A_CALL, allowed)
            parts.append(listed[: progress[LISTED]].copy())
            if progress[CREDIT] < 0:
                progress[CREDIT] = MOST_CREDIT
                raise InputError(
                    "there are too many paths to follow, as when most cells show one letter and "
                    "the dictionary has long runs of it (a, aa, aaa and so on). Use more varied "
                    "letters or a smaller board, or leave such words out."
                )
        return by_length, np.concatenate(parts)

    def _begin(self) -> None:
        """Drop any search that was cut short, and make sure that enough stamps are left."""
        progress = self._arrays.progress
        progress[DEPTH], progress[NEXT] = IDLE, 0
        if progress[STAMP] > MOST_COUNTED:
            self._totals = self.boards_with_word
            self._arrays.nodes[self._node_of, SEEN:] = progress[STAMP] = 0


def _around(edition: Edition, batch: int, bits: type[np.unsignedinteger[Any]]) -> Bits:
    """The planes of `around` that are the same for every batch."""
    cells = range(edition.cells)
    near = np.array([(edition.neighbours(cell) + [cell] * LANES)[:LANES] for cell in cells])
    around = aligned((kernel.AROUND_SIZE,), bits)
    for board in range(batch):
        for plane, values in [
            (kernel.NEIGHBOURS, near + board * edition.cells),
            (kernel.CELL_BITS, 1 << near),
        ]:
            around[plane + board * near.size :][: near.size] = values.ravel()
    return around
