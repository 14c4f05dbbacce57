import re
import subprocess
import sys

import polars as pl
import pytest

from lexigrid.boggle.game.dice import EDITIONS
from lexigrid.boggle.game.points import points_of_words
from lexigrid.boggle.odds.any_word import string_odds
from lexigrid.lexicon.corpora import Corpus
from lexigrid.lexicon.known import has_english_model, known_by_frequency, known_in_english
from lexigrid.lexicon.known_features import english_tokens
from lexigrid.lexicon.letters import Letters
from project import ROOT


def known(words):
    return dict(known_in_english(pl.Series("word", words.split())).rows())


def test_everyday_words_are_known_and_word_game_words_are_not():
    shares = known("teen tent note test no ten toea rete haet tret")
    assert min(shares[word] for word in ["teen", "tent", "note", "test", "no", "ten"]) > 0.9
    assert max(shares[word] for word in ["toea", "rete", "haet", "tret"]) < 0.35


def test_an_inflection_is_as_well_known_as_its_base_even_if_the_list_lacks_that():
    bases = known("toe net try no neat")
    shares = known("toes toed netted tries noes neater neatest")
    assert list(shares) == ["toes", "toed", "netted", "tries", "noes", "neater", "neatest"]
    for form, base in zip(shares, ["toe", "toe", "net", "try", "no", "neat", "neat"], strict=True):
        assert shares[form] >= bases[base] > 0.9


def test_a_word_that_is_frequent_as_a_name_is_less_known_than_its_frequency_suggests():
    zipf = dict(
        english_tokens().filter(pl.col("word").is_in(["anna", "toad"]))["word", "zipf"].rows()
    )
    shares = known("anna toad")
    assert zipf["anna"] > zipf["toad"]
    assert shares["anna"] < shares["toad"]


def test_the_fallback_follows_frequency_and_counts_a_common_stem():
    words = ["maison", "maisons", "ruche", "zython"]
    table = pl.DataFrame({"word": words, "zipf": [5.5, 3, 3, 0]})
    shares = known_by_frequency(table.with_columns(stem=pl.col("word").str.strip_suffix("s")))
    assert shares["word"].to_list() == words
    assert (shares["known"].diff().drop_nulls() < 0).all()
    assert shares["known"].is_between(0, 1, closed="none").all()


def test_only_english_with_wordfreq_gets_the_english_model(tmp_path):
    assert has_english_model(Corpus())
    assert not has_english_model(Corpus(path=tmp_path / "counts.txt"))
    assert not has_english_model(Corpus(Letters.usual("fr"), "french", "fr"))


@pytest.mark.slow
def test_on_held_out_words_the_list_has_three_quarters_of_a_perfect_ones_worth(outside, tmp_path):
    ratings = outside("word-prevalence.csv")
    rated = pl.read_csv(ratings).with_columns(length=pl.col("word").str.len_chars())
    words = rated.join(english_tokens().filter("listed"), "word", "semi")
    words = words.filter(pl.col("length").is_between(4, 6))
    points = points_of_words(words["word"], EDITIONS["new"])
    odds = words.with_columns(string_odds(words["word"], tolerance=0.1)["probability"], points)
    odds.write_parquet(tmp_path / "odds.parquet")
    script = [sys.executable, ROOT / "benchmarks/fit_known.py", ratings, tmp_path / "odds.parquet"]
    printed = subprocess.check_output([*script, "--splits", "1"], text=True)
    worth, easy = re.search(r"all: ([\d.]+)% of perfect .*? ([\d.]+) known", printed).groups()
    assert float(worth) >= 75
    assert float(easy) <= 4
