"""What an editor thinks of a word as fill, and which words are forms of one another."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from lexigrid.lexicon.meanings.grammar import possible_bases
from lexigrid.squares.rank.merit import BEST_MERIT

FAMILIAR_ENOUGH = 4.2
"""Past this Zipf value, one word is as well known as another."""
# What each fault takes from a word's appeal, on the Zipf scale.
ENDS_IN_S, OTHER_ENDING, GLUE, DRAFT, RETURNS = 1.2, 0.5, 1.2, 1.5, 0.6
FRESH_LETTERS = 1.0
"""What a word gains if its letters are, on average, e times rarer than usual."""
WHIM = 0.6
"""The most that a seed adds or takes away, so that each batch has favourites of its own."""
GLUE_WORDS = """
    ado aft aha ala alt any are awe bah eon era ere erg err est eta ete etc has her hes him his hmm
    ids ifs ins ion ire ism its nee nor ode oft ole ooh ops orb ore our rah res sec she shh sis tee
    the tho til tsk ugh was were been into onto than that them then thee they thou unto erst else
    ergo alee aloe anon area aria olio oleo these those their there
"""
"""Words that only hold a grid together: grammar, noises, and what solvers have met too often."""
ENDINGS = (
    ("s", ""),
    ("ies|ied|ier|iest|ily", "y"),
    ("es|ed|er|est|ing|ly", ""),
    ("ed|er|est|ing", "e"),
    ("ves", "f"),
    ("ves", "fe"),
)
"""English endings, and what takes their place in the plain word."""

word = pl.col("word")


def with_appeal(words: pl.DataFrame, seed: int, *, english: bool) -> pl.DataFrame:
    """Add `appeal`, about 1 to 5, to word, merit, score, stem, `draft` and `returns`.

    Those two say that it has no written clue, and that an earlier batch had it. An editor's own
    scores count for far more than our taste.
    """
    whim = pl.Series(np.random.default_rng(seed).uniform(-WHIM, WHIM, len(words)))
    merit, faults = pl.col("merit"), pl.col("draft") * DRAFT + pl.col("returns") * RETURNS
    if words["score"].is_not_null().any():
        return words.with_columns(appeal=merit * FAMILIAR_ENOUGH / BEST_MERIT + (whim - faults) / 4)
    rarity = _letter_rarity(words["word"])
    appeal = merit.clip(0, FAMILIAR_ENOUGH) - faults + FRESH_LETTERS * rarity + whim
    if english:
        inflected = word != pl.col("stem")
        appeal -= inflected * pl.when(word.str.ends_with("s")).then(ENDS_IN_S).otherwise(
            OTHER_ENDING
        )
        appeal -= word.is_in(GLUE_WORDS.split()) * GLUE
    return words.with_columns(appeal=appeal)


def families(words: pl.DataFrame, *, english: bool) -> pl.Series:
    """A number for each word, which the forms of one word share. `words` has word and stem.

    Whatever is spelled like a form counts as one, so NEW and NEWS are kept apart too, and RISE
    and ROSE.
    """
    leader: dict[str, str] = {}

    def head(one: str) -> str:
        while one in leader:
            one = leader[one]
        return one

    known = {*words["word"], *words["stem"]}
    for one, stem in words.select("word", "stem").iter_rows():
        for base in [stem, *(_plain_words(one) if english else ())]:
            if base in known and head(base) != head(one):
                leader[head(one)] = head(base)
    return pl.Series("family", map(head, words["word"]), pl.String).rank("dense").cast(pl.Int64)


def _plain_words(form: str) -> Iterator[str]:
    """What this would be a form of, if they are words."""
    yield from (base for base, _ in possible_bases(form) if len(base) > 2)
    for ending, plain in _ENDING_PATTERNS:
        if (found := ending.fullmatch(form)) and len(base := found[1] + plain) > 2:
            yield base
            if base[-1] == base[-2] and not form.endswith("s"):
                yield base[:-1]


_ENDING_PATTERNS = [(re.compile(f"(.+?)(?:{endings})"), plain) for endings, plain in ENDINGS]


def _letter_rarity(words: pl.Series) -> pl.Series:
    """For each word, the logarithm of how much rarer than usual its letters are."""
    letters = words.str.split("").to_frame("letter").with_row_index().explode("letter")
    rarity = letters.with_columns(rarity=-pl.len().over("letter").log())
    rarity = rarity.with_columns(pl.col("rarity") - pl.col("rarity").mean())
    by_word = rarity.group_by("index", maintain_order=True).agg(pl.col("rarity").mean())
    return by_word["rarity"].clip(-1, 1).round(3)
