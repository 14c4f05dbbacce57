"""The `boggle` keys of the config."""

import math
import re
from typing import Annotated, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from lexigrid.boggle.game.dice import EDITIONS, Edition, find_edition
from lexigrid.boggle.game.editions import BUILT_IN
from lexigrid.boggle.game.recipes import DESIGNED, EditionRecipe
from lexigrid.boggle.game.recipes import EditionSettings as EditionSettings
from lexigrid.errors import InputError
from lexigrid.settings import Maybe, Settings, Several, Whole

Number = TypeVar("Number", int, float)

MOST_EFFORT = 10**9
"""Boards to try in one search, which is some hours' work."""
MOST_SHARDS = 10_000
LEAST_ALPHA = 1e-200


def boards_needed(epsilon: float, alpha: float) -> int:
    """Boards after which a word's share is within epsilon, except with chance alpha (Hoeffding)."""
    return math.ceil(math.log(2 / alpha) / (2 * epsilon**2))


def within(value: Number, least: int, most: int, what: str) -> Number:
    """An option's value, or an InputError if it is out of range."""
    if not least <= value <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}, not {value}.")
    return value


class BoggleSettings(Settings):
    dice: Several[str] = Field(default=["new"])
    """The editions to analyse: `new` (1987), `classic`, `french` (all 4×4), `big`, `master`,
    `spanish` (5×5), `super_big` (6×6), `word_hunt`, `word_hunt_5x5`, `word_hunt_donut`,
    `word_hunt_cross`, `designed` (4×4 dice designed for the dictionary), or names from `editions`.
    An empty list switches Boggle off."""
    editions: dict[str, EditionSettings] = Field(default_factory=dict)
    """Your own editions by name, each with its board, dice and rules."""
    epsilon: float = Field(default=0.001, ge=1e-6, lt=1)
    """How far a word's sampled probability may be from the truth. With `alpha`, this gives the
    number of boards by Hoeffding's bound."""
    alpha: float = Field(default=0.1, gt=0, lt=1)
    """The chance that a given word misses `epsilon`."""
    boards: Maybe[Annotated[Whole, Field(ge=1, le=10**13)]] = None
    """The number of boards to sample, in place of the bound."""
    seed: Whole = Field(default=1, ge=0, lt=2**63)
    """The same seed gives the same boards, whatever the shards and cores."""
    boards_per_shard: Whole = Field(default=750_000, ge=1)
    """The boards in one job. A sample has at most 10,000 jobs."""
    tolerance: float = Field(default=0.05, ge=0.001, le=0.5)
    """Every word's 95% interval is within this share of its probability, however small that is.
    Half the tolerance takes four times as long."""
    prove: Whole = Field(default=100, ge=0, le=100_000)
    """The ranks to prove, among words of `report.min_length` letters or more."""
    family_boards: Whole = Field(default=500_000, ge=1)
    """The most boards to sample for anagram families."""
    best_effort: Maybe[Annotated[Whole, Field(ge=1, le=MOST_EFFORT)]] = None
    """The boards to try in the search for the best one. `null` is 600,000 on 4×4, and fewer on
    other sizes."""
    best_rollable: bool = False
    """Search only the boards that the dice can roll, and not boards of any letters."""

    @field_validator("dice")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @field_validator("alpha")
    @classmethod
    def _not_vanishing(cls, alpha: float) -> float:
        if alpha < LEAST_ALPHA:
            raise ValueError(f"must be at least {LEAST_ALPHA}, not {alpha}")
        return alpha

    @field_validator("editions")
    @classmethod
    def _safe_names(cls, editions: dict[str, EditionSettings]) -> dict[str, EditionSettings]:
        """A name becomes a folder, perhaps on a disk that ignores case."""
        taken = set(EDITIONS)
        for name in editions:
            if not re.fullmatch(r"\w[\w-]{0,49}", name):
                raise ValueError(
                    f"'{name}' cannot be a name. Use up to 50 letters, digits, _ or -."
                )
            if name.casefold() in taken:
                raise ValueError(f"the name '{name}' is taken. Choose another.")
            taken.add(name.casefold())
        return editions

    @model_validator(mode="after")
    def _known_dice(self) -> Self:
        for name in self.dice:
            self.edition(name)
        if len({name.casefold() for name in self.dice}) < len(self.dice):
            raise ValueError("two names in dice differ only in case. Rename your own edition.")
        return self

    @model_validator(mode="after")
    def _few_enough_shards(self) -> Self:
        shards = -(-self.sample_size // self.boards_per_shard)
        if self.dice and shards > MOST_SHARDS:
            fewer = "lower boggle.boards" if self.boards else "raise boggle.epsilon"
            raise ValueError(
                f"{self.sample_size:,} boards would take {shards:,} jobs, and the most is "
                f"{MOST_SHARDS:,}. For fewer boards, {fewer}. For fewer jobs, raise "
                f"boggle.boards_per_shard to {-(-self.sample_size // MOST_SHARDS)} or more."
            )
        return self

    def recipe(self, name: str | None = None) -> EditionRecipe:
        """How to make an edition. By default, the first in `dice`. The user's own names win."""
        name = self.edition(name).name
        return EditionRecipe(name, self.editions.get(name))

    def all_editions(self) -> dict[str, Edition]:
        names = [*EDITIONS, *self.editions, *BUILT_IN, DESIGNED]
        return {name: EditionRecipe(name, self.editions.get(name)).edition() for name in names}

    def edition(self, name: str | None = None) -> Edition:
        """An edition by name. By default, the first in `dice`.

        If its letters depend on the dictionary or a file, it has no dice yet: see `choose_edition`.
        """
        return find_edition([*self.dice, "new"][0] if name is None else name, self.all_editions())

    def chosen_seed(self, seed: int | None) -> int:
        """A seed that the user gave, or else this one."""
        return self.seed if seed is None else within(seed, 0, 2**63 - 1, "the seed")

    @property
    def sample_size(self) -> int:
        return self.boards or boards_needed(self.epsilon, self.alpha)

    def shards(self) -> list[range]:
        """The board numbers of each shard. A larger sample keeps every full shard as it is."""
        boards = range(self.sample_size if self.dice else 0)
        return [boards[i : i + self.boards_per_shard] for i in boards[:: self.boards_per_shard]]
