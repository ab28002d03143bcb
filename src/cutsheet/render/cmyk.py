"""sRGB to a press's four inks, through its ICC profile and under its limit on total ink."""

import io
import math
from functools import lru_cache
from typing import Any, NamedTuple, cast

from PIL import Image, ImageCms, ImageMath

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.scene import Color
from cutsheet.render.deflate import deflate

Inks = tuple[float, float, float, float]  # each from 0 to 1

_DARK = 0.2  # a colour with no channel above this, and ...
_DARK_CAST = 0.1  # ... with its channels this close, is meant as black
_GREY_CAST = 0.02


class Plate(NamedTuple):
    """A CMYK image. It is deflated, since JPEG's errors would take the ink over its limit."""

    width: int
    height: int
    inks: bytes


class Press:
    """`ink_limit` is in per cent. `pos` is the profile's file, for errors."""

    def __init__(self, profile: bytes, ink_limit: float, pos: Pos | None = None) -> None:
        self.profile, self._ink_limit = profile, ink_limit
        self._limit = math.floor(ink_limit / 100 * 255)
        self._inks: dict[Color, Inks] = {}
        srgb, remedy = ImageCms.createProfile("sRGB"), "use the CMYK output profile that your printer names"
        how = {"renderingIntent": ImageCms.Intent.RELATIVE_COLORIMETRIC, "flags": ImageCms.Flags.BLACKPOINTCOMPENSATION}
        try:
            press = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if (press.profile.device_class, press.profile.xcolor_space) != ("prtr", "CMYK"):
                raise error("this ICC profile is not for a CMYK press", pos, remedy)
            if press.profile.version >= 4:
                raise error("PDF/X-1a cannot hold an ICC profile of version 4", pos, "use its version 2 edition")
            self._separate = ImageCms.buildTransform(srgb, press, "RGB", "CMYK", **how)  # type: ignore[arg-type]
            preview = ImageCms.buildTransform(press, srgb, "CMYK", "RGB", **how)  # type: ignore[arg-type]
        except (OSError, ValueError, ImageCms.PyCMSError):
            raise error("this file is not an ICC profile, or is damaged", pos, remedy) from None
        self.name = (press.profile.profile_description or "").strip() or "Custom"
        tints = Image.frombytes("CMYK", (256, 1), bytes(ink for black in range(256) for ink in (0, 0, 0, black)))
        self._greys = preview.apply(tints).convert("L").tobytes()  # how each tint of black ink looks

    def separate(self, image: Image.Image) -> Image.Image:
        """An RGB image as CMYK."""
        return limit_ink(self._separate.apply(image), self._limit)

    def plate(self, image: Image.Image) -> Plate:
        return Plate(*image.size, deflate([self.separate(image).tobytes()]))

    def __reduce__(self) -> tuple[Any, ...]:
        return _press, (self.profile, self._ink_limit)

    def type_inks(self, color: Color) -> Inks:
        """The inks for text. Blacks and greys take black ink alone, which cannot print out of register."""
        if color not in self._inks:
            rgb = color[:3]
            spread = max(rgb) - min(rgb)
            if max(rgb) <= _DARK and spread <= _DARK_CAST:
                inks = bytes((0, 0, 0, 255))
            elif spread <= _GREY_CAST:
                inks = bytes((0, 0, 0, min(range(256), key=lambda tint: abs(self._greys[tint] - rgb[1] * 255))))
            else:
                inks = self.separate(Image.new("RGB", (1, 1), color.hex)).tobytes()
            cyan, magenta, yellow, black = (math.floor(ink / 255 * 1000) / 1000 for ink in inks)
            self._inks[color] = (cyan, magenta, yellow, black)
        return self._inks[color]


@lru_cache(maxsize=1)
def _press(profile: bytes, ink_limit: float) -> Press:
    """A worker process makes it once."""
    return Press(profile, ink_limit)


def limit_ink(image: Image.Image, limit: int) -> Image.Image:
    """Where the four channels add up to more than `limit`, keep black and scale the others down to fit."""
    inks = Image.frombytes("L", (4 * image.width, image.height), image.tobytes())
    if 4 * cast("int", inks.reduce((4, 1)).getextrema()[1]) + 3 <= limit:  # the mean of the four is quick to find
        return image
    *colors, black = image.split()
    cyan, magenta, yellow = (band.convert("I") for band in colors)
    colored = ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"], c=cyan, m=magenta, y=yellow)
    room = ImageMath.lambda_eval(lambda v: v["min"](limit - v["k"], v["colored"]), k=black, colored=colored)
    if room == colored:
        return image

    def scaled(band: Image.Image) -> Image.Image:
        result: Image.Image = ImageMath.lambda_eval(
            lambda v: v["band"] * v["room"] / v["max"](v["colored"], 1), band=band, room=room, colored=colored
        )
        return result.convert("L")

    return Image.merge("CMYK", [*map(scaled, (cyan, magenta, yellow)), black])
