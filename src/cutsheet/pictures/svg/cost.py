"""Limits the size of a drawing with every reference followed. A few lines can stand for billions of shapes."""

from __future__ import annotations

from typing import NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.pictures.svg.links import is_shown
from cutsheet.pictures.svg.tree import MAX_DEPTH, SIMPLIFY, SvgElement
from cutsheet.pictures.svg.validate import SHAPES

MAX_SHAPES = 250_000  # a long path counts as one shape for each 100 characters
MAX_LAYERS = 16  # pdfium draws nothing where transparency is nested 20 deep
_PER_CHARACTER = 12  # shapes' worth of work to outline one character of text


class _Cost(NamedTuple):
    shapes: float
    painted: float  # elements that take their paint from above
    corners: float  # places for markers, at most
    depth: int
    layers: int


def check_cost(root: SvgElement) -> None:
    costs: dict[SvgElement, _Cost | None] = {}

    def cost(node: SvgElement, depth: int) -> _Cost:
        if node not in costs and depth <= MAX_DEPTH:
            costs[node] = None
            children = [cost(child, depth + 1) for child in node.children if is_shown(child)]
            costs[node] = _total(node, children, {name: cost(to, depth + 1) for name, to in node.links.items()})
        result = costs.get(node)
        if result is None and node in costs:
            raise error(f"this <{node.tag}> refers to itself", node.pos, "remove the link that leads back here")
        if result is None or depth + result.depth > MAX_DEPTH + 1:
            raise error(f"this SVG is nested more than {MAX_DEPTH} deep", node.pos, "ungroup or unlink its parts")
        if result.layers > MAX_LAYERS:
            raise error(f"opacity, masks and patterns are nested more than {MAX_LAYERS} deep", node.pos, SIMPLIFY)
        if result.shapes > MAX_SHAPES:
            raise error(f"this SVG comes to more than {MAX_SHAPES:,} shapes", node.pos, SIMPLIFY)
        return result

    cost(root, 0)


def _total(node: SvgElement, children: list[_Cost], links: dict[str, _Cost]) -> _Cost:
    inside = [*children, links["href"]] if "href" in links else children
    data = len(node.get("d") or node.get("points") or "")
    shapes = 1 + data / 100 + sum(part.shapes for part in inside)
    if node.tag == "text":
        shapes += _PER_CHARACTER * sum(len(text.strip()) + len(text) / 20 for text in node.itertext())
    if node.tag == "textPath":  # its path is measured afresh, point by point
        shapes += 100 * sum(target.shapes for target in links.values())
    painted, corners = sum(part.painted for part in inside), sum(part.corners for part in inside)
    if node.tag in SHAPES or node.tag in ("text", "tspan"):
        painted += 1
    if node.tag in SHAPES:
        corners += 4 + data / 4
    times = {"href": 0, "clip-path": 1, "mask": 1, "filter": 1, "marker-mid": corners}
    shapes += sum(times.get(name, painted) * target.shapes for name, target in links.items())
    parts = [*children, *links.values()]
    depth, layers = max((p.depth for p in parts), default=0), max((p.layers for p in parts), default=0)
    return _Cost(shapes, painted, corners, depth + 1, layers + _own_layers(node))


def _own_layers(node: SvgElement) -> int:
    blends = node.get("mix-blend-mode", "normal") != "normal" or node.get("isolation") == "isolate"
    return [blends or node.get("opacity", "1") != "1", "mask" in node.links, node.tag == "pattern"].count(True)
