"""Users' files of meanings and clues, as they are really typed and saved."""

import json

import pytest

from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.files import read_glossary


@pytest.fixture
def read(tmp_path):
    def read_text(text, name="a.csv", columns=("word", "text"), **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_glossary(tmp_path / name, Letters(), **options).select(columns).rows()

    return read_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "word,meaning\nTern,a gull, but small\ncat,pet"),
        ("a.txt", "TERN:a gull, but small\nCAT:pet"),
        ("a.csv", "word,meaning,\nTern,a gull, but small\ncat,pet,my note"),
        ("a.csv", "word,meaning,note\nTern,a gull, but small\ncat,pet,mine"),
        ("a.csv", "word,meaning,year\nTern,a gull, but small,1999\ncat,pet,2001"),
        ("a.csv", "word, meaning, year\nTern, a gull, but small, 1999\ncat, pet, 2001"),
        ("a.csv", "My clues,\n,\nWort,Erklärung,Nr\ntern,a gull, but small,1\ncat,pet,2"),
        ("a.csv", "Clue;Answer\na gull, but small;TERN\npet;CAT"),
        ("a.csv", "Clue,Answer\na gull, but small,TERN\npet,CAT"),
        ("a.csv", 'tern,"a gull, but small"\ncat,pet'),
        ("a.csv", 'tern,"a gull,\nbut small"\n"",""\ncat,pet'),
        ("a.csv", "tern,a gull, but small\ncat,pet"),
        ("a.csv", "tern,a gull, but small,50\ncat,pet,60"),
        ("a.csv", "a gull, but small,TERN\npet,CAT"),
        ("a.csv", '"a gull, but small",tern\npet,cat'),
        ("a.txt", "a gull, but small|TERN\npet|CAT"),
        ("a.tsv", 'tern\t"a gull, but small"\ncat\tpet'),
        ("a.tsv", '"tern"\t"a gull, but small"\n"cat"\t"pet"'),
        ("a.tsv", "abc\t1999\tTERN\ta gull, but small\nabc\t2001\tCAT\tpet"),
        ("a.txt", "tern\tn\ta gull, but small\ncat\tn\tpet"),
        ("a.txt", "TERN;50;a gull, but small\nCAT;60;pet"),
        ("a.txt", "tern - a gull, but small\ncat - pet"),
        ("a.txt", "TERN a gull, but small\nCAT pet"),
        ("a.txt", "#separator:tab\n#deck column:1\nX\ttern\ta gull, but small\nX\tcat\tpet"),
        ("a.csv", "Birds\nword,meaning\ntern,a gull, but small\ncat,pet"),
        ("a.json", '{"tern": "a gull, but small", "cat": "pet"}'),
    ],
)
def test_a_file_of_meanings_may_take_many_forms(read, name, text):
    assert read(text, name) == [("tern", "a gull, but small"), ("cat", "pet")]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_the_clue_may_come_before_the_answer(read, name, case):
    clues = [("wrap", "Finish filming"), ("hare", "Field runner"), ("smash", "#1 hit")]
    assert read("".join(f"{clue},{case(word)}\n" for word, clue in clues), name) == clues


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize(
    "clue",
    [
        '"Cut!" follower, at last',
        '"Cut," he said',
        'Say "cut"',
        '"A" or "B"',
        "1,000; or so",
        '12"',
    ],
)
def test_quotes_and_separators_in_a_clue_are_kept_as_typed(read, mark, clue):
    rows = [
        ("pubid", "answer", "clue", "year"),
        ("x", "WRAP", clue, "1"),
        ("x", "HARE", "Pet", "2"),
    ]
    found = read("\n".join(map(mark.join, rows)), columns=("word", "text", "year"))
    assert found == [("wrap", clue, "1"), ("hare", "Pet", "2")]


def test_a_clue_that_is_all_quotation_keeps_its_quotes_unless_a_program_added_them(read):
    assert read('HI\t"Hello!"\nHARE\tPet', "a.tsv")[0] == ("hi", '"Hello!"')
    assert read('HI\t"""Hello!"""\nHARE\tPet', "a.tsv")[0] == ("hi", '"Hello!"')


def test_a_comma_far_down_a_quoted_file_cuts_nothing(read):
    text = 'answer,clue,grid\nHI,"Oh, you",\n' + "HARE,Pet,\n" * 500 + "WRAP,Stop,at last,"
    assert read(text, columns=("text", "grid"))[-1] == ("Stop,at last", None)


