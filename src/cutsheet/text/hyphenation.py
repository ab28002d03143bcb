"""Where a line may break within a run of letters: by a language's hyphenation patterns, or by ICU's dictionaries."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any

INSTALL_ICU = 'run: pip install "cutsheet[icu]"'

_UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese and Khmer
_WORD = re.compile(r"[^\W\d_]{5,}")
_ADDRESS = re.compile(r"://|@|\w\.\w")  # where a hyphen would be taken for a part of it


def can_hyphenate(language: str) -> bool:
    return _patterns(language) is not None


@lru_cache(maxsize=8192)
def hyphenation_points(word: str, language: str) -> tuple[int, ...]:
    """The offsets at which it may take a hyphen. Two letters stay before one, and three after."""
    if (patterns := _patterns(language)) is None or _ADDRESS.search(word) or _UNSPACED.search(word):
        return ()
    # A point with `data` changes the spelling, as in Hungarian, and is left out.
    return tuple(
        part.start() + at for part in _WORD.finditer(word) for at in patterns.positions(part[0]) if not at.data
    )


def needs_dictionary(text: str) -> bool:
    """Whether it has a script in which only a dictionary can tell where words end."""
    return not text.isascii() and bool(_UNSPACED.search(text))


@cache
def has_dictionaries() -> bool:
    return find_spec("icu4py") is not None


def dictionary_words(text: str) -> list[str]:
    if not (needs_dictionary(text) and has_dictionaries()):
        return [text]
    from icu4py.breakers import LineBreaker

    return list(LineBreaker(text, "und"))


@lru_cache(maxsize=16)
def _patterns(language: str) -> Any:
    import pyphen  # type: ignore[import-untyped]

    name = pyphen.language_fallback("en_US" if language.lower() in ("", "en") else language)
    return pyphen.Pyphen(lang=name, left=2, right=3) if name else None
