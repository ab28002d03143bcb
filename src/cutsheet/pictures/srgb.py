"""Brings the pixels of any bitmap to eight bits of sRGB."""

from __future__ import annotations

import io
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

SWOP_PROFILE = Path(__file__).parents[1] / "render" / "profiles" / "swop-tr003.icc"


def eight_bits(image: Image) -> Image:
    """The picture in mode L, LA, RGB, RGBA or CMYK. Pillow itself would clip deep greys to white."""
    if image.mode == "F" or image.mode.startswith("I"):
        factor = 255 if image.mode == "F" else 1 / 257
        deep = image if image.mode == "F" else image.convert("I")
        grey = deep.point(lambda value: value * factor + 0.5).convert("L")
        if isinstance(clear := image.info.get("transparency"), int):
            grey.info.clear()
            grey.putalpha(deep.point([255 * (value != clear) for value in range(65536)], "L"))
        return grey
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA") else "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return image if image.mode == mode else image.convert(mode)


@lru_cache(maxsize=16)
def srgb_transform(profile: bytes, mode: str) -> Any:
    """From a profile to sRGB. None if it changes nothing, or is for other channels than the picture has."""
    from PIL import Image, ImageCms

    mode = mode.removesuffix("A")
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if source.profile.xcolor_space.strip() != {"L": "GRAY"}.get(mode, mode):
            return None
        intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags=flags)
    except (OSError, ImageCms.PyCMSError):
        raise ValueError("its colour profile cannot be read") from None
    if mode != "RGB":
        return transform
    levels = (0, 40, 128, 200, 255)
    probe = bytes(value for r in levels for g in levels for b in levels for value in (r, g, b))
    result = transform.apply(Image.frombytes("RGB", (len(probe) // 3, 1), probe)).tobytes()
    return transform if max(abs(a - b) for a, b in zip(probe, result, strict=True)) > 3 else None


def to_srgb(image: Image, profile: bytes) -> Image:
    mode = image.mode.removesuffix("A")
    if mode == "CMYK" and not profile:  # as print software assumes; plain arithmetic would give garish colours
        profile = SWOP_PROFILE.read_bytes()
    result: Image = srgb_transform(profile, mode).apply(image.convert(mode)) if profile else image.convert("RGB")
    result.info.clear()
    if mode != image.mode:
        result.putalpha(image.getchannel("A"))
    return result
