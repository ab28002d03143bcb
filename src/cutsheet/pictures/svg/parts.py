"""One part of a drawing, as in `sheet.svg#wood`: an element where its layers put it, a symbol, or a view."""

from __future__ import annotations

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.extent import extent
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import RESOURCES, UNSEEN

_FRAMES = ("symbol", "svg", "view")  # these state the box that they show
_PLACING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")


def isolate(root: SvgElement, part: str, pos: Pos) -> Rect | None:
    """Shows only the element with that id, even if its layer is hidden. Gives its box, if it states one. The rest stays
    for it to refer to. The file is named at `pos`."""
    ids = {node.attrib["id"]: node for node in list(root.walk())[::-1] if "id" in node.attrib}
    drawn = [name for name, node in ids.items() if node.tag in _FRAMES or node.tag not in RESOURCES | UNSEEN]
    if part not in drawn:
        raise error(f"{root.pos.file.name} has no drawing with the id {quoted(part)}", pos, suggest(part, drawn, "ids"))
    if "viewBox" not in root.attrib and not values.length(root.get("width", "")):  # a sheet of symbols needs no size
        root.attrib.update(viewBox="0 0 100 100", width="100", height="100")
    chosen = ids[part]
    box = values.numbers(chosen.get("viewBox", "")[:200]) if chosen.tag in _FRAMES else []
    frame = Rect(*box) if len(box) == 4 and min(box[2:]) > 0 else None
    if chosen.tag == "view":
        return frame
    parents = {child: node for node in root.walk() for child in node.children}
    node = chosen
    while True:
        for name, hiding in (("display", "none"), ("visibility", "hidden")):
            if node.get(name) == hiding:
                del node.attrib[name]
        if node is root:
            break
        if node.tag in ("symbol", "defs", "switch") or (frame and node.tag == "svg"):
            node.tag, node.attrib = "g", {name: value for name, value in node.items() if name not in _PLACING}
        if frame:
            node.attrib.pop("transform", None)
        parent, shelf = parents[node], SvgElement("defs", {}, node.pos)
        if parent.tag not in ("text", "tspan", "textPath"):
            shelf.extend([child for child in parent.children if child is not node])
            parent[:] = [shelf, node]
        node = parent
    root.attrib.pop("background-color", None)
    return frame


def crop(root: SvgElement, frame: Rect | None, part: str, pos: Pos) -> tuple[float, float]:
    """Makes the page the part's frame, or else the box round what it paints. Gives its size in user units."""
    page = Rect(*values.numbers(root.attrib["viewBox"]))
    box = frame or extent(root, page)
    if box is None or not 0 < max(box[2:]) <= 1e4 * min(box[2:]):
        raise error(f"{quoted(part)} in {root.pos.file.name} draws nothing", pos, "give it a fill or a stroke")
    zoom = min(float(root.attrib["width"]) / page.width, float(root.attrib["height"]) / page.height)
    width, height = box.width * zoom, box.height * zoom
    root.attrib.pop("preserveAspectRatio", None)
    root.attrib.update(viewBox=values.spell(*box, places=6), width=values.spell(width), height=values.spell(height))
    return width, height
