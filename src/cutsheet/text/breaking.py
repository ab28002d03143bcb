"""Where a line may break."""

from __future__ import annotations

import re

from cutsheet.text.hyphenation import dictionary_words, needs_dictionary
from cutsheet.text.styled import ICON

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
    wide = not (letters := paragraph.replace(ICON, "")).isascii() and max(letters) >= _WIDE[0]
    words = list(filter(None, re.split(_WIDE_BREAK, paragraph) if wide else _SPACED_BREAK.split(paragraph)))
    return [word for chunk in words for word in dictionary_words(chunk)] if needs_dictionary(paragraph) else words
