"""The `image` node."""

from __future__ import annotations

from collections.abc import Mapping

from cutsheet.core.diagnostics import Report
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Color, Group, Item, Picture
from cutsheet.definition.keys import Need, key, required
from cutsheet.definition.nodes import NodeView, Setting
from cutsheet.definition.types import ART_BLEED, FLAG, TEXT, choice, number
from cutsheet.definition.yamltree import Map
from cutsheet.layout.art import covering, part_of, warn_if_coarse, with_bleed
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.framing import FOCUS, MIDDLE, SLICES, focused
from cutsheet.layout.painting import clip_shape
from cutsheet.layout.picture_element import PictureElement, require_room
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import CLIP, RADIUS
from cutsheet.pictures.names import PDF_SUFFIX, SVG_SUFFIXES, split_name


def _may_be_vector(node: NodeView) -> bool:
    name = node.fixed("image")
    return name is None or split_name(name)[0].lower().endswith((*SVG_SUFFIXES, PDF_SUFFIX))


_VECTOR = Need(_may_be_vector, "the picture is pixels already")


class ImageNode(PictureElement):
    kind = "image"
    inherits = ("color",)

    image = required(
        TEXT,
        "An SVG, PNG, JPEG, WebP, TIFF or PDF file, or a part of one: `sheet.svg#id`, `art.pdf#2`. "
        "Nothing is drawn if this is empty.",
    )
    fit = key(
        choice("contain", "cover", "stretch"),
        "`contain`, but `cover` for an image `in: bleed` or with `focus` or `zoom`.",
    )
    focus = key(FOCUS, "The point of the picture that is kept nearest the centre of the box, such as `80% 30%`.")
    zoom = key(number(0.01, 100), "Enlarges the picture beyond `fit`. With `slice`, it scales the corners.")
    slice = key(SLICES, "Stretches it as a frame, whose corners keep this size: one to four lengths, as in CSS.")
    art_bleed = key(ART_BLEED, "Bleed that the picture has, which is to lie outside the node's box.")
    radius = RADIUS
    clip = CLIP
    rasterize = key(FLAG, "Draws an SVG as pixels, for features that cannot stay vector.", False, needs=[_VECTOR])

    @classmethod
    def check_settings(cls, settings: Mapping[str, Setting], node: Map, report: Report) -> None:
        for name in ("focus", "fit") if "slice" in settings else ():
            if name in settings and settings[name].value != "stretch":
                report.warn(
                    f"`{name}` does nothing here, as `slice` stretches the picture", node.key_pos[name], "remove it"
                )

    @property
    def can_shrink(self) -> bool:
        return True

    @property
    def _fit(self) -> str:
        if self.slice:
            return "stretch"
        covers = self.in_ == "bleed" or self.art_bleed is not None or self.focus or self.zoom
        return self.fit or ("cover" if covers else "contain")

    def load(self, canvas: Canvas, color: Color | None) -> Picture | None:
        if not (name := self.image.strip()):
            return None
        places = canvas.places(self.pos("image"), self.node.settings["image"].fixed)
        return canvas.fetch(Resources.picture, name, places, color, self.rasterize)

    def aspect(self, canvas: Canvas) -> float | None:
        return super().aspect(canvas) if self._fit == "contain" else None

    def measure_picture(self, aspect: float, width: float, height: float) -> Size:
        return super().measure_picture(aspect, width, height) if self._fit == "contain" else (None, None)

    def painted_box(self, canvas: Canvas, box: Rect) -> Rect:
        picture = self.picture(canvas)
        return self._placed(picture, box)[1] if picture else box

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if (picture := self.picture(canvas)) is None:
            return []
        require_room(box)
        whole, box = self._placed(picture, box)
        pos = self.node.pos
        if self.slice:
            picture = self.slice.stretched(picture, box, self.zoom or 1.0)
        warn_if_coarse(canvas, picture, whole, pos)
        shape, radius = clip_shape(self.clip), self.radius.of(min(box.width, box.height))
        if radius or not shape.outline.rectangular:
            return [Group((part_of(picture, whole, box, pos),), clip=shape.path(box, radius))]
        return [part_of(picture, whole, box, pos)] if canvas.turned else with_bleed(canvas, picture, whole, box, pos)

    def _placed(self, picture: Picture, box: Rect) -> tuple[Rect, Rect]:
        """Where the whole picture lies, and the part of that which shows."""
        box, aspect = box.grown(self.art_bleed or 0.0), picture.width / picture.height
        whole = {"cover": covering(box, aspect), "contain": box.fitted(aspect), "stretch": box}[self._fit]
        if self.slice or not (self.focus or self.zoom):
            return whole, whole if self._fit == "contain" else box
        whole = focused(whole, box, self.focus or MIDDLE, self.zoom or 1.0)
        return whole, box.centered(min(box.width, whole.width), min(box.height, whole.height))
