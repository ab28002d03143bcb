"""Frames a picture within its box."""

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.messages import Number, Outcome
from cutsheet.editor.open_face import OpenFace


class FramePicture(Edit):
    """`focus` is the point of the picture to keep in view, from 0 to 1 across and down."""

    layer: str
    focus: tuple[Number, Number]
    zoom: Number

    def apply(self, opened: OpenFace) -> Outcome:
        focus = " ".join(f"{round(part * 100, 1):g}%" for part in self.focus)
        set_keys(opened, {self.layer: {"focus": focus, "zoom": f"{round(self.zoom, 2):g}"}})
        return Outcome("the framing")
