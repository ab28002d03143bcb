"""Opens a PDF file, or refuses it. An image can be opened too, as a PDF of one page."""

from __future__ import annotations

import copy
import hashlib
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from pypdf import PdfReader, generic

from cutsheet.core.diagnostics import GameError, Pos, error, plural, readable_name
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, bounds, rotate, scale, translate
from cutsheet.core.scene import WHOLE, Picture, RasterPicture, VectorPicture
from cutsheet.core.units import INCH, PT, format_mm
from cutsheet.pictures.pdf.copying import Copier, Layers, TooLargeError, entry, entry_list, unpacked
from cutsheet.pictures.pdf.page import SourcePage
from cutsheet.render.pdf.forms import vector_form
from cutsheet.render.pdf.images import PRINT_DPI, raster_image
from cutsheet.render.pdf.objects import ObjectTable, PdfFile
from cutsheet.render.pdf.syntax import numbers

MAX_PAGES = 1000
MAX_SIDE = 2500.0  # mm
# A form inherits the state in which it is drawn, and a page starts from this one.
_FRESH = b"0 g 0 G 1 w 0 J 0 j 10 M [] 0 d 0 Tc 0 Tw 100 Tz 0 TL 0 Tr 0 Ts\n"
_PRINTED_NOTES = "Widget FreeText Stamp Square Circle Line Polygon PolyLine Ink Highlight Underline StrikeOut Watermark"
_HIDDEN, _PRINTED = 2, 4  # among an annotation's flags

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or its remarks on what it mends reach the terminal


@lru_cache(maxsize=4)
def open_pdf(data: bytes, path: Path) -> PdfSource:
    """The same file gives the same pages, so that what finds its cards and what draws them read it once."""
    return PdfSource(data, path)


def open_image(picture: Picture, path: Path, width: float = 0.0) -> PdfSource:
    """A page that the image fills, `width` millimetres wide. Without that, a bitmap has 300 pixels to the inch."""
    own = picture.width / PRINT_DPI * INCH if isinstance(picture, RasterPicture) else picture.width
    width = width or own
    file, size = PdfFile(output := io.BytesIO()), (width / PT, width * picture.height / picture.width / PT)
    if isinstance(picture, VectorPicture):
        form = vector_form(file, picture, width)
    else:
        assert isinstance(picture, RasterPicture)
        exact = copy.copy(picture)
        exact.lossy = False  # a JPEG that cannot go in as it is gets no second round of loss
        form = raster_image(file, exact, WHOLE, (round(picture.width), round(picture.height)))
    file.finish_with_page(form, *size, scale(*size))
    return PdfSource(output.getvalue(), path, width / own)


