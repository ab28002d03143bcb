"""The `image` node, and where it puts its picture in its box: by `fit`, `focus` and `zoom`, or in nine slices."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Report, error, quoted
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Color, Group, Item, Picture, RasterPicture
from cutsheet.core.units import INCH, Length, current_dpi, format_mm
from cutsheet.definition.keys import Need, key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.nodes import NodeView, Setting
from cutsheet.definition.types import ART_BLEED, FLAG, TEXT, Type, choice, number, text_of
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map
from cutsheet.layout.art import covering, part_of, warn_if_coarse, with_bleed
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.element_keys import ANCHOR, ANCHORS, FRACTION
from cutsheet.layout.painting import clip_shape
from cutsheet.layout.picture_element import PictureElement, require_room
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import CLIP, RADIUS, SIDES, four_sides
from cutsheet.pictures.names import PDF_SUFFIX, SVG_SUFFIXES, split_name

_MIDDLE = (0.5, 0.5)


def _focus(value: Any) -> Point:
    words = list(map(text_of, value)) if isinstance(value, list | tuple) else text_of(value).replace(", ", " ").split()
    try:
        if len(words) == 2 and not words[0].isalpha():
            return FRACTION.parse(words[0]), FRACTION.parse(words[1])
        return ANCHORS[ANCHOR.parse(" ".join(sorted(words, key=lambda word: word.lower() in ("left", "right"))))]
    except GameError:
        remedy = "write how far across and how far down it is, such as 80% 30%, or a place such as top-left"
        raise error(f"{quoted(as_text(value))} is not a point of the picture", remedy=remedy) from None


_FOCUS = Type("two percentages, or a place", _focus, {"type": ["string", "array"]})


def focused(fitted: Rect, box: Rect, focus: Point, zoom: float) -> Rect:
    """Where the whole picture lies, once it is enlarged from the size of `fitted`. Its `focus` is as near the box's
    centre as it can be without opening a gap."""

    def start(low: float, room: float, length: float, share: float) -> float:
        if length <= room:
            return low + (room - length) / 2
        return min(low, max(low + room - length, low + room / 2 - share * length))

    width, height = fitted.width * zoom, fitted.height * zoom
    return Rect(start(box.x, box.width, width, focus[0]), start(box.y, box.height, height, focus[1]), width, height)


class Slices(NamedTuple):
    """How far in from each edge a picture is cut. `dpi` gives a bitmap its size."""

    top: Length
    right: Length
    bottom: Length
    left: Length
    dpi: float

    def stretched(self, picture: Picture, box: Rect, zoom: float) -> Picture:
        """The picture as it fills the box. Its corners shrink only if they would not fit."""
        from cutsheet.pictures.effects.slices import Cuts, sliced

        unit = INCH / self.dpi if isinstance(picture, RasterPicture) else 1.0
        width, height = picture.width * unit, picture.height * unit
        left, right = self.left.of(width), self.right.of(width)
        top, bottom = self.top.of(height), self.bottom.of(height)
        if left + right > width * 0.999 or top + bottom > height * 0.999:
            size = f"{format_mm(width)} x {format_mm(height)}"
            if isinstance(picture, RasterPicture):
                size += f" at {self.dpi:g} dpi"
            remedy = "cut less than half of it from each edge, such as 25%; `zoom` then enlarges the corners"
            raise error(f"`slice` leaves nothing to stretch: {picture.name} is {size}", remedy=remedy)
        zoom = min(zoom, box.width / max(left + right, 1e-9), box.height / max(top + bottom, 1e-9))
        across = Cuts((left / width, 1 - right / width), (left * zoom / box.width, 1 - right * zoom / box.width))
        down = Cuts((top / height, 1 - bottom / height), (top * zoom / box.height, 1 - bottom * zoom / box.height))
        return sliced(picture, box.width, box.height, across, down, 1 / (unit * zoom))


def _slices(value: Any) -> Slices:
    return Slices(*four_sides(SIDES.parse(value)), current_dpi())


_SLICES = Type(SIDES.name, _slices, SIDES.json, control="length")


def _may_be_vector(node: NodeView) -> bool:
    name = node.fixed("image")
    return name is None or split_name(name)[0].lower().endswith((*SVG_SUFFIXES, PDF_SUFFIX))


_VECTOR = Need(_may_be_vector, "the picture is pixels already")


class ImageNode(PictureElement):
    kind = "image"
    inherits = ("color",)

    image = translatable(
        required(
            TEXT,
            "An SVG, PNG, JPEG, WebP, TIFF or PDF file, or a part of one: `sheet.svg#id`, `art.pdf#2`. "
            "Nothing is drawn if this is empty.",
            shown=usual("Picture", control="picture", tip="A photo or a drawing: PNG, JPEG, WebP, TIFF, SVG or PDF."),
        )
    )
    fit = key(
        choice("contain", "cover", "stretch"),
        "`contain`, but `cover` for an image `in: bleed` or with `focus` or `zoom`.",
        shown=usual(
            "Fit", tip="How the picture fills its box.", choices={"contain": "Show it all", "cover": "Fill the box"}
        ),
    )
    focus = key(
        _FOCUS,
        "The point of the picture that is kept nearest the centre of the box, such as `80% 30%`.",
        shown=rare("Focal point"),
    )
    zoom = key(
        number(0.01, 100),
        "Enlarges the picture beyond `fit`. With `slice`, it scales the corners.",
        shown=rare("Zoom", tip="Enlarges the picture within its box.", step=0.05),
    )
    slice = key(
        _SLICES,
        "Stretches it as a frame, whose corners keep this size: one to four lengths, as in CSS.",
        shown=rare("Frame corners", tip="Stretches it as a frame, whose corners keep this size."),
    )
    art_bleed = key(
        ART_BLEED,
        "Bleed that the picture has, which is to lie outside the node's box.",
        shown=rare("Bleed in the picture"),
    )
    radius = RADIUS
    clip = CLIP
    rasterize = key(
        FLAG,
        "Draws an SVG as pixels, for features that cannot stay vector.",
        False,
        needs=[_VECTOR],
        shown=rare("Draw as pixels", "effects"),
    )

    @classmethod
    def check_settings(cls, settings: Mapping[str, Setting], node: Map, report: Report) -> None:
        for name in ("focus", "fit") if "slice" in settings else ():
            if name in settings and settings[name].value != "stretch":
                message = f"`{name}` does nothing here, as `slice` stretches the picture"
                report.warn(message, node.key_pos[name], "remove it")

    @property
    def can_shrink(self) -> bool:
        return True

    @property
    def drawn_fit(self) -> str:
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
        return super().aspect(canvas) if self.drawn_fit == "contain" else None

    def measure_picture(self, aspect: float, width: float, height: float) -> Size:
        return super().measure_picture(aspect, width, height) if self.drawn_fit == "contain" else (None, None)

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
        whole = {"cover": covering(box, aspect), "contain": box.fitted(aspect), "stretch": box}[self.drawn_fit]
        if self.slice or not (self.focus or self.zoom):
            return whole, whole if self.drawn_fit == "contain" else box
        whole = focused(whole, box, self.focus or _MIDDLE, self.zoom or 1.0)
        return whole, box.centered(min(box.width, whole.width), min(box.height, whole.height))
