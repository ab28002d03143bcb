"""Where a picture is opaque, and which colour its middle has, as it prints."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Matrix, Path, Rect, rectangle
from cutsheet.core.scene import WHOLE, Art, Color, Picture
from cutsheet.pictures.effects.derived import snapshot

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE = 96  # pixels
_PRINTED = Rect(0.0, 0.0, 10.0, 10.0)  # millimetres
_OPAQUE = re.compile(rb"[\x40-\xff]+")


def silhouette(art: Art) -> tuple[Path, Matrix]:
    """A rectangle for each run of opaque pixels, and the transform that lays them on the art's box."""
    x, y, width, height = art.box
    return _opaque_runs(art.picture, art.crop), Matrix(width / _SIDE, 0, 0, height / _SIDE, x, y)


def middle_color(picture: Picture, share: float) -> Color:
    """The mean over that share of its width and of its height."""
    from PIL.Image import Resampling

    pixel = _printed(picture, WHOLE.centered(share, share)).resize((1, 1), Resampling.BOX)
    return Color(*(level / 255 for level in pixel.tobytes()))


@lru_cache(maxsize=256)
def _opaque_runs(picture: Picture, crop: Rect) -> Path:
    alpha = _printed(picture, crop).getchannel("A").tobytes()
    runs = ((row, run) for row in range(_SIDE) for run in _OPAQUE.finditer(alpha[row * _SIDE : (row + 1) * _SIDE]))
    return tuple(segment for row, run in runs for segment in rectangle(Rect(run.start(), row, len(run[0]), 1)))


def _printed(picture: Picture, crop: Rect) -> Image:
    """These pixels place and colour text, and so pieces' hashes depend on each of them."""
    return snapshot(Art(picture, _PRINTED, crop), _PRINTED).rgba((_SIDE, _SIDE))
