"""Give each answer its clue: the editor's if there is one, and otherwise a draft."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from lexigrid.puzzles.clues.drafts import Drafter
from lexigrid.puzzles.clues.sheet import ClueFile
from lexigrid.puzzles.puzzle import Clue

THEME_CLUE = Clue("A theme word", "lexigrid", draft=True)


@dataclass(frozen=True)
class Cluer:
    files: Sequence[ClueFile]
    drafter: Drafter
    theme: Collection[str]
    """The user's own words, which may have no meaning to draft from."""
    hidden: Collection[str]

    def clues(self, answers: Sequence[str], *, drafts: bool) -> dict[str, Clue]:
        """For those of a grid's answers that can be given one."""
        found = {answer: self._clue(answer, answers, drafts) for answer in answers}
        return {answer: clue for answer, clue in found.items() if clue}

    def warnings(self, clues: dict[str, Clue]) -> Iterator[str]:
        """The editor's clues are printed as they are, so their faults are only pointed out."""
        for answer, clue in clues.items():
            words = [] if clue.draft else self.drafter.words_of(clue.text)
            if answer in self.hidden:
                yield f"Warning: the offensive filter hides '{answer}'. It stays, as you asked."
            if clue == THEME_CLUE:
                yield f"Warning: '{answer}' has no meaning to draft a clue from. Write one."
            if answer in words:
                yield f"Warning: {clue.source}: the clue for '{answer}' holds its answer."
            if any(word in self.hidden for word in words):
                yield f"Warning: {clue.source}: the clue for '{answer}' holds an offensive word."

    def _clue(self, answer: str, answers: Sequence[str], drafts: bool) -> Clue | None:
        for clue in (file.clues[answer] for file in self.files if answer in file.clues):
            # A clue that is marked as a draft, but is none of ours, has been changed.
            if not clue.draft or clue.text not in (*self.drafter.texts(answer), THEME_CLUE.text):
                return clue._replace(draft=False)
        last_resort = THEME_CLUE if answer in self.theme else None
        return (self.drafter.clue(answer, answers) or last_resort) if drafts else None
