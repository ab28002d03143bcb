"""Gives the text that Copy puts on the clipboard."""

from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.edits.arranging.clipping import copy_layers
from cutsheet.editor.edits.arranging.selection import selected
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message, Place


class CopyRequest(Message):
    place: Place
    layers: list[str]


@call("reads")
def copy_nodes(caller: Caller, request: CopyRequest) -> str:
    with ENGINE.short_turn():
        opened = caller.session.open(request.place)
        return copy_layers(opened, selected(opened, request.layers))
