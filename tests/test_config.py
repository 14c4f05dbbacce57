import pytest

from lexigrid.config import Config, load_config
from lexigrid.config_docs import commented_config, manual
from lexigrid.errors import InputError
from project import ROOT


def test_the_config_file_and_its_manual_are_in_step_with_the_settings():
    assert (ROOT / "config/config.yaml").read_text() == commented_config(Config()), "make config"
    assert (ROOT / "config/README.md").read_text() == manual(), "make config"
    assert load_config(ROOT / "config/config.yaml") == Config()
    assert "|  |\n" not in manual(), "a key has no docstring"


def test_strings_from_the_command_line_mean_what_yaml_would():
    typed = {"boggle": {"boards": "1e6", "seed": "2"}, "squares": {"sizes": ["4", "4x4", "5x6"]}}
    written = {"boggle": {"boards": 1_000_000, "seed": 2}, "squares": {"sizes": [4, "5x6"]}}
    assert Config.parse(typed) == Config.parse(written)
    assert Config.parse({"boggle": {"boards": "null"}, "squares": None}) == Config()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bogle: {}", "unknown key 'bogle'. Did you mean 'boggle'"),
        ("boggle: {bords: 5}", "boggle: unknown key 'bords'"),
        ("boggle: {boards: 1.5}", "boggle.boards: must be a valid integer"),
        ("boggle: {boards: yes}", "boggle.boards: must be a whole number"),
        ("boggle: {alpha: 1}", "boggle.alpha: must be less than 1"),
        ("boggle: 5", "boggle: must be a set of keys"),
        ("squares: {sizes: [17]}", "2 to 16"),
        ("squares: {sizes: [3x4], mode: symmetric}", "3x4 is not"),
        ("squares: {sizes: [3, 4], template: a..}", "row 1 has 3 cells"),
        ("dictionary: a\ndictionary: b", "line 2.*'dictionary' is given twice"),
        ("squares: [", "not valid YAML"),
        ("- en_us", "must hold keys"),
    ],
)
def test_a_bad_config_names_the_file_and_the_cause(project, text, message):
    with pytest.raises(InputError, match=f"config.yaml.*{message}"):
        load_config(project.write("config.yaml", text))


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfboggle:\r\n  seed: 7\r\n",
        "boggle:\n  seed: 7\n".encode("utf-16"),
        b"boggle:\n  seed: '7'  \n\n",
    ],
)
def test_a_config_saved_on_windows_reads_the_same(project, content):
    assert load_config(project.write("config.yaml", content)).boggle.seed == 7


def test_init_writes_a_commented_config_and_never_overwrites_one(project):
    project.lexigrid("init", "--dictionary", "enable")
    path = project.folder / "config/config.yaml"
    assert load_config(path) == Config(dictionary="enable")
    path.write_text("# mine")
    assert "exists already" in project.lexigrid("init", status=2).stderr
    assert path.read_text() == "# mine"
