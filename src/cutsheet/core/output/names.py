"""Names for output files that every system accepts."""

import re
import unicodedata
from collections.abc import Iterable

from cutsheet.core.diagnostics import readable_name

LEDGER = ".cutsheet-files.json"
STAGE = ".cutsheet-stage-"
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MAX_STEM_BYTES = 80  # leaves room for folders and suffixes within Windows' 260 characters


def safe_name(text: str, fallback: str = "piece") -> str:
    """A user's text as a file name, without suffix, that every system accepts. Letters of any script are kept."""
    letters = unicodedata.normalize("NFC", readable_name(text))
    kept = (c if unicodedata.category(c)[0] in "LNM" or c in "-_." else " " for c in letters)
    name = "-".join("".join(kept).split()).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(".-") or fallback
    return f"_{name}" if _DEVICE.match(name) else name


class Names:
    """Hands out safe names that differ from each other even on a disk that ignores case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = dict.fromkeys(map(folded, taken), 1)  # with the last number that each was given

    def take(self, text: str, fallback: str = "piece") -> str:
        name = stem = safe_name(text, fallback)
        while folded(name) in self._taken:
            self._taken[folded(stem)] += 1
            name = f"{stem}-{self._taken[folded(stem)]}"
        self._taken[folded(name)] = 1
        return name


def folded(name: str) -> str:
    """Equal for names that differ only in capitals, or in how accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()


def is_plain(name: str) -> bool:
    """Whether a relative name stays inside its folder, on every system."""
    parts = name.split("/")
    return not name.startswith((LEDGER, STAGE)) and all(
        part and part[-1] not in ". " and not _FORBIDDEN.search(part) and not _DEVICE.match(part) for part in parts
    )
