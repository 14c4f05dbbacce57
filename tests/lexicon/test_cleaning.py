import polars as pl
import pytest

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaning import Conventions, judge, separate
from lexigrid.lexicon.loading import load_lexicon
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.slices import count_by_length, slice_by_length, totals
from lexigrid.lexicon.sources import find_source
from project import words_table


def load(choice):
    return load_lexicon(find_source(str(choice), LexiconSettings()))


def test_each_dropped_entry_has_its_reason():
    dropped = {
        "Paris": "proper noun",
        "Rose": "proper noun",
        "NATO": "acronym",
        "abbr.": "abbreviation",
        "mph": "abbreviation",
        "xiv": "Roman numeral",
        "dog's": "possessive",
        "able-bodied": "hyphenated",
        "ice cream": "phrase",
        "a": "one letter",
        "2nd": "not letters",
        "don't": "apostrophe",
        "mix": "duplicate",
    }
    entries = pl.DataFrame({"entry": ["mix", *dropped, "rose"]}).with_columns(
        mark=pl.lit(None, pl.String), definition=pl.lit(None, pl.String)
    )
    conventions = Conventions(drop_abbreviations=True, drop_numerals=True)
    words, rejected = separate(judge(entries, conventions, keep=[]))
    assert words["word", "length"].rows() == [("mix", 3), ("rose", 4)]
    assert dict(rejected.rows()) == dropped


def test_en_us_keeps_words_and_drops_what_only_looks_like_them():
    lexicon = load("en_us")
    words = set(lexicon.words["word"])
    assert words >= {"mix", "set", "blog", "walked", "unhappiness", "rose"}
    assert words.isdisjoint({"mph", "govt", "abbr", "asap", "xiv", "paris", "nasa"})
    assert len(words) + len(lexicon.rejected) == lexicon.about["entries"][0]


def test_enable_comes_through_whole(enable, enable_path):
    lexicon = load(enable_path)
    assert lexicon.words["word"].to_list() == sorted(enable)
    assert lexicon.rejected.is_empty()


def test_a_list_that_cleans_to_nothing_says_what_was_dropped(project):
    with pytest.raises(InputError, match=r"left no words.*2 one letter"):
        load(project.write("letters.txt", ["a", "b"]))


def test_slices_count_words_and_letters():
    words = words_table(["ox", "cat", "ant", "zebra"])
    assert count_by_length(words).rows() == [(2, 1, 2), (3, 2, 6), (5, 1, 5)]
    assert totals(words).rows() == [(4, 13, 3.25)]
    assert slice_by_length(words).rows()[1:3] == [(3, 0, "ant"), (3, 1, "cat")]
