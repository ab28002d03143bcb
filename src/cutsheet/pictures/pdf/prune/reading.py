"""Follows the instructions of a content stream, and notes each mark that they make."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from cutsheet.core.geometry import Matrix
from cutsheet.pictures.pdf.prune.fonts import PageFont, font_of
from cutsheet.pictures.pdf.prune.images import from_inline
from cutsheet.pictures.pdf.prune.lettering import CLIPS, FILLS, STROKES, Cursor, run_box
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
from cutsheet.pictures.pdf.prune.paths import Step, StrokeState, Subpath
from cutsheet.pictures.pdf.prune.region import EVERYWHERE, Box, grown, moved, stated, union
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import PATH_PAINTERS, NotUnderstoodError, Objects, Ref, operations, written

EXTRAS = "CA ca BM AIS TK OP op OPM SA SM FL RI BG BG2 UCR UCR2 TR TR2 HT UseBlackPtComp"
UNIT: Box = (0.0, 0.0, 1.0, 1.0)
_STEPS = {"m": 2, "l": 2, "c": 6, "v": 4, "y": 4, "re": 4, "h": 0}  # and how many operands each has
_DEVICE = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
_PEN = {"w": "width", "J": "cap", "j": "join", "M": "miter"}
_PEN_EXTRAS = {"LW": "w", "LC": "J", "LJ": "j", "ML": "M"}
_TYPE = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise", "Tr": "mode"}
_USUAL_FONT = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}


class PageMarks:
    """The marks of a page's streams, each read when it is first needed."""

    def __init__(self, objects: Objects) -> None:
        self.table = ObjectTable(objects)  # inline images are added to it
        self.fonts: dict[str, Any] = {}  # where on the page each is, by its key
        self._marks: dict[object, list[ContentMark]] = {}
        self._lock = threading.Lock()

    def marks(self, stream: Ref, pen: StrokeState, type_: TextState) -> list[ContentMark]:
        """`pen` and `type_` are those that the stream inherits."""
        with self._lock:
            if (key := (stream, pen, type_)) not in self._marks:
                self._marks[key] = _Reader(self, stream, State({}, {}, pen, type_)).read()
        return self._marks[key]

    def font(self, source: Any) -> PageFont:
        font = font_of(self.table, source)
        self.fonts[font.key] = source
        return font


