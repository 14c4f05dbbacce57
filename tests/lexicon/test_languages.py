# ruff: noqa: RUF001  (These words are meant to be in other alphabets.)
import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import chosen_sources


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
        ({"language": "tr"}, "kâğıt çöp", "kağıt çöp"),
        ({"language": "it"}, "città perché", "citta perche"),
        ({"language": "it", "fold_accents": False}, "città", "città"),
        ({"language": "pt"}, "avião maçã", "aviao maca"),
        ({"language": "pt", "keep_letters": "ç"}, "maçã", "maça"),
        ({"language": "nl"}, "reëel ĳs", "reeel ijs"),
        ({"language": "el"}, "γάτα φως προϊόν", "γατα φωσ προιον"),
        ({"language": "he"}, "מים שָׁלוֹם", "מימ שלומ"),
        ({"language": "he", "keep_letters": "ם"}, "מים", "מים"),
        ({"language": "ca"}, "cel·la coŀlegi plaça", "cella collegi plaça"),
        ({"language": "ro"}, "şi țară", "si tara"),
        ({"language": "ro", "fold_accents": False}, "şi țară", "și țară"),
        ({"language": "ru"}, "за\u0301мок", "замок"),
        ({"language": "ru", "fold_accents": True}, "йод ёж", "йод еж"),
        ({"language": "sv"}, "idé blå", "ide blå"),
        ({"language": "sv", "fold_accents": True}, "blå", "bla"),
        ({"language": "da"}, "blåbær øl allé", "blåbær øl alle"),
        ({"language": "no"}, "kafé søt", "kafe søt"),
        ({"language": "fi"}, "yö šakki", "yö sakki"),
        ({"language": "is"}, "það ís", "það ís"),
        ({"language": "ja", "fold_accents": True}, "りんご", "りんご"),
        ({"language": "ko", "fold_accents": True}, "사과", "사과"),
    ],
)
def test_each_language_treats_its_letters_its_own_way(load, form, options, written, expected):
    lexicon = load(unicodedata.normalize(form, written).split(), **options)
    assert lexicon.words["word"].to_list() == sorted(expected.split())
    assert lexicon.fold(unicodedata.normalize(form, written) + "/..") == expected + "/.."


@given(
    texts=st.lists(st.text("aIZéÉñÜßẞœǣİЙΣςﬁם·ŀご\u0301./ '", max_size=6), min_size=1, max_size=5),
    language=st.sampled_from(["en", "es", "de", "tr", "el", "he", "ca"]),
)
def test_a_column_is_folded_as_typed_text_is(texts, language):
    letters = Letters.usual(language)
    assert letters.fold_all(pl.Series(texts)).to_list() == list(map(letters.fold, texts))


