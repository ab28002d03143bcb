"""One part of a drawing, as in `sheet.svg#wood`: an element where its layers put it, a symbol, or a view."""

from __future__ import annotations

from itertools import pairwise

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.extent import extent
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import RESOURCES, TEXT_TAGS, UNSEEN
from cutsheet.pictures.svg.walk import walk

_FRAMES = ("symbol", "svg", "view")  # these state the box that they show
_PLACING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")


def find_part(root: SvgElement, part: str, pos: Pos) -> list[SvgElement]:
    """The element with that id, and then each one round it, up to the root. The file is named at `pos`."""
    ids = root.ids()
    drawn = [name for name, node in ids.items() if node.tag in _FRAMES or node.tag not in RESOURCES | UNSEEN]
    if part not in drawn:
        raise error(f"{root.pos.file.name} has no drawing with the id {quoted(part)}", pos, suggest(part, drawn, "ids"))
    parents = {child: node for node in root.walk() for child in node.children}
    lineage = [ids[part]]
    while lineage[-1] is not root:
        lineage.append(parents[lineage[-1]])
    return lineage


def show_only(lineage: list[SvgElement]) -> None:
    """Shows a part even if its layer is hidden. The rest of the drawing stays for it to refer to."""
    for node in lineage:
        for name, hiding in (("display", "none"), ("visibility", "hidden")):
            if node.get(name) == hiding:
                del node.attrib[name]
    for node, parent in pairwise(lineage):
        if parent.tag not in TEXT_TAGS:
            shelf = SvgElement("defs", {}, node.pos)
            shelf.extend([child for child in parent.children if child is not node])
            parent[:] = [shelf, node]


def isolate(root: SvgElement, part: str, pos: Pos) -> Rect | None:
    """Makes the drawing a picture of that part. Gives the part's box, if it states one."""
    lineage = find_part(root, part, pos)
    if "viewBox" not in root.attrib and not values.length(root.get("width", "")):  # a sheet of symbols needs no size
        root.attrib.update(viewBox="0 0 100 100", width="100", height="100")
    chosen = lineage[0]
    frame = values.view_box(chosen) if chosen.tag in _FRAMES else None
    if chosen.tag == "view":
        return frame
    show_only(lineage)
    for node in lineage[:-1]:
        if node.tag in ("symbol", "defs", "switch") or (frame and node.tag == "svg"):
            node.tag, node.attrib = "g", {name: value for name, value in node.items() if name not in _PLACING}
        if frame:
            node.attrib.pop("transform", None)
    root.attrib.pop("background-color", None)
    return frame


def crop(root: SvgElement, frame: Rect | None, part: str, pos: Pos) -> tuple[float, float]:
    """Makes the page the part's frame, or else the box round what it paints. Gives its size in user units."""
    page = Rect(*values.numbers(root.attrib["viewBox"]))
    box = frame or extent(walk(root, page))
    if box is None or not 0 < max(box[2:]) <= 1e4 * min(box[2:]):
        raise error(f"{quoted(part)} in {root.pos.file.name} draws nothing", pos, "give it a fill or a stroke")
    zoom = min(float(root.attrib["width"]) / page.width, float(root.attrib["height"]) / page.height)
    width, height = box.width * zoom, box.height * zoom
    root.attrib.pop("preserveAspectRatio", None)
    root.attrib.update(viewBox=values.spell(*box, places=6), width=values.spell(width), height=values.spell(height))
    return width, height
