"""Sets lines of shaped words in a scene, in a box or round a circle, with their halos under them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos
from cutsheet.core.font import Font, Run
from cutsheet.core.geometry import Matrix, Path, Point, Rect, flatten, one_path, polygon, rectangle, rotate, transformed
from cutsheet.core.outline import contours
from cutsheet.core.scene import Art, Color, Group, Item, Leaf, Shape, Stroke, Text
from cutsheet.core.visitor import groups, leaves, rewritten
from cutsheet.text.fonts import StyledFont
from cutsheet.text.line_breaking import Line
from cutsheet.text.paragraphs import MARKER_GAP, TextBlock
from cutsheet.text.shaping import ICON_BEARING, ICON_HEIGHT, GlyphPaint, WordPart
from cutsheet.text.styled import Icon

# The share of the spare room that lies before the content.
ALIGN = {"left": 0.0, "top": 0.0, "justify": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}

_FAKE_BOLD = 0.035  # ems of stroke
_FAKE_SLANT = 0.2
_UNDERLINE, _STRIKE, _LINE_WEIGHT = 0.13, -0.28, 0.06  # ems below the baseline, and thick
_RULE_WEIGHT = 0.04
_LABEL_HEIGHT, _LABEL_WIDTH = 0.52, 0.7  # the most of its icon that a label's capitals take up
_LABEL_HALO = 0.24  # ems
_PAINT = attrgetter("face", "ink")

ColorGlyph = Callable[[Font, int, Color], Art | None]  # a glyph's picture, in ems from its origin, if it has one


class Pen(NamedTuple):
    """How text is painted. `cap_height` is that of its main font, in ems: capitals are centred in their line."""

    color: Color
    halo: Stroke | None
    cap_height: float
    pos: Pos | None
    color_glyph: ColorGlyph


def set_block(block: TextBlock, pen: Pen, box: Rect, align: str | None) -> list[Item]:
    """Without `align`, each paragraph starts at the side that it is read from."""
    size = block.size
    items: list[Item] = []
    for line in block.lines:
        paragraph, slot = line.paragraph, line.slot
        left, middle = box.x + slot.left, box.y + block.drop + slot.top + line.height * block.line_height * size / 2
        if paragraph.rule:
            rule = Rect(left, middle, slot.width, 0.0).centered(slot.width, _RULE_WEIGHT * size)
            items += _bar(rule, pen.color, pen.halo, pen.pos)
            continue
        baseline, width = middle + pen.cap_height * line.height * size / 2, (line.width - block.tracking) * size
        x, extra = _spread(line, slot.width - width, align)
        if line.first and (marker := paragraph.marker):
            end = x + width + extra * _gaps(line)
            at = end + MARKER_GAP * size if paragraph.rtl else x - (MARKER_GAP + marker.width) * size
            items += set_line(marker.parts, pen, left + at, baseline, size)
        items += set_line(line.parts, pen, left + x, baseline, size, extra)
    return _halos_under(items)


def set_on_arc(block: TextBlock, pen: Pen, center: Point, radius: float) -> list[Item]:
    """A block of one line. The radius runs to the middle of the capitals, and a negative one sets it underneath."""
    (x, y), size, line = center, block.size, block.lines[0]
    items: list[Item] = []
    along = -(line.width - block.tracking) * size / 2
    for letter in _letters(line.parts):
        half = (letter.width - block.tracking) * size / 2
        upright = set_line([letter], pen, x - half, y - radius + pen.cap_height * size / 2, size)
        items.append(Group(tuple(upright), rotate(math.degrees((along + half) / radius), center)))
        along += letter.width * size
    return _halos_under(items)


def set_line(parts: Sequence[WordPart], pen: Pen, x: float, y: float, size: float, extra: float = 0.0) -> list[Item]:
    """From (x, y) on the baseline. `extra` widens each space."""
    items: list[Item] = []
    alike = ((_PAINT(part), [part]) for part in parts) if extra else groupby(parts, _PAINT)
    for (face, ink), group in alike:
        start, own_size, baseline = x, size * ink.scale, y - ink.rise * size
        if face is None:
            for part in group:
                items += _icon(part, pen, x, baseline, size)
                x += part.width * size
        else:
            runs: tuple[Run, ...] = tuple([part.content for part in group])  # type: ignore[misc]
            text = Text(face.font, own_size, x, baseline, runs, ink.color or pen.color, None, pen.pos)
            items += _colored(text, face, ink, pen) if face.font.is_colored else _painted(text, face, ink, pen)
            x += text.width + (extra if extra and runs[0].text.isspace() else 0.0)
        for drop, is_drawn in ((_UNDERLINE, ink.underline), (_STRIKE, ink.strike)):
            if is_drawn:
                bar = Rect(start, baseline + (drop - _LINE_WEIGHT / 2) * own_size, x - start, _LINE_WEIGHT * own_size)
                items += _bar(bar, ink.color or pen.color, ink.halo or pen.halo, pen.pos)
    return items


def _gaps(line: Line) -> int:
    return sum(bool(word.spaces) for word in line.words[:-1])


def _spread(line: Line, spare: float, align: str | None) -> tuple[float, float]:
    """Where a line starts in its slot, and by how much each of its spaces grows."""
    rtl = line.paragraph.rtl
    if align != "justify":
        return spare * ALIGN[align or ("right" if rtl else "left")], 0.0
    gaps = 0 if line.last else _gaps(line)
    return (0.0, spare / gaps) if gaps else (spare if rtl else 0.0, 0.0)


def _painted(text: Text, face: StyledFont, ink: GlyphPaint, pen: Pen) -> list[Item]:
    """With its halo, and with the bold and italic that its font lacks."""
    halo, color = ink.halo or pen.halo, ink.color or pen.color
    items: list[Item] = [text]
    if face.embolden:
        bold = Stroke(color, _FAKE_BOLD * text.size, join="round")
        items = [*_halo_round(text.outlines() if halo else (), halo, bold.width, pen.pos), replace(text, stroke=bold)]
    elif halo:
        items = [replace(text, stroke=halo)]
    return [Group(tuple(items), Matrix(c=-_FAKE_SLANT, e=_FAKE_SLANT * text.y))] if face.slant else items


def _halo_round(path: Path, halo: Stroke | None, wider: float, pos: Pos | None) -> list[Item]:
    if not halo:
        return []
    return [Group((Shape(path, None, Stroke(halo.color, halo.width + wider, join="round"), pos),), role="halo")]


def _bar(bar: Rect, color: Color, halo: Stroke | None, pos: Pos | None) -> list[Item]:
    return [*_halo_round(rectangle(bar), halo, 0.0, pos), Shape(rectangle(bar), color, None, pos)]


def _colored(text: Text, face: StyledFont, ink: GlyphPaint, pen: Pen) -> list[Item]:
    """The glyphs of a colour font, as pictures. Any that has none is set as other text is."""
    font, size, glyphs = text.font, text.size, list(text.glyphs())
    arts = [pen.color_glyph(font, glyph, ink.color or pen.color) for glyph, _ in glyphs]
    if not any(arts) and font.has_outlines:
        return _painted(text, face, ink, pen)
    items: list[Item] = []
    for art, (_, at), glyph in zip(arts, glyphs, (glyph for run in text.runs for glyph in run.glyphs), strict=True):
        run = Run(glyph.text, (glyph._replace(x=0.0, y=0.0),), font.advance(glyph.id))
        letter = Text(font, size, at.e, at.f, (run,), text.color, None, text.pos)
        if art:
            box = Rect(*at.apply(art.box[:2]), art.box.width * size, art.box.height * size)
            items += _halo_round(letter.outlines(), ink.halo or pen.halo, 0.0, pen.pos)
            items.append(Group((Art(art.picture, box, pos=pen.pos),), role="emoji"))
        elif font.has_outlines:
            items += _painted(letter, face, ink, pen)
    return items


def _icon(part: WordPart, pen: Pen, x: float, y: float, size: float) -> list[Item]:
    icon, own_size = part.content, size * part.ink.scale
    assert isinstance(icon, Icon) and icon.picture
    height, bearing = ICON_HEIGHT * own_size, ICON_BEARING * own_size
    box = Rect(x + bearing, y - (pen.cap_height * own_size + height) / 2, part.width * size - 2 * bearing, height)
    items: list[Item] = [Art(icon.picture, box, pos=pen.pos)]
    if part.label and (face := part.label[0].face):
        width, cap = sum(each.width for each in part.label), face.font.cap_height
        label_size = min(_LABEL_HEIGHT * height / cap, _LABEL_WIDTH * box.width / max(width, 0.1))
        left, baseline = box.center[0] - width * label_size / 2, box.center[1] + cap * label_size / 2
        halo = icon.label_halo and Stroke(icon.label_halo, _LABEL_HALO * label_size, join="round")
        own = pen._replace(color=icon.label_color or part.ink.color or pen.color, halo=halo)
        items += set_line(part.label, own, left, baseline, label_size)
    return [Group(tuple(items), role="icon")]


def _letters(parts: Sequence[WordPart]) -> Iterator[WordPart]:
    """The parts, split into clusters of glyphs that must stay together."""
    for part in parts:
        if not isinstance(part.content, Run):
            yield part
            continue
        glyphs = part.content.glyphs
        starts = [index for index, glyph in enumerate(glyphs) if glyph.text or not index]
        for start, end in zip(starts, [*starts[1:], len(glyphs)], strict=True):
            left = glyphs[start].x
            width = (glyphs[end].x if end < len(glyphs) else part.content.advance) - left
            run = Run(glyphs[start].text, tuple(g._replace(x=g.x - left) for g in glyphs[start:end]), width, part.level)
            yield part._replace(content=run, width=width * part.ink.scale)


def _halos_under(items: list[Item]) -> list[Item]:
    """The items with all halos painted first. Where that would change nothing, each halo stays with its letters, so
    that the piece's hash does not depend on it."""
    others = (item for item in items if not isinstance(item, Text) or item.stroke)
    if all(isinstance(item, Group) and item.role == "icon" for item in others):  # as most text is
        return items
    whole = Group(tuple(items))
    painted = list(leaves(whole))
    if not (any(group.role == "halo" for group in groups(whole)) or _paints_over(painted)):
        return items
    paths: dict[Stroke, Path] = {}  # one for each pen, so that a translucent halo is even
    for leaf, matrix in painted:
        if isinstance(leaf, Text) and (halo := _halo_of(leaf)):
            paths[halo] = paths.get(halo, ()) + transformed(leaf.outlines(), matrix)
        elif isinstance(leaf, Shape) and leaf.stroke:
            paths[leaf.stroke] = paths.get(leaf.stroke, ()) + transformed(leaf.path, matrix)
    pos = painted[0][0].pos
    layer = Group(tuple(Shape(path, None, stroke, pos) for stroke, path in paths.items()), role="halo")
    return [layer, *rewritten(whole, _without_halo).items]


