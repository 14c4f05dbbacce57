"""What a language decides: its stemmer, and how its letters are treated."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ENGLISH, GERMAN = "en", "de"


@dataclass(frozen=True)
class Tiles:
    """The letters that a language's word games use. Any accent that is not named here is folded."""

    name: str
    own: str = ""
    """Accented letters that have a tile of their own."""
    firm: str = ""
    """Those of them that stay even with `fold_accents: true`."""
    same: Mapping[str, str] = field(default_factory=dict)
    """Other ways to write a letter, which have nothing to do with accents."""
    is_latin: bool = True


HEBREW_FINALS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
CEDILLAS_FOR_COMMAS = {"ş": "ș", "ţ": "ț"}
MIDDLE_DOTS = dict.fromkeys("·•‧", "")

# Each row follows the language's Scrabble tiles, as github.com/cdot/Xanado lists them (editions/,
# commit 6d927f1). There are two exceptions, so that plain dice can spell every word. German spells
# ä as ae, as its crosswords do. Portuguese folds ç, though Scrabble has a tile for it.
TILES = {
    "bg": Tiles("bulgarian", "й", firm="й", is_latin=False),
    "ca": Tiles("catalan", "ç", same=MIDDLE_DOTS),
    "cs": Tiles("czech", "áčďéěíňóřšťúůýž"),
    "da": Tiles("danish", "æøå"),
    "de": Tiles("german", same={"ß": "ss"}),
    "el": Tiles("greek", is_latin=False),
    "en": Tiles("english"),
    "es": Tiles("spanish", "ñ", firm="ñ"),
    "et": Tiles("estonian", "äõöüšž"),
    "fi": Tiles("finnish", "äö"),
    "fo": Tiles("faroese", "áðíóúýæø"),
    "fr": Tiles("french"),
    "he": Tiles("hebrew", same=HEBREW_FINALS, is_latin=False),
    "hr": Tiles("croatian", "čćđšž"),
    "hu": Tiles("hungarian", "áéíóöőúüű"),
    "is": Tiles("icelandic", "áðéíóúýþæö"),
    "it": Tiles("italian"),
    "lt": Tiles("lithuanian", "ąčęėįšųūž"),
    "lv": Tiles("latvian", "āčēģīķļņšūž"),
    "nb": Tiles("norwegian", "æøå"),
    "nl": Tiles("dutch"),
    "nn": Tiles("nynorsk", "æøå"),
    "pl": Tiles("polish", "ąćęłńóśźż"),
    "pt": Tiles("portuguese"),
    "ro": Tiles("romanian", same=CEDILLAS_FOR_COMMAS),
    "ru": Tiles("russian", "йё", firm="й", is_latin=False),
    "sk": Tiles("slovak", "áäčďéíĺľňóôŕšťúýž"),
    "sl": Tiles("slovenian", "čšž"),
    "sv": Tiles("swedish", "åäö"),
    "tr": Tiles("turkish", "çğ\u0131öşü"),
    "uk": Tiles("ukrainian", "їй", firm="їй", is_latin=False),
}
FOLDED = {
    "ca": "àèéíïòóúüŀ",
    "de": "äöüß",
    "es": "áéíóúü",
    "fi": "åšž",
    "fr": "àâæçèéêëîïôœùûüÿ",
    "it": "àèéìíîòóùú",
    "nb": "èêòóô",
    "nl": "áçèéêëíïóöúûüĳ",
    "nn": "èêòóô",
    "pt": "àáâãçéêíóôõúü",
    "ro": "ăâîșțşţ",
    "tr": "âîû\u0307",
    "ru": "\u0430-\u044f\u0301",
    "uk": "\u0430-\u0449\u044c\u044e\u044f\u0454\u0456\u0491\u0301\u02bc",
    "bg": "\u0430-\u044a\u044c\u044e\u044f\u045d",
    "el": "\u0390\u03ac-\u03ce",
    "he": "\u0591-\u05ea",
}
"""With `Tiles.own`, all the letters beyond a–z that a language is written in."""
UNLISTED = Tiles("", is_latin=False)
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
NAMES = (
    STEMMERS
    | {"sh": "serbo-croatian", "sr": "serbian"}
    | {code: tiles.name for code, tiles in TILES.items()}
)
CODES = {name: code for code, name in NAMES.items()} | {"no": "nb"}
DEBIAN_NAMES = {
    **dict.fromkeys(["ngerman", "ogerman", "swiss"], "de"),
    "brazilian": "pt",
    "catala": "ca",
    "bokmaal": "nb",
}


def language_code(given: str) -> str:
    """`de` for `de`, `de_DE` or `German`."""
    code = re.split("[-_]", given.strip().lower())[0]
    code = CODES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise ValueError(f"{given!r} is not a language. Give a code such as en, fr, de or pl.")
    return code


def language_name(code: str) -> str:
    return NAMES[code].title() if code in NAMES else code


def languages_that_spell(words: Sequence[str]) -> list[str]:
    """Those that have the letters of nearly all these words."""
    common_first = sorted(TILES, key=lambda code: code not in STEMMERS)
    misfits = {code: len(with_other_letters(words, code)) for code in common_first}
    fitting = [code for code in misfits if misfits[code] <= len(words) / 50]
    return sorted(fitting, key=misfits.__getitem__)


def with_other_letters(words: Sequence[str], language: str, also: str = "") -> list[str]:
    """The words that have a letter which is neither the language's nor in `also`."""
    other = re.compile(rf"[^\W\d_a-z{TILES[language].own}{FOLDED.get(language, '')}{also}]")
    return [word for word in words if other.search(word.lower())]


def language_of_file(path: Path) -> str | None:
    """The language of a file named as spelling lists are: `ngerman`, `french`, `sv_SE.dic`."""
    name = path.resolve().name
    if found := re.fullmatch(r"([a-z]{2})(_[A-Z]{2}[\w-]*)?\.dic", name):
        return language_code(found[1]) if found[2] or found[1] in NAMES else None
    if re.fullmatch(r"[a-z]+-english(-[a-z]+)?", name):
        return ENGLISH
    return DEBIAN_NAMES.get(name) or (CODES.get(name) if len(name) > 2 else None)
