"""A track that runs round the edge needs another box than one that runs in a line."""

from collections.abc import Mapping

from cutsheet.editor.edits.arranging.lengths import number_text
from cutsheet.editor.layers import Layer, value_of

_OF_BOX = ("in", "at", "anchor", "x", "y", "width", "height", "below", "above", "left-of", "right-of")
_STRIP = 3  # times as long as it is broad
_USUAL_DEPTH = "15mm"


def keys_for_direction(layer: Layer, values: Mapping[str, str | None]) -> dict[str, str | None]:
    """What else changes when a track is given these values. A box that suits both ways is kept."""
    if "direction" not in values or "track" not in layer.entries or not layer.boxes:
        return {}
    old, new = value_of(layer, "direction"), values["direction"] or "right"
    if new == "around" != old:
        short, long = sorted(layer.boxes[0].box[2:])
        if long < _STRIP * short or value_of(layer, "columns"):
            return {"columns": None}
        is_on_face = layer.parent is not None and layer.parent.parent is None
        return dict.fromkeys(_OF_BOX) | {"in": "safe" if is_on_face else None, "depth": f"{number_text(short, 1)}mm"}
    if old != "around" or new not in ("right", "left", "down", "up"):
        return {}
    if layer.has("width", "height", "at"):
        return {"depth": None}
    depth = value_of(layer, "depth")
    breadth = f"{number_text(depth.of(min(layer.boxes[0].box[2:])), 1)}mm" if depth else _USUAL_DEPTH
    at, key = ("bottom", "height") if new in ("right", "left") else ("left", "width")
    return {"depth": None, "at": at, key: breadth}
