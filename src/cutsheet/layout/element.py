"""An element: one node with its values worked out for a row. Here it gets its box and its effects."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, ClassVar

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.core.geometry import Rect, rotate, scale
from cutsheet.core.scene import Group, Item
from cutsheet.core.units import Length
from cutsheet.layout.canvas import Canvas, NodeBox, NodePlacement, Origin
from cutsheet.layout.effects import masked
from cutsheet.layout.element_keys import ANCHORS, ElementKeys

Size = tuple[float | None, float | None]  # None where a node takes whatever room it is given

_AS_USUAL = nullcontext()


class Element(ElementKeys, ABC):
    """A kind of node is a subclass. It adds its own keys and `draw`, and may override the other hooks."""

    inherits: ClassVar[tuple[str, ...]] = ()  # the type keys that it takes from its containers
    holds_lines: ClassVar[bool] = False  # `in: safe` keeps it to a rectangle within a round or slanting safe line
    rigid: ClassVar[bool] = False  # a row or column never squeezes or stretches it
    wraps: bool = False  # it is never given more than its room, so that it shrinks or reports overflow

    def __init__(self, origin: Origin, values: Mapping[str, Any]) -> None:
        """`values` are by attribute."""
        self.__dict__.update(values)
        self.origin, self.node = origin, origin.node
        self._sizes: dict[object, Size] = {}

    # Hooks.

    @abstractmethod
    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        """Its content in that box, which is inside any padding. It may raise GameError."""

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        """The natural size of its content in a box of that size."""
        return None, None

    def aspect(self, canvas: Canvas) -> float | None:
        """Its width over its height, if one of them settles the other."""
        return None

    def insets(self, width: float, height: float) -> tuple[float, float, float, float]:
        """The room inside its top, right, bottom and left edges."""
        return 0.0, 0.0, 0.0, 0.0

    def framed(self, canvas: Canvas, box: Rect, content: list[Item]) -> list[Item]:
        """Its content, with whatever is painted round or behind it."""
        return content

    def painted_box(self, canvas: Canvas, box: Rect) -> Rect:
        """The part of its box that it fills, which a mask is stretched over."""
        return box

    def safe_room(self, canvas: Canvas, box: Rect) -> Rect:
        """What `in: safe` means for it, given the `safe` box."""
        return canvas.outline.text_box(box, -canvas.safe) if self.holds_lines and self.at != "center" else box

    @property
    def hugs(self) -> bool:
        """Whether it takes its natural size, and not all of its room."""
        return self.at is not None or self.anchor is not None

    @property
    def ends_with_content(self) -> bool:
        """Whether its box ends where its content does, so that another node can go `below` it."""
        return False

    @property
    def can_shrink(self) -> bool:
        """Whether a column that is too full takes room from it before the others."""
        return False

    # What containers call.

    def pos(self, name: str) -> Pos:
        setting = self.node.settings.get(name)
        return setting.pos if setting else self.node.pos

    def length(self, axis: int) -> Length | None:
        """Its `width` on axis 0, and its `height` on axis 1."""
        return self.height if axis else self.width

    def place(self, canvas: Canvas, parent: Rect) -> list[Item]:
        """Draws it where its own keys put it."""
        try:
            with canvas.unprinted() if self.hidden else _AS_USUAL:
                box, placed = self._box(canvas, self._parent_box(canvas, parent))
        except GameError as failure:
            self._record(canvas, failure)
            return []
        return self.draw_in(canvas, box, placed)

    def draw_in(self, canvas: Canvas, box: Rect, placed: NodePlacement | None = None) -> list[Item]:
        """Draws it in exactly this box. If it fails, that is reported and nothing is drawn."""
        if not self.hidden:
            return self._with_effects(canvas, box, placed)
        with canvas.unprinted() as report:
            self._with_effects(canvas, box, placed)
        if report.failed and (group := self.origin.surroundings.shrinking):  # the other text keeps its size
            group.overflows = True
        return []

    def _with_effects(self, canvas: Canvas, box: Rect, placed: NodePlacement | None) -> list[Item]:
        if self.id is not None:
            canvas.named_boxes[self.id] = box
        if self.rotate:
            turn = rotate(self.rotate, box.center)
            with canvas.turning(turn):
                items = self._mirrored(canvas, box, placed)
            items = items and [Group(tuple(items), turn)]
        else:
            items = self._mirrored(canvas, box, placed)
        if self.id is not None:
            canvas.note_drawn(self.id, items)
        if items and self.shadow:  # after the turn, since the light does not turn with it
            items = self.shadow.under(items)
        if items and (self.opacity < 1 or self.blend != "normal" or self.stamp):
            return [Group(tuple(items), opacity=self.opacity, blend=self.blend, role="stamp" if self.stamp else "")]
        return items

    def size_in(self, canvas: Canvas, width: float, height: float, fixed: Size = (None, None)) -> Size:
        """The size that it asks for in a box of that size. Either length may be `fixed` already."""
        across = self.width.of(width) if fixed[0] is None and self.width else fixed[0]
        down = self.height.of(height) if fixed[1] is None and self.height else fixed[1]
        if across is not None and down is not None:
            return across, down
        asked = (width, height, across, down)
        if asked not in self._sizes:
            self._sizes[asked] = across, down
            try:
                canvas.trace.spend(0.2)
                with canvas.unprinted() if self.hidden else _AS_USUAL:
                    self._sizes[asked] = self._natural_size(canvas, width, height, across, down)
            except GameError as failure:
                self._record(canvas, failure)
        return self._sizes[asked]

    def _record(self, canvas: Canvas, failure: GameError) -> None:
        canvas.failed.append(self.node)
        (Report() if self.hidden else canvas.report).record(failure, self.pos(self.kind))

    def _mirrored(self, canvas: Canvas, box: Rect, placed: NodePlacement | None) -> list[Item]:
        if self.mirror == "none":
            return self._drawn(canvas, box, placed)
        flip = scale(1 if self.mirror == "y" else -1, 1 if self.mirror == "x" else -1, box.center)
        with canvas.mirroring(flip):
            items = self._drawn(canvas, box, placed)
        return items and [Group(tuple(items), flip)]

    def _drawn(self, canvas: Canvas, box: Rect, placed: NodePlacement | None) -> list[Item]:
        canvas.node_boxes.append(noted := NodeBox(self.origin, box, canvas.turn, placed, []))
        top, right, bottom, left = self.insets(box.width, box.height)
        inner = Rect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)
        try:
            items = self.framed(canvas, box, self.draw(canvas, inner))
            noted.items.extend(items)
            if self.mask is None:
                return items
            return masked(canvas, items, self.painted_box(canvas, box), self.mask, self.origin.settings["mask"])
        except GameError as failure:
            canvas.failed.append(self.node)
            canvas.report.record(failure, self.pos(self.kind))
            return []

    def _natural_size(
        self, canvas: Canvas, width: float, height: float, across: float | None, down: float | None
    ) -> Size:
        """At most one of `across` and `down` is given."""
        if across is not None and (aspect := self.aspect(canvas)):
            return across, across / aspect
        if down is not None and (aspect := self.aspect(canvas)):
            return down * aspect, down
        width, height = width if across is None else across, height if down is None else down
        top, right, bottom, left = self.insets(width, height)
        wide, tall = self.measure(canvas, width - left - right, height - top - bottom)
        return (
            across if across is not None or wide is None else wide + left + right,
            down if down is not None or tall is None else tall + top + bottom,
        )

    def _named_box(self, canvas: Canvas, name: str, named_by: str) -> Rect:
        """That of a node which comes later is known from the layout before."""
        if (box := canvas.named_boxes.get(name) or canvas.fitting.awaited.setdefault(name, None)) is None:
            later = (canvas.fitting.later or {}).keys()
            message = f"there is no box or node called {quoted(name)}"
            hint = suggest(name, {*canvas.named_boxes, *later}, "boxes")
            raise canvas.unknown_name(name, error(message, self.pos(named_by), hint))
        return box

    def _parent_box(self, canvas: Canvas, box: Rect) -> Rect:
        if self.in_ is not None:
            box = self._named_box(canvas, self.in_, "in")
            box = self.safe_room(canvas, box) if self.in_ == "safe" else box
        if self.below is self.above is self.right_of is self.left_of is None:
            return box
        left = box.x if self.right_of is None else self._named_box(canvas, self.right_of, "right-of").right
        top = box.y if self.below is None else self._named_box(canvas, self.below, "below").bottom
        right = box.right if self.left_of is None else self._named_box(canvas, self.left_of, "left-of").x
        bottom = box.bottom if self.above is None else self._named_box(canvas, self.above, "above").y
        return Rect(left, top, right - left, bottom - top)

    def _box(self, canvas: Canvas, parent: Rect) -> tuple[Rect, NodePlacement]:
        x, y = self.x.of(parent.width), self.y.of(parent.height)
        at = self.at or self._usual_place()
        (at_x, at_y), (own_x, own_y) = ANCHORS[at], ANCHORS[self.anchor or at]
        # Room runs from where it is placed to the parent's far edge.
        room_x = parent.width - (x * (1 - 2 * at_x) if at_x == own_x else 0.0)
        room_y = parent.height - (y * (1 - 2 * at_y) if at_y == own_y else 0.0)
        width, height = self._size(canvas, parent, room_x, room_y)
        left, top = parent.x + parent.width * at_x + x, parent.y + parent.height * at_y + y
        box = Rect(left - width * own_x, top - height * own_y, width, height)
        return box, NodePlacement(parent, (at_x, at_y), (own_x, own_y), (room_x, room_y))

    def _usual_place(self) -> str:
        """Without `at`, it lies against the node that it is placed by."""
        if self.above is not None:
            return "bottom"
        return "right" if self.left_of is not None else "top-left"

    def _size(self, canvas: Canvas, parent: Rect, room_x: float, room_y: float) -> tuple[float, float]:
        """The size that it is given, or else its natural size if it takes that, or else its room."""
        width = self.width.of(parent.width) if self.width else None
        height = self.height.of(parent.height) if self.height else None
        if self.hugs or ((width is None) != (height is None) and self.aspect(canvas)):
            width, height = self.size_in(canvas, room_x, room_y, (width, height))
            if self.wraps and width is not None and not self.width:
                width = min(width, room_x)
            if self.wraps and height is not None and not self.height:
                height = min(height, room_y)
        elif self.id is not None and height is None and self.ends_with_content:
            height = min(self.size_in(canvas, room_x, room_y, (width, None))[1] or 0.0, room_y)
        return room_x if width is None else width, room_y if height is None else height
