"""The whole configuration. Each package defines its own part in its `settings` module."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.errors import InputError
from lexigrid.lexicon.settings import LexiconSettings
from lexigrid.puzzles.settings import PuzzlesSettings
from lexigrid.report.settings import ReportSettings
from lexigrid.squares.settings import SquaresSettings
from lexigrid.storage.yaml_files import read_yaml

CONFIG_FILE = Path("config/config.yaml")


class Config(LexiconSettings):
    boggle: BoggleSettings = Field(default_factory=BoggleSettings)
    """Boggle odds and scores."""
    squares: SquaresSettings = Field(default_factory=SquaresSettings)
    """Word squares."""
    study: StudySettings = Field(default_factory=StudySettings)
    """The words worth learning."""
    puzzles: PuzzlesSettings = Field(default_factory=PuzzlesSettings)
    """A batch of puzzles to publish."""
    report: ReportSettings = Field(default_factory=ReportSettings)
    """The HTML reports."""

    def named_files(self) -> list[str]:
        return [*super().named_files(), *self.study.known_files, str(CONFIG_FILE)]


def read_config(path: Path = CONFIG_FILE) -> dict[str, Any]:
    """The keys in a config file, unchecked; none if there is no such file."""
    if not path.exists():
        return {}
    given = read_yaml(path)
    if not isinstance(given, dict | None):
        raise InputError(f"{path}: must hold keys and values, such as 'dictionary: en_us'.")
    return given or {}


def load_config(path: Path = CONFIG_FILE) -> Config:
    """The checked settings of a config file; the defaults if there is no such file."""
    return Config.parse(read_config(path), str(path))


def overridden(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A config with some keys changed, at any depth, as `--config` changes them."""
    merged = dict(base)
    for key, value in changes.items():
        both_nest = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = overridden(base[key], value) if both_nest else value
    return merged
