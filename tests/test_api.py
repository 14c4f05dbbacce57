import re

import pytest

import lexigrid
from project import ROOT, SMALL_LIST
from twins import grids_of, words_on


@pytest.fixture
def small(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    return lexigrid.load_dictionary(project.write("small.txt", SMALL_LIST))


def test_a_dictionary_answers_as_the_twins_do(small):
    assert set(small.solve("TEN/ots")["word"]) == words_on(["ten", "ots"], SMALL_LIST)
    assert small.odds("teen")["probability"].item() == pytest.approx(0.0650335786653801, rel=1e-12)
    assert sorted(small.squares("3x3", mode="any").rows()) == grids_of(SMALL_LIST, 3, 3, "any")
    assert small.count_squares(3, word="ape") == len(grids_of(SMALL_LIST, 3, 3, word="ape"))
    assert small.best_squares(4, template="s...")["row_4"].to_list() == ["flee"]
    assert small.squares(3, limit=2).shape == (2, 3)
    assert small.squares("2x9").shape == (0, 2)


def test_bad_input_raises_an_input_error(small):
    with pytest.raises(lexigrid.InputError, match="Did you mean 'template'"):
        small.squares(3, templet="a..")
    with pytest.raises(lexigrid.InputError, match="at least 1"):
        small.squares(3, limit=0)
    with pytest.raises(lexigrid.InputError, match="at least 1"):
        small.best_squares(3, count=0)
    with pytest.raises(lexigrid.InputError, match="not found"):
        lexigrid.load_dictionary("missing.txt")


@pytest.mark.slow
def test_the_manuals_example_runs(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    names = {}
    exec(example, names)
    assert names["words"].name == "en_us"
