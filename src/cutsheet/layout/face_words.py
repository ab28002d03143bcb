"""The words that a face prints, read back from its scene as a player would read them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Point, Rect, enclosing
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Text
from cutsheet.definition.naming import slug
from cutsheet.text.direction import left_to_right
from cutsheet.visibility.hidden import readable_texts
from cutsheet.visibility.letters import capitals_box

_TOUCHING = 0.15  # ems between two stretches of text that are parts of one word
_SAME_LINE = 0.6  # ems by which text may be raised or lowered
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"  # Thai, Chinese ...
_RUNS_ON = re.compile(rf"(\w[-‐–—/]|{_UNSPACED})\Z")  # the end of a line that broke where there was no space
_REPEATED = re.compile(r"\A(.{2,60}?)(?: \1)+\Z")  # as round the rim of a token
_QUOTES = re.compile(r""" ?['"‘’‚“”„«»‹›] ?""")
_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")


class _Stretch(NamedTuple):
    text: Text
    matrix: Matrix
    is_label: bool  # of an icon
    place: int | None  # tells the places of a map apart

    @property
    def start(self) -> Point:
        return self.matrix.apply((self.text.x, self.text.y))

    @property
    def box(self) -> Rect:
        """Of its capitals, on the face."""
        return capitals_box(self.text).moved(self.matrix)


class _Passage(NamedTuple):
    """What one node prints, or one place of a map."""

    words: str
    box: Rect
    rtl: bool


def printed_texts(face: Face, stamps: bool = False, places: bool = True) -> list[str]:
    """What each node prints where it can be seen, in reading order. Without `stamps`, a stamp is left out, as it is
    from the piece's hash. Letters that are part of a picture are not read."""
    stretches = []
    for mark, text in readable_texts(face.scene, face.outline):
        if (stamps or "stamp" not in mark.roles) and (places or not mark.place):
            stretches.append(_Stretch(text, mark.matrix, "icon" in mark.roles, id(mark.place) if mark.place else None))
    nodes = groupby(_without_echoes(stretches), lambda stretch: stretch.place or stretch.text.pos)
    passages = [_passage(list(together)) for _, together in nodes]
    passages = [passage for passage in passages if passage.words]
    rtl = 2 * sum(len(passage.words) for passage in passages if passage.rtl) > sum(len(p.words) for p in passages)
    return [passage.words for passage in _in_reading_order(passages, rtl)]


def naming_texts(piece: Piece) -> list[str]:
    """Those among which its name is: of its front or, as a net has our own labels too, of its first face. A map
    is not called after one of its towns, or a number on it."""
    if piece.kind.splits and piece.kept_whole:
        return [text for text in printed_texts(piece.sides["front"], places=False) if any(map(str.isalpha, text))]
    return printed_texts(piece.faces[0] if piece.assembly and piece.faces else piece.sides["front"])


def printed_name(names: Iterable[str], texts: Sequence[str]) -> str:
    """The first of the names that is one of a face's `texts`, or starts one, in capitals or not. Else nothing: a name
    that only turns up in a sentence may be what the face is keeping secret."""
    for name in (" ".join(name.split()) for name in names):
        start = re.compile(rf"\W*{re.escape(comparable(name))}(?!\w)")
        if name and any(start.match(comparable(text)) for text in texts):
            return name
    return ""


def comparable(words: str) -> str:
    """The same for words as they are typed and as they print, when quotes curl and take spaces."""
    return _QUOTES.sub("'", " ".join(_plain(words).casefold().split()))


def name_in_print(own_id: str, texts: Sequence[str]) -> str:
    """What players would call a piece whose front has those `texts`: the one most like its id, or else the first that
    has letters. It is never picked out of a sentence, and so tells nothing of the id."""
    worded = [text for text in texts if any(map(str.isalpha, text))] or texts
    alike = [text for text in worded if f"-{slug(text)}-" in f"-{slug(own_id)}-"]
    return _REPEATED.sub(r"\1", max(alike, key=len) if alike else next(iter(worded), ""))


def _without_echoes(stretches: Iterable[_Stretch]) -> Iterator[_Stretch]:
    """The same words again, a little to one side, are a shadow or an outline that was made by hand."""
    places: dict[tuple[str, int, int], list[Point]] = {}
    for stretch in stretches:
        text, (x, y) = stretch.text, stretch.start
        reach = min(text.size, text.width) * stretch.matrix.magnification / 2 or 1.0
        column, row = int(x // reach), int(y // reach)
        near = (at for i in (-1, 0, 1) for j in (-1, 0, 1) for at in places.get((text.text, column + i, row + j), ()))
        if not any(math.dist(at, (x, y)) < reach for at in near):
            places.setdefault((text.text, column, row), []).append((x, y))
            yield stretch


def _passage(stretches: Sequence[_Stretch]) -> _Passage:
    lines = [[(stretches[0], False)]]
    for before, stretch in pairwise(stretches):
        if (gap := _gap(before, stretch)) is None:
            lines.append([])
        lines[-1].append((stretch, gap is not None and gap > _TOUCHING))
    words = ""
    for line in map(_read, lines):
        runs_on = line.endswith("\xad") or _RUNS_ON.search(line[-2:])
        words += line.removesuffix("\xad") if runs_on else f"{line} "
    runs = [run for stretch in stretches for run in stretch.text.runs]
    box = enclosing(stretch.box for stretch in stretches)
    return _Passage(" ".join(_plain(words).split()), box, 2 * sum(run.level > 0 for run in runs) > len(runs))


def _gap(before: _Stretch, after: _Stretch) -> float | None:
    """In ems, or None if `after` starts another line."""
    first, second = before.text, after.text
    x, y = before.matrix.inverse().apply(after.start)
    size = max(first.size, second.size)
    gap, drop = (x - first.x - first.width) / size, (y - first.y) / size
    turned_on = first.y == second.y and math.isclose(first.x + first.width / 2, second.x + second.width / 2)
    if turned_on and math.hypot(gap, drop) < 1:  # the next letter on an arc
        return 0.0
    return gap if abs(drop) < _SAME_LINE and x > first.x else None


def _read(line: Sequence[tuple[_Stretch, bool]]) -> str:
    """A line's stretches stand from left to right, each perhaps after a gap. A hyphen that breaks a word is given as a
    soft one."""
    parts: list[tuple[str, int | None]] = []
    for stretch, after_gap in line:
        if after_gap:
            parts.append((" ", None))
        if stretch.is_label:
            parts.append((f" {stretch.text.text} ", None))
        else:
            parts += [(run.text[:-1] + "\xad" if run.hyphenated else run.text, run.level) for run in stretch.text.runs]
    known = [level for _, level in parts if level is not None]
    levelled, passed = [], 0
    for words, level in parts:  # what stands between two runs goes with the outer one
        beside = known[max(passed - 1, 0) : passed + 1] if 0 < passed < len(known) else known
        levelled.append((words, min(beside, default=0) if level is None else level))
        if level is not None:
            passed += 1
    return "".join(words for words, _ in left_to_right(levelled, lambda part: part[1]))  # which undoes itself


def _plain(words: str) -> str:
    """As they would be typed."""
    words = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), words)
    return re.sub("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", "", words)


def _in_reading_order(passages: list[_Passage], rtl: bool) -> list[_Passage]:
    """Rows from the top, and the columns of each row from the side that it is read from."""
    ordered, waiting = [], [passages]
    while waiting:
        part = waiting.pop()
        if len(parts := _bands(part, 1)) < 2:
            parts = _bands(part, 0)[:: -1 if rtl else 1]
        if len(parts) < 2:
            ordered += sorted(part, key=lambda passage: passage.box.y)
        else:
            waiting += parts[::-1]
    return ordered


def _bands(passages: list[_Passage], axis: int) -> list[list[_Passage]]:
    """The groups that clear space divides along that axis."""
    bands: list[list[_Passage]] = []
    end = -math.inf
    for passage in sorted(passages, key=lambda passage: passage.box[axis]):
        if passage.box[axis] >= end:
            bands.append([])
        bands[-1].append(passage)
        end = max(end, passage.box[axis] + passage.box[axis + 2])
    return bands
