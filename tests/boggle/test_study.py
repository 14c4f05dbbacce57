import csv
import html
import json
import re
import sqlite3
import time
import zipfile
from collections import Counter
from dataclasses import replace

import polars as pl
import pytest
from typer.testing import CliRunner

from boggle.brute import every_board, in_rows, made_up
from lexigrid.boggle import tasks
from lexigrid.boggle.game.dice import EDITIONS
from lexigrid.boggle.game.notation import parse_board
from lexigrid.boggle.game.rolls import roll
from lexigrid.boggle.study import companions, shortlist, worth
from lexigrid.boggle.study.export import write_file
from lexigrid.boggle.study.hooks import find_hooks, without_hidden
from lexigrid.boggle.study.ranking import rank_study
from lexigrid.boggle.study.review import review_game
from lexigrid.boggle.study.scraps import scraps_in
from lexigrid.commands import solve, study
from lexigrid.config import Config, load_config
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.notices import GLOSSARY, WORDNET
from lexigrid.lexicon.tasks import open_dictionary
from project import SMALL_LIST
from twins import words_on

TINY = made_up(2, 3, "TT AA EO TS NN EE", shortest=3)
MARKUP = '=HYPERLINK("x") <b>bold</b> [sound:a.mp3] {{Word}}'


@pytest.fixture
def small(project, monkeypatch):
    """`seat` is hidden, and `eta` has a meaning that is a formula and markup."""
    project.write("small.txt", [*SMALL_LIST, "seat", "beta", "etas", "baby", "Paris"])
    meanings = [f"eta\t{MARKUP}", "etna\ta stove", "tot\tone on a seat"]
    project.write("meanings.tsv", ["word\tmeaning", *meanings])
    project.configure(
        dictionary="small.txt", meanings=["meanings.tsv"], offensive={"add": ["seat"]}
    )
    monkeypatch.chdir(project.folder)
    return project


def study_list(**options):
    config = load_config()
    words = open_dictionary(None, config)
    return tasks.study_list(words, config.boggle, config.study, cores=1, **options)


def review(board, found):
    config, new = load_config(), EDITIONS["new"]
    words = open_dictionary(None, config)
    return review_game(words, config.boggle, config.study, parse_board(board), new, found, 1)


@pytest.fixture(scope="module")
def tiny_boards():
    """The words on each board that TINY can roll, and its probability."""
    words = [word for word in SMALL_LIST if set(word) <= set(TINY.faces)]
    return [(words_on(in_rows(b, TINY), words), float(p)) for b, p in every_board(TINY).items()]


@pytest.fixture(scope="module")
def tiny_odds(tiny_boards):
    chances = {w: sum(p for held, p in tiny_boards if w in held) for w in SMALL_LIST}
    rows = [(w, len(w), float(p), TINY.score(w)) for w, p in chances.items()]
    odds = pl.DataFrame(rows, ["word", "length", "probability", "points"], orient="row")
    return odds.sort("probability", "word", descending=[True, False]).with_columns(
        expected_points=pl.col("probability") * pl.col("points"),
        method=pl.when(pl.col("probability") > 0)
        .then(pl.lit("exact"))
        .otherwise(pl.lit("impossible")),
    )


def test_hooks_are_the_letters_that_make_a_word_at_either_end():
    words = [*SMALL_LIST, "bate", "rate", "ates", "été", "étés"]
    letters = sorted(set("".join(words)))
    hooks = find_hooks(pl.Series("word", words), pl.Series("word", words))
    assert hooks.rows() == [
        (w, [c for c in letters if c + w in words], [c for c in letters if w + c in words])
        for w in words
    ]
    shown = without_hidden(hooks, pl.Series("word", ["bate", "ates"]))
    assert shown.filter(word="ate").rows() == [("ate", ["r"], [])]


def test_the_list_is_in_order_of_points_that_rivals_leave_without_known_words(
    tiny_odds, tiny_boards, project
):
    known = tiny_odds.select("word", known=(pl.col("word").str.count_matches("e") + 1) / 4)
    listed, _ = rank_study(tiny_odds, known, Letters(), [project.write("known.txt", ["TEN"])])
    values = {
        word: chance * points * (3 - word.count("e")) / 4
        for word, chance, points in tiny_odds["word", "probability", "points"].rows()
        if chance and word != "ten"
    }
    best = sorted(values.values(), reverse=True)
    assert dict(listed["word", "value"].rows()) == pytest.approx(values)
    assert listed["value"].to_list() == pytest.approx(best)

    first = listed["word"].head(5).to_list()
    added = sum(p * sum(map(TINY.score, held & set(first))) for held, p in tiny_boards)
    gains = worth.gains(listed, [5, 100, 500])
    assert gains["words"].to_list() == [5, len(values)]
    assert gains.row(0) == pytest.approx((5, added, sum(best[:5])))


