"""The baseline: the textbook depth-first search for each job, over a bitmask trie, in Numba."""

import numpy as np
import polars as pl
from numba import njit

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.solver.many_boards import Boards
from lexigrid.compiled.bits import lowest, popcount
from lexigrid.lexicon.alphabet import alphabet_of, encode
from lexigrid.lexicon.trie import Trie, build_trie

Array = np.ndarray


def boards_with_word(trie: Trie, words: int, edition: Edition, boards: Boards) -> Array:
    touching = [sum(1 << other for other in edition.neighbours(c)) for c in range(edition.cells)]
    tallies = np.zeros((words, 2), np.int64)
    _each_board(_nodes(trie), np.array(touching), boards, tallies)
    return tallies[:, 1]


def square_tables(words: pl.Series, corner: str) -> tuple[Array, int, int]:
    """The arguments of `double_squares`, for words of one length and a top-left letter."""
    alphabet = alphabet_of(words)
    allowed = 1 << alphabet.index(corner) if corner else -1
    return _nodes(build_trie(encode(words, alphabet))), len(words[0]), allowed


def double_squares(nodes: Array, size: int, allowed: int) -> int:
    down = np.zeros((size + 1, size), np.int64)
    return _place(nodes, down, np.zeros(size, np.int64), 0, 0, 0, allowed) // 2


def _nodes(trie: Trie) -> Array:
    return np.column_stack([trie.mask.view(np.int64), trie.first, trie.word])


@njit(_nrt=False, forceinline=True)
def _child(nodes: Array, node: int, symbol: int) -> int:
    return nodes[node, 1] + popcount(nodes[node, 0] & ((1 << symbol) - 1))


@njit
def _each_board(nodes: Array, touching: Array, boards: Array, tallies: Array) -> None:
    for number in range(len(boards)):
        _visit(nodes, touching, boards[number], tallies, number + 1, 0, 2 ** len(touching) - 1, 0)


@njit(_nrt=False)
def _visit(
    nodes: Array,
    touching: Array,
    board: Array,
    tallies: Array,
    stamp: int,
    node: int,
    choices: int,
    used: int,
) -> None:
    while choices:
        cell = lowest(choices)
        choices &= choices - 1
        if nodes[node, 0] >> board[cell] & 1:
            child = _child(nodes, node, board[cell])
            word = nodes[child, 2]
            if word >= 0 and tallies[word, 0] != stamp:
                tallies[word, 0] = stamp
                tallies[word, 1] += 1
            taken = used | 1 << cell
            _visit(nodes, touching, board, tallies, stamp, child, touching[cell] & ~taken, taken)


@njit(_nrt=False)
def _place(
    nodes: Array, down: Array, rows: Array, row: int, column: int, across: int, allowed: int
) -> int:
    size = len(rows)
    if column == size:
        rows[row] = across
        row, column, across = row + 1, 0, 0
        if row == size:
            return _all_differ(rows, down[size])
    found = 0
    letters = nodes[across, 0] & nodes[down[row, column], 0] & allowed
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        down[row + 1, column] = _child(nodes, down[row, column], letter)
        found += _place(nodes, down, rows, row, column + 1, _child(nodes, across, letter), -1)
    return found


@njit(_nrt=False)
def _all_differ(rows: Array, columns: Array) -> int:
    for i in range(len(rows)):
        for j in range(len(rows)):
            if rows[i] == columns[j] or (
                i < j and (rows[i] == rows[j] or columns[i] == columns[j])
            ):
                return 0
    return 1
