"""Where a line may break."""

from __future__ import annotations

import re

ICON = "\ufffc"  # stands for an icon among the characters
NO_BREAK, MAY_BREAK = "\u2060", "\u200b"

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
_LONG_WORD = r"[!-~\u00a1-\u052f]{24,}"
_UNSPACED = (("\u0e00", "\u0eff"), ("\u2e80", "\ud7ff"), ("\uff00", "\uffef"))  # typst breaks these without spaces


def split_words(paragraph: str) -> list[str]:
    """The text between one place where a line may break and the next. Each word keeps the spaces after it."""
    wide = not (letters := paragraph.replace(ICON, "")).isascii() and max(letters) >= _WIDE[0]
    return list(filter(None, re.split(_WIDE_BREAK, paragraph) if wide else _SPACED_BREAK.split(paragraph)))


def with_long_words_broken(text: str, ems: float) -> str:
    """Adds break points to any word that may be wider than a line of `ems`, such as a web address."""

    def broken(word: re.Match[str]) -> str:
        if len(word[0]) * 0.6 < ems:
            return word[0]
        return re.sub(r"([^/_.-]{12}|[/_.-]+)(?=.)", rf"\1{MAY_BREAK}", word[0])

    return re.sub(_LONG_WORD, broken, text)


def split_as_typst(text: str) -> list[str]:
    """Words and the break characters between them, about as typst will break a document's text."""
    if not text.isascii():
        text = "".join([c + MAY_BREAK * any(first <= c <= last for first, last in _UNSPACED) for c in text])
    return list(filter(None, re.split(f"([ \n{MAY_BREAK}])", text)))
