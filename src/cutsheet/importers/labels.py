"""The ways to read a file's name as that of a card, less a word that tells its side. `sides.py` chooses among them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.core.output.names import folded

FRONT, BACK = "front", "back"

_TAG = re.compile(r"(.*?)\s*\[\s*(?:(face|front|back)\s*(?:,\s*([^\]]*?))?|x?([0-9]+))\s*\]\s*", re.IGNORECASE)
_GAPS = "-_. ()"
# `x3`, `3x` or `(3 copies)`, which may as well be part of a card's name. `_2x` is the scale of an export.
_COUNT = re.compile(
    rf"(?:^|[{_GAPS}]+)(?:[x\xd7](\d\d?)|(?<![-_.])(\d\d?)[x\xd7]|(\d\d?).?cop(?:y|ies))(?:\)|(?![^{_GAPS}]))",
    re.IGNORECASE,
)
# A word ends at a gap, at a change between letters and digits, or where camelCase starts the next.
_EDGE = rf"(?:(?<![^{_GAPS}/])|(?![^{_GAPS}/])|(?=@)|(?<=[a-z])(?=[A-Z])|(?<=[0-9])(?![0-9])|(?<![0-9])(?=[0-9]))"
_WORD = re.compile(rf"[^{_GAPS}/]+?{_EDGE}")
# `plain` words mean a back. The `other` words may as well be part of a card's name, so they only propose one.
_SIDE_WORD = re.compile(
    rf"{_EDGE}(?i:"
    r"(?P<front>front.?sides?|fronts?|faces?|obverses?|rectos?|vorderseiten?|vorne|fr[oe]nte|anverso|side.?[a1]|f)"
    r"|(?P<plain>(?:card|deck)?back(?:.?side)?s?|versos?|r(?:ü|ue?)ckseiten?|(?:double|two).?(?:sided|faced))"
    r"|(?P<other>rears?|revers(?:es?|o)|hinten|dos|dorso|retro|side.?[b2]|b)"
    rf"){_EDGE}"
)
SCALE = "@[0-9.]+x"  # which drawing programs add to the name of a finer export
_ANY_CARD = re.compile(rf"(?:cards?|deck|common|default)?-?(?:{SCALE})?", re.IGNORECASE)

Span = tuple[int, int]


class Label(NamedTuple):
    """One reading of a file's name."""

    file: Path
    deck: tuple[str, ...]  # the folders that hold it
    name: str
    word: str = ""  # that was taken out
    pattern: str = "*"  # of the names that have this word in this place
    side: str = ""
    is_plain: bool = False  # whether the word can mean nothing but that side
    is_stated: bool = False  # by a tag or a key

    @property
    def key(self) -> tuple[tuple[str, ...], ...]:
        """Equal for the two sides of a card."""
        return tuple(tuple(map(folded, _WORD.findall(part))) for part in (*self.deck, self.name))

    @property
    def is_of_any_card(self) -> bool:
        """Whether it names no card in particular, as `back.png` and `card-back.png` do not."""
        return bool(self.word and _ANY_CARD.fullmatch(self.name))


