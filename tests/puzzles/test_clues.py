"""Clues: the written ones, the choice among them, and drafts."""

import re
from collections import Counter

import polars as pl
import pytest
from nltk.stem.snowball import SnowballStemmer

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.selection import Texts
from lexigrid.lexicon.meanings.tasks import prepare_meanings
from lexigrid.lexicon.offensive import family_filter
from lexigrid.puzzles.clues.chooser import ClueChooser
from lexigrid.puzzles.clues.sheet import ClueFile, read_clue_file
from lexigrid.puzzles.clues.written import poor_fill, written_clues
from lexigrid.puzzles.puzzle import Clue
from lexigrid.squares.tasks import merits

EASY_HARE, HARDER_HARE = "Rabbit's cousin", "Tortoise's rival"


def chooser(glosses=None, hidden=(), letters=None, **options):
    table = pl.DataFrame(list((glosses or {}).items()), ["word", "gloss"], orient="row")
    sources = [Texts("mine", table)] if glosses else []
    return ClueChooser(letters or Letters(), sources, hidden, **options)


def clue_for(answer, *others, **options):
    clue = chooser(**options).clues([answer, *others]).get(answer)
    return clue and clue.text


def sheet(**clues):
    return ClueFile("clues.csv", True, clues, {})


def plain_words(text):
    return re.findall("[a-z]+", text.lower())


@pytest.fixture(scope="module")
def hidden(en_us):
    return set(family_filter(en_us.settings.offensive, en_us.letters))


def test_every_short_word_of_the_default_fill_has_two_written_clues(en_us, hidden):
    short = merits(en_us).filter(pl.col("word").str.len_chars().is_between(3, 5))
    words = set(short.filter(pl.col("familiarity") >= 3)["word"]) - hidden
    assert len(words) > 4000
    assert len(words & poor_fill()) < 100
    words |= set(short.filter(pl.col("zipf") >= 3)["word"]) & written_clues().keys()
    assert [word for word in words - poor_fill() if len(written_clues().get(word, ())) < 2] == []


def test_written_clues_are_short_safe_and_free_of_their_answers(en_us, hidden):
    assert written_clues().keys() <= set(en_us.words["word"]) - hidden
    for answer, clues in written_clues().items():
        for clue in clues:
            assert 0 < len(clue) <= 60, answer
            assert clue.isascii(), answer
            assert answer not in clue.lower()
            assert hidden.isdisjoint(plain_words(clue)), answer


def test_no_written_clue_holds_a_word_with_its_answers_stem():
    stem = SnowballStemmer("english").stem
    texts = {answer: set(plain_words(" ".join(clues))) for answer, clues in written_clues().items()}
    stems = {word: stem(word) for word in set(texts).union(*texts.values())}
    assert [a for a, words in texts.items() if stems[a] in map(stems.get, words)] == []


def test_no_two_answers_share_a_written_clue():
    counts = Counter(clue.lower() for clues in written_clues().values() for clue in clues)
    assert [clue for clue, count in counts.items() if count > 1] == []


def test_a_written_clue_needs_no_meanings_and_is_no_draft():
    assert chooser().clues(["hare"]) == {"hare": Clue(EASY_HARE, "model-written", False)}
    assert clue_for("hare", level="harder") == HARDER_HARE
    assert clue_for("hare", letters=Letters(language="sv")) is None


@pytest.mark.parametrize("other", ["rabbit", "rabbits", "cousinly"])
def test_a_clue_that_holds_another_answer_or_its_form_gives_way(other):
    assert clue_for("hare", other) == HARDER_HARE
    assert clue_for("hare", other, "rivals") is None


def test_a_little_word_is_no_form_of_a_longer_one():
    assert clue_for("fry", "inner") == "Cook in oil"


@pytest.mark.parametrize(
    ("other", "gloss"),
    [("abode", "abodes"), ("mice", "mouse"), ("ran", "running"), ("baker", "bake"), ("icy", "ice")],
)
def test_irregular_and_derived_forms_of_other_answers_are_kept_out(other, gloss):
    assert clue_for("quux", other, glosses={"quux": f"{gloss}; fair"}) == "Fair"


@pytest.mark.parametrize(
    ("other", "gloss", "is_held"),
    [
        ("heart", "heartbeat", True),
        ("beats", "heartbeat", True),
        ("sun", "sunrise", True),
        ("sight", "unsightly", True),
        ("ear", "heartbeat", False),
    ],
)
def test_an_answer_that_is_part_of_a_longer_word_is_kept_out(other, gloss, is_held):
    assert (clue_for("quux", other, glosses={"quux": f"{gloss}; fair"}) == "Fair") == is_held


def test_the_fewest_answers_that_spoil_a_clue_are_named():
    assert chooser().spoilers("hare", ["hare", "rabbit", "mole"]) == []
    assert chooser().spoilers("hare", ["hare", "rabbit", "cousin", "rivals"]) == ["rivals"]
    files = [ClueFile("mine.csv", False, {"hare": Clue("Hare, not a mole", "", False)}, {})]
    assert chooser(files=files).spoilers("hare", ["hare", "rabbit", "mole"]) == ["mole"]


def test_a_theme_word_gets_a_draft_only_if_other_theme_words_spoil_its_written_clues():
    answers, glosses = ["hare", "rabbit", "rival"], {"hare": "a leporid"}
    assert chooser(glosses, theme=answers).clues(answers)["hare"] == Clue("Leporid", "mine", True)
    assert chooser(glosses, theme=answers).spoilers("hare", answers) == []
    assert chooser(glosses, theme=answers[:2]).spoilers("hare", answers) == ["rival"]


