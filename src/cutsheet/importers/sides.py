"""The words by which the name of a file or a folder tells a front from a back."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.definition.values import column_name

FRONT, BACK = "front", "back"

_WORDS = {
    FRONT: "front[ _-]?sides?|fronts?|faces?|obverses?|rectos?|vorderseiten?|vorne|fronte|frente|anverso"
    "|side[ _-]?[a1]|f",
    BACK: "back[ _-]?sides?|backs?|rears?|reverses?|versos?|r(?:ü|ue?)ckseiten?|hinten|dos|dorso|retro|reverso"
    "|side[ _-]?[b2]|b",
}
_GAP = r"[-_. ()]"
# A word ends at a separator, at a change between letters and digits, or where camelCase starts the next.
_EDGE = rf"(?:^|$|(?<={_GAP})|(?={_GAP})|(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Za-z]))"
_SIDE_WORD = re.compile(rf"{_EDGE}(?i:(?P<front>{_WORDS[FRONT]})|(?P<back>{_WORDS[BACK]})){_EDGE}")
_COMMON_BACK = re.compile(r"(?:(?:cards?|deck|common|default)_?)?(?:backs?|back_?side|rear|verso|r(?:ü|ue?)ckseite)")
# Fronts that are not the usual ones have their backs here, as some other print-and-play tools expect.
_OWN_BACKS = re.compile(r"(?:double|two)_?(?:sided|faced)")


class Sided(NamedTuple):
    side: str
    rest: str  # the name without the word
    word: str


def name_key(name: str) -> str:
    """Equal for names that differ only in capitals, or in how accents are stored."""
    return unicodedata.normalize("NFC", name).casefold()


def side_in(name: str) -> Sided | None:
    """`goblin-back`, `Front 01` or `card_rear_7`. A word at the end counts first, and then one at the start."""
    name = unicodedata.normalize("NFC", name)

    def split(word: re.Match[str]) -> tuple[str, str]:
        return re.sub(f"{_GAP}+$", "", name[: word.start()]), re.sub(f"^{_GAP}+", "", name[word.end() :])

    words = sorted(_SIDE_WORD.finditer(name), key=lambda word: (bool(split(word)[1]), bool(split(word)[0])))
    if not words:
        return None
    return Sided(words[0].lastgroup or "", "-".join(filter(None, split(words[0]))), words[0][0].lower())


def side_of_folder(name: str) -> Sided | None:
    return Sided(BACK, "", name) if _OWN_BACKS.fullmatch(column_name(name)) else side_in(name)


def is_common_back(name: str) -> bool:
    return bool(_COMMON_BACK.fullmatch(column_name(name)))


def two_endings(names: Sequence[str]) -> tuple[str, str] | None:
    """The patterns, such as `*-a` and `*-b`, if the names come in pairs that differ only so. They may be two sides."""
    rests: dict[str, set[str]] = {}
    for name in names:
        match = re.fullmatch(r"(.+?)([-_. ]+[^\W\d_]+|(?<=[0-9])[^\W\d_])?", name)
        assert match
        rests.setdefault(match[2] or "", set()).add(match[1])
    if len(rests) != 2 or len(names) < 4:
        return None
    first, second = sorted(rests, key=lambda end: (bool(end) and not re.search(r"(?i)^[\W_]*f", end), end))
    return (f"*{first}", f"*{second}") if rests[first] == rests[second] else None
