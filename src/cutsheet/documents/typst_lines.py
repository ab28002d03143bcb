"""Lines of a document as book.typ takes them: each span with its fonts, and each drawing with its page."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from cutsheet.core.font import Font
from cutsheet.core.geometry import Matrix
from cutsheet.core.outline import Rectangle
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import Group, Page
from cutsheet.core.units import Length
from cutsheet.documents.directions import boxed_words
from cutsheet.documents.fontfiles import family_name
from cutsheet.documents.pages import PageSetup
from cutsheet.documents.styles import Lettering, Styles
from cutsheet.documents.tree import Drawing, Inset, Line
from cutsheet.text.breaking import ICON, MAY_BREAK, NO_BREAK, split_as_typst, with_long_words_broken
from cutsheet.text.direction import embedding_levels, has_right_to_left
from cutsheet.text.fallback import FontStack, StyledFont
from cutsheet.text.family import font_stack
from cutsheet.text.spans import Span, in_case

Json = dict[str, Any]

MONOSPACE = "DejaVu Sans Mono"  # typst carries it
_MONOSPACE_ADVANCE = 0.602
_CODE_SIZE = 0.85  # against the text round it
_RIM = 0.02  # of a drawing's longer side


class Lines:
    """Encodes lines, and collects the pens, fonts and drawings that they use."""

    def __init__(self, styles: Styles, setup: PageSetup, anchors: dict[str, int], rtl: bool) -> None:
        self.rtl = rtl  # whether the whole document runs from the right
        self.styles = styles
        self.setup = setup
        self.fonts: dict[Font, None] = {}
        self.has_code = False
        self._anchors = anchors
        self._pens: dict[str, int] = {}
        self._drawings: dict[Drawing, tuple[int, float]] = {}  # its page, and the greatest width that it is shown at

    @property
    def pens(self) -> list[Json]:
        return [json.loads(pen) for pen in self._pens]

    def pages(self, low_ink: bool) -> list[Page]:
        """A page for each drawing, at its printed size, since that decides the resolution of its art."""
        pages = []
        for drawing, (_, width) in self._drawings.items():
            zoom, height = width / drawing.width, width / drawing.aspect
            rim, scene = _RIM * max(width, height), _in_low_ink(drawing) if low_ink else drawing.scene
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

    def line(self, line: Line, lettering: Lettering, room: float) -> Json:
        parts = []
        for index, part in enumerate(line):
            if isinstance(part, Inset):
                parts.append(self._inset(part, lettering, room))
                continue
            # An icon stays with the number or word that it touches.
            before = index > 0 and isinstance(line[index - 1], Inset) and part.text[:1].strip()
            after = index + 1 < len(line) and isinstance(line[index + 1], Inset) and part.text[-1:].strip()
            text = with_long_words_broken(part.text, room / lettering.size)
            parts.append(self._span(part, NO_BREAK * bool(before) + text + NO_BREAK * bool(after), lettering))
        style = {"size": lettering.size, "line-height": lettering.line_height, "align": lettering.align}
        return {"parts": parts, "rtl": self._direct(parts), **style}

    def _direct(self, parts: list[Json]) -> bool:
        """Whether the line runs from the right, as it does if the document or its first letter does. In a line of both
        directions, parts whose italics are imitated are given their `words`."""
        texts = [part.get("text", ICON) for part in parts]
        if not (self.rtl or any(map(has_right_to_left, texts))):
            return False
        base, levels = embedding_levels("".join(texts), 1 if self.rtl else None)
        pens, start = self.pens, 0
        for part, text in zip(parts, texts, strict=True):
            if "pen" in part and pens[part["pen"]]["slant"]:
                part["words"] = boxed_words(text, levels[start : start + len(text)], base)
            start += len(text)
        return bool(base)

    def pen(self, lettering: Lettering, text: str, code: bool = False) -> int:
        """The number of a way to set text. It names only the fonts that `text` needs, as each costs time to load."""
        _, thicken, slant = lettering.font.pick(lettering.bold, lettering.italic)
        fonts = self._fonts_for(lettering, text)
        self.fonts.update(dict.fromkeys(fonts))
        self.has_code |= code
        pen = {
            "fonts": [MONOSPACE] * code + [family_name(font) for font in fonts],
            "size": lettering.size * (_CODE_SIZE if code else 1),
            "color": lettering.color.hex_with_alpha,
            "tracking": lettering.tracking,
            "case": "none" if code else lettering.case,
            "thicken": thicken,
            "slant": slant,
        }
        return self._pens.setdefault(json.dumps(pen), len(self._pens))

    def widths(self, line: Line, lettering: Lettering, room: float) -> tuple[float, float]:
        """About how wide the line's longest word is, and how wide it is without wrapping."""
        longest = widest = word = run = 0.0
        for part in line:
            if isinstance(part, Inset):
                pieces = [("", self._inset_width(part, lettering, room))]
            else:
                words = split_as_typst(with_long_words_broken(part.text, room / lettering.size))
                pieces = [(text, self._advance(text, part, lettering)) for text in words]
            for text, width in pieces:
                word = 0.0 if text in (" ", "\n", MAY_BREAK) else word + width
                run = 0.0 if text == "\n" else run + width
                longest, widest = max(longest, word), max(widest, run)
        return longest, widest

    def _advance(self, text: str, span: Span, lettering: Lettering) -> float:
        if span.code:
            return len(text) * _MONOSPACE_ADVANCE * _CODE_SIZE * lettering.size
        font = lettering.font.pick(lettering.bold or span.bold, lettering.italic != span.italic).font
        run = font.shape(text.upper() if lettering.case == "upper" else text, tracking=lettering.tracking)
        borrowed = sum(max(0.0, 1 - font.advance(0)) for glyph in run.glyphs if not glyph.id)  # taken to be an em wide
        return (run.advance + borrowed) * lettering.size

    def _fonts_for(self, lettering: Lettering, text: str) -> list[Font]:
        first, *fallback = (
            styled.font for styled in font_stack(lettering.font, lettering.bold, lettering.italic).fonts
        )
        own = map(StyledFont, (first, lettering.font.regular, *fallback))
        return FontStack((*own, *self.styles.last_resort.fonts)).needed_for(text + in_case(text, lettering.case))

    def _span(self, span: Span, text: str, lettering: Lettering) -> Json:
        lettering = replace(lettering, bold=lettering.bold or span.bold, italic=lettering.italic != span.italic)
        encoded: Json = {"text": text, **{flag: True for flag in ("code", "strike") if getattr(span, flag)}}
        if span.link:
            lettering = replace(lettering, color=self.styles.roles["heading"].color)
            encoded |= {"heading": self._anchors[span.link[1:]]} if span.link[0] == "#" else {"url": span.link}
        return encoded | {"pen": self.pen(lettering, text, span.code)}

    def _inset_width(self, inset: Inset, lettering: Lettering, room: float) -> float:
        natural = Length(inset.ems * lettering.size * inset.drawing.aspect / self.setup.zoom)
        return self.fitted(inset.drawing, inset.width or natural, room)

    def _inset(self, inset: Inset, lettering: Lettering, room: float) -> Json:
        encoded = self.drawing(inset.drawing, self._inset_width(inset, lettering, room))
        # Its middle is level with the middle of a capital.
        return encoded | {"drop": (encoded["height"] - lettering.font.regular.cap_height * lettering.size) / 2}


def _in_low_ink(drawing: Drawing) -> Group:
    from cutsheet.pictures.ink import low_ink

    if drawing.scene.role == "icon":
        return drawing.scene
    piece = Piece("", "", 1, PieceKind(), Rectangle(drawing.width, drawing.height), Group((drawing.scene,)))
    return Group(low_ink(piece).front.items[:1])  # without the line that a piece gets round its edge
