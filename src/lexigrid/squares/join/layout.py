"""The arrays that the search kernel reads and writes.

The search fills a grid a row at a time. A *partial grid* is known by the trie node that each of
its columns has reached. Level d lists the partial grids whose last row is row d, each as one
*item*: the number of that row's word, above the *slot* of the partial grid that it extends. Up to
SLOTS items of a level are taken at once, given slots, and extended together.

So if word 40 can follow the grid in slot 3 of level 2, level 3 lists the item `40 << 9 | 3`. Taken
into slot 7, it sets `word[3, 7]` to 40 and `parent[3, 7]` to 3.

Rows and columns here are the search's own, in the order of its route. `JoinWords.entries` says
where each belongs in the finished grid.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigrid.compiled.simd import LANES, aligned
from lexigrid.lexicon.alphabet import END, MOST_LETTERS, Codes
from lexigrid.lexicon.trie import Trie

SLOT_BITS = 9
SLOTS = 1 << SLOT_BITS
"""The bits in one vector of 64-bit lanes."""
SLOT = SLOTS - 1
MASKS_A_COLUMN = SLOTS + LANES
"""With room to clear a whole vector after the last slot."""
PACKED_LETTERS = 32
"""With no more letters than this, a node's mask and its first child fit in one number."""
LEADING_COLUMNS = 3
"""Those of `JoinWords.letters_in`. Further on, a vector's words have nearly every letter."""
PAIR_SIZE = MOST_LETTERS**2 * LANES
"""One pair's part of `JoinState.reaching`. As a constant, it costs the lookups nothing."""
MOST_ROW_WORDS = 1 << 32 - SLOT_BITS
"""So that an item fits in 32 bits."""
LEVEL_ROOM = 1 << 21
"""Items. Fewer grids are extended at once if they could otherwise overflow a level."""
GRIDS_A_BATCH = 1 << 15
"""Finished grids that the kernel gathers before it returns."""

DEPTH, NODES, WORK, FOUND, UNLISTED = range(5)
"""Places in `JoinState.counters`: the level in hand; the partial grids so far; the work so far, in
roughly nanoseconds; the finished grids in the batch; those so far that were only counted."""
ROOT, FIRST_LANE, LANE_COUNT = range(3)
"""Places in a row of `JoinWords.lists`: its node in `across`, and its lanes in `with_letter`."""

Ints = NDArray[np.int64]
Items = NDArray[np.uint32]
Bitsets = NDArray[np.uint64]
Counting = Literal["none", "any", "double"]
"""Which grids are only counted, and not listed. See `counting.py`."""


class JoinWords(NamedTuple):
    """What can go in the rows and the columns. Threads can share it."""

    letters: NDArray[np.uint8]
    """[column, row word]: the word's letter there."""
    with_letter: Bitsets
    """[column, letter, lane]: the set of row words that have the letter there, 64 to a lane."""
    letters_in: Bitsets
    """[leading column, vector]: the letters that the 512 row words of a vector have there."""
    offsets: Ints
    """[row word]: 16 bits a pair: where its letters' vector is in that part of `reaching`."""
    across: Ints
    """[node, 2]: the letters that can follow, and the first child, in the trie of row words."""
    across_word: NDArray[np.int32]
    """[node]: the row word that ends there."""
    down: Ints
    """Like `across`, for the trie of column words. One more node marks the end."""
    down_word: NDArray[np.int32]
    """[node]: the place in the vocabulary of the column word that ends there."""
    down_letter: NDArray[np.uint8]
    """[node]: the letter that leads to it."""
    down_parent: NDArray[np.int32]
    roots: Ints
    """[column]: its node in `down` while the grid is empty."""
    below_corner: Ints
    """[row word]: the letters that may stand under its first letter, if it is the first row."""
    distinct: bool
    """Keep only grids whose words all differ."""
    halved: bool
    """Find only one of a grid and its transpose."""
    lists: Ints
    """[row, 3]: the ROOT, FIRST_LANE and LANE_COUNT of the list that the row takes a word from."""
    numbers: Ints
    """[row word]: its place in the vocabulary."""
    entries: Ints
    """[row, then column, then given word]: the entry of the finished grid that it fills."""
    given: Ints
    """The places in the vocabulary of words that the template spells out, which need no search."""
    pairs: Ints
    """[pair, 2]: the columns that `join` looks up together. A column may be paired with itself."""
    partners: Ints
    """[pair, letter]: the letters that row words have in the second column, by the first's."""
    down_mask: Ints
    """[node]: its mask in `down`, *packed* under its first child if the letters are few enough."""


