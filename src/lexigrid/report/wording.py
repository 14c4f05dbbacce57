"""Numbers and lists as people read them. static/wording.js words them alike in the browser."""

import math
import shlex
from collections.abc import Iterable
from decimal import Decimal

from lexigrid.plurals import counted as counted

SMALLEST_PERCENTAGE = 0.001
"""A smaller share is easier to picture as one in so many."""
POWERS = {6: "million", 9: "billion", 12: "trillion"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def percent(share: float) -> str:
    """Three significant digits, however small."""
    if 0 < share < 1e-6:
        return f"{share * 100:.2e}%"
    places = 2 - math.floor(math.log10(share * 100)) if share > 0 else 0
    return f"{share:.{max(places, 0)}%}"


def roughly(value: float | Decimal) -> str:
    """A number of 1 or more, to three digits: `15.4`, `12,300`, `1.86 million`, `4.2 × 10¹⁹`."""
    rounded = Decimal(f"{value:.2e}")
    power = rounded.adjusted()
    if power < min(POWERS):
        return f"{rounded.normalize():,f}"
    if (named := power - power % 3) in POWERS:
        return f"{rounded.scaleb(-named).normalize():f} {POWERS[named]}"
    return f"{rounded.scaleb(-power).normalize():f} × 10{str(power).translate(SUPERSCRIPTS)}"


def points(value: float) -> str:
    """A small number of points, to three digits and with no exponent."""
    return "under 0.0001" if 0 < value < 1e-4 else f"{Decimal(f'{value:.2e}'):,f}"


def chance(share: float) -> str:
    """For a table: `6.50%`, `1 in 1.86 million` or `never`."""
    if not share:
        return "never"
    return percent(share) if share >= SMALLEST_PERCENTAGE else f"1 in {roughly(1 / share)}"


def of_boards(share: float) -> str:
    """For a sentence: `6.50% of boards` or `one board in 1.86 million`."""
    if 0 < share < SMALLEST_PERCENTAGE:
        return f"one board in {roughly(1 / share)}"
    return f"{percent(share)} of boards"


def listed(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def size_label(size: str) -> str:
    """`5×5` for `5x5`."""
    return size.replace("x", "×")


def command_line(*arguments: object) -> str:
    """A lexigrid command, quoted for the shell."""
    return shlex.join(["lexigrid", *map(str, arguments)])
