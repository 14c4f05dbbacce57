"""Spell out the words that a Hunspell `.dic` and its `.aff` describe. Compounds are left out."""

import io
import random
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np
import polars as pl

from lexigrid.lexicon.formats.affixes import UNDECODED, AffixFile, Flags, Rule, read_affix_file
from lexigrid.lexicon.formats.reading import MOST_BYTES, MOST_ENTRIES, Reading, shown
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.formats.word_forms import Expander, TooManyFormsError

HUNSPELL = "a Hunspell dictionary"
FORMS_A_BATCH = 200_000
LONGEST_STEM = 100
MOST_FORMS_TO_ITEMISE = 500_000
"""In a larger dictionary, affixes that only make entries for cleaning to drop are not applied."""
ENCODING_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
DROPPED_SIGNS = {"'’": {"apostrophes", "possessives"}, "-": {"hyphenated"}}
"""Signs for which cleaning drops an entry, and the rules that `keep` can switch off to spare it."""
COUNT_LINE = re.compile(r"\A\s*[0-9]+([ \t].*)?$", re.MULTILINE)
STEM_AND_FLAGS = re.compile(r"((?:[^/\\\t ]++|\\/?| (?!\w\w:))*+)(?:/([^\t ]*))?")
"""A stem may hold spaces and `\\/`. A tab, or a field such as ` po:`, ends it."""
SAMPLE, SAMPLE_MARGIN, STEMS_TO_SAMPLE = 0.05, 1.1, 1000
"""A twentieth of the stems are expanded first, so that a file over the limit is soon refused."""
SCHEMA = pl.Schema({"entry": pl.String, "mark": pl.String, "unsuggested": pl.Boolean})


def looks_like_hunspell(data: bytes, suffix: str) -> bool:
    """A count, and then many stems with flags. One `and/or` in a plain list is not enough."""
    if not re.match(rb"\s*\d+\s*\n", data):
        return False
    lines = data[:100_000].split()[1:]
    flagged = sum(bool(re.match(rb"[^/]{2,}/\S", line)) for line in lines)
    return flagged > len(lines) * (0.05 if suffix == ".dic" else 0.4)


def read_hunspell(dic: bytes, affixes: bytes, reading: Reading) -> pl.DataFrame:
    """entry, mark and unsuggested: each stem, and each form that its affixes make, once a stem."""
    most_affixes = reading.dictionary_options.most_affixes
    expanded = "without its affixes" if most_affixes == 0 else "with its affixes expanded"
    reading.form = f"{HUNSPELL}, {expanded}"
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET\s+([\w-]+)", affixes)
    declared = found[1].decode().lower() if found else "iso8859-1"
    declared = ENCODING_NAMES.get(declared, declared)
    own = replace(reading, path=reading.path.with_suffix(".aff"), guesses=[])
    aff = read_affix_file(_decoded(affixes, declared, own), own)
    if "COMPLEXPREFIXES" in aff.values and most_affixes not in (0, 1):
        own.ask("words with two prefixes (COMPLEXPREFIXES) are not supported.", "most_affixes", "1")
    reading.check_count(dic.count(b"\n"))
    stems = COUNT_LINE.sub("", _decoded(dic, declared, reading), 1)
    lean, left_out = _without_dropped_signs(aff, reading)
    if left_out:
        with suppress(TooManyFormsError):
            return _expanded(stems, aff, MOST_FORMS_TO_ITEMISE, reading)
    try:
        table = _expanded(stems, lean, MOST_ENTRIES, reading)
    except TooManyFormsError as error:
        why = f"its affixes make more than the limit of {error}."
        reading.ask(why, "most_affixes", "0 to take its stems alone")
    if left_out:
        reading.guess(
            f"Left out {len(left_out):,} affixes that hold an apostrophe or a hyphen, such as "
            f"{shown(left_out[0].add)}, since cleaning would drop every form that they make.",
            "keep",
        )
    return table


def _decoded(data: bytes, declared: str, reading: Reading) -> str:
    """A UTF-8 file may hold other bytes in its flags and comments. They are kept as they are."""
    if declared == "utf-8" and reading.options.encoding in (None, "utf-8") and b"\0" not in data:
        reading.encoding = "utf-8"
        return re.sub("\r\n?", "\n", data.decode("utf-8-sig", "surrogateescape"))
    return to_utf8(data, reading, declared).decode()


