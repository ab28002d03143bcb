"""The part of a page that shows in a window, and how it gets into a file."""

from __future__ import annotations

import marshal
import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Matrix, Path, scale, transformed
from cutsheet.core.outline.contours import polygons
from cutsheet.core.scene import WHOLE
from cutsheet.core.units import INCH
from cutsheet.pictures.pdf.page import SourcePage, clear_outside
from cutsheet.pictures.pdf.prune import images
from cutsheet.pictures.pdf.prune.fonts import font_of
from cutsheet.pictures.pdf.prune.images import Samples, encoded
from cutsheet.pictures.pdf.prune.reading import PageMarks
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.pictures.pdf.prune.subsetting import subset
from cutsheet.pictures.pdf.prune.writing import PagePart, PartWriter
from cutsheet.render.pdf.objects import ObjectTable, PdfFile, store
from cutsheet.render.pdf.syntax import DEVICE_SPACES, Objects, Ref
from cutsheet.visibility.window import Window

_T = TypeVar("_T")

_LIBRARIES = "PIL pypdf pypdfium2 uharfbuzz"
_DPI = 600  # of a window that is not understood
_MAX_PIXELS = 40_000_000

_gatherings: WeakKeyDictionary[PdfFile, _Gathering] = WeakKeyDictionary()


def store_part(file: PdfFile, page: SourcePage, checksum: str, window: Matrix, shape: Path | None) -> Ref:
    """Adds a form that draws what shows of the page, in its millimetres. `window` takes the unit square to its place
    on the page, and `shape` is all that shows of that square. `checksum` is that of the page's file."""

    def make() -> tuple[Any, ...]:
        try:
            return tuple(_pruned(page, window, shape))
        except MemoryError:
            raise
        except Exception:  # a stranger's file can be wrong in any way, and pdfium has drawn it all the same
            return tuple(_as_pixels(page, window, shape))

    if file not in _gatherings:
        _gatherings[file] = _Gathering()
        file.before_finish.append(_gatherings[file].finish)
    part = PagePart(*_cached(("part", checksum, page.number, window, shape), make))
    return _gatherings[file].add(file, page.table, part)


class _SharedFont(NamedTuple):
    ref: Ref  # in the file that is being written
    table: ObjectTable
    source: Any
    codes: set[bytes]


class _Gathering:
    """The parts in one file. They share their images, and each font, which has the glyphs that any of them shows.
    So the fonts are written last."""

    def __init__(self) -> None:
        self._copied: dict[ObjectTable, dict[Ref, Ref]] = {}
        self._images: dict[object, Ref] = {}
        self._fonts: dict[str, _SharedFont] = {}
        self._forms: dict[str, Ref] = {}

    def add(self, file: PdfFile, table: ObjectTable, part: PagePart) -> Ref:
        """The file's reference to the form of a part of that table."""
        copied = self._copied.get(table, {})
        copied |= {slot: self._image(file, table, *image) for slot, image in part.images.items()}
        copied |= {slot: self._font(file, table, *font) for slot, font in part.fonts.items()}
        copied |= {slot: self._form(file, table, *form) for slot, form in part.forms.items()}
        form: Ref = ObjectTable(table.objects + part.objects).copy(part.form, file, copied)
        # The next part numbers its own objects as this one did.
        self._copied[table] = {source: ref for source, ref in copied.items() if source <= table.last}
        return form

    def finish(self, file: PdfFile) -> None:
        for font in self._fonts.values():
            cut = ObjectTable(_subset(font.table, font.source, sorted(font.codes)))
            file.fill(font.ref, cut.copy(cut.get(cut.last), file))

    def _image(self, file: PdfFile, table: ObjectTable, source: Ref, shown: images.Shown) -> Ref:
        if (key := (table.fingerprint(source), shown)) not in self._images:
            self._images[key] = store(file, _cropped(table, source, shown))
        return self._images[key]

    def _form(self, file: PdfFile, table: ObjectTable, source: Ref, key: str, part: bytes) -> Ref:
        if key not in self._forms:
            self._forms[key] = self.add(file, table.alone(source), PagePart(*marshal.loads(part)))
        return self._forms[key]

    def _font(self, file: PdfFile, table: ObjectTable, source: Any, codes: set[bytes]) -> Ref:
        if (key := table.fingerprint(source)) not in self._fonts:
            self._fonts[key] = _SharedFont(file.reserve(), table, source, set())
        self._fonts[key].codes.update(codes)
        return self._fonts[key].ref


def _cached(key: tuple[object, ...], make: Callable[[], _T]) -> _T:
    """`make` gives plain data."""
    return cast("_T", marshal.loads(cached(_LIBRARIES, key, lambda: marshal.dumps(cast("Any", make())))))


@lru_cache(maxsize=4)  # a sheet's fronts and backs, each from two pages
def _marks(page: SourcePage) -> PageMarks:
    return PageMarks(page.table.objects)


def _pruned(page: SourcePage, window: Matrix, shape: Path | None) -> PagePart:
    writer = PartWriter(_marks(page), len(page.table.objects), _cropped)
    frame = Window(WHOLE).moved(window)
    region = ClipRegion(frame, frame)
    if shape:
        region = region.clipped(polygons(transformed(shape, window)))
    form, _ = writer.form(page.table.last, region)
    return writer.part(form)  # which tries its images now, while pixels can still stand in for what fails


def _cropped(table: ObjectTable, source: Ref, shown: images.Shown) -> Objects:
    crop = partial(images.cropped, table, source, shown)
    return _cached(("crop", table.fingerprint(source), shown), crop) if shown else crop()


def _subset(table: ObjectTable, source: Any, codes: list[bytes]) -> Objects:
    return _cached(("font", table.fingerprint(source), codes), lambda: subset(font_of(table, source), codes))


def _as_pixels(page: SourcePage, window: Matrix, shape: Path | None) -> PagePart:
    width, height = math.hypot(window.a, window.b), math.hypot(window.c, window.d)
    per_mm = min(_DPI / INCH, math.sqrt(_MAX_PIXELS / width / height))
    size = math.ceil(width * per_mm), math.ceil(height * per_mm)
    pixels = page.draw(window.inverse().then(scale(*size)), size, transparent=True)
    pixels = clear_outside(pixels, shape) if shape else pixels
    first = len(page.table.objects)
    mask, image, form = (first,), (first + 1,), (first + 2,)
    objects: Objects = []
    for plane, more in ((pixels.getchannel("A"), {}), (pixels.convert("RGB"), {"SMask": mask})):
        entries, data = encoded(Samples(plane), is_exact=False)
        objects.append((entries | {"Subtype": "/Image", "ColorSpace": DEVICE_SPACES[len(plane.mode)], **more}, data))
    entries = {"Subtype": "/Form", "BBox": [0, 0, 1, 1], "Matrix": list(window), "Resources": {"XObject": {"I": image}}}
    return PagePart(form, [*objects, (entries, b"1 0 0 -1 0 1 cm /I Do")], {}, {}, {})
