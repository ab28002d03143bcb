"""Frames a picture within its box."""

from cutsheet.core.diagnostics import error
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.reach import Reach, is_common_back
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.messages import Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.nodes.image import ImageNode


class FramePicture(Edit):
    """It is for this card, but a back that all cards have alike stays so. `focus` is the point of the picture to keep
    in view, from 0 to 1 across and down."""

    layer: str
    focus: tuple[Number, Number]
    zoom: Number

    def apply(self, opened: OpenFace) -> Outcome:
        layer = opened.layer(self.layer)
        if layer.kind is not ImageNode or value_of(layer, "slice"):
            raise error("only a picture that is not stretched as a frame can be framed")
        values = {"focus": " ".join(f"{round(100 * min(max(part, 0), 1), 1):g}%" for part in self.focus)}
        if (zoom := round(self.zoom, 2)) != 1 or value_of(layer, "zoom") is not None:
            values["zoom"] = f"{zoom:g}"
        if not value_of(layer, "fit") and fit_of(layer) == "contain":  # a focal point alone would crop it to fill
            values["fit"] = "contain"
        is_for_all = is_common_back(opened) or len(opened.component.rows) == 1
        reach: Reach | None = None if is_for_all else "card"
        set_keys(opened, {self.layer: values}, reach=reach)
        return Outcome("the framing")


def fit_of(layer: Layer) -> str:
    """As the picture is drawn now."""
    origin = layer.boxes[0].origin if layer.boxes else None
    return ImageNode(origin, origin.values).drawn_fit if origin else "contain"
