"""Turn a dictionary's gloss into short phrases that agree with an answer in number and tense.

    terns   a small gull that has a forked tail     Small gulls that have a forked tail
    ate     take in solid food                      Took in solid food

There is no parser here. A gloss whose shape is not plain is given up, since a word has other
senses, and a batch has other words.
"""

import re
from collections.abc import Callable, Iterator

from lexigrid.lexicon.meanings.grammar import Form, inflect

Parts = Callable[[str], list[tuple[str, str, str]]]
"""Gives the ways to read a word, likeliest first, as part of speech, form and base."""

PREPOSITIONS = {
    *("about", "above", "across", "after", "against", "along", "among", "around", "as", "at"),
    *("away", "back", "before", "behind", "below", "beneath", "between", "beyond", "by", "down"),
    *("during", "for", "from", "in", "inside", "into", "like", "near", "of", "off", "on", "onto"),
    *("out", "outside", "over", "than", "through", "to", "together", "toward", "towards", "under"),
    *("up", "upon", "with", "within", "without"),
}
RELATIVES = frozenset(["that", "which", "who"])
JOINERS = frozenset(["and", "or"])
AFTER_A_NOUN = {*PREPOSITIONS, *RELATIVES, "such", "when", "where", "whose", "used", "having"}

SMALL_WORDS = AFTER_A_NOUN | JOINERS | {"a", "an", "the", "be", "is", "are", "not", "very", "its"}
COUNTED_PRONOUNS = ("someone", "somebody", "something", "anything", "anyone", "one", "that")
UNCOUNTED = {
    *("ability", "amount", "class", "condition", "equipment", "extent", "fact", "information"),
    *("kind", "lack", "manner", "matter", "money", "property", "sort", "state", "type", "variety"),
}
RELATIONS = frozenset(["order", "person", "something", "someone", "part", "way", "form", "one"])
"""Nouns that say too little for a shortened phrase to end with them."""
SINGULAR_WORDS = re.compile(r"\b(its?|itself|his|him|himself|her|he|she|is|has|was)\b")
LEAD_IN = re.compile(
    r"^(especially|usually|also|an? (general|generic|informal) (name|term) for|"
    r"(informal |formal )?(terms?|names?) (of address )?for)\s+"
)
ASIDE = re.compile(
    r"(,? (especially|esp\.|e\.g\.|i\.e\.|etc|such as|as if|as by|as in|as with|often|usually|"
    r"typically|sometimes|but)\b|, (as|either|also|of)\b| --|:).*"
)
ONE_OF_MANY = re.compile(
    r"^(any|one|either) of (the |a number of |an? (class|group|family) of )?"
    r"((various|several|numerous|many|two|certain) )*"
)
REMARK = re.compile(r"(of|used|as|often|usually|also|said|e\.g|compare|see|not used|sometimes)\b")
LONG_CHOICE = re.compile(r"(\w+ or \w+)( or \w+)+$")
CUT = re.compile(
    r",? (that|which|who|whose|where|when|while|having|with|used|consisting|containing|"
    r"resembling|including|made|kept|worn|found|"
    r"by|so|in order|for|from|in|as|and (is|has|are)|\w+ed (by|for|from|in|on|to|with))\b"
)
FEWEST_KEPT = 3
"""The content words that a shortened phrase keeps at least."""


def clauses(gloss: str, part: str) -> Iterator[str]:
    """The phrases that a gloss offers, without its labels and its remarks."""
    plain = re.sub(r"\s*(\([^()]*\)|\[[^\]]*\]|<\w+=\w+>)", "", gloss)
    plain = re.sub(r"\{(\w+)=\w+\}", r"\1", plain)
    pieces = re.split(r";| / |(?<=[a-z]{3})\. ", plain)
    for later, piece in enumerate(pieces):
        piece = re.sub(r"^(\d+[.)]|(n|v|vt|vi|adj|adv)\.)\s+", "", " ".join(piece.split()))
        # In `a fruit; grown in warm places`, the second piece says nothing by itself.
        no_noun = later and part == "noun" and not re.match("(an?|the) ", piece)
        remark = no_noun or (len(pieces) > 1 and part != "" and REMARK.match(piece))
        clause = LEAD_IN.sub("", piece).strip(" ,.")
        if clause and not remark and clause.count("(") == clause.count(")"):
            yield clause


