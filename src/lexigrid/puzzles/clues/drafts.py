"""Draft clues from meanings, for the answers that have no written clue.

A draft is a whole clause of a meaning. It is never cut short, since that can make it untrue.
"""

import re
from collections.abc import Collection

import polars as pl

from lexigrid.lexicon.languages import ENGLISH
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.grammar import FORM_NAMES, Form, inflect, possible_bases
from lexigrid.lexicon.meanings.notices import WORDNET
from lexigrid.lexicon.meanings.selection import OF_A_VERB, Sources, choose
from lexigrid.lexicon.meanings.senses import Standing
from lexigrid.lexicon.meanings.wordnet import WordNetTables
from lexigrid.puzzles.clues.giveaways import gives_away, words_of
from lexigrid.puzzles.puzzle import Clue

LONGEST_DRAFT = 60
BLANK = "___"
ASIDE = re.compile(r"\s*(\[[^\]]*\]|\([^)]*\))")
NAMED_BASE = re.compile(r"([A-Z]{2,}), (.*)")
"""Scrabble lists define TERNS as `TERN, a seabird`."""
SIMPLE_VERB = re.compile(r"to (?!not |\w+ly )([a-z]+)((?: (?!or\b|and\b)[\w'-]+)*)")
SIMPLE_NOUN = re.compile(r"an? ((?:[a-z-]+ )?)([a-z]+)")


def draft_clues(
    words: pl.Series, sources: Sources, letters: Letters, hidden: Collection[str]
) -> dict[str, list[Clue]]:
    """For those of the words that can have drafts. None holds a hidden word or its own answer."""
    english = letters.language == ENGLISH
    drafts: dict[str, list[Clue]] = {}
    meanings = _meanings(words, sources, english).select("word", "base", "form", "gloss", "source")
    for answer, base, form, gloss, source in meanings.iter_rows():
        if english and (named := NAMED_BASE.match(gloss)):
            base, gloss = named[1].lower(), named[2]
            form = _form_of(answer, base, gloss) or form
        for clause in _clauses(gloss, answer, source):
            text = _agreeing(clause, form) if english else clause
            if len(text) <= LONGEST_DRAFT and _is_fair(
                words_of(text, letters), answer, base, hidden
            ):
                clue = Clue(text[0].upper() + text[1:], source, draft=True)
                drafts.setdefault(answer, []).append(clue)
    return drafts


def _meanings(words: pl.Series, sources: Sources, english: bool) -> pl.DataFrame:
    """Without the words that WordNet knows only as names or as insults."""
    chosen = choose(words, sources, english=english)
    for wordnet in (source for source in sources if isinstance(source, WordNetTables)):
        fit = wordnet.readings.filter(pl.col("standing") <= Standing.ODD.value)["word"]
        chosen = chosen.filter((pl.col("source") != WORDNET) | pl.col("word").is_in(fit.implode()))
    return chosen


def _form_of(answer: str, base: str, gloss: str) -> Form | None:
    forms = [form for other, form in possible_bases(answer) if other == base]
    verbal = [form for form in forms if form != "plural" and OF_A_VERB.search(gloss)]
    return next(iter(verbal or forms), None)


def _clauses(gloss: str, answer: str, source: str) -> list[str]:
    """WordNet's later clauses are often mere remarks, such as `used of persons`."""
    clauses = [clause.strip(" .:,").split() for clause in ASIDE.sub("", gloss).split(";")]
    if source == WORDNET:
        return [" ".join(clauses[0])]
    return [
        " ".join(BLANK if word.lower() == answer else word for word in words).removeprefix("also ")
        for words in clauses
    ]


def _agreeing(clause: str, form: Form) -> str:
    """An English clause in the answer's form, or else with a tag that names the form."""
    bare = re.sub(r"(?i)^(an?|to) ", "", clause)
    if form == "base" or not clause:
        return bare
    if form in ("present", "past", "ing") and (verb := SIMPLE_VERB.fullmatch(clause)):
        return inflect(verb[1], form) + verb[2]
    if form == "plural" and (noun := SIMPLE_NOUN.fullmatch(clause)):
        return noun[1] + inflect(noun[2], form)
    return f"{bare} ({FORM_NAMES[form]})"


def _is_fair(words: list[str], answer: str, base: str, hidden: Collection[str]) -> bool:
    return bool(words) and not any(
        word in hidden or gives_away(word, answer) or gives_away(word, base) for word in words
    )
