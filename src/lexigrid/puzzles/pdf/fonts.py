"""Find fonts that hold every character of a document.

FiraGO, from the pymupdf-fonts package, has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari,
Georgian and Thai. Any other script needs a font on the system.
"""

import os
import unicodedata
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import pymupdf_fonts
from fontTools.ttLib import TTFont, TTLibError

from lexigrid.errors import InputError
from lexigrid.storage.files import cache_folder, mark_used, replacing, user_path

REGULAR, BOLD = "figo", "figbo"
SHAPING_TABLES = ("GDEF", "GPOS", "GSUB")
SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
)


class MissingGlyphError(InputError):
    """No font that we can find holds some character."""


def packaged_font(name: str, *, shaped: bool) -> Path:
    """The package holds its fonts as Python source, and fpdf2 wants a file.

    Unless the text is `shaped`, the font lacks the tables for that, which are slow to read.
    """
    path = cache_folder("fonts") / f"{name}{'' if shaped else '-plain'}.ttf"
    font = pymupdf_fonts.myfont(name)
    if not shaped:
        plain = TTFont(BytesIO(font), lazy=True, recalcBBoxes=False, recalcTimestamp=False)
        for table in SHAPING_TABLES:
            del plain[table]
        plain.save(written := BytesIO())
        font = written.getvalue()
    if not path.is_file() or path.read_bytes() != font:
        with replacing(path) as partial:
            partial.write_bytes(font)
    return Path(mark_used(path))


def system_fonts_for(characters: set[str]) -> list[Path]:
    """Fonts that between them hold these characters. LEXIGRID_FONTS names a folder to try first."""
    missing = {symbol for symbol in characters if unicodedata.category(symbol)[0] not in "CZ"}
    chosen = []
    for path in _system_fonts() if missing else []:
        if held := missing & _characters_of(path):
            chosen.append(path)
            missing -= held
            if not missing:
                break
    if missing:
        first = min(missing)
        others = f" or {len(missing) - 1} more characters" if len(missing) > 1 else ""
        raise MissingGlyphError(
            f"no font here has {first} ({unicodedata.name(first, 'unnamed').title()}){others}. "
            "Install one, such as Debian's fonts-noto-core or fonts-noto-cjk, or set "
            "LEXIGRID_FONTS to a folder that holds one."
        )
    return chosen


def _system_fonts() -> Iterator[Path]:
    """Plain sans-serif fonts first, as they suit the rest of the page."""

    def plainest(path: Path) -> tuple[bool, bool, int, Path]:
        name = path.stem.lower()
        styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin"))
        return styled, "sans" not in name, len(name), path

    for folder in filter(None, [os.environ.get("LEXIGRID_FONTS"), *SYSTEM_FOLDERS]):
        files = user_path(folder).rglob("*")
        fonts = (path for path in files if path.suffix.lower() in (".ttf", ".otf", ".ttc"))
        yield from sorted(fonts, key=plainest)


def _characters_of(path: Path) -> set[str]:
    """None for a file that is unreadable, or that holds pictures in place of outlines."""
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            outlined = "glyf" in font or "CFF " in font
            return set(map(chr, font.getBestCmap() or ())) if outlined else set()
    except (OSError, TTLibError, KeyError):
        return set()
