"""Follows the instructions of a content stream, and notes each mark that they make."""

import hashlib
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from cutsheet.core.geometry import IDENTITY, Matrix, Rect, Segment, enclosing, polygon, subpaths, translate
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.pdf.prune.fonts import PageFont, font_of
from cutsheet.pictures.pdf.prune.marks import (
    CLIPS,
    FILLS,
    ONLY_CLIPS,
    STROKES,
    ClipMark,
    ContentMark,
    FormMark,
    GlyphRun,
    GraphicsState,
    ImageMark,
    PaintState,
    PathMark,
    ShadingMark,
    StrokeState,
    Subpath,
    TextCursor,
    TextState,
)
from cutsheet.pictures.pdf.prune.region import BOUNDLESS, stated
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import PATH_PAINTERS, NotUnderstoodError, Objects, Ref, operations, written

EXTRAS = "CA ca BM AIS TK OP op OPM SA SM FL RI BG BG2 UCR UCR2 TR TR2 HT UseBlackPtComp"
_STEPS = {"m": 2, "l": 2, "c": 6, "v": 4, "y": 4, "re": 4, "h": 0}  # and how many operands each has
_SEGMENTS = {"l": "L", "c": "C", "v": "C", "y": "C", "h": "Z"}
_DEVICE = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
_PEN = {"w": "width", "J": "cap", "j": "join", "M": "miter"}
_PEN_EXTRAS = {"LW": "w", "LC": "J", "LJ": "j", "ML": "M"}
_TEXT = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise", "Tr": "mode"}
_USUAL_FONT = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}


class PageMarks:
    """The marks of a page's streams, each read when it is first needed."""

    def __init__(self, objects: Objects) -> None:
        self.table = ObjectTable(objects)  # inline images are added to it
        self.fonts: dict[str, Any] = {}  # where on the page each is, by its key
        self._marks: dict[object, list[ContentMark]] = {}
        self._apart: dict[Ref, tuple[PageMarks, int, bytes]] = {}
        self._lock = threading.Lock()

    def marks(self, stream: Ref, pen: StrokeState, text: TextState) -> list[ContentMark]:
        """`pen` and `text` are those that the stream inherits."""
        with self._lock:
            if (key := (stream, pen, text)) not in self._marks:
                self._marks[key] = _Reader(self, stream, GraphicsState({}, {}, pen, text)).read()
        return self._marks[key]

    def apart(self, form: Ref) -> tuple["PageMarks", int, bytes]:
        """Those of a form as if it were a page, how many objects it has, and their digest."""
        if form not in self._apart:
            objects, digest = self.table.alone(form).objects, hashlib.sha256()
            for value, stream in objects:
                digest.update(f"{value} {len(stream or b'')} ".encode() + (stream or b""))
            self._apart[form] = PageMarks(objects), len(objects), digest.digest()
        return self._apart[form]

    def font(self, source: Any) -> PageFont:
        font = font_of(self.table, source)
        self.fonts[font.key] = source
        return font