def companions_by_hand(words, boards):
    """(word, companion) -> (share, boards measured). `words` is likeliest first."""
    result = {}
    for word in words:
        held = [board for board in boards if word in board][: companions.MOST_BOARDS]
        choosing, measuring = held[: len(held) // 2], held[len(held) // 2 :]
        counts = Counter(other for board in choosing for other in board if other != word)
        chosen = sorted(counts, key=lambda other: (-counts[other], words.index(other)))
        for other in chosen[: companions.COMPANIONS] * (len(held) >= companions.FEWEST_BOARDS):
            share = sum(other in board for board in measuring) / len(measuring)
            result[word, other] = (pytest.approx(share), len(measuring))
    return result


@pytest.mark.kernel
@pytest.mark.parametrize("most_found", [10**6, 700])
def test_companions_match_their_plain_twin(tiny_odds, monkeypatch, most_found):
    limits = {"MOST_BOARDS": 101, "COMPANIONS": 5, "BOARDS_AT_ONCE": 64, "MOST_FOUND": most_found}
    for name, value in limits.items():
        monkeypatch.setattr(companions, name, value)
    words, boards, total = tiny_odds["word"].to_list(), [], 0
    for faces in roll(TINY, 3, range(600)):
        boards.append(words_on(TINY.laid_out(TINY.faces[face] for face in faces), words))
    boards = [board for board in boards if (total := total + len(board)) <= most_found]
    found = companions.companion_odds(tiny_odds, TINY, 3, 600)
    rows = found["word", "companion", "probability", "boards"].rows()
    assert {row[:2]: row[2:] for row in rows} == companions_by_hand(words, boards) != {}


def test_companions_intervals_cover_the_exact_chances(tiny_odds, tiny_boards):
    both = Counter()
    for held, chance in tiny_boards:
        both.update({(one, other): chance for one in held for other in held})
    found = companions.companion_odds(tiny_odds, TINY, 1, 20_000)
    covered = [
        low - 1e-9 <= both[word, other] / both[word, word] <= high + 1e-9
        for word, other, low, high in found["word", "companion", "low", "high"].rows()
    ]
    assert len(covered) > 200
    assert 0.9 < sum(covered) / len(covered) < 1


def test_words_that_never_turn_up_have_no_companions(tiny_odds):
    assert companions.companion_odds(tiny_odds.filter(method="impossible"), TINY, 1, 100).is_empty()


def test_the_shortcut_to_the_top_of_the_list_loses_no_word(small, monkeypatch):
    whole = study_list(top=10**30).words
    monkeypatch.setattr(shortlist, "FEW_WORDS", 0)
    for boards in (20, 20_000):
        monkeypatch.setattr(shortlist, "SAMPLE_4X4", boards)
        assert study_list(top=8).words.equals(whole.head(8))


def test_study_leaves_out_known_hidden_and_impossible_words(small):
    small.change(study={"known_files": [str(small.write("old.txt", ["teen"]))]})
    small.write("new.txt", ["TENT", "zzz"])
    done = CliRunner().invoke(study.app, ["--length", "4", "--known", "new.txt", "--json"])
    rows = {row["word"]: row for row in map(json.loads, done.stdout.splitlines())}
    four = {word for word in [*SMALL_LIST, "beta", "etas"] if len(word) == 4}
    assert set(rows) == four - {"teen", "tent"}
    assert "1 of its 2 words are not in the dictionary" in done.stderr
    assert rows["etna"]["probability"] == pytest.approx(0.0501907442187912, rel=1e-12)
    assert rows["etna"]["meaning"] == "a stove"
    rows = {row["word"]: row for row in study_list(top=500).words.to_dicts()}
    assert rows["eat"]["front_hooks"] == ["n"]
    assert rows["tot"]["meaning"] is None


def test_the_printed_list_gives_meanings_hooks_and_the_gain(small):
    printed = CliRunner().invoke(study.app, ["--top", "2"]).stdout
    assert re.search(r"1  eta +17.3% .*HYPERLINK", printed)
    assert "+ beta etas" in printed
    assert "Learning the first 2 adds 0.223 points" in printed  # 0.1725 + 0.0502


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 2}, "at least 3 letters"),
        ({"length": 30}, "nothing to study"),
        ({"length": 4, "min_length": 4}, "not both"),
        ({"top": 0}, "1 word or more"),
        ({"out": "list.xlsx"}, ".csv or .apkg"),
        ({"known_files": ["absent.txt"]}, "not found"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(small, options, message):
    with pytest.raises(InputError, match=message):
        study_list(**options)


def test_the_csv_holds_no_formula_and_can_be_given_back_as_known_words(small):
    first = study_list(top=5, out="list.csv").words["word"].to_list()
    with (small.folder / "list.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["word"] for row in rows] == first
    assert (rows[0]["meaning"], rows[0]["front_hooks"]) == ("'" + MARKUP, "b")
    rest = study_list(top=5, known_files=["list.csv"]).words
    assert rest.equals(study_list(top=10).words.tail(5))


def read_deck(path):
    """The ids of its deck and note type, and each note's fields by its id."""
    with zipfile.ZipFile(path) as deck:
        database = sqlite3.connect(deck.extract("collection.anki2", path.with_suffix("")))
    decks, models = map(json.loads, database.execute("select decks, models from col").fetchone())
    (model,) = models.values()
    names = [field["name"] for field in model["flds"]]
    rows = database.execute(
        "select guid, flds from notes join cards on nid = notes.id order by due"
    )
    notes = {guid: dict(zip(names, fields.split("\x1f"), strict=True)) for guid, fields in rows}
    database.close()
    return (list(decks), model["id"]), model["tmpls"][0], notes


def test_a_card_hides_its_word_on_a_board_and_its_back_shows_the_path(small):
    words = study_list(top=500, out="all.apkg").words["word"].to_list()
    _, template, notes = read_deck(small.folder / "all.apkg")
    assert [note["Word"] for note in notes.values()] == words
    assert re.findall(r"{{(\w+)}}", template["qfmt"]) == ["Question", "Board"]
    for note in notes.values():
        faces = re.findall(r"<td[^>]*>(\w+)", note["Board"].lower())
        assert words_on(in_rows(faces, EDITIONS["new"]), [note["Word"], "seat"]) == {note["Word"]}
        steps = sorted(re.findall(r">(\w+)<sup>(\d)", note["Path"].lower()), key=lambda s: s[1])
        assert "".join(face for face, _ in steps) == note["Word"]
    eta = next(iter(notes.values()))
    assert html.unescape(eta["Meaning"]) == MARKUP
    assert not set("<[{") & set(eta["Meaning"])
    assert eta["Hooks"] == "Hooks: beta, etas"


def test_a_new_deck_keeps_its_notes_ids_when_ranks_and_meanings_change(small):
    study_list(top=4, out="old.apkg")
    small.write("meanings.tsv", ["word\tmeaning", "etna\ta volcano"])
    study_list(top=9, known=["eta"], out="new.apkg")
    old_ids, _, old = read_deck(small.folder / "old.apkg")
    new_ids, _, new = read_deck(small.folder / "new.apkg")
    assert old_ids == new_ids
    assert [new[guid]["Word"] for guid in list(old)[1:]] == [n["Word"] for n in old.values()][1:]
    assert [new[guid]["Meaning"] for guid in old if old[guid]["Word"] == "etna"] == ["a volcano"]


def test_wordnets_notice_goes_with_each_card_and_file_that_has_its_text(small):
    chosen = study_list(top=2)
    sources = pl.Series("source", ["dictionary", "wordnet"])
    chosen = replace(chosen, words=chosen.words.with_columns(sources))
    for name in ("a.apkg", "a.csv"):
        write_file(chosen, name)
    notice = "Copyright 2006 by Princeton University. All rights reserved."
    notes = read_deck(small.folder / "a.apkg")[2].values()
    assert [notice in note["Credit"] for note in notes] == [False, True]
    assert notice in pl.read_csv("a.csv")["wordnet_notice"][0]


def dates_and_positions(path):
    with zipfile.ZipFile(path) as deck:
        database = sqlite3.connect(deck.extract("collection.anki2", path.with_suffix("")))
    query = "select sfld, notes.mod, due from notes join cards on nid = notes.id"
    rows = database.execute(query).fetchall()
    database.close()
    return [date for _, date, _ in rows], {word: due for word, _, due in rows}


def test_decks_share_one_order_and_are_older_than_any_edit(small):
    words = study_list(top=12).words["word"].to_list()
    study_list(top=6, out="old.apkg")
    study_list(top=9, known=words[:3], out="new.apkg")
    _, old = dates_and_positions(small.folder / "old.apkg")
    dates, new = dates_and_positions(small.folder / "new.apkg")
    assert [old[word] for word in words[3:6]] == [new[word] for word in words[3:6]]
    positions = [(old | new)[word] for word in words]
    assert positions == sorted(positions)
    assert positions[0] < positions[-1]
    assert 0 < max(dates) < time.time() - 20 * 365 * 86_400


@pytest.mark.parametrize(("source", "owed"), [(WORDNET, True), (GLOSSARY, False)])
def test_files_carry_wordnets_notice_and_the_glossarys_mark(small, source, owed):
    listed = study_list(top=2)
    listed = replace(listed, words=listed.words.with_columns(source=pl.lit(source)))
    write_file(listed, "list.csv")
    write_file(listed, "list.apkg")
    with zipfile.ZipFile("list.apkg") as deck:
        texts = [deck.read("collection.anki2"), (small.folder / "list.csv").read_bytes()]
    for text in texts:
        assert (b"Permission to use, copy" in text, b"model-written" in text) == (owed, not owed)
    assert study_list(top=2, known_files=["list.csv"]).words.equals(study_list(top=4).words[2:])


def test_scraps_are_left_out_only_where_the_list_is_a_spell_checkers(enable):
    en_us = open_dictionary("en_us", Config()).words["word"]
    scraps = set(scraps_in(en_us))
    assert scraps >= {"rehi", "mys", "moi", "syn", "fer", "trons", "pwned"}
    assert not scraps & {"eta", "erst", "hoer", "oho", "qua", "moss", "cores"}
    assert scraps_in(pl.Series(enable)).is_empty()

    odds = en_us.to_frame().with_columns(length=3, probability=0.1, points=1)
    known = odds.select("word", known=0.5)
    taught = rank_study(odds, known, Letters(), [])[0]
    assert set(en_us) - set(taught["word"]) == scraps
    assert len(rank_study(odds, known, Letters(), [], keep_scraps=True)[0]) == len(en_us)


def test_a_review_scores_a_game_and_says_why_words_are_wrong(small):
    notes = small.write("game.txt", "1. Stone, TEN ten\r\n- at; paris\nqzx cat teen sent\n")
    done = review("stox/xenx/axxx/xxxx", notes)
    assert done.found.rows() == [("stone", 2), ("ten", 1), ("sent", 1)]
    assert dict(done.wrong.rows()) == {
        "at": "too short: a word needs 3 letters",
        "paris": "not in the dictionary (dropped from it: proper noun)",
        "qzx": "not in the dictionary",
        "cat": "not on the board, which has no 'c'",
        "teen": "not on the board, which has only 1 'e'",
    }
    assert "no path" in review("stox/xenx/axxx/xxxx", "ant").wrong["reason"].item()


def test_missed_words_come_in_the_study_lists_order_and_then_known_and_hidden_ones(small):
    small.change(study={"known_files": [str(small.write("known.txt", ["eta"]))]})
    board = "seat/tnox/xxxx/xxxx"
    missed = words_on(parse_board(board), SMALL_LIST) - {"ten"}
    in_order = [word for word in study_list(top=500).words["word"] if word in missed]
    small.write("game.txt", ["ten", "zzz"])
    done = CliRunner().invoke(solve.app, [board, "--found", "game.txt", "--json"])
    result = json.loads(done.stdout)
    assert result["missed"] == [*in_order, *sorted(missed & {"eta"}), "seat"]
    assert (result["wrong"], result["found_score"]) == (["zzz"], 1)
    printed = CliRunner().invoke(solve.app, [board, "--found", "game.txt"]).stdout
    assert f"You scored 1 of {result['score']} points" in printed
    assert "zzz: not in the dictionary" in printed


def test_a_perfect_game_misses_nothing_and_an_empty_one_scores_nothing(small):
    assert review("ca/tx", ["cat", "act"]).missed.is_empty()
    empty = review("ca/tx", small.write("game.txt", ""))
    assert (empty.score, empty.best_score, len(empty.wrong)) == (0, 2, 0)
