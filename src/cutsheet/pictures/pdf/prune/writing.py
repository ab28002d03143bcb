"""Writes the marks that reach a region as new streams, with only the resources that those marks use."""

from __future__ import annotations

import marshal
import math
import zlib
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from cutsheet.core.geometry import IDENTITY, Rect
from cutsheet.pictures.pdf.prune import images, marks, shadings
from cutsheet.pictures.pdf.prune.clips import Clipping, left_by_clip
from cutsheet.pictures.pdf.prune.reading import EXTRAS, PageMarks
from cutsheet.pictures.pdf.prune.region import BOUNDLESS, ClipRegion, stated
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import NotUnderstoodError, Objects, Ref, written
from cutsheet.visibility.window import EVERYWHERE

_MAX_TILES = 64  # of a pattern; where more show, so does all of its cell
_MANY_FORMS = 40
_MAX_KEPT = 64
_DEFAULT_SPACES = "DefaultGray DefaultRGB DefaultCMYK"
_FRESH = marks.GraphicsState({}, {}, marks.StrokeState(), marks.TextState())
_FILL, _STROKE = "fill", "stroke"


class PagePart(NamedTuple):
    """As a `PartWriter` leaves them. `form` draws it in the millimetres of the page."""

    form: Ref
    objects: Objects
    images: dict[Ref, tuple[Ref, images.Shown]]
    fonts: dict[Ref, tuple[Any, set[bytes]]]
    forms: dict[Ref, tuple[Ref, str, bytes]]  # each with its key and its own part, marshalled


class _Apart(NamedTuple):
    part: bytes  # empty if nothing shows
    inherits: set[str]


_apart: dict[object, _Apart] = {}