class _Reader:
    def __init__(self, page: PageMarks, stream: Ref, state: GraphicsState) -> None:
        self._page, self._table, self._stream, self._state = page, page.table, stream, state
        self._marks: list[ContentMark] = []
        self._knocks_out = self._table.get(stream, "Group", "K") == "true"  # in which even a clear mark erases others
        self._saved: list[tuple[GraphicsState, TextCursor]] = []
        self._path: list[Segment] = []
        self._start: list[float] = []  # of the last subpath
        self._path_matrix, self._clip_rule = state.matrix, ""
        self._cursor = TextCursor()
        self._clipping: list[GlyphRun] = []

    def read(self) -> list[ContentMark]:
        actions = self._actions()
        for operator, operands in operations(self._table.data(self._stream)):
            try:
                if operator in _STEPS:
                    self._step(operator, operands)
                elif operator in actions:
                    actions[operator](*operands)
                elif operator[0] in "+-.0123456789":
                    raise NotUnderstoodError("viewers differ on a malformed number")
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                self._marks.append(ContentMark(None, self._state, BOUNDLESS))
        return self._marks

    def _actions(self) -> dict[str, Callable[..., object]]:
        """Any other operator draws nothing. So marked content is left behind, with all that it says."""
        colors = [*_DEVICE, "cs", "sc", "scn"]
        return {
            **{name: partial(self._paint, name) for name in PATH_PAINTERS},
            **{name: partial(self._color, name) for color in colors for name in (color, color.upper())},
            **{name: partial(self._setting, name) for name in (*_PEN, "d", "ri", "i")},
            **{name: partial(self._text_setting, field) for name, field in _TEXT.items()},
            **{name: partial(setattr, self, "_clip_rule", name) for name in ("W", "W*")},
            "q": lambda *_: self._saved.append((self._state, self._cursor)),
            "Q": self._restore,
            "cm": lambda *numbers: self._set(matrix=_matrix(numbers).then(self._state.matrix)),
            "gs": self._extras,
            "Do": self._object,
            "BI": self._inline_image,
            "sh": self._shading,
            "BT": lambda *_: setattr(self, "_cursor", TextCursor()),
            "ET": self._end_text,
            "Tf": lambda name, size: self._font(self._resource("Font", name) or _USUAL_FONT, size),
            "Tm": lambda *numbers: setattr(self, "_cursor", TextCursor(_matrix(numbers))),
            "Td": self._next_line,
            "TD": self._lead,
            "T*": lambda: self._next_line(0, -self._state.text.leading),
            "TJ": self._show,
            "Tj": lambda text: self._show([text]),
            "'": self._show_below,
            '"': lambda words, letters, text: self._show_below(text, word_spacing=words, spacing=letters),
        }

    def _set(self, **changes: Any) -> None:
        self._state = self._state._replace(**changes)

    def _restore(self, *_: Any) -> None:
        if self._saved:
            self._state, self._cursor = self._saved.pop()

    def _resource(self, kind: str, name: str) -> Any:
        source = (self._table.get(self._stream, "Resources", kind) or {}).get(name[1:])
        return None if self._table.get(source) is None else source

    def _mark(self, what: PathMark | GlyphRun | ImageMark | FormMark, box: Rect) -> None:
        self._marks.append(ContentMark(what, self._state, box.moved(self._state.matrix)))

    def _is_clear(self, alpha: str) -> bool:
        extras = self._state.extras
        return alpha in extras and not self._knocks_out and self._table.number(extras, alpha, 1.0) <= 0

    def _setting(self, operator: str, *operands: Any) -> None:
        pen = self._state.pen
        if operator in _PEN:
            changes: dict[str, Any] = {_PEN[operator]: float(operands[-1])}
            pen = pen._replace(**changes)
        elif operator == "d":
            pen = pen._replace(is_dashed=bool(operands[0]))
        self._set(pen=pen, settings=self._state.settings | {operator: written(*operands)})

    def _extras(self, name: str) -> None:
        table = self._table
        if not (source := table.get(self._resource("ExtGState", name))):
            return
        overprint = {"op": source["OP"]} if "OP" in source else {}
        self._set(extras=self._state.extras | overprint | table.only(source, EXTRAS))
        for key in table.only(source, " ".join(_PEN_EXTRAS)):
            self._setting(_PEN_EXTRAS[key], table.number(source, key))
        if dash := table.items(source, "D"):
            self._setting("d", table.numbers(dash[0]), float(dash[1]))
        if font := table.items(source, "Font"):
            self._font(font[0], font[1])
        if mask := table.get(source, "SMask"):
            soft = (mask, self._state.matrix) if isinstance(mask, dict) else None
            self._set(mask=soft, extras=self._state.extras | {"SMask": "/None"})

    def _color(self, operator: str, *operands: Any) -> None:
        side = "fill" if operator.islower() else "stroke"
        before: PaintState | None = getattr(self._state, side)
        operator = operator.lower()
        if operator in _DEVICE:
            paint = PaintState(operator, tuple(map(float, operands)), _DEVICE[operator])
        elif operator == "cs":
            paint = PaintState("scn", space=self._space(operands[-1]))
        elif isinstance(operands[-1], str):
            if not (pattern := self._resource("Pattern", operands[-1])):
                raise NotUnderstoodError("a pattern is missing")
            paint = PaintState("scn", tuple(map(float, operands[:-1])), before and before.space, pattern)
        else:
            paint = PaintState("scn", tuple(map(float, operands)), before and before.space)
        self._set(**{side: paint})

    def _space(self, name: str) -> Any:
        if name in (*_DEVICE.values(), "/Pattern"):
            return name
        if not (space := self._resource("ColorSpace", name)):
            raise NotUnderstoodError("a colour space is missing")
        return space

    def _step(self, verb: str, numbers: list[float]) -> None:
        if len(numbers) != _STEPS[verb] or not all(type(number) is float for number in numbers):
            raise NotUnderstoodError("a path is malformed")
        path = self._path
        if not path:
            self._path_matrix = self._state.matrix
        if verb in ("m", "re"):
            self._start = numbers[:2]
            path += polygon(Rect(*numbers).corners) if verb == "re" else [("M", *numbers)]
        elif path:
            if verb == "v":  # its first control point is the current point
                numbers = [*(path[-1][1:][-2:] or self._start), *numbers]
            elif verb == "y":  # its second is its end
                numbers = [*numbers, *numbers[-2:]]
            path.append((_SEGMENTS[verb], *numbers))

    def _paint(self, operator: str, *_: Any) -> None:
        if operator[0] in "sb":
            self._step("h", [])
        path, rule, state = self._path, self._clip_rule, self._state
        self._path, self._clip_rule = [], ""
        if not path:
            return
        if state.matrix != self._path_matrix:
            raise NotUnderstoodError("the coordinates change within a path")
        parts = [Subpath.of(segments) for segments in subpaths(tuple(path)) if len(segments) > 1]
        fills = operator[0] in "fFBb" and not self._is_clear("ca")
        strokes = operator[0] in "SsBb" and not self._is_clear("CA")
        if parts and (fills or strokes):
            box = enclosing(part.box for part in parts).grown(state.pen.farthest if strokes else 0)
            self._mark(PathMark(parts, fills, strokes, even_odd=operator.endswith("*")), box)
        if rule:
            self._set(clips=(*state.clips, ClipMark(state.matrix, parts, rule)))

    def _object(self, name: str) -> None:
        table, source = self._table, self._resource("XObject", name)
        kind = table.get(source, "Subtype")
        if self._is_clear("ca") and (kind == "/Image" or table.get(source, "Group")):
            return
        if kind == "/Image":
            self._mark(ImageMark(source), WHOLE)
        elif kind == "/Form":
            box = table.numbers(source, "BBox")
            self._mark(FormMark(source), stated(box).moved(table.matrix(source)) if box else BOUNDLESS)

    def _inline_image(self, entries: dict[str, Any], data: bytes, _: bytes) -> None:
        if isinstance(space := entries.get("ColorSpace"), str):
            entries["ColorSpace"] = self._space(space)
        source = self._table.stream(data, entries)
        if not self._is_clear("ca"):
            self._mark(ImageMark(source), WHOLE)

    def _shading(self, name: str) -> None:
        if (source := self._resource("Shading", name)) and not self._is_clear("ca"):
            self._marks.append(ContentMark(ShadingMark(source), self._state, BOUNDLESS))

    def _text_setting(self, field: str, value: Any) -> None:
        changes: dict[str, Any] = {field: float(value)}
        self._set(text=self._state.text._replace(**changes))

    def _font(self, source: Any, size: Any) -> None:
        try:
            font = self._page.font(source)
        except NotUnderstoodError:  # which matters only where it is used
            font = None
        self._set(text=self._state.text._replace(font=font, size=float(size)))

    def _next_line(self, x: float, y: float) -> None:
        self._cursor = TextCursor(translate(x, y).then(self._cursor.line))

    def _lead(self, x: float, y: float) -> None:
        self._text_setting("leading", -y)
        self._next_line(x, y)

    def _show_below(self, text: bytes, **spacings: float) -> None:
        for field, value in spacings.items():
            self._text_setting(field, value)
        self._next_line(0, -self._state.text.leading)
        self._show([text])

    def _show(self, items: list[Any]) -> None:
        text = self._state.text
        run = self._cursor.show(items, text)
        if not run.glyphs:
            return
        if text.mode >= CLIPS and run.font.kind != "/Type3":
            line = run.line.then(self._state.matrix)
            self._clipping.append(run._replace(state=text._replace(mode=ONLY_CLIPS), line=line))
        mode = text.mode % CLIPS
        if (mode in FILLS and not self._is_clear("ca")) or (mode in STROKES and not self._is_clear("CA")):
            run = run._replace(state=text._replace(mode=mode))
            self._mark(run, run.box(self._state.pen))

    def _end_text(self, *_: Any) -> None:
        if self._clipping:
            self._set(clips=(*self._state.clips, ClipMark(IDENTITY, [], runs=tuple(self._clipping))))
            self._clipping = []


def _matrix(numbers: tuple[Any, ...]) -> Matrix:
    a, b, c, d, e, f = map(float, numbers)
    return Matrix(a, b, c, d, e, f)
