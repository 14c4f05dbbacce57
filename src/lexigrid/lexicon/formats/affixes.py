"""The prefix and suffix rules of a Hunspell `.aff`, arranged so that a word finds its own quickly.

A flag may have thousands of rules, each with a condition on the word's edge, such as `[^aeiou]y`.
Each distinct condition gets one bit. For each place from the edge and each letter, a mask holds the
conditions that allow that letter there, so a word's rules are the AND of a few masks.

With conditions `[^aeiou]y` (bit 0) and `[^y]` (bit 1), the last letter of `try` has the mask 01,
and the letter before has 11. Their AND is 01, so only the first condition's rules apply.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from lexigrid.lexicon.formats.reading import Reading, shown

LONGEST_AFFIX = 100
MOST_RULES = 500_000
FIELD = re.compile("[^ \t]+")
CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")
UNDECODED = re.compile("[\udc80-\udcff]")
"""How Python holds a byte that is not UTF-8."""
DIRECTIVE = re.compile(
    "[ \t]*(SFX|PFX|AF|OCONV|FLAG|IGNORE|FULLSTRIP|COMPLEXPREFIXES|"
    r"NEEDAFFIX|PSEUDOROOT|FORBIDDENWORD|ONLYINCOMPOUND|CIRCUMFIX|NOSUGGEST)([ \t]|$)"
)

Flags = frozenset[str]


class Rule(NamedTuple):
    """One line of the file: where `condition` holds, take off `strip` and put on `add`."""

    strip: str
    add: str
    condition: str
    flags: Flags
    """The further affixes that a word may then take, and marks such as NEEDAFFIX."""
    crosses: bool
    """Whether a word may have it together with an affix at its other end."""


class Affixes(NamedTuple):
    """Rules that fit one word, and differ only in what they add."""

    cut: int
    adds: list[str]
    flags: Flags
    crosses: bool


class RuleTable:
    """The rules of one flag."""

    def __init__(self, rules: list[Rule], is_suffix: bool, may_strip_all: bool) -> None:
        self.rules, self.is_suffix = rules, is_suffix
        self._by_bit: dict[tuple[str, str], list[Rule]] = defaultdict(list)
        for rule in rules:
            self._by_bit[rule.strip, rule.condition].append(rule)
        step = -1 if is_suffix else 1
        self._tests = [
            (strip[::step], CONDITION_PART.findall(condition)[::step])
            for strip, condition in self._by_bit
        ]
        self._shortest = [
            max(len(strip) + (not may_strip_all), len(parts)) for strip, parts in self._tests
        ]
        self.reach = max(self._shortest, default=0)
        """How many letters at a word's edge decide which rules fit it."""
        self._allowing = cache(self._mask_for_letter)
        self._short_enough = cache(self._mask_for_length)
        self._grouped = cache(self._group)
        self._at_edge = lru_cache(4096)(self._fitting_edge)

    def fitting(self, word: str) -> list[Affixes]:
        return self._at_edge(word[: -self.reach - 1 : -1] if self.is_suffix else word[: self.reach])

    def _fitting_edge(self, edge: str) -> list[Affixes]:
        """`edge` runs from the outside of the word inwards."""
        mask = self._short_enough(len(edge))
        for place, letter in enumerate(edge):
            mask &= self._allowing(place, letter)
        return self._grouped(mask)

    def _mask_for_length(self, length: int) -> int:
        return _mask(shortest <= length for shortest in self._shortest)

    def _mask_for_letter(self, place: int, letter: str) -> int:
        def allows(strip: str, parts: list[tuple[str, str, str]]) -> bool:
            if place < len(strip) and strip[place] != letter:
                return False
            negated, among, single = parts[place] if place < len(parts) else ("", "", ".")
            return single in (".", letter) if single else (letter in among) != bool(negated)

        return _mask(allows(*test) for test in self._tests)

    def _group(self, mask: int) -> list[Affixes]:
        groups: dict[tuple[int, Flags, bool], list[str]] = defaultdict(list)
        for bit, rules in zip(f"{mask:b}"[::-1], self._by_bit.values(), strict=False):
            for rule in rules if bit == "1" else ():
                groups[len(rule.strip), rule.flags, rule.crosses].append(rule.add)
        return [
            Affixes(cut, adds, flags, crosses) for (cut, flags, crosses), adds in groups.items()
        ]


def _mask(bits: Iterable[bool]) -> int:
    return int("0" + "".join("01"[bit] for bit in bits)[::-1], 2)


