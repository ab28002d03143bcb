"""The `image` node."""

from __future__ import annotations

from cutsheet.definition.keys import key, required
from cutsheet.definition.types import ART_BLEED, FLAG, TEXT, choice
from cutsheet.geometry import Rect
from cutsheet.layout.art import covering, part_of, with_bleed
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.painting import clip_shape
from cutsheet.layout.pictured import Pictured, require_room
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import ART_COLOR, CLIP, RADIUS
from cutsheet.scene import Group, Item, Picture


class ImageNode(Pictured):
    kind = "image"
    inherits = ("color",)

    image = required(TEXT, "An SVG, PNG, JPEG, WebP or TIFF file. Nothing is drawn if this is empty.")
    fit = key(choice("contain", "cover", "stretch"), "`contain`, but `cover` for an image `in: bleed`.")
    art_bleed = key(ART_BLEED, "Bleed that the picture has, which is to lie outside the node's box.")
    color = ART_COLOR
    radius = RADIUS
    clip = CLIP
    rasterize = key(FLAG, "Draws an SVG as pixels, for features that cannot stay vector.", False)

    @property
    def can_shrink(self) -> bool:
        return True

    @property
    def _fit(self) -> str:
        return self.fit or ("cover" if self.in_ == "bleed" or self.art_bleed is not None else "contain")

    def load(self, canvas: Canvas) -> Picture | None:
        if not (name := self.image.strip()):
            return None
        places = canvas.places(self.pos("image"), self.node.settings["image"].fixed)
        return canvas.fetch(Resources.picture, name, places, self.color, self.rasterize)

    def aspect(self, canvas: Canvas) -> float | None:
        return super().aspect(canvas) if self._fit == "contain" else None

    def measure_picture(self, aspect: float, width: float, height: float) -> Size:
        return super().measure_picture(aspect, width, height) if self._fit == "contain" else (None, None)

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if (picture := self.picture(canvas)) is None:
            return []
        require_room(box)
        box, aspect, pos = box.grown(self.art_bleed or 0.0), picture.width / picture.height, self.node.pos
        if self._fit == "contain":
            box = box.fitted(aspect)
        whole = covering(box, aspect) if self._fit == "cover" else box
        shape, radius = clip_shape(self.clip), self.radius.of(min(box.width, box.height))
        if radius or not shape.outline.rectangular:
            return [Group((part_of(picture, whole, box, pos),), clip=shape.path(box, radius))]
        return [part_of(picture, whole, box, pos)] if canvas.turned else with_bleed(canvas, picture, whole, box, pos)