def _halo_of(item: Item) -> Stroke | None:
    """A stroke in the text's own colour only makes it bolder."""
    if isinstance(item, Text) and item.stroke and item.stroke.color != item.color:
        return item.stroke
    return None


def _without_halo(item: Item) -> Item | None:
    if isinstance(item, Group):
        return None if item.role == "halo" else item
    return replace(item, stroke=None) if isinstance(item, Text) and _halo_of(item) else item


class _Mark(NamedTuple):
    """A glyph or an icon."""

    box: Rect
    path: Path
    matrix: Matrix  # puts the path in place

    def polygons(self) -> Path:
        return one_path(map(polygon, flatten(transformed(self.path, self.matrix), 4)))


def _paints_over(painted: Sequence[tuple[Leaf, Matrix]]) -> bool:
    """Whether some halo reaches a letter or an icon that was painted before it."""
    if not any(_halo_of(leaf) for leaf, _ in painted):
        return False
    earlier: list[_Mark] = []
    for leaf, matrix in painted:
        marks = list(_marks(leaf, matrix))
        halo = _halo_of(leaf)
        if halo and any(_reaches(mark, halo.width / 2, earlier) for mark in marks):
            return True
        earlier = earlier[-400:] + marks  # the last few lines
    return False


def _reaches(mark: _Mark, distance: float, others: Sequence[_Mark]) -> bool:
    near = [other for other in others if mark.box.grown(distance).overlaps(other.box)]
    reach = contours.offset(mark.polygons(), distance) if near else ()
    return bool(reach) and any(contours.intersection(reach, other.polygons()) for other in near)


def _marks(leaf: Leaf, matrix: Matrix) -> Iterator[_Mark]:
    if isinstance(leaf, Art):
        yield _Mark(leaf.box.moved(matrix), rectangle(leaf.box), matrix)
    elif isinstance(leaf, Text):
        for glyph, at in leaf.glyphs():
            if (box := leaf.font.glyph_box(glyph)).width:
                at = at.then(matrix)
                yield _Mark(box.moved(at), leaf.font.outline(glyph), at)
