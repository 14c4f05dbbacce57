"""clues.csv: the sheet in which an editor changes a batch's clues, and other files of clues."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import polars as pl

from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary
from lexigrid.lexicon.meanings.notices import GLOSSARY, WORDNET
from lexigrid.puzzles.clues.written import WRITTEN
from lexigrid.puzzles.puzzle import Batch, Clue, Puzzle
from lexigrid.squares.query.query import Query
from lexigrid.squares.query.templates import FREE, Template, is_letter, words_in

COLUMNS = ("puzzle", "number", "direction", "answer", "clue", "draft", "source", "grid", "seed")
FORMULA = "[=+@-]"
"""A spreadsheet runs a cell that starts so, unless an apostrophe stands before it."""
NOT_MARKED = ("", "no", "n", "false", "0")
DRAFT_FROM, ASK_FOR_A_CLUE = "draft from ", "CLUE NEEDED: please write one"
NO_CLUE = "A theme word"
"""What sheets that editors still hold have in place of a missing clue."""
ENUMERATION = re.compile(r"\s*\((\d{1,2}(?:\s*[,-]\s*\d{1,2})+)\)$")
REFERENCE = re.compile(
    r"\b\d+(?:-(?i:across|down)| ?(?:Across|Down|ACROSS|DOWN))\b"
    r"|^(?i:see|with) \d+(?i: ?(?:across|down|ac|dn|a|d)\b|\.?$)"
    r"|(?i:\bthis (?:puzzle|grid|crossword)\b|\b(?:starred|circled) (?:clue|answer|letter|square))"
)
"""A clue that leans on the rest of its own puzzle, such as `See 17-Across`."""


class BadGridError(InputError):
    """A sheet has a grid that cannot be used."""


@dataclass(frozen=True)
class ClueFile:
    name: str
    is_sheet: bool
    """Whether it has the columns of a batch's own sheet."""
    clues: dict[str, Clue]
    """By answer. `draft` is the file's mark, which an editor may have left on a changed clue."""
    grids: dict[int, Template]
    """By the number of the puzzle, if this is a batch's sheet."""
    references: dict[str, Clue] = field(default_factory=dict)
    """Clues that refer to other entries, and so hold only in the grid that they were made for."""
    enumerations: dict[str, str] = field(default_factory=dict)
    refilled: frozenset[int] = frozenset()
    """The puzzles whose grids the editor has changed, so that their rows no longer match."""
    seed: int | None = None

    def with_references_for(self, grids: Iterable[Template], tell: Callable[[str], None]) -> Self:
        """Admit the `references` whose entries are in one of these grids, which the user fixed."""
        needed = {word: clue for word, clue in self.references.items() if word not in self.clues}
        admitted = {}
        for puzzle in (Puzzle("", grid) for grid in grids):
            places = {(str(one.number), one.direction[0]) for one in puzzle.entries}
            for answer in needed.keys() & set(words_in(puzzle.grid)):
                named = re.findall(r"(\d+)[- ]?([AD])", needed[answer].text.upper())
                if puzzle.grid in self.grids.values() or (named and places >= set(named)):
                    admitted[answer] = needed[answer]
        if left := [answer for answer in needed if answer not in admitted]:
            shown = ", ".join(left[:5]) + (", …" if len(left) > 5 else "")
            tell(f"{self.name}: passed over clues that refer to another puzzle's entries: {shown}.")
        return replace(self, clues=self.clues | admitted)


