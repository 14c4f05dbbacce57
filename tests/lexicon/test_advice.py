"""Each piece of advice in a message leads to the words, for a file that is given by its path."""

import re

import pytest
import yaml
from typer.testing import CliRunner

from lexigrid.cli import app
from lexigrid.errors import InputError
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.lexicon.tasks import open_dictionary

ADVICE = re.compile(r'[Ss]et dictionaries\.("[^"]+"|[^.]+)\.(\w+) to (\[[^\]]*\]|[^\s,.]+)')
RUSSIAN = ["кошка", "лошадь"]
PAIRS = "cat dog\nemu fox\nram\n"


def opened(path, **dictionaries):
    return open_dictionary(str(path), LexiconSettings.parse({"dictionaries": dictionaries}))


def message(path, **dictionaries):
    try:
        return "\n".join(opened(path, **dictionaries).notes)
    except InputError as error:
        return str(error)


def followed(path, setting, **dictionaries):
    """The words, once the setting has the value that the message gives for it."""
    advice = {found[1]: found for found in ADVICE.findall(message(path, **dictionaries))}
    key, _, value = advice[setting]
    key = key.strip('"')
    dictionaries[key] = dictionaries.get(key, {}) | {setting: yaml.safe_load(value)}
    return opened(path, **dictionaries).words["word"].to_list()


@pytest.mark.parametrize(
    ("content", "setting", "expected"),
    [
        (PAIRS, "format", "cat dog emu fox ram"),
        ("cat dog\n", "format", "cat dog"),
        ("ice cream\nhot dog\nram\n", "keep", "hotdog icecream ram"),
        ("cat, dog, emu\nfox, gnu, hen\n", "format", "cat dog emu fox gnu hen"),
        ('[["cat", "dog"], ["emu", "fox"]]', "format", "cat dog emu fox"),
        ("2\ncat/S\ndog/S\n", "most_affixes", "cat dog"),
        ("3\ncat/dog\nemu\n", "format", "emu"),
        ("Paris\nRome\nOslo\ncat\n", "keep", "cat oslo paris rome"),
        ("x-ray\nt-bone's\ncat\n", "keep", "cat tbones xray"),
        ("a\nb\n", "keep", "a b"),
        (["cat", *["DOG"] * 9], "capitals_mark_names", "cat"),
    ],
)
def test_the_setting_that_a_message_gives_keeps_the_words(project, content, setting, expected):
    assert followed(project.write("mine.txt", content), setting) == expected.split()


@pytest.mark.parametrize("file", ["enable.txt", "words.v2.txt", "taken.txt", "bare"])
def test_advice_works_whatever_the_file_is_called(project, monkeypatch, file):
    monkeypatch.chdir(project.folder)
    project.write(file, PAIRS)
    taken = {"path": str(project.write("other/taken.txt", ["yak"]))}
    assert len(followed(file, "format", taken=taken)) == 5


def test_too_many_letters_are_mended_by_the_alphabet_that_is_offered(project):
    common = [chr(0x4E00 + n) * 3 for n in range(64)]
    assert followed(project.write("mine.txt", [*common, "ab"]), "alphabet") == common


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("cat\n", {"min_score": 5}),
        ("cat\n", {"member": "a.txt"}),
        ("cat\n", {"most_affixes": 1}),
        ('<d:all><d:entry d:title="cat"/></d:all>', {"column": "2"}),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused_until_it_is_unset(project, content, options):
    assert followed(project.write("mine.txt", content), *options, mine=options) == ["cat"]


@pytest.mark.parametrize(
    "rules",
    [
        "COMPLEXPREFIXES\n",
        "".join(
            f"{kind} {flag} Y 200\n" + "".join(f"{kind} {flag} 0 x{n}/BN .\n" for n in range(200))
            for kind, flag in (("SFX", "A"), ("SFX", "B"), ("PFX", "C"))
        ),
    ],
    ids=["two prefixes", "endless"],
)
def test_a_hunspell_file_that_is_refused_loads_with_fewer_affixes(project, rules):
    project.write("mine.aff", "SET UTF-8\nNEEDAFFIX N\n" + rules)
    assert followed(project.write("mine.dic", "1\ncat/AC\n"), "most_affixes") == ["cat"]


def test_a_hunspell_file_loads_once_its_affixes_are_beside_it(project):
    assert "mine.aff beside it and the name mine.dic" in message(
        project.write("mine.txt", "1\ncat/S\n")
    )
    project.write("mine.aff", "SFX S Y 1\nSFX S 0 s .\n")
    assert opened(project.write("mine.dic", "1\ncat/S\n")).words["word"].to_list() == [
        "cat",
        "cats",
    ]


def test_a_file_under_add_works_where_the_message_moves_it(project):
    path, more = project.write("mine.txt", ["cat"]), str(project.write("more.txt", ["dog"]))
    assert "Move it to dictionaries.mine.add_files" in message(path, mine={"add": [more]})
    assert opened(path, mine={"add_files": [more]}).words["word"].to_list() == ["cat", "dog"]


def test_a_language_without_frequencies_can_borrow_another_s(project):
    path = project.write("mine.txt", ["kato"])
    with pytest.raises(InputError, match=r"dictionaries\.mine\.wordfreq_language to one of: .*da"):
        _ = opened(path, mine={"language": "eo"}).zipf
    assert len(opened(path, mine={"language": "eo", "wordfreq_language": "da"}).zipf) == 1


def test_a_user_s_own_file_needs_no_setting(project):
    words = opened(project.write("mine.txt", ["cat"]))
    for content in ("CAT Café\nemu\n", "cat, café,\nemu, cat\n", "word,n\ncat,1\ncafé,2\nemu,3\n"):
        assert words.read_words(project.write("found.txt", content)) == ["cat", "cafe", "emu"]
    assert words.read_words(project.write("found.txt", "")) == []
    with pytest.raises(InputError, match="Save it as UTF-8"):
        words.read_words(project.write("found.txt", "\n".join(RUSSIAN).encode("cp1251")))
    assert words.read_words(project.write("found.txt", "\n".join(RUSSIAN))) == RUSSIAN


def test_the_command_counts_its_drops_once_and_can_list_them(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write("mine.txt", ["cat", "dog", "città", "x-ray", "cat", "a\x1b[2J", "emu"])
    plain, rejected = (
        CliRunner().invoke(app, ["words", "-d", "mine.txt", *flag]) for flag in ([], ["--rejected"])
    )
    assert plain.stdout.split() == ["cat", "citta", "dog", "emu"]
    line = "Kept 4 of 7 entries. Dropped 3: 1 duplicate, 1 hyphenated, 1 not letters."
    assert plain.stderr.count(line) == 1
    assert "most entries" not in plain.stderr
    assert rejected.stdout == "x-ray\thyphenated\ncat\tduplicate\na [2J\tnot letters\n"


def test_a_list_of_phrases_to_exclude_takes_no_word_of_theirs(words, project):
    phrases = str(project.write("out.txt", ["ice cream", "hot dog", "emu"]))
    assert words(["ice", "dog", "emu"], exclude_files=[phrases]) == ["dog", "ice"]
