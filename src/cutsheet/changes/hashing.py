"""A piece's hash: a name for what it looks like once it is cut out.

Users commit these hashes, so the encoding below is frozen: a change to it marks every printed piece as changed.
It leaves out whatever cannot be seen: grouping, names, font files, blanks, and what lies beyond the trim.
It leaves out stamps too. A new effect gets a code of its own, which a scene without it never meets.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from cutsheet.core.font import Font, Run
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, hull_box, polygon, transformed
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Art, Gradient, Group, Paint, Shape, SoftShadow, Stroke, Text
from cutsheet.core.visitor import Visitor

# Steps to a unit. Places are kept to 0.01 mm; sizes and ems finer, since a line of text multiplies them.
_PLACE, _SIZE, _EM = 100, 1000, 4096
# Round numbers fall on the ties of plain rounding, where a machine's last bit would decide. None falls on these.
_TIE = 0.4871393
_MITER_REACH = 5  # line widths by which a sharp corner can stand out
_SEGMENTS = {"M": b"M%d,%d,", "L": b"L%d,%d,", "C": b"C%d,%d,%d,%d,%d,%d,", "Z": b"Z"}
_BLANK = Group(())
EVERYWHERE = Rect(-1e5, -1e5, 2e5, 2e5)


def piece_hash(piece: Piece) -> str:
    """Equal for pieces that look alike, whatever their name, count, paper or bleed."""
    lines = _lines(piece.outline, piece.folds, piece.slits)
    faces = face_hash(piece.front, piece.outline) + face_hash(piece.back or _BLANK, piece.outline)
    return digest(lines + faces.encode()).hex()


@lru_cache(maxsize=64)  # enough to hold on to a shared back
def face_hash(scene: Group, outline: Outline) -> str:
    return digest(_Encoder(outline.box()).visit(scene, IDENTITY)).hex()


def scene_hash(scene: Group, stamps: bool = False) -> str:
    """Of a drawing that has no trim, such as a rulebook's diagram. With `stamps`, they count too."""
    return digest(_Encoder(EVERYWHERE, stamps).visit(scene, IDENTITY)).hex()


def outline_hash(outline: Outline) -> str:
    return _lines(outline, (), ()).hex()


def short_digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def tuple_text(items: Sequence[str]) -> str:
    """As Python writes a tuple. Stored digests were first made of such text, so it is spelled out for them."""
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:10]


def _numbers(values: Iterable[float], steps: int) -> bytes:
    return b"".join([b"%d," % math.floor(value * steps + _TIE) for value in values])


def sizes_code(values: Iterable[float]) -> bytes:
    return _numbers(values, _SIZE)


def path_code(path: Path, steps: int = _PLACE) -> bytes:
    pattern = b"".join([_SEGMENTS[segment[0]] for segment in path])
    return pattern % tuple([math.floor(value * steps + _TIE) for segment in path for value in segment[1:]])


@lru_cache(maxsize=256)
def _lines(outline: Outline, folds: Path, slits: Path) -> bytes:
    return digest(b"|".join(map(path_code, (outline.path(), folds, slits))))


class _Encoder(Visitor[Matrix, bytes]):
    """Encodes what can be seen of a scene within `trim`."""

    def __init__(self, trim: Rect, stamps: bool = False) -> None:
        self._trim = trim
        self._stamps = stamps

    def visit_group(self, group: Group, matrix: Matrix) -> bytes:
        if group.role == "bleed" or group.opacity <= 0 or (group.role == "stamp" and not self._stamps):
            return b""
        if group.transform != IDENTITY:
            matrix = group.transform.then(matrix)
        code = b"".join([self.visit(item, matrix) for item in group.items])
        if code and group.mask:
            code = b"M%d%b|(%b)" % (group.mask.by_brightness, self.visit(group.mask.content, matrix), code)
        clip_counts = group.role != "cutout"
        if code and clip_counts and group.clip is not None and (clip := _clip(group.clip, matrix, self._trim)):
            code = b"K%b(%b)" % (clip, code)
        return layered(group, code)

    def visit_shape(self, shape: Shape, matrix: Matrix) -> bytes:
        return shape_code(shape.path, shape.fill, shape.stroke, matrix, self._trim)

    def visit_art(self, art: Art, matrix: Matrix) -> bytes:
        if isinstance(art.picture, SoftShadow):
            return self._soft_shadow(art.picture, matrix)
        place = art_place(art.box, art.uncropped, matrix, self._trim)
        return place and b"A%b%b;" % (place, art.picture.digest.encode())

    def _soft_shadow(self, shadow: SoftShadow, matrix: Matrix) -> bytes:
        """By what casts it, since its pixels differ between machines. A blur reaches in from outside the trim."""
        deviation = shadow.deviation * matrix.magnification
        code = _Encoder(self._trim.grown(3 * deviation), self._stamps).visit(shadow.scene, matrix)
        return code and b"G%b%b(%b)" % (_numbers([deviation], _SIZE), _numbers(shadow.color, 255), code)

    def visit_text(self, text: Text, matrix: Matrix) -> bytes:
        return text_code(text, matrix)


def layered(group: Group, code: bytes) -> bytes:
    """The code of a group's content, with its opacity and blend mode."""
    if code and group.opacity < 1:
        code = b"O%b(%b)" % (_numbers([group.opacity], 255), code)
    if code and group.blend != "normal":
        code = b"B%b(%b)" % (group.blend.encode(), code)
    return code


