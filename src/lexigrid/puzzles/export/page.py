"""puzzles.html: one file that needs nothing else, in which a reader solves the batch."""

from pathlib import Path
from typing import Any

import jinja2

from lexigrid.puzzles.puzzle import Batch, Puzzle
from lexigrid.squares.query.templates import BLOCK
from lexigrid.storage.hashes import value_hash

DATA_FILES = ("static/*",)


def page_bytes(batch: Batch, back: str = "") -> bytes:
    """`back` is the relative address of the page that leads here, if this is part of a site."""
    letters = {letter for puzzle in batch.puzzles for letter in "".join(puzzle.grid)} - {BLOCK}
    alphabet = "".join(sorted(letters))
    folds = {letter: letter for letter in alphabet} | batch.letters.character_map(alphabet)
    data = {
        "puzzles": [_for_script(puzzle, batch) for puzzle in batch.puzzles],
        "capitals": {typed: batch.capitals(letter) for typed, letter in sorted(folds.items())},
    }
    files = jinja2.FileSystemLoader(Path(__file__).parent / "static")
    templates = jinja2.Environment(loader=files, autoescape=True, undefined=jinja2.StrictUndefined)
    page = templates.get_template("puzzles.html")
    return page.render(batch=batch, data=data, back=back).encode()


def _for_script(puzzle: Puzzle, batch: Batch) -> dict[str, Any]:
    """Cells are numbered from 0 in reading order. Browsers store a solver's letters under `id`."""
    width = len(puzzle.grid[0])
    return {
        "id": value_hash([puzzle.grid, sorted(puzzle.given)]),
        "title": puzzle.title,
        "instructions": puzzle.instructions,
        "leftwards": puzzle.reads_leftwards,
        "width": width,
        "solution": [letter for row in batch.solution(puzzle) for letter in row],
        "given": sorted(row * width + column for row, column in puzzle.given),
        "entries": [
            {
                "number": one.number,
                "direction": one.direction,
                "clue": one.prompt,
                "cells": [row * width + column for row, column in one.entry.cells],
            }
            for one in puzzle.entries
        ],
    }
