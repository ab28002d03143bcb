"""Lines of a document as book.typ takes them: each span with its fonts, and each drawing with its page."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from cutsheet.core.font import Font
from cutsheet.core.geometry import Matrix, Rect, rectangle
from cutsheet.core.outline import Rectangle
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import WHITE, Art, Color, Group, Page, Shape
from cutsheet.core.units import Length
from cutsheet.core.visitor import leaves
from cutsheet.documents.design import INK, PageSetup, ParagraphStyle, Stylesheet, stands_out
from cutsheet.documents.fontfiles import family_name
from cutsheet.documents.tree import Drawing, Inset, Line
from cutsheet.text.direction import embedding_levels, has_right_to_left
from cutsheet.text.fonts import FontStack, StyledFont
from cutsheet.text.styled import ICON, SMALL_CAPITALS, Span, Style

Json = dict[str, Any]

_MONOSPACE = "DejaVu Sans Mono"  # typst carries it
_MONOSPACE_ADVANCE = 0.602
_CODE_SIZE = 0.85  # against the text round it
_RIM = 0.02  # of a drawing's longer side
_GROUND = 20.0  # round a drawing, so that low ink takes it for a large area, and leaves it bare
_NO_BREAK, _MAY_BREAK = "\u2060", "\u200b"
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"  # each counts as a letter of that direction
_GAP = re.compile(f"([ \n{_MAY_BREAK}])")
_LONG_WORD = r"[!-~\u00a1-\u052f]{24,}"
_UNSPACED = r"[\u0e00-\u0eff\u2e80-\ud7ff\uff00-\uffef]"  # typst breaks after these without a space


class LineEncoder:
    """Encodes lines, and collects the pens, fonts and drawings that they use."""

    def __init__(self, styles: Stylesheet, setup: PageSetup, anchors: dict[str, int], rtl: bool) -> None:
        self.rtl = rtl  # whether the whole document runs from the right
        self.styles = styles
        self.setup = setup
        self.fonts: dict[Font, None] = {}
        self.pens: list[Json] = []
        self.has_code = False
        self._anchors = anchors
        self._stacks: dict[Style, FontStack] = {}
        self._pen_numbers: dict[str, int] = {}
        self._drawings: dict[Drawing, tuple[int, float]] = {}  # its page, and the greatest width that it is shown at

    def pages(self, low_ink: bool, ground: Color) -> list[Page]:
        """A page for each drawing, at its printed size, since that decides the resolution of its art. Low ink
        redraws each as it looks on `ground`."""
        pages = []
        for drawing, (_, width) in self._drawings.items():
            zoom, height = width / drawing.width, width / drawing.aspect
            rim = _RIM * max(width, height)
            scene = _in_low_ink(drawing, ground) if low_ink and not drawing.in_dark_callout else drawing.scene
            pages.append(Page(width + 2 * rim, height + 2 * rim, Group((scene,), Matrix(zoom, 0, 0, zoom, rim, rim))))
        return pages

    def drawing(self, drawing: Drawing, width: float) -> Json:
        page, widest = self._drawings.get(drawing, (len(self._drawings) + 1, 0.0))
        self._drawings[drawing] = page, max(widest, width)
        height = width / drawing.aspect
        return {"page": page, "width": width, "height": height, "rim": _RIM * max(width, height)}

    def fitted(self, drawing: Drawing, width: Length, room: float) -> float:
        """The width that a drawing is shown at. Under it there is still room for a caption, and above for a heading."""
        wanted = width.value * self.setup.zoom if width.unit == "mm" else width.of(room)
        return max(0.1, min(wanted, room, self.setup.depth * 0.8 * drawing.aspect))

    def line(self, line: Line, paragraph: ParagraphStyle, room: float) -> Json:
        parts: list[Json] = []
        for index, part in enumerate(line):
            if isinstance(part, Inset):
                parts.append(self._inset(part, paragraph, room))
                continue
            # An icon stays with the number or word that it touches.
            text = _with_long_words_broken(part.text, room / (paragraph.size * part.style.em))
            if index > 0 and isinstance(line[index - 1], Inset) and part.text[:1].strip():
                text = _NO_BREAK + text
            if index + 1 < len(line) and isinstance(line[index + 1], Inset) and part.text[-1:].strip():
                text += _NO_BREAK
            parts += self._span(part._replace(text=text), paragraph)
        largest = max([1.0, *(part.style.em for part in line if isinstance(part, Span))]) * paragraph.size
        style = {"size": paragraph.size, "line-height": paragraph.line_height, "align": paragraph.align}
        return {"parts": parts, "rtl": self._direct(parts), "largest": largest, **style}

    def _direct(self, parts: list[Json]) -> bool:
        """Whether the line runs from the right, as it does if the document or its first letter does. In a line of both
        directions, parts that are set word by word are given their `words`."""
        texts = [part.get("text", ICON) for part in parts]
        if not (self.rtl or any(map(has_right_to_left, texts))):
            return False
        base, levels = embedding_levels("".join(texts), 1 if self.rtl else None)
        start = 0
        for part, text in zip(parts, texts, strict=True):
            if "pen" in part and self.pens[part["pen"]]["boxed"]:
                part["words"] = _boxed_words(text, levels[start : start + len(text)], base)
            start += len(text)
        return bool(base)

    def pen(self, style: Style, size: float, text: str) -> int:
        """The number of a way to set text, in a paragraph of that size. It names only the fonts that `text` needs, as
        each costs time to load."""
        face, fonts = style.fonts.fonts[0], self._fonts_for(style, text)
        self.fonts.update(dict.fromkeys(fonts))
        names = list(map(family_name, fonts))
        self.has_code |= bool(style.code)
        pen = {
            "fonts": [_MONOSPACE, *names] if style.code else names,
            "size": size * style.em * (_CODE_SIZE if style.code else 1),
            "color": (style.color or INK).hex_with_alpha,
            "tracking": style.tracking,
            "case": "none" if style.code else style.case,
            "features": dict(style.features),
            "rise": size * style.rise,
            "halo": style.halo_color and style.halo_color.hex_with_alpha,
            "halo-width": style.halo.width * self.setup.zoom if style.halo else 0.0,
            "thicken": face.embolden,
            "slant": face.slant,
            "boxed": face.slant or bool(style.halo),  # typst can do neither to text that it may still break
        }
        number = self._pen_numbers.setdefault(json.dumps(pen), len(self.pens))
        if number == len(self.pens):
            self.pens.append(pen)
        return number

    def widths(self, line: Line, paragraph: ParagraphStyle, room: float) -> tuple[float, float]:
        """About how wide the line's longest word is, and how wide it is without wrapping."""
        longest = widest = word = run = 0.0
        for text, width in self._measured(line, paragraph, room):
            word = 0.0 if _GAP.fullmatch(text) else word + width
            run = 0.0 if text == "\n" else run + width
            longest, widest = max(longest, word), max(widest, run)
        return longest, widest

    def _measured(self, line: Line, paragraph: ParagraphStyle, room: float) -> Iterator[tuple[str, float]]:
        """Each drawing, word and gap, about as typst will break the line, with its width."""
        for part in line:
            if isinstance(part, Inset):
                yield "", self._inset_width(part, paragraph, room)
                continue
            text = _with_long_words_broken(part.text, room / (paragraph.size * part.style.em))
            text = re.sub(_UNSPACED, rf"\g<0>{_MAY_BREAK}", text)
            for span in _with_small_capitals(Span(text, part.style.within(paragraph.text))):
                for word in filter(None, _GAP.split(span.text)):
                    yield word, _advance(word, span.style) * span.style.em * paragraph.size

    def _fonts_for(self, style: Style, text: str) -> list[Font]:
        if style not in self._stacks:
            first, *fallback = (face.font for face in style.fonts.fonts)
            own = map(StyledFont, (first, style.family.regular, *fallback))
            self._stacks[style] = FontStack((*own, *self.styles.last_resort.fonts))
        return self._stacks[style].needed_for(text + style.cased(text))

    def _span(self, span: Span, paragraph: ParagraphStyle) -> Iterator[Json]:
        link = span.style.link
        style = span.style.within((self.styles.linked(paragraph) if link else paragraph).text)
        marks: Json = {"code": style.code, "strike": style.strike, "underline": style.underline}
        if link:
            marks |= {"heading": self._anchors[link[1:]]} if link[0] == "#" else {"url": link}
        marks = {key: value for key, value in marks.items() if value is not None}
        before = ""
        for text, own, *_ in _with_small_capitals(Span(span.text, style)):
            pen = self.pen(own, paragraph.size, text)
            if self.pens[pen]["boxed"] and before.strip() and text[:1].strip():  # a line may break between two boxes
                yield {"joiner": _NO_BREAK}
            yield {"text": text, **marks, "pen": pen}
            before = text[-1:]

    def _inset_width(self, inset: Inset, paragraph: ParagraphStyle, room: float) -> float:
        natural = Length(inset.ems * paragraph.size * inset.drawing.aspect / self.setup.zoom)
        return self.fitted(inset.drawing, inset.width or natural, room)

    def _inset(self, inset: Inset, paragraph: ParagraphStyle, room: float) -> Json:
        """Its middle is level with the middle of a capital. An icon is as large as the type round it."""
        encoded = self.drawing(inset.drawing, self._inset_width(inset, paragraph, room))
        size = paragraph.size * (inset.ems if inset.drawing.scene.role == "icon" else 1.0)
        capital = paragraph.text.family.regular.cap_height * size
        return encoded | {"drop": (encoded["height"] - capital) / 2 - inset.rise * paragraph.size}


