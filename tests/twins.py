"""Plain twins of the kernels: slow, short, and sharing no code with them.

A Boggle board is a list of rows, each a list of faces. A grid is a tuple of row words.
"""

from itertools import product


def words_on(board, words, shortest=3):
    """The words that some path on the board spells."""
    words = {word for word in words if len(word) >= shortest}
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    cells = {(r, c): face for r, row in enumerate(board) for c, face in enumerate(row)}

    def spelled(text, path):
        if text in prefixes:
            yield text
            r, c = path[-1]
            for cell in product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                if cell in cells and cell not in path:
                    yield from spelled(text + cells[cell], [*path, cell])

    return words & {text for cell in cells for text in spelled(cells[cell], [cell])}


def columns_of(grid):
    return tuple(map("".join, zip(*grid, strict=True)))


def all_grids(words, rows, columns):
    """Every grid whose rows and columns are words."""
    across = sorted({word for word in words if len(word) == columns})
    starts = {word[:end] for word in words if len(word) == rows for end in range(1, rows + 1)}
    grids = [()]
    for _ in range(rows):
        longer = ((*grid, word) for grid in grids for word in across)
        grids = [grid for grid in longer if starts.issuperset(columns_of(grid))]
    return grids


def fits(grid, template):
    wanted = zip("".join(template), "".join(grid), strict=False)
    return all(mark in (".", letter) for mark, letter in wanted)


def grids_of(words, rows, columns, mode="double", template=(), word=None):
    """The sorted results. Of a double square and its transpose, the first that fits is one."""
    results = set()
    for grid in all_grids(words, rows, columns):
        lines = grid + columns_of(grid)
        if not fits(grid, template) or (word and word not in lines):
            continue
        if mode == "any" or (mode == "symmetric" and grid == columns_of(grid)):
            results.add(grid)
        elif mode == "double" and len(set(lines)) == len(lines):
            views = [grid, columns_of(grid)] if rows == columns else [grid]
            results.add(min(view for view in views if fits(view, template)))
    return sorted(results)