class PdfSource:
    """`zoom` is how much larger its pages are than the names of their parts take them to be."""

    def __init__(self, data: bytes, path: Path, zoom: float = 1.0) -> None:
        self._zoom = zoom
        self.path, self.name, self.checksum = path, readable_name(path.name), hashlib.sha256(data).hexdigest()
        self._pages: dict[int, SourcePage] = {}
        if b"%PDF-" not in data[:1024]:
            raise error("this file is not a PDF", Pos(path), "download or export it again")
        with self._refusing("this PDF"):
            if b"%%EOF" not in data[-65536:]:
                raise ValueError("its end is missing")
            try:
                self._reader = PdfReader(io.BytesIO(data))
                is_encrypted = self._reader.is_encrypted
            except Exception:  # pypdf tries to decrypt at once, and lacks the library for most ciphers
                if b"/Encrypt" not in data:
                    raise
                is_encrypted = True
            if is_encrypted:
                raise error("this PDF is encrypted", Pos(path), "use a copy that has no password and no restrictions")
            catalog = self._reader.root_object
            if entry(catalog, "/Pages", "/Count") > MAX_PAGES or len(self._reader.pages) > MAX_PAGES:
                raise TooLargeError(f"more than {MAX_PAGES:,} pages")
            self.count = len(self._reader.pages)
            if self.count < max(1, entry(catalog, "/Pages", "/Count")):
                raise ValueError("pages are missing")
            self._layers = Layers(catalog)
            self._copier = Copier(self._layers)
            self.is_duplex = str(entry(catalog, "/ViewerPreferences", "/Duplex")).startswith("/Duplex")

    def page(self, number: int, pos: Pos | None = None) -> SourcePage:
        """Pages count from 1. `pos` is where it was asked for."""
        if not 1 <= number <= self.count:
            raise error(f"{self.name} has no page {number}", pos, f"it has {plural(self.count, 'page')}, from 1")
        if number not in self._pages:
            with self._refusing(f"page {number}"):
                self._pages[number] = self._read(self._reader.pages[number - 1], number)
        return self._pages[number]

    def name_of(self, file: str, page: int, place: Any) -> str:
        """The name of the picture at a `CardPlace`, if this file is called `file`."""
        lengths = {name: length / self._zoom for name, length in place._asdict().items() if name != "turn"}
        return str(place._replace(**lengths).name(file, page))

    @contextmanager
    def _refusing(self, what: str) -> Iterator[None]:
        try:
            yield
        except GameError:
            raise
        except TooLargeError as excess:
            raise error(f"{what} is too large: it has {excess}", Pos(self.path), "split it, or reduce it") from None
        except Exception as failure:  # pypdf raises errors of many kinds, and few of its words would help
            cause = f": {failure}" if type(failure) is ValueError and str(failure).endswith("missing") else ""
            raise error(f"{what} is damaged{cause}", Pos(self.path), "download or export it again") from None

    def _read(self, page: Any, number: int) -> SourcePage:
        shown = _box(page.mediabox).intersection(_box(page.cropbox)) or _box(page.mediabox)
        unit = PT * float(page.user_unit)
        upright = scale(unit, -unit).then(rotate(int(entry(page, "/Rotate") or 0) // 90 * 90))
        x, y, width, height = shown.moved(upright)
        if max(width, height) > MAX_SIDE:
            raise TooLargeError(f"a side of more than {format_mm(MAX_SIDE)}")
        if min(width, height) < 1:
            raise ValueError("its size is missing")
        to_mm = upright.then(translate(-x, -y))
        trim, outer = ((shown.intersection(_box(box)) or shown).moved(to_mm) for box in (page.trimbox, page.bleedbox))
        has_trim = min(trim[2:]) >= 1 and not trim.contains(Rect(0, 0, width, height), 0.05)
        bleed = min(trim.x - outer.x, trim.y - outer.y, outer.right - trim.right, outer.bottom - trim.bottom)

        table = self._copied(page, shown, to_mm)
        if not has_trim:
            return SourcePage(number, width, height, None, 0.0, table)
        return SourcePage(number, width, height, trim, max(0.0, bleed), table)

    def _copied(self, page: Any, shown: Rect, to_mm: Matrix) -> ObjectTable:
        """The last object is a form that draws the page's content, and then its notes."""
        copier = self._copier
        copier.start_page()
        frame = {"Subtype": "/Form", "BBox": [shown.x, shown.y, shown.right, shown.bottom]}
        content = b"\n".join(unpacked(stream.get_object()) for stream in entry_list(page, "/Contents"))
        drawn = [(copier.form(frame, _FRESH + content, entry(page, "/Resources")), IDENTITY)]
        drawn += [(copier.copy(form), place) for form, place in self._printed_notes(page)]
        calls = "".join(f"q {numbers(at, 10)} cm /P{index} Do Q\n" for index, (_, at) in enumerate(drawn))
        forms = {f"P{index}": form for index, (form, _) in enumerate(drawn)}
        whole = frame | {"Matrix": [round(value, 10) for value in to_mm], "Resources": {"XObject": forms}}
        group = {"Group": {"S": "/Transparency", "I": "true"}} if copier.blends else {}
        return copier.finish_page(_FRESH + calls.encode(), whole | group)

    def _printed_notes(self, page: Any) -> Iterator[tuple[Any, Matrix]]:
        """The look of each filled-in field, stamp or typed note that a viewer would print, and where it goes."""
        for note in entry(page, "/Annots") or ():
            look = entry(note, "/AP", "/N")
            if not isinstance(look, generic.StreamObject):
                look = entry(look, entry(note, "/AS") or "")  # a tick box has one for each state
            is_printed = (entry(note, "/F") or 0) & (_HIDDEN | _PRINTED) == _PRINTED
            if not (is_printed and entry(look, "/BBox")) or self._layers.hides(entry(note, "/OC")):
                continue
            has = _box(look["/BBox"]).moved(Matrix(*map(float, entry(look, "/Matrix") or ())))
            if str(entry(note, "/Subtype"))[1:] in _PRINTED_NOTES.split() and min(has[2:]) > 0:
                to = _box(entry(note, "/Rect"))
                fit = scale(to.width / has.width, to.height / has.height)
                look[generic.NameObject("/Subtype")] = generic.NameObject("/Form")
                yield look, translate(-has.x, -has.y).then(fit).then(translate(to.x, to.y))


def _box(edges: Any) -> Rect:
    left, bottom, right, top = (float(edge.get_object()) for edge in edges)
    return bounds([(left, bottom), (right, top)])
