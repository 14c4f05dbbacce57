"""The same words give the same dictionary, whatever form they are saved in."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigrid.errors import InputError

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = ["aa", "cat", "dog", "false", "lava", "nan", "null", "rose", "true", "zebra"]


def each(line, head="", tail=""):
    def write(words):
        rows = (
            line.format(w=w, u=w.upper(), t=w.title(), n=n * n + 7) for n, w in enumerate(words)
        )
        return head + "".join(f"{row}\n" for row in rows) + tail

    return write


FORMS = {
    "plain.txt": each("{w}"),
    "untidy.txt": each(" \t{w}  \n", "# a comment\nA list of words\n\n"),
    "quoted.txt": each('"{w}"'),
    "source.txt": each("  '{w}',"),
    "upper.txt": each("{u}", "SOWPODS word list, 2nd edition\n\n"),
    "title.txt": each("{t}"),
    "scrabble.txt": each("{u} a thing, or another [n -S]"),
    "collins.txt": each("{u}\t(Scots) a thing; also X [n -S]", "Words (2019). With meanings.\n\n"),
    "glossary.txt": each("{w}: a kind of thing"),
    "count-first.txt": each("   {n} {u}"),
    "count-last.txt": each("{w} {n}"),
    "crossword.txt": each("{u};50"),
    "12dicts.txt": each("{w}%"),
    "one-column.csv": each("{w}", "word\n"),
    "header.csv": each('{n},{w},"a thing, or so"', "id,Word,meaning\n"),
    "semicolons.csv": each("{w};{n},5", "Exported list;\n\nWort;Anzahl\n"),
    "bars.txt": each("{n}|{w}|noun"),
    "headerless.tsv": each("{w}\t{n}"),
    "array.json": json.dumps,
    "objects.json": lambda words: json.dumps([{"n": 1, "word": w} for w in words], indent=1),
    "keyed.json": lambda words: json.dumps(dict.fromkeys(words, "a thing")),
    "wrapped.json": lambda words: json.dumps({"title": "Mine", "words": words}),
    "lines.jsonl": each('{{"word": "{w}"}}'),
    "apple.xml": each('<d:entry d:title="{w}"><p>x</p></d:entry>', "<d:all>\n", "</d:all>"),
    "dict_body": each("<o:ent><o:hw><b>{w}</b></o:hw><o:ps> noun </o:ps></o:ent>"),
}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=6)
@given(
    made_up=st.lists(st.text("abcdeilmnorstxé", min_size=2, max_size=8), min_size=4, max_size=20),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    packing=st.sampled_from(["", ".gz", ".zip"]),
)
def test_every_form_gives_the_same_words(load, form, made_up, encoding, ending, packing):
    written = [*(word.replace("éé", "é") + "s" for word in made_up), "null", "nan", "true", "false"]
    data = FORMS[form](written).replace("\n", ending).encode(encoding)
    data = {"": data, ".gz": gzip.compress(data), ".zip": zipped({form: data})}[packing]
    lexicon = load(data, form + packing, language="fr")
    assert lexicon.words["word"].to_list() == sorted({w.replace("é", "e") for w in written})
    assert lexicon.about["entries"][0] == len(set(written) if form == "keyed.json" else written)


@pytest.mark.parametrize(
    "name", sorted(path.name for path in FIXTURES.iterdir() if path.suffix != ".aff")
)
def test_each_fixture_holds_the_same_ten_words(words, name):
    assert words(FIXTURES / name) == WORDS


def test_parquet_is_read_by_its_column_names(words, tmp_path):
    pl.DataFrame({"count": range(10), "word": WORDS}).write_parquet(tmp_path / "list.parquet")
    assert words(tmp_path / "list.parquet") == WORDS


def test_the_command_prints_words_as_results_and_each_guess_once(project):
    for _ in ("cold", "cached"):
        done = project.lexigrid("words", "--dictionary", FIXTURES / "scrabble.txt")
        assert done.stdout.splitlines() == WORDS
        assert done.stderr.count("with definitions") == 1


@pytest.mark.parametrize("name", ["scrabble.txt", "header.csv", "apple.xml", "apple-body.txt"])
def test_definitions_are_kept(load, name):
    assert load(FIXTURES / name).words["definition"][0].startswith("rough, cindery lava")


def test_a_crossword_list_obeys_its_minimum_score(load):
    lexicon = load(["Paris;50", "ETUI;25", "cat;60"], min_score=50)
    assert lexicon.words["word"].to_list() == ["cat", "paris"]
    assert lexicon.rejected.rows() == [("ETUI", "low score")]


@pytest.mark.parametrize(
    ("file", "content", "expected"),
    [
        ("a.txt", "cat\ndog\nword\nzebra\n", "cat dog word zebra"),
        ("a.txt", "word\ncat\ndog\nzebra\n", "cat dog zebra"),
        ("a.csv", "word,12\ncat,7\n", "cat word"),
        ("a.txt", "aa\n\nab\nad\n", "aa ab ad"),
        ("a.txt", "Words\n\nAA\nAB\nAD\n", "aa ab ad"),
        ("a.txt", "SOWPODS word list\nAA\nAB\nAD\n", "aa ab ad"),
        ("a.txt", "cat, dog, emu", "cat dog emu"),
        ("a.txt", "cat # a pet\n\tdog\nemu\t\n", "cat dog emu"),
        ("a.csv", "word,n\ncat,1\nTRUE,2\ndog,3\nTotal,6\n", "cat dog true"),
        ("a.csv", "word,n\ncat,1\ndog,3\ntotal,6\n", "cat dog total"),
        ("a.csv", 'word,meaning\ncat,"a pet\nthat purrs"\ndog,a pet\n', "cat dog"),
        ("a.tsv", 'cat\t9\n"\t8\ndog\t7\n"\t5\nemu\t1\n', "cat dog emu"),
        ("a.tsv", 'cat\t9\n"so"-so\t8\ndog\t7\n', "cat dog"),
        ("a.tsv", '"cat"\t"a pet"\n"dog"\t"a\nbig pet"\n"emu"\t"a bird"\n', "cat dog emu"),
        ("a.json", '["cat", true, null]', "cat null true"),
        ("a.json", '{"c": ["cat"], "d": ["dog", "doe"]}', "cat doe dog"),
    ],
)
def test_lists_that_invite_a_misreading(words, file, content, expected):
    assert words(content, file) == expected.split()


@pytest.mark.parametrize(
    ("content", "setting", "value", "expected"),
    [
        ("lemma,form\ngo,went\nbe,was\n", "column", "form", "was went"),
        ("cat,chat\ndog,chien\n", "column", 2, "chat chien"),
        ("кошка лошадь".replace(" ", "\n").encode("cp1251"), "encoding", "cp1251", "кошка лошадь"),
        (zipped({"a.txt": "cat\n", "b.txt": "dog\n"}), "member", "b.txt", "dog"),
        (
            "cat a small pet\ndog a big pet\nemu a big bird\n",
            "format",
            "definitions",
            "cat dog emu",
        ),
        ("2\ncat/S\ndog\n", "format", "lines", "dog"),
        (["cat", *["DOG"] * 9], "capitals_mark_names", False, "cat dog"),
    ],
)
def test_an_unsafe_guess_names_the_setting_that_decides(words, content, setting, value, expected):
    with pytest.raises(InputError, match=rf"list\.txt.*Set dictionaries\.mine\.{setting} to"):
        words(content)
    assert words(content, **{setting: value}) == expected.split()


def test_a_zip_s_readme_is_not_its_word_list(words):
    assert words(zipped({"README.txt": "hello\n", "__MACOSX/._a": "x", "a": "cat\n"})) == ["cat"]


def test_the_12dicts_sample_keeps_its_plain_lower_case_words(load, outside):
    path = outside("samples/12dicts-3esl.txt")
    lines = path.read_text().splitlines()
    lexicon = load(path)
    assert set(lexicon.words["word"]) == {w for w in lines if w.isalpha() and w.islower() and w[1:]}
    assert lexicon.about["entries"][0] == len(lines)


def test_the_other_samples_are_read_whole(load, outside):
    for name in ("wordnik-quoted.txt", "opensubtitles-en.txt", "opensubtitles-fr.txt"):
        assert (
            load(outside(f"samples/{name}"), language="fr" if "fr" in name else None).about[
                "entries"
            ][0]
            == 5000
        )
    scowl = outside("samples/scowl-10.json")
    assert set(load(scowl).words["word"]) == set(
        json.loads(scowl.read_text().replace("é", "e"))
    ) - {"a"}
    path = outside("samples/apple-dictionary.xml")
    apple = load(path, language="sv")
    assert apple.about["entries"][0] == path.read_text().count("<d:entry ")
    assert apple.words.filter(word="affektion")["definition"].item() == "affection"