def _without_dropped_signs(aff: AffixFile, reading: Reading) -> tuple[AffixFile, list[Rule]]:
    """Italian's elisions and Portuguese's pronouns make most of those dictionaries' forms."""
    keep = reading.dictionary_options.keep
    signs = set("".join(signs for signs, rules in DROPPED_SIGNS.items() if rules.isdisjoint(keep)))
    rules = [
        rule for table in (aff.prefixes, aff.suffixes) for own in table.values() for rule in own
    ]
    lasting = signs - {letter for rule in rules for letter in rule.strip}

    def is_dropped(rule: Rule) -> bool:
        # An affix with flags may take another, which could strip its sign again.
        return not (lasting if rule.flags else signs).isdisjoint(rule.add)

    prefixes, suffixes = (
        {flag: [rule for rule in own if not is_dropped(rule)] for flag, own in table.items()}
        for table in (aff.prefixes, aff.suffixes)
    )
    return replace(aff, prefixes=prefixes, suffixes=suffixes), list(filter(is_dropped, rules))


def _stems(
    text: str, aff: AffixFile, reading: Reading, share: float = 1
) -> Iterator[tuple[str, Flags]]:
    """From lines such as `walk/DGS po:verb`: all of them, or a seeded random share."""
    flags_of, draw = cache(aff.flags), random.Random(0).random
    for number, line in enumerate(io.StringIO(text), 1):
        if draw() >= share or line[0] in "\t#/" or not (line := line.strip(" \t\n")):
            continue
        stem, flags = STEM_AND_FLAGS.match(line).groups("")  # type: ignore[union-attr]
        if UNDECODED.search(stem):
            reading.ask(
                "it is not valid utf-8.", "encoding", "the one that it was saved in", number
            )
        stem = aff.without_ignored(stem.replace("\\/", "/"))[: LONGEST_STEM + 1]
        try:
            yield stem, flags_of(flags)
        except IndexError:
            reading.refuse("its flags are not in its .aff. Use a matching pair.", number)


def _expanded(stems: str, aff: AffixFile, most_forms: int, reading: Reading) -> pl.DataFrame:
    most_affixes = reading.dictionary_options.most_affixes
    most_affixes = 3 if most_affixes is None else most_affixes
    if stems.count("\n") >= STEMS_TO_SAMPLE:
        trial = Expander(aff, most_affixes, int(most_forms * SAMPLE * SAMPLE_MARGIN))
        for stem, flags in _stems(stems, aff, reading, SAMPLE):
            trial.forms(stem, flags)
    expander = Expander(aff, most_affixes, most_forms)
    batches, size = [pl.DataFrame(schema=SCHEMA)], 0
    for batch in _batches(_stems(stems, aff, reading), expander, aff):
        batches.append(batch)
        size += int(batch["entry"].str.len_bytes().sum())
        if size > MOST_BYTES:
            raise TooManyFormsError(f"{MOST_BYTES >> 20} MB of forms")
    table = pl.concat(batches)
    forbidden = pl.col("entry").is_in(table.filter(mark="forbidden")["entry"].implode())
    return table.with_columns(
        _as_written(table["entry"], aff),
        mark=pl.when(forbidden).then(pl.lit("forbidden")).otherwise("mark"),
    )


def _as_written(entries: pl.Series, aff: AffixFile) -> pl.Series:
    """Apply OCONV: the longest pattern wins, and `_` at its edge stands for the word's edge."""
    if not aff.output_spellings:
        return entries
    longest_first = sorted(aff.output_spellings, key=len, reverse=True)
    patterns = [re.sub("^_|_$", "\n", pattern) for pattern in longest_first]
    written = [aff.output_spellings[pattern].replace("_", " ") for pattern in longest_first]
    converted = ("\n" + entries + "\n").str.replace_many(patterns, written, leftmost=True)
    return converted.str.strip_chars("\n").alias("entry")


def _batches(
    stems: Iterator[tuple[str, Flags]], expander: Expander, aff: AffixFile
) -> Iterator[pl.DataFrame]:
    """Python's strings take several times the memory of a table's, so few are held at once."""
    forbidden, bound, unsuggested = map(aff.flag, ("FORBIDDENWORD", "ONLYINCOMPOUND", "NOSUGGEST"))
    while True:
        entries: list[str] = []
        counts, marks, hidden = [], [], []
        for stem, flags in stems:
            forms = expander.forms(stem, flags)
            entries += forms
            counts.append(len(forms))
            marks.append(
                "forbidden"
                if forbidden in flags
                else "only in compounds"
                if bound in flags
                else None
            )
            hidden.append(unsuggested in flags)
            if len(entries) >= FORMS_A_BATCH:
                break
        if not counts:
            return
        owners = np.repeat(np.arange(len(counts)), counts)
        about = pl.DataFrame(
            {"mark": marks, "unsuggested": hidden}, schema_overrides={"mark": pl.String}
        )
        yield about[owners].insert_column(0, pl.Series("entry", entries, pl.String))
