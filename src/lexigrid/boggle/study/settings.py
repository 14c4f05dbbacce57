"""The `study` keys of the config."""

from pydantic import Field

from lexigrid.settings import Settings, Several, Whole


class StudySettings(Settings):
    known_files: Several[str] = Field(default=[])
    """Files of the words that the player knows already. The study list leaves them out."""
    keep_scraps: bool = False
    """Teach the entries of `en_us` that a referee would refuse, such as `rehi` and `mys`, too."""
    companion_boards: Whole = Field(default=300_000, ge=1, le=10_000_000)
    """The most boards to sample for companions, the words that share a board with a word."""
