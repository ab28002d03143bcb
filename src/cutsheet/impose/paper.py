"""Paper sizes, and the one that the user's country buys."""

import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.core.units import parse_size

_SHORTEST, _LONGEST = 50.0, 5000.0  # PDF pages end at 200 inches


@dataclass(frozen=True, slots=True)
class Paper:
    """A sheet, always portrait: then no printer driver can misread which edge it is flipped on."""

    name: str  # safe in file names, and `parse_paper` reads it back
    width: float
    height: float

    @property
    def box(self) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height)

    @property
    def widest_margin(self) -> float:
        return self.width / 2 - 10

    @property
    def title(self) -> str:
        return " or ".join(self.titles)

    @property
    def titles(self) -> tuple[str, ...]:
        """The paper that it is printed on, or both of them."""
        return ("A4", "Letter") if self.name == "a4-letter" else (self.name.replace("-", " ").capitalize(),)


PAPERS = {
    paper.name: paper
    for paper in (
        Paper("a6", 105.0, 148.0),
        Paper("half-letter", 139.7, 215.9),
        Paper("a5", 148.0, 210.0),
        Paper("a4-letter", 210.0, 279.4),  # what the two have in common
        Paper("letter", 215.9, 279.4),
        Paper("a4", 210.0, 297.0),
        Paper("legal", 215.9, 355.6),
        Paper("tabloid", 279.4, 431.8),
        Paper("a3", 297.0, 420.0),
        Paper("a2", 420.0, 594.0),
        Paper("a1", 594.0, 841.0),
        Paper("a0", 841.0, 1189.0),
    )
}
_ALIASES = {"us-letter": "letter", "us-legal": "legal", "ledger": "tabloid", "letter-a4": "a4-letter"}
_LETTER_COUNTRIES = frozenset({"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"})


def parse_paper(text: str) -> Paper:
    """A paper's name, or a size such as `200mm x 300mm`."""
    name = "-".join(text.lower().split())
    if paper := PAPERS.get(_ALIASES.get(name, name)):
        return paper
    if not re.match(r"[-+]?\.?[0-9]", name):
        remedy = f"{suggest(name, PAPERS, 'papers')} (or give a size, such as '200mm x 300mm')"
        raise error(f"unknown paper {quoted(text)}", remedy=remedy)
    width, height = sorted(round(side, 2) for side in parse_size(text))
    if width < _SHORTEST or height > _LONGEST:
        remedy = f"keep each side between {_SHORTEST:g}mm and {_LONGEST:g}mm"
        raise error(f"the paper {quoted(text)} is too {'small' if width < _SHORTEST else 'large'}", remedy=remedy)
    return Paper(f"{width:g}x{height:g}mm", width, height)


def default_paper() -> Paper:
    """Letter where the locale's country uses it, else A4."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None) or _desktop_locale()
    country = re.search(r"[_-]([A-Z]{2})(?![A-Za-z])", setting.partition(".")[0])
    return PAPERS["letter" if country and country[1] in _LETTER_COUNTRIES else "a4"]


def _desktop_locale() -> str:
    """Windows and macOS keep the locale outside the environment."""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, RuntimeError):
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return str(settings.get("AppleLocale", ""))
    return ""
