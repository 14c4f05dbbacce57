"""The `boggle` keys of the config."""

import math
from typing import Annotated

from pydantic import Field, field_validator

from lexigrid.boggle.dice import find_edition
from lexigrid.settings import Maybe, Settings, Several, Whole


def boards_needed(epsilon: float, alpha: float) -> int:
    """Boards after which a word's share is within epsilon, except with chance alpha (Hoeffding)."""
    return math.ceil(math.log(2 / alpha) / (2 * epsilon**2))


class BoggleSettings(Settings):
    dice: Several[str] = Field(default=["new"])
    """The editions to analyse. `new` is the 1987 set. An empty list switches Boggle off."""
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
    """The boards in one job. Raise it for billions of boards."""

    @field_validator("dice")
    @classmethod
    def _known_dice(cls, names: list[str]) -> list[str]:
        return [find_edition(name).name for name in dict.fromkeys(names)]

    @property
    def sample_size(self) -> int:
        return self.boards or boards_needed(self.epsilon, self.alpha)

    def shards(self) -> list[range]:
        """The board numbers of each shard. A larger sample keeps every full shard as it is."""
        boards = range(self.sample_size)
        return [boards[i : i + self.boards_per_shard] for i in boards[:: self.boards_per_shard]]
