"""Design dice once for a dictionary, and write them as config."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
import yaml

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.editions import read_shape
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.tables import cached_tables

NAME_TO_PASTE = "my_dice"
DESIGNED_NOTE = "These dice were designed for this dictionary."


@dataclass(frozen=True)
class Design:
    edition: Edition
    """The board that was asked for, with the designed dice."""
    comparison: pl.DataFrame
    """letters, title, boards, mean, tenth_percentile, median, longest and rollable: see
    `compare_dice`. The first row is of the designed dice."""

    @property
    def dice(self) -> pl.DataFrame:
        """faces, of each die."""
        return pl.DataFrame({"faces": [list(die) for die in self.edition.dice]})

    @property
    def config(self) -> str:
        """YAML that plays with the dice."""
        size = {"rows": self.edition.rows, "columns": self.edition.columns}
        editions = {NAME_TO_PASTE: size | {"dice": self.dice["faces"].to_list()}}
        config = {"boggle": {"dice": [NAME_TO_PASTE], "editions": editions}}
        return yaml.safe_dump(config, default_flow_style=None, allow_unicode=True, sort_keys=False)


def design(
    words: pl.DataFrame,
    shape: str,
    shortest: int,
    seed: int,
    threads: int,
    tell: Callable[[str], None] | None = None,
) -> Design:
    """Dice for a board such as `#../...`. They are kept in the user's cache, for later commands."""
    rows, columns, holes = read_shape(shape)
    edition = Edition("designed", rows, columns, (), shortest, holes=holes)

    def make() -> list[pl.DataFrame]:
        from lexigrid.boggle.design.dice_comparison import compare_dice
        from lexigrid.boggle.design.dice_search import design_dice

        if tell:
            tell("designing dice for this dictionary, which may take a minute. They are then kept.")
        designed = edition.with_dice(design_dice(words["word"], edition, seed, threads))
        comparison = compare_dice(words, designed, seed, threads)
        return [Design(designed, comparison).dice, comparison]

    content = hashlib.sha256(words["word"].str.join(" ").item().encode()).hexdigest()
    key = [content, shape, shortest, seed, code_hash(Path(__file__))]
    dice, comparison = cached_tables("dice", key, ["dice", "comparison"], make)
    return Design(with_designed_dice(edition, dice), comparison)


def with_designed_dice(edition: Edition, dice: pl.DataFrame) -> Edition:
    """`dice` is a `Design.dice`."""
    return replace(edition.with_dice(map(tuple, dice["faces"].to_list())), note=DESIGNED_NOTE)
