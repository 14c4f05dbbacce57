"""Draft clues from meanings. Each candidate has a cost, and the cheapest comes first."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.grammar import FORM_NAMES, FORMS_OF, Form, inflect, possible_bases
from lexigrid.lexicon.meanings.selection import OF_A_VERB, OURS, WORDNET, Sources, choose
from lexigrid.lexicon.meanings.senses import Standing
from lexigrid.lexicon.meanings.wordnet import WordNetTables
from lexigrid.puzzles.clues.phrases import SMALL_WORDS, agreeing, clauses, shortenings
from lexigrid.puzzles.puzzle import Clue
from lexigrid.squares.query.templates import is_letter

DATA_FILES = ("data/common.txt",)

LONGEST_CLUE, GOOD_LENGTH = 60, 32
READINGS, SENSES = 2, 3
"""How many readings of a word are tried, and how many senses of each."""
BLANK = "___"

# What each fault of a candidate costs.
LATER_CLAUSE, CUT, EACH_CHARACTER = 0.5, 0.7, 0.02
SYNONYM, LATER_SENSE, PARTICIPLE, EXAMPLE = 1.2, 1.6, 1.7, 2.9
RARE_SENSE, TAGGED = 3.0, 3.0
GOOD_ENOUGH = 2.8
"""A word whose best draft costs more is left out of grids while there are others."""
USUAL_SENSE = 3
"""The uses in WordNet's tagged texts that show a later sense to be well known."""

Candidate = tuple[float, str]


