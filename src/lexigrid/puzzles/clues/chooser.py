"""Give each answer of a grid its clue: the editor's, or else a written one, or else a draft."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.selection import Sources
from lexigrid.puzzles.clues.drafts import draft_clues
from lexigrid.puzzles.clues.giveaways import answers_in, words_of
from lexigrid.puzzles.clues.sheet import ClueFile
from lexigrid.puzzles.clues.written import WRITTEN, ClueLevel, poor_fill, written_clues
from lexigrid.puzzles.puzzle import Clue


@dataclass
class ClueChooser:
    letters: Letters
    meanings: Sources
    hidden: Collection[str]
    """No clue of ours holds one of these words."""
    files: Sequence[ClueFile] = ()
    """The editor's clues. The first file wins."""
    level: ClueLevel = "easy"
    earlier: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By answer, the clues that earlier batches printed."""
    theme: Collection[str] = ()
    """These cannot leave their grid, so one gets a draft if none of its written clues will do."""
    _drafts: dict[str, list[Clue]] = field(default_factory=dict, init=False)

    def usable(self, words: pl.Series, *, drafts: bool = True) -> list[str]:
        """Those of the words that are good fill, and have a written clue or else a draft."""
        poor = poor_fill() if self._english else frozenset()
        good = [word for word in words if word not in poor]
        if drafts:
            self._make_drafts(good)
        return [word for word in good if word in self._written or (drafts and self._drafts[word])]

    def clues(self, answers: Sequence[str]) -> dict[str, Clue]:
        """For one grid. An answer is absent if it has no clue that keeps the others secret."""
        own = self.own_clues(answers)
        self._make_drafts(answers)
        found = {}
        for answer in answers:
            ours = (clue for clue in self._ours(answer) if not self._held(clue, answers))
            if clue := own.get(answer) or next(ours, None):
                found[answer] = clue
        return found

    def spoilers(self, answer: str, answers: Sequence[str]) -> list[str]:
        """The fewest other answers that a grid must lose, for this one's clue to hold none."""
        self._make_drafts([answer])
        clues = list(self.own_clues([answer]).values()) or self._ours(answer)
        others = [other for other in answers if other != answer]

        def cost(clue: Clue) -> tuple[bool, bool, int]:
            held = self._held(clue, others)
            return any(other in self.theme for other in held), clue.draft, len(held)

        return self._held(min(clues, key=cost), others) if clues else []

    def needless_repeats(self, answers: Sequence[str]) -> list[str]:
        """The answers that would get an earlier clue again, since this grid spoils their others."""
        return [
            answer
            for answer, clue in self.clues(answers).items()
            if clue.source == WRITTEN
            and clue.text in self.earlier.get(answer, ())
            and not set(self._written[answer]) <= set(self.earlier[answer])
        ]

    def own_clues(self, answers: Sequence[str]) -> dict[str, Clue]:
        """The clues that the editor wrote, changed or accepted."""
        found: dict[str, Clue] = {}
        for file in self.files:
            listed = [answer for answer in answers if answer in file.clues and answer not in found]
            if file.is_sheet:
                self._make_drafts(listed)
            found |= {answer: clue for answer in listed if (clue := self._own(file, answer))}
        return found

    def warnings(self, clues: Mapping[str, Clue]) -> Iterator[str]:
        """For one grid. The editor's clues are printed as they are, so faults are only named."""
        for answer, clue in clues.items():
            if answer in self.hidden:
                yield f"Warning: the offensive filter hides '{answer}'. It stays, as you asked."
            start = f"Warning: {clue.source}: the clue for '{answer}' holds"
            for word in dict.fromkeys(words_of(clue.text, self.letters)):
                if word == answer:
                    yield f"{start} its answer."
                elif word in clues:
                    yield f"{start} '{word}', another answer of its grid."
                elif word in self.hidden:
                    yield f"{start} an offensive word, '{word}'."

    def _own(self, file: ClueFile, answer: str) -> Clue | None:
        """A sheet also holds our clues. A row is the editor's once it differs from them."""
        clue = file.clues[answer]
        if file.is_sheet and clue.text in self._written.get(answer, ()):
            return None
        for draft in self._drafts.get(answer, ()) if file.is_sheet else ():
            if draft.text == clue.text:
                return None if clue.draft else draft._replace(draft=False)
        return Clue(clue.text, file.name, draft=False)

    def _ours(self, answer: str) -> list[Clue]:
        """Best first: new to the solver, and then of the level asked for or kept from a sheet."""
        clues = [Clue(text, WRITTEN, draft=False) for text in self._written.get(answer, ())]
        kept = [file.clues[answer].text for file in self.files if answer in file.clues]
        if clues and self.level == "harder":
            clues, kept = clues[::-1], []
        printed = self.earlier.get(answer, ())
        return sorted(
            [*clues, *self._drafts.get(answer, ())],
            key=lambda clue: (clue.draft, clue.text in printed, clue.text not in kept),
        )

    def _held(self, clue: Clue, answers: Sequence[str]) -> list[str]:
        return answers_in(clue.text, answers, self.letters)

    def _make_drafts(self, words: Sequence[str]) -> None:
        """For those that may need them. Many at once, since each look-up of meanings is slow."""
        needy = (word for word in words if word not in self._written or word in self.theme)
        if new := [word for word in needy if word not in self._drafts]:
            asked = pl.Series("word", new, pl.String)
            found = draft_clues(asked, self.meanings, self.letters, self.hidden)
            self._drafts |= {word: found.get(word, []) for word in new}

    @property
    def _english(self) -> bool:
        return self.letters.language == ENGLISH

    @cached_property
    def _written(self) -> dict[str, list[str]]:
        """Less any that hold a word that the user hides."""
        hidden, found = frozenset(self.hidden), {}
        for answer, texts in written_clues().items() if self._english else ():
            fit = [text for text in texts if hidden.isdisjoint(words_of(text, self.letters))]
            if fit:
                found[answer] = fit
        return found
