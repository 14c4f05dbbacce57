"""What a language decides: its stemmer, and how its letters are treated."""

import re
from pathlib import Path

ENGLISH, GERMAN = "en", "de"
FOLDS_ACCENTS = ("en", "fr", "es", "de")
KEPT_LETTERS = {"es": "ñ"}
STEMMERS = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}
NAMES = STEMMERS | {"cs": "czech", "el": "greek", "pl": "polish", "tr": "turkish"}
CODES = {name: code for code, name in NAMES.items()} | {"no": "nb"}
DEBIAN_NAMES = {"ngerman": "de", "ogerman": "de", "swiss": "de", "brazilian": "pt"}


def language_code(given: str) -> str:
    """`de` for `de`, `de_DE` or `German`."""
    code = re.split("[-_]", given.strip().lower())[0]
    code = CODES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise ValueError(f"{given!r} is not a language. Give a code such as en, fr, de or pl.")
    return code


def language_name(code: str) -> str:
    return NAMES[code].title() if code in NAMES else code


def language_of_file(path: Path) -> str | None:
    """The language of a file named as spelling lists are: `ngerman`, `french`, `sv_SE.dic`."""
    name = path.resolve().name
    if found := re.fullmatch(r"([a-z]{2})(_[A-Z]{2}[\w-]*)?\.dic", name):
        return found[1] if found[2] or found[1] in NAMES else None
    if re.fullmatch(r"[a-z]+-english(-[a-z]+)?", name):
        return ENGLISH
    return DEBIAN_NAMES.get(name) or (CODES.get(name) if len(name) > 2 else None)
