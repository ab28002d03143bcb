"""The pixels of line art. Each step works on one plane of levels, with numpy, which is slow to import."""

import math
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cutsheet.core.scene import Color
from cutsheet.pictures.ink import tones

_LINE = 0.2  # millimetres: the width of the line that an edge becomes
_STEM = 0.5  # light strokes up to twice as wide are turned dark, and wider ones are outlined
_WASH = 0.14  # of the colour of large areas, without its grey
_FLOOR = 12  # of 255: weaker edges are shading or noise
_COVERAGE = 0.06  # line art with more ink than this is faded, by half at most

_Plane = NDArray[np.uint8]


def line_art(image: Image.Image, background: Color, per_mm: float, clear_gaps: bool) -> Image.Image:
    """Edges in the colour of their darker side, fine light detail turned dark, and a wash of colour. A light
    background that shows through a narrow gap counts as detail, unless `clear_gaps`."""
    alpha = np.asarray(image.getchannel("A"))
    seen = image
    if not (is_opaque := alpha.min() == 255):
        seen = Image.new("RGB", image.size, background.hex)
        seen.paste(image, mask=image)
    channels = [np.asarray(seen.getchannel(name)) for name in "RGB"]
    darkest, lightest = reduce(np.minimum, channels), reduce(np.maximum, channels)
    if is_grey := np.array_equal(darkest, lightest):
        channels = channels[:1]
    grey = darkest if is_grey else np.asarray(seen.convert("L"))
    base = _without_light_detail(grey, math.ceil(_STEM * per_mm), per_mm)
    base = _blended(grey, base, alpha) if clear_gaps else base
    edges = _scaled(_spread(base, max(1, round(_LINE * per_mm)), np.maximum) - base, 2.2, _FLOOR)
    detail = _scaled(grey - base, 1.8, _FLOOR)

    inked = np.flatnonzero((edges | detail) > 0)  # most of a picture gets only the wash
    edges, detail, darkest = (plane.take(inked) for plane in (edges, detail, darkest))

    def ink_of(channel: _Plane) -> _Plane:
        """0 is bare paper."""
        line = _blended(np.zeros_like(channel), ~_scaled(channel, 0.75), edges)
        hue = ((channel - darkest).astype(np.uint16) * 4 // 5).astype(np.uint8)  # without its grey, white is black
        return _blended(line, ~hue, detail)

    inks = [ink_of(channel.take(inked)) for channel in channels]
    share = tones.tint_share(alpha.size / per_mm**2 * (1 if is_opaque else int(alpha.sum()) / alpha.size / 255))
    coverage = sum(int(ink.sum()) / alpha.size for ink in inks * (3 // len(inks))) / 3 / 255
    if not share and coverage > _COVERAGE:
        inks = [_scaled(ink, max(0.5, _COVERAGE / coverage)) for ink in inks]

    def printed(ink: _Plane, channel: _Plane) -> _Plane:
        wash = np.zeros_like(channel) if is_grey else _scaled(lightest - channel, _WASH)
        wash = np.maximum(wash, _scaled(~channel, share)) if share else wash
        wash = wash if is_opaque else (wash.astype(np.uint16) * alpha // 255).astype(np.uint8)
        return ~_at_least(wash, inked, ink)

    colors = list(map(printed, inks, channels)) * (3 // len(inks))
    if not is_opaque and inked.size:
        darkness = Image.merge("RGB", [Image.fromarray(ink[None]) for ink in inks * (3 // len(inks))]).convert("L")
        alpha = _at_least(alpha, inked, _scaled(np.asarray(darkness)[0], 8))
    return Image.merge("RGBA", [Image.fromarray(plane) for plane in (*colors, alpha)])


def _at_least(plane: _Plane, places: NDArray[np.intp], levels: _Plane) -> _Plane:
    raised = plane.flatten()
    raised[places] = np.maximum(raised[places], levels)
    return raised.reshape(plane.shape)


def _blended(under: _Plane, over: _Plane, opacity: _Plane) -> _Plane:
    weighed = under.astype(np.uint16) * ~opacity + over.astype(np.uint16) * opacity
    return np.asarray((weighed + 127) // 255, np.uint8)


def _scaled(plane: _Plane, factor: float, floor: int = 0) -> _Plane:
    return np.frombuffer(plane.tobytes().translate(_levels(factor, floor)), np.uint8).reshape(plane.shape)


@lru_cache(maxsize=64)
def _levels(factor: float, floor: int) -> bytes:
    return bytes(min(255, max(0, round(factor * (level - floor)))) for level in range(256))


def _without_light_detail(grey: _Plane, radius: int, per_mm: float) -> _Plane:
    """Fills in narrow light strokes. The gaps between dark letters are narrow too. They are kept, because they are no
    lighter than most of their surroundings."""
    opened, image = _spread(_spread(grey, radius, np.minimum), radius, np.maximum), Image.fromarray(grey)
    width, height = (math.ceil(side / per_mm * 1.5) for side in image.size)
    around = image.resize((width, height), Image.Resampling.NEAREST).filter(ImageFilter.MedianFilter(7))
    filled = np.maximum(opened, np.asarray(around.resize(image.size, Image.Resampling.BILINEAR)))
    return np.asarray(np.minimum(grey, filled))


def _spread(plane: _Plane, radius: int, pick: np.ufunc) -> _Plane:
    """The lightest or darkest level in the square round each pixel. Pillow's rank filters are far slower."""
    plane, reach = plane.copy(), 0
    while reach < radius:
        step = min(2 * reach + 1, radius - reach)
        for lines in (plane.T, plane):
            lines[step:] = pick(lines[step:], lines[:-step])
            lines[:-step] = pick(lines[step:], lines[:-step])
        reach += step
    return plane