class PartWriter:
    """Its objects are numbered on from those of the page, to which they may refer. Where an image, a font or an
    intricate form belongs, it leaves a blank object and notes what is needed, because other windows may need the same.
    `try_image` raises if that much of an image cannot be cut out."""

    def __init__(
        self, page: PageMarks, first: int, try_image: Callable[[ObjectTable, Ref, images.Shown], object]
    ) -> None:
        self.page, self.table, self._first = page, page.table, first
        self.objects: Objects = []
        self.images: dict[Ref, tuple[Ref, images.Shown]] = {}
        self.fonts: dict[Ref, tuple[Any, set[bytes]]] = {}
        self.forms: dict[Ref, tuple[Ref, str, bytes]] = {}
        self._added: dict[object, Ref] = {}
        self._try_image = try_image

    def part(self, form: Ref) -> PagePart:
        for source, shown in self.images.values():
            self._try_image(self.table, source, shown)
        return PagePart(form, self.objects, self.images, self.fonts, self.forms)

    def add(self, value: Any, stream: bytes | None = None, key: object = None) -> Ref:
        if (key := key or (repr(value), stream)) not in self._added:
            self._added[key] = (self._first + len(self.objects),)
            self.objects.append((value, stream))
        return self._added[key]

    def form(self, source: Ref, region: ClipRegion, state: marks.GraphicsState = _FRESH) -> tuple[Ref, _Stream]:
        """The form for a region of the coordinates in which it is drawn."""
        content = _Stream(self, source, region.under(self.table.matrix(source)).cut(self._box(source)), state)
        entries = {"Type": "/XObject", "Subtype": "/Form", **self.table.only(source, "BBox Matrix")}
        if group := self.table.get(source, "Group"):
            entries["Group"] = self.table.only(group, "S CS I K")
        return content.stored(entries), content

    def drawn_form(self, source: Ref, region: ClipRegion, state: marks.GraphicsState) -> tuple[Ref | None, set[str]]:
        """None if nothing of it shows, and the paints that it inherits. One that holds many others, such as a patterned
        ground, is often on every page. It is pruned apart from its page, and so only once."""
        if state.text.font or len(self.table.get(source, "Resources", "XObject") or ()) < _MANY_FORMS:
            form, content = self.form(source, region, state)
            return form if content.lines else None, content.inherits
        alone, first, digest = self.page.apart(source)
        key = digest, region.frame, region.shown, region.to_page, state.pen, state.text
        if not (apart := _apart.get(key)):
            writer = PartWriter(alone, first, self._try_image)
            form, content = writer.form((first - 1,), region, state)
            packed = marshal.dumps(tuple(writer.part(form))) if content.lines else b""
            if len(_apart) > _MAX_KEPT:
                _apart.clear()
            apart = _apart[key] = _Apart(packed, content.inherits)
        if not apart.part:
            return None, apart.inherits
        self.forms[slot := self.add(None, key=key)] = source, repr(key), apart.part
        return slot, apart.inherits

    def mask(self, source: dict[str, Any], region: ClipRegion) -> dict[str, Any]:
        return self.table.only(source, "Type S BC TR") | {"G": self.form(source["G"], region)[0]}

    def pattern(self, source: Any, region: ClipRegion) -> Ref | None:
        table = self.table
        region = region.under(table.matrix(source))
        entries = table.only(source, "Type PatternType Matrix PaintType TilingType BBox XStep YStep")
        if table.number(source, "PatternType") == 1:
            return _Stream(self, source, self._in_cell(source, region), _FRESH).stored(entries)
        if extras := table.get(source, "ExtGState"):
            entries["ExtGState"] = table.only(extras, EXTRAS)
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

    def font(self, run: marks.GlyphRun) -> Ref:
        slot = self.add(None, key=("font", run.font.key))
        _, codes = self.fonts.setdefault(slot, (self.page.fonts[run.font.key], set()))
        codes.update(glyph.code for glyph in run.glyphs)
        return slot

    def spacer(self) -> Ref:
        """A font of one blank glyph: see `GlyphRun.has_slipped`."""
        shape = {"FontBBox": [0, 0, 1, 1], "FontMatrix": [0.001, 0, 0, 0.001, 0, 0], "Widths": [marks.SPACER_WIDTH]}
        codes = {"FirstChar": 32, "LastChar": 32, "Encoding": {"Differences": [32, "/space"]}}
        glyphs = {"space": self.add({}, f"{marks.SPACER_WIDTH} 0 d0".encode())}
        return self.add({"Type": "/Font", "Subtype": "/Type3", **shape, **codes, "CharProcs": glyphs})

    def _box(self, source: Any) -> Rect:
        return stated(box) if (box := self.table.numbers(source, "BBox")) else BOUNDLESS

    def _in_cell(self, pattern: Any, region: ClipRegion) -> ClipRegion:
        """The parts of a tiling pattern's cell that any of its tiles shows."""
        if not region:
            return region
        cell, box = self._box(pattern), region.box
        across = _shifts(box.x - cell.right, box.right - cell.x, self.table.number(pattern, "XStep") or cell.width)
        down = _shifts(box.y - cell.bottom, box.bottom - cell.y, self.table.number(pattern, "YStep") or cell.height)
        if len(across) * len(down) > _MAX_TILES:
            return ClipRegion(EVERYWHERE, EVERYWHERE, region.to_page).cut(cell)
        return region.overlaid(product(across, down)).cut(cell)


