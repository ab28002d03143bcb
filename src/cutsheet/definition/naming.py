"""The names that are made from a designer's words: a column's from its header, and a piece's id."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_STOPS = re.compile(r"(?:[\s_]|[-.:?!*](?!\d))+")
_LOOSE_ACCENT = re.compile("(?<=[\0-\u02ff\u1e00-\u1eff])[\u0300-\u036f]+")


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """What templates call a column: `Flavour Text` is `$flavour_text`."""
    return _words(unicodedata.normalize("NFC", header), "_") or header.strip()


def slug(text: str) -> str:
    """An accent that is typed apart from its Latin letter leaves a gap, as users' ids have it."""
    text = _LOOSE_ACCENT.sub("-", text[:200])
    return _words(unicodedata.normalize("NFC", text) if any(map(is_mark, text)) else text, "-")[:40].rstrip("-")


def is_mark(character: str) -> bool:
    """Such as a vowel sign, which is part of its word, though `\\w` does not match it."""
    return unicodedata.category(character) in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(character)


def _words(text: str, gap: str) -> str:
    """In small letters, with the marks on them."""
    if text.isascii():
        return re.sub(r"[\W_]+", gap, text.lower()).strip(gap)
    letters = [gap]
    for each in text:
        letters.append(each if letters[-1] != gap and is_mark(each) else re.sub(r"[\W_]", gap, each.casefold()))
    return gap.join(filter(None, "".join(letters).split(gap)))


def garbled_headers(headers: Iterable[str]) -> dict[str, str]:
    """By column, those that lose more in its name than capitals and stops: a unit or a sign."""
    as_typed = {column_name(header): " ".join(header.split()).rstrip(": ") for header in headers}
    garbled = {
        name: text for name, text in as_typed.items() if _STOPS.sub("_", text.lower()).strip("_") not in ("", name)
    }
    for name, text in garbled.items():
        stem, _, number = text.rpartition(" ")  # a spreadsheet's second header with the same name was given a number
        if number.isdecimal() and as_typed.get(column_name(stem), stem) != stem:
            garbled[name] = stem
    return garbled


@lru_cache(maxsize=256)
def near_misses(written: tuple[str, ...], known: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each written name that is one slip of the fingers from a known name that was not written, with that name."""

    def shortened(name: str) -> list[str]:
        return [name[:at] + name[at + 1 :] for at in range(len(name) + 1)] if 4 <= len(name) <= 30 else []

    near = {short: name for name in sorted(set(known) - set(written)) for short in shortened(name)}
    strays = sorted(set(written) - set(known)) if near else []
    return list({name: near[short] for name in strays for short in shortened(name) if short in near}.items())