def shortenings(clause: str, parts: Parts) -> Iterator[tuple[str, int]]:
    """The clause, and ever shorter beginnings of it, each with the number of cuts made."""
    yield clause, 0
    brief = ASIDE.sub("", clause)
    if brief != clause and _can_end(brief, 2, parts):
        yield brief, 0
    if (fewer := LONG_CHOICE.sub(r"\1", brief)) != brief:
        yield (brief := fewer), 0
    beginnings = (brief[: cut.start()] for cut in reversed(list(CUT.finditer(brief))))
    whole = (phrase for phrase in beginnings if _can_end(phrase, FEWEST_KEPT, parts))
    yield from ((phrase, cuts) for cuts, phrase in enumerate(whole, 1))


def agreeing(phrase: str, part: str, form: Form, parts: Parts) -> str | None:
    """The phrase as a clue for this form of the word, or None if that cannot safely be done."""
    if form == "plural":
        return _plural(phrase, parts)
    if form in ("more", "most"):
        simple = re.fullmatch(r"[a-z]+( (or|and) [a-z]+)?", phrase)
        return f"{form} {phrase}" if simple and _mainly(phrase.split()[0], "adj", parts) else None
    if part == "verb":
        phrase = phrase.removeprefix("to ")
        return phrase if form == "base" else _conjugated(phrase, form, parts)
    if part == "noun" and (many := ONE_OF_MANY.match(phrase)):
        return _singular(phrase[many.end() :], parts) or phrase
    if part == "noun" and not re.match("(an?|the) ", phrase) and _is_plural(phrase, parts):
        return _singular(phrase, parts)
    return re.sub(r"^(an?|the) (?!few|lot)", "", phrase) if part in ("noun", "") else phrase


def _can_end(phrase: str, fewest: int, parts: Parts) -> bool:
    """Whether a phrase is whole without what followed it. It is safest to stop at a noun."""
    words = ONE_OF_MANY.sub("", phrase).split()
    if len(set(words) - SMALL_WORDS) < fewest or words[-1] in SMALL_WORDS | RELATIONS:
        return False
    if not RELATIVES.isdisjoint(words[-2:]) or re.search("(ed|ing|ly)$", words[-1]):
        return False
    return [reading[0] for reading in parts(words[-1])[:1]] in ([], ["noun"])


def _knows_words(parts: Parts) -> bool:
    """Without WordNet, no word's part of speech is known."""
    return bool(parts("thing"))


def _mainly(word: str, part: str, parts: Parts, form: str = "base") -> bool:
    return [reading[:2] for reading in parts(word)[:1]] == [(part, form)]


def _can_be(word: str, part: str, form: str, parts: Parts) -> str | None:
    """The base, if the word can be read so."""
    return next((base for *kind, base in parts(word) if kind == [part, form]), None)


def _head(words: list[str], parts: Parts) -> int | None:
    """The place of the noun that a phrase is about: the last word before what describes it."""
    for place, word in enumerate(words[1:], 1):
        before, after = words[place - 1], words[place + 1 : place + 2]
        if word in AFTER_A_NOUN or before in COUNTED_PRONOUNS:
            return place - 1
        reading = parts(word)[:1]
        verbal = re.search("..(ed|ing|ly)$", word) or [r[0] for r in reading] in (["adj"], ["adv"])
        verbal = verbal or [r[1] for r in reading] in (["past"], ["participle"])
        if verbal and after and [r[0] for r in parts(before)[:1]] != ["adj"]:
            # In `a cooking vessel` the noun comes later, and in `a vessel holding water` earlier.
            clear = after[0] in SMALL_WORDS - JOINERS and after[0] != "of"
            return place - 1 if clear else None
    return len(words) - 1