def most_height(line: Json, width: float) -> float:
    """A generous guess at the height of an encoded line, once it is wrapped."""
    text = "".join(part.get("text", "") for part in line["parts"])
    lines = 1 + text.count("\n") + len(text) * line["largest"] * (0.6 if text.isascii() else 1.0) / width
    return float(lines * line["largest"] * line["line-height"] + sum(part.get("height", 0) for part in line["parts"]))


def _advance(text: str, style: Style) -> float:
    """In ems."""
    if style.code:
        return len(text) * _MONOSPACE_ADVANCE * _CODE_SIZE
    font = style.fonts.fonts[0].font
    run = font.shape(text.upper() if style.case == "upper" else text, False, style.tracking or 0.0, style.features)
    borrowed = sum(max(0.0, 1 - font.advance(0)) for glyph in run.glyphs if not glyph.id)  # taken to be an em wide
    return run.advance + borrowed


def _with_small_capitals(span: Span) -> Iterator[Span]:
    """The span, with small capitals imitated if it asks for them and its font has none."""
    style = span.style
    if style.code or not style.imitates_small_capitals(style.fonts.fonts[0].font):
        yield span
        return
    large = style._replace(case="none")
    small = large._replace(scale=style.scale * SMALL_CAPITALS)
    for is_small, letters in groupby(style.cased(span.text), str.islower):
        text = "".join(letters)
        yield Span(text.upper(), small) if is_small else Span(text, large)