@pytest.mark.parametrize(
    "first", ["word,Promise", "WORD,Promise", "answer,A reply", "clue,Hint", "entry,Way in"]
)
def test_a_first_row_is_no_header_just_because_its_word_could_head_a_column(read, first):
    word, clue = first.split(",")
    other = "HARE" if word.isupper() else "hare"
    assert read(f"{first}\n{other},Field runner") == [
        (word.lower(), clue),
        ("hare", "Field runner"),
    ]


def test_a_clue_need_have_no_letter(read):
    assert read("four,2+2\nyear,1984") == [("four", "2+2"), ("year", "1984")]


def test_a_file_in_its_languages_windows_code_page_is_read(tmp_path):
    (tmp_path / "a.csv").write_bytes("řeka,vodní tok\nměsto,větší obec\n".encode("cp1250"))
    table = read_glossary(tmp_path / "a.csv", Letters(language="cs"))
    assert table.select("written", "text").rows() == [
        ("řeka", "vodní tok"),
        ("město", "větší obec"),
    ]


def test_a_phrase_is_also_given_as_it_was_typed(read):
    assert read("Ice age,Cold spell", columns=("word", "written")) == [("iceage", "Ice age")]


def test_a_table_with_both_gives_its_clues_as_clues_and_its_meanings_as_meanings(read):
    text = "word,meaning,clue\ntern,a seabird,Gull's kin"
    assert read(text) == [("tern", "a seabird")]
    assert read(text, kind="clues file") == [("tern", "Gull's kin")]


NESTED = {
    "keyed": lambda w, a, b: {w: {"word": w, "meanings": [{"def": a, "example": "x"}, {"def": b}]}},
    "by part": lambda w, a, b: {w: {"noun": [a], "verb": [b]}},
    "numbered": lambda w, a, b: {w: {"MEANINGS": {"1": ["Noun", a, []], "2": ["Verb", b, []]}}},
    "listed": lambda w, a, b: {w: [{"pos": "n", "definition": a}, {"definition": b}]},
    "wrapped": lambda w, a, b: {"title": "Mine", "entries": [{"term": w, "definitions": [a, b]}]},
    "wrapped keys": lambda w, a, b: {"meta": {"description": "Mine"}, "words": {w: [a, b]}},
    "rows": lambda w, a, b: [["word", "clue"], [w, a], [w, b]],
    "web": lambda w, a, b: [
        {"word": w, "meanings": [{"definitions": [{"definition": a}, {"definition": b}]}]}
    ],
}


@pytest.mark.parametrize("shape", NESTED)
@pytest.mark.parametrize("word", ["hare", "data", "word"])
def test_nested_json_gives_each_sense_in_order(read, shape, word):
    text = json.dumps(NESTED[shape](word, "field runner", "to dash"))
    assert read(text, "a.json") == [(word, "field runner"), (word, "to dash")]


def test_in_a_wiktionary_extract_a_word_comes_before_a_name(read):
    records = [
        {"word": "Hare", "pos": "name", "senses": [{"glosses": ["A surname."]}]},
        {"title": "hares", "redirect": "hare"},
        {"word": "zzq", "pos": "noun", "senses": [{"tags": ["no-gloss"]}]},
        {
            "forms": [{"form": "hares"}],
            "synonyms": [{"word": "puss", "sense": "animal"}],
            "senses": [{"examples": [{"text": "Run!"}], "glosses": ["A field runner."]}],
            "word": "hare",
        },
    ]
    found = read("\n".join(map(json.dumps, records)), "a.jsonl")
    assert found == [("hare", "A field runner."), ("hare", "A surname.")]


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("a.txt", "", "a meanings file has a word and its text"),
        ("a.txt", "tern\ncat", "a meanings file has a word and its text"),
        ("a.csv", "word,clue", "a meanings file has a word and its text"),
        ("a.csv", 'word,clue\ntern,"a gull\ncat,pet', "a quote is not closed in the row 'tern"),
        ("a.csv", "word,pos,one,two\ntern,n,a gull,a bird", "several columns could hold"),
        ("a.json", '["tern"]', "no word in the JSON has a text"),
        ("a.json", '{"tern": "a gull",\n}', "not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, name, text, why):
    with pytest.raises(InputError, match=f"{name}.*: {why}"):
        read(text, name)
