"""Write the tables of a size that has no words, without the three jobs of a real search."""

import math
from pathlib import Path

import polars as pl

from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.grid_folder import publish_grids
from lexigrid.squares.shards.summary import summarise
from lexigrid.squares.shards.tasks import open_search, plan_search, prepare_search, run_shard
from lexigrid.squares.tasks import rank_grids
from lexigrid.storage.schemas import shards, squares


def write_empty_size(
    folder: Path,
    lexicon: Lexicon,
    settings: SquaresSettings,
    as_written: SquaresSettings,
    *,
    keep_all: bool,
    logs: Path,
) -> None:
    """`folder` is named for the size. The steps are a search's own, so the tables are alike."""
    query, words = settings.query(folder.name), lexicon.words
    zipf = words.select("word", zipf=pl.lit(0.0), stem="word", frequency=pl.lit(0.0))
    stored = {name: folder / f"{name}.parquet" for name in ("vocabulary", "tries", "plan")}
    vocabulary, tries = prepare_search(settings, folder.name, words, zipf)
    squares.VOCABULARY.write(vocabulary, stored["vocabulary"])
    shards.TRIES.write(tries, stored["tries"])
    search = open_search(query, stored["vocabulary"], stored["tries"])
    plan = plan_search(search, folder, shard_seconds=1, keep_all=keep_all, max_gigabytes=math.inf)
    shards.PLAN.write(plan, stored["plan"])

    grids = folder / "shards/grids/0.parquet"
    counts, tally = run_shard(search, stored["plan"], 0, grids, logs=logs, keep_all=keep_all)
    shards.SHARD_COUNTS.write(counts, folder / "shards/counts/0.parquet")
    shards.SHARD_WORDS.write(tally, folder / "shards/words/0.parquet")
    publish_grids([grids], folder / "grids", keep_all=keep_all)

    none, alphabet = vocabulary["word"], lexicon.about["alphabet"].item()
    summary = summarise(query, none, alphabet, [counts], as_written)
    squares.SUMMARY.write(summary, folder / "summary.parquet")
    best, by_word, by_vocabulary = rank_grids(
        query,
        none,
        lexicon,
        zipf,
        hidden=none,
        shards=[grids],
        counts=[counts],
        tallies=[tally],
        keep_all=keep_all,
        count=1,
        effort=1,
        min_zipf=settings.min_zipf,
    )
    squares.BEST.write(best, folder / "best.parquet")
    squares.BY_WORD.write(by_word, folder / "by_word.parquet")
    squares.BY_VOCABULARY.write(by_vocabulary, folder / "by_vocabulary.parquet")
