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
from lexigrid.lexicon.meanings import tasks
from lexigrid.lexicon.meanings import wordnet_download as finding
from lexigrid.lexicon.meanings.grammar import inflect
from lexigrid.lexicon.meanings.wordnet import WordNetTables
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.storage.schemas.meanings import MEANINGS

DEBIAN = Path(finding.DEBIAN_FOLDER)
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
        "terns": "plural of tern, small slender gull",
        "geese": "plural of goose, ",
        "eyes": "plural of eye, the organ of sight",
        "ate": "past tense of eat, to take in solid food",
        "stopped": "past tense of stop, ",
        "written": "past participle of write, ",
        "carries": "present tense of carry, ",
        "dying": "present participle of die, ",
        "tallest": "superlative of tall, ",
        "stets": "present tense of stet, printing: to cancel",
    }
    found = meanings(" ".join(starts), opened())
    assert {word: found[word][: len(start)] for word, start in starts.items()} == starts


@needs_wordnet
def test_the_everyday_sense_comes_before_names_abbreviations_slurs_and_false_inflections(opened):
    parts = {"china": "porcelain", "turkey": "bird", "lynx": "wildcat", "tit": "bird"}
    parts |= {"dyke": "barrier", "he": "man", "who": "person", "sat": "of sit", "news": "events"}
    parts |= {"seed": "fruit", "owner": "owns", "bed": "furniture", "paris": "(as Paris)"}
    found = meanings(" ".join(parts), opened())
    assert {word: found[word] for word, part in parts.items() if part not in found[word]} == {}


@needs_wordnet
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The multilingual")
def test_our_reader_finds_the_senses_that_nltk_finds(tmp_path, monkeypatch):
    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Debian's copy lacks the file that this needs."""

    for name in finding.FILES:
        (tmp_path / name).write_bytes((DEBIAN / name).read_bytes())
    (tmp_path / "lexnames").write_text("".join(f"{n} file{n} 0\n" for n in range(45)))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    theirs = Reader(str(tmp_path), None)
    ours = WordNetTables(finding.WordNet(DEBIAN)).senses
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
    found = tasks.define(["CAT", "tern", "terns", "news", "zzq"], words)
    assert found["source"].to_list() == ["dictionary", "mine.csv", "mine.csv", "wordnet", None]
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
def test_wordnet_is_for_english_only_and_can_be_switched_off(opened):
    swedish = opened(dictionaries={"list": {"language": "sv"}})
    assert meanings("tern", swedish) == meanings("tern", opened(meanings=[])) == {"tern": None}


def test_words_inflect_by_the_rules_of_spelling():
    cases = """stop past stopped, visit past visited, permit ing permitting, tie ing tying,
        see ing seeing, play past played, carry present carries, undergo participle undergone,
        relay past relayed, box plural boxes, woman plural women, human plural humans"""
    for base, form, expected in map(str.split, cases.split(",")):
        assert inflect(base, form) == expected


@needs_wordnet
def test_define_prints_a_line_for_each_word_and_credits_wordnet(opened):
    opened()
    done = CliRunner().invoke(app, ["define", "Terns", "zzq", "-d", "list.txt", "--json"])
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["word"], first["meaning"][:14]) == ("terns", "plural of tern")
    assert (second["word"], second["meaning"]) == ("zzq", None)
    assert "Princeton University" in done.stderr


@needs_wordnet
def test_the_workflow_stores_the_meanings(built):
    table = MEANINGS.read(built.folder / "data/processed/small/meanings.parquet")
    assert table.filter(word="toes")["meaning"].item().startswith("plural of toe, ")


def tiny_wordnet():
    """A zip laid out as NLTK's, with one noun."""
    files = dict.fromkeys(finding.FILES, "") | {
        "index.noun": "tern n 1 0 1 0 00000001\n",
        "data.noun": '00000001 05 n 01 tern 0 000 | a made-up bird; "terns fly"\n',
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
    local.content, local.requests = tiny_wordnet(), 0
    threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(finding, "URL", f"http://127.0.0.1:{local.server_port}/wordnet.zip")
    monkeypatch.setattr(finding, "SHA256", hashlib.sha256(local.content).hexdigest())
    monkeypatch.setattr(finding, "_failures", {})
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
    assert meanings("terns", opened()) == {"terns": "plural of tern, a made-up bird"}
    assert meanings("tern", opened()) == {"tern": "a made-up bird"}
    assert server.requests == 1


@pytest.mark.parametrize(("content", "why"), [(b"else", "checksum"), (None, "no answer")])
def test_a_bad_download_is_tried_once_told_once_and_not_kept(
    server, opened, monkeypatch, content, why
):
    monkeypatch.setattr(finding, "PATIENCE", 1.0)
    server.content, words = content, opened()
    assert meanings("tern", words) == meanings("tern", words) == {"tern": None}
    (note,) = [note for note in words.notes if "wordnet-base" in note]
    assert why in note
    assert server.requests == 1
    assert finding.installed_wordnet() is None


def test_offline_nothing_is_fetched_and_a_later_copy_is_picked_up(
    server, opened, project, monkeypatch
):
    monkeypatch.setenv("LEXIGRID_OFFLINE", "1")
    words = opened()
    assert meanings("tern", words) == {"tern": None}
    assert "LEXIGRID_OFFLINE" in words.notes[-1]
    assert tasks.wordnet_hash(["wordnet"]) is None
    project.write("nltk_data/corpora/wordnet.zip", server.content)
    assert meanings("tern", words) == {"tern": "a made-up bird"}
    assert tasks.wordnet_hash(["wordnet"]) is not None
    assert server.requests == 0
