"""Anagram families, such as `ante`, `etna` and `neat`, and the chance of at least one."""

from dataclasses import replace

import numpy as np
import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.odds.samples import sample_in_threads
from lexigrid.boggle.odds.statistics import wilson
from lexigrid.lexicon.trie import NO_WORD


def family_odds(
    odds: pl.DataFrame, edition: Edition, seed: int, boards: int, threads: int = 1
) -> pl.DataFrame:
    """letters, words, length, boards_with_any, probability, low, high and expected_words.

    A family is two or more rollable words, likeliest first. Their paths overlap, so their odds do
    not add up: this samples boards, with every member of a family as one word of the trie. The
    result is kept between the odds of the likeliest member and the sum over all of them.
    """
    letters = pl.col("word").str.split("").list.sort().list.join("")
    families = (
        odds.filter(pl.col("method") != "impossible")
        .sort("probability", "word", descending=[True, False])
        .group_by(letters.alias("letters"))
        .agg(
            words="word",
            length=pl.col("length").first(),
            expected_words=pl.col("probability").sum(),
            likeliest=pl.col("probability").max(),
            # A family is at least as likely as any member, and at most as likely as their sum.
            floor=pl.col("low").max(),
            ceiling=pl.col("high").sum(),
        )
        .filter(pl.col("words").list.len() > 1)
        .sort("letters")
    )
    members = [word for words in families["words"].to_list() for word in words]
    trie = face_trie(pl.Series(members, dtype=pl.String), edition)
    family_of = np.arange(len(families)).repeat(families["words"].list.len().to_numpy())
    # Ends of words now name their family. NO_WORD is -1, so it picks the NO_WORD at the end.
    trie = replace(trie, word=np.append(family_of, NO_WORD)[trie.word])
    counts = sample_in_threads(trie, families, edition, seed, boards, threads).counts
    hits = np.zeros(len(families), np.int64)
    hits[counts["word"].to_numpy()] = counts["boards_with_word"].to_numpy()

    share, low, high = wilson(pl.col("boards_with_any"), boards).values()
    share = share.clip("likeliest", "expected_words")
    return (
        families.with_columns(boards_with_any=hits)
        .select(
            "letters",
            "words",
            "length",
            "boards_with_any",
            probability=share,
            low=pl.min_horizontal(pl.max_horizontal(low, "floor"), share),
            high=pl.max_horizontal(pl.min_horizontal(high, "ceiling"), share),
            expected_words="expected_words",
        )
        .sort("probability", "letters", descending=[True, False])
    )
