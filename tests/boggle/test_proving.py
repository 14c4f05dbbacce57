import json
from fractions import Fraction
from itertools import product

import polars as pl
import pytest
from typer.testing import CliRunner

from boggle.brute import exact_by_brute_force, shaped
from lexigrid.boggle.game.dice import EDITIONS
from lexigrid.boggle.odds.exact import count_odds
from lexigrid.boggle.odds.planted import plant_words
from lexigrid.boggle.odds.proofs import USUAL_RANKS, prove_ranks
from lexigrid.boggle.odds.ranks import rank_words
from lexigrid.boggle.odds.statistics import sampled_odds
from lexigrid.cli import app
from lexigrid.storage.schemas.odds import EDITION, ODDS, PROOFS
from project import SMALL_LIST, words_table

NEW = EDITIONS["new"]
BOARD = shaped("#../.../..#", {"a": 3, "b": 1})
WORDS = ["".join(letters) for n in range(3, 8) for letters in product("ab", repeat=n)]


def ranked(words, edition, ranks, min_length):
    """The workflow's stages, with a sample that pins down nothing."""
    table = words_table(word for word in words if len(word) >= edition.shortest)
    exact = count_odds(table["word"], edition, None)
    planted = plant_words(table["word"], exact, edition, 0.3, 1, 1)
    proofs = prove_ranks(exact, planted, edition, ranks, min_length, None)
    unseen = pl.DataFrame(schema={"word": pl.Int64, "boards_with_word": pl.Int64})
    sampled = sampled_odds(table, unseen, 1, edition.shortest)
    settings = {"boards": 1, "alpha": 0.1, "tolerance": 0.3, "min_length": min_length}
    ranking = rank_words(sampled, exact, planted, proofs, edition, **settings)
    for schema, made in [(PROOFS, proofs), (ODDS, ranking.odds), (EDITION, ranking.edition)]:
        schema.check(made.schema)
    return ranking.odds.filter(pl.col("length") >= min_length)


@pytest.mark.parametrize(("ranks", "min_length"), [(5, 4), (10, 3), (3, 5), (1000, 4)])
def test_proved_ranks_are_the_true_ones_and_every_bound_holds(ranks, min_length):
    truth = {w: p for w, p in exact_by_brute_force(WORDS, BOARD).items() if len(w) >= min_length}
    odds = ranked(WORDS, BOARD, ranks, min_length)
    proved = odds.filter("proved")
    assert proved.equals(odds.head(len(proved)))
    fractions = list(map(Fraction, proved["fraction"]))
    assert fractions == [truth[word] for word in proved["word"]]
    assert fractions == sorted(truth.values(), reverse=True)[: len(proved)]
    for word, bound, high in odds.filter(method="planted")["word", "bound", "high"].rows():
        assert max(truth[word], high) <= bound * (1 + 1e-9)
    # A word of seven faces is never exact, and is bounded by its least likely six.
    ceiling = max(min(truth[w[:6]], truth[w[1:]]) for w in truth if len(w) == 7)
    assert len(proved) >= min(ranks, sum(chance > ceiling for chance in truth.values())) > 0


def test_only_the_words_that_could_reach_the_ranks_are_counted():
    words = ["teen", "noon", "eaten", "tenet", "rhythm", "keyboard"]

    def exact(ranks):
        return ranked(words, NEW, ranks, 4).filter(method="exact")["word"].to_list()

    assert exact(0) == exact(1) == ["teen", "noon"]
    assert exact(3) == ["teen", "eaten", "tenet", "noon"]


def test_a_list_too_short_for_the_usual_ranking_counts_no_large_table():
    words = ["teen", "testee"]
    assert ranked(words, NEW, USUAL_RANKS, 4)["proved"].to_list() == [True, False]
    assert ranked(words, NEW, 2, 4)["proved"].to_list() == [True, True]


def test_nothing_is_refined_where_no_word_can_be_exact():
    unrefined = ranked(["senates"], NEW, 0, 7)
    assert ranked(["senates"], NEW, 1, 7).equals(unrefined)


def test_nothing_is_proved_on_a_large_board():
    assert not ranked(["teen", "eaten"], EDITIONS["big"], 100, 4)["proved"].any()


def test_the_command_gives_fractions_reasons_and_meanings(project, monkeypatch):
    project.write("small.txt", SMALL_LIST)
    project.write("meanings.txt", ["tenet\ta belief"])
    project.configure(dictionary="small.txt", meanings=["meanings.txt"])
    monkeypatch.chdir(project.folder)
    line = ["odds", "--exact", "--meanings", " tenet ", "tenetss"]
    done = CliRunner().invoke(app, [*line, "--json"], catch_exceptions=False)
    tenet, longer = map(json.loads, done.stdout.splitlines())
    assert float(Fraction(tenet["fraction"])) == pytest.approx(0.013709948357285152, rel=1e-14)
    assert (tenet["meaning"], longer["meaning"], longer["method"]) == ("a belief", None, "planted")
    assert "'tenetss' has no exact odds: it takes 7 faces" in done.stderr
    plain = CliRunner().invoke(app, line, catch_exceptions=False).stdout.splitlines()
    assert plain[0].endswith(f"exact: {tenet['fraction']}")
    assert plain[1].strip() == "a belief"
