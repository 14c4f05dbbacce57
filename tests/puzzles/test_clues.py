"""Drafted clues: short, agreeing with their answers, and giving nothing away."""

import re

import polars as pl
import pytest
from nltk.stem.snowball import SnowballStemmer

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.selection import Texts
from lexigrid.lexicon.meanings.tasks import prepare_meanings
from lexigrid.lexicon.offensive import family_filter
from lexigrid.puzzles.clues.drafts import Drafter


def draft(word, glosses, others=(), hidden=()):
    table = pl.DataFrame({"word": list(glosses), "gloss": list(glosses.values())})
    sources = [Texts("mine", table), *others]
    clue = Drafter(pl.Series("word", [word]), sources, Letters(), hidden).clue(word)
    return clue and clue.text


@pytest.fixture(scope="module")
def wordnet(en_us):
    return prepare_meanings(en_us)[1:]


@pytest.mark.parametrize(
    ("word", "base", "gloss", "clue"),
    [
        ("terns", "tern", "a small gull that has a fork", "Small gulls that have a fork"),
        ("vendors", "vendor", "someone who buys or sells", "People who buy or sell"),
        ("knolls", "knoll", "a hill or mound", "Hills or mounds"),
        ("voles", "vole", "any of various small rodents", "Small rodents"),
        ("kilns", "kiln", "a furnace used for pots", "Furnaces used for pots"),
        ("slushes", "slush", "melting snow", "Melting snow (plural)"),
        ("devoured", "devour", "to take in food", "Took in food"),
        ("severs", "sever", "to cut or tear off", "Cuts or tears off"),
        ("munching", "munch", "to swallow fast", "Swallowing fast"),
        ("tern", "tern", "a seabird [n -S]", "Seabird"),
        ("terns", "terns", "TERN, a seabird [n]", "Seabirds"),
        ("tern", "tern", "the arctic tern flies far", "Arctic ___ flies far"),
    ],
)
def test_a_clue_agrees_with_its_answer(wordnet, word, base, gloss, clue):
    assert draft(word, {base: gloss}, wordnet) == clue


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("teacher", "one paid to teach"),
        ("run", "what she ran"),
        ("icy", "full of ice"),
        ("sunlit", "under the sun"),
        ("ear", "used in hearing"),
        ("drat", "a darn word"),
        ("long", "word " * 20),
    ],
)
def test_a_meaning_that_gives_the_answer_away_or_is_unfit_is_no_clue(word, gloss):
    assert draft(word, {word: gloss}, hidden={"darn"}) is None
    assert draft(word, {word: f"{gloss}; a fair gloss"}, hidden={"darn"}) == "Fair gloss"


def test_wordnets_clues_are_short_safe_and_free_of_the_answers_stem(en_us, wordnet):
    hidden = set(family_filter(en_us.settings.offensive, en_us.letters))
    familiar = en_us.zipf.filter(pl.col("zipf") >= 3, pl.col("word").str.len_chars() >= 3)
    words = familiar["word"].gather_every(25)
    drafter, stem = Drafter(words, wordnet, Letters(), hidden), SnowballStemmer("english").stem
    clues = {word: drafter.clue(word).text for word in words if drafter.has_good_clue(word)}
    assert len(clues) > 0.6 * len(words)
    for word, clue in clues.items():
        parts = re.findall("[a-z]+", clue.lower())
        assert len(clue) <= 60
        assert word not in clue.lower()
        assert stem(word) not in map(stem, parts), (word, clue)
        assert hidden.isdisjoint(parts)
