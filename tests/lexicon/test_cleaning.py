import polars as pl
import pytest

from lexigrid.errors import InputError
from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.lexicon.comparison import differences, overlap_by_length
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.offensive import offensive_filter, offensive_texts
from lexigrid.lexicon.settings import LexiconSettings, OffensiveSettings
from lexigrid.lexicon.slices import count_by_length, slice_by_length, totals
from lexigrid.lexicon.sources import find_source
from project import words_table

RULES = [
    ("ice cream", "phrase", "phrases", "icecream"),
    ("dog's", "possessive", "possessives", "dogs"),
    ("able-bodied", "hyphenated", "hyphenated", "ablebodied"),
    ("abbr.", "abbreviation", "abbreviations", "abbr"),
    ("mph", "abbreviation", "abbreviations", "mph"),
    ("don’t", "apostrophe", "apostrophes", "dont"),
    ("and/or", "not letters", "non_letters", "andor"),
    ("a", "one letter", "single_letters", "a"),
    ("NATO", "acronym", "acronyms", "nato"),
    ("Paris", "proper noun", "proper_nouns", "paris"),
    ("xiv", "Roman numeral", "roman_numerals", "xiv"),
]
ENTRIES = ["mix", "rose", *(entry for entry, *_ in RULES), "mix"]


def test_each_dropped_entry_has_its_reason(load):
    lexicon = load(ENTRIES, drop_abbreviations=True)
    assert lexicon.words["word", "length"].rows() == [("mix", 3), ("rose", 4)]
    assert lexicon.rejected.rows() == [*(rule[:2] for rule in RULES), ("mix", "duplicate")]


@pytest.mark.parametrize("off", sorted({rule[2] for rule in RULES}))
def test_switching_a_rule_off_keeps_just_its_entries(words, off):
    freed = [word for *_, rule, word in RULES if rule == off]
    assert words(ENTRIES, drop_abbreviations=True, keep=[off]) == sorted(["mix", "rose", *freed])


def test_en_us_keeps_words_and_drops_what_only_looks_like_them():
    lexicon = load_lexicon(find_source("en_us", LexiconSettings()))
    words = set(lexicon.words["word"])
    assert words >= {"mix", "set", "blog", "walked", "unhappiness", "rose"}
    assert words.isdisjoint({"mph", "govt", "abbr", "asap", "xiv", "paris", "nasa"})
    assert len(words) + len(lexicon.rejected) == lexicon.about["entries"][0]
    assert lexicon.guesses == []


def test_enable_comes_through_whole(load, enable, enable_path):
    lexicon = load(enable_path)
    assert lexicon.words["word"].to_list() == sorted(enable)
    assert lexicon.rejected.is_empty()


def test_a_spelling_list_is_known_by_its_entries_and_not_by_its_name(words, debian):
    assert words(["mph", "cat"]) == ["cat", "mph"]
    lines = debian("american-english").read_text().splitlines()
    part = [line for line in lines if line.startswith("m")]
    plain = [line.upper() for line in lines if line.isalpha() and len(line) == 3]
    for copy in (part, plain):
        assert {"mph", "man"} & set(words(copy)) == {"man"}
    assert "mph" in words([f"{word};50" for word in plain])


@pytest.mark.parametrize(
    ("reason", "entries"),
    [
        ("abbreviation", "Dr Mr. Mrs PhD Feb Tues Prof Calif kHz Fe"),
        ("proper noun", "Jan May Ng Lynn McCoy iPod"),
        ("acronym", "NATO OKed CD"),
        ("Roman numeral", "XIV"),
        ("contraction", "that's It's let’s"),
        ("possessive", "hat's dogs' Tyre's"),
    ],
)
def test_a_reason_is_true_of_its_entry(load, reason, entries):
    lexicon = load([*entries.split(), "cat", "dog", "emu"])
    assert lexicon.rejected.rows() == [(entry, reason) for entry in entries.split()]


def test_excluding_a_name_spares_the_word(words, project):
    names = str(project.write("names.txt", ["Rose", "Mark"]))
    for entries in (["Rose", "rose", "mark", "cat"], ["ROSE", "MARK", "CAT"]):
        assert words(entries, exclude_files=[names], exclude=["cat"]) == ["mark", "rose"]
    assert words(["Rose", "cat", "Paris"], keep=["proper_nouns"], exclude=["Paris"]) == [
        "cat",
        "rose",
    ]


