"""The pages of a finished PDF, such as a rulebook, as pictures that a scene can place."""

from __future__ import annotations

import base64
import hashlib
import io

from cutsheet.render.png import PDFIUM_LOCK, encode_png, page_sizes, rasterize
from cutsheet.scene import VectorPicture


class PdfPage(VectorPicture):
    def __init__(self, pdf: bytes, index: int, size: tuple[float, float]) -> None:
        self.name = f"page {index + 1}"
        self.width, self.height = size
        self._pdf, self._index = pdf, index

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._pdf + self.name.encode()).hexdigest()

    def svg(self) -> bytes:
        """The page at 300 dpi, since nothing here turns PDF back into paths."""
        import svgwrite

        data = base64.b64encode(encode_png(next(rasterize(self._pdf, first=self._index)))).decode()
        size = (f"{self.width:.4f}", f"{self.height:.4f}")
        drawing = svgwrite.Drawing(
            size=[f"{length}mm" for length in size], viewBox=f"0 0 {size[0]} {size[1]}", debug=False
        )
        drawing.add(drawing.image(f"data:image/png;base64,{data}", size=size))
        return str(drawing.tostring()).encode()

    def pdf(self, width: float) -> bytes:
        from pypdfium2 import PdfDocument

        file = io.BytesIO()
        with PDFIUM_LOCK, PdfDocument(self._pdf) as whole, PdfDocument.new() as single:
            single.import_pages(whole, [self._index])
            single.save(file)
        return file.getvalue()


def pdf_pages(pdf: bytes) -> list[PdfPage]:
    return [PdfPage(pdf, index, size) for index, size in enumerate(page_sizes(pdf))]