@dataclass
class AffixFile:
    """What an `.aff` says about which words exist. Suggestions and compounds are passed over."""

    flags_are_bytes: bool
    """Hungarian's flags are single bytes, in a file that is otherwise UTF-8."""
    values: dict[str, str] = field(default_factory=dict)
    """The directives that have one value or none, such as FLAG and NEEDAFFIX."""
    aliases: list[Flags] = field(default_factory=list)
    """Sets of flags that are written as their number, from 1."""
    output_spellings: dict[str, str] = field(default_factory=dict)
    """OCONV: how letters that the files spell in their own way are really written."""
    prefixes: dict[str, list[Rule]] = field(default_factory=lambda: defaultdict(list))
    suffixes: dict[str, list[Rule]] = field(default_factory=lambda: defaultdict(list))

    def flags(self, text: str) -> Flags:
        """The flags after a slash. Raises an IndexError for a number that is no alias."""
        if self.aliases and text.isdecimal():
            return self.aliases[int(text[:9]) - 1] if text.strip("0") else frozenset()
        return frozenset(self.split_flags(text))

    def split_flags(self, text: str) -> list[str]:
        kind = self.values.get("FLAG")
        if kind == "num":
            return re.findall("[0-9]+", text)
        if self.flags_are_bytes and kind != "UTF-8":
            text = text.encode(errors="surrogateescape").decode("latin-1")
        return re.findall("..", text) if kind == "long" else list(text)

    def flag(self, directive: str) -> str | None:
        """The flag that a directive such as NEEDAFFIX names."""
        return next(iter(self.split_flags(self.values.get(directive, ""))), None)

    def without_ignored(self, text: str) -> str:
        ignored = self.values.get("IGNORE")
        return text.translate(dict.fromkeys(map(ord, ignored))) if ignored else text


def read_affix_file(text: str, reading: Reading) -> AffixFile:
    if text.count("\n") > MOST_RULES:
        reading.refuse(f"it has more than {MOST_RULES:,} lines. Give the words as a plain list.")
    lines = [
        (number, FIELD.findall(line))
        for number, line in enumerate(text.split("\n"), 1)
        if DIRECTIVE.match(line)
    ]
    aff = AffixFile(any(UNDECODED.search("".join(fields[:2])) for _, fields in lines))
    for _, (name, *values) in lines:
        if name not in ("SFX", "PFX", "AF", "OCONV"):
            aff.values["NEEDAFFIX" if name == "PSEUDOROOT" else name] = "".join(values[:1])
        elif name == "OCONV" and len(values) > 1 and not UNDECODED.search(values[0] + values[1]):
            aff.output_spellings[values[0]] = values[1]
    aliases = ["".join(fields[1:2]) for _, fields in lines if fields[0] == "AF"]
    aff.aliases = [frozenset(aff.split_flags(alias)) for alias in aliases[1:]]
    flags, left, crosses = cache(aff.flags), 0, False
    for number, fields in lines:
        if fields[0] not in ("SFX", "PFX"):
            continue
        try:
            # A heading, `SFX flag Y count`, comes before its rules.
            if left == 0 or re.fullmatch("[YN] [0-9]+", " ".join(fields[2:])):
                left, crosses = int(fields[3]), fields[2] == "Y"
                continue
            left -= 1
            rules = aff.suffixes if fields[0] == "SFX" else aff.prefixes
            rules[aff.split_flags(fields[1])[0]].append(rule := _rule(fields, crosses, flags, aff))
        except (ValueError, IndexError):
            reading.refuse(f"{shown(' '.join(fields))} is not a Hunspell rule. Mend it.", number)
        if UNDECODED.search(rule.add):
            reading.ask(
                "it is not valid utf-8.", "encoding", "the one that it was saved in", number
            )
    return aff


def _rule(fields: list[str], crosses: bool, flags: Callable[[str], Flags], aff: AffixFile) -> Rule:
    """From `SFX flag strip add/flags condition`, where 0 stands for no letters."""
    strip, (add, _, further) = fields[2], fields[3].partition("/")
    condition = fields[4] if len(fields) > 4 else "."
    if max(len(strip), len(add), len(CONDITION_PART.findall(condition))) > LONGEST_AFFIX:
        raise ValueError
    strip, add = ("" if letters == "0" else letters for letters in (strip, add))
    return Rule(strip, aff.without_ignored(add), condition, flags(further), crosses)
