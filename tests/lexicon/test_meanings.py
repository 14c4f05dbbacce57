"""Meanings: their sources, WordNet's reader, and getting WordNet."""

import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nltk.data
import polars as pl
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.lexicon.meanings import notices, tasks, wordnet_download
from lexigrid.lexicon.meanings.grammar import inflect
from lexigrid.lexicon.meanings.wordnet import WordNetTables
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.storage.schemas.meanings import MEANINGS

DEBIAN = Path(wordnet_download.DEBIAN_FOLDER)
needs_wordnet = pytest.mark.skipif(not DEBIAN.is_dir(), reason="install Debian's wordnet-base")


@pytest.fixture
def opened(project, monkeypatch):
    monkeypatch.chdir(project.folder)

    def open_list(entries=("tern", "terns", "cat"), name="list.txt", **config):
        project.write(name, entries)
        return open_dictionary(name, LexiconSettings.parse(config))

    return open_list


def meanings(words, word_list):
    return dict(tasks.define(words.split(), word_list).select("word", "meaning").iter_rows())


@needs_wordnet
def test_inflections_are_traced_to_their_base(opened):
    starts = {
        "elephants": "plural of elephant, five-toed pachyderm",
        "children": "plural of child, ",
        "drank": "past tense of drink, to take in liquids",
        "dropped": "past tense of drop, ",
        "written": "past participle of write, ",
        "carries": "present tense of carry, ",
        "tallest": "superlative of tall, ",
    }
    found = meanings(" ".join(starts), opened())
    assert {word: found[word][: len(start)] for word, start in starts.items()} == starts


@needs_wordnet
def test_the_everyday_sense_comes_before_names_abbreviations_slurs_and_false_inflections(opened):
    parts = {"china": "porcelain", "turkey": "bird", "lynx": "wildcat", "dyke": "barrier"}
    parts |= {"took": "of take", "news": "events", "owner": "owns", "bed": "furniture"}
    found = meanings(" ".join(parts), opened())
    assert {word: found[word] for word, part in parts.items() if part not in found[word]} == {}


@needs_wordnet
def test_a_name_an_acronym_or_a_phrase_is_a_meaning_only_if_it_is_typed_as_one(opened):
    words = opened()
    assert set(meanings("paris PARIS nasa iceage mph rpms", words).values()) == {None}
    paris, ice_age = tasks.define(["Paris", "ice age"], words)["meaning"]
    assert paris.startswith("(as Paris) the capital")
    assert ice_age.startswith("(as ice age) ")
    with_names = opened(["cat", "dog", "Paris"], dictionaries={"list": {"keep": ["proper_nouns"]}})
    assert meanings("paris", with_names) == {"paris": paris}


@needs_wordnet
def test_the_notice_is_wordnets_own():
    with (DEBIAN / "data.adv").open() as file:
        theirs = [word for line in file if line[0] == " " for word in line.split()[1:]]
    assert notices.notice_for(["wordnet"]).split() == " ".join(theirs).replace("- ", "").split()
    assert notices.notice_for([notices.GLOSSARY, None]) is None


@needs_wordnet
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The multilingual")
def test_our_reader_finds_the_senses_that_nltk_finds(tmp_path, monkeypatch):
    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Debian's copy lacks the file that this needs."""

    for name in wordnet_download.FILES:
        (tmp_path / name).write_bytes((DEBIAN / name).read_bytes())
    (tmp_path / "lexnames").write_text("".join(f"{n} file{n} 0\n" for n in range(45)))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    theirs = Reader(str(tmp_path), None)
    ours = WordNetTables(wordnet_download.WordNet(DEBIAN)).senses
    sample = sorted(name for name in theirs.all_lemma_names() if name.isalpha())[::97]
    rows = ours.filter(pl.col("written").str.to_lowercase().is_in(sample))
    glosses = rows.select(pl.col("written").str.to_lowercase(), "gloss").rows_by_key("written")
    assert len(sample) > 700
    for word in sample:
        expected = {lemma.synset() for lemma in theirs.lemmas(word)}
        texts = [synset.definition().replace("`", "'") for synset in expected]
        assert all(
            any(text[:12] in gloss or gloss[:12] in text for (gloss,) in glosses[word])
            for text in texts
        )
        assert len(set(glosses[word])) <= len(expected)


@needs_wordnet
def test_the_dictionary_comes_first_then_the_sources_in_order(opened, project):
    project.write("mine.csv", ["word,meaning", "cat,mine", "tern,a sea swallow", "new,fresh"])
    entries = ["word\tdefinition", "cat\ta purring pet", "dog\t"]
    words = opened(entries, "list.tsv", meanings=["mine.csv", "wordnet"])
    found = tasks.define(["CAT", "tern", "terns", "hoer", "news", "zzq"], words)
    in_order = ["dictionary", "mine.csv", "mine.csv", "model-written glossary", "wordnet", None]
    assert found["source"].to_list() == in_order
    assert found["meaning"][2] == "plural of tern, a sea swallow"
    words = opened(entries, "list.tsv", meanings=["wordnet", "mine.csv"])
    assert tasks.define(["cat", "tern"], words)["source"].to_list() == ["dictionary", "wordnet"]


