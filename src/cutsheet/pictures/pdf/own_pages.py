"""The pages of a PDF that Cutsheet wrote, such as a rulebook or an old sheet, as pictures that a scene can place."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from functools import cached_property

from cutsheet.core.geometry import Rect, scale
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art
from cutsheet.core.units import PT
from cutsheet.render.pdf.file import PdfFile, one_page
from cutsheet.render.pdf.forms import FormPicture, OwnPdf
from cutsheet.render.pdf.objects import store
from cutsheet.render.pdf.syntax import Objects, Ref
from cutsheet.render.png import encode_png


class PdfPage(FormPicture):
    """The last of `objects` is its form."""

    def __init__(self, objects: Objects, name: str) -> None:
        left, bottom, right, top = objects[-1][0]["BBox"]
        self.name, self.width, self.height = name, (right - left) * PT, (top - bottom) * PT
        self._objects = objects

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.pdf(self.width)).hexdigest()

    def store(self, file: PdfFile) -> Ref:
        return store(file, self._objects)

    def pdf(self, width: float) -> bytes:
        size = self.width / PT, self.height / PT
        return one_page(self._objects, *size, scale(*size))

    def svg(self) -> bytes:
        """The page at 300 dpi, since nothing here turns PDF back into paths."""
        import svgwrite

        data = base64.b64encode(encode_png(next(rasterize(self.pdf(self.width))))).decode()
        size = (f"{self.width:.4f}", f"{self.height:.4f}")
        drawing = svgwrite.Drawing(
            size=[f"{length}mm" for length in size], viewBox=f"0 0 {size[0]} {size[1]}", debug=False
        )
        drawing.add(drawing.image(f"data:image/png;base64,{data}", size=size))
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
            self._taken[index] = PdfPage(self._file.form(index), f"page {index + 1}")
        return self._taken[index]
