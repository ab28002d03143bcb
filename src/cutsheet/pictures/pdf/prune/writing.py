"""Writes the marks that reach a region as new streams, with only the resources that those marks use."""

from __future__ import annotations

import math
import zlib
from typing import Any

from cutsheet.core.geometry import IDENTITY, translate
from cutsheet.pictures.pdf.prune import images, lettering, paths, shadings
from cutsheet.pictures.pdf.prune.marks import (
    Clip,
    ContentMark,
    Form,
    GlyphRun,
    ImageMark,
    Paint,
    Path,
    Shading,
    State,
    TextState,
)
from cutsheet.pictures.pdf.prune.paths import NO_PEN, StrokeState
from cutsheet.pictures.pdf.prune.reading import EXTRAS, PageMarks
from cutsheet.pictures.pdf.prune.region import EVERYWHERE, Box, ClipRegion, corners, stated, union
from cutsheet.render.pdf.syntax import NotUnderstoodError, Objects, Ref, written

_MAX_TILES = 64  # of a pattern; where more show, so does all of its cell
_MAX_FENCE = 400  # points; the box round a more intricate clip stands in for it
_DEFAULT_SPACES = "DefaultGray DefaultRGB DefaultCMYK"
_FRESH = State({}, {}, StrokeState(), TextState())
_ALL = ClipRegion([corners(EVERYWHERE)])
_FILL, _STROKE = "fill", "stroke"


class PartWriter:
    """Its objects are numbered on from those of the page, to which they may refer. Where an image or a font belongs,
    it leaves a blank object and notes what is needed, because other windows may need the same."""

    def __init__(self, drawing: PageMarks, first: int) -> None:
        self.drawing, self.table, self._first = drawing, drawing.table, first
        self.objects: Objects = []
        self.images: dict[Ref, tuple[Ref, images.Shown]] = {}
        self.fonts: dict[Ref, tuple[Any, set[bytes]]] = {}
        self._added: dict[object, Ref] = {}

    def add(self, value: Any, stream: bytes | None = None, key: object = None) -> Ref:
        if (key := key or (repr(value), stream)) not in self._added:
            self._added[key] = (self._first + len(self.objects),)
            self.objects.append((value, stream))
        return self._added[key]

    def form(self, source: Ref, region: ClipRegion, state: State = _FRESH) -> tuple[Ref, _Stream]:
        """The form for a region of the coordinates in which it is drawn."""
        content = _Stream(self, source, region.under(self.table.matrix(source)).cut(self._box(source)), state)
        entries = {"Type": "/XObject", "Subtype": "/Form", **self.table.only(source, "BBox Matrix")}
        if self.table.get(source, "Group"):
            entries["Group"] = self.table.only(self.table.get(source, "Group"), "S CS I K")
        return content.stored(entries), content

    def mask(self, source: dict[str, Any], region: ClipRegion) -> dict[str, Any]:
        return self.table.only(source, "Type S BC TR") | {"G": self.form(source["G"], region)[0]}

    def pattern(self, source: Any, region: ClipRegion) -> Ref | None:
        table = self.table
        region = region.under(table.matrix(source))
        entries = table.only(source, "Type PatternType Matrix PaintType TilingType BBox XStep YStep")
        if table.number(source, "PatternType") == 1:
            return _Stream(self, source, self._in_cell(source, region), _FRESH).stored(entries)
        if table.get(source, "ExtGState"):
            entries["ExtGState"] = table.only(table.get(source, "ExtGState"), EXTRAS)
        shading = self.shading(table.get(source)["Shading"], region)
        return shading and self.add(entries | {"Shading": shading})

    def shading(self, source: Any, region: ClipRegion) -> Ref | None:
        kept = shadings.within(self.table, source, region)
        return kept and self.add(*kept)

    def image(self, source: Ref, shown: images.Shown) -> Ref:
        if source[0] >= self._first:  # inline, so no object of the page
            entries, data = images.cropped(self.table, source, shown)[-1]
            spaces = self.table.only(source, "ColorSpace")  # the one thing that it may refer to
            return self.add(entries | spaces, data)
        self.images[slot := self.add(None, key=("image", source, shown))] = source, shown
        return slot

    def font(self, run: GlyphRun) -> Ref:
        assert run.type.font
        slot = self.add(None, key=("font", run.type.font.key))
        _, codes = self.fonts.setdefault(slot, (self.drawing.fonts[run.type.font.key], set()))
        codes.update(glyph.code for glyph in run.glyphs)
        return slot

    def spacer(self) -> Ref:
        """A font of one blank glyph: see `lettering.has_slipped`."""
        width = lettering.SPACER_WIDTH
        shape = {"FontBBox": [0, 0, 1, 1], "FontMatrix": [0.001, 0, 0, 0.001, 0, 0], "Widths": [width]}
        codes = {"FirstChar": 32, "LastChar": 32, "Encoding": {"Differences": [32, "/space"]}}
        glyphs = {"space": self.add({}, f"{width} 0 d0".encode())}
        return self.add({"Type": "/Font", "Subtype": "/Type3", **shape, **codes, "CharProcs": glyphs})

    def _box(self, source: Any) -> Box:
        return stated(self.table.numbers(source, "BBox") or EVERYWHERE)

    def _in_cell(self, pattern: Any, region: ClipRegion) -> ClipRegion:
        """The parts of a tiling pattern's cell that any of its tiles shows."""
        if not region:
            return region
        cell, shifts = self._box(pattern), []
        for axis, key in enumerate(("XStep", "YStep")):
            step = abs(self.table.number(pattern, key)) or cell[axis + 2] - cell[axis]
            first = math.ceil((region.box[axis] - cell[axis + 2]) / step)
            last = math.floor((region.box[axis + 2] - cell[axis]) / step)
            shifts.append([step * n for n in range(first, min(last, first + _MAX_TILES) + 1)])
        tiles = [translate(x, y) for x in shifts[0] for y in shifts[1]]
        if len(tiles) * len(region.pieces) > _MAX_TILES:
            return ClipRegion([corners(cell)], region.to_page)
        return ClipRegion([piece for tile in tiles for piece in region.under(tile).cut(cell).pieces], region.to_page)


