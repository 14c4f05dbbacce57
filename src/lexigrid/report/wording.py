"""Numbers and lists as people read them. static/wording.js words them alike in the browser."""

import math
import shlex
from collections.abc import Iterable
from decimal import Decimal

from lexigrid.plurals import counted as counted

SMALLEST_PERCENTAGE = 0.001
"""A smaller share is easier to picture as one in so many."""
MOST_PLACES = 7
POWERS = {6: "million", 9: "billion", 12: "trillion"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def mean(value: float) -> str:
    """Of words or points on a board: one decimal, or two digits if it is under 1."""
    return f"{Decimal(f'{value:.1e}'):f}" if 0 < value < 0.95 else f"{value:,.1f}"


def percent(share: float) -> str:
    """Three significant digits, however small."""
    if 0 < share < 1e-6:
        return f"{share * 100:.2e}%"
    places = 2 - math.floor(math.log10(share * 100)) if share > 0 else 0
    return portion(share, max(places, 0))


def portion(share: float, places: int = 1) -> str:
    """A percentage, with more than `places` decimals if it would otherwise read as none or all."""
    while 0 < share < 1 and round(share * 100, places) in (0, 100) and places < MOST_PLACES:
        places += 1
    return f"{share:.{places}%}"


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


def rise(change: float) -> str:
    """A change in a share, in percentage points: `+1.25`, `−0.0310`."""
    return f"{'−' if change < 0 else '+'}{Decimal(f'{abs(change) * 100:.2e}'):f}"


def ratio(value: float) -> str:
    """Three digits, and more where it would otherwise read as no change."""
    if value >= 99.95 or value in (0, 1):
        return f"{value:,.0f}"
    return f"{value:.4f}" if points(value) == "1.00" else points(value)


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


def listed(words: Iterable[str], link: str = "and") -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {link} {last}" if others else last


def size_label(size: str) -> str:
    """`5×5` for `5x5`."""
    return size.replace("x", "×")


def command_line(*arguments: object) -> str:
    """A lexigrid command, quoted for the shell."""
    return shlex.join(["lexigrid", *map(str, arguments)])
