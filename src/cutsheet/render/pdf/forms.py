"""Vector pictures in a PDF. Each is stored once, as a form that fills the unit square. A page of one of our own
files, such as a rulebook or an old sheet, can be such a picture."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from cutsheet.core.data_address import data_address
from cutsheet.core.geometry import Rect, scale, translate
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art, VectorPicture
from cutsheet.core.units import PT
from cutsheet.render.pdf.objects import ObjectTable, PdfFile, one_page, store
from cutsheet.render.pdf.syntax import DEVICE_SPACES, Objects, Ref, operation_at


class FormPicture(VectorPicture):
    """A picture that is made of PDF objects already, and so puts itself into a file."""

    @abstractmethod
    def store(self, file: PdfFile) -> Ref:
        """Add a form that draws the picture in the unit square."""


class OwnPdf(ObjectTable):
    """A file that Cutsheet or typst wrote, whose objects are read when they are first asked for.

    Such a file has one plain table of objects and one list of pages, so the tokenizer is enough. pypdf, which reads
    the files that users bring, takes longer to import than a small deck takes to draw. A damaged file raises
    ValueError, LookupError or TypeError.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self._data = data
        self._read: dict[Ref, tuple[Any, bytes | None]] = {}
        start = int(data[data.rindex(b"startxref") :].split()[1])
        end = data.index(b"trailer", start)
        self._offsets = data[start:end].split()[6::3]  # after `xref 0 count` and the line of object 0
        _, (trailer,), _ = operation_at(data, end + len(b"trailer"))
        self.pages = self.items(trailer, "Root", "Pages", "Kids")

    def __getitem__(self, ref: Ref) -> tuple[Any, bytes | None]:
        if ref not in self._read:
            start = self._data.index(b"obj", int(self._offsets[ref[0]])) + len(b"obj")
            keyword, (value,), at = operation_at(self._data, start)
            if isinstance(value, tuple):
                raise ValueError("an object is only a reference")
            stream = None
            if keyword == "stream":
                at = self._data.index(b"\n", at) + 1
                stream = self._data[at : at + int(value["Length"])]
            self._read[ref] = self._untagged(value), stream
        return self._read[ref]

    def form(self, index: int) -> Objects:
        """The last object is a form that draws that page in the unit square."""
        page, alone = self.pages[index], ObjectTable()
        left, bottom, right, top = box = self.numbers(page, "MediaBox")
        to_unit = translate(-left, -bottom).then(scale(1 / (right - left), 1 / (top - bottom)))
        entries = {"Subtype": "/Form", "BBox": box, "Matrix": list(to_unit), "Resources": page["Resources"]}
        entries |= self.only(page["Contents"], "Filter")
        try:
            alone.stream(self.packed(page["Contents"]), self.copy(entries, alone))
        except RecursionError:
            raise ValueError("an object holds itself") from None
        return alone.objects

    def _untagged(self, value: Any) -> Any:
        """typst tags its colours as sRGB and ours are untagged. A printer might tell the two apart."""
        if isinstance(value, dict):
            return {key: self._untagged(entry) for key, entry in value.items()}
        if not isinstance(value, list):
            return value
        if value[:1] == ["/ICCBased"] and (components := int(self.number(value[1], "N"))) in (1, 3):
            return DEVICE_SPACES[components]
        return [self._untagged(item) for item in value]


class PdfPage(VectorPicture):
    """`pdf` holds this page alone."""

    def __init__(self, pdf: bytes, name: str, width: float, height: float) -> None:
        self.name, self.width, self.height = name, width, height
        self._pdf = pdf

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._pdf).hexdigest()

    def pdf(self, width: float) -> bytes:
        return self._pdf

    def svg(self) -> bytes:
        """The page at 300 dpi, since nothing here turns PDF back into paths."""
        from cutsheet.render.png import encode_png
        from cutsheet.render.svg import start_svg

        size = (f"{self.width:.4f}", f"{self.height:.4f}")
        drawing = start_svg(*size)
        drawing.add(drawing.image(data_address(encode_png(next(rasterize(self._pdf)))), size=size))
        return str(drawing.tostring()).encode()

    def at_true_size(self) -> Art:
        """The page with its top left corner at the origin."""
        return Art(self, Rect(0, 0, self.width, self.height))


class PdfPages:
    """Each page is taken out when it is first asked for. A damaged file raises as `OwnPdf` does."""

    def __init__(self, pdf: bytes) -> None:
        self._file = OwnPdf(pdf)
        self._taken: dict[int, PdfPage] = {}

    def __iter__(self) -> Iterator[PdfPage]:
        return (self[index] for index in range(len(self._file.pages)))

    def __getitem__(self, index: int) -> PdfPage:
        if index not in self._taken:
            left, bottom, right, top = self._file.numbers(self._file.pages[index], "MediaBox")
            width, height = right - left, top - bottom
            alone = one_page(self._file.form(index), width, height, scale(width, height))
            self._taken[index] = PdfPage(alone, f"page {index + 1}", width * PT, height * PT)
        return self._taken[index]


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    if isinstance(picture, FormPicture):
        return picture.store(file)
    return store(file, _first_page(picture.pdf(width)))


@lru_cache(maxsize=512)  # the sheets, the rulebook and the guide show the same drawings
def _first_page(pdf: bytes) -> Objects:
    return OwnPdf(pdf).form(0)