class _Stream:
    """The content of a form or a pattern's cell."""

    def __init__(self, writer: PartWriter, source: Ref, region: ClipRegion, inherited: State) -> None:
        self.inherits: set[str] = set()  # the paints that it uses and does not set
        self.lines: list[str] = []
        self._writer, self._table, self._region = writer, writer.table, region
        self._names: dict[str, dict[str, tuple[str, Any]]] = {}
        self._spaces = self._table.only(self._table.get(source, "Resources", "ColorSpace") or {}, _DEFAULT_SPACES)
        self._clips: dict[
            Clip, tuple[ClipRegion, list[Any]]
        ] = {}  # what each leaves, and its subpaths or runs that count
        self._made: dict[object, Any] = {}
        self._open: tuple[Clip, ...] = ()
        self._setup: str | None = None
        for mark in writer.drawing.marks(source, inherited.pen, inherited.type) if region else ():
            if region.touches(mark.box) and (left := self._left_by(mark.state.clips)).touches(mark.box):
                self._draw(mark, left)
        self._enter((), None)

    def stored(self, entries: dict[str, Any]) -> Ref:
        resources = {kind: dict(named.values()) for kind, named in self._names.items()}
        if self._spaces:
            resources["ColorSpace"] = resources.get("ColorSpace", {}) | self._spaces
        content = zlib.compress("\n".join(self.lines).encode("latin-1"), 6)
        return self._writer.add(entries | {"Resources": resources, "Filter": "/FlateDecode"}, content)

    def _name(self, kind: str, value: Any) -> str:
        named = self._names.setdefault(kind, {})
        return "/" + named.setdefault(repr(value), (f"{kind[0]}{len(named)}", value))[0]

    def _draw(self, mark: ContentMark, left: ClipRegion) -> None:
        what, state = mark.what, mark.state
        is_whole = isinstance(what, Path) and left.holds(mark.box)
        body, paints = self._body(what, state, _ALL if is_whole else left.under(state.matrix))
        if not body:
            return
        setup = [f"{operands} {operator}" for operator, operands in state.settings.items()]
        for side in sorted(paints):
            if (paint := getattr(state, side)) is None:
                self.inherits.add(side)
            else:
                setup.append(self._paint(paint, side, left))
        matrix, extras = state.matrix, state.extras
        if state.mask:
            source, at = state.mask
            if (key := (id(source), at, left)) not in self._made:
                self._made[key] = self._writer.mask(source, left.under(at))
            setup.append(f"{written(*at)} cm")
            matrix, extras = matrix.then(at.inverse()), extras | {"SMask": self._made[key]}
        if extras:
            setup.append(f"{self._name('ExtGState', extras)} gs")
        if matrix != IDENTITY:
            setup.append(f"{written(*matrix)} cm")
        self._enter(state.clips, " ".join(setup))
        self.lines.append(body)

    def _body(self, what: object, state: State, region: ClipRegion) -> tuple[str, set[str]]:
        """What draws the part of a mark that is in the region, and the paints that it uses."""
        writer = self._writer
        if not region:
            return "", set()
        match what:
            case Path(subpaths, fill, strokes):
                kept = (
                    subpaths if region is _ALL else paths.reaching(subpaths, region, state.pen if strokes else NO_PEN)
                )
                operator = (f"B{fill[1:]}" if fill else "S") if strokes else fill
                return f"{paths.spell(kept)} {operator}" if kept else "", _sides(bool(fill), strokes)
            case GlyphRun(type=type_):
                text = self._text(lettering.stretches(what, region, state.pen))
                is_drawn = type_.font is not None and type_.font.kind == "/Type3"
                is_plain = not (state.stroke and state.stroke.pattern)
                strokes = type_.mode in lettering.STROKES or (is_drawn and is_plain)
                return text, _sides(type_.mode in lettering.FILLS or is_drawn, strokes)
            case ImageMark(source):
                if (shown := images.shown_in(self._table, source, region)) is None:
                    return "", set()
                name = self._name("XObject", writer.image(source, shown))
                place = images.placing(self._table, source, shown)
                is_stencil = self._table.get(source, "ImageMask") == "true"
                return f"q {written(*place)} cm {name} Do Q" if shown else f"{name} Do", _sides(is_stencil, False)
            case Form(source):
                form, content = writer.form(source, region, state)
                return f"{self._name('XObject', form)} Do" if content.lines else "", content.inherits
            case Shading(source):
                shading = writer.shading(source, region)
                return f"{self._name('Shading', shading)} sh" if shading else "", set()
        raise NotUnderstoodError("an instruction is malformed")

    def _text(self, runs: list[GlyphRun]) -> str:
        parts = []
        for run in runs:
            spacer = self._name("Font", self._writer.spacer()) if lettering.has_slipped(run) else None
            parts.append(lettering.spell(run, self._name("Font", self._writer.font(run)), spacer))
        return f"BT {' '.join(parts)} ET" if parts else ""

    def _paint(self, paint: Paint, side: str, left: ClipRegion) -> str:
        def sided(operator: str) -> str:
            return operator if side == _FILL else operator.upper()

        words: list[Any] = []
        if paint.operator == "scn" and paint.space:
            words += [
                paint.space if isinstance(paint.space, str) else self._name("ColorSpace", paint.space),
                sided("cs"),
            ]
        words += paint.numbers
        if paint.pattern:
            if (key := (id(paint.pattern), left)) not in self._made:
                self._made[key] = self._writer.pattern(paint.pattern, left) or self._blank_pattern()
            words.append(self._name("Pattern", self._made[key]))
        return written(*[*words, sided(paint.operator)] if paint.numbers or paint.pattern else words)

    def _blank_pattern(self) -> Ref:
        cell = {"BBox": [0, 0, 100, 100], "XStep": 100, "YStep": 100, "Resources": {}}
        return self._writer.add({"PatternType": 1, "PaintType": 1, "TilingType": 1, **cell}, b"q Q")

    def _left_by(self, clips: tuple[Clip, ...]) -> ClipRegion:
        if clips and clips[-1] in self._clips:
            return self._clips[clips[-1]][0]
        region = self._region
        for clip in clips:
            if clip not in self._clips:
                self._clips[clip] = _clipped(region, clip)
            region = self._clips[clip][0]
        return region

    def _enter(self, clips: tuple[Clip, ...], setup: str | None) -> None:
        """Leaves the state of the last mark, as far as that of the next differs."""
        if (clips, setup) == (self._open, self._setup):
            return
        shared = 0
        while shared < min(len(clips), len(self._open)) and clips[shared] is self._open[shared]:
            shared += 1
        self.lines += ["Q"] * (len(self._open) - shared + (self._setup is not None))
        for clip in clips[shared:]:
            kept = self._clips[clip][1]
            if clip.runs:
                self.lines.append(f"q {self._text(kept)}")
            else:
                matrix = None if clip.matrix == IDENTITY else clip.matrix
                self.lines.append(f"q {paths.spell(kept, matrix)} {clip.operator} n")
        if setup is not None:
            self.lines.append(f"q {setup}")
        self._open, self._setup = clips, setup


def _sides(fills: bool, strokes: bool) -> set[str]:
    return {side for side, is_used in ((_FILL, fills), (_STROKE, strokes)) if is_used}


def _clipped(region: ClipRegion, clip: Clip) -> tuple[ClipRegion, list[Any]]:
    """What a clip leaves of the region, and the parts of the clip that matter there."""
    if not (region := region.under(clip.matrix)):
        return region, []
    if clip.runs:
        runs = [stretch for run in clip.runs for stretch in lettering.stretches(run, region, NO_PEN)]
        return region.cut(union(lettering.run_box(run, NO_PEN) for run in runs)) if runs else ClipRegion([]), runs
    if not (kept := paths.reaching(clip.subpaths, region)):
        return ClipRegion([]), []
    region = region.cut(union(subpath.box for subpath in kept))
    if not paths.is_box(kept) and sum(map(len, outlines := paths.outlines(kept, region))) <= _MAX_FENCE:
        region = region.fenced(outlines, clip.operator == "W*")
    return region.under(clip.matrix.inverse()), kept
