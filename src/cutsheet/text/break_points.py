"""Where a line may break: between words, which ICU's dictionaries may have to find, or at a hyphen within one."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any

from cutsheet.text.styled import ICON

INSTALL_ICU = 'run: pip install "cutsheet[icu]"'

_UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese and Khmer
_WORD = re.compile(r"[^\W\d_]{5,}")
_ADDRESS = re.compile(r"://|@|\w\.\w")  # where a hyphen would be taken for a part of it
_WIDE = (
    "\u2e80-\u2fdf\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff10-\uff19\uff21-\uff5a\U00020000-\U0003ffff"
)
_CLOSES = "、。，．）］｝」』】〕〉》！？：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"  # never start a line
_OPENS = "（［｛「『【〔〈《"  # never end one
# After spaces, but not between a number and its icon or before French punctuation; and after a hyphen in a word.
_SPACED_BREAK = re.compile(
    r"(?<=[ \u200b\-–—/])"  # most places fail this quick test
    rf"(?:(?<=[ \u200b])(?=[^ !?:;»{ICON}])|(?<=[^0-9] )(?={ICON})|(?<=[^\W\d][-–—/])(?=[^\W\d]))"
)
_WIDE_BREAK = (
    rf"{_SPACED_BREAK.pattern}"
    rf"|(?<=[{_WIDE}{_CLOSES}\u3000])(?![ \u3000{_CLOSES}.,!?:;)\]%…”’\ufe00-\ufe0f\U000e0100-\U000e01ef])"
    rf"|(?<=[^{_OPENS}(\[“‘])(?=[{_WIDE}{_OPENS}])(?![{_CLOSES}])"
)  # compiled when first needed, which takes a while


def split_words(paragraph: str) -> list[str]:
    """The text between one place where a line may break and the next. Each word keeps the spaces after it."""
    letters = paragraph.replace(ICON, "")
    is_wide = not letters.isascii() and max(letters) >= _WIDE[0]
    words = list(filter(None, re.split(_WIDE_BREAK, paragraph) if is_wide else _SPACED_BREAK.split(paragraph)))
    if letters.isascii() or not (_UNSPACED.search(letters) and has_dictionaries()):
        return words
    from icu4py.breakers import LineBreaker

    return [word for chunk in words for word in (LineBreaker(chunk, "und") if _UNSPACED.search(chunk) else [chunk])]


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


def lacks_dictionary(text: str) -> bool:
    """Whether it has a script in which only a dictionary can tell where words end, and ICU is not installed."""
    return not text.isascii() and bool(_UNSPACED.search(text)) and not has_dictionaries()


@cache
def has_dictionaries() -> bool:
    return find_spec("icu4py") is not None


@lru_cache(maxsize=16)
def _patterns(language: str) -> Any:
    import pyphen  # type: ignore[import-untyped]

    name = pyphen.language_fallback("en_US" if language.lower() in ("", "en") else language)
    return pyphen.Pyphen(lang=name, left=2, right=3) if name else None