def text_code(text: Text, matrix: Matrix) -> bytes:
    """Glyph by glyph, each with the step to the next, so that it does not matter where runs are divided."""
    runs = text.runs
    while runs and not (last := _last_run(text.font, runs[-1])):
        runs = runs[:-1]
    style = runs and _text_style(text.size, text.x, text.y, text.color, text.stroke, matrix)
    if not style:
        return b""
    return b"T%b%b%b;" % (style, b"".join(map(_run, repeat(text.font), runs[:-1])), last)


def _visible(path: Path, trim: Rect, reach: float = 0.0) -> Path:
    """An empty path if it lies wholly outside the trim. An upright rectangle is cut to the trim, and any other path is
    kept whole."""
    if not path:
        return ()
    box = hull_box(path).grown(reach)
    left, top = max(box.x, trim.x), max(box.y, trim.y)
    right, bottom = min(box.right, trim.right), min(box.bottom, trim.bottom)
    if min(right - left, bottom - top) < 1e-6:
        return ()
    if not reach and len(path) == 5 and path_code(path) == path_code(polygon(box.corners)):
        return polygon(Rect(left, top, right - left, bottom - top).corners)
    return path


@lru_cache(maxsize=1024)
def _clip(path: Path, matrix: Matrix, trim: Rect) -> bytes:
    """Empty for a clip that hides nothing of the trim."""
    code = path_code(_visible(transformed(path, matrix), trim))
    return b"" if code == path_code(polygon(trim.corners)) else digest(code)


@lru_cache(maxsize=4096)
def shape_code(path: Path, fill: Paint | None, stroke: Stroke | None, matrix: Matrix, trim: Rect) -> bytes:
    paint, pen = fill_code(fill, matrix), stroke_code(stroke, matrix)
    reach = stroke.width * matrix.magnification * _MITER_REACH if stroke and pen else 0.0
    path = _visible(path if matrix == IDENTITY else transformed(path, matrix), trim, reach) if paint or pen else ()
    return b"S" + digest(b"|".join((path_code(path), paint, pen))) if path else b""


def fill_code(fill: Paint | None, matrix: Matrix) -> bytes:
    if not isinstance(fill, Gradient):
        return _numbers(fill, 255) if fill and fill.alpha > 0 else b""
    ends = _numbers((*matrix.apply(fill.start), *matrix.apply(fill.end)), _PLACE)
    stops = (_numbers([offset], _SIZE) + _numbers(color, 255) for offset, color in fill.stops)
    return fill.kind.encode() + ends + b"".join(stops)


def stroke_code(stroke: Stroke | None, matrix: Matrix) -> bytes:
    if not stroke or stroke.width <= 0 or stroke.color.alpha <= 0:
        return b""
    lengths = (length * matrix.magnification for length in (stroke.width, *stroke.dash))
    return fill_code(stroke.color, matrix) + f"{stroke.cap},{stroke.join},".encode() + _numbers(lengths, _SIZE)


@lru_cache(maxsize=4096)
def art_place(box: Rect, whole: Rect, matrix: Matrix, trim: Rect) -> bytes:
    """The window through which a picture is seen, and where its own corners lie."""
    window = _visible(transformed(polygon(box.corners), matrix), trim)
    return digest(path_code(window) + path_code(transformed(polygon(whole.corners), matrix))) if window else b""


@lru_cache(maxsize=16384)
def _text_style(size: float, x: float, y: float, color: Paint, stroke: Stroke | None, matrix: Matrix) -> bytes:
    paint, pen = fill_code(color, matrix), stroke_code(stroke, matrix)
    axes = _numbers((size * value for value in matrix[:4]), _SIZE)
    return b"|".join((axes, _numbers(matrix.apply((x, y)), _PLACE), paint, pen, b"")) if paint or pen else b""


@lru_cache(maxsize=65536)
def _run(font: Font, run: Run) -> bytes:
    return _glyphs(font, run, len(run.glyphs), run.advance)


@lru_cache(maxsize=65536)
def _last_run(font: Font, run: Run) -> bytes:
    """A run that ends its line, where blanks and the last step leave no mark."""
    inked = [index for index, glyph in enumerate(run.glyphs) if font.outline(glyph.id)]
    return _glyphs(font, run, inked[-1] + 1, run.glyphs[inked[-1]].x) if inked else b""


def _glyphs(font: Font, run: Run, count: int, end: float) -> bytes:
    glyphs = run.glyphs[:count]
    nexts = [*(glyph.x for glyph in glyphs[1:]), end]
    start = b">" + _numbers([glyphs[0].x], _EM) if glyphs and glyphs[0].x else b""
    return start + b"".join(
        [_glyph(font, glyph.id, glyph.y, x - glyph.x) for glyph, x in zip(glyphs, nexts, strict=False)]
    )


@lru_cache(maxsize=65536)
def _glyph(font: Font, glyph: int, y: float, step: float) -> bytes:
    return glyph_code(font, glyph) + _numbers((y, step), _EM)


@lru_cache(maxsize=16384)
def glyph_code(font: Font, glyph: int) -> bytes:
    return digest(path_code(font.outline(glyph), _EM))
