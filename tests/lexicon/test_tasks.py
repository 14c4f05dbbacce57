"""The front door, and the caches behind it."""

import hashlib
from pathlib import Path

import polars as pl
import pytest

from lexigrid.config import Config
from lexigrid.errors import InputError
from lexigrid.lexicon import build, sources
from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.lexicon.comparison import membership
from lexigrid.lexicon.corpora import Corpus
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import find_source
from lexigrid.lexicon.tasks import compare, open_dictionary
from lexigrid.storage.schemas.lexicon import ABOUT, DIFFERENCES, MEMBERSHIP, REJECTED, WORDS

DEFAULTS = LexiconSettings()


def test_a_word_list_gives_names_spellings_and_notes(project):
    told = []
    path = project.write("mine.txt", ["Ted", "ted", "Paris", "café", *["cat"] * 60])
    words = open_dictionary(str(path), DEFAULTS, told.append)
    assert words.names.to_list() == ["ted"]
    assert words.spell(["cafe", "cat", "other"]) == ["café", "cat", "other"]
    assert told == words.notes
    assert told[-1] == "mine.txt: Kept 3 of 64 entries. Dropped 61: 59 duplicate, 2 proper noun."
    for schema, table in (
        (WORDS, words.words),
        (REJECTED, words.rejected),
        (ABOUT, words.lexicon.about),
    ):
        schema.check(table.schema)


@pytest.mark.parametrize("word", ["none", "null", "None"])
def test_none_and_null_are_words_in_the_config(words, word):
    assert words(["cat"], add=word) == ["cat", word.lower()]
    assert words(["cat", word], exclude=word, capitals_mark_names=False) == ["cat"]
    offensive = LexiconSettings.parse({"offensive": {"add": word, "allow": word}}).offensive
    assert offensive.add == offensive.allow == [word]


def test_a_comparison_tells_dropped_words_from_absent_ones(project):
    main, other = (
        open_dictionary(str(project.write(f"{name}.txt", entries)), DEFAULTS)
        for name, entries in (
            ("a", ["cat", "paris", "xray", "emu", "tyres", "well"]),
            ("b", ["cat", "Paris", "x-ray", "dog", "fox", "Tyre's", "we'll"]),
        )
    )
    found = compare(main, other).differences
    DIFFERENCES.check(found.schema)
    assert sorted(found["word", "only_in", "dropped", "dropped_entry"].rows()) == [
        ("dog", "b", None, None),
        ("emu", "a", None, None),
        ("fox", "b", None, None),
        ("paris", "a", "proper noun", "Paris"),
        ("tyres", "a", None, None),
        ("well", "a", None, None),
        ("xray", "a", "hyphenated", "x-ray"),
    ]


def test_membership_says_which_lists_have_each_word():
    lists = {"a": ["cat", "dog"], "word": ["dog"], "^b.*$": ["emu", "cat"]}
    table = membership({name: pl.Series(words) for name, words in lists.items()})
    MEMBERSHIP.check(table.schema)
    assert table.columns == ["word", "a", "word (list)", "^b.*$"]
    assert table.rows() == [
        ("cat", True, False, True),
        ("dog", True, True, False),
        ("emu", False, False, True),
    ]


def test_every_file_behind_a_dictionary_is_listed_as_read(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    names = ["a.dic", "a.aff", "add", "out", "counts", "glossary", "rude", "known"]
    for name in names:
        project.write(name, ["cat"])
    config = Config.parse(
        {
            "dictionaries": {"a": {"add_files": "add", "exclude_files": "out"}},
            "frequencies": "counts",
            "meanings": ["wordnet", "glossary"],
            "offensive": {"add_files": "rude"},
            "study": {"known_files": "known"},
        }
    )
    read = open_dictionary("a.dic", config).files_read
    assert list(map(str, read)) == [*names, "config/config.yaml"]


def test_the_words_do_not_depend_on_order_comments_or_repeats(load):
    entries = ["côte", "cote", "coté", "élève", "élevé", "chat"]
    one, other = (
        load(given, language="fr") for given in (entries, ["# x", *entries[::-1], "chat"])
    )
    assert one.words.equals(other.words)


def test_settings_that_change_no_word_do_not_clean_again(project):
    def identity(**options):
        settings = {
            "dictionaries": {"mine": {"path": str(project.write("a.txt", ["cat"])), **options}}
        }
        return find_source("mine", LexiconSettings.parse(settings)).identity()

    usual = identity(exclude=["a", "b"])
    assert identity(exclude=["b", "a", "b"], stemmer="none", wordfreq_language="fr") == usual
    assert identity(exclude=["a"]) != usual


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path / "cache"))


@pytest.mark.usefixtures("own_cache")
@pytest.mark.parametrize("restored_at_once", [False, True])
def test_a_list_that_is_overwritten_does_not_poison_the_cache(
    project, monkeypatch, restored_at_once
):
    path, build_lexicon = project.write("mine.txt", ["cat"]), build.build_lexicon

    def build_another(source):
        path.write_text("other\n")
        tables = build_lexicon(source)
        if restored_at_once:
            path.write_text("cat\n")
        return tables

    with monkeypatch.context() as patch:
        patch.setattr(build, "build_lexicon", build_another)
        with pytest.raises(InputError, match="changed"):
            load_lexicon(find_source(str(path), DEFAULTS))
    path.write_text("cat\n")
    assert load_lexicon(find_source(str(path), DEFAULTS)).words["word"].to_list() == ["cat"]


@pytest.mark.usefixtures("own_cache")
def test_counts_that_change_after_they_are_hashed_do_not_poison_the_cache(project):
    path = project.write("counts.txt", ["cat 3", "dog 1"])
    corpus = Corpus(path=path)
    assert corpus.identity
    project.write("counts.txt", ["emu 3", "fox 1"])
    with pytest.raises(InputError, match="changed"):
        _ = corpus.tokens
    project.write("counts.txt", ["cat 3", "dog 1"])
    assert Corpus(path=path).tokens["word"].equals(pl.Series(["cat", "dog"]))


def test_offline_nothing_is_downloaded(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    with pytest.raises(InputError, match="LEXIGRID_OFFLINE forbids a download"):
        find_source("enable", DEFAULTS)


def test_a_download_is_tried_again_until_its_hash_is_right(project, monkeypatch):
    served = [b"cut sho", b"cat\ndog\n"]

    def download(_downloader, _url, file, _pooch):
        Path(file).write_bytes(served.pop(0))

    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("LEXIGRID_OFFLINE", "0")
    monkeypatch.setattr(sources, "ENABLE_SHA256", hashlib.sha256(served[1]).hexdigest())
    monkeypatch.setattr("pooch.HTTPDownloader.__call__", download)
    assert find_source("enable", DEFAULTS).path.read_text() == "cat\ndog\n"


@pytest.mark.parametrize("path", ["~nobody9/x", "x" * 5000, "a\0b"], ids=["home", "long", "zero"])
def test_an_impossible_path_is_not_found(path):
    with pytest.raises(InputError, match="not found"):
        find_source(path, DEFAULTS)
