"""What a new node starts as: free, at a size that suits the piece, and in a colour that shows where it lands."""

from collections.abc import Mapping
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Art, Color, Gradient, Group, Shape
from cutsheet.core.visitor import extent, leaves
from cutsheet.definition.types import NODES
from cutsheet.editor.edits.formulas import is_formula
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.visibility.probe import color_at

# Where its kind's own key alone would show nothing.
_SAMPLES: dict[str, Any] = {
    "text": "New text",
    "symbols": "1",
    "qr": "https://example.com",
    "table": [["Cost", "2"], ["Range", "3"]],
    "track": "5",
    "hexgrid": "1",
    "traces": "n-s",
    "use": "pips",
}
_SHARES = {"icon": 0.2, "shape": 0.3, "qr": 0.3}  # of the piece's shorter side; any other takes half
_HUGGING = ("text", "symbols", "table", "row", "column")  # these take their size from their content
_DARK, _LIGHT = "#2f6b9a", "#f2c14e"


def new_node(opened: OpenFace, kind: str, keys: Mapping[str, str], at: Point | None) -> dict[str, Any]:
    side = opened.side
    assert side.outline
    trim, safe = side.outline.box(), side.outline.safe_box(side.safe)
    shorter = min(trim.width, trim.height)
    length = max(round(shorter * _SHARES.get(kind, 0.5)), 2)
    sizes = {} if kind in _HUGGING else {"width": length, "height": max(length // 5, 2) if kind == "track" else length}
    center = _on_the_piece(trim, at or safe.center, sizes.get("width", length / 2), sizes.get("height", length / 4))
    offsets = {key: round(center[axis] - trim.center[axis], 1) for axis, key in enumerate("xy")}
    placing = {"at": "center"} | {key: f"{mm:g}mm" for key, mm in (offsets | sizes).items() if mm}
    own = {kind: keys[kind] if kind in keys else _sample(opened, kind)} | dict(keys)
    if kind == "text" and is_formula(own[kind]):  # some cards' words are long
        placing = {"in": "safe"} | placing
    look = _look(kind, own[kind], shorter, _brightness(side.face.scene, center) < 0.45)
    return placing | look | own if NODE_KINDS[kind].keys[kind].type is NODES else own | placing | look | own


def _sample(opened: OpenFace, kind: str) -> Any:
    own, icon = NODE_KINDS[kind].keys[kind], next(iter(opened.game.theme.icons), "")
    if own.type is NODES:
        return [{"text": "New text"}]
    if kind == "piece":
        flat = (name for name, other in opened.game.components.items() if not other.kind.is_document)
        if name := next((name for name in flat if name != opened.name), None):
            return name
        raise error("this game has no other component to show a piece of", remedy="add one first")
    if icon and kind in ("icon", "symbols"):
        return icon if kind == "icon" else f"{{{icon}}}"
    return _SAMPLES.get(kind) or next(iter(own.type.json.get("enum", ())), "")


def _look(kind: str, value: Any, shorter: float, is_dark: bool) -> dict[str, str]:
    keys, color = NODE_KINDS[kind].keys, _LIGHT if is_dark else _DARK
    if kind == "shape":
        return {"stroke": color, "stroke-width": "0.5mm", "height": "2mm"} if value == "line" else {"fill": color}
    if kind == "qr":
        return {"fill": "white"} if is_dark else {}
    if kind == "traces":
        return {"stroke": color}
    size = {"size": f"{min(max(round(shorter * 0.19), 6), 28)}pt"} if kind in _HUGGING else {}
    return size | ({"color": "white"} if is_dark and "color" in keys and kind not in ("image", "use") else {})


def _on_the_piece(trim: Rect, center: Point, width: float, height: float) -> Point:
    x = min(max(center[0], trim.x + width / 2), trim.right - width / 2)
    return x, min(max(center[1], trim.y + height / 2), trim.bottom - height / 2)


def _brightness(scene: Group | None, point: Point) -> float:
    """Of the face at that point, roughly: each shape counts for the box round it."""
    level = 1.0
    for leaf, matrix in leaves(scene) if scene else ():
        spot, colors = matrix.inverse().apply(point), list[Color]()
        if not ((box := extent(leaf)) and box.holds(spot)):
            continue
        if isinstance(leaf, Art):
            colors = [color_at(leaf.picture, *leaf.to_fractions.apply(spot))]
        elif isinstance(leaf, Shape) and leaf.fill:
            colors = [color for _, color in leaf.fill.stops] if isinstance(leaf.fill, Gradient) else [leaf.fill]
        if colors:
            level += sum(color.alpha * (color.luma - level) for color in colors) / len(colors)
    return level
