"""The config keys that choose and describe dictionaries."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field

from lexigrid.settings import Maybe, Settings


class DictionarySettings(Settings):
    path: Maybe[str] = None
    """The file. Leave it out to change the options of a built-in dictionary."""
    drop_abbreviations: Maybe[bool] = None
    """Drop English abbreviations that look like words (`mph`, `govt`). `null` means only for
    `en_us`."""


class LexiconSettings(Settings):
    dictionary: str = Field(default="en_us", min_length=1)
    """`en_us` (SCOWL, needs no download), `enable` (the public-domain game list), a name from
    `dictionaries`, or the path of a file."""
    dictionaries: dict[str, DictionarySettings] = Field(default_factory=dict)
    """Your own dictionaries by name, each with a path and options."""

    @classmethod
    def within(cls, config: Mapping[str, Any]) -> Self:
        """These keys, out of a whole config."""
        return cls.parse({key: config[key] for key in cls.model_fields if key in config})
