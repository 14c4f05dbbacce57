"""Put a Hunspell dictionary's affixes on its stems: up to two suffixes and one prefix a word."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter

from lexigrid.lexicon.formats.affixes import Affixes, AffixFile, Flags, Rule, RuleTable
from lexigrid.lexicon.formats.reading import MOST_ENTRIES, shown

MOST_FORMS_A_STEM = 1_000_000

Suffixes = tuple[Affixes, ...]
"""The suffixes that a word has, innermost first."""


class TooManyFormsError(Exception):
    """The affixes multiply past a limit, which the message names."""


class Expander:
    """Gives each stem's forms, and counts its work so that no file can keep it busy for long.

    Every form counts, even one that needs a further affix to be a word, and so does every flag
    that is tried in vain. A form is counted before it is made.
    """

    def __init__(self, aff: AffixFile, most_affixes: int, most_forms: int) -> None:
        self._most_affixes, self._most_forms = most_affixes, most_forms
        self._counted, self._stop_at, self._stem = 0, 0, ""
        self._need_affix, self._circumfix = aff.flag("NEEDAFFIX"), aff.flag("CIRCUMFIX")
        self._banned = {aff.flag("FORBIDDENWORD"), aff.flag("ONLYINCOMPOUND")}
        self._prefixes = _Tables(aff.prefixes, is_suffix=False, aff=aff)
        self._suffixes = _Tables(aff.suffixes, is_suffix=True, aff=aff)
        self._granted = cache(self._suffixes_granted)

    def forms(self, stem: str, flags: Flags) -> list[str]:
        """Each once, the stem first."""
        self._stem, self._stop_at = stem, self._counted + MOST_FORMS_A_STEM
        self._count(1)
        made = [] if self._need_affix in flags else [stem]
        prefixes = self._prefixes.of(flags)
        if prefixes:
            made += self._prefixed([stem], (), prefixes)
        for words, suffixes in self._suffixed(stem, flags):
            allowed = prefixes
            if suffixes[0].flags:
                allowed = prefixes + [t for one in suffixes for t in self._prefixes.of(one.flags)]
            if not suffixes[0].flags or self._complete(None, suffixes):
                made += words
            if allowed:
                made += self._prefixed(words, suffixes, allowed)
        for table in prefixes:
            for granted in self._granted(table):
                for words, suffixes in self._suffixed(stem, granted):
                    made += self._prefixed(words, suffixes, [table], granted)
        return list(dict.fromkeys(made))

    def _suffixes_granted(self, prefixes: RuleTable) -> list[Flags]:
        """The flags by which these prefixes allow suffixes that the stem itself does not."""
        granted = dict.fromkeys(rule.flags for rule in prefixes.rules if rule.crosses)
        return [flags for flags in granted if self._suffixes.of(flags)]

    def _suffixed(
        self, word: str, flags: Flags, used: Suffixes = ()
    ) -> Iterator[tuple[list[str], Suffixes]]:
        if len(used) >= self._most_affixes:
            return
        for table in self._suffixes.of(flags):
            fitting = table.fitting(word)
            if not fitting:
                self._count(1)
            for suffix in fitting:
                self._count(len(suffix.adds))
                rest = word[: len(word) - suffix.cut]
                words = [rest + add for add in suffix.adds]
                yield words, (*used, suffix)
                if suffix.flags and not used and self._suffixes.of(suffix.flags):
                    for longer in words:
                        yield from self._suffixed(longer, suffix.flags, (suffix,))

    def _prefixed(
        self,
        words: list[str],
        suffixes: Suffixes,
        tables: list[RuleTable],
        only: Flags | None = None,
    ) -> list[str]:
        """`only` keeps to the prefixes that have just those flags."""
        made: list[str] = []
        if len(suffixes) >= self._most_affixes or not all(suffix.crosses for suffix in suffixes):
            return made
        for table in tables:
            for start, group in groupby(words, itemgetter(slice(table.reach))):
                alike = list(group)
                fitting = table.fitting(start)
                if not fitting:
                    self._count(len(alike))
                for prefix in fitting:
                    self._count(len(alike) * len(prefix.adds))
                    wanted = only in (None, prefix.flags) and (prefix.crosses or not suffixes)
                    if wanted and self._complete(prefix, suffixes):
                        rests = [word[prefix.cut :] for word in alike]
                        made += [add + rest for add in prefix.adds for rest in rests]
        return made

    def _complete(self, prefix: Affixes | None, suffixes: Suffixes) -> bool:
        """Whether these affixes make a word that can stand alone."""
        flags = [affix.flags for affix in (prefix, *suffixes) if affix]
        if not any(flags):
            return True
        opens = prefix is not None and self._circumfix in prefix.flags
        closes = any(self._circumfix in suffix.flags for suffix in suffixes)
        return (
            opens == closes
            and not all(self._need_affix in own for own in flags)
            and all(map(self._banned.isdisjoint, flags))
        )

    def _count(self, forms: int) -> None:
        self._counted += forms
        if self._counted > self._most_forms:
            raise TooManyFormsError(f"{MOST_ENTRIES // 10**6} million forms")
        if self._counted > self._stop_at:
            raise TooManyFormsError(f"{MOST_FORMS_A_STEM:,} forms of one stem, {shown(self._stem)}")


class _Tables:
    """The rules of all prefixes, or of all suffixes. A flag's table is built when first needed."""

    def __init__(self, rules: Mapping[str, list[Rule]], is_suffix: bool, aff: AffixFile) -> None:
        table = cache(lambda flag: RuleTable(rules[flag], is_suffix, "FULLSTRIP" in aff.values))
        self.of = cache(lambda flags: [table(flag) for flag in sorted(flags) if rules.get(flag)])
