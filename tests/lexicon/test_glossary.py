"""Our own glossary: what it says, what it derives, and how much of a study list it covers."""

import json
import re
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings import glossary
from lexigrid.lexicon.meanings.grammar import FORM_NAMES, inflect
from lexigrid.lexicon.meanings.tasks import find_meanings


def meanings(words):
    table = pl.DataFrame({"word": words, "spelling": words, "definition": ""})
    found = find_meanings(table, Letters(), ["lexigrid"])
    assert set(found["source"]) <= {"model-written glossary"}
    return dict(found.select("word", "meaning").iter_rows())


def test_a_word_has_the_sense_that_makes_it_playable():
    parts = {"ail": "unwell", "nit": "louse", "lea": "meadow", "den": "lair", "lats": "muscle"}
    parts |= {"online": "network", "fet": "fetch", "als": "plural of al,", "ras": "prince"}
    parts |= {"toit": "saunter", "seton": "thread", "sade": "Hebrew", "ere": "before"}
    parts |= {"qua": "role", "he": "man", "who": "person"}
    found = meanings(list(parts))
    assert {word: found[word] for word, part in parts.items() if part not in found[word]} == {}


@pytest.mark.parametrize(
    ("word", "start"),
    [
        ("terns", "plural of tern, a "),
        ("stets", "present tense of stet, to "),
        ("stetted", "past tense of stet, to "),
        ("tared", "past tense of tare, to "),
        ("tarred", "past tense of tar, to "),
        ("hoeing", "present participle of hoe, to "),
        ("eeliest", "superlative of eely, "),
        ("setae", "plural of seta, a "),
        ("vases", "plural of vase, a "),
        ("hoers", "plural of hoer, one that hoes (hoe: to "),
        ("retied", "past tense of retie, to tie again"),
        ("resaid", "past tense of resay, to say again"),
        ("ern", "a sea eagle (also spelled erne)"),
    ],
)
def test_a_form_is_traced_to_its_base_in_the_right_part_of_speech(word, start):
    assert meanings([word])[word].startswith(start)


def test_a_word_that_only_looks_like_a_form_is_not_derived():
    assert meanings(["corner", "mother", "relay", "resent", "terned", "forest", "eres"]) == {}
    found = meanings(["greed", "trigger", "genus", "ceiling", "crises", "singing"])
    assert not re.search(r"of (gree|trig|genu|ceil|cris|singe),", " ".join(found.values()))


def test_every_line_is_well_formed_and_every_link_leads_to_a_meaning():
    text = (Path(glossary.__file__).parent / glossary.DATA_FILES[0]).read_text(encoding="utf-8")
    lines = [line.split("\t") for line in text.splitlines() if line[0] != "#"]
    kinds = {"noun", "verb", "adj", "other", "spelling", "agent", "again", *FORM_NAMES}
    for word, kind, said in lines:
        assert re.fullmatch("[a-z]+", word), word
        assert kind in kinds, word
        assert kind != "verb" or said.startswith("to "), word
        assert kind != "again" or word == "re" + said, word
        assert kind != "agent" or word in (inflect(said, "more"), said + "r", "tyer"), word
    words = list({word for word, *_ in lines})
    found = meanings(words)
    assert [word for word in words if not 0 < len(found.get(word) or "") <= 120] == []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "dice"), [("en_us", "new"), ("enable1.txt", "classic")])
def test_the_glossary_alone_covers_the_first_3000_study_words(
    project, monkeypatch, outside, name, dice
):
    dictionary = name if name == "en_us" else str(outside(name))
    project.configure(dictionary=dictionary, meanings=["lexigrid"])
    monkeypatch.chdir(project.folder)
    done = CliRunner().invoke(app, ["study", "--top", "3000", "--dice", dice, "--json"])
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(rows) == 3000
    assert sum(bool(row["meaning"]) for row in rows) >= 0.98 * 3000
