"""One side of one piece as the canvas shows it: its picture, and its layers with their boxes."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from cutsheet.core.diagnostics import Problem
from cutsheet.core.geometry import transformed
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline
from cutsheet.core.units import BLEED
from cutsheet.definition.colors import Ramp
from cutsheet.definition.templates import is_set
from cutsheet.editor.arranging.cells import TableCellView, TableLoopView, cell_views, loop_views
from cutsheet.editor.arranging.cover import cover_of
from cutsheet.editor.arranging.links import LayerLink, links_in
from cutsheet.editor.arranging.names import layer_name
from cutsheet.editor.arranging.poses import hugs_its_nodes, shown_poses
from cutsheet.editor.layers import LaidSide, Layer, blamed_layers, value_of
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.views.gallery import CutLines, ShapeView, svg_path
from cutsheet.editor.views.maps import MapView, map_views
from cutsheet.editor.views.problems import ProblemView, problem_views
from cutsheet.editor.views.schema import label_of
from cutsheet.editor.views.values import (
    FramingView,
    ValueView,
    file_name,
    framing_view,
    node_values,
    where_written,
)
from cutsheet.layout.nodes.shape import ShapeNode

_MOST_BOXES = 200  # of one layer

Box = tuple[float, float, float, float]  # x, y, width and height


class DrawnView(Message):
    box: Box
    turn: tuple[float, ...]  # the matrix that takes the box to the face


class LinkView(Message):
    key: str
    label: str  # such as "Left of", which the target's name follows
    target: str  # a layer's id


class LayerView(Message):
    """`cover` says where it paints, apart from its children: equal cells over its box, row by row, with "#" where it
    does and "." where a click goes through. So ["#"] is all of the box, and ["."] none of it."""

    id: str
    kind: str
    name: str  # for the user
    hidden: bool  # by its own key
    locked: bool  # by its own key; what a locked group holds is locked too
    links: list[LinkView]  # to the layers that it follows
    cover: list[str]
    arranges: str  # "row" or "column" if its children are set one after another, else empty
    where: str
    values: dict[str, ValueView]
    boxes: list[DrawnView]  # none if this row does not show it, and several if it is repeated
    free: bool  # whether its own keys place it, and not its container
    hugs: bool  # whether its box is just that round its children
    cells: list[list[TableCellView]] | None  # of a table
    loops: list[TableLoopView]
    veils: bool  # whether what lies beneath shows through it
    rotate: float
    framing: FramingView | None
    holds: bool  # whether it can have children
    children: list["LayerView"]
    problems: list[ProblemView]


class FaceView(Message):
    picture: str
    empty: bool
    stand_in: str  # what is printed there, in words, if the side has no design of its own
    shape: ShapeView
    guides: list[Box]  # the trim and the safe zone
    file: str
    layers: list[LayerView]
    maps: list[MapView]


def face_view(opened: OpenFace, side: LaidSide, picture: str, problems: Sequence[Problem]) -> FaceView:
    assert side.outline
    blame: dict[Layer, list[Problem]] = {}
    for problem in problems:
        for layer in blamed_layers(side.root, problem):
            blame.setdefault(layer, []).append(problem)
    links = group_by(links_in(side.root), lambda link: link.layer)
    return FaceView(
        picture=picture,
        empty=not (side.face.scene and side.face.scene.items) and not side.stand_in,
        stand_in=_stand_in(side),
        shape=_shape(side, side.outline),
        guides=[_trim_box(side, side.outline), side.outline.box(-side.safe)],
        file=file_name(opened, side.root.holder.pos.file) if side.root.holder else "",
        layers=[_layer(opened, layer, blame, links) for layer in side.root.children],
        maps=map_views(opened, side),
    )


def _shape(side: LaidSide, outline: Outline) -> ShapeView:
    """Layers are placed in a die's square, so the lines of its real face are moved to lie round that."""
    view = CutLines(outline, side.safe).view()
    if side.seat is None:
        return view
    face, back = side.seat.outline, side.seat.centring.inverse()
    trim, bleed = (svg_path(transformed(face.path(offset), back)) for offset in (0, BLEED))
    return replace(view, box=face.box(BLEED).moved(back), trim=trim, bleed=bleed)


def _trim_box(side: LaidSide, outline: Outline) -> Box:
    return side.seat.outline.box().moved(side.seat.centring.inverse()) if side.seat else outline.box()


def _stand_in(side: LaidSide) -> str:
    if side.repeats:
        return f"The {side.repeats} is printed here too."
    return "The game's title is printed here." if side.stand_in else ""


def _layer(
    opened: OpenFace, layer: Layer, blame: dict[Layer, list[Problem]], links: Mapping[Layer, list[LayerLink]]
) -> LayerView:
    assert layer.written
    kind = layer.kind.kind if layer.kind else ""
    return LayerView(
        id=layer.id,
        kind=kind,
        name=layer_name(layer),
        hidden=is_set(layer.written, "hidden") or bool(value_of(layer, "hidden")),
        locked=is_set(layer.written, "locked"),
        links=[LinkView(link.key, label_of(link.key, kind), link.target.id) for link in links.get(layer, ())],
        cover=cover_of(layer),
        arranges=kind if layer.kind and layer.kind.is_flow else "",
        where=where_written(opened, layer.written.source),
        values=node_values(opened, layer),
        boxes=[DrawnView(*pose) for pose in shown_poses(layer)[:_MOST_BOXES]],
        free=bool(layer.boxes and layer.boxes[0].placed),
        hugs=hugs_its_nodes(layer),
        cells=cell_views(layer),
        loops=loop_views(layer),
        veils=_is_see_through(layer),
        rotate=value_of(layer, "rotate") or 0,
        framing=framing_view(opened, layer),
        holds=bool(layer.holder or layer.children_key),
        children=[_layer(opened, child, blame, links) for child in layer.children],
        problems=problem_views(blame.get(layer, ())),
    )


def _is_see_through(layer: Layer) -> bool:
    fill = value_of(layer, "fill")
    if not fill:
        return layer.kind is ShapeNode and bool(value_of(layer, "stroke"))
    return any(color.alpha < 1 for color in (fill.colors if isinstance(fill, Ramp) else [fill]))