def _plural(phrase: str, parts: Parts) -> str | None:
    if tagged := re.fullmatch(r"(.*)(, (for short|informally|in poetry))", phrase):
        return (plural := _plural(tagged[1], parts)) and plural + tagged[2]
    if many := ONE_OF_MANY.match(phrase):
        words = phrase[many.end() :].split()
        head = _head(words, parts)
        is_plural = head is not None and words[head].endswith("s") and words[0] not in ("a", "an")
        return " ".join(words) if is_plural else None
    article, *words = phrase.split()
    if article not in ("a", "an", "any", "the"):
        words.insert(0, article)
        if article not in COUNTED_PRONOUNS and _knows_words(parts):
            return None  # With no article it names a stuff, such as `frozen water`.
    head = _head(words, parts) if words else None
    if head is None or any(
        "," in word for word in words[:head] if not _mainly(word[:-1], "adj", parts)
    ):
        return None
    nouns = [head]
    if joined := [place for place in range(1, head) if words[place] in JOINERS]:
        if joined == [head - 1] and _mainly(words[head - 2], "noun", parts):
            nouns.append(head - 2)
        elif not all(_mainly(words[place - 1], "adj", parts) for place in joined):
            return None
    for place in nouns:
        noun = words[place]
        countable = noun not in UNCOUNTED and not re.search("(ness|ity|[^hrst]ing|[^s]s)$", noun)
        known = (
            noun in COUNTED_PRONOUNS
            or _can_be(noun, "noun", "base", parts)
            or not _knows_words(parts)
        )
        if not (countable and known and noun.isalpha()):
            return None
        words[place] = inflect(noun, "plural")
    rest = _with_plural_verbs(words[head + 1 :], parts)
    return None if rest is None else " ".join(words[: head + 1] + rest)


def _with_plural_verbs(rest: list[str], parts: Parts) -> list[str] | None:
    """What follows a noun that has become plural: `who buys or sells` gives `who buy or sell`."""
    rest = list(rest)
    if rest[:1] and rest[0] in RELATIVES:
        verbs = [1 + (len(rest) > 2 and rest[1].endswith("ly"))]
        verbs += [i + 1 for i, word in enumerate(rest[:-1]) if word in JOINERS]
        for place in verbs if len(rest) > 1 else []:
            verb, first = rest[place], place == verbs[0]
            base = {"is": "are", "was": "were", "has": "have"}.get(verb)
            base = base or _can_be(verb, "verb", "present", parts)
            if base and (first or place == verbs[0] + 2 or _mainly(verb, "verb", parts, "present")):
                rest[place] = base
            elif base or (first and verb.endswith("s")):
                return None
    elif not RELATIVES.isdisjoint(rest) or re.search(r"\b(or|and) an?\b", " ".join(rest)):
        return None
    return None if SINGULAR_WORDS.search(" ".join(rest)) else rest


def _is_plural(phrase: str, parts: Parts) -> bool:
    head = _head(words := phrase.split(), parts)
    return head is not None and _mainly(words[head], "noun", parts, "plural")


def _singular(phrase: str, parts: Parts) -> str | None:
    words = phrase.split()
    head = _head(words, parts)
    if head is None or not (base := _can_be(words[head], "noun", "plural", parts)):
        return None
    others = words[:head] + words[head + 1 :]
    if (RELATIVES | {"their", "them"}) & {*others} or JOINERS & {*words[max(head - 2, 0) : head]}:
        return None
    return " ".join([*words[:head], base, *words[head + 1 :]])


def _conjugated(phrase: str, form: Form, parts: Parts) -> str | None:
    """Inflect the first verb and any joined to it: `cut or tear off` gives `cuts or tears off`."""
    words = re.findall(r"[^\s,]+|,", phrase)
    first = int(len(words) > 1 and _mainly(words[0], "adv", parts) and words[0].endswith("ly"))
    if _knows_words(parts) and not _can_be(words[first], "verb", "base", parts):
        return None
    verbs = [first]
    for place in range(first + 2, len(words)):
        if words[place - 1] in (",", *JOINERS) and _can_be(words[place], "verb", "base", parts):
            between = set(words[verbs[-1] + 1 : place - 1])
            if between <= PREPOSITIONS | {","}:
                verbs.append(place)
            elif _mainly(words[place], "verb", parts) or words[place - 1] == ",":
                return None
    if not _knows_words(parts) and JOINERS & {*words}:
        return None
    for place in verbs:
        words[place] = inflect(words[place], form)
    return " ".join(words).replace(" ,", ",")
