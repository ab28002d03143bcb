"""The `row` and `column` nodes, which are one layout along two axes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Item
from cutsheet.core.units import format_mm
from cutsheet.definition.keys import required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import NODES
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Container
from cutsheet.layout.element import Element, Size
from cutsheet.layout.element_keys import ANCHORS
from cutsheet.layout.shared_keys import GAP, VALIGN, TypeKeys
from cutsheet.text.setting import ALIGN


class FlowNode(Container):
    axis: ClassVar[int]  # 0 runs right, and 1 runs down
    holds_lines = True
    type_defaults: ClassVar[Mapping[str, Any]] = {"size": TypeKeys.size.default}  # so an icon is as tall as type

    gap = GAP
    valign = VALIGN

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        children = self.in_flow
        lengths, gap, stretches = self._share_out(canvas, width, height)
        main = None if stretches else sum(lengths) + gap * max(len(lengths) - 1, 0)
        crosses = [self._cross(canvas, child, width, height, at) for child, at in zip(children, lengths, strict=True)]
        cross = max((length for length in crosses if length is not None), default=None if children else 0.0)
        return (cross, main) if self.axis else (main, cross)

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        return [item for child, slot in self.placed(canvas, box) for item in self.draw_child(canvas, child, slot, box)]

    def draw_child(self, canvas: Canvas, child: Element, slot: Rect | None, box: Rect) -> list[Item]:
        return child.draw_in(canvas, slot) if slot else child.place(canvas, box)

    def placed(self, canvas: Canvas, box: Rect) -> Iterator[tuple[Element, Rect | None]]:
        """Each child with its box, or with None if it has an `in` and places itself."""
        lengths, gap, _ = self._share_out(canvas, box.width, box.height)
        across, down = ALIGN[self.align or "left"], ALIGN[self.valign or "top"]
        spare = (box.height if self.axis else box.width) - sum(lengths) - gap * (len(lengths) - 1)
        if spare < -0.05:
            message = f"this {self.kind}'s content is {format_mm(-spare)} too {'tall' if self.axis else 'wide'} for it"
            canvas.report.error(message, self.node.pos, "make its children or gaps smaller, or give it more room")
        pen = (box.y + spare * down) if self.axis else (box.x + spare * across)
        waiting = iter(lengths)
        for child in self.children:
            if child.in_ is not None:
                yield child, None
                continue
            length = next(waiting)
            slot = self._slot(canvas, child, box, pen, length, ANCHORS[child.at] if child.at else (across, down))
            yield child, slot._replace(x=slot.x + child.x.of(box.width), y=slot.y + child.y.of(box.height))
            pen += length + gap

    def _slot(self, canvas: Canvas, child: Element, box: Rect, start: float, length: float, align: Point) -> Rect:
        """A child's box, given where it starts and how long it is. It spans the other axis unless it has a size."""
        cross = self._cross(canvas, child, box.width, box.height, length)
        hugs = child.length(1 - self.axis) or child.at or child.rigid or (not self.axis and self.valign)
        if cross is None or not hugs:
            cross = box.width if self.axis else box.height
        if self.axis:
            return Rect(box.x + (box.width - cross) * align[0], start, cross, length)
        cross = min(cross, box.height) if child.wraps and not child.height else cross
        return Rect(start, box.y + (box.height - cross) * align[1], length, cross)

    def _cross(self, canvas: Canvas, child: Element, width: float, height: float, length: float) -> float | None:
        """The child's size on the other axis, once it has that length on this one."""
        return child.size_in(canvas, width, height, (None, length) if self.axis else (length, None))[1 - self.axis]

    def _share_out(self, canvas: Canvas, width: float, height: float) -> tuple[list[float], float, bool]:
        """The children's lengths along the axis, the gap, and whether any takes a share of what is left."""
        children, main = self.in_flow, (width, height)[self.axis]
        gap = self.gap.of(main)
        lengths, shares = [], []
        for child in children:
            given, natural = child.length(self.axis), None
            if given is None or given.unit != "fr":
                natural = child.size_in(canvas, width, height)[self.axis]
            lengths.append(natural or 0.0)
            weight = given.value if given else 1.0
            shares.append(weight if natural is None else 0.0)
        spare = main - sum(lengths) - gap * (len(children) - 1)
        if spare < 0:
            self._squeeze(children, lengths, -spare)
        elif any(shares):
            lengths = [length + spare * share / sum(shares) for length, share in zip(lengths, shares, strict=True)]
        return lengths, gap, any(shares)

    def _squeeze(self, children: Sequence[Element], lengths: list[float], excess: float) -> None:
        """Takes the excess from children with no length of their own, longest first. In a column, those that can
        shrink go first. Text that is squeezed too far then reports that itself."""
        loose = [index for index, child in enumerate(children) if not (child.length(self.axis) or child.rigid)]
        soft = [index for index in loose if children[index].can_shrink]
        chosen = soft if self.axis and sum(lengths[index] for index in soft) > excess else loose
        room = sum(lengths[index] for index in chosen) - excess
        if room > 0:
            for done, index in enumerate(sorted(chosen, key=lengths.__getitem__)):
                lengths[index] = min(lengths[index], room / (len(chosen) - done))
                room -= lengths[index]


class RowNode(FlowNode):
    kind = "row"
    is_flow = True
    axis = 0

    row = required(NODES, "Nodes side by side.", shown=usual("Row"))


class ColumnNode(FlowNode):
    kind = "column"
    is_flow = True
    axis = 1

    column = required(NODES, "Nodes one below another.", shown=usual("Column"))
