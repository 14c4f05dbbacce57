"""What a search will cost, as a sentence, and whether its grids have room. No kernel is loaded."""

import shutil
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexigrid.errors import InputError
from lexigrid.storage.schemas.shards import PLAN

GIGABYTE = 1e9
MOST_YEARS = 10
"""On one core. Each of the most shards that a plan can have would then take two days."""
FEWEST_TOLD = 1000
"""A sample cannot tell how many grids there are if they are fewer than this."""
TIMES = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "s": 1}
SIZES = {"TB": 10**12, "GB": 10**9, "MB": 10**6}
COUNTS = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "": 1}


class Forecast(NamedTuple):
    seconds: float
    """On one core."""
    grids: float
    bytes: float
    """Of disk, for the grids that are kept."""

    def sentence(self, label: str, disk: str = "on disk") -> str:
        """Such as `5x5: about 40 s on one core, 29 million grids, 110 MB on disk.`"""
        grids = "few grids" if self.grids else "no grid in a sample"
        if self.grids >= FEWEST_TOLD:
            grids = f"{_in_units(self.grids, COUNTS)} grids"
        return f"{label}: {time_on_one_core(self.seconds)}, {grids}, {_size(self.bytes)} {disk}."


def time_on_one_core(seconds: float) -> str:
    time = "under 1 s" if seconds < 1 else f"about {_in_units(seconds, TIMES, 2)}"
    return f"{time} on one core"


def forecast_of(plan: pl.DataFrame) -> Forecast:
    """The sum over a plan's tasks."""
    return Forecast(*plan.select(Forecast._fields).sum().row(0))


def read_forecast(plan: Path | str) -> Forecast:
    return forecast_of(PLAN.read(plan, Forecast._fields))


def check_room(forecast: Forecast, label: str, folder: Path, max_gigabytes: float) -> None:
    """Refuse a search whose grids would pass the limit, or not fit in `folder`, or that is endless.

    The grids that are there now count as free space, since the new ones replace them.
    """
    if forecast.seconds > MOST_YEARS * TIMES["years"]:
        raise InputError(
            f"{forecast.sentence(label)} That is over {MOST_YEARS} years, so the search was not "
            "started. Under `squares` in the config, set `min_zipf: 3` to use fewer words, give "
            "the `template` more letters, or list fewer `sizes`. For just a few grids, use "
            "`lexigrid squares` with --limit or --best."
        )
    held = sum(shard.stat().st_size for shard in folder.glob("shards/grids/*.parquet"))
    free = shutil.disk_usage(folder).free + held
    if forecast.bytes > free:
        why, or_else = f"the {_size(free)} that is free", "free some space"
    elif forecast.bytes > max_gigabytes * GIGABYTE:
        why, or_else = f"squares.max_gigabytes, which is {max_gigabytes:g}", "raise that limit"
    else:
        return
    raise InputError(
        f"{forecast.sentence(label)} That is more than {why}, so the search was not started. "
        "Under `squares` in the config, set `store: best` to keep only the count and the best "
        f"grids, `min_zipf: 3` to use fewer words, or fewer `sizes`; or {or_else}."
    )


def _size(size: float) -> str:
    return "under 1 MB" if size < SIZES["MB"] else _in_units(size, SIZES)


def _in_units(amount: float, units: dict[str, int], least: int = 1) -> str:
    """To two figures, in the largest unit of which there are `least`, or else in the smallest."""
    name = next((name for name in units if amount >= least * units[name]), list(units)[-1])
    number = float(f"{amount / units[name]:.2g}")
    return f"{number:,.10g} {name}".strip()
