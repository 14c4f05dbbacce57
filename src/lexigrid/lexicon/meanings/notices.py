"""The values of a meaning's `source`, and what must be said wherever its text is shown."""

from collections.abc import Iterable

from lexigrid.storage import licences

DICTIONARY, WORDNET, GLOSSARY = "dictionary", "wordnet", "model-written glossary"

GLOSSARY_CREDIT = "Meanings from lexigrid's glossary are model-written."
WORDNET_CREDIT = "Meanings from WordNet 3.0, © 2006 Princeton University."
WORDNET_NOTICE = licences.WORDNET_NOTICE


def credit_for(sources: Iterable[str | None]) -> str | None:
    """The line to show beside meanings from these sources, if one is owed."""
    used = set(sources)
    credits = {GLOSSARY: GLOSSARY_CREDIT, WORDNET: WORDNET_CREDIT}
    return " ".join(credit for source, credit in credits.items() if source in used) or None


def notice_for(sources: Iterable[str | None]) -> str | None:
    """The licence text to put in a file that holds meanings from these sources, if one is owed."""
    return WORDNET_NOTICE if WORDNET in set(sources) else None