class JoinState(NamedTuple):
    """Everything about a search in progress, so that it can stop and go on at any step."""

    counters: Ints
    items: Items
    """[level, item]"""
    waiting: Ints
    """[level]: how many of its items have not been taken. The last are taken first."""
    word: Items
    """[level, slot]: the word in the grid's last row."""
    parent: Items
    """[level, slot]: the slot, one level up, of the grid without that row."""
    node: Items
    """[level, column, slot]: how far the column has come in `JoinWords.down`. Packed masks stand in
    for it. The last level needs neither, so it holds the roots, which level 0 steps from."""
    masks: Bitsets
    """[level, column, slot]: the letters that the next row can hold, from `JoinWords.down_mask`."""
    # For `walk`:
    queues: Ints
    """[2, entry, 2]: the walks that have reached this column, and those that reach the next."""
    # For `join`:
    possible: Ints
    """[row, column, second letter]: the letters that can stand under the column's top two."""
    fitting: Bitsets
    """[row, column, second letter, lane]: the row words that have one of those letters."""
    fitting_for: Ints
    """[row, column, second letter]: the node that those two sets were made for."""
    candidates: Items
    """The row words that are worth testing."""
    reaching: Bitsets
    """[pair, offset]: for two letters, the slots whose two columns can go on with them."""
    allowing: Bitsets
    """[column, letter, lane]: the slots whose column can go on with the letter."""
    bits: Bitsets
    """A set that is about to be listed: of row words, or of the slots that each hit extends."""
    bytes: NDArray[np.uint8]
    """The same memory as `bits`."""
    hits: Items
    """The candidates that extend some grid."""
    nonzero: Items
    """[2, place]: the lanes of `bits` that are not empty, and then their bytes. Other units borrow
    it for short lists of their own."""
    # For `finish`:
    ids: Items
    """[entry, slot]: the place of its word in the vocabulary. A last line is scratch."""
    grids: Items
    """[entry, finished grid]: room for a batch of the grids that count."""
    listed: Ints
    """[level]: how many items it had when it was made."""
    taken: Ints
    """[level]: how many of its items now have slots."""
    wanted: Ints
    """[column]: the letters that some grid in hand can go on with."""
    sources: Ints
    """Where the sets start that a list of candidates is made from."""
    # For `count_double_grids`:
    spelled: Items
    """[row word]: its letters, a byte each."""
    third_rows: Items
    """[slot]: the same, of its third row."""
    doubtful: Bitsets
    """The slots in which two lines start alike."""
    doubtful_halves: Items
    """[2, lane]: the low and the high halves of those lanes."""
    without_slot: Bitsets
    """[1 + slot, lane]: every other slot. Row 0 has them all."""
    slot_of: Items
    """[place in the vocabulary]: the slot that last had the word as its third row."""


Unit = Callable[..., int]


class JoinUnits(NamedTuple):
    """The kernel's parts, compiled apart. Each takes the words, the state, and integers."""

    take_by_nodes: Unit
    take_deeper: Unit
    """For the third row and those after it."""
    finish: Unit
    walk: Unit
    note_wanted: Unit
    mark_candidates: Unit
    list_marked: Unit
    sift: Unit | None
    """Worth while from the fifth row of a wide grid, where hardly one word in 100 is a hit."""
    test_candidates: Unit
    mark_extended: Unit
    list_items: Unit
    list_last_items: Unit
    """For the last row, where no grid is found both ways round."""


def lay_out_words(
    codes: Codes, across: Trie, down: Trie, letters: int, *, halved: bool, **fields: Any
) -> JoinWords:
    """The arrays that follow from the row words' `codes` and the tries, with the other `fields`."""
    count, columns = codes.shape
    by_column = np.ascontiguousarray(codes.T)
    with_letter = aligned((columns, letters, lanes_for(count)), np.uint64)
    for letter in range(letters):
        packed = np.packbits(by_column == letter, axis=1, bitorder="little")
        with_letter.view(np.uint8)[:, letter, : packed.shape[1]] = packed
    edges = np.unpackbits(down.mask.astype("<u8").view(np.uint8), bitorder="little")
    parent, letter_in = np.divmod(np.append(0, np.flatnonzero(edges)), 64)
    pairs, real = _pairs(columns), codes[:, :1] != END
    ones, others = (np.where(real, codes[:, side], 0).astype(np.int64) for side in pairs.T)
    met = np.zeros((len(pairs), letters, letters), bool)
    met[np.arange(len(pairs)), ones, others] = True
    is_packed = letters <= PACKED_LETTERS
    return JoinWords(
        letters=by_column,
        with_letter=with_letter,
        letters_in=_letters_in(with_letter),
        offsets=((ones * letters + others) * LANES << 16 * np.arange(len(pairs))).sum(axis=1),
        across=np.column_stack([across.mask.view(np.int64), across.first]),
        across_word=across.word.astype(np.int32),
        down=np.vstack([np.column_stack([down.mask.view(np.int64), down.first]), [0, len(parent)]]),
        down_word=down.word.astype(np.int32),
        down_letter=letter_in.astype(np.uint8),
        down_parent=parent.astype(np.int32),
        below_corner=_one_of_each_transpose(codes, letters) if halved else np.full(count, -1),
        halved=halved,
        pairs=pairs,
        down_mask=down.mask.view(np.int64) | (down.first << PACKED_LETTERS) * is_packed,
        partners=(met.astype(np.int64) << np.arange(letters)).sum(axis=2),
        **fields,
    )