class FileName(NamedTuple):
    """`text` is the path within the folder, without its suffix or a tag such as `[face,3]`."""

    file: Path
    text: str
    side: str
    copies: int | None

    def counted(self) -> "FileName":
        """With what looks like a number of copies taken out of its text, and obeyed."""
        folders, slash, name = self.text.rpartition("/")
        if self.copies is not None or not (count := _COUNT.search(name)):
            return self
        rest = (name[: count.start()] + name[count.end() :]).lstrip(_GAPS)
        return self._replace(text=folders + slash + rest, copies=int(max(count.groups("")))) if rest else self

    def without(self, *spans: Span) -> Label:
        pieces, start = [], 0
        for begin, end in spans:
            pieces += [self.text[start:begin].rstrip(_GAPS), "\0", "/" * self.text.count("/", begin, end), "\0"]
            start = len(self.text) - len(self.text[end:].lstrip(_GAPS))
        *folders, name = "".join([*pieces, self.text[start:]]).split("/")
        deck = (_joined(part) for part in folders if "\0" not in part or not _ANY_CARD.fullmatch(_joined(part)))
        word = folded(self.text[slice(*spans[0])]) if spans else ""
        return Label(self.file, tuple(deck), _joined(name), word, self._pattern(spans[0]) if spans else "*")

    def _pattern(self, span: Span) -> str:
        before, after = self.text[: span[0]].rpartition("/")[2], self.text[span[1] :]
        stem, rest = before.rstrip(_GAPS), after.lstrip(f"{_GAPS}/")
        word = before[len(stem) :] + self.text[slice(*span)] + after[: len(after) - len(rest)]
        folder, name = "*" * bool(stem) + word, "*" * bool(rest)
        return folder + name + "/*" * ("/" in rest and "/" not in word)

    def less_each_word(self) -> Iterator[Label]:
        yield self.without()
        yield from (self.without(word.span()) for word in _WORD.finditer(self.text))

    def by_pattern(self, pattern: str) -> Label | None:
        """The label that a pattern such as `*-b` or `backs/*` gives it, if it fits."""
        pattern = pattern.replace("\\", "/")
        pattern = pattern[: -len(self.file.suffix)] if folded(pattern).endswith(folded(self.file.suffix)) else pattern
        star = ".*?" if "/" in pattern else "[^/]*?"
        literals = star.join(f"({re.escape(part)})" if part else "" for part in pattern.split("*"))
        if not (match := re.fullmatch(f"(?:.*/)?{literals}", self.text, re.IGNORECASE)):
            return None
        return self.without(*(match.span(index + 1) for index in range(len(match.groups()))))

    def by_side_words(self) -> Iterator[Label]:
        """The likeliest first: a word in the file's name and its folder's, then in the file's, then in the folder's."""
        words = list(_SIDE_WORD.finditer(self.text))[::-1]
        in_name = [word for word in words if word.start() > self.text.rfind("/")]
        both = [(folder, name) for folder in words[len(in_name) :] for name in in_name]
        for chosen in (*both, *((word,) for word in words)):
            kinds = {word.lastgroup for word in chosen}
            label = self.without(*(word.span() for word in chosen))
            if (kinds == {FRONT} or FRONT not in kinds) and (label.name or len(chosen[-1][0]) > 1):
                yield label._replace(side=FRONT if FRONT in kinds else BACK, is_plain="plain" in kinds)


def read_name(file: Path, relative: str) -> FileName:
    """`goblin[face,3]`, `goblin[3]`, `goblin[back]` or just `goblin`."""
    text = relative.rpartition(".")[0]
    if not (tag := _TAG.fullmatch(text)):
        return FileName(file, text, "", None)
    copies, word = tag[3] or tag[4], (tag[2] or "").lower()
    if copies and not re.fullmatch("[0-9]{1,9}", copies):
        raise error(f"{quoted(copies)} is not a number of copies", Pos(file), "name it like goblin[face,3].png")
    return FileName(file, tag[1], {"": "", BACK: BACK}.get(word, FRONT), int(copies) if copies else None)


def labels_of(name: FileName, patterns: Sequence[tuple[str, str]], by_words: bool = True) -> list[Label]:
    """The likeliest first. `patterns` are those that the keys give, each after its side."""
    for side, pattern in patterns:
        if name.side in ("", side) and (label := name.by_pattern(pattern)):
            return [label._replace(side=side, is_plain=True, is_stated=True)]
    labels = [*(name.by_side_words() if by_words else ()), name.without()]
    if not name.side:
        return labels
    agreeing = (label for label in labels if label.side in ("", name.side))
    return [label._replace(side=name.side, is_plain=True, is_stated=True) for label in agreeing]


def _joined(part: str) -> str:
    return "-".join(filter(None, part.split("\0")))
