"""Whether two pictures differ by no more than saving a JPEG again would make them."""

from functools import reduce

from PIL import Image, ImageChops, ImageFilter

# For squares of so many pixels: the levels of 255 by which brightness, and then colour, may differ. Each has a limit
# for smooth places, and one for those beside a sharp edge.
_GRAIN = {
    1: ((5, 36), (7, 60)),
    3: ((3, 10), (5, 38)),
    6: ((2, 5), (4, 16)),
    12: ((1, 2), (2, 7)),
    36: ((1, 1), (2, 2)),
}
# Line art doubles the grain at edges, and takes most of it out of smooth places.
_GRAIN_OF_LINE_ART = {
    1: ((5, 60), (7, 60)),
    3: ((3, 20), (5, 38)),
    6: ((2, 10), (4, 16)),
    12: ((2, 5), (2, 7)),
    36: ((1, 2), (2, 2)),
}
_SHARP = 16  # levels by which pixels differ from their neighbours there


def differs_by_grain(old: Image.Image, new: Image.Image, low_ink: bool = False) -> bool:
    """Grain gathers at sharp edges and evens out over a few pixels. An edit does neither."""
    signed = ImageChops.subtract(new.convert("YCbCr"), old.convert("YCbCr"), offset=128)
    difference, edges = Image.merge("RGB", signed.split()), _edginess(old)  # Pillow blurs no YCbCr
    for side, limits in (_GRAIN_OF_LINE_ART if low_ink else _GRAIN).items():
        step = max(1, side // 3)
        squares = difference.reduce(step).filter(ImageFilter.BoxBlur((side // step - 1) / 2))
        near_edges = edges.resize(squares.size, Image.Resampling.BOX)
        for band, (smooth, sharp) in zip(squares.split(), (limits[0], limits[1], limits[1]), strict=True):
            allowed = near_edges.point([round(min(sharp, smooth + (sharp - smooth) * e / _SHARP)) for e in range(256)])
            if ImageChops.subtract(band.point([abs(level - 128) for level in range(256)]), allowed).getbbox():
                return False
    return True


def _edginess(image: Image.Image) -> Image.Image:
    """For each of a JPEG's blocks, the most by which the pixels of any block near it differ from their neighbours."""
    detail = ImageChops.difference(image, image.filter(ImageFilter.BoxBlur(2))).reduce(8)
    return reduce(ImageChops.lighter, detail.split()).filter(ImageFilter.MaxFilter(3))
