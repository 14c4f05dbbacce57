"""Plain twins of the fill and of the symmetric search, and random queries to try them on.

A grid is a tuple of rows, with `#` for a block.
"""

import random
import re
from collections import defaultdict

from twins import columns_of, fits


def runs_of(grid):
    """The words, or the patterns, of the across entries and then of the down ones."""
    return [run for line in (*grid, *columns_of(grid)) for run in re.findall("[^#]{2,}", line)]


def every_fill(words, template):
    """Write each letter in the first free cell, while some word still matches every entry."""
    text = "\n".join(words)
    if not all(re.search(f"^{run}$", text, re.MULTILINE) for run in runs_of(template)):
        return []
    joined = "/".join(template)
    if "." not in joined:
        return [tuple(template)]
    longer = (joined.replace(".", letter, 1).split("/") for letter in sorted(set("".join(words))))
    return [grid for rows in longer for grid in every_fill(words, rows)]


def fills_of(words, template, mode="double", required=()):
    """The sorted results. Words that are required or typed in whole count as words."""
    words = {*words, *required, *(run for run in runs_of(template) if "." not in run)}
    results = set()
    for grid in every_fill(words, template):
        entries = runs_of(grid)
        if not set(required) <= set(entries):
            continue
        if mode == "any" or (mode == "symmetric" and grid == columns_of(grid)):
            results.add(grid)
        elif mode == "double" and len(set(entries)) == len(entries):
            results.add(first_view(grid, template))
    return sorted(results)


def first_view(grid, template):
    """Of a grid and its transpose, the first that fits the template."""

    def blocks(rows):
        return [re.sub("[^#]", ".", row) for row in rows]

    views = (grid, columns_of(grid))
    return min(view for view in views if blocks(view) == blocks(template) and fits(view, template))


def random_query(seed):
    """Words, a template, a mode and required words, taken from a planted grid so that it fits."""
    rng = random.Random(seed)
    mode = rng.choice(["double", "double", "any", "any", "symmetric"])
    mirror = mode == "symmetric" or rng.random() < 0.3
    rows = rng.randint(2, 4)
    columns = rows if mirror else rng.randint(2, 5 if rows > 2 else 10)
    letters = "abcdé"[: rng.randint(3, 5)]
    while True:
        blocks = {(r, c) for r in range(rows) for c in range(columns) if rng.random() < 0.2}
        blocks |= {(c, r) for r, c in blocks if mirror}
        cells = {(r, c) for r in range(rows) for c in range(columns)} - blocks
        beside = [{(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells for r, c in cells]
        if cells and all(beside):
            break
    held = {cell: rng.choice(letters) for cell in sorted(cells)}
    if mode == "symmetric":
        held = {cell: held[min(cell), max(cell)] for cell in held}
    grid = ["".join(held.get((r, c), "#") for c in range(columns)) for r in range(rows)]
    words = set(runs_of(grid))
    for length in sorted({len(word) for word in words}):
        words.update("".join(rng.choices(letters, k=length)) for _ in range(rng.randint(0, 7)))
    chance = rng.choice([0, 0, 0.15, 0.5])
    template = ["".join(x if x == "#" or rng.random() < chance else "." for x in r) for r in grid]
    required = rng.choices(runs_of(grid), k=rng.choice([0, 0, 1, 2, 3]))
    return sorted(words - set(required[:1])), template, mode, required


def symmetric_squares(words, size):
    """The symmetric kernel's plain twin. Each row must begin as its column does, and leave every
    later column the start of a word."""
    starting = defaultdict(list)
    for word in sorted(word for word in words if len(word) == size):
        for length in range(size + 1):
            starting[word[:length]].append(word)

    def extend(rows):
        level, columns = len(rows), ["".join(row[line] for row in rows) for line in range(size)]
        for word in starting[columns[level]]:
            if all(columns[line] + word[line] in starting for line in range(level + 1, size)):
                yield (*rows, word)

    squares = [()]
    for _ in range(size):
        squares = [longer for rows in squares for longer in extend(rows)]
    return squares