class _Reader:
    def __init__(self, drawing: PageMarks, stream: Ref, state: State) -> None:
        self._drawing, self._table, self._stream, self._state = drawing, drawing.table, stream, state
        self._marks: list[ContentMark] = []
        self._knocks_out = self._table.get(stream, "Group", "K") == "true"  # in which even a clear mark erases others
        self._saved: list[tuple[State, Cursor]] = []
        self._path: list[list[Step]] = []
        self._path_matrix, self._clip_rule = state.matrix, ""
        self._cursor = Cursor()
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
                self._marks.append(ContentMark(None, self._state, EVERYWHERE))
        return self._marks

    def _actions(self) -> dict[str, Callable[..., object]]:
        """Any other operator draws nothing. So marked content is left behind, with all that it says."""
        colors = [*_DEVICE, "cs", "sc", "scn"]
        return {
            **{name: partial(self._paint, name) for name in PATH_PAINTERS},
            **{name: partial(self._color, name) for color in colors for name in (color, color.upper())},
            **{name: partial(self._setting, name) for name in (*_PEN, "d", "ri", "i")},
            **{name: partial(self._type, field) for name, field in _TYPE.items()},
            **{name: partial(setattr, self, "_clip_rule", name) for name in ("W", "W*")},
            "q": lambda *_: self._saved.append((self._state, self._cursor)),
            "Q": self._restore,
            "cm": lambda *numbers: self._set(matrix=_matrix(numbers).then(self._state.matrix)),
            "gs": self._extras,
            "Do": self._object,
            "BI": self._inline_image,
            "sh": self._shading,
            "BT": lambda *_: setattr(self, "_cursor", Cursor()),
            "ET": self._end_text,
            "Tf": lambda name, size: self._font(self._resource("Font", name) or _USUAL_FONT, size),
            "Tm": lambda *numbers: setattr(self, "_cursor", Cursor(_matrix(numbers))),
            "Td": self._next_line,
            "TD": self._lead,
            "T*": lambda: self._next_line(0, -self._state.type.leading),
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

    def _mark(self, what: Path | GlyphRun | ImageMark | Form, box: Box) -> None:
        self._marks.append(ContentMark(what, self._state, moved(box, self._state.matrix)))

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
        side, operator = "fill" if operator.islower() else "stroke", operator.lower()
        before: Paint | None = getattr(self._state, side)
        if operator in _DEVICE:
            paint = Paint(operator, tuple(map(float, operands)), _DEVICE[operator])
        elif operator == "cs":
            paint = Paint("scn", space=self._space(operands[-1]))
        elif isinstance(operands[-1], str):
            if not (pattern := self._resource("Pattern", operands[-1])):
                raise NotUnderstoodError("a pattern is missing")
            paint = Paint("scn", tuple(map(float, operands[:-1])), before and before.space, pattern)
        else:
            paint = Paint("scn", tuple(map(float, operands)), before and before.space)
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
            path.append([(verb, numbers)])
            return
        if not path:
            return
        if path[-1][-1][0] in ("h", "re"):
            if verb == "h":
                return
            path.append([("m", path[-1][0][1][:2])])
        if verb == "v":
            verb, numbers = "c", [*path[-1][-1][1][-2:], *numbers]
        elif verb == "y":
            verb, numbers = "c", [*numbers, *numbers[-2:]]
        path[-1].append((verb, numbers))

    def _paint(self, operator: str, *_: Any) -> None:
        if operator[0] in "sb":
            self._step("h", [])
        path, rule, state = self._path, self._clip_rule, self._state
        self._path, self._clip_rule = [], ""
        if not path:
            return
        if state.matrix != self._path_matrix:
            raise NotUnderstoodError("the coordinates change within a path")
        subpaths = [Subpath.of(steps) for steps in path if len(steps) > 1 or steps[0][0] == "re"]
        fills = operator[0] in "fFBb" and not self._is_clear("ca")
        strokes = operator[0] in "SsBb" and not self._is_clear("CA")
        if subpaths and (fills or strokes):
            box = grown(union(subpath.box for subpath in subpaths), state.pen.farthest * strokes)
            self._mark(Path(subpaths, f"f{operator[1:]}" * fills, strokes), box)
        if rule:
            self._set(clips=(*state.clips, Clip(state.matrix, subpaths, rule)))

    def _object(self, name: str) -> None:
        table, source = self._table, self._resource("XObject", name)
        kind = table.get(source, "Subtype")
        if self._is_clear("ca") and (kind == "/Image" or table.get(source, "Group")):
            return
        if kind == "/Image":
            self._mark(ImageMark(source), UNIT)
        elif kind == "/Form":
            box = table.numbers(source, "BBox")
            self._mark(Form(source), moved(stated(box), table.matrix(source)) if box else EVERYWHERE)

    def _inline_image(self, entries: dict[str, Any], data: bytes, _: bytes) -> None:
        self._table.objects.append((from_inline(entries, self._space), data))
        if not self._is_clear("ca"):
            self._mark(ImageMark((len(self._table.objects) - 1,)), UNIT)

    def _shading(self, name: str) -> None:
        if (source := self._resource("Shading", name)) and not self._is_clear("ca"):
            self._marks.append(ContentMark(Shading(source), self._state, EVERYWHERE))

    def _type(self, field: str, value: Any) -> None:
        changes: dict[str, Any] = {field: float(value)}
        self._set(type=self._state.type._replace(**changes))

    def _font(self, source: Any, size: Any) -> None:
        try:
            font = self._drawing.font(source)
        except NotUnderstoodError:  # which matters only where it is used
            font = None
        self._set(type=self._state.type._replace(font=font, size=float(size)))

    def _next_line(self, x: float, y: float) -> None:
        self._cursor = self._cursor.next_line(x, y)

    def _lead(self, x: float, y: float) -> None:
        self._type("leading", -y)
        self._next_line(x, y)

    def _show_below(self, text: bytes, **spacings: float) -> None:
        for field, value in spacings.items():
            self._type(field, value)
        self._next_line(0, -self._state.type.leading)
        self._show([text])

    def _show(self, items: list[Any]) -> None:
        type_ = self._state.type
        run = self._cursor.show(items, type_)
        if not run.glyphs:
            return
        if type_.mode >= CLIPS and type_.font and type_.font.kind != "/Type3":
            self._clipping.append(run._replace(type=type_._replace(mode=7), line=run.line.then(self._state.matrix)))
        mode = type_.mode % CLIPS
        if (mode in FILLS and not self._is_clear("ca")) or (mode in STROKES and not self._is_clear("CA")):
            run = run._replace(type=type_._replace(mode=mode))
            self._mark(run, run_box(run, self._state.pen))

    def _end_text(self, *_: Any) -> None:
        if self._clipping:
            self._set(clips=(*self._state.clips, Clip(Matrix(), [], runs=tuple(self._clipping))))
            self._clipping = []


def _matrix(numbers: tuple[Any, ...]) -> Matrix:
    a, b, c, d, e, f = map(float, numbers)
    return Matrix(a, b, c, d, e, f)
