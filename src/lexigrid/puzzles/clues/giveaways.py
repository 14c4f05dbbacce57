"""Whether the words of a clue give away its own answer, or another answer of its grid."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.grammar import FORM_NAMES, inflect, possible_bases
from lexigrid.puzzles.clues.written import written_clues
from lexigrid.squares.query.templates import is_letter

SHORTEST_STEM, SHARED_START, SHARED_ROOT = 3, 4, 5
SMALL_WORDS = frozenset({"the", "and", "for", "not", "one", "with", "that", "from", "are", "who"})
"""These hint at nothing by being a part of an answer: `the` does not give away THEME."""
FORMLESS = frozenset({"an", "as", "at", "in", "of", "on", "or", "to"})
"""By spelling, OFFER would be a form of `of`."""


def words_of(text: str, letters: Letters) -> list[str]:
    if letters.language == ENGLISH and text.isascii():  # The usual case, and far quicker.
        return re.findall("[a-z]+", text.lower())
    return "".join(c if is_letter(c) else " " for c in letters.fold(text)).split()


def answers_in(text: str, answers: Sequence[str], letters: Letters) -> list[str]:
    """Those of a grid's answers that a clue holds: as a word, a form of one, or a part of one.

    `Heartbeat` holds HEART and BEATS. A short answer that is there by chance, as EAR is, is not.
    """
    words, english = set(words_of(text, letters)), letters.language == ENGLISH
    if english:
        words.update([half for word in words for half in _halves(word)])
    forms = words.union(*map(english_forms, words)) if english else words
    return [
        answer
        for answer in answers
        if answer in forms
        or (english and not words.isdisjoint(english_forms(answer)))
        or (len(answer) >= SHARED_ROOT and any(answer in word for word in words))
    ]


def _halves(word: str) -> Iterator[str]:
    """The two English words that this one is spelled from, if there are such."""
    for cut in range(SHORTEST_STEM, len(word) - SHORTEST_STEM + 1):
        if word[:cut] in written_clues() and word[cut:] in written_clues():
            yield from (word[:cut], word[cut:])


def gives_away(word: str, answer: str) -> bool:
    """Whether a word of a clue holds the answer, is a part of it, or shares its start or root."""
    if min(len(word), len(answer)) < SHORTEST_STEM:
        return word == answer
    if answer in word or (len(word) >= SHARED_ROOT and word[:SHARED_ROOT] in answer):
        return True
    start = answer[: max(SHORTEST_STEM, min(len(answer) - 1, SHARED_START))]
    return word not in SMALL_WORDS and (word in answer or word.startswith(start))


@cache
def english_forms(word: str) -> frozenset[str]:
    """The word, its bases and their inflections: `homes` gives `home`, `homed` and `homely`.

    Spelling alone decides, so some are no words, and `seed` counts as a form of `see`.
    """
    if len(word) == 1 or word in FORMLESS:
        return frozenset([word])
    bases = {word, *(base for base, _ in possible_bases(word) if len(base) >= SHORTEST_STEM)}
    inflected = {inflect(base, form) for base in bases for form in FORM_NAMES}
    derived = {inflect(base, "more") + "s" for base in bases} | {base + "ly" for base in bases}
    if word.endswith("y"):
        derived |= {word[:-1], word[:-1] + "e", word[:-1] + "ily"}
    return frozenset(bases | inflected | derived)
