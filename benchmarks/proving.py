"""Time the proof of a ranking, and hold its exact odds against the planted intervals.

    LEXIGRID_CACHE=$(mktemp -d) python benchmarks/proving.py WORD_FILE [--ranks 1000]

The first round counts the tables that the cache lacks, and the second finds them there.
"""

import argparse
import resource
import time
from pathlib import Path

import polars as pl

from lexigrid.boggle.game.dice import find_edition
from lexigrid.boggle.odds.exact import count_odds
from lexigrid.boggle.odds.planted import plant_words
from lexigrid.boggle.odds.proofs import prove_ranks

MIN_LENGTH = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="one lower-case word a line")
    parser.add_argument("--ranks", type=int, default=1000)
    parser.add_argument("--dice", default="new")
    options = parser.parse_args()
    words, edition = pl.Series(options.words.read_text().split()), find_edition(options.dice)
    exact = count_odds(words, edition, None)
    planted = plant_words(words, exact, edition, tolerance=0.05, seed=1, cores=1)
    for label in ("first", "cached"):
        start = time.process_time()
        proofs = prove_ranks(exact, planted, edition, options.ranks, MIN_LENGTH, None)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"{label}: {time.process_time() - start:.1f} CPU s, peak {megabytes} MB")
    counted = proofs.drop("bound").drop_nulls()
    rest = planted.join(counted, on="word", how="anti").update(proofs["word", "bound"], on="word")
    ranked = pl.concat([exact, counted]).filter(pl.col("word").str.len_chars() >= MIN_LENGTH)
    proved = (ranked["probability"] > rest["bound"].max()).sum()
    covered = planted.join(counted, on="word").select(
        pl.col("probability_right").is_between("low", "high").mean()
    )
    print(f"{proved} ranks proved, with {len(counted)} longer words counted")
    print(f"Their planted intervals cover {covered.item() or 0:.1%} of them")


if __name__ == "__main__":
    main()