class Drafter:
    def __init__(
        self, words: pl.Series, sources: Sources, letters: Letters, hidden: Collection[str]
    ) -> None:
        """`words` are all that may need a clue, and no clue will hold a word of `hidden`."""
        self._letters, self._hidden = letters, hidden
        self._english = letters.language == ENGLISH
        chosen = choose(words, sources, english=self._english)
        self._meanings = chosen.rows_by_key("word", named=True, unique=True)
        self._wordnet = next((one for one in sources if isinstance(one, WordNetTables)), None)
        self._readings = cache(self._look_up)
        self._drafts = cache(self._draft)
        self.promising = chosen["word"]
        """The words that have a meaning, unless it is only a name or is offensive."""
        if self._wordnet:
            usual = self._wordnet.readings.filter(pl.col("standing") <= Standing.ODD.value)["word"]
            has_usual = (pl.col("source") != WORDNET) | pl.col("word").is_in(usual.implode())
            common = words.filter(words.is_in([word for word, _ in _common_glosses()]))
            self.promising = pl.concat([chosen.filter(has_usual)["word"], common])

    def clue(self, word: str, others: Collection[str] = ()) -> Clue | None:
        """The best draft, or a good one that gives away none of the other answers."""
        drafts = self._drafts(word)
        good = (clue for cost, clue in drafts if cost <= min(drafts[0][0] + 1, GOOD_ENOUGH))
        telling = set(others) - SMALL_WORDS
        discreet = (clue for clue in good if telling.isdisjoint(self.words_of(clue.text)))
        return next(discreet, drafts[0][1] if drafts else None)

    def texts(self, word: str) -> list[str]:
        """Every draft for a word."""
        return [clue.text for _, clue in self._drafts(word)]

    def has_good_clue(self, word: str) -> bool:
        return any(cost <= GOOD_ENOUGH or c.source != WORDNET for cost, c in self._drafts(word))

    def words_of(self, text: str) -> list[str]:
        return "".join(c if is_letter(c) else " " for c in self._letters.fold(text)).split()

    def _draft(self, word: str) -> list[tuple[float, Clue]]:
        """From the word's own source of meaning, else from our glosses, else from WordNet."""
        meaning = self._meanings.get(word, {"base": word, "source": WORDNET})
        stems = {word, meaning["base"], *(one["base"] for one in self._readings(word))}
        ways = [(OURS, self._from_common(word))] if self._wordnet else []
        if meaning["source"] != WORDNET:
            ways.insert(0, (meaning["source"], self._from_text(word, meaning)))
        if meaning["source"] != OURS:
            ways.append((WORDNET, self._from_wordnet(word)))
        for source, candidates in ways:
            if found := self._fair(candidates, stems):
                return [(cost, Clue(t[0].upper() + t[1:], source, True)) for cost, t in found]
        return []

    def _fair(self, candidates: Iterator[Candidate], stems: set[str]) -> list[Candidate]:
        return sorted(
            (cost + EACH_CHARACTER * max(len(text) - GOOD_LENGTH, 0), text)
            for cost, text in candidates
            if len(text) <= LONGEST_CLUE and self._is_fair(text, stems)
        )

    def _from_text(self, word: str, meaning: dict[str, str]) -> Iterator[Candidate]:
        gloss, form = meaning["gloss"], meaning["form"]
        # Scrabble lists define TERNS as `TERN, a seabird`.
        if named := re.match(r"([A-Z]{2,}), (.*)", gloss):
            forms = [kind for base, kind in possible_bases(word) if base == named[1].lower()]
            verbal = [kind for kind in forms if kind != "plural" and OF_A_VERB.search(named[2])]
            gloss, form = named[2], (verbal or forms or [form])[0]
        is_verb = OF_A_VERB.search(gloss) and meaning["source"] != OURS
        part = "verb" if is_verb or form not in ("base", "plural") else ""
        gloss = re.sub(rf"(?i)\b{re.escape(word)}\b", BLANK, gloss)
        yield from self._from_gloss(gloss, part if self._english else "", form)

    def _from_common(self, word: str) -> Iterator[Candidate]:
        glosses = _common_glosses()
        # Few of these glosses read well as a past participle: `had a meal` is no clue for EATEN.
        inflections = [pair for pair in possible_bases(word) if pair[1] != "participle"]
        for later, (base, form) in enumerate([(word, "base"), *inflections]):
            for part, forms in (*FORMS_OF.items(), ("other", ())):
                gloss = glosses.get((base, part))
                if gloss and form == "base":
                    yield 0, agreeing(gloss, "", "base", self._parts) or gloss
                elif gloss and form in forms and (form != "plural" or re.match("an? ", gloss)):
                    text = agreeing(gloss, part, form, self._parts)
                    yield from [(LATER_CLAUSE * later, text)] if text else []

    def _from_wordnet(self, word: str) -> Iterator[Candidate]:
        # Such as `res` and `offs`, which are frequent for other reasons than the one WordNet has.
        readings = [
            one
            for one in self._readings(word)
            if one["form"] == "base" or (len(one["base"]) > 2 and one["base"] not in SMALL_WORDS)
        ]
        for later, reading in enumerate(readings[:READINGS]):
            assert self._wordnet
            senses = self._wordnet.senses.slice(reading["sense"], SENSES)
            for rank, sense in enumerate(senses.iter_rows(named=True)):
                same = all(sense[key] == reading[key] for key in ("base", "part"))
                fit = sense["standing"] <= max(readings[0]["standing"], Standing.ODD)
                if same and fit and sense["standing"] != Standing.OFFENSIVE:
                    steps = rank + later
                    rare = sense["standing"] or (steps and sense["uses"] < USUAL_SENSE)
                    start = steps * LATER_SENSE + RARE_SENSE * bool(rare)
                    start += PARTICIPLE * (reading["form"] == "participle")
                    for cost, text in self._from_sense(word, reading["form"], sense):
                        yield start + cost, text

    def _from_sense(self, word: str, form: Form, sense: dict[str, Any]) -> Iterator[Candidate]:
        part = sense["part"]
        yield from self._from_gloss(sense["gloss"], part, form)
        for synonym in sense["synonyms"].split(","):
            # A synonym is fair only if this is the sense that people know it by.
            usual = self._readings(synonym)[:1]
            if usual and usual[0]["form"] == "base" and usual[0]["weight"] > 4 and len(synonym) > 2:
                assert self._wordnet
                if self._wordnet.senses["gloss"][usual[0]["sense"]] == sense["gloss"]:
                    compared = form in ("more", "most") and len(synonym) > 5
                    yield SYNONYM, f"{form} {synonym}" if compared else inflect(synonym, form)
        for example in re.findall('"([^"]+)"', sense["examples"]):
            blanked, blanks = re.subn(rf"\b{word}\b(?!['-])", BLANK, example)
            if blanks == 1 and len(blanked.split()) >= 5:
                yield EXAMPLE, blanked

    def _from_gloss(self, gloss: str, part: str, form: Any) -> Iterator[Candidate]:
        for later, clause in enumerate(clauses(gloss, part)):
            for phrase, cuts in shortenings(clause, self._parts):
                cost = later * LATER_CLAUSE + cuts * CUT
                if text := agreeing(phrase, part, form, self._parts):
                    yield cost, text
                elif text := agreeing(phrase, part, "base", self._parts):
                    yield cost + TAGGED, f"{text} ({FORM_NAMES[form]})"

    def _is_fair(self, text: str, stems: set[str]) -> bool:
        words = self.words_of(text)
        if not words or any(word in self._hidden for word in words):
            return False
        return not any(gives_away(word, stem, self._english) for word in words for stem in stems)

    def _parts(self, word: str) -> list[tuple[str, str, str]]:
        return [(one["part"], one["form"], one["base"]) for one in self._readings(word)]

    def _look_up(self, word: str) -> list[dict[str, Any]]:
        return self._wordnet.readings_of(word) if self._wordnet else []


@cache
def _common_glosses() -> dict[tuple[str, str], str]:
    """By word and part of speech."""
    glosses, part = {}, ""
    for line in (Path(__file__).parent / DATA_FILES[0]).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            part = line.strip("[]")
        elif line[:1].isalpha():
            word, gloss = line.split(" ", 1)
            glosses[word, part] = gloss
    return glosses


def gives_away(word: str, answer: str, english: bool = True) -> bool:
    """Whether a word of a clue holds the answer, is a part of it, or shares its stem."""
    if answer in word and (len(answer) > 2 or word == answer):
        return True
    if english and word in {inflect(answer, form) for form in FORM_NAMES}:
        return True
    if len(word) < 3 or (english and word in SMALL_WORDS):
        return False
    stem = answer[:-1] if answer[-1] in "ey" else answer
    beginning = answer[: max(3, min(len(answer) - 1, 4))]
    derived = len(stem) > 1 and word.startswith((stem + "i", stem + "y", stem + "e"))
    return word in answer or derived or (len(answer) > 2 and word.startswith(beginning))