def sheet_bytes(batch: Batch) -> bytes:
    """A puzzle's grid is in its first row only, and the seed in the first row of all."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    first_grids = pl.when(pl.col("puzzle").is_first_distinct()).then("grid")
    for place, row in enumerate(batch.table.with_columns(first_grids).iter_rows(named=True)):
        source = DRAFT_FROM + row["source"] if row["draft"] else row["source"]
        needed = row["answer"] in batch.puzzles[row["puzzle"] - 1].unclued
        shown = {
            "answer": batch.capitals(row["answer"]),
            "clue": _inert(row["clue"]),
            "draft": "yes" if row["draft"] else "",
            "source": ASK_FOR_A_CLUE if needed else _inert(source),
            "seed": "" if place else batch.seed,
        }
        writer.writerow(row | shown)
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def read_clue_file(path: Path | str, letters: Letters, tell: Callable[[str], None]) -> ClueFile:
    """Of several clues for an answer, the first that can stand alone is taken."""
    table = read_glossary(path, letters, "clues file", tell)
    file = ClueFile(Path(path).name, "puzzle" in table, {}, {})
    answers: dict[int | None, set[str]] = {}
    seed = None
    for row in table.iter_rows(named=True):
        if row["text"] and row["text"] != NO_CLUE:
            _add_clue(file, row, letters)
        number = _whole_number(row.get("puzzle"))
        answers.setdefault(number, set()).add(row["word"])
        seed = _whole_number(row.get("seed")) if seed is None else seed
        if row.get("grid"):
            if number is None:
                raise BadGridError(
                    f"{path}: the grid '{row['grid']}' has no number under `puzzle`."
                )
            file.grids.setdefault(number, _grid(letters.fold(row["grid"]), path))
    refilled = (n for n, grid in file.grids.items() if set(words_in(grid)) != answers[n])
    return replace(file, refilled=frozenset(refilled), seed=seed)


def enumeration_of(phrase: str, letters: Letters) -> str:
    """`3,3` for `ice age` and `4-5` for `well-known`. Empty for a single word."""
    words = [re.split(r"[-\u2010-\u2013]", word) for word in letters.fold(phrase).split()]
    lengths = [[n for part in word if (n := sum(map(is_letter, part)))] for word in words]
    text = ",".join("-".join(map(str, parts)) for parts in lengths if parts)
    return "" if text.isdigit() else text


def has_every_answer(path: Path, batch: Batch) -> bool:
    try:
        return set(batch.table["answer"]) <= set(read_glossary(path, batch.letters)["word"])
    except InputError:
        return False


def _add_clue(file: ClueFile, row: Mapping[str, Any], letters: Letters) -> None:
    answer, text = row["word"], re.sub(f"^'(?={FORMULA})", "", row["text"])
    enumeration = enumeration_of(row["written"], letters)
    if (found := ENUMERATION.search(text)) and _adds_up(found[1], answer):
        text, enumeration = text[: found.start()], found[1].replace(" ", "")
    elif _adds_up(listed := row.get("enumeration") or "", answer):
        enumeration = re.sub(r"[\s,]+", ",", listed.strip("() "))
    # Our own text keeps its source through a round trip, since a credit is owed for it.
    source = (row.get("source") or "").removeprefix(DRAFT_FROM) if file.is_sheet else ""
    source = source if source in (WRITTEN, WORDNET, GLOSSARY) else file.name
    clue = Clue(text, source, (row.get("draft") or "").lower() not in NOT_MARKED)
    clues = file.references if REFERENCE.search(text) else file.clues
    if text and answer not in file.clues:
        clues.setdefault(answer, clue)
        file.enumerations.pop(answer, None)
    if enumeration and file.clues.get(answer, clue) == clue:
        file.enumerations[answer] = enumeration


def _adds_up(enumeration: str, answer: str) -> bool:
    lengths = re.findall(r"\d+", enumeration)
    return len(lengths) > 1 and sum(map(int, lengths)) == len(answer)


def _whole_number(cell: str | None) -> int | None:
    """A spreadsheet may have made `1` into `1.0`."""
    found = re.fullmatch(r"\s*(\d{1,19})(?:[.,]0*)?\s*", cell or "")
    return int(found[1]) if found else None


def _grid(text: str, path: Path | str) -> Template:
    rows = text.split("/")
    try:
        if FREE in text or "" in rows:
            raise InputError(f"the grid '{text}' has an empty cell.")
        return Query.parse(f"{len(rows)}x{len(rows[0].strip())}", template=text).template
    except InputError as error:
        raise BadGridError(
            f"{path}: {error} Mend the grid, or clear it to get a new one."
        ) from None


def _inert(text: str | None) -> str | None:
    return text and re.sub(f"^(?={FORMULA})", "'", text)