def test_added_words_pass_the_rules_and_are_counted(load):
    lexicon = load(["cat", "Paris"], add=["Paris", "café", "cat"])
    assert lexicon.words["word"].to_list() == ["cafe", "cat", "paris"]
    assert lexicon.about["entries", "added"].row(0) == (4, 2)
    with pytest.raises(InputError, match="cannot add 'r2d2'"):
        load(["cat"], add=["r2d2"])


def test_editing_a_file_of_exclusions_is_not_hidden_by_the_cache(project):
    options = {
        "path": str(project.write("list.txt", ["cat", "dog"])),
        "exclude_files": [str(project.folder / "out.txt")],
    }
    settings = LexiconSettings.parse({"dictionaries": {"mine": options}})
    for out, left in (("cat", "dog"), ("dog", "cat")):
        project.write("out.txt", [out])
        assert load_lexicon(find_source("mine", settings)).words["word"].to_list() == [left]


def test_options_reach_a_path_through_its_stem(project):
    path = project.write("mine.txt", ["cat", "dog"])
    settings = LexiconSettings.parse({"dictionaries": {"mine": {"exclude": "dog"}}})
    assert load_lexicon(find_source(str(path), settings)).words["word"].to_list() == ["cat"]


def test_a_cheap_word_is_a_word_plus_a_stock_affix(load):
    cheap = ["basically", "madly", "redo", "underdo", "undo", "walked", "walking", "walks"]
    others = ["basic", "do", "mad", "walk", "walker", "ring", "under", "bus"]
    assert load(cheap + others).words.filter("cheap")["word"].to_list() == cheap


def hidden(language="en", **options):
    return set(offensive_filter(OffensiveSettings(**options), Letters.usual(language)))


def test_the_filter_catches_inflections_but_no_innocent_words():
    caught = hidden()
    assert caught >= {"fuck", "fucked", "shits", "shitting", "bitches", "whoring", "wops"}
    innocent = """scunthorpe shiitake niggardly spice spices spiced spicy cocktail assassin class
        raccoon cocoon titter japes japed retarded retardant sauerkraut gypsum squawk arsenal
        pakistan dickens swank snigger spike spikes spiked"""
    assert caught.isdisjoint(innocent.split())


def test_the_filter_can_be_extended_narrowed_and_switched_off():
    assert hidden(add=["rap"]) - hidden() == {"rap", "raps", "rapped", "rapping"}
    assert hidden() - hidden(allow=["kraut"]) >= {"kraut", "krauts"}
    assert hidden(hide=False) == set()
    assert hidden("sv", add=["Jävla"]) == {"jävla"}


def test_entries_and_definitions_that_hold_a_hidden_word_are_found():
    texts = pl.Series(["Darn's", "oh darn it", "darning", "d-a-r-n", None])
    found = offensive_texts(texts, pl.Series(["darn"]), Letters())
    assert set(found["text"]) == {"Darn's", "oh darn it", "d-a-r-n"}


def test_differences_come_commonest_first():
    main = pl.DataFrame({"word": ["cat", "blog", "ox"], "zipf": [5.0, 4.0, 3.0]})
    other = pl.DataFrame({"word": ["cat", "aa", "grey"], "zipf": [5.0, 1.0, 4.5]})
    found = differences(main, other, ("a", "b"))
    assert found["word", "only_in"].rows() == [
        ("grey", "b"),
        ("blog", "a"),
        ("ox", "a"),
        ("aa", "b"),
    ]
    assert overlap_by_length(main, other).rows() == [(2, 0, 1, 1), (3, 1, 0, 0), (4, 0, 1, 1)]


def test_slices_count_words_and_letters():
    words = words_table(["ox", "cat", "ant", "zebra"])
    assert count_by_length(words).rows() == [(2, 1, 2), (3, 2, 6), (5, 1, 5)]
    assert totals(words).rows() == [(4, 13, 3.25)]
    assert slice_by_length(words).rows()[1:3] == [(3, 0, "ant"), (3, 1, "cat")]
