"""Plain twins of the odds and matching kernels: every board of a small edition, one by one."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import prod

from lexigrid.boggle.game.dice import Edition, read_dice
from lexigrid.boggle.game.editions import read_shape
from twins import words_on


def made_up(rows, columns, dice, shortest=1):
    return Edition("made_up", rows, columns, read_dice(dice), shortest)


def shaped(shape, letters, most=None):
    """An edition with holes. `letters` is dice, or a dict of weights."""
    rows, columns, holes = read_shape(shape)
    board = Edition("shaped", rows, columns, (), shortest=1, holes=holes)
    if isinstance(letters, dict):
        return board.with_letters(letters, most)
    return board.with_dice(read_dice(letters))


@cache
def every_board(edition):
    """The probability of each board. Every order of a roll's faces is as likely as any other."""
    if edition.weights:
        shares = [Fraction(weight, sum(edition.weights)) for weight in edition.weights]
        boards = product(edition.faces, repeat=edition.cells)
        drawn = zip(boards, map(prod, product(shares, repeat=edition.cells)), strict=True)
        most = edition.most_of_a_letter or edition.cells
        kept = {board: chance for board, chance in drawn if max(map(board.count, board)) <= most}
        total = sum(kept.values())
        return {board: chance / total for board, chance in kept.items()}
    rolls = Counter(tuple(sorted(roll)) for roll in product(*edition.dice))
    boards = {}
    for roll, ways in rolls.items():
        orders = set(permutations(roll))
        boards |= dict.fromkeys(orders, Fraction(ways, rolls.total() * len(orders)))
    return boards


def in_rows(faces, edition):
    return edition.laid_out(faces)


def exact_by_brute_force(words, edition):
    return dict(_exact(tuple(words), edition))


@cache
def _exact(words, edition):
    @cache
    def within(letters):
        return [word for word in words if all(word.count(x) <= letters.count(x) for x in word)]

    odds = dict.fromkeys(words, Fraction(0))
    for faces, chance in every_board(edition).items():
        for word in words_on(in_rows(faces, edition), within("".join(sorted(faces))), shortest=1):
            odds[word] += chance
    return odds


def can_roll(faces, dice):
    return any(
        all(face in die for face, die in zip(faces, order, strict=True))
        for order in permutations(dice, len(faces))
    )


def all_paths(rows, columns, length):
    def touch(a, b):
        return max(abs(a // columns - b // columns), abs(a % columns - b % columns)) == 1

    cells = range(rows * columns)
    return [path for path in permutations(cells, length) if all(map(touch, path, path[1:]))]
