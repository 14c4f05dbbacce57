"""Part an entry such as `gray/grey` into its spellings. `and/or` and `km/h` are not spellings."""

import re
from difflib import SequenceMatcher

import polars as pl

from lexigrid.lexicon.formats.reading import Reading, shown

SLASHED = r"^\p{L}[\p{L}\p{M}'’. -]+(/ ?\p{L}[\p{L}\p{M}'’. -]+)+$"
LONGEST = 200
ALIKE = 0.6
SAME_SOUNDS = str.maketrans("cqzj", "kksg")


def split_variants(table: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """A row for each spelling of each `entry`."""
    entry = pl.col("entry")
    slashed = table["entry"].filter(table["entry"].str.contains("/", literal=True))
    slashed = slashed.filter(slashed.str.len_chars() <= LONGEST)
    found = [text for text in slashed.filter(slashed.str.contains(SLASHED)) if _are_variants(text)]
    if not found:
        return table
    reading.guess(f"Took entries such as {shown(found[0])} as several spellings: {len(found):,}.")
    parts = pl.when(entry.is_in(found)).then(entry.str.split("/")).otherwise(pl.concat_list(entry))
    return table.with_columns(parts).explode("entry").with_columns(entry.str.strip_chars())


def _are_variants(text: str) -> bool:
    first, *others = (part.strip().lower() for part in text.split("/"))
    return all(_looks_like(first, other) or _sounds_like(first, other) for other in others)


def _looks_like(one: str, other: str) -> bool:
    """harbor and harbour, but not male and female."""
    return one[0] == other[0] and SequenceMatcher(None, one, other).ratio() >= ALIKE


def _sounds_like(one: str, other: str) -> bool:
    """curb and kerb: they have the same consonants."""
    words = (word.replace("ck", "k").translate(SAME_SOUNDS) for word in (one, other))
    sounds = {re.sub(r"[aeiouy\W]", "", word) for word in words}
    return len(sounds) == 1 and len(sounds.pop()) > 1