class _Stream:
    """The content of a form or a pattern's cell."""

    def __init__(self, writer: PartWriter, source: Ref, region: ClipRegion, inherited: marks.GraphicsState) -> None:
        self.inherits: set[str] = set()  # the paints that it uses and does not set
        self.lines: list[str] = []
        self._writer, self._table, self._region = writer, writer.table, region
        self._names: dict[str, dict[str, tuple[str, Any]]] = {}
        self._spaces = self._table.only(self._table.get(source, "Resources", "ColorSpace"), _DEFAULT_SPACES)
        self._clips: dict[marks.ClipMark, Clipping] = {}
        self._made: dict[object, Any] = {}
        self._open: tuple[marks.ClipMark, ...] = ()
        self._setup: str | None = None
        if not region:
            return
        for mark in writer.page.marks(source, inherited.pen, inherited.text):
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

    def _draw(self, mark: marks.ContentMark, left: ClipRegion) -> None:
        state = mark.state
        body, paints = self._body(mark, left)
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

    def _body(self, mark: marks.ContentMark, left: ClipRegion) -> tuple[str, set[str]]:
        """What draws the part of a mark that is in what its clips leave, and the paints that it uses."""
        state = mark.state
        if not (region := left.under(state.matrix)):
            return "", set()
        match mark.what:
            case marks.PathMark(kept, fills, strokes) as path:
                if not left.surrounds(mark.box):
                    kept = marks.reaching(kept, region, state.pen if strokes else marks.NO_PEN)
                return f"{marks.path_operators(kept)} {path.operator}" if kept else "", _sides(fills, strokes)
            case marks.GlyphRun() as run:
                return self._text(run.reaching(region, state.pen)), _text_sides(run, state)
            case marks.ImageMark(source):
                is_stencil = self._table.get(source, "ImageMask") == "true"
                return self._image(source, region), _sides(fills=is_stencil, strokes=False)
            case marks.FormMark(source):
                form, inherits = self._writer.drawn_form(source, region, state)
                return f"{self._name('XObject', form)} Do" if form else "", inherits
            case marks.ShadingMark(source):
                shading = self._writer.shading(source, region)
                return f"{self._name('Shading', shading)} sh" if shading else "", set()
        raise NotUnderstoodError("an instruction is malformed")

    def _image(self, source: Ref, region: ClipRegion) -> str:
        if (shown := images.shown_in(self._table, source, region)) is None:
            return ""
        name = self._name("XObject", self._writer.image(source, shown))
        return written("q", *images.placing(self._table, source, shown), "cm", name, "Do Q") if shown else f"{name} Do"

    def _text(self, runs: list[marks.GlyphRun]) -> str:
        parts = []
        for run in runs:
            spacer = self._name("Font", self._writer.spacer()) if run.has_slipped else None
            parts.append(run.operators(self._name("Font", self._writer.font(run)), spacer))
        return f"BT {' '.join(parts)} ET" if parts else ""

    def _paint(self, paint: marks.PaintState, side: str, left: ClipRegion) -> str:
        set_space, set_color = ("cs", paint.operator) if side == _FILL else ("CS", paint.operator.upper())
        words: list[Any] = []
        if paint.operator == "scn" and paint.space:
            words += [paint.space if isinstance(paint.space, str) else self._name("ColorSpace", paint.space), set_space]
        if paint.pattern:
            if (key := (id(paint.pattern), left)) not in self._made:
                self._made[key] = self._writer.pattern(paint.pattern, left) or self._blank_pattern()
            words += [*paint.numbers, self._name("Pattern", self._made[key]), set_color]
        elif paint.numbers:
            words += [*paint.numbers, set_color]
        return written(*words)

    def _blank_pattern(self) -> Ref:
        cell = {"BBox": [0, 0, 100, 100], "XStep": 100, "YStep": 100, "Resources": {}}
        return self._writer.add({"PatternType": 1, "PaintType": 1, "TilingType": 1, **cell}, b"q Q")

    def _left_by(self, clips: tuple[marks.ClipMark, ...]) -> ClipRegion:
        if clips and clips[-1] in self._clips:
            return self._clips[clips[-1]].region
        region = self._region
        for clip in clips:
            if clip not in self._clips:
                self._clips[clip] = left_by_clip(region, clip)
            region = self._clips[clip].region
        return region

    def _enter(self, clips: tuple[marks.ClipMark, ...], setup: str | None) -> None:
        """Leaves the state of the last mark, as far as that of the next differs."""
        if (clips, setup) == (self._open, self._setup):
            return
        shared = 0
        while shared < min(len(clips), len(self._open)) and clips[shared] is self._open[shared]:
            shared += 1
        if self._setup is not None:
            self.lines.append("Q")
        self.lines += ["Q"] * (len(self._open) - shared)
        for clip in clips[shared:]:
            parts = self._clips[clip].parts
            if clip.runs:
                self.lines.append(f"q {self._text(parts)}")
            else:
                self.lines.append(f"q {marks.path_operators(parts, clip.matrix)} {clip.operator} n")
        if setup is not None:
            self.lines.append(f"q {setup}")
        self._open, self._setup = clips, setup


def _sides(fills: bool, strokes: bool) -> set[str]:
    return {side for side, is_used in ((_FILL, fills), (_STROKE, strokes)) if is_used}


def _text_sides(run: marks.GlyphRun, state: marks.GraphicsState) -> set[str]:
    """The glyphs of a Type 3 font are drawings, which may use both paints in any mode."""
    is_drawn, mode = run.font.kind == "/Type3", run.state.mode
    is_plain = not (state.stroke and state.stroke.pattern)
    return _sides(mode in marks.FILLS or is_drawn, mode in marks.STROKES or (is_drawn and is_plain))


def _shifts(least: float, most: float, step: float) -> list[float]:
    """The multiples of a pattern's step between the two, or enough of them to be too many."""
    first, last = math.ceil(least / abs(step)), math.floor(most / abs(step))
    return [abs(step) * count for count in range(first, min(last, first + _MAX_TILES) + 1)]