def test_a_file_alone_serves_for_inflections_that_its_meanings_can_have(opened, project):
    project.write("mine.txt", ["tern: a sea swallow", "bake: to cook, in an oven", "see: to view"])
    assert meanings("terns bakes baked terned seed cat", opened(meanings=["mine.txt"])) == {
        "terns": "plural of tern, a sea swallow",
        "bakes": "present tense of bake, to cook, in an oven",
        "baked": "past tense of bake, to cook, in an oven",
        "terned": None,
        "seed": None,
        "cat": None,
    }


@needs_wordnet
def test_the_glossary_and_wordnet_are_for_english_only_and_can_be_switched_off(opened):
    swedish = opened(dictionaries={"list": {"language": "sv"}})
    assert meanings("tern", swedish) == meanings("tern", opened(meanings=[])) == {"tern": None}


def test_words_inflect_by_the_rules_of_spelling():
    cases = """stop past stopped, visit past visited, permit ing permitting, tie ing tying,
        see ing seeing, play past played, carry present carries, undergo participle undergone,
        relay past relayed, box plural boxes, woman plural women, human plural humans"""
    for base, form, expected in map(str.split, cases.split(",")):
        assert inflect(base, form) == expected


@needs_wordnet
def test_define_prints_a_line_for_each_word_and_says_whose_the_meanings_are(opened):
    opened()
    typed = ["Terns", "elephant", "zzq"]
    done = CliRunner().invoke(app, ["define", *typed, "-d", "list.txt", "--json"])
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (first["word"], first["meaning"][:14]) == ("terns", "plural of tern")
    assert (first["source"], second["source"]) == ("model-written glossary", "wordnet")
    assert (third["word"], third["meaning"]) == ("zzq", None)
    assert "Princeton University" in done.stderr
    assert "model-written" in done.stderr


@needs_wordnet
def test_the_workflow_stores_the_meanings(built):
    table = MEANINGS.read(built.folder / "data/processed/small/meanings.parquet")
    assert table.filter(word="toes")["meaning"].item().startswith("plural of toe, ")


def tiny_wordnet():
    """A zip laid out as NLTK's, with one noun."""
    files = dict.fromkeys(wordnet_download.FILES, "") | {
        "index.noun": "quux n 1 0 1 0 00000001\n",
        "data.noun": '00000001 05 n 01 quux 0 000 | a made-up bird; "quuxes fly"\n',
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"wordnet/{name}", text)
    return content.getvalue()


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A machine with no WordNet, and a server on it that sends `content`, or stays silent."""
    released = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            local.requests += 1
            if local.requests <= local.refusals:
                self.send_error(503)
                return
            if local.content is None:
                released.wait()
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(local.content)))
            self.end_headers()
            self.wfile.write(local.content)

        def log_message(self, *_):
            pass

    local = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    local.content, local.requests, local.refusals = tiny_wordnet(), 0, 0
    threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(
        wordnet_download, "URL", f"http://127.0.0.1:{local.server_port}/wordnet.zip"
    )
    monkeypatch.setattr(wordnet_download, "SHA256", hashlib.sha256(local.content).hexdigest())
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "nowhere"))
    monkeypatch.setenv("LEXIGRID_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LEXIGRID_OFFLINE")
    yield local
    released.set()
    local.shutdown()
    local.server_close()


def test_wordnet_is_downloaded_once(server, opened):
    assert meanings("quuxes", opened()) == {"quuxes": "plural of quux, a made-up bird"}
    assert meanings("quux", opened()) == {"quux": "a made-up bird"}
    assert server.requests == 1


def test_a_download_that_fails_is_tried_again(server, opened):
    server.refusals = 1
    assert meanings("quux", opened()) == {"quux": "a made-up bird"}


def test_words_that_the_glossary_has_need_no_download(server, opened):
    words = opened()
    assert all(meanings("hoer terns", words).values())
    assert server.requests == 0
    assert not [note for note in words.notes if "WordNet" in note]


@pytest.mark.parametrize(("content", "why"), [(b"else", "checksum"), (None, "Timeout")])
def test_a_bad_download_is_given_up_told_once_and_not_kept(
    server, opened, monkeypatch, content, why
):
    monkeypatch.setattr(wordnet_download, "PATIENCE", 0.2 if content is None else 30)
    monkeypatch.setattr(wordnet_download, "RETRIES", 0)
    server.content, words = content, opened()
    assert meanings("quux", words) == meanings("quux", words) == {"quux": None}
    (note,) = [note for note in words.notes if "wordnet-base" in note]
    assert why in note
    assert server.requests <= 1
    assert wordnet_download.installed_wordnet() is None


def test_offline_nothing_is_fetched_and_a_later_copy_is_picked_up(
    server, opened, project, monkeypatch
):
    monkeypatch.setenv("LEXIGRID_OFFLINE", "1")
    words = opened()
    assert meanings("quux", words) == {"quux": None}
    assert "LEXIGRID_OFFLINE" in words.notes[-1]
    assert tasks.wordnet_hash(["wordnet"]) is None
    project.write("nltk_data/corpora/wordnet.zip", server.content)
    assert meanings("quux", words) == {"quux": "a made-up bird"}
    assert tasks.wordnet_hash(["wordnet"]) is not None
    assert server.requests == 0
