"""The pages of a PDF that Cutsheet wrote, such as a rulebook or an old sheet, as pictures that a scene can place."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from functools import cached_property

from cutsheet.core.geometry import Rect, scale
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art, VectorPicture
from cutsheet.core.units import PT
from cutsheet.render.pdf.file import one_page
from cutsheet.render.pdf.forms import OwnPdf
from cutsheet.render.png import encode_png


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
        import svgwrite

        data = base64.b64encode(encode_png(next(rasterize(self._pdf)))).decode()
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
            left, bottom, right, top = self._file.numbers(self._file.pages[index], "MediaBox")
            width, height = right - left, top - bottom
            alone = one_page(self._file.form(index), width, height, scale(width, height))
            self._taken[index] = PdfPage(alone, f"page {index + 1}", width * PT, height * PT)
        return self._taken[index]
