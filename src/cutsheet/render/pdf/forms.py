"""Vector pictures in a PDF. Each is stored once, as a form that fills the unit square."""

from __future__ import annotations

from abc import abstractmethod
from functools import lru_cache
from typing import Any

from cutsheet.core.geometry import scale, translate
from cutsheet.core.scene import VectorPicture
from cutsheet.render.pdf.file import PdfFile
from cutsheet.render.pdf.objects import ObjectTable, store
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


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    if isinstance(picture, FormPicture):
        return picture.store(file)
    return store(file, _first_page(picture.pdf(width)))


@lru_cache(maxsize=512)  # the sheets, the rulebook and the guide show the same drawings
def _first_page(pdf: bytes) -> Objects:
    return OwnPdf(pdf).form(0)
