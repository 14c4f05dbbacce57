"""A file that cannot be a dictionary is refused, with its cause."""

import gzip
import random
import resource
import zipfile

import polars as pl
import pytest

from lexigrid.errors import InputError
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.sources import chosen_sources

MEGABYTE = 2**20
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
ENTITY_BOMB = f'<?xml version="1.0"?>\n<!DOCTYPE d [<!ENTITY a0 "ha">{LAUGHS}]><d>&a10;</d>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        ("# only a comment\n", "is empty"),
        ("id,word,pos\n", "is empty"),
        ("a\nb\n", r"left no words.*2 one letter"),
        (b"%PDF-1.7\nstream\n", "binary file or a document"),
        (b"cat\ndog\x00\n", "line 2: it holds a zero byte"),
        ("été\nnaïve\n".encode() + b"caf\xe9\n", "not all UTF-8"),
        (gzip.compress(b"cat\n" * 1000)[:-9], "archive is damaged"),
        (b"PAR1 and no more", "Parquet cannot be read"),
        ('["cat",\n"dog"', "line 2: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('word,n\ncat,1\n"dog,2\nemu,3\n', "line 3: a quote is not closed"),
        ("<html><p>Not found</p></html>", "XML or HTML"),
        ('<d:all>\n<d:entry d:title="cat">\n</d:all>', "line 3: not valid XML"),
        (
            [chr(0x4E00 + n) * 2 for n in range(65)],
            "65 different letters, and the most is 64",
        ),
    ],
    ids=range(15),
)
def test_a_bad_file_is_named_with_its_cause(load, content, message):
    with pytest.raises(InputError, match=rf"list\.txt.*{message}"):
        load(content)


def packed(chunk, times):
    return lambda path: path.write_bytes(gzip.compress(chunk) * times)


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("words.txt", "w") as file,
    ):
        for _ in range(257):
            file.write(b"a" * MEGABYTE)


def sparse(path):
    with path.open("wb") as file:
        file.truncate(257 * MEGABYTE)


def long_parquet(path):
    pl.select(word=pl.repeat("ab", 10_000_001)).write_parquet(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: path.write_bytes(random.Random(1).randbytes(100_000)), "binary file"),
        (lambda path: path.write_text("1\n2\n3\n"), "left no words"),
        (lambda path: path.write_text(ENTITY_BOMB), "line 2: it defines XML entities"),
        (packed(b"a" * MEGABYTE, 4000), "256 MB"),
        (zip_bomb, "256 MB"),
        (sparse, "256 MB"),
        (packed(b"ab\n" * 1_000_001, 10), "10 million"),
        (long_parquet, "10 million"),
        (packed((b"a" * 255 + b"\n") * 4096, 250), "no words"),
        (packed(b"cat dog " * (MEGABYTE // 8), 250), "line 1: it is longer than 64 MB"),
    ],
)
def test_the_command_refuses_within_two_gigabytes(project, write, message):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    write(project.folder / "list")
    done = project.lexigrid("words", "-d", "list", status=2, preexec_fn=cap, timeout=120)
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_two_dictionaries_cannot_share_a_folder(project):
    first, second = (str(project.write(f"{side}/words.txt", ["cat"])) for side in "ab")
    with pytest.raises(InputError, match="would share the name 'words'"):
        chosen_sources(LexiconSettings(dictionary=first, compare=[second]))


def test_a_word_that_yaml_reads_as_false_is_not_lost():
    with pytest.raises(InputError, match=r"dictionaries\.mine\.add: .*Quote them"):
        LexiconSettings.parse({"dictionaries": {"mine": {"add": [False]}}})
