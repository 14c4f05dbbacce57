import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrid.lexicon.letters import Letters


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("options", "written", "expected"),
    [
        ({"language": "en"}, "café naïve ﬁancé", "cafe naive fiance"),
        ({"language": "French"}, "cœur garçon dix", "coeur garcon dix"),
        ({"language": "fr", "fold_accents": False}, "côte coté", "côte coté"),
        ({"language": "es"}, "año ano pingüino canción", "año ano pinguino cancion"),
        ({"language": "de_DE"}, "Straße schön Café", "strasse schoen cafe"),
        ({"language": "de"}, "ABGRUNDE ABGRÜNDE", "abgrunde abgruende"),
        ({"language": "de", "keep_letters": "äöü"}, "Größe grün", "grösse grün"),
        ({"language": "sv"}, "år är öl", "år är öl"),
        ({"language": "pl"}, "ŻÓŁW ŁĄKA", "żółw łąka"),
        ({"language": "ru"}, "ЙОД ЁЖ", "йод ёж"),
        ({}, "йод ёж", "йод ёж"),
        ({"language": "tr"}, "İKİ", "iki"),
    ],
)
def test_each_language_treats_its_letters_its_own_way(load, form, options, written, expected):
    lexicon = load(unicodedata.normalize(form, written).split(), **options)
    assert lexicon.words["word"].to_list() == sorted(expected.split())
    assert lexicon.fold(unicodedata.normalize(form, written) + "/..") == expected + "/.."


@given(
    texts=st.lists(st.text("aIZéÉñÜßẞœǣİЙΣςﬁ\u0301./ '", max_size=6), min_size=1, max_size=5),
    language=st.sampled_from(["en", "es", "de", "tr", "el"]),
)
def test_a_column_is_folded_as_typed_text_is(texts, language):
    letters = Letters.usual(language)
    assert letters.fold_all(pl.Series(texts)).to_list() == list(map(letters.fold, texts))


def test_folding_many_letters_without_a_language_gets_a_warning(load):
    swedish = ["år", "är", "öl", "hus"]
    assert "no language is set, and 3 of 4 entries lose or fold" in load(swedish).guesses[0]
    assert load(swedish, language="sv").guesses == []
    assert load(["café", *["cat"] * 99]).guesses == []


def test_german_is_recognised_and_keeps_its_nouns(words):
    german = ["Haus", "Bär", "Straße", "für", "gehen", "ADAC"]
    assert words(german) == ["baer", "fuer", "gehen", "haus", "strasse"]


@pytest.mark.slow
def test_debian_s_lists_run_through_the_workflow(project, debian):
    kept = {
        "american-english": {"rose", "cafe"},
        "french": {"dix", "coeur", "ete"},
        "ngerman": {"haus", "abgruende", "strasse"},
        "spanish": {"año", "cancion"},
    }
    main, *others = (str(debian(name)) for name in kept)
    project.configure(
        dictionary=main,
        compare=others,
        boggle={"boards": 500, "tolerance": 0.5, "best_effort": 500},
        squares={"sizes": [2]},
    )
    project.run()
    for name, expected in kept.items():
        words = set(project.table(f"{name}/words.parquet")["word"])
        assert words >= expected
        rejected = project.table(f"{name}/rejected.parquet")
        assert len(words) + len(rejected) == len(debian(name).read_text().splitlines())
        assert project.table(f"{name}/boggle/new/odds.parquet")["probability"].max() > 0.02
        count = project.table(f"{name}/squares/2x2/summary.parquet")["count"].item()
        assert count == double_squares({word for word in words if len(word) == 2})
    assert (project.folder / "reports/american-english/compare-french.html").exists()


def double_squares(words):
    """Of side 2, a square and its transpose counted once."""
    grids = ({a, b, a[0] + b[0], a[1] + b[1]} for a in words for b in words)
    return sum(len(grid) == 4 and grid <= words for grid in grids) // 2
