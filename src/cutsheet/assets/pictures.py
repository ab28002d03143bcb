"""A game's pictures, each read and checked once."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.diagnostics import Pos, error
from cutsheet.files import Workspace
from cutsheet.font import Font
from cutsheet.geometry import Rect
from cutsheet.scene import Color, Picture, RasterPicture, VectorPicture
from cutsheet.units import PT

if TYPE_CHECKING:
    from PIL.Image import Image


@cache
def _compiler() -> Any:
    import typst

    from cutsheet.font import TYPEFACES

    return typst.Compiler(font_paths=typst.Fonts(False, False, [TYPEFACES]))


class _Svg(VectorPicture):
    def __init__(self, name: str, data: bytes) -> None:
        import re

        self.name, self._data = name, data
        main = b'#set page(width:auto,height:auto,margin:0pt,fill:none)\n#image("a.svg")'
        self._pdf: bytes = _compiler().compile({"main.typ": main, "a.svg": data}, timestamp=0, pdf_tags=False)
        box = re.search(rb"/MediaBox ?\[0 0 ([0-9.]+) ([0-9.]+)", self._pdf)
        assert box
        self.width, self.height = float(box[1]) * PT, float(box[2]) * PT

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._data).hexdigest()

    def svg(self) -> bytes:
        return self._data

    def pdf(self, width: float) -> bytes:
        return self._pdf


class _Raster(RasterPicture):
    def __init__(self, name: str, data: bytes) -> None:
        import PIL.Image

        self.name, self._data = name, data
        self.width, self.height = PIL.Image.open(io.BytesIO(data)).size

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._data).hexdigest()

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        import PIL.Image

        w, h = self.width, self.height
        box = (max(0, crop.x * w), max(0, crop.y * h), min(w, crop.right * w), min(h, crop.bottom * h))
        return PIL.Image.open(io.BytesIO(self._data)).convert("RGBA").resize(size, box=box)


class Pictures:
    def __init__(self, workspace: Workspace, fonts: Sequence[Font] = ()) -> None:
        self._workspace = workspace
        self._loaded: dict[tuple[Path, Color | None], Picture] = {}

    def load(self, path: Path, pos: Pos, color: Color | None = None, rasterize: bool = False) -> Picture:
        if (path, color) not in self._loaded:
            data = self._workspace.read(path, pos)
            try:
                if path.suffix.lower() == ".svg":
                    data = data.replace(b"currentColor", (color.hex if color else "#000").encode())
                    self._loaded[path, color] = _Svg(path.name, data)
                else:
                    self._loaded[path, color] = _Raster(path.name, data)
            except (RuntimeError, OSError) as failure:
                raise error(f"cannot draw {path.name}: {failure}", pos, "save it again") from None
        return self._loaded[path, color]
