"""The code page that Windows saves a language in, and what words look like in the wrong one."""

import re
from itertools import islice

from lexigrid.lexicon.languages import ENGLISH, TILES, with_other_letters

WESTERN = "cp1252"
CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sh sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
BORROWED = "àäçéöü"
"""Loan words bring these letters to any language."""
IN_WORD = r"[A-Za-z\x80-\U0010ffff]"
WORD_BEYOND_ASCII = re.compile(rf"(?<!{IN_WORD})[A-Za-z]*+{IN_WORD}+")
GARBLED = re.compile(
    r"""
    [^\W\d] [^\w\u0300-\u065f\u2018’–—…·\xa0\xad\xb4] [^\W\d]    # a sign among letters
    | [a-z] [\u201a¡¬±³¶¹]                                         # or at their end
    | [a-z] [À-ÖØ-ÞŠŒŽŸ] | [\u0430-\u044f] [\u0410-\u042f]         # a capital inside a word
    | [ÂÃ] [\x80-\xbf] | â€                                        # UTF-8, byte by byte
    | [à-þ]{5}                                                     # another alphabet, as accents
    | (?i: [бвгджклмнпрст]й | ^[ыь] )                              # KOI8: no Russian word has these
    """,
    re.VERBOSE,
)


def code_page(language: str | None) -> str:
    return next((page for page, own in CODE_PAGES.items() if language in own.split()), WESTERN)


def garbled_word(text: str, language: str | None) -> str | None:
    """An example, if more than a few of the words beyond ASCII cannot be this language's."""
    words = [found[0] for found in islice(WORD_BEYOND_ASCII.finditer(text), 5000)]
    garbled = list(filter(GARBLED.search, words))
    if language in TILES and language != ENGLISH:
        garbled += with_other_letters(words, language, BORROWED)
        garbled += filter(re.compile(r"\w[–—]\w").search, words)  # A Mac's ñ and ó.
    return garbled[0] if len(garbled) > len(words) / 20 else None
