"""The `image`, `icon` and `piece` nodes, and bleed made from the edges of art that has none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cutsheet.diagnostics import Pos, error, quoted, suggest
from cutsheet.geometry import Rect, scale, translate
from cutsheet.layout.bleed import past_box, past_outline
from cutsheet.layout.elements import Element
from cutsheet.layout.shapes import figure
from cutsheet.piece import BLEED, MAX_BLEED, Face
from cutsheet.scene import WHITE, WHOLE, Art, Group, Item, Picture, RasterPicture, Shape, Stroke
from cutsheet.units import INCH, format_mm
from cutsheet.visitor import leaves

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas

USUAL_BLEEDS = (0.0, INCH / 8, 0.12 * INCH, 3.0)


def picture_of(canvas: Canvas, element: Element) -> Picture | None:
    if "picture" not in element.cache:
        element.cache["picture"] = None  # a failure is reported once
        name, pos, studio = element[element.kind].strip(), element.pos(element.kind), canvas.studio
        if name and element.kind == "icon":
            element.cache["picture"] = studio.icon(name.strip("{}"), pos, element["color"])
        elif name:
            # A name that comes from the row is looked for beside the data first.
            places = (pos,) if element.node.settings["image"].fixed or not canvas.row else (canvas.row, pos)
            path = studio.game.workspace.find(name, *places)
            element.cache["picture"] = studio.pictures.load(path, places[0], element["color"], element["rasterize"])
    picture: Picture | None = element.cache["picture"]
    return picture


def fit_of(element: Element) -> str:
    if element.kind != "image":
        return "contain"
    return str(element["fit"] or ("cover" if element["in"] == "bleed" or "art-bleed" in element else "contain"))


def aspect_of(canvas: Canvas, element: Element) -> float | None:
    shown = _shown_piece(canvas, element).outline if element.kind == "piece" else picture_of(canvas, element)
    return shown.width / shown.height if shown else None


def measure_image(canvas: Canvas, element: Element, width: float, height: float) -> tuple[float | None, float | None]:
    aspect = aspect_of(canvas, element)
    if aspect is None:
        return 0.0, 0.0
    if element.kind == "icon" and "size" in element:
        return element["size"] * aspect, element["size"]
    if fit_of(element) != "contain":
        return None, None
    return Rect(0, 0, width, height).fitted(aspect)[2:]


def draw_icon(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    picture = picture_of(canvas, element)
    if picture is None:
        return []
    _require_room(box)
    return [Group((Art(picture, box.fitted(picture.width / picture.height), pos=element.node.pos),), role="icon")]


def draw_image(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    picture = picture_of(canvas, element)
    if picture is None:
        return []
    _require_room(box)
    fit = fit_of(element)
    box = box.grown(element["art-bleed"] or 0.0)
    aspect, pos = picture.width / picture.height, element.node.pos
    if fit == "contain":
        box = box.fitted(aspect)
    whole = _covering(box, aspect) if fit == "cover" else box
    radius = element["radius"].of(min(box.width, box.height))
    if radius or element["clip"] in ("circle", "hex"):
        shape = element["clip"] if element["clip"] != "none" else "rect"
        return [Group((_part(picture, whole, box, pos),), clip=figure(shape, box, radius))]
    return [_part(picture, whole, box, pos)] if canvas.turned else with_bleed(canvas, picture, whole, box, pos)


def draw_image_face(canvas: Canvas, picture: Picture, pos: Pos, art_bleed: float | None) -> list[Item]:
    """A picture that covers the trim, less the bleed that it has of its own."""
    trim = canvas.outline.box()
    bleed = _recognise_bleed(picture, trim) if art_bleed is None else art_bleed
    box = trim.grown(bleed)
    whole = _covering(box, picture.width / picture.height)
    lost = max(whole.width / box.width, whole.height / box.height) - 1
    if lost > 0.02 and canvas.outline.rectangular:
        edges = "sides" if whole.width > box.width + 1e-6 else "top and bottom"
        cut = format_mm(max(whole.width - box.width, whole.height - box.height) / 2)
        message = f"{picture.name} has the wrong aspect for this piece, so {cut} is cut from its {edges}"
        remedy = f"draw it {format_mm(trim.width)} x {format_mm(trim.height)}, change `size`, or declare `art-bleed`"
        canvas.report.warn(message, pos, remedy)
    return with_bleed(canvas, picture, whole, box, pos)


def _recognise_bleed(picture: Picture, trim: Rect) -> float:
    """By its true size at a usual resolution, which tells even for a square; else by its aspect."""
    per_mm = [dpi / INCH for dpi in (300, 600, 1200)] if isinstance(picture, RasterPicture) else [1.0]

    def size_error(bleed: float) -> float:
        box = trim.grown(bleed)
        return min(max(abs(picture.width / k - box.width), abs(picture.height / k - box.height)) for k in per_mm)

    def aspect_error(bleed: float) -> float:
        box = trim.grown(bleed)
        return abs(picture.width / picture.height * box.height / box.width - 1)

    if size_error(bleed := min(USUAL_BLEEDS, key=size_error)) < 1.0:
        return bleed
    return INCH / 8 if aspect_error(INCH / 8) < 0.005 < aspect_error(0.0) else 0.0


def _require_room(box: Rect) -> None:
    if min(box.width, box.height) < 0.01:
        raise error("there is no room left for this picture", remedy="give it a size, or make its neighbours smaller")


def _covering(box: Rect, aspect: float) -> Rect:
    width = max(box.width, box.height * aspect)
    return box.centered(width, width / aspect)


def _part(picture: Picture, whole: Rect, part: Rect, pos: Pos) -> Art:
    """What shows within `part` of a picture that lies over `whole`."""
    x, y = max(part.x - whole.x, 0.0) / whole.width, max(part.y - whole.y, 0.0) / whole.height
    crop = Rect(x, y, min(part.width / whole.width, 1 - x), min(part.height / whole.height, 1 - y))
    return Art(picture, part, WHOLE if crop.contains(WHOLE) else crop, pos)


def with_bleed(canvas: Canvas, picture: Picture, whole: Rect, box: Rect, pos: Pos) -> list[Item]:
    """The part `box` of a picture. Where that reaches the trim, the rest of the picture and then its edge go on."""
    outline = canvas.outline
    if not outline.rectangular and box.contains(outline.box(), 0.01) and not box.contains(outline.box(1.0)):
        art = _part(picture, whole, box, pos)
        return [past_outline(art, outline), Group((art,), clip=outline.path())]
    far = canvas.extended_into_bleed(box, 0.0, MAX_BLEED)
    if far == box or box.contains(far):
        return [_part(picture, whole, box, pos)]
    near = canvas.extended_into_bleed(box, 0.0, BLEED)
    left, top = max(near.x, whole.x), max(near.y, whole.y)
    box = Rect(left, top, min(near.right, whole.right) - left, min(near.bottom, whole.bottom) - top)
    art = _part(picture, whole, box, pos)
    return [past_box(art, far), art]


def _shown_piece(canvas: Canvas, element: Element) -> Face:
    piece = canvas.studio.piece(element["piece"], element.pos("piece"))
    canvas.trace.rules |= piece.rules
    sides = {"front": Face("front", piece.outline, piece.front)}
    sides |= {"back": Face("back", piece.outline, piece.back)} if piece.back else {}
    sides |= {str(index + 1) if piece.kind == "die" else face.name: face for index, face in enumerate(piece.faces)}
    if element["side"] not in sides:
        hint = suggest(element["side"], sides, "sides")
        raise error(f"{piece.name} has no side {quoted(element['side'])}", element.pos("side"), hint)
    return sides[element["side"]]


def draw_piece(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    face = _shown_piece(canvas, element)
    _require_room(box)
    box = box.fitted(face.outline.width / face.outline.height)
    zoom, cut = box.width / face.outline.width, face.outline.path()
    items: list[Item] = [Shape(cut, WHITE), Group((face.scene,), clip=cut)]
    if "stroke" in element:
        items.append(Shape(cut, stroke=Stroke(element["stroke"], element["stroke-width"] / zoom), pos=element.node.pos))
    canvas.trace.spend(sum(1 for _ in leaves(face.scene)) / 10)
    return [Group(tuple(items), scale(zoom).then(translate(box.x, box.y)))]