@pytest.mark.parametrize(
    ("written", "fitting"),
    [
        ("año niño casa perro árbol", "es"),
        ("AÑO PAN RED MAR SOL CASA", "es"),
        ("casa perro mañana señor", "es"),
        ("år är öl hus", "sv"),
        ("żółw łąka dom", "pl"),
        ("été élève garçon maison", "fr"),
        ("año " + "perro casa " * 100, "es"),
    ],
    ids=["es", "upper case", "borrowed", "sv", "pl", "fr", "few accents"],
)
def test_a_list_that_would_lose_letters_as_english_is_refused(words, written, fitting):
    with pytest.raises(InputError, match=f"letters fit [a-z, ]*{fitting}.*--language.*`language:`"):
        words(written.split())
    assert all(word.isascii() for word in words(written.split(), language="en"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_english_with_borrowed_words_needs_no_language(words, encoding):
    written = "café\nnaïve\njalapeño\nZürich\ncat\n".encode(encoding)
    assert words(written) == ["cafe", "cat", "jalapeno", "naive"]


@pytest.mark.parametrize(
    ("written", "language"), [("йод ёж", "ru"), ("їжак кіт", "uk"), ("γάτα ψάρι", "el")]
)
def test_another_alphabet_keeps_its_letters_and_gives_the_language(load, written, language):
    lexicon = load(written.split())
    assert lexicon.words["word"].to_list() == sorted(written.split())
    assert lexicon.letters.language == language


@pytest.mark.parametrize(
    ("language", "page", "written"),
    [
        ("cs", "cp1250", "člověk město řeka"),
        ("pl", "cp1250", "mały łąka żółw"),
        ("ru", "cp1251", "кошка лошадь"),
        ("el", "cp1253", "αλογο γατα"),
        ("tr", "cp1254", "ağaç şeker ışık"),
        ("lt", "cp1257", "ąžuolas ėriukas"),
        ("es", "cp1252", "año niño"),
    ],
)
def test_the_language_gives_the_code_page(words, language, page, written):
    for encoding in (page, "utf-8", "utf-16-be"):
        data = written.replace(" ", "\r\n").encode(encoding)
        assert words(data, language=language) == sorted(written.split())
    with pytest.raises(InputError, match="--language"):
        words(written.replace(" ", "\n").encode(page))


@pytest.mark.parametrize(
    ("language", "encoding", "written"),
    [
        ("pl", "iso8859-2", "łąka świat"),
        ("cs", "iso8859-2", "škola žena"),
        ("ru", "koi8-r", "книга лиса"),
        ("ru", "cp866", "книга лиса"),
        ("es", "mac-roman", "año niño"),
        ("sv", "cp850", "blå röd"),
    ],
)
def test_another_code_page_is_refused_until_it_is_named(words, language, encoding, written):
    data = written.replace(" ", "\n").encode(encoding)
    with pytest.raises(InputError, match=r"Set dictionaries\.mine\.encoding"):
        words(data, language=language)
    assert words(data, language=language, encoding=encoding) == sorted(written.split())


@pytest.mark.parametrize(
    ("config", "arguments"),
    [
        ("", ["-d", "mine.txt", "--language", "Spanish"]),
        ("language: es", ["-d", "mine.txt"]),
        ("{dictionary: mine.txt, language: es}", []),
        ("{dictionary: mine.txt, language: es}", ["-d", "./mine.txt"]),
        ("{dictionary: mine.txt, language: fr}", ["--language", "es"]),
        ("dictionaries: {mine: {language: fr}}", ["-d", "mine.txt", "--language", "es"]),
    ],
)
def test_the_language_can_be_an_option_or_a_key(project, monkeypatch, config, arguments):
    monkeypatch.chdir(project.folder)
    project.write("config/config.yaml", config)
    project.write("mine.txt", ["año", "árbol"])
    assert CliRunner().invoke(app, ["words", *arguments]).stdout.split() == ["arbol", "año"]


def test_the_main_language_is_not_that_of_other_lists(project):
    main, other = (str(project.write(name, ["cat"])) for name in ("main.txt", "other.txt"))
    settings = LexiconSettings(dictionary=main, language="es", compare=[other, "en_us"])
    assert [one.language for one in chosen_sources(settings).values()] == ["es", None, "en"]
    with pytest.raises(InputError, match="en_us is English"):
        chosen_sources(LexiconSettings(language="es"))


@pytest.mark.parametrize("language", ["en", "de", "tr", "el", "he", "ca"])
def test_the_character_map_folds_as_the_dictionary_does(language):
    letters, text = Letters.usual(language), "Éßẞ İI ΆΣς ם·ŀ œÜ"
    found = letters.character_map(letters.fold(text))
    assert "".join(found.get(symbol, symbol.lower()) for symbol in text) == letters.fold(text)


@pytest.mark.parametrize(
    ("language", "written", "spellings"),
    [
        ("it", "CITTÀ CASA", "casa città"),
        ("el", "ΦΩΣ ΓΆΤΑ", "γάτα φως"),
        ("tr", "IŞIK İKİ", "iki ışık"),
        ("de", "Bär gehen", "Bär gehen"),
    ],
)
def test_real_spellings_are_kept_with_only_the_capitals_that_mean_something(
    load, language, written, spellings
):
    assert load(written.split(), language=language).words["spelling"].to_list() == spellings.split()


def test_a_language_that_was_guessed_is_not_called_unset(load):
    assert load(["été", "élève"], "french").guesses == [
        "french: Took it to be French, from the file's name. "
        "To change that, set dictionaries.mine.language."
    ]


def test_german_is_recognised_and_keeps_its_nouns(words):
    german = ["Haus", "Bär", "Straße", "für", "gehen", "ADAC"]
    assert words(german) == ["baer", "fuer", "gehen", "haus", "strasse"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("american-english", {"rose", "cafe"}),
        ("french", {"dix", "coeur", "ete"}),
        ("ngerman", {"haus", "abgruende", "strasse"}),
        ("spanish", {"año", "cancion"}),
    ],
)
def test_debian_s_lists_are_read_whole_in_their_own_language(load, debian, name, expected):
    lexicon = load(debian(name))
    assert set(lexicon.words["word"]) >= expected
    assert lexicon.about["entries"][0] == len(debian(name).read_text().splitlines())
    assert not any("Warning" in guess for guess in lexicon.guesses)
