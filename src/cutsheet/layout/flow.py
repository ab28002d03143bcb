"""The `row`, `column` and `layers` nodes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cutsheet.definition.nodekeys import ANCHORS, CONTAINERS
from cutsheet.geometry import Rect
from cutsheet.layout.elements import Element
from cutsheet.scene import Item
from cutsheet.text.setting import ALIGN
from cutsheet.units import format_mm

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas, Size

_LENGTHS = ("width", "height")


def draw_layers(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    return [item for child in element.children for item in canvas.place(child, box)]


def measure_layers(canvas: Canvas, element: Element, width: float, height: float) -> Size:
    """As large as the largest child that has a size of its own."""
    sizes: tuple[list[float], list[float]] = ([], [])
    for child in _in_flow(element):
        for axis, length in enumerate(canvas.size(child, width, height)):
            given, offset = child[_LENGTHS[axis]], child["xy"[axis]]
            if length is not None and (given is None or given.unit == "mm"):
                sizes[axis].append(length + (abs(offset.value) if offset.unit == "mm" else 0.0))
    return max(sizes[0], default=None), max(sizes[1], default=None)


def _in_flow(element: Element) -> list[Element]:
    return [child for child in element.children if "in" not in child]


def _share_out(canvas: Canvas, element: Element, width: float, height: float) -> tuple[list[float], float, bool]:
    """The children's lengths along a row or column, the gap, and whether any takes a share of what is left."""
    axis, children = int(element.kind == "column"), _in_flow(element)
    main = (width, height)[axis]
    gap = element["gap"].of(main)
    lengths, shares = [], []
    for child in children:
        given, natural = child[_LENGTHS[axis]], None
        if given is None or given.unit != "fr":
            natural = canvas.size(child, width, height)[axis]
        lengths.append(natural or 0.0)
        shares.append(0.0 if natural is not None else given.value if given else 1.0)
    spare = main - sum(lengths) - gap * (len(children) - 1)
    if spare < 0:
        _squeeze(children, lengths, -spare, axis)
    elif any(shares):
        lengths = [length + spare * share / sum(shares) for length, share in zip(lengths, shares, strict=True)]
    return lengths, gap, any(shares)


def _squeeze(children: Sequence[Element], lengths: list[float], excess: float, axis: int) -> None:
    """Take the excess from children with no length of their own, longest first. In a column, those that can shrink
    go first; text that is squeezed too far then reports it itself."""
    loose = [i for i, c in enumerate(children) if _LENGTHS[axis] not in c and c.kind not in ("icon", "shape")]
    soft = [i for i in loose if "shrink-to" in children[i] or children[i].kind in ("image", *CONTAINERS)]
    chosen = soft if axis and sum(lengths[i] for i in soft) > excess else loose
    room = sum(lengths[i] for i in chosen) - excess
    if room > 0:
        for done, index in enumerate(sorted(chosen, key=lengths.__getitem__)):
            lengths[index] = min(lengths[index], room / (len(chosen) - done))
            room -= lengths[index]


def measure_flow(canvas: Canvas, element: Element, width: float, height: float) -> Size:
    lengths, gap, stretches = _share_out(canvas, element, width, height)
    column, children = element.kind == "column", _in_flow(element)
    main = None if stretches else sum(lengths) + gap * max(len(lengths) - 1, 0)
    crosses = [
        canvas.size(child, width, height, fixed=(None, length) if column else (length, None))[not column]
        for child, length in zip(children, lengths, strict=True)
    ]
    cross = max((length for length in crosses if length is not None), default=None if children else 0.0)
    return (cross, main) if column else (main, cross)


def draw_flow(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    lengths, gap, _ = _share_out(canvas, element, box.width, box.height)
    column = element.kind == "column"
    across, down = ALIGN[element["align"] or "left"], ALIGN[element["valign"] or "top"]
    spare = (box.height if column else box.width) - sum(lengths) - gap * (len(lengths) - 1)
    if spare < -0.05:
        message = f"this {element.kind}'s content is {format_mm(-spare)} too {'tall' if column else 'wide'} for it"
        canvas.report.error(message, element.node.pos, "make its children or gaps smaller, or give it more room")
    pen = (box.y + spare * down) if column else (box.x + spare * across)
    items: list[Item] = []
    waiting = iter(lengths)
    for child in element.children:
        if "in" in child:
            items += canvas.place(child, box)
            continue
        length = next(waiting)
        cross = canvas.size(child, box.width, box.height, fixed=(None, length) if column else (length, None))[
            not column
        ]
        hugs = _LENGTHS[not column] in child or "at" in child or child.kind in ("icon", "shape")
        if cross is None or not (hugs or (not column and "valign" in element)):
            cross = box.width if column else box.height
        x, y = ANCHORS[child["at"]] if "at" in child else (across, down)
        if column:
            slot = Rect(box.x + (box.width - cross) * x, pen, cross, length)
        else:
            cross = min(cross, box.height) if child.kind == "text" and "height" not in child else cross
            slot = Rect(pen, box.y + (box.height - cross) * y, length, cross)
        moved = slot._replace(x=slot.x + child["x"].of(box.width), y=slot.y + child["y"].of(box.height))
        items += canvas.draw(child, moved)
        pen += length + gap
    return items
