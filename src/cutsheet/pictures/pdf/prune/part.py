"""The part of a page that shows in a window, and how it gets into a file."""

from __future__ import annotations

import marshal
import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Matrix, Path, scale, transformed
from cutsheet.core.outline.contours import polygons
from cutsheet.core.scene import WHOLE
from cutsheet.core.units import INCH
from cutsheet.pictures.pdf.page import SourcePage, clear_outside
from cutsheet.pictures.pdf.prune import images
from cutsheet.pictures.pdf.prune.fonts import font_of
from cutsheet.pictures.pdf.prune.reading import PageMarks
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.pictures.pdf.prune.samples import DEVICE, Samples, encoded
from cutsheet.pictures.pdf.prune.subsetting import subset
from cutsheet.pictures.pdf.prune.table import ObjectTable
from cutsheet.pictures.pdf.prune.writing import PartWriter
from cutsheet.render.pdf.file import PdfFile
from cutsheet.render.pdf.objects import Objects, linked, spelled

_LIBRARIES = "PIL pypdf pypdfium2 uharfbuzz"
_DPI = 600  # of a window that is not understood
_MAX_PIXELS = 40_000_000

_gatherings: WeakKeyDictionary[PdfFile, Gathering] = WeakKeyDictionary()
_tables: WeakKeyDictionary[SourcePage, ObjectTable] = WeakKeyDictionary()


class File(Protocol):
    def add(self, value: object) -> Any: ...

    def stream(self, data: bytes, entries: Mapping[str, object]) -> Any: ...

    def reserve(self) -> Any: ...

    def fill(self, ref: Any, value: object) -> None: ...


class PagePart(NamedTuple):
    """As a `PartWriter` leaves them. `form` draws it in the millimetres of the page."""

    form: tuple[int]
    objects: Objects
    images: dict[tuple[int], tuple[tuple[int], images.Shown]]
    fonts: dict[tuple[int], tuple[Any, set[bytes]]]


def part_of(page: SourcePage, checksum: str, window: Matrix, shape: Path | None = None) -> PagePart:
    """`window` takes the unit square to its place on the page. `shape` is all that shows of that square. `checksum`
    is that of the page's file."""

    def make() -> bytes:
        try:
            part = _pruned(page, window, shape)
        except MemoryError:
            raise
        except Exception:  # a stranger's file can be wrong in any way, and pdfium has drawn it all the same
            part = _as_pixels(page, window, shape)
        return marshal.dumps(tuple(part))

    return PagePart(*marshal.loads(cached(_LIBRARIES, ("part", checksum, page.number, window, shape), make)))


class Gathering:
    """The parts in one file. They share their images, and each font, which has the glyphs that any of them shows."""

    def __init__(self) -> None:
        self._copied: dict[SourcePage, dict[tuple[int], Any]] = {}
        self._images: dict[object, Any] = {}
        self._fonts: dict[str, tuple[Any, ObjectTable, Any, set[bytes]]] = {}

    def add(self, file: File, page: SourcePage, part: PagePart) -> Any:
        """The file's reference to the part's form."""
        table, copied = _table(page), self._copied.setdefault(page, {})
        added: dict[tuple[int], Any] = {}

        def link(at: tuple[int]) -> Any:
            if at[0] < len(page.objects):
                return table.copy(at, file, copied)
            if at in part.images:
                return self._image(file, table, *part.images[at])
            if at in part.fonts:
                return self._font(file, table, *part.fonts[at])
            if at not in added:
                value, stream = part.objects[at[0] - len(page.objects)]
                value = linked(value, link)
                added[at] = file.add(value) if stream is None else file.stream(stream, value)
            return added[at]

        return link(part.form)

    def finish(self, file: File) -> None:
        for reference, table, source, codes in self._fonts.values():
            objects = _subset(table, source, sorted(codes))
            file.fill(reference, ObjectTable(objects).copy(objects[-1][0], file))

    def _image(self, file: File, table: ObjectTable, source: tuple[int], shown: images.Shown) -> Any:
        if (key := (table.fingerprint(source), shown)) not in self._images:
            objects = _cropped(table, source, shown)
            self._images[key] = ObjectTable(objects).copy((len(objects) - 1,), file)
        return self._images[key]

    def _font(self, file: File, table: ObjectTable, source: Any, codes: set[bytes]) -> Any:
        if (key := table.fingerprint(source)) not in self._fonts:
            self._fonts[key] = file.reserve(), table, source, set()
        self._fonts[key][3].update(codes)
        return self._fonts[key][0]


def gathering_of(file: PdfFile) -> Gathering:
    if file not in _gatherings:
        _gatherings[file] = Gathering()
        file.before_finish.append(_gatherings[file].finish)
    return _gatherings[file]


def _table(page: SourcePage) -> ObjectTable:
    return _tables.setdefault(page, ObjectTable(page.objects))


@lru_cache(maxsize=4)  # a sheet's fronts and backs, each from two pages
def _drawing(page: SourcePage) -> PageMarks:
    return PageMarks(page.objects)


def _pruned(page: SourcePage, window: Matrix, shape: Path | None) -> PagePart:
    writer = PartWriter(_drawing(page), len(page.objects))
    region = ClipRegion([[window.apply(corner) for corner in WHOLE.corners]])
    if shape:
        region = region.fenced(polygons(transformed(shape, window)), even_odd=False)
    form, _ = writer.form((len(page.objects) - 1,), region)
    for source, shown in writer.images.values():
        _cropped(_table(page), source, shown)  # now, while pixels can still stand in for what fails
    return PagePart(form, writer.objects, writer.images, writer.fonts)


def _cropped(table: ObjectTable, source: tuple[int], shown: images.Shown) -> Objects:
    if not shown:
        return images.cropped(table, source, shown)
    key = "crop", table.fingerprint(source), shown
    objects: Objects = marshal.loads(
        cached(_LIBRARIES, key, lambda: marshal.dumps(images.cropped(table, source, shown)))
    )
    return objects


def _subset(table: ObjectTable, source: Any, codes: list[bytes]) -> Objects:
    key = "font", table.fingerprint(source), codes
    objects: Objects = marshal.loads(
        cached(_LIBRARIES, key, lambda: marshal.dumps(subset(font_of(table, source), codes)))
    )
    return objects


def _as_pixels(page: SourcePage, window: Matrix, shape: Path | None) -> PagePart:
    width, height = math.hypot(window.a, window.b), math.hypot(window.c, window.d)
    per_mm = min(_DPI / INCH, math.sqrt(_MAX_PIXELS / width / height))
    size = math.ceil(width * per_mm), math.ceil(height * per_mm)
    pixels = page.draw(window.inverse().then(scale(*size)), size, transparent=True)
    pixels = clear_outside(pixels, shape) if shape else pixels
    first, objects = len(page.objects), Objects()
    for plane, more in ((pixels.getchannel("A"), {}), (pixels.convert("RGB"), {"SMask": (first,)})):
        entries, data = encoded(Samples(plane), is_exact=False)
        objects.append((entries | {"Subtype": "/Image", "ColorSpace": DEVICE[plane.mode], **more}, data))
    form = {"Subtype": "/Form", "BBox": [0, 0, 1, 1], "Matrix": spelled(window)}
    objects.append((form | {"Resources": {"XObject": {"I": (first + 1,)}}}, b"1 0 0 -1 0 1 cm /I Do"))
    return PagePart((first + 2,), objects, {}, {})
