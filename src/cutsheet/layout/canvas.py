"""One face being laid out: gives each element its box, and hands it to the code for its kind."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cutsheet.definition.expressions import Trace
from cutsheet.definition.nodekeys import ANCHORS, CONTAINERS
from cutsheet.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.geometry import IDENTITY, Rect, rotate
from cutsheet.layout import flow, images, patterns, shapes, text
from cutsheet.layout.elements import Element
from cutsheet.outline import Outline
from cutsheet.piece import BLEED
from cutsheet.scene import Group, Item

if TYPE_CHECKING:
    from cutsheet.layout.studio import Studio

Size = tuple[float | None, float | None]  # None where a node takes whatever room it is given

_DRAW: dict[str, Callable[[Canvas, Element, Rect], list[Item]]] = {
    "text": text.draw_text,
    "image": images.draw_image,
    "icon": images.draw_icon,
    "piece": images.draw_piece,
    "shape": shapes.draw_shape,
    "traces": shapes.draw_traces,
    "row": flow.draw_flow,
    "column": flow.draw_flow,
    "layers": flow.draw_layers,
    "use": flow.draw_layers,
    "grid": patterns.draw_grid,
    "track": patterns.draw_track,
    "ring": patterns.draw_ring,
    "hexgrid": patterns.draw_hexgrid,
}
_MEASURE: dict[str, Callable[[Canvas, Element, float, float], Size]] = {
    "text": text.measure_text,
    "image": images.measure_image,
    "icon": images.measure_image,
    "piece": images.measure_image,
    "shape": shapes.measure_shape,
    "row": flow.measure_flow,
    "column": flow.measure_flow,
    "layers": flow.measure_layers,
    "use": flow.measure_layers,
    "grid": patterns.measure_grid,
}
_BESIDE = {"below": "top", "above": "bottom", "right-of": "left", "left-of": "right"}
_TOUCHING = 0.01  # millimetres


class Canvas:
    def __init__(
        self, studio: Studio, outline: Outline, safe: float, row: Pos | None, trace: Trace, report: Report
    ) -> None:
        self.studio = studio
        self.outline = outline
        self.safe = safe
        self.row = row
        self.trace = trace
        self.report = report
        self.breaks: tuple[set[float], set[float]] = (set(), set())
        self.bleeds_from = BLEED  # a background that gets this far past the trim is carried on
        self.turned = False  # within a rotated node, boxes no longer line up with the trim
        self._boxes = {"bleed": outline.box(BLEED), "trim": outline.box(), "safe": outline.box(-safe)}

    def place(self, element: Element, parent: Rect) -> list[Item]:
        """Draw an element where its own keys put it."""
        try:
            box = self._box(element, self._parent(element, parent))
        except GameError as failure:
            self._fail(element, failure)
            return []
        return self.draw(element, box)

    def draw(self, element: Element, box: Rect) -> list[Item]:
        """Draw an element in exactly this box. If it fails, that is reported and nothing is drawn."""
        if "id" in element:
            self._boxes[element["id"]] = box
        angle, opacity = element["rotate"], element["opacity"]
        try:
            with self.turning(bool(angle)):
                items = self._content(element, box)
        except GameError as failure:
            self._fail(element, failure)
            return []
        if items and (angle or opacity < 1):
            return [Group(tuple(items), rotate(angle, box.center) if angle else IDENTITY, opacity=opacity)]
        return items

    def size(self, element: Element, width: float, height: float, fixed: Size = (None, None)) -> Size:
        """The size that an element asks for in a box of that size, with either length perhaps `fixed` already."""
        given_width, given_height = (
            length if length is not None or key not in element else element[key].of(whole)
            for length, key, whole in zip(fixed, ("width", "height"), (width, height), strict=True)
        )
        if given_width is not None and given_height is not None:
            return given_width, given_height
        key = (width, height, given_width, given_height)
        if key not in element.cache:
            element.cache[key] = given_width, given_height
            try:
                self.trace.spend(0.2)
                element.cache[key] = self._natural(element, width, height, given_width, given_height)
            except GameError as failure:
                self._fail(element, failure)
        size: Size = element.cache[key]
        return size

    def extended_into_bleed(self, box: Rect, reaches: float, to: float) -> Rect:
        """The box, with each edge that lies `reaches` or more outside the trim moved out to at least `to`."""
        near, far = self.outline.box(reaches).grown(-_TOUCHING), self._boxes["trim"].grown(to)
        left = min(box.x, far.x) if box.x <= near.x < box.right else box.x
        top = min(box.y, far.y) if box.y <= near.y < box.bottom else box.y
        right = max(box.right, far.right) if box.x < near.right <= box.right else box.right
        bottom = max(box.bottom, far.bottom) if box.y < near.bottom <= box.bottom else box.bottom
        unchanged = (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom)
        return box if unchanged else Rect(left, top, right - left, bottom - top)

    @contextmanager
    def turning(self, turns: bool) -> Iterator[None]:
        before, self.turned = self.turned, self.turned or turns
        try:
            yield
        finally:
            self.turned = before

    def _fail(self, element: Element, failure: GameError) -> None:
        self.report.record(failure, element.pos(element.kind))

    def _content(self, element: Element, box: Rect) -> list[Item]:
        top, right, bottom, left = _padding(element, box.width, box.height)
        inner = Rect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)
        items = _DRAW[element.kind](self, element, inner)
        if element.kind not in CONTAINERS:
            return items
        if element["clip"] != "none":
            radius = shapes.corner_radius(element, box)
            items = [Group(tuple(items), clip=shapes.figure(element["clip"], box, radius))]
        return shapes.draw_background(self, element, box) + items if "fill" in element or "stroke" in element else items

    def _natural(
        self, element: Element, width: float, height: float, given_width: float | None, given_height: float | None
    ) -> Size:
        if (given_width is None) != (given_height is None) and (aspect := self._aspect(element)):
            if given_width is not None:
                return given_width, given_width / aspect
            return (given_height or 0.0) * aspect, given_height
        if element.kind not in _MEASURE:
            return given_width, given_height
        width, height = width if given_width is None else given_width, height if given_height is None else given_height
        top, right, bottom, left = _padding(element, width, height)
        across, down = _MEASURE[element.kind](self, element, width - left - right, height - top - bottom)
        return (
            given_width if given_width is not None or across is None else across + left + right,
            given_height if given_height is not None or down is None else down + top + bottom,
        )

    def _aspect(self, element: Element) -> float | None:
        """Of a node for which one length settles the other."""
        if element.kind == "shape":
            return shapes.ASPECTS.get(element["shape"])
        if element.kind == "icon" and "size" in element and not ("width" in element or "height" in element):
            return None
        if element.kind in ("icon", "piece", "image") and images.fit_of(element) == "contain":
            return images.aspect_of(self, element)
        return None

    def _named(self, element: Element, key: str) -> Rect:
        if (box := self._boxes.get(element[key])) is None:
            message = f"there is no box or earlier node called {quoted(element[key])}"
            raise error(message, element.pos(key), suggest(element[key], self._boxes, "boxes"))
        return box

    def _parent(self, element: Element, box: Rect) -> Rect:
        if "in" in element:
            box = self._named(element, "in")
            lettered = element.kind in ("text", "row", "column", "grid") and element["at"] != "center"
            if element["in"] == "safe" and lettered and box == self.outline.box(-self.safe):
                box = self.outline.text_box(-self.safe)
        for key in _BESIDE.keys() & element.values.keys():
            other = self._named(element, key)
            left, top = other.right if key == "right-of" else box.x, other.bottom if key == "below" else box.y
            right, bottom = other.x if key == "left-of" else box.right, other.y if key == "above" else box.bottom
            box = Rect(left, top, right - left, bottom - top)
        return box

    def _box(self, element: Element, parent: Rect) -> Rect:
        x, y = element["x"].of(parent.width), element["y"].of(parent.height)
        at = element["at"] or next((_BESIDE[key] for key in ("above", "left-of") if key in element), "top-left")
        (at_x, at_y), (own_x, own_y) = ANCHORS[at], ANCHORS[element["anchor"] or at]
        hugs = "at" in element or "anchor" in element or (element.kind == "icon" and "size" in element)
        # Room runs from where it is placed to the parent's far edge.
        room_x = parent.width - (x * (1 - 2 * at_x) if at_x == own_x else 0.0)
        room_y = parent.height - (y * (1 - 2 * at_y) if at_y == own_y else 0.0)
        width = element["width"].of(parent.width) if "width" in element else None
        height = element["height"].of(parent.height) if "height" in element else None
        if hugs or ((width is None) != (height is None) and self._aspect(element)):
            natural = self.size(element, room_x, room_y, (width, height))
            width = width if width is not None or natural[0] is None else natural[0]
            height = height if height is not None or natural[1] is None else natural[1]
            if element.kind == "text":  # never larger than its room, so that it shrinks or says so
                width = width if "width" in element or width is None else min(width, room_x)
                height = height if "height" in element or height is None else min(height, room_y)
        elif "id" in element and height is None and element.kind == "text" and "valign" not in element:
            height = min(self.size(element, room_x, room_y, (width, None))[1] or 0.0, room_y)  # for `below`
        width, height = room_x if width is None else width, room_y if height is None else height
        left, top = parent.x + parent.width * at_x + x, parent.y + parent.height * at_y + y
        return Rect(left - width * own_x, top - height * own_y, width, height)


def _padding(element: Element, width: float, height: float) -> tuple[float, float, float, float]:
    """Top, right, bottom, left."""
    if "padding" not in element:
        return 0.0, 0.0, 0.0, 0.0
    given = element["padding"]
    top, right, bottom, left = (given * 4)[:4] if len(given) != 3 else (*given, given[1])
    return top.of(height), right.of(width), bottom.of(height), left.of(width)
