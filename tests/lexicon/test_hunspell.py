"""The expansion must agree with the real `hunspell` program, both ways."""

import itertools
import os
import re
import shutil
import subprocess

import pytest

from lexigrid.errors import InputError
from lexigrid.lexicon.formats import hunspell
from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading
from lexigrid.lexicon.sources import en_us_file

AFFIXES = """\
SET ISO8859-1
FLAG long
NEEDAFFIX Na
FORBIDDENWORD Fo
ONLYINCOMPOUND Oc
CIRCUMFIX Ci
PFX Un Y 1
PFX Un 0 un .
PFX Re N 1
PFX Re 0 re [^r]
PFX Ge Y 1
PFX Ge 0 ge/Ci .
SFX Tt Y 1
SFX Tt 0 t/CiGe .
SFX Pl Y 2
SFX Pl y ies [^aeiou]y
SFX Pl 0 s [^y]
SFX Ab Y 1
SFX Ab 0 able/PlUn .
SFX Ic Y 1
SFX Ic 0 ic/NaPl .
"""
STEMS = "drink/AbRe try/PlUnRe run/RePl mach/Tt pant/NaPl fug/Oc café/Pl mous/Pl mouss/Fo top/Ic"


def accepted(dic, candidates):
    if not shutil.which("hunspell"):
        pytest.skip("the hunspell program is not installed")
    done = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", dic.with_suffix(""), "-l"],
        input="\n".join(candidates),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        check=True,
    )
    return set(candidates) - set(done.stdout.split())


def expansion(dic):
    table = read_entries(Reading(dic)).table
    return set(table.filter(table["mark"].is_null())["entry"])


def test_special_flags_expand_as_hunspell_reads_them(project):
    project.write("made.aff", AFFIXES.encode("latin-1"))
    dic = project.write("made.dic", "\n".join(["10", *STEMS.split(), ""]).encode("latin-1"))
    stems = [stem.partition("/")[0] for stem in STEMS.split()] + ["trie"]
    endings = ["", "s", "t", "able", "ic"]
    parts = itertools.product(["", "un", "re", "ge"], stems, endings, endings)
    assert expansion(dic) == accepted(dic, sorted(set(map("".join, parts))))
    assert expansion(dic) >= {"undrinkables", "gemacht", "topics", "cafés"}


@pytest.mark.slow
def test_en_us_expands_to_just_what_hunspell_accepts():
    dic = en_us_file()
    forms = {form for form in expansion(dic) if re.fullmatch("[a-z]+", form)}
    assert len(forms) > 75_000
    endings = ["s", "es", "ed", "d", "ing", "ly", "er", "est", "ness", "ment", "able", "ies", "ion"]
    near = {
        made
        for word in sorted(forms)[::25]
        for affix in [*endings, "re", "un", "in", "de", "dis", "con", "pro"]
        for made in (word + affix, word[:-1] + affix, affix + word)
    }
    assert accepted(dic, sorted(forms | near)) == forms


@pytest.mark.parametrize(
    ("affixes", "stems"),
    [
        (b"AF 1\nAF \xe9\nSFX \xe9 Y 1\nSFX \xe9 0 ak .\n", "ház/1".encode()),
        (b"NAME \xe9\nSFX \xa9 Y 1\nSFX \xa9 0 ak .\n", "ház/".encode() + b"\xc3\xa9"),
        (b"FLAG num\nSFX 12 Y 1\nSFX 12 0 ak [^a]z\n", "ház/7,12\tpo:noun".encode()),
        ("FLAG UTF-8\nSFX é Y 1\nSFX é z zak áz\n".encode(), "ház/èé po:noun".encode()),
    ],
    ids=["aliased bytes", "bytes that look like a letter", "numbers", "letters"],
)
def test_each_kind_of_flag_is_read_as_hunspell_reads_it(project, affixes, stems):
    project.write("made.aff", b"SET UTF-8\n" + affixes)
    dic = project.write("made.dic", b"1\n" + stems + b"\n")
    assert expansion(dic) == {"ház", "házak"} == accepted(dic, ["ház", "házak", "házk"])


def test_a_circumfix_needs_both_its_ends(project):
    """As Hunspell's manual says. The program also lets the prefix pass alone."""
    project.write("made.aff", AFFIXES.encode("latin-1"))
    dic = project.write("made.dic", "1\nmach/GeTt\n")
    assert expansion(dic) == {"mach", "gemacht"}
    assert accepted(dic, ["mach", "macht", "gemacht"]) == expansion(dic)


def test_words_are_spelled_as_hunspell_would_print_them(project):
    pairs = ["Q qu", "X x", "XX ks"]
    inward = [f"ICONV {' '.join(pair.split()[::-1])}" for pair in pairs]
    outward = [f"OCONV {pair}" for pair in pairs]
    rules = ["SET UTF-8", "ICONV 3", *inward, "OCONV 3", *outward, "SFX S Y 1", "SFX S 0 eX ."]
    project.write("made.aff", rules)
    dic = project.write("made.dic", "2\naQa/S\nboXX\n")
    assert expansion(dic) == {"aqua", "aquaex", "boks"} == accepted(dic, ["aqua", "aquaex", "boks"])
    project.write("made.aff", ["SET UTF-8", "OCONV 2", "OCONV s_ z", "OCONV _a e"])
    assert expansion(project.write("made.dic", "1\nasas\n")) == {"esaz"}


def test_elisions_are_left_out_only_where_they_would_flood_the_list(load, project, monkeypatch):
    project.write("made.aff", "PFX L Y 1\nPFX L 0 l' .\nSFX S Y 1\nSFX S o i o\n")
    dic = project.write("made.dic", "1\nanno/LS\n")
    assert load(dic).rejected["entry"].to_list() == ["l'anno", "l'anni"]
    monkeypatch.setattr(hunspell, "MOST_FORMS_TO_ITEMISE", 3)
    lean = load(dic)
    assert (lean.words["word"].to_list(), len(lean.rejected)) == (["anni", "anno"], 0)
    assert "Left out 1 affixes" in lean.guesses[0]
    assert len(load(dic, keep=["apostrophes"]).words) == 4


def test_affixes_that_multiply_past_the_limit_are_refused(project):
    rules = [f"{kind} A 0 x{n} ." for kind in ("SFX", "PFX") for n in range(100)]
    project.write("made.aff", ["SFX A Y 100", *rules[:100], "PFX A Y 100", *rules[100:]])
    with pytest.raises(InputError, match="limit of 10 million forms"):
        expansion(project.write("made.dic", ["2000", *(f"w{n}/A" for n in range(2000))]))


def test_a_broken_affix_file_is_named_with_its_line(project):
    project.write("made.aff", "SET UTF-8\nSFX A Y many\n")
    with pytest.raises(InputError, match=r"made\.aff, line 2"):
        expansion(project.write("made.dic", "1\ncat/A\n"))