def test_a_word_that_returns_gets_another_clue_while_it_has_one():
    assert clue_for("hare", earlier={"hare": [EASY_HARE]}) == HARDER_HARE
    assert clue_for("hare", earlier={"hare": [HARDER_HARE]}, level="harder") == EASY_HARE
    assert clue_for("hare", earlier={"hare": [EASY_HARE, HARDER_HARE]}) == EASY_HARE


def test_a_grid_that_would_force_an_earlier_clue_on_a_word_is_named():
    once = chooser(earlier={"hare": [EASY_HARE]})
    assert once.needless_repeats(["hare", "mole"]) == []
    assert once.needless_repeats(["hare", "rival"]) == ["hare"]
    assert chooser(earlier={"hare": [EASY_HARE, HARDER_HARE]}).needless_repeats(["hare"]) == []


def test_a_written_clue_with_a_word_that_the_user_hides_is_not_used():
    assert clue_for("hare", hidden={"rabbit"}) == HARDER_HARE


def test_a_fill_may_use_good_words_with_a_written_clue_or_a_draft():
    words = pl.Series(["hare", "quux", "xyzzy", "mun", "the"])
    choosing = chooser({"quux": "a placeholder", "mun": "a town", "xyzzy": "xyzzyish"})
    assert choosing.usable(words) == ["hare", "quux"]
    assert choosing.usable(words, drafts=False) == ["hare"]
    assert choosing.clues(["quux", "xyzzy"]) == {"quux": Clue("Placeholder", "mine", True)}


def test_the_editors_clue_comes_first_unless_it_refers_to_another_entry(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("Date,Word,Clue\n1/2/2020,HARE,See 17-Across\n1/3/2020,HARE,Field runner\n")
    files = [read_clue_file(path, Letters(), print), sheet(hare=Clue("Later", "x", False))]
    assert chooser(files=files).clues(["hare"]) == {"hare": Clue("Field runner", "mine.csv", False)}


def test_a_written_clue_in_a_sheet_is_kept_but_is_not_the_editors():
    files = [sheet(hare=Clue(HARDER_HARE, "model-written", False))]
    assert chooser(files=files).own_clues(["hare"]) == {}
    assert clue_for("hare", files=files) == HARDER_HARE
    assert clue_for("hare", "rival", files=files) == EASY_HARE
    easy = [sheet(hare=Clue(EASY_HARE, "model-written", False))]
    assert clue_for("hare", files=easy, level="harder") == HARDER_HARE


@pytest.mark.parametrize(
    ("row", "clue"),
    [
        (Clue("Placeholder", "mine", True), Clue("Placeholder", "mine", True)),
        (Clue("Placeholder", "mine", False), Clue("Placeholder", "mine", False)),
        (Clue("Stand-in", "mine", True), Clue("Stand-in", "clues.csv", False)),
    ],
)
def test_a_draft_stays_one_until_the_editor_accepts_or_changes_it(row, clue):
    choosing = chooser({"quux": "a placeholder"}, files=[sheet(quux=row)])
    assert choosing.clues(["quux"]) == {"quux": clue}


def test_the_faults_of_an_editors_clue_are_named():
    clues = {"hare": Clue("Darn hare, no mole", "mine.csv", False), "mole": Clue("Spy", "", False)}
    assert [line.split(" holds ")[1] for line in chooser(hidden={"darn"}).warnings(clues)] == [
        "an offensive word, 'darn'.",
        "its answer.",
        "'mole', another answer of its grid.",
    ]


@pytest.mark.parametrize(
    ("word", "base", "gloss", "clue"),
    [
        ("quuxes", "quux", "a small gull", "Small gulls"),
        ("quuxes", "quux", "a hill or mound", "Hill or mound (plural)"),
        ("quuxed", "quux", "to take in food", "Took in food"),
        ("quuxes", "quux", "to cut or tear", "Cut or tear (present tense)"),
        ("quuxing", "quux", "to swallow fast", "Swallowing fast"),
        ("quuxed", "quux", "to formally end", "Formally end (past tense)"),
        ("quux", "quux", "a seabird [n -S]", "Seabird"),
        ("quuxes", "quuxes", "QUUX, a seabird [n]", "Seabirds"),
        ("quux", "quux", "the arctic quux flies far", "The arctic ___ flies far"),
    ],
)
def test_a_draft_agrees_with_its_answer(word, base, gloss, clue):
    assert clue_for(word, glosses={base: gloss}) == clue


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("quuxer", "one paid to quux"),
        ("outrun", "what she outran"),
        ("starlit", "under a star"),
        ("unquuxable", "proof against quuxation"),
        ("uux", "used in quuxing"),
        ("quux", "a darn word"),
        ("quux", "an antelope having a head " + "like an ox " * 5),
    ],
)
def test_a_meaning_that_gives_the_answer_away_or_is_unfit_is_no_draft(word, gloss):
    assert clue_for(word, glosses={word: gloss}, hidden={"darn"}) is None
    assert clue_for(word, glosses={word: f"{gloss}; a fair gloss"}, hidden={"darn"}) == "Fair gloss"


def test_wordnets_drafts_are_marked_short_safe_and_free_of_the_answers_stem(en_us, hidden):
    words = en_us.zipf.filter(pl.col("zipf") >= 2.5)["word"].gather_every(60)
    choosing = ClueChooser(en_us.letters, prepare_meanings(en_us), hidden)
    drafted = [word for word in choosing.usable(words) if word not in written_clues()]
    clues = {word: clue for word in drafted for clue in choosing.clues([word]).values()}
    stem = SnowballStemmer("english").stem
    assert len(clues) > 100
    for word, clue in clues.items():
        assert clue.draft
        assert len(clue.text) <= 60
        assert word not in clue.text.lower()
        assert stem(word) not in map(stem, plain_words(clue.text)), (word, clue)
        assert hidden.isdisjoint(plain_words(clue.text))