def lanes_for(words: int) -> int:
    """The 64-bit lanes in a set of so many words. Sets are made of whole vectors."""
    return -(-words // SLOTS) * LANES


def new_state(words: JoinWords, rows: int, counting: Counting) -> JoinState:
    """Most of this is room for the worst case. Memory that is never touched costs nothing."""
    columns, letters, _ = words.with_letter.shape
    lanes = int(words.lists[:, LANE_COUNT].max())
    longest = 64 * lanes
    room = max(longest, min(LEVEL_ROOM, longest * SLOTS)) + LANES
    bits = aligned((longest + 1, LANES), np.uint64)
    entries = rows + columns + len(words.given)
    node = aligned((rows, columns, SLOTS), np.uint32)
    node[-1, :, 0] = words.roots
    is_double, unused = counting == "double", np.zeros((0, 1), np.uint32)
    return JoinState(
        counters=np.zeros(UNLISTED + 1, np.int64),
        items=np.empty((rows, room), np.uint32),
        waiting=np.zeros(rows, np.int64),
        word=np.zeros((rows, SLOTS), np.uint32),
        parent=np.zeros((rows, SLOTS), np.uint32),
        node=node,
        masks=aligned((rows, columns, MASKS_A_COLUMN), np.uint64),
        queues=np.empty((2, room, 2), np.int64),
        possible=np.zeros((rows, columns, letters), np.int64),
        fitting=aligned((rows, columns, letters, lanes), np.uint64),
        fitting_for=np.zeros((rows, columns, letters), np.int64),
        candidates=np.empty(longest + LANES, np.uint32),
        reaching=aligned((len(words.pairs), PAIR_SIZE), np.uint64),
        allowing=aligned((columns, -(-letters // 32) * 32, LANES), np.uint64),
        bits=bits,
        bytes=bits.view(np.uint8),
        hits=np.empty(longest + LANES, np.uint32),
        nonzero=np.empty((2, room), np.uint32),
        ids=aligned((entries + 1, SLOTS), np.uint32),
        grids=np.empty((entries, GRIDS_A_BATCH + SLOTS + LANES), np.uint32),
        listed=np.zeros(rows, np.int64),
        taken=np.zeros(rows, np.int64),
        wanted=np.zeros(columns, np.int64),
        sources=np.zeros(columns * (1 + letters), np.int64),
        spelled=np.ascontiguousarray(words.letters.T).view("<u4") if is_double else unused,
        third_rows=aligned((SLOTS,), np.uint32),
        doubtful_halves=aligned((2, LANES), np.uint32),
        doubtful=aligned((LANES,), np.uint64),
        without_slot=_without_each_slot(),
        slot_of=np.zeros(words.numbers.max() + 1 if is_double else 0, np.uint32),
    )


@cache
def _without_each_slot() -> Bitsets:
    sets, slots = aligned((1 + SLOTS, LANES), np.uint64), np.arange(SLOTS, dtype=np.uint64)
    sets[1 + slots, slots % LANES] = 1 << slots // LANES
    np.invert(sets, out=sets)
    return sets


def _letters_in(with_letter: Bitsets) -> Bitsets:
    """There is room to read a whole vector from any entry."""
    leading = with_letter[:LEADING_COLUMNS]
    has = leading.reshape(*leading.shape[:2], -1, LANES).any(axis=3).astype(np.uint64)
    return np.pad((1 << np.arange(has.shape[1], dtype=np.uint64)) @ has, [(0, 0), (0, LANES)])


def _pairs(columns: int) -> Ints:
    """For 5 columns: (0, 1), (2, 3) and (4, 4). Four pairs are the most."""
    lookups = 3 if columns <= 6 else 4
    covered = min(columns, 2 * lookups)
    groups = np.array_split(np.arange(max(covered, lookups)) % covered, lookups)
    pairs: Ints = np.array([group[[0, -1]] for group in groups])
    return pairs


def _one_of_each_transpose(codes: Codes, letters: int) -> Ints:
    """Transposing swaps the two letters next to the corner, so one order of them is enough.

    The rarer opening goes across the first row, which leaves fewer pairs of rows to start from.
    """
    openings = np.zeros((letters, letters), np.int64)
    first, second = np.minimum(codes[:, :2], letters - 1).T  # No row starts with a list's padding.
    np.add.at(openings, (first, second), codes[:, 0] != END)
    rank = openings * letters + np.arange(letters)
    no_rarer = rank[:, None, :] >= rank[:, :, None]
    masks: Ints = (no_rarer.astype(np.int64) << np.arange(letters)).sum(axis=2)
    of_words: Ints = masks[first, second]
    return of_words
