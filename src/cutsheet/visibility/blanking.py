"""Takes out of a bitmap the colours that do not show, while it keeps its size."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Path, Rect, flatten, scale, transformed, translate
from cutsheet.core.outline.contours import area
from cutsheet.core.scene import BLACK, Color, RasterPicture

if TYPE_CHECKING:
    from PIL.Image import Image

_WHERE_CLEAR = [255] + [0] * 255
_WHERE_NOT_CLEAR = [0] + [255] * 255


@dataclass(frozen=True)
class Stencil(RasterPicture):
    """Only the opacity of a bitmap, in one colour."""

    source: RasterPicture
    color: Color = BLACK
    lossy = False

    def __post_init__(self) -> None:
        self.__dict__.update(name=self.source.name, width=self.source.width, height=self.source.height)

    @property
    def digest(self) -> str:
        """It serves only the cache."""
        return f"stencil of {self.source.digest} in {self.color.hex_with_alpha}"

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        return in_one_color(self.source.pixels(crop, size).convert("RGBA").getchannel("A"), self.color)


def in_one_color(opacity: Image, color: Color) -> Image:
    import PIL.Image

    image = PIL.Image.new("RGB", opacity.size, color.hex)
    image.putalpha(opacity if color.alpha == 1 else opacity.point(_faded(color.alpha)))
    return image


@lru_cache(maxsize=16)
def _faded(alpha: float) -> list[int]:
    return [round(level * alpha) for level in range(256)]


@dataclass(frozen=True)
class Blanked(RasterPicture):
    """A picture with nothing of its own outside `kept`: contours in fractions of it, whose holes run anticlockwise."""

    source: RasterPicture
    kept: Path

    def __post_init__(self) -> None:
        source = self.source
        self.__dict__.update(name=source.name, width=source.width, height=source.height, lossy=source.lossy)

    @property
    def digest(self) -> str:
        """It serves only the cache."""
        return hashlib.sha256(f"{self.source.digest} {self.kept}".encode()).hexdigest()

    def prepare_for_threads(self) -> bool:
        return self.source.prepare_for_threads()

    def free_pixels(self) -> None:
        self.source.free_pixels()

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        import PIL.Image
        from PIL.ImageDraw import Draw

        to_pixels = translate(-crop.x, -crop.y).then(scale(size[0] / crop.width, size[1] / crop.height))
        known = PIL.Image.new("L", size)
        draw = Draw(known)
        for line in sorted(flatten(transformed(self.kept, to_pixels)), key=lambda line: -abs(area(line))):
            draw.polygon([(x - 0.01, y - 0.01) for x, y in line], fill=255 if area(line) > 0 else 0, outline=255)
        image = self.source.pixels(crop, size)
        result = _run_on(image.convert("RGB"), known)
        if image.mode == "RGBA":
            result.putalpha(_run_on(image.getchannel("A"), known))
        return result


def without_erased(image: Image) -> Image:
    """An eraser leaves the colours under the pixels that it makes transparent. They are replaced by those that show
    nearby, unless they are plain black or white."""
    if image.mode != "RGBA":
        return image
    alpha = image.getchannel("A")
    counts = image.histogram(alpha.point(_WHERE_CLEAR))
    if any(counts[level] == counts[256 + level] == counts[512 + level] == counts[768] for level in (0, 255)):
        return image
    result = _run_on(image.convert("RGB"), alpha.point(_WHERE_NOT_CLEAR))
    result.putalpha(alpha)
    return result


def _run_on(image: Image, known: Image) -> Image:
    """Fills all that is not `known` from the nearest pixels that are, ever more coarsely. A plain fill would show
    along the edge, where viewers mix neighbouring pixels."""
    import PIL.Image

    least, most = known.getextrema()
    if least:
        return image
    if not most:
        return PIL.Image.new(image.mode, image.size, "white")
    spread, covered = PIL.Image.new(image.mode, image.size), PIL.Image.new("L", image.size)
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1), (0, 0)):
        spread.paste(image, shift, known)
        covered.paste(255, shift, known)
    weighted = spread.copy()
    weighted.putalpha(covered)
    half = weighted.reduce(2)  # Pillow weighs each colour by its opacity
    coarse = _run_on(half.convert(image.mode), half.getchannel("A").point(_WHERE_NOT_CLEAR))
    result = coarse.resize(image.size, PIL.Image.Resampling.NEAREST)
    result.paste(spread, mask=covered)
    return result


def clear_as_white(image: Image) -> Image:
    """With white under every transparent pixel. pdfium leaves a picture's colours where a clip or a mask hides it."""
    if image.mode != "RGBA":
        return image
    result = image.copy()
    result.paste((255, 255, 255, 0), mask=image.getchannel("A").point(_WHERE_CLEAR))
    return result
