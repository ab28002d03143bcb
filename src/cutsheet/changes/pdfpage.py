"""A page of a PDF that we wrote earlier, as a picture that a scene can place."""

from __future__ import annotations

import base64
import hashlib
import io
from functools import cached_property

from cutsheet.geometry import Rect
from cutsheet.render.png import encode_png, rasterize
from cutsheet.scene import Art, VectorPicture
from cutsheet.units import PT


class PdfPages:
    """Pages by index. Raises pypdf's errors, or IndexError, if the file is damaged."""

    def __init__(self, data: bytes) -> None:
        from pypdf import PdfReader

        self._pages = PdfReader(io.BytesIO(data), strict=True).pages
        self._placed: dict[int, Art] = {}

    def art(self, index: int) -> Art:
        """The page at true size, with its top left corner at the origin."""
        from pypdf import PdfWriter

        if index not in self._placed:
            page, writer, alone = self._pages[index], PdfWriter(), io.BytesIO()
            writer.add_page(page)
            writer.write(alone)
            box = Rect(0, 0, float(page.mediabox.width) * PT, float(page.mediabox.height) * PT)
            self._placed[index] = Art(_Page(alone.getvalue(), box), box)
        return self._placed[index]


class _Page(VectorPicture):
    def __init__(self, data: bytes, box: Rect) -> None:
        self.name, self.width, self.height = "printed page", box.width, box.height
        self._data = data

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._data).hexdigest()

    def pdf(self, width: float) -> bytes:
        return self._data

    def svg(self) -> bytes:
        [image] = rasterize(self._data, transparent=True)
        size = f'width="{self.width}" height="{self.height}"'
        link = f"data:image/png;base64,{base64.b64encode(encode_png(image)).decode()}"
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{link}"/></svg>'.encode()
