"""Give each answer of a grid its clue: the editor's, or else a written one, or else a draft."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.selection import OURS, Sources
from lexigrid.puzzles.clues.drafts import Drafter
from lexigrid.puzzles.clues.sheet import ClueFile
from lexigrid.puzzles.clues.written import ClueLevel, poor_fill, written_clues
from lexigrid.puzzles.puzzle import Clue


@dataclass
class ClueChooser:
    letters: Letters
    meanings: Sources
    hidden: Collection[str]
    files: Sequence[ClueFile] = ()
    level: ClueLevel = "easy"
    earlier: Mapping[str, Collection[str]] = field(default_factory=dict)

    def usable(self, words: pl.Series, *, drafts: bool = True) -> pl.DataFrame:
        """word and written, for the words that a fill may use."""
        words = words.filter(~words.is_in(list(poor_fill())))
        able = set(self._written)
        if drafts:
            drafter = Drafter(words, self.meanings, self.letters, self.hidden)
            able.update(drafter.promising)
        table = words.filter(words.is_in(list(able))).to_frame("word")
        return table.with_columns(written=pl.col("word").is_in(list(self._written)))

    def clues(self, answers: Sequence[str]) -> dict[str, Clue]:
        drafter = Drafter(pl.Series("word", answers), self.meanings, self.letters, self.hidden)
        found = {answer: drafter.clue(answer, answers) for answer in answers}
        written = {a: Clue(self._written[a][0], OURS, False) for a in answers if a in self._written}
        return {a: clue for a, clue in found.items() if clue} | written | self.own_clues(answers)

    def own_clues(self, answers: Sequence[str]) -> dict[str, Clue]:
        found: dict[str, Clue] = {}
        for file in self.files:
            for answer in answers:
                listed = file.clues.get(answer, [])
                for clue in [listed] if isinstance(listed, Clue) else listed:
                    if not re.search(r"\d-(Across|Down)", clue.text):
                        found.setdefault(answer, clue._replace(draft=False))
        return found

    def warnings(self, clues: Mapping[str, Clue]) -> Iterator[str]:
        for answer in clues:
            if answer in self.hidden:
                yield f"Warning: the offensive filter hides '{answer}'. It stays, as you asked."

    @cached_property
    def _written(self) -> Mapping[str, list[str]]:
        return written_clues() if self.letters.language == ENGLISH else {}