def _with_long_words_broken(text: str, ems: float) -> str:
    """Adds break points to any word that may be wider than a line of `ems`, such as a web address."""

    def broken(word: re.Match[str]) -> str:
        if len(word[0]) * 0.6 < ems:
            return word[0]
        return re.sub(r"([^/_.-]{12}|[/_.-]+)(?=.)", rf"\1{_MAY_BREAK}", word[0])

    return re.sub(_LONG_WORD, broken, text)


def _boxed_words(text: str, levels: Sequence[int], base: int) -> list[Json]:
    """Text in words of one direction, and the gaps between them.

    Each word is set in a box, and a box has no direction. So it stands between two marks that give it one.
    """
    words: list[Json] = []
    for level, letters in groupby(zip(text, levels, strict=True), lambda pair: pair[1]):
        is_rtl = level % 2 == 1
        moves_as_rtl = is_rtl or level > base + 1  # as a number does within right-to-left words
        mark = _RIGHT_TO_LEFT_MARK if moves_as_rtl else _LEFT_TO_RIGHT_MARK
        for word in filter(None, _GAP.split("".join(letter for letter, _ in letters))):
            words.append({"gap": word} if _GAP.fullmatch(word) else {"text": word, "rtl": is_rtl, "mark": mark})
    return words


def _in_low_ink(drawing: Drawing, ground: Color) -> Group:
    """What is pale on a dark ground becomes dark. An icon in the colour of its text has done so already."""
    from cutsheet.pictures.ink import low_ink

    is_dark, box = stands_out(ground, WHITE), Rect(0, 0, drawing.width, drawing.height)
    if drawing.scene.role == "icon":
        pictures = (leaf.picture for leaf, _ in leaves(drawing.scene) if isinstance(leaf, Art))
        if not is_dark or any(picture.digest != picture.file_digest for picture in pictures):
            return drawing.scene
    under = (Shape(rectangle(box.grown(_GROUND)), ground),) if is_dark else ()
    piece = Piece("", "", 1, PieceKind(), Rectangle(box.width, box.height), Group((*under, drawing.scene)))
    drawn = (item for item in low_ink(piece).front.items if isinstance(item, Group))
    return Group(tuple(drawn))  # without the ground, and the line that a piece gets round its edge
