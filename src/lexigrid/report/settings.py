"""The `report` keys of the config."""

from pydantic import Field

from lexigrid.settings import Settings, Whole


class ReportSettings(Settings):
    min_length: Whole = Field(default=4, ge=1)
    """The fewest letters in the words that the Boggle rankings show."""
    top: Whole = Field(default=100, ge=1, le=2000)
    """The rows in each ranking."""
